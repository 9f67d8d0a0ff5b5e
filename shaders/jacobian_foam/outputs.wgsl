// Jacobian Foam's outputs: foam from the history where the window has one, and from the waves' statistics beyond.
//
// `mode.wgsl` says what is breaking now, `history.wgsl` keeps it from tick to tick, and `window.wgsl` says where.
// `crescents.wgsl` may reshape what is kept.

import package::filters::ageing::DRAIN_SECONDS;
import package::jacobian_foam::crescents::crescent_at;
import package::jacobian_foam::foam::{Calibration, FilteredFoam};
import package::jacobian_foam::mode::{beyond_window, fresh};
import package::jacobian_foam::window::{SIZE, level_around, level_uv, level_weight, read_level};
import spume::domain::outline;

// Keeps the ratios of the window's means finite on a sea with no foam.
const MIN_MEAN = 1e-6;
// Less foam than this has no age.
const MIN_AGED_FOAM = 1e-4;
// The thickness of foam that has just stopped breaking.
const TRAIL_THICKNESS = 0.25;
// A whitecap is thickest along its leading edge, which makes it a crescent. Behind that it loses this share of its
// thickness, in about this many seconds.
const BACK_THINNING = 0.55;
const FRONT_SECONDS = 0.25;

@if(crescents)
fn level_foam(p: Point, level: u32) -> FilteredFoam {
    return crescent_at(p, level);
}

@if(!crescents)
fn level_foam(p: Point, level: u32) -> FilteredFoam {
    return read_level(p.rest, p.footprint, level);
}

// Each level takes its share of the weight that the finer ones have left.
fn filtered_foam(p: Point) -> FilteredFoam {
    var sum = vec3f();
    var remaining = 1.0;
    for (var level = 0u; level < input::levels && remaining > 0.0; level++) {
        let weight = remaining * level_weight(level_uv(p.rest, level), level);
        if weight > 0.0 {
            let kept = level_foam(p, level);
            sum += weight * vec3f(kept.foam, kept.foam_times_age, kept.fresh);
            remaining -= weight;
        }
    }
    if remaining > 0.0 {
        // The last mip of the widest level is its mean. Matching that leaves no edge, whatever the decay.
        // It is sampled, since a `textureLoad` of it can crash Mesa's software driver under Godot.
        let means = textureSampleLevel(read::filtered, engine::clamp_sampler, vec2f(0.5), input::levels - 1, f32(firstLeadingBit(SIZE)));
        let mean_foam = means.x;
        let mean_age = means.y / max(mean_foam, MIN_MEAN);
        let mean_fresh = means.z;
        let expected = means.w + MIN_MEAN;
        let far = beyond_window(p, Calibration((mean_foam + MIN_MEAN) / expected, (mean_fresh + MIN_MEAN) / expected));
        sum += remaining * vec3f(far.foam, far.foam * far.relative_age * mean_age, far.fresh);
    }
    return FilteredFoam(sum.x, sum.y, sum.z);
}

fn out_fresh(p: Point) -> f32 {
    return fresh(p);
}

// The three outputs share one reading of the history, and of the waves beyond it.
@if(history)
fn evaluate(p: Point, in: Inputs) -> Outputs {
    let filtered = filtered_foam(p);
    if filtered.foam <= MIN_AGED_FOAM {
        return Outputs(filtered.foam, 0.0, 0.0);
    }
    let age = filtered.foam_times_age / filtered.foam;
    let breaking = saturate(filtered.fresh / filtered.foam) * (1.0 - BACK_THINNING * (1.0 - exp(-age / FRONT_SECONDS)));
    let thickness = mix(TRAIL_THICKNESS * exp(-age / DRAIN_SECONDS), 1.0, breaking);
    return Outputs(filtered.foam, age, thickness);
}

// With no history, foam is as thick as it is dense.
@if(!history)
fn evaluate(p: Point, in: Inputs) -> Outputs {
    let foam = fresh(p);
    return Outputs(foam, 0.0, foam);
}

fn out_area(p: Point) -> vec4f {
    return outline(level_around(engine::focus(), 0u));
}
