// Reads the cascades back as one sea.

import package::spectrum::cascades::{CASCADES, SIZE};
import package::spectrum::filtering::{LEVELS, excess_at, variance_at};
import package::spectrum::sea_state::peak_frequency;
import package::spectrum::wind::{ripple_slope, whitecap_coverage, wind};
import spume::math::TAU;
import spume::waves::{Statistics, Surface, Variance};

// A long footprint is covered by up to this many round ones. Hardware anisotropy differs from card to card.
const MOST_TAPS = 4.0;

fn mip_level(tile: f32, width: f32) -> f32 {
    return log2(clamp(width / tile * f32(SIZE), 1.0, f32(SIZE / 4u)));
}

// A cascade fades out before its mips shrink to a few blocks.
fn presence(tile: f32, p: Point) -> f32 {
    return saturate(2.0 - 8.0 * p.footprint / tile);
}

// Wrapped in metres first, so that the fraction keeps its bits far from the origin.
fn tile_coordinates(tile: f32, rest: vec2f) -> vec2f {
    return (rest - tile * round(rest / tile)) / tile + 0.5 / f32(SIZE);
}

// The two layers of one cascade, averaged over the footprint.
fn cascade_surface(cascade: u32, p: Point) -> mat2x4f {
    let tile = read::cascades[cascade].tile;
    let weight = presence(tile, p);
    var sum = mat2x4f();
    if weight == 0.0 {
        return sum;
    }
    let elongation = 1.0 + length(p.stretch);
    let long = p.footprint * elongation;
    let width = max(max(p.footprint / elongation, long / MOST_TAPS), tile / f32(SIZE));
    let taps = clamp(ceil(long / width), 1.0, MOST_TAPS);
    let span = p.stretch / max(elongation - 1.0, 1e-6) * max(long - width, 0.0) / tile;
    let step = span / max(taps - 1.0, 1.0);
    let lod = mip_level(tile, width);
    let first = tile_coordinates(tile, p.rest) - 0.5 * span;
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let at = first + tap * step;
        sum[0] += textureSampleLevel(read::surface, engine::repeat_sampler, at, 2u * cascade, lod);
        sum[1] += textureSampleLevel(read::surface, engine::repeat_sampler, at, 2u * cascade + 1u, lod);
    }
    return sum * (weight / taps);
}

fn out_waves_surface(p: Point) -> Surface {
    var sum = mat2x4f();
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        sum += cascade_surface(cascade, p);
    }
    return Surface(sum[0].xyz, vec3f(sum[1].x, sum[0].w, sum[1].z), sum[1].zwy);
}

fn out_waves_velocity(p: Point) -> vec3f {
    var sum = vec3f();
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        let tile = read::cascades[cascade].tile;
        let at = tile_coordinates(tile, p.rest);
        let lod = mip_level(tile, p.footprint);
        sum += presence(tile, p) * textureSampleLevel(read::velocity, engine::repeat_sampler, at, cascade, lod).xyz;
    }
    return sum;
}

fn variance_of(sums: vec3f) -> Variance {
    return Variance(sums.x, sums.y, sums.y * input::choppiness() * input::choppiness());
}

fn out_waves_statistics(p: Point) -> Statistics {
    var whole = vec3f();
    var kept = vec3f();
    var excess = vec2f();
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        let tile = read::cascades[cascade].tile;
        let weight = presence(tile, p);
        whole += read::variances[cascade * LEVELS].own;
        let lod = mip_level(tile, p.footprint);
        kept += weight * weight * variance_at(cascade, lod);
        excess += weight * weight * excess_at(cascade, lod, tile_coordinates(tile, p.rest));
    }
    let lost = select(vec3f(), max(whole - kept, vec3f()), p.footprint > 0.0);
    let rate = kept.z * input::choppiness() * input::choppiness();
    let ripples = ripple_slope(whole.y, TAU / read::cascades[CASCADES - 1u].band.y);
    excess *= input::choppiness() * input::choppiness();
    return Statistics(variance_of(kept), variance_of(lost), rate, ripples, 0.0, whole.x * peak_frequency() / TAU, excess.x, excess.y);
}

fn out_waves_wind() -> vec2f {
    return wind();
}

fn out_wind(p: Point) -> vec2f {
    return wind();
}

fn out_coverage(p: Point) -> f32 {
    return whitecap_coverage();
}
