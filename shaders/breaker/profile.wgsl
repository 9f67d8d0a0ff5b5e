// Reads the profile: a picture of one wave through its life. It is the input `profile`, or else `default_profile.wgsl`'s.
//
// Across is its phase, with the crest in the middle and the front to the left. Down is its stage: a swell at the top,
// breaking half way, and a spent bore at the bottom.

// Red, green and blue.
struct Profile {
    // In wavelengths.
    forward: f32,
    // In wave heights.
    height: f32,
    foam: f32,
}

fn sample_profile(map: texture_2d<f32>, phase: f32, stage: f32, blur: f32) -> Profile {
    let size = vec2f(textureDimensions(map));
    let lod = log2(max(blur * size.x, 1.0));
    // The phase wraps and the stage must not.
    let margin = min(exp2(ceil(lod)) / size.y, 1.0) * 0.5;
    let texel = textureSampleLevel(map, engine::repeat_sampler, vec2f(phase, clamp(stage, margin, 1.0 - margin)), lod);
    return Profile(texel.r, texel.g, texel.b);
}

// `blur` is in turns of phase.
@if(profile)
fn profile_at(phase: f32, stage: f32, blur: f32) -> Profile {
    return sample_profile(read::given_profile, phase, stage, blur);
}

@if(!profile)
fn profile_at(phase: f32, stage: f32, blur: f32) -> Profile {
    return sample_profile(read::default_profile, phase, stage, blur);
}
