// The way that light takes to the bed and back.

// A refracted ray is taken to fall at least this steeply, which bounds how far aside it looks.
const MIN_DESCENT = 0.3;
// The metres that sunlight travels for each metre of depth.
const SUN_PATH = 1.2;
// The bed is not looked for below this optical depth.
const MAX_OPTICAL_DEPTH = 4.0;
// The bed looks as wet as the shore at the waterline, and this wet from this depth down, in metres.
const BED_WETNESS = 0.45;
const BED_WETNESS_DEPTH = 0.8;

fn descent(refracted: vec3f) -> f32 {
    return max(-refracted.y, MIN_DESCENT);
}

fn bed_wetness(depth: f32) -> f32 {
    return mix(1.0, BED_WETNESS, smoothstep(0.0, BED_WETNESS_DEPTH, depth));
}
