// The sun and the ambient light, which are worked out once a frame, and the diffuse light that they give.
import package::drawing::sun::key_light;
import spume::math::PI;
import spume::sky::Sun;

struct Light {
    sun: Sun,
    ambient: vec3f,
}

@compute @workgroup_size(1)
fn store_light() {
    write::light = Light(key_light(), input::sky::ambient());
}

// What a white, level surface would send back.
fn daylight(light: Light) -> vec3f {
    return light.ambient + light.sun.irradiance * max(light.sun.direction.y, 0.0) / PI;
}
