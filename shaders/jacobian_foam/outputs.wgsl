// Foam from the window's history where there is one, and from its statistics beyond.

import package::jacobian_foam::window::{SIZE, coordinates_of, level_around, placed_level, weight_at};
import package::jacobian_foam::{coverage, threshold};
import spume::domain::{mip_level, outline};

@if(mode == mode::coverage)
fn out_fresh(p: Point) -> f32 {
    return coverage::fresh(p);
}

@if(mode == mode::threshold)
fn out_fresh(p: Point) -> f32 {
    return threshold::fresh(p);
}

@if(mode == mode::coverage)
fn birth(p: Point) -> vec3f {
    return coverage::birth(p);
}

@if(mode == mode::threshold)
fn birth(p: Point) -> vec3f {
    return threshold::birth(p);
}

@if(mode == mode::coverage)
fn starting_trail(p: Point) -> vec2f {
    return coverage::starting_trail(p);
}

// Threshold mode is its formula, from clear water.
@if(mode == mode::threshold)
fn starting_trail(p: Point) -> vec2f {
    return vec2f();
}

@if(mode == mode::coverage)
fn beyond_window(p: Point, to_usual: vec2f) -> f32 {
    return coverage::beyond_window(p, to_usual);
}

@if(mode == mode::threshold)
fn beyond_window(p: Point, to_usual: vec2f) -> f32 {
    return threshold::beyond_window(p, to_usual);
}

// Foam, and foam times age.
fn remembered(p: Point) -> vec2f {
    var sum = vec2f();
    var left = 1.0;
    for (var level = 0u; level < input::levels && left > 0.0; level++) {
        let at = coordinates_of(p.rest, level);
        let weight = left * weight_at(at, level);
        if weight > 0.0 {
            let lod = mip_level(placed_level(level), p.footprint);
            sum += weight * textureSampleLevel(read::filtered, engine::repeat_sampler, at, level, lod).xy;
            left -= weight;
        }
    }
    if left > 0.0 {
        // The last mip of the widest level is its mean. Matching that leaves no edge, whatever the decay.
        let means = textureLoad(read::filtered, vec2i(), input::levels - 1, firstLeadingBit(SIZE));
        let foam = beyond_window(p, (means.xz + 1e-6) / (means.w + 1e-6));
        sum += left * foam * vec2f(1.0, means.y / max(means.x, 1e-6));
    }
    return sum;
}

@if(history)
fn out_foam(p: Point) -> f32 {
    return remembered(p).x;
}

@if(history)
fn out_age(p: Point) -> f32 {
    let kept = remembered(p);
    return select(0.0, kept.y / kept.x, kept.x > 1e-4);
}

@if(!history)
fn out_foam(p: Point) -> f32 {
    return out_fresh(p);
}

@if(!history)
fn out_age(p: Point) -> f32 {
    return 0.0;
}

fn out_area(p: Point) -> vec4f {
    return outline(level_around(engine::focus(), 0u));
}
