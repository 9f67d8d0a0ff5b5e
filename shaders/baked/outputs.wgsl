// What a stand-in hands on: its picture, as `preview.wgsl` shades it.
import package::baked::look::shown;
import package::drawing::picture::resolve;

fn out_view_pixel(at: vec2u) -> vec4f {
    return vec4f(resolve(at).color, 1.0);
}

fn out_view_display(light: vec3f) -> vec3f {
    return shown(light);
}
