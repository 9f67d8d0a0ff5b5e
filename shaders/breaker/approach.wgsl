// How the breakers come in: their phase, heading and height at each texel. None of it moves with time.
//
// Crests follow the contours of the distance to the shore, which stands in for refraction.

import package::breaker::capture::{load_clamped, sample_capture, texel_offset, texel_size, texel_width};
import package::breaker::shoreline::{Shore, shore_at};
import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::Lattice;
import spume::math::{GRAVITY, heading, pcg};

// Crests are timed as on a plain beach of this slope, since the true depth would tear them apart. More spaces them wider.
const BEACH_SLOPE = 0.03;
// They are never slower than this far out on that beach, in metres.
const SLOWEST_DISTANCE = 5.0;
// How fast a crest that comes in at an angle runs along the shore, in m/s. Less makes it more oblique.
const PEEL_SPEED = 22.0;

// The length of shore over which height and timing vary, in metres.
const NOISE_SCALE = 38.0;
// How much that noise shifts the phase, in turns, and scales the height. More makes crests more ragged, and more uneven.
const PHASE_NOISE = 0.5;
const HEIGHT_NOISE = 1.2;

// Waves feel only the broad shape of a far shore. So it is blurred over some texels and metres, and a share of the
// distance up to a limit. More makes crests straighter.
const BLUR_TEXELS = 1.5;
const BLUR_METRES = 2.0;
const BLUR_GROWTH = 0.25;
const BLUR_MAX_DISTANCE = 200.0;
// The blur's Gaussian has fallen by this many e-foldings at that radius.
const BLUR_FALLOFF = 2.5;

// A shore gets none of the swell at the first of these cosines to it, and all at the second. A lower first wraps waves
// further round an island.
const LEE_COSINE = -0.7;
const EXPOSED_COSINE = 0.6;
// Midway between two shores the crests would part. The distance's gradient shrinks from 1 there, and they flatten as it
// falls through this range.
const MEDIAL_FADE_START = 0.7;
const MEDIAL_FADE_END = 0.2;

// In seconds, snapped to the scene's loop.
fn period() -> f32 {
    return 1.0 / loop_frequency(1.0 / input::period());
}

// At the speed √(g d), and on up the beach at the last speed.
fn seconds_to_shore(distance: f32) -> f32 {
    let slowest = sqrt(GRAVITY * BEACH_SLOPE * SLOWEST_DISTANCE);
    return 2.0 * sqrt((max(distance, 0.0) + SLOWEST_DISTANCE) / (GRAVITY * BEACH_SLOPE)) + min(distance, 0.0) / slowest;
}

// Over 7 × 7 taps.
fn blurred_shore(offset: vec2f) -> Shore {
    let radius = BLUR_TEXELS * texel_width() + BLUR_METRES + BLUR_GROWTH * min(abs(shore_at(offset).distance), BLUR_MAX_DISTANCE);
    var sum = Shore();
    var total_weight = 0.0;
    for (var index = 0; index < 49; index++) {
        let tap = (vec2f(vec2i(index % 7, index / 7)) - 3.0) / 3.0;
        let weight = exp(-BLUR_FALLOFF * dot(tap, tap));
        let shore = shore_at(offset + radius * tap);
        sum.distance += weight * shore.distance;
        sum.depth += weight * shore.depth;
        total_weight += weight;
    }
    return Shore(sum.distance / total_weight, sum.depth / total_weight);
}

// A texel of `timing`.
struct Timing {
    // In turns, at time 0.
    phase: f32,
    // Of the blurred shore, in metres.
    distance: f32,
    depth: f32,
    height_noise: f32,
}

fn unpack_timing(texel: vec4f) -> Timing {
    return Timing(texel.x, texel.y, texel.z, texel.w);
}

fn timing_at(offset: vec2f) -> Timing {
    return unpack_timing(sample_capture(read::timing, offset));
}

@compute @workgroup_size(8, 8)
fn crest_timing(@builtin(global_invocation_id) id: vec3u) {
    let offset = texel_offset(vec2i(id.xy));
    let shore = blurred_shore(offset);
    let grid = Lattice((input::center() + offset) / NOISE_SCALE, vec4i());
    let seed = pcg(bitcast<u32>(input::seed()));
    let phase_noise = input::variation() * gradient_noise(grid, seed, STILL);
    let height_noise = input::variation() * gradient_noise(grid, seed + 1u, STILL);
    let peel_seconds = input::directionality() * dot(heading(input::direction()), offset) / PEEL_SPEED;
    let phase = (seconds_to_shore(shore.distance) - peel_seconds) / period() + PHASE_NOISE * phase_noise;
    textureStore(write::timing, id.xy, vec4f(phase, shore.distance, shore.depth, height_noise));
}

// A texel of `headings`.
struct Heading {
    // In turns a metre. It points out to sea.
    phase_gradient: vec2f,
    // The share of the full height that comes here.
    height_scale: f32,
}

fn heading_at(offset: vec2f) -> Heading {
    let texel = sample_capture(read::headings, offset);
    return Heading(texel.xy, texel.z);
}

@compute @workgroup_size(8, 8)
fn crest_headings(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let here = unpack_timing(load_clamped(read::timing, texel));
    let along_x = unpack_timing(load_clamped(read::timing, texel + vec2i(1, 0)) - load_clamped(read::timing, texel - vec2i(1, 0)));
    let along_z = unpack_timing(load_clamped(read::timing, texel + vec2i(0, 1)) - load_clamped(read::timing, texel - vec2i(0, 1)));
    let phase_gradient = vec2f(along_x.phase, along_z.phase) / (2.0 * texel_size());
    let seaward = vec2f(along_x.distance, along_z.distance) / (2.0 * texel_size());
    let exposure = smoothstep(LEE_COSINE, EXPOSED_COSINE, -dot(seaward, heading(input::direction())));
    let medial_fade = smoothstep(MEDIAL_FADE_END, MEDIAL_FADE_START, length(seaward));
    let height_scale = mix(1.0, exposure, input::directionality()) * medial_fade * max(1.0 + HEIGHT_NOISE * here.height_noise, 0.0);
    textureStore(write::headings, id.xy, vec4f(phase_gradient, height_scale, 0.0));
}
