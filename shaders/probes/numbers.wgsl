// Reads out a Float, Vec2, Vec3 or Color.

import package::probes::map::point_under;

@if(width == 1)
fn row(p: Point) -> vec4f {
    return vec4f(input::value(p));
}

@if(width == 2)
fn row(p: Point) -> vec4f {
    return vec4f(input::value(p), 0.0, 1.0);
}

@if(width == 3)
fn row(p: Point) -> vec4f {
    return vec4f(input::value(p), 1.0);
}

@if(width == 4)
fn row(p: Point) -> vec4f {
    return input::value(p);
}

fn color(pixel: vec2u) -> vec4f {
    return row(point_under(pixel));
}

fn display(value: vec3f) -> vec3f {
    return value;
}
