// Reads out a View.

const IS_LIGHT = true;

fn color(pixel: vec2u) -> vec4f {
    return input::value::pixel(pixel);
}
