// The lumps of thick foam in the flat pattern: a height field of billows at two sizes, which boils and shades itself.
// Near the eye, `foam_heap.wgsl` draws most of the churn instead.
import package::material::foam_maps::{BILLOWS, Blurred, Tap, add_blurred, is_baking, tap};
import spume::camera::camera;
import spume::math::{TAU, normal_tail};

// How far the large and the small billows repeat, in `foam_scale`s, and their weights, whose squares sum to 1.
const LARGE_SCALE = 1.37;
const SMALL_SCALE = 0.27;
const LARGE_WEIGHT = 0.88;
const SMALL_WEIGHT = 0.47;
// The deviation of the height, in `foam_scale`s.
const HEIGHT = 0.03;
// Light scatters many times in foam and comes out some way from where it went in, which washes out the shading of
// anything smaller. So it is mostly the mounds that are lit: the large billows, blurred by this many `foam_scale`s.
const DIFFUSION_LENGTH = 0.06;
// The slope that the mounds and each size of billow give. More of the last two looks like crumpled foil.
const MOUND_SLOPE = 0.27;
const LARGE_SLOPE = 0.09;
const SMALL_SLOPE = 0.11;
// Each billow goes round a circle of this radius, in `foam_scale`s, this many times a second.
const BOIL_RADIUS = 0.012;
const BOIL_HZ = 0.6;
// For each deviation of a noise: how far out of step it boils, in radians, and how far it is shifted, in `foam_scale`s.
const BOIL_STAGGER = 1.5;
const WANDER = 0.05;
// More stands the lumps up further when they are seen from the side, and warps them.
const PARALLAX = 0.6;
// Shadows are sought at this many points towards the sun. The first is this far, in `foam_scale`s, and each is further by the ratio.
const SHADOW_TAPS = 2;
const SHADOW_FIRST = 0.055;
const SHADOW_GROWTH = 2.0;
// The blur of a shadow's edge, in deviations of the height. Light spreads inside foam, so it is soft.
const SHADOW_SOFTNESS = 0.45;
// The sun is taken to be no higher than this tangent, so that churn has shape at noon too.
const MAX_SUN_TANGENT = 0.6;
// The sky that is hidden at the mean height, and how much more for each deviation that the large and the small billows lie below it.
const MEAN_OCCLUSION = 0.25;
const OCCLUSION_BY_DEPTH = vec2f(0.115, 0.11);

struct Lumps {
    // In deviations.
    height: Blurred,
    slope: vec2f,
    // How much more of the sky it sees than it would at the mean height.
    openness: f32,
    // Where the large billows were read.
    position: vec2f,
}

// Parallax mapping with a limited offset (Welsh 2004): how far towards the eye a ray meets a lump, for each metre of its height.
fn lump_lean(p: Point, relief: f32) -> vec2f {
    return PARALLAX * min(relief, 1.0) * normalize(camera().eye - p.world).xz;
}

fn mounds_at(p: Point, position: vec2f) -> Tap {
    var blurred = p;
    blurred.footprint += DIFFUSION_LENGTH * input::foam_scale();
    return tap(BILLOWS, blurred, position, LARGE_SCALE * input::foam_scale());
}

// `noise` is smooth, with a deviation of 1. It keeps neighbours from boiling in step, and hides the billows' repeats.
// `lean` is as `lump_lean` gives it.
fn lumps_at(p: Point, noise: f32, lean: vec2f) -> Lumps {
    let scale = input::foam_scale();
    let angle = BOIL_STAGGER * noise + select(TAU * cycle(BOIL_HZ), 0.0, is_baking(p));
    let boil = BOIL_RADIUS * scale * vec2f(cos(angle), sin(angle));
    let level = p.rest + boil + WANDER * scale * noise;
    let mounds = mounds_at(p, level);
    let position = level + HEIGHT * scale * lean * mounds.value.mean;
    let large = tap(BILLOWS, p, position, LARGE_SCALE * scale);
    // Transposed, so that they do not echo the large ones, and boiling the other way.
    let small = tap(BILLOWS, p, position.yx - 2.0 * boil.yx, SMALL_SCALE * scale);
    let height = add_blurred(add_blurred(Blurred(), large.value, LARGE_WEIGHT), small.value, SMALL_WEIGHT);
    let openness = dot(OCCLUSION_BY_DEPTH, vec2f(large.value.mean, small.value.mean));
    let slope = MOUND_SLOPE * mounds.slope + LARGE_SLOPE * large.slope + SMALL_SLOPE * small.slope.yx;
    return Lumps(height, slope, openness, position);
}

// The share of the sun that other lumps hide, when they are `relief` times their usual height.
fn lump_shadow(p: Point, lumps: Lumps, relief: f32, to_sun: vec3f) -> f32 {
    let scale = input::foam_scale();
    let level = max(length(to_sun.xz), 1e-4);
    let climb = min(max(to_sun.y, 0.0) / level, MAX_SUN_TANGENT) / (HEIGHT * max(relief, 1e-3));
    var shadow = 0.0;
    var reach = SHADOW_FIRST;
    for (var step = 0; step < SHADOW_TAPS; step++) {
        let ahead = mounds_at(p, lumps.position + reach * scale * to_sun.xz / level).value;
        let clearance = lumps.height.mean + climb * reach - LARGE_WEIGHT * ahead.mean;
        shadow = max(shadow, normal_tail(clearance * inverseSqrt(SHADOW_SOFTNESS * SHADOW_SOFTNESS + ahead.variance + lumps.height.variance)));
        reach *= SHADOW_GROWTH;
    }
    return shadow;
}

// The share of the sky that they hide.
fn lump_occlusion(lumps: Lumps) -> f32 {
    return clamp(MEAN_OCCLUSION - lumps.openness, 0.0, 2.0 * MEAN_OCCLUSION);
}
