// The input `bed`, which stays put as the waves pass.
import spume::math::finite_or;

fn bed_at(place: vec2f, footprint: f32) -> f32 {
    return finite_or(input::bed(point_at(place, footprint)), -1000.0);
}

fn ground_normal(place: vec2f, footprint: f32, height: f32) -> vec3f {
    let step = max(footprint, 0.03);
    let ahead = vec2f(bed_at(place + vec2f(step, 0.0), footprint), bed_at(place + vec2f(0.0, step), footprint));
    return normalize(vec3f(height - ahead.x, step, height - ahead.y));
}
