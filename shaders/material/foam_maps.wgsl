// Reads the patterns that our own foam is made of, and cuts them so that the cut has the same mean at any distance.
//
// Each layer of `foam_maps` but the last has the mean 0 and the variance 1. A texel holds its value, its square and
// its slope, so a mip level knows the variance that it has averaged away (as in LEAN mapping, Olano and Baker 2010).
// A weighted sum of such layers is near to normal, and the share of a pixel that is over a threshold has a closed form.
import package::patterns::lattice::lattice;
import package::patterns::mip::level_for;
import spume::math::{normal_tail, normal_threshold};

// The layers: a web of strands, the billows of churn, a fractal noise, round holes in a sheet, and
// what `foam_bubbles.wgsl` packs.
const WEB = 0u;
const BILLOWS = 1u;
const CLOUDS = 2u;
const HOLES = 3u;
const BUBBLES = 4u;

// A tap is filtered to this share of its footprint, since trilinear filtering blurs further. Less is crisper, and shimmers.
const SHARPNESS = 0.65;
// A bake must tile. It spans this many `foam_scale`s.
const BAKED_REPEATS = 4.0;

// A normal variable, as a pixel sees it.
struct Blurred {
    mean: f32,
    // Within the pixel.
    variance: f32,
}

struct Tap {
    value: Blurred,
    // Of the pattern before it was made normal, whose range is from 0 to 1, for each repeat along X and Z.
    slope: vec2f,
}

fn is_baking(p: Point) -> bool {
    return determinant(p.frame) == 0.0;
}

fn map_level(footprint: f32, metres: f32) -> f32 {
    return level_for(vec2u(node::LACE_SIZE), vec2f(metres), footprint);
}

// At one repeat every `metres`, or as near to that as fits the scene's tile or the bake.
fn map_uv(p: Point, position: vec2f, metres: f32) -> vec2f {
    let baked = BAKED_REPEATS * input::foam_scale();
    return lattice(p, position, select(metres, baked / max(round(baked / metres), 1.0), is_baking(p))).at;
}

fn map_texel(layer: u32, uv: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(read::foam_maps, engine::repeat_sampler, fract(uv), layer, level);
}

// `width` is the footprint's, in repeats.
fn tap_at(layer: u32, uv: vec2f, width: f32) -> Tap {
    let texel = map_texel(layer, uv, map_level(SHARPNESS * width, 1.0));
    // A pixel that is smaller than a texel holds little of the variance between the four round it.
    let spanned = saturate(width * node::LACE_SIZE);
    return Tap(Blurred(texel.x, max(texel.y - texel.x * texel.x, 0.0) * spanned * spanned), texel.zw);
}

fn tap(layer: u32, p: Point, position: vec2f, metres: f32) -> Tap {
    return tap_at(layer, map_uv(p, position, metres), p.footprint / metres);
}

// For variables that are independent.
fn add_blurred(sum: Blurred, term: Blurred, weight: f32) -> Blurred {
    return Blurred(sum.mean + weight * term.mean, sum.variance + weight * weight * term.variance);
}

// Cuts a standard normal pattern so that its mean is `share`. The edge is `softness` deviations wide.
fn cut(pattern: Blurred, share: f32, softness: f32) -> f32 {
    let threshold = normal_threshold(share) * sqrt(1.0 + softness * softness);
    return normal_tail((threshold - pattern.mean) * inverseSqrt(pattern.variance + softness * softness));
}
