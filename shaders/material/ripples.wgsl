// The ripples that turbulence raises on running water, between the strands of its foam. A solver's cells are too coarse
// to hold them, and without them swash is as flat as paint.
//
// They share `Foam.relief` with the foam's own slope: it is theirs where the water is bare.
import package::material::foam_light::Foam;
import package::material::foam_maps::{CLOUDS, tap};
import package::material::water_point::Water;

// How far they repeat, in `foam_scale`s, and what multiplies the map's slope.
const RIPPLE_SCALE = 0.42;
const RIPPLE_SLOPE = 0.028;
// They grow between these speeds of the flow, in m/s.
const SPEED_START = 0.1;
const SPEED_FULL = 0.9;
// Foam marks the water that has been stirred. They are whole from this coverage up.
const FULL_COVERAGE = 0.004;
// Foam of this opacity has smoothed them away.
const SMOOTHING_OPACITY = 0.15;

// From 0 to 1. `velocity` is in m/s.
fn ripple_strength(velocity: vec2f, coverage: f32) -> f32 {
    return smoothstep(SPEED_START, SPEED_FULL, length(velocity)) * smoothstep(0.0, FULL_COVERAGE, coverage);
}

// In one copy of the pattern, at full strength.
fn ripple_slope(p: Point) -> vec2f {
    return RIPPLE_SLOPE * tap(CLOUDS, p, p.rest, RIPPLE_SCALE * input::foam_scale()).slope;
}

// How much of the foam's `relief` is ripples.
fn bare_share(foam: Foam) -> f32 {
    return select(0.0, 1.0 - smoothstep(0.0, SMOOTHING_OPACITY, foam.opacity), wired::flow);
}

fn rippled(water: Water, foam: Foam) -> Water {
    var tilted = water;
    if wired::flow {
        let slope = bare_share(foam) * foam.relief;
        tilted.normal = normalize(water.normal - vec3f(slope.x, 0.0, slope.y));
    }
    return tilted;
}
