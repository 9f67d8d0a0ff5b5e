// The input `bed`, which stays put as the waves pass.
import spume::math::finite_or;

// World Y of a bed that has no height, as in a heightmap's holes.
const NO_BED = -1000.0;
// A normal's taps are at least this far apart, in metres, or rounding would roughen it.
const MIN_NORMAL_STEP = 0.03;

fn shaded_point(rest: vec2f, footprint: f32) -> Point {
    var p = point_at(rest, footprint);
    p.is_shaded = true;
    return p;
}

fn bed_at(position: vec2f, footprint: f32) -> f32 {
    return finite_or(input::bed(shaded_point(position, footprint)), NO_BED);
}

// By forward differences from `height`, which is the bed's at `position`.
fn ground_normal(position: vec2f, footprint: f32, height: f32) -> vec3f {
    let step = max(footprint, MIN_NORMAL_STEP);
    let ahead = vec2f(bed_at(position + vec2f(step, 0.0), footprint), bed_at(position + vec2f(0.0, step), footprint));
    return normalize(vec3f(height - ahead.x, step, height - ahead.y));
}
