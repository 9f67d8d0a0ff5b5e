// Reads what `fronts.wgsl` has found, and shapes the shown surface by it. The layers of the texture `fronts` are
//   the front: (its direction along X and Z, how far ahead of it the texel lies, its progress)
//   the wave:  (its crest, its height, its plunge, 1)
//   the surf:  a `Surf`
// The first two are multiplied by how surely there is a front, so that they can be interpolated up to where there is none.

import package::shallow_water::grid::SIZE;
import package::waves::bore::with_lumps;
import package::waves::lip::{Front, fringe_of, with_lip};
import spume::waves::Surface;

const FRONT_LAYER = 0u;
const WAVE_LAYER = 1u;
const SURF_LAYER = 2u;
// A front with less weight than this is not drawn.
const MIN_WEIGHT = 0.02;

struct Surf {
    // The breaking mark.
    breaking: f32,
    // From 0 to 1: how much of that is white water, which under a lip it is not yet.
    churn: f32,
    // How high spray is thrown, in metres.
    splash: f32,
    // The share of the incoming waves' energy that comes here, up to 1.
    exposure: f32,
}

fn fronts_at(position: vec2f, layer: u32) -> vec4f {
    let cells = clamp((position - read::grid.corner) / read::grid.cell_size, vec2f(0.5), vec2f(read::grid.count) - 0.5);
    return textureSampleLevel(read::fronts, engine::clamp_sampler, cells / f32(SIZE), layer, 0.0);
}

@if(dispersion)
fn surf_at(position: vec2f) -> Surf {
    let texel = fronts_at(position, SURF_LAYER);
    return Surf(texel.x, texel.y, texel.z, texel.w);
}

@if(!dispersion)
fn surf_at(position: vec2f) -> Surf {
    return Surf(0.0, 0.0, 0.0, 1.0);
}

// Where the weight falls off, so does the plunge.
fn front_at(position: vec2f, wave: vec4f) -> Front {
    let near = fronts_at(position, FRONT_LAYER) / wave.w;
    return Front(near.xy / max(length(near.xy), 1e-6), near.z, near.w, wave.x / wave.w, wave.y / wave.w, wave.z);
}

@if(dispersion)
fn lip_foam(p: Point) -> f32 {
    let wave = fronts_at(p.rest, WAVE_LAYER);
    if wave.w < MIN_WEIGHT {
        return 0.0;
    }
    return fringe_of(front_at(p.rest, wave));
}

@if(!dispersion)
fn lip_foam(p: Point) -> f32 {
    return 0.0;
}

@if(dispersion)
fn with_breakers(water: Surface, p: Point, surf: Surf) -> Surface {
    let wave = fronts_at(p.rest, WAVE_LAYER);
    if wave.w < MIN_WEIGHT {
        return water;
    }
    return with_lumps(with_lip(water, front_at(p.rest, wave), 0.0, p.footprint), p, wave.y * surf.churn);
}

@if(!dispersion)
fn with_breakers(water: Surface, p: Point, surf: Surf) -> Surface {
    return water;
}
