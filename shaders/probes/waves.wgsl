// Reads out Waves. Their picture is a map of height, from black troughs to white crests.

import package::probes::map::point_under;
import spume::waves::{jacobian, normal, undisplaced};

fn row(p: Point) -> array<f32, 10> {
    let water = input::value::surface(undisplaced(p));
    let d = water.displacement;
    let v = input::value::velocity(undisplaced(p));
    let n = normal(water);
    return array(d.x, d.y, d.z, v.x, v.y, v.z, n.x, n.y, n.z, jacobian(water));
}

fn color(pixel: vec2u) -> vec4f {
    let p = point_under(pixel);
    let deviation = sqrt(max(input::value::statistics(p).kept.height, 1e-12));
    let grey = saturate(0.5 + input::value::surface(p).displacement.y / (6.0 * deviation));
    return vec4f(vec3f(grey * grey), 1.0);
}

fn display(value: vec3f) -> vec3f {
    return value;
}
