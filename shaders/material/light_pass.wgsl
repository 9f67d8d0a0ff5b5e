// Works out the light once a frame.
import package::drawing::sun::key_light;
import package::material::light::Light;

@compute @workgroup_size(1)
fn store_light() {
    write::light = Light(key_light(), input::sky::ambient());
}
