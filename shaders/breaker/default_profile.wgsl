// Paints the profile that is used when the artist gives none. It is art and not physics; `profile.wgsl` has its layout.

import spume::math::PI;

const SIZE: f32 = node::PROFILE_SIZE;

// A part of the wave's life, over which something eases in. The wave breaks at stage 0.5.
struct Stages {
    start: f32,
    end: f32,
}

// The front shortens from half a turn to this. Less makes a steeper face.
const STEEPENING = Stages(0.1, 0.55);
const STEEPEST_FRONT = 0.13;
// The crest narrows by this power, and after breaking loses this share of that again.
const PEAKING = Stages(0.1, 0.5);
const PEAK_POWER = 1.3;
const COLLAPSING = Stages(0.55, 0.9);
const PEAK_LOSS = 0.8;
// The crest is thrown this many wavelengths forward, and then falls back by this share. More overhangs.
const PITCHING = Stages(0.2, 0.52);
const PITCH_DISTANCE = 0.062;
const FALLING_BACK = Stages(0.55, 0.75);
const PITCH_LOSS = 0.55;

const WHITENING = Stages(0.44, 0.54);
// The foam's front edge runs down the face, from the first phase to the second.
const SPILLING = Stages(0.48, 0.66);
const LIP_PHASE = 0.49;
const TOE_PHASE = 0.405;
// In turns: the softness of that edge, and the length of solid foam behind it.
const FOAM_EDGE = 0.025;
const SOLID_FOAM = 0.09;
// Behind that it falls off over a length that grows from the first of these to the second, in turns.
const TRAILING = Stages(0.45, 0.75);
const SHORTEST_TRAIL = 0.02;
const LONGEST_TRAIL = 0.2;
// From this far behind, the trail fades out to make way for the next wave.
const TRAIL_FADE_START = 0.8;
// The even foam that is left all over the inner surf.
const LINGERING = Stages(0.55, 0.8);
const LINGERING_FOAM = 0.14;

// The samples from which a row's mean height is found.
const MEAN_SAMPLES = 64.0;

fn progress(stages: Stages, stage: f32) -> f32 {
    return smoothstep(stages.start, stages.end, stage);
}

// 1 at the crest, and 0 from the ends of its front and its back.
fn crest_shape(phase: f32, stage: f32) -> f32 {
    let front = mix(0.5, STEEPEST_FRONT, progress(STEEPENING, stage));
    let from_crest = select((phase - 0.5) / 0.5, (0.5 - phase) / front, phase < 0.5);
    let power = 1.0 + PEAK_POWER * progress(PEAKING, stage) * (1.0 - PEAK_LOSS * progress(COLLAPSING, stage));
    return pow(max(cos(0.5 * PI * saturate(from_crest)), 1e-6), 2.0 * power);
}

// Foam starts at the lip, spills down the face, and then trails behind.
fn foam_at(phase: f32, stage: f32) -> f32 {
    let edge_phase = mix(LIP_PHASE, TOE_PHASE, progress(SPILLING, stage));
    let trail = mix(SHORTEST_TRAIL, LONGEST_TRAIL, progress(TRAILING, stage));
    let behind = fract(phase - edge_phase);
    let falloff = exp(-max(behind - SOLID_FOAM, 0.0) / trail);
    let fresh = smoothstep(0.0, FOAM_EDGE, behind) * falloff * (1.0 - smoothstep(TRAIL_FADE_START, 1.0, behind));
    return max(fresh * progress(WHITENING, stage), LINGERING_FOAM * progress(LINGERING, stage));
}

@compute @workgroup_size(8, 8)
fn paint_profile(@builtin(global_invocation_id) id: vec3u) {
    let phase = (f32(id.x) + 0.5) / SIZE;
    let stage = (f32(id.y) + 0.5) / SIZE;
    // The mean is taken off, so that breakers do not raise the sea.
    var mean = 0.0;
    for (var step = 0.5; step < MEAN_SAMPLES; step += 1.0) {
        mean += crest_shape(step / MEAN_SAMPLES, stage) / MEAN_SAMPLES;
    }
    let height = crest_shape(phase, stage);
    let pitch = progress(PITCHING, stage) * (1.0 - PITCH_LOSS * progress(FALLING_BACK, stage));
    let forward = PITCH_DISTANCE * pitch * height * height;
    textureStore(write::default_profile, id.xy, vec4f(forward, height - mean, foam_at(phase, stage), 1.0));
}
