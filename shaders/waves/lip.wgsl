// The lip of a plunging breaker, which no height field can hold. The water round the front is drawn out along a curve:
// up the back, out over a falling jet, in under it, and down the wall of the tube. Each part of a crest is at its own
// point in that, so the wave peels.

import package::waves::arithmetic::blend_surfaces;
import spume::math::{GRAVITY, TAU};
import spume::waves::Surface;

// Waves start to plunge between the first two of these Iribarren numbers, and give way to surging between the others
// (Battjes 1974, with the height at breaking).
const SPILLING_END = 0.4;
const PLUNGING_START = 0.7;
const PLUNGING_END = 2.0;
const SURGING_START = 3.3;
// From the onset of breaking to the impact, in times that a drop takes to fall the wave's height. Half is the pitching.
const FALLS_TO_IMPACT = 2.0;

// The rest are in wave heights, forwards from the middle of the front and up from the crest.
// Where the jet leaves the wave, how far it has gone when it lands, and how thick it is half way.
const JET_ROOT = vec2f(-0.35, 0.04);
const JET_TRAVEL = vec2f(1.25, -0.95);
const JET_THICKNESS = 0.14;
// The curve's knots belong to the water that rests at even steps, from this far back.
const KNOTS = 12;
const FIRST_KNOT = -3.2;
const KNOT_STEP = 0.4;
// It takes over from the wave's own shape by the first of these knots, and hands back from the second.
const BACK_KNOT = 3.0;
const TOE_KNOT = 9.0;
// The foam at the tip, and how many knots it spreads over when the lip starts and when it lands.
const TIP_KNOT = 6.0;
const FRINGE_FOAM = 0.85;
const FRINGE_KNOTS = vec2f(0.25, 0.8);

// In progress: the lip has grown by the first, and falls in on itself between the others.
const GROWN = 0.4;
const COLLAPSE_START = 1.0;
const COLLAPSE_END = 1.5;
// A plunging wave whitens between these, and a spilling one from 0 to the last.
const IMPACT_START = 0.85;
const IMPACT_END = 1.05;
const SPILLED = 0.3;
// The lip fades out between these footprints, in wave heights, where a mesh could no longer hold it.
const LOD_FADE_START = 0.5;
const LOD_FADE_END = 1.0;

// The impact throws spray this high, in wave heights, for this much progress. A bore then throws it as high as the last.
const IMPACT_SPLASH = 1.3;
const IMPACT_LENGTH = 0.22;
const BORE_SPLASH = 0.22;
// Spray leaves from within about this far of the front, in wave heights.
const SPLASH_WIDTH = 0.6;

// A breaking front, as seen from a point near it.
struct Front {
    // Where it travels to.
    direction: vec2f,
    // How far the point lies ahead of its middle, in metres.
    ahead: f32,
    // 0 at the onset of breaking, and 1 when a lip would land.
    progress: f32,
    // The crest's height over the sea level, and over the trough before it, in metres.
    crest: f32,
    height: f32,
    // From 0 where it spills to 1 where it throws a whole lip.
    plunge: f32,
}

// By the Iribarren number, slope / √(height / deep-water wavelength). `omega` is in rad/s.
fn plunge_of(bed_slope: f32, height: f32, omega: f32) -> f32 {
    let iribarren = bed_slope * sqrt(TAU * GRAVITY / max(height, 1e-3)) / omega;
    return smoothstep(SPILLING_END, PLUNGING_START, iribarren) * (1.0 - smoothstep(PLUNGING_END, SURGING_START, iribarren));
}

fn progress_after(seconds: f32, height: f32) -> f32 {
    return seconds / (FALLS_TO_IMPACT * sqrt(2.0 * max(height, 1e-3) / GRAVITY));
}

// From 0 while the front is clear to 1 once it is white.
fn whiteness_of(front: Front) -> f32 {
    return mix(smoothstep(0.0, SPILLED, front.progress), smoothstep(IMPACT_START, IMPACT_END, front.progress), front.plunge);
}

// How high spray is thrown from the point, in metres.
fn splash_of(front: Front) -> f32 {
    let from_impact = (front.progress - IMPACT_END) / IMPACT_LENGTH;
    let from_front = front.ahead / (SPLASH_WIDTH * max(front.height, 1e-3));
    let share = IMPACT_SPLASH * front.plunge * exp(-from_impact * from_impact) + BORE_SPLASH * whiteness_of(front);
    return front.height * share * exp(-from_front * from_front);
}

// A parabola: `along` runs from 0 at the root to 1 where it lands.
fn jet(along: f32) -> vec2f {
    return JET_ROOT + JET_TRAVEL * vec2f(along, along * along);
}

fn knot(index: i32, progress: f32) -> vec2f {
    let tip = saturate(progress);
    var knots = array<vec2f, KNOTS>(
        vec2f(-3.1, -0.34),
        vec2f(-2.4, -0.26),
        vec2f(-1.6, -0.15),
        vec2f(-0.9, -0.03),
        jet(0.1 * tip),
        jet(0.58 * tip),
        jet(tip) - vec2f(0.0, 0.4 * JET_THICKNESS),
        jet(0.58 * tip) - JET_THICKNESS * vec2f(0.7, 1.0),
        JET_ROOT - vec2f(0.03, 0.3),
        vec2f(-0.42, -0.66),
        vec2f(0.2, -0.96),
        vec2f(1.2, -1.0),
    );
    return knots[clamp(index, 0, KNOTS - 1)];
}

// The point of a Catmull-Rom spline through the knots, and its change from one knot to the next.
fn curve_at(place: f32, progress: f32) -> mat2x2f {
    let first = i32(floor(place));
    let t = fract(place);
    let before = knot(first - 1, progress);
    let start = knot(first, progress);
    let end = knot(first + 1, progress);
    let after = knot(first + 2, progress);
    let linear = 0.5 * (end - before);
    let square = before - 2.5 * start + 2.0 * end - 0.5 * after;
    let cube = 0.5 * (after - before) + 1.5 * (start - end);
    return mat2x2f(start + t * (linear + t * (square + t * cube)), linear + t * (2.0 * square + 3.0 * t * cube));
}

// How much the curve counts at a place along it.
fn envelope(place: f32) -> f32 {
    return smoothstep(0.0, BACK_KNOT, place) * (1.0 - smoothstep(TOE_KNOT, f32(KNOTS - 1), place));
}

// Where along the curve the point's water lies, in knots.
fn place_on_curve(front: Front) -> f32 {
    return (front.ahead / max(front.height, 1e-3) - FIRST_KNOT) / KNOT_STEP;
}

// From 0 to 1.
fn lip_strength(front: Front) -> f32 {
    return front.plunge * smoothstep(0.0, GROWN, front.progress) * (1.0 - smoothstep(COLLAPSE_START, COLLAPSE_END, front.progress));
}

// The foam where the jet's tip frays. It reaches further up the jet as that falls.
fn fringe_of(front: Front) -> f32 {
    let from_tip = (place_on_curve(front) - TIP_KNOT) / mix(FRINGE_KNOTS.x, FRINGE_KNOTS.y, saturate(front.progress));
    return FRINGE_FOAM * lip_strength(front) * exp(-min(from_tip * from_tip, 80.0));
}

// `lean` is how far forward the wave's own shape has already moved its front, in metres.
fn with_lip(water: Surface, front: Front, lean: f32, footprint: f32) -> Surface {
    let height = max(front.height, 1e-3);
    let place = place_on_curve(front);
    let strength = lip_strength(front) * (1.0 - smoothstep(LOD_FADE_START, LOD_FADE_END, footprint / height));
    if strength * envelope(place) <= 0.0 {
        return water;
    }
    let curve = curve_at(place, front.progress);
    let forward = height * curve[0].x + lean - front.ahead;
    let displacement = vec3f(forward * front.direction.x, front.crest + height * curve[0].y, forward * front.direction.y);
    let stretch = curve[1].x / KNOT_STEP - 1.0;
    let change = vec3f(stretch * front.direction.x, curve[1].y / KNOT_STEP, stretch * front.direction.y);
    let curled = Surface(displacement, front.direction.x * change, front.direction.y * change);
    let envelope_slope = (envelope(place + 0.5) - envelope(place - 0.5)) / (KNOT_STEP * height);
    return blend_surfaces(water, curled, strength * envelope(place), strength * envelope_slope * front.direction);
}
