// Spectrum's outputs: the cascades' textures, filtered to a point's footprint and summed into one sea.
//
// The passes before this are in `cascades.wgsl` (the tiles), `modes.wgsl` (random waves from `sea_state.wgsl`),
// `filtering.wgsl` (their statistics), and `transform.wgsl` and `velocity.wgsl` (the FFTs).

import package::spectrum::cascades::{CASCADES, SIZE};
import package::spectrum::filtering::{excess_at, variance_at};
import package::spectrum::sea_state::peak_frequency;
import package::spectrum::wind::{ripple_slope, whitecap_coverage, wind};
import spume::math::TAU;
import spume::waves::{Statistics, Surface, Variance};

// A long footprint is covered by up to this many round ones, since hardware anisotropy differs from card to card.
// More keeps far water sharper, and costs more texture reads.
const MAX_ANISOTROPY = 4.0;
// The side of the coarsest mip that is read, in texels.
const MIN_MIP_SIZE = 4u;

fn mip_level(tile: f32, width: f32) -> f32 {
    return log2(clamp(width / tile * f32(SIZE), 1.0, f32(SIZE / MIN_MIP_SIZE)));
}

// A cascade fades out over its last mip level, before it would show as a few blocks.
fn lod_fade(tile: f32, p: Point) -> f32 {
    return saturate(2.0 - f32(2u * MIN_MIP_SIZE) * p.footprint / tile);
}

// Wrapped in metres first, so that the fraction keeps its bits far from the origin.
fn tile_uv(tile: f32, rest: vec2f) -> vec2f {
    return (rest - tile * round(rest / tile)) / tile + 0.5 / f32(SIZE);
}

// The two layers of one cascade, averaged over the footprint by taps along its long axis.
fn sample_cascade(cascade: u32, p: Point) -> mat2x4f {
    let tile = read::summaries[cascade].cascade.tile;
    let weight = lod_fade(tile, p);
    var layers = mat2x4f();
    if weight == 0.0 {
        return layers;
    }
    let elongation = 1.0 + length(p.stretch);
    let major_axis = p.footprint * elongation;
    let tap_width = max(max(p.footprint / elongation, major_axis / MAX_ANISOTROPY), tile / f32(SIZE));
    let taps = clamp(ceil(major_axis / tap_width), 1.0, MAX_ANISOTROPY);
    let uv_span = p.stretch / max(elongation - 1.0, 1e-6) * max(major_axis - tap_width, 0.0) / tile;
    let uv_step = uv_span / max(taps - 1.0, 1.0);
    let lod = mip_level(tile, tap_width);
    let first_uv = tile_uv(tile, p.rest) - 0.5 * uv_span;
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let uv = first_uv + tap * uv_step;
        layers[0] += textureSampleLevel(read::surface, engine::repeat_sampler, uv, 2u * cascade, lod);
        layers[1] += textureSampleLevel(read::surface, engine::repeat_sampler, uv, 2u * cascade + 1u, lod);
    }
    return layers * (weight / taps);
}

// `transform.wgsl` lists what the layers hold.
fn out_waves_surface(p: Point) -> Surface {
    var layers = mat2x4f();
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        layers += sample_cascade(cascade, p);
    }
    let displacement = layers[0].xyz;
    let along_x = vec3f(layers[1].x, layers[0].w, layers[1].z);
    let along_z = layers[1].zwy;
    return Surface(displacement, along_x, along_z);
}

fn out_waves_velocity(p: Point) -> vec3f {
    var sum = vec3f();
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        let tile = read::summaries[cascade].cascade.tile;
        let uv = tile_uv(tile, p.rest);
        let lod = mip_level(tile, p.footprint);
        sum += lod_fade(tile, p) * textureSampleLevel(read::velocity, engine::repeat_sampler, uv, cascade, lod).xyz;
    }
    return sum;
}

// Compression is the slope times the choppiness, so this turns a variance of the one into that of the other.
fn slope_to_compression(variance: f32) -> f32 {
    return variance * input::choppiness() * input::choppiness();
}

fn variance_of(moments: vec3f) -> Variance {
    return Variance(moments.x, moments.y, slope_to_compression(moments.y));
}

fn out_waves_statistics(p: Point) -> Statistics {
    // Each is the three moments that `filtering.wgsl` defines.
    var total = vec3f();
    var kept = vec3f();
    var slope_excess = 0.0;
    var slope_rate_excess = 0.0;
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        let tile = read::summaries[cascade].cascade.tile;
        let weight = lod_fade(tile, p);
        let lod = mip_level(tile, p.footprint);
        let excess = excess_at(cascade, lod, tile_uv(tile, p.rest));
        total += read::summaries[cascade].levels[0].own;
        kept += weight * weight * variance_at(cascade, lod);
        slope_excess += weight * weight * excess.slope;
        slope_rate_excess += weight * weight * excess.slope_rate;
    }
    let choppiness_squared = input::choppiness() * input::choppiness();
    var statistics = Statistics();
    statistics.kept = variance_of(kept);
    statistics.lost = variance_of(select(vec3f(), max(total - kept, vec3f()), p.footprint > 0.0));
    statistics.compression_rate = slope_to_compression(kept.z);
    statistics.ripple_slope = ripple_slope(total.y, TAU / read::summaries[CASCADES - 1u].cascade.max_wave_number);
    statistics.weighted_peak = total.x * peak_frequency() / TAU;
    statistics.compression_excess = slope_excess * choppiness_squared;
    statistics.compression_rate_excess = slope_rate_excess * choppiness_squared;
    return statistics;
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
