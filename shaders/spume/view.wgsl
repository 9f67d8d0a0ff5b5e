// The type View: a picture the size of the viewport.

// Linear light, before exposure. Pixels count from the top left.
fn pixel(at: vec2u) -> vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}
