// The incoming sea, calmed over the shallows, with the breakers on top.
import package::breaker::breakers::{breaker_at, breaker_surface, breaker_velocity, shape_of};
import package::breaker::capture::{captured, depth_at, texel_width};
import package::waves::arithmetic::{add_surfaces, scale_statistics, scale_surface};
import spume::math::ease;
import spume::waves::{Statistics, Surface, undisplaced};

// Waves that this footprint hides, in metres, are low enough to last almost to the waterline.
const RIPPLES = 0.4;

// The shares that are left of the sea's long waves and of its ripples. Both are 0 at the waterline.
fn surviving(p: Point) -> vec2f {
    let statistics = input::waves::statistics(p);
    let sea_height = 4.0 * sqrt(statistics.kept.height + statistics.lost.height);
    let deep = saturate(depth_at(p) / vec2f(3.0 * sea_height + 0.3, 0.3));
    return deep * (2.0 - deep);
}

fn out_waves_surface(p: Point) -> Surface {
    let left = surviving(p);
    var water = breaker_surface(p);
    if left.y == 0.0 {
        return water;
    }
    let has_ripples = left.x < 1.0 && p.footprint < RIPPLES;
    water = add_surfaces(water, scale_surface(input::waves::surface(p), select(left.x, left.y, has_ripples), vec2f()));
    if has_ripples {
        var coarse = p;
        coarse.footprint = RIPPLES;
        water = add_surfaces(water, scale_surface(input::waves::surface(coarse), left.x - left.y, vec2f()));
    }
    return water;
}

fn out_waves_velocity(p: Point) -> vec3f {
    return surviving(p).x * input::waves::velocity(p) + breaker_velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    let left = surviving(p);
    let incoming = input::waves::statistics(p);
    let height = breaker_at(p).height;
    var statistics = scale_statistics(incoming, left.y);
    statistics.kept.height = left.x * left.x * incoming.kept.height + height * height / 8.0;
    return statistics;
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_shore_distance(p: Point) -> f32 {
    return captured(read::shoreline, p.world.xz - input::center()).x;
}

fn out_band(p: Point) -> f32 {
    let width = max(input::strength(p) * input::foam_width(p), texel_width());
    let distance = out_shore_distance(p);
    let is_captured = all(abs(p.world.xz - input::center()) <= 0.5 * input::size());
    return select(0.0, 1.0 - smoothstep(0.0, width, distance), distance > 0.0 && is_captured);
}

fn out_foam(p: Point) -> f32 {
    let wave = breaker_at(undisplaced(p));
    return saturate(wave.presence * shape_of(wave, p, 0.0).b * f32(out_shore_distance(p) > 0.0) + out_band(p));
}

fn out_optical_mask(p: Point) -> f32 {
    let depth = depth_at(p);
    return select(0.0, 1.0 - ease(0.0, input::optical_depth(p), depth), depth > 0.0);
}

fn out_area(p: Point) -> vec4f {
    return vec4f(input::center(), input::size());
}
