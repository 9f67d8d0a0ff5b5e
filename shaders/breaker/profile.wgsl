// One wave through its life. Across is its phase, with the crest in the middle and the front to the left.
// Down is its stage: a swell at the top, breaking half way, and a spent bore at the bottom.
// Red is forward displacement in wavelengths, green is height in wave heights, and blue is foam.
import spume::math::PI;

const SIZE: f32 = node::PROFILE_SIZE;

// 1 at the crest, and 0 from the ends of a front and a back that shorten as the wave shoals.
fn hump(phase: f32, stage: f32) -> f32 {
    let front = mix(0.5, 0.13, smoothstep(0.1, 0.55, stage));
    let along = select((phase - 0.5) / 0.5, (0.5 - phase) / front, phase < 0.5);
    let peaking = 1.0 + 1.3 * smoothstep(0.1, 0.5, stage) * (1.0 - 0.8 * smoothstep(0.55, 0.9, stage));
    return pow(max(cos(0.5 * PI * saturate(along)), 1e-6), 2.0 * peaking);
}

@compute @workgroup_size(8, 8)
fn draw_profile(@builtin(global_invocation_id) id: vec3u) {
    let phase = (f32(id.x) + 0.5) / SIZE;
    let stage = (f32(id.y) + 0.5) / SIZE;
    var mean = 0.0;
    for (var step = 0.5; step < 64.0; step += 1.0) {
        mean += hump(step / 64.0, stage) / 64.0;
    }
    let rise = hump(phase, stage);
    let pitching = smoothstep(0.2, 0.52, stage) * (1.0 - 0.55 * smoothstep(0.55, 0.75, stage));
    let forward = 0.062 * pitching * rise * rise;

    // Foam starts at the lip, spills down the face, and then trails behind.
    let lip = mix(0.49, 0.405, smoothstep(0.48, 0.66, stage));
    let trail = mix(0.02, 0.2, smoothstep(0.45, 0.75, stage));
    let behind = fract(phase - lip);
    let fresh = smoothstep(0.0, 0.025, behind) * exp(-max(behind - 0.09, 0.0) / trail) * (1.0 - smoothstep(0.8, 1.0, behind));
    let foam = max(fresh * smoothstep(0.44, 0.54, stage), 0.14 * smoothstep(0.55, 0.8, stage));
    textureStore(write::own_profile, id.xy, vec4f(forward, rise - mean, foam, 1.0));
}

fn read_profile(map: texture_2d<f32>, phase: f32, stage: f32, blur: f32) -> vec3f {
    let size = vec2f(textureDimensions(map));
    let lod = log2(max(blur * size.x, 1.0));
    // The phase wraps and the stage must not.
    let margin = min(exp2(ceil(lod)) / size.y, 1.0) * 0.5;
    return textureSampleLevel(map, engine::repeat_sampler, vec2f(phase, clamp(stage, margin, 1.0 - margin)), lod).rgb;
}

// `blur` is in turns of phase.
@if(profile)
fn profile_at(phase: f32, stage: f32, blur: f32) -> vec3f {
    return read_profile(read::given_profile, phase, stage, blur);
}

@if(!profile)
fn profile_at(phase: f32, stage: f32, blur: f32) -> vec3f {
    return read_profile(read::own_profile, phase, stage, blur);
}
