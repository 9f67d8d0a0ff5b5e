// Bake Waves: fills the textures that `spume bake` saves, and passes its waves on.

import package::bake::area::{area, is_texel, texel_point};
import spume::math::{TICK_SECONDS, finite_or, finite_or_zero};
import spume::waves::{Statistics, Surface, displaced, jacobian, normal};

// Where a crest folds over, its slope is kept to about 1 over this.
const MIN_NORMAL_Y = 0.1;
// The node warns when the loop moves the peak's period by more than this share.
const PEAK_TOLERANCE = 0.1;

// Jacobian Foam's threshold mode, for waves that come with no foam of their own.
@compute @workgroup_size(8, 8)
fn update_foam(@builtin(global_invocation_id) id: vec3u) {
    if is_texel(id) {
        var p = texel_point(id.xy);
        p.footprint = 0.0;
        let water = input::waves::surface(p);
        let moved = displaced(p, water);
        let fresh = saturate((input::bias(moved) - jacobian(water)) * input::gain(moved));
        let index = id.y * input::resolution + id.x;
        let decayed = write::history[index] * exp(-input::foam_decay(moved) * TICK_SECONDS);
        write::history[index] = finite_or(max(fresh, decayed), 0.0);
    }
}

@if(wired::foam)
fn foam_at(texel: vec2u, p: Point) -> f32 {
    return input::foam(p);
}

@if(!wired::foam)
fn foam_at(texel: vec2u, p: Point) -> f32 {
    return max(read::history[texel.y * input::resolution + texel.x], input::foam(p));
}

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    if is_texel(id) {
        let p = texel_point(id.xy);
        let water = input::waves::surface(p);
        let slopes = -normal(water).xz / max(abs(normal(water).y), MIN_NORMAL_Y);
        textureStore(write::displacement, id.xy, finite_or_zero(vec4f(water.displacement, 1.0)));
        textureStore(write::surface, id.xy, finite_or_zero(vec4f(slopes, foam_at(id.xy, displaced(p, water)), 1.0)));
    }
}

// At the middle of the bake.
fn sea_statistics() -> Statistics {
    return input::waves::statistics(texel_point(vec2u(input::resolution / 2)));
}

@compute @workgroup_size(1)
fn significant_height() {
    let statistics = sea_statistics();
    write::height = 4.0 * sqrt(statistics.kept.height + statistics.lost.height);
}

@compute @workgroup_size(1)
fn report_moved_peak() {
    let statistics = sea_statistics();
    let peak_hz = statistics.weighted_peak / max(statistics.kept.height + statistics.lost.height, 1e-20);
    let looped_hz = loop_frequency(peak_hz);
    let has_moved = peak_hz > 0.0 && abs(peak_hz / looped_hz - 1.0) > PEAK_TOLERANCE;
    write::moved_peak = vec3f(f32(has_moved), 1.0 / peak_hz, 1.0 / looped_hz);
}

fn out_waves_surface(p: Point) -> Surface {
    return input::waves::surface(p);
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::waves::velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    return input::waves::statistics(p);
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_area(p: Point) -> vec4f {
    return area();
}
