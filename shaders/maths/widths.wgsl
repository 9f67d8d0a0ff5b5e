// Between the type of the input `value` and four numbers.

@if(width::value == 1)
fn widen(value: f32) -> vec4f {
    return vec4f(value);
}

@if(width::value == 1)
fn narrow(four: vec4f) -> f32 {
    return four.x;
}

@if(width::value == 2)
fn widen(value: vec2f) -> vec4f {
    return vec4f(value, 0.0, 0.0);
}

@if(width::value == 2)
fn narrow(four: vec4f) -> vec2f {
    return four.xy;
}

@if(width::value == 3)
fn widen(value: vec3f) -> vec4f {
    return vec4f(value, 0.0);
}

@if(width::value == 3)
fn narrow(four: vec4f) -> vec3f {
    return four.xyz;
}

@if(width::value == 4)
fn widen(value: vec4f) -> vec4f {
    return value;
}

@if(width::value == 4)
fn narrow(four: vec4f) -> vec4f {
    return four;
}
