// A flat layer of fair-weather cloud. Its noise is baked once into a tiling map: red is its shapes, and green their detail.
// There is cloud where the density is above 0. All of it is shaped by eye.
import package::patterns::gradients::tiling_noise;
import package::sky::atmosphere::{Air, daylight, henyey_greenstein, sunlight_through};

const SIZE = 512.0;
// How many times the layer's height the map spans. More makes each cloud larger.
const SPAN = 9.0;
// The layer curves with the Earth, so it meets the horizon at 1 over this many times its height.
const CURVATURE = 0.12;
// Clouds fade in up to this sine above the horizon.
const HORIZON_FADE = 0.1;

// The noises of the map.
const WARP_X = 0u;
const WARP_Z = 1u;
const BANKS = 2u;
const PUFFS = 3u;
const DETAIL = 4u;
const NOISES = 5u;
// How far the puffs are warped, in tiles, and how strongly they gather into banks.
const PUFF_WARP = 0.02;
const BANK_WEIGHT = 0.45;
// The detail is read this many times finer, which is this many mip levels, and frays the edges by this much.
const DETAIL_SCALE = 3.7;
const DETAIL_LEVELS = 1.9;
const DETAIL_WEIGHT = 0.22;
// How much the density rises from a clear sky to an overcast one.
const DENSITY_RANGE = 1.5;

// The least blur, in radians.
const MIN_BLUR = 3e-4;
// The width of an edge in density, at a `cloud_softness` of 1.
const EDGE_WIDTH = 0.3;
// Blurring the density would leave the edges as hard as ever, so they are widened too: by each mip level, which even
// the hardest get a share of, and by each radian of blur, up to a limit.
const WIDENING_BY_LEVEL = 0.03;
const MIN_LEVEL_WIDENING = 0.1;
const WIDENING_BY_BLUR = 1.5;
const MAX_BLUR_WIDENING = 0.5;
// Scattered clouds would turn a rough mirror an even grey, so they are thinned by this share between these blurs.
const ROUGH_THINNING = 0.75;
const ROUGH_START = 0.12;
const ROUGH_END = 0.36;
// Values of `clouds`: they fade in up to 1 over the first, stop being scattered between the next two, and close their
// last gaps from the fourth.
const ONSET = 20.0;
const SCATTERED = 0.5;
const BROKEN = 0.8;
const OVERCAST = 0.9;

// A cloud is lit where it thins towards the sun, or towards its top, which is seen on its near side. These are how far
// each is looked for, in tiles.
const SUNWARD_STEP = 0.012;
const UPWARD_STEP = 0.008;
// How quickly the sun dies with the density towards it, and with the cloud's own.
const SUNWARD_EXTINCTION = 3.2;
const OWN_EXTINCTION = 0.8;
// The sunlight that a cloud sends all round, and the weight and anisotropy of its silver lining.
const DIFFUSE = 0.2;
const SILVER_WEIGHT = 0.3;
const SILVER_ANISOTROPY = 0.6;
// Clouds are above most of the air, and keep the sun until its sine is this far below 0.
const AIR_SHARE = 0.45;
const AFTERGLOW = -0.1;
// The light of the sky on a cloud, and the share of it that is left on the darkest base.
const AMBIENT = vec3f(0.27, 0.35, 0.48);
const DARKEST_BASE = 0.15;
// A base darkens at this rate once the density is over BASE_START. Swelling towards the sun counts as up to MAX_SWELL
// more, from a density of 1 over SWELL_ONSET.
const BASE_EXTINCTION = 2.0;
const BASE_START = 0.15;
const MAX_SWELL = 0.25;
const SWELL_ONSET = 3.0;

struct Noise {
    cells: i32,
    octaves: u32,
}

@compute @workgroup_size(8, 8)
fn bake_clouds(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / SIZE;
    let seed = 64u * bitcast<u32>(input::cloud_seed());
    // One call in a loop builds far faster than five.
    var kinds = array(Noise(9, 2u), Noise(9, 2u), Noise(3, 1u), Noise(9, 5u), Noise(16, 4u));
    var noise = array<f32, NOISES>();
    for (var index = 0u; index < NOISES; index++) {
        let warp = select(vec2f(), PUFF_WARP * vec2f(noise[WARP_X], noise[WARP_Z]), index == PUFFS);
        noise[index] = tiling_noise(at + warp, kinds[index].cells, kinds[index].octaves, seed + 10u * (index + 1u));
    }
    textureStore(write::clouds, id.xy, vec4f(BANK_WEIGHT * noise[BANKS] + noise[PUFFS], noise[DETAIL], 0.0, 0.0));
}

fn density_at(at: vec2f, lod: f32) -> f32 {
    let shapes = textureSampleLevel(read::clouds, engine::repeat_sampler, at, lod).r;
    let detail = textureSampleLevel(read::clouds, engine::repeat_sampler, at * DETAIL_SCALE, lod + DETAIL_LEVELS).g;
    return shapes + DETAIL_WEIGHT * min(input::cloud_softness(), 1.0) * detail + DENSITY_RANGE * (input::clouds() - 0.5);
}

fn cloud_opacity(density: f32, up: f32, lod: f32, blur: f32) -> f32 {
    let widening = WIDENING_BY_LEVEL * lod * min(input::cloud_softness() + MIN_LEVEL_WIDENING, 1.0)
        + min(WIDENING_BY_BLUR * blur, MAX_BLUR_WIDENING);
    let thinned = 1.0 - ROUGH_THINNING * smoothstep(ROUGH_START, ROUGH_END, blur);
    let strength = saturate(ONSET * input::clouds()) * mix(thinned, 1.0, smoothstep(SCATTERED, BROKEN, input::clouds()));
    let edged = smoothstep(-widening, EDGE_WIDTH * input::cloud_softness() + widening + 1e-3, density);
    return max(edged, smoothstep(OVERCAST, 1.0, input::clouds())) * smoothstep(0.0, HORIZON_FADE, up) * strength;
}

// `sunward` is the density a little way towards the light.
fn cloud_radiance(air: Air, direction: vec3f, density: f32, sunward: f32) -> vec3f {
    let transmittance = exp(-SUNWARD_EXTINCTION * sunward - OWN_EXTINCTION * max(density, 0.0));
    let phase = DIFFUSE + SILVER_WEIGHT * henyey_greenstein(dot(direction, air.sun), SILVER_ANISOTROPY);
    let direct = sunlight_through(air, AIR_SHARE) * smoothstep(AFTERGLOW, 0.0, air.sun.y) * phase * transmittance;
    // Little light gets through a thick cloud, least of all where it swells towards the sun.
    let swell = clamp(sunward - density, -MAX_SWELL, MAX_SWELL);
    let thickness = max(density - BASE_START, 0.0);
    let base = exp(-BASE_EXTINCTION * thickness - BASE_EXTINCTION * swell * saturate(SWELL_ONSET * density));
    let ambient = AMBIENT * daylight(air) * mix(DARKEST_BASE, 1.0, base);
    return (ambient + direct) * air.sky_tint;
}

// The clouds' colour, and in alpha how much sky they hide. `blur` is in radians.
fn clouds_along(air: Air, direction: vec3f, blur: f32) -> vec4f {
    let up = max(direction.y, 0.0);
    let range = 1.0 / (up + CURVATURE);
    let at = direction.xz * range / SPAN;
    let lod = log2(max(max(blur, MIN_BLUR) * range * sqrt(range) * SIZE / SPAN, 1.0));
    let density = density_at(at, lod);
    let towards_light = SUNWARD_STEP * air.sun.xz - UPWARD_STEP * direction.xz;
    let sunward = max(density_at(at + towards_light, lod + 1.0), 0.0);
    return vec4f(cloud_radiance(air, direction, density, sunward), cloud_opacity(density, up, lod, blur));
}
