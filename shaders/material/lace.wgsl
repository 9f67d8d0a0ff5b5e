// Breaks a coverage into foam, by thresholding our own lace or by blending the layers of the artist's pattern.
// Our lace is one texture at three sizes: broad rafts, the lace itself, and its grain.
import package::patterns::lattice::lattice;
import package::patterns::mip::level_for;

// The mean opacity of lace over a coverage of 1. The threshold's shape is fitted to this, and far foam fades to it.
const MEAN_OPACITY = 0.85;

// How far the rafts, the grain and the bubbles repeat, in `foam_scale`s. They never line up with the lace.
const RAFT_SCALE = 4.3;
const GRAIN_SCALE = 0.27;
const BUBBLE_SCALE = 1.4;
// A bake must tile. It spans this many `foam_scale`s, and holds this many repeats of those three.
const BAKED_REPEATS = 4.0;
const BAKED_LAYER_REPEATS = vec3f(1.0, 15.0, 3.0);
// How far the rafts warp the lace, and along what, and how far the lace warps the grain, in `foam_scale`s.
const LACE_WARP = 0.3;
const LACE_WARP_AXIS = vec2f(1.0, 0.6);
const GRAIN_WARP = 0.05;

// How strongly the coverage gathers into rafts. Above 2 it would leave the range from 0 to 1.
const RAFT_CONTRAST = 1.7;
// The shares of the lace and of the grain in what is thresholded, and the slope of the relief that both give.
const LACE_CONTRAST = 0.8;
const GRAIN_CONTRAST = 0.5;
const RELIEF = 1.2;
// The threshold falls by GAIN × coverage ^ POWER. It is soft, so thin foam is a translucent web.
const THRESHOLD_GAIN = 1.25;
const THRESHOLD_POWER = 0.7;
const THRESHOLD_SOFTNESS = 0.7;
// More thins the web's faint strands.
const OPACITY_POWER = 1.5;
// Lace fades in up to a coverage of 1 over this, and the rafts up to 1 over the second.
const LACE_ONSET = 30.0;
const RAFT_ONSET = 4.0;
const RAFT_SOFTNESS = 0.8;
// Foam starts to heap this far past the threshold, in its soft widths.
const HEAP_START = 0.5;

// The footprints, in `foam_scale`s, between which the lace fades to the rafts, and then those to the mean.
const LACE_FADE_START = 0.01;
const LACE_FADE_END = 0.08;
const RAFT_FADE_START = 0.05;
const RAFT_FADE_END = 0.3;

// Bubbles reach further than the foam: they are whole at a coverage of 1 over this.
const BUBBLES_BY_COVERAGE = 1.5;
// Under our lace: their blur in `foam_scale`s, the least of them, and how much the pattern adds.
const BUBBLE_BLUR = 0.015;
const BUBBLE_FLOOR = 0.3;
const BUBBLE_CONTRAST = 1.8;
// Under the artist's pattern: the share of them that does not follow its dense layer.
const EVEN_BUBBLES = 0.4;

struct Foam {
    // How much of the water it hides.
    opacity: f32,
    // 0 for a film, 1 for a heap.
    thickness: f32,
    // The slope of its relief, along X and Z.
    relief: vec2f,
    // How much air is in the water under it.
    bubbles: f32,
}

fn add_foam(sum: Foam, foam: Foam, weight: f32) -> Foam {
    return Foam(
        sum.opacity + weight * foam.opacity,
        sum.thickness + weight * foam.thickness,
        sum.relief + weight * foam.relief,
        sum.bubbles + weight * foam.bubbles,
    );
}

// At one repeat every `metres`, or as near to that as fits the scene's tile.
fn repeated(map: texture_2d<f32>, p: Point, rest: vec2f, metres: f32) -> vec4f {
    let lod = level_for(textureDimensions(map), vec2f(metres), p.footprint);
    return textureSampleLevel(map, engine::repeat_sampler, fract(lattice(p, rest, metres).at), lod);
}

// `pattern` holds dense, medium and sparse foam.
fn layered_foam(pattern: vec3f, coverage: f32) -> Foam {
    let weights = saturate(1.0 - abs(3.0 * coverage - vec3f(3.0, 2.0, 1.0)));
    let opacity = saturate(dot(weights, pattern));
    let bubbles = saturate(BUBBLES_BY_COVERAGE * coverage) * (EVEN_BUBBLES + (1.0 - EVEN_BUBBLES) * pattern.r);
    return Foam(opacity, opacity * coverage, vec2f(), bubbles);
}

@if(wired::foam_pattern)
fn patterned(p: Point, coverage: f32) -> Foam {
    return layered_foam(input::foam_pattern(p).rgb, coverage);
}

@if(!wired::foam_pattern && foam_pattern)
fn patterned(p: Point, coverage: f32) -> Foam {
    return layered_foam(repeated(read::foam_image, p, p.rest, input::foam_scale()).rgb, coverage);
}

// A texel of our own lace.
struct Lace {
    // Spread evenly from 0 to 1, and highest along the strands.
    height: f32,
    slope: vec2f,
    // A smooth noise, to warp another layer with.
    warp: f32,
}

fn lace_at(p: Point, rest: vec2f, metres: f32) -> Lace {
    let texel = repeated(read::lace, p, rest, metres);
    return Lace(texel.x, texel.yz, texel.w);
}

// The lace is fixed to the water at rest, so it bunches on crests and stretches in troughs.
@if(!wired::foam_pattern && !foam_pattern)
fn patterned(p: Point, coverage: f32) -> Foam {
    let scale = input::foam_scale();
    let is_baking = determinant(p.frame) == 0.0;
    let sizes = scale * select(vec3f(RAFT_SCALE, GRAIN_SCALE, BUBBLE_SCALE), BAKED_REPEATS / BAKED_LAYER_REPEATS, is_baking);
    let raft_size = sizes.x;
    let grain_size = sizes.y;
    let bubble_size = sizes.z;
    // The rafts and the grain are transposed, so that they do not echo the lace.
    let rafts = lace_at(p, p.rest.yx, raft_size);
    let lace = lace_at(p, p.rest + LACE_WARP * scale * rafts.warp * LACE_WARP_AXIS, scale);
    let grain = lace_at(p, p.rest.yx + GRAIN_WARP * scale * lace.warp, grain_size);

    // This leaves the coverage's mean as it was.
    let gathered = coverage + RAFT_CONTRAST * coverage * (1.0 - coverage) * (rafts.height - 0.5);
    let pattern = 0.5 + LACE_CONTRAST * (lace.height - 0.5) + GRAIN_CONTRAST * (grain.height - 0.5);
    let excess = (pattern - 1.0 + THRESHOLD_GAIN * pow(gathered, THRESHOLD_POWER)) / THRESHOLD_SOFTNESS;
    let near = pow(saturate(excess), OPACITY_POWER) * saturate(LACE_ONSET * gathered);

    // Further off the lace has blurred to grey, and only the rafts are left to cut the foam.
    let cut = saturate(0.5 + (rafts.height + coverage - 1.0) / RAFT_SOFTNESS) * saturate(RAFT_ONSET * coverage);
    let blur = p.footprint / scale;
    let far = MEAN_OPACITY * mix(0.5 * (cut + gathered), gathered, smoothstep(RAFT_FADE_START, RAFT_FADE_END, blur));
    let opacity = mix(near, far, smoothstep(LACE_FADE_START, LACE_FADE_END, blur));

    var blurred = p;
    blurred.footprint += BUBBLE_BLUR * scale;
    let plumes = BUBBLE_FLOOR + BUBBLE_CONTRAST * lace_at(blurred, p.rest, bubble_size).height * rafts.height;
    let bubbles = saturate(BUBBLES_BY_COVERAGE * coverage) * plumes;
    return Foam(opacity, saturate(excess - HEAP_START), RELIEF * lace.slope + RELIEF * grain.slope.yx, bubbles);
}
