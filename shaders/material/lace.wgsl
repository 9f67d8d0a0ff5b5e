// Our own foam, in one copy of its pattern. `foam.wgsl` lays the copies together.
//
// The pattern is a sum of the maps, in shares that follow the foam's life: billows while it is thick, then a web, and at
// last rafts of single bubbles. It is cut three times, into strata that are held as X, Y and Z: a film of one clear layer
// of bubbles, with a crisp edge; the translucent body that stands on it; and the white core.
import package::material::churn::{Lumps, lumps_at};
import package::material::foam_bubbles::{Bubble, bubble_at};
import package::material::foam_life::Life;
import package::material::foam_maps::{Blurred, CLOUDS, HOLES, WEB, add_blurred, cut, map_uv, tap, tap_at};

// How far the patches, the holes and the pinholes repeat, in `foam_scale`s. They never line up with the web.
const PATCH_SCALE = 3.3;
const HOLE_SCALE = 0.37;
const PINHOLE_SCALE = 0.11;
// How far the eddies bend the web and the holes, and the size of the least eddy, in `foam_scale`s. More bend draws longer filaments.
const WARP = 0.008;
const WARP_BLUR = 0.1;
// How far they shift them for each deviation, in `foam_scale`s, which hides the web's repeats from the air.
const WANDER = vec2f(0.05, -0.03);

// The weights of the maps in the pattern. Each pair is for thin and thick foam, or for fresh and old.
const WEB_BY_THICKNESS = vec2f(1.0, 0.5);
const LUMPS_BY_THICKNESS = vec2f(0.0, 0.55);
const HOLES_BY_THICKNESS = vec2f(0.62, 0.27);
const PINHOLES_BY_THICKNESS = vec2f(0.24, 0.16);
const PATCHES_BY_AGE = vec2f(0.28, 0.5);
const LUCK_BY_AGE = vec2f(0.05, 0.18);
// Thinner foam than this has no lumps.
const MIN_LUMPY = 0.02;

// Each stratum leaves (1 - coverage) to some power clear. These are the powers for thin foam and for thick, and what
// multiplies them in old foam.
const THIN_SPREAD = vec3f(1.7, 0.75, 0.13);
const THICK_SPREAD = vec3f(2.2, 1.8, 1.15);
const OLD_SPREAD = vec3f(1.5, 0.55, 0.08);
// The coverage counts for no more than this, so that some water shows through the thickest foam.
const MAX_COVERAGE = 0.99;
// How much of the water each hides. A layer of bubbles reflects about a tenth of what a heap does.
const OPACITIES = vec3f(0.1, 0.22, 0.68);
// The widths of their edges, in deviations of the pattern. The halo is the glow in the water round each strand.
const SOFTNESS = vec3f(0.04, 0.15, 0.55);
const HALO_SOFTNESS = 1.2;
// How much the rims and the clear middles of bubbles show in each.
const BUBBLE_CONTRAST = vec3f(1.0, 0.55, 0.2);
// The slope that the web and the holes give to flat foam, and a bubble's dome to a film.
const WEB_SLOPE = 0.02;
const HOLE_SLOPE = 0.008;
const DOME_SLOPE = 1.1;
// The share of that which a dome loses where it is sunk in the core.
const CORE_FLATTENING = 0.7;

struct Lace {
    // The share of the pixel that each covers.
    strata: vec3f,
    // From 0 to 1, about a mean of a half.
    halo: f32,
    // Without the lumps'.
    slope: vec2f,
    lumps: Lumps,
    bubble: Bubble,
}

fn between(ends: vec2f, share: f32) -> f32 {
    return mix(ends.x, ends.y, share);
}

fn curl(slope: vec2f) -> vec2f {
    return vec2f(-slope.y, slope.x);
}

// The share of the water that each stratum covers. A copy covers less by its `weight`, so that the union of copies whose
// weights sum to 1 covers what one would.
fn strata_shares(life: Life, weight: f32) -> vec3f {
    let spread = mix(THIN_SPREAD, THICK_SPREAD, life.thickness) * mix(vec3f(1.0), OLD_SPREAD, life.oldness);
    return 1.0 - pow(vec3f(1.0 - MAX_COVERAGE * life.coverage), weight * spread);
}

// The pattern is fixed to the water at rest, so it bunches on crests and stretches in troughs. `lean` is the lumps' parallax.
fn lace_at(p: Point, life: Life, weight: f32, lean: vec2f) -> Lace {
    let scale = input::foam_scale();
    var lace: Lace;
    lace.bubble = bubble_at(p);
    // Each bubble reads the pattern at its middle, so that the film's edge runs round whole bubbles.
    let middle = p.rest + lace.bubble.to_middle;
    // The patches and the holes are transposed, so that they do not echo the web.
    let patches = tap(CLOUDS, p, p.rest.yx, PATCH_SCALE * scale);
    let eddies = tap_at(CLOUDS, map_uv(p, p.rest, PATCH_SCALE * scale), (WARP_BLUR + p.footprint / scale) / PATCH_SCALE);
    let bent = middle + scale * (WARP * curl(eddies.slope) + WANDER * eddies.value.mean);
    let web = tap(WEB, p, bent, scale);
    let holes = tap(HOLES, p, bent.yx, HOLE_SCALE * scale);
    let pinholes = tap(HOLES, p, middle, PINHOLE_SCALE * scale);
    lace.lumps.height.variance = 1.0;
    if life.thickness > MIN_LUMPY {
        lace.lumps = lumps_at(p, eddies.value.mean, lean);
    }

    let by_thickness = vec4f(
        between(WEB_BY_THICKNESS, life.thickness),
        between(LUMPS_BY_THICKNESS, life.thickness),
        between(HOLES_BY_THICKNESS, life.thickness),
        between(PINHOLES_BY_THICKNESS, life.thickness),
    );
    let by_age = vec2f(between(PATCHES_BY_AGE, life.oldness), between(LUCK_BY_AGE, life.oldness));
    let unit = inverseSqrt(dot(by_thickness, by_thickness) + dot(by_age, by_age));
    var pattern = add_blurred(Blurred(), web.value, unit * by_thickness.x);
    pattern = add_blurred(pattern, lace.lumps.height, unit * by_thickness.y);
    pattern = add_blurred(pattern, patches.value, unit * by_age.x);
    // The halo lies too deep to show the finer detail.
    lace.halo = cut(pattern, 0.5, HALO_SOFTNESS);
    pattern = add_blurred(pattern, holes.value, unit * by_thickness.z);
    pattern = add_blurred(pattern, pinholes.value, unit * by_thickness.w);
    pattern = add_blurred(pattern, lace.bubble.luck, unit * by_age.y);

    let shares = strata_shares(life, weight);
    lace.strata = vec3f(cut(pattern, shares.x, SOFTNESS.x), cut(pattern, shares.y, SOFTNESS.y), cut(pattern, shares.z, SOFTNESS.z));
    lace.slope = WEB_SLOPE * web.slope + HOLE_SLOPE * (holes.slope.yx + pinholes.slope)
        + DOME_SLOPE * (1.0 - CORE_FLATTENING * lace.strata.z) * lace.bubble.slope;
    return lace;
}

// How much of the water the strata hide together, where their bubbles have some `whiteness`.
fn lace_opacity(strata: vec3f, whiteness: f32) -> f32 {
    return saturate(dot(OPACITIES * strata, mix(vec3f(1.0), vec3f(whiteness), BUBBLE_CONTRAST)));
}
