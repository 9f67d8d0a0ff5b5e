import package::bake::area::{is_texel, texel_point};
import spume::math::{TICK_SECONDS, finite_or_zero};
import spume::waves::{Surface, displaced, jacobian, normal};

// Jacobian Foam's threshold mode, for waves that come with no foam of their own.
@compute @workgroup_size(8, 8)
fn remember(@builtin(global_invocation_id) id: vec3u) {
    if is_texel(id) {
        var p = texel_point(id.xy);
        p.footprint = 0.0;
        let water = input::waves::surface(p);
        let moved = displaced(p, water);
        let fresh = saturate((input::bias(moved) - jacobian(water)) * input::gain(moved));
        let index = id.y * input::resolution + id.x;
        write::history[index] = finite_or_zero(vec4f(max(fresh, write::history[index] * exp(-input::foam_decay(moved) * TICK_SECONDS)))).x;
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
        // Where a crest folds over, its slope is kept finite.
        let slopes = -normal(water).xz / max(abs(normal(water).y), 0.1);
        textureStore(write::displacement, id.xy, finite_or_zero(vec4f(water.displacement, 1.0)));
        textureStore(write::surface, id.xy, finite_or_zero(vec4f(slopes, foam_at(id.xy, displaced(p, water)), 1.0)));
    }
}

// The variance of height, and the frequency of the peak.
fn sea_state() -> vec2f {
    let statistics = input::waves::statistics(texel_point(vec2u(input::resolution / 2)));
    let variance = statistics.kept.height + statistics.lost.height;
    return vec2f(variance, statistics.weighted_peak / max(variance, 1e-20));
}

@compute @workgroup_size(1)
fn sum_up() {
    write::height = 4.0 * sqrt(sea_state().x);
}

@compute @workgroup_size(1)
fn judge_loop() {
    let peak = sea_state().y;
    write::moved_peak = vec3f(f32(peak > 0.0 && abs(peak / loop_frequency(peak) - 1.0) > 0.1), 1.0 / peak, 1.0 / loop_frequency(peak));
}

fn out_waves_surface(p: Point) -> Surface {
    return input::waves::surface(p);
}

fn out_waves_velocity(p: Point) -> vec3f {
    return input::waves::velocity(p);
}

fn out_waves_statistics(p: Point) -> spume::waves::Statistics {
    return input::waves::statistics(p);
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_area(p: Point) -> vec4f {
    return package::bake::area::area();
}
