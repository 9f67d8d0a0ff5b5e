// The picture of a list: some of its items as dots, seen from above.
import package::probes::map::point_under;

const MOST_DOTS = 256u;

fn dot_at(pixel: vec2u) -> vec4f {
    let p = point_under(pixel);
    let shown = min(probe::count(), MOST_DOTS);
    var nearest = 1e30;
    for (var dot = 0u; dot < shown; dot++) {
        let row = probe::row(dot * (probe::count() / shown));
        nearest = min(nearest, distance(p.rest, vec2f(row[0], row[2])));
    }
    return vec4f(vec3f(saturate(2.0 - nearest / p.footprint)), 1.0);
}
