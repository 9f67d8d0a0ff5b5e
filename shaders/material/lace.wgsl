// Our own foam, in one copy of its pattern. `foam.wgsl` lays the copies together.
//
// The pattern is a sum of the maps, in shares that follow the foam's life: billows while it is thick, then a web, and at
// last rafts of single bubbles. It is cut twice. The film is one clear layer of bubbles, with a crisp edge. The body is
// the white foam that stands on it, and thickens gradually.
import package::material::churn::{Lumps, lumps_at};
import package::material::foam_bubbles::{Bubble, bubble_at};
import package::material::foam_life::Life;
import package::material::foam_maps::{Blurred, CLOUDS, WEB, add_blurred, cut, tap};

// How far the patches and the fine web repeat, in `foam_scale`s. They never line up with the web.
const PATCH_SCALE = 3.3;
const FINE_SCALE = 0.27;
// How far the patches' curl bends the web, and the web's the fine one, in `foam_scale`s. More draws longer filaments.
const WEB_WARP = 0.016;
const FINE_WARP = 0.0006;
// How far out of step the patches put the churn's boiling, in radians a deviation.
const BOIL_STAGGER = 1.5;

// The weights in the pattern. Each pair is for thin and thick foam, or for fresh and old.
const WEB_BY_THICKNESS = vec2f(1.0, 0.5);
const LUMPS_BY_THICKNESS = vec2f(0.0, 0.75);
const PATCHES_BY_AGE = vec2f(0.35, 0.6);
const FINE_BY_AGE = vec2f(0.5, 0.45);
const LUCK_BY_AGE = vec2f(0.1, 0.25);
// Thinner foam than this has no lumps.
const MIN_LUMPY = 0.02;

// The film leaves (1 - coverage) to this power clear, so it reaches past the body.
const FILM_SPREAD = 1.5;
// The body's share of the coverage, for thin and thick foam, and what is left of that in old foam.
const BODY_BY_THICKNESS = vec2f(0.62, 1.0);
const OLD_BODY = 0.6;
// Some water shows through the thickest foam.
const MAX_SHARE = 0.995;
// The widths of the edges, in deviations of the pattern. The halo is the glow in the water round each strand.
const FILM_SOFTNESS = 0.06;
const BODY_SOFTNESS = vec2f(0.6, 0.35);
const HALO_SOFTNESS = 1.2;
// How much of the water a film hides, fresh and old. A layer of bubbles reflects about a tenth, and a whitecap a half.
const FILM_OPACITY = vec2f(0.24, 0.15);
// How much the clear middles of bubbles show in the body.
const BODY_BUBBLES = 0.22;
// The slope that the web and the fine web give to flat foam, and a bubble's dome to a film.
const WEB_SLOPE = 0.018;
const FINE_SLOPE = 0.014;
const DOME_SLOPE = 1.1;

struct Foam {
    // How much of the water it hides.
    opacity: f32,
    // 0 for a film, 1 for a heap.
    thickness: f32,
    // The slope of its relief, along X and Z.
    relief: vec2f,
    // How much air is in the water under it.
    bubbles: f32,
    // The shares of the sun and of the sky that its own lumps hide.
    shadow: f32,
    occlusion: f32,
    // How much of the pixel is the clear dome of a bubble, which glints.
    domes: f32,
}

struct Lace {
    // The shares of the pixel that each covers.
    film: f32,
    body: f32,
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

// What one copy must cover, for copies whose weights sum to 1 to cover `share` together.
fn share_of_copy(share: f32, weight: f32) -> f32 {
    return 1.0 - pow(1.0 - min(share, MAX_SHARE), weight);
}

// The pattern is fixed to the water at rest, so it bunches on crests and stretches in troughs.
fn lace_at(p: Point, life: Life, weight: f32) -> Lace {
    let scale = input::foam_scale();
    var lace: Lace;
    lace.bubble = bubble_at(p);
    // Each bubble reads the pattern at its middle, so that the film's edge runs round whole bubbles.
    let middle = p.rest + lace.bubble.to_middle;
    // The patches and the fine web are transposed, so that they do not echo the web. The curl is read blurred.
    let patches = tap(CLOUDS, p, middle.yx, PATCH_SCALE * scale);
    let web = tap(WEB, p, middle + WEB_WARP * scale * curl(patches.slope.yx), scale);
    let fine = tap(WEB, p, middle.yx + FINE_WARP * scale * web.slope, FINE_SCALE * scale);
    lace.lumps.height.variance = 1.0;
    if life.thickness > MIN_LUMPY {
        lace.lumps = lumps_at(p, BOIL_STAGGER * patches.value.mean);
    }

    let by_thickness = vec2f(between(WEB_BY_THICKNESS, life.thickness), between(LUMPS_BY_THICKNESS, life.thickness));
    let by_age = vec3f(between(PATCHES_BY_AGE, life.oldness), between(FINE_BY_AGE, life.oldness), between(LUCK_BY_AGE, life.oldness));
    var sum = add_blurred(Blurred(), web.value, by_thickness.x);
    sum = add_blurred(sum, lace.lumps.height, by_thickness.y);
    sum = add_blurred(sum, patches.value, by_age.x);
    sum = add_blurred(sum, fine.value, by_age.y);
    sum = add_blurred(sum, lace.bubble.luck, by_age.z);
    let pattern = add_blurred(Blurred(), sum, inverseSqrt(dot(by_thickness, by_thickness) + dot(by_age, by_age)));

    let film_share = 1.0 - pow(1.0 - min(life.coverage, MAX_SHARE), FILM_SPREAD);
    let body_share = life.coverage * between(BODY_BY_THICKNESS, life.thickness) * mix(1.0, OLD_BODY, life.oldness);
    lace.film = cut(pattern, share_of_copy(film_share, weight), FILM_SOFTNESS);
    lace.body = cut(pattern, share_of_copy(body_share, weight), between(BODY_SOFTNESS, life.thickness));
    lace.halo = cut(pattern, 0.5, HALO_SOFTNESS);
    lace.slope = WEB_SLOPE * web.slope + FINE_SLOPE * fine.slope.yx + DOME_SLOPE * (1.0 - lace.body) * lace.bubble.slope;
    return lace;
}

// How much of the water a film and a body hide together, where their bubbles have some `whiteness`.
fn lace_opacity(film: f32, body: f32, whiteness: f32, life: Life) -> f32 {
    let of_film = between(FILM_OPACITY, life.oldness);
    let of_body = (1.0 - of_film) * body;
    return saturate(of_film * film * mix(whiteness, 1.0, body) + of_body * mix(1.0, whiteness, BODY_BUBBLES + (1.0 - body) * 2.0 * BODY_BUBBLES));
}
