// Reads out Regions. Their picture is a map of their patterns.
import package::probes::map::point_under;

fn row(p: Point) -> array<f32, 6> {
    let pattern = input::value::pattern(p, p);
    let slope = input::value::slope(p);
    return array(pattern.r, pattern.g, pattern.b, pattern.a, slope.x, slope.y);
}

fn color(pixel: vec2u) -> vec4f {
    return input::value::pattern(point_under(pixel), point_under(pixel));
}

fn display(value: vec3f) -> vec3f {
    return value;
}
