// A layer of fair-weather cloud, baked once into a tiling map.

import package::patterns::gradients::tiling_noise;
import package::sky::atmosphere::{Air, daylight, forward_scattering, sunlight_through};

const SIZE = 512.0;
// How many times the layer's height the map spans.
const SPAN = 9.0;

@compute @workgroup_size(8, 8)
fn bake_clouds(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / SIZE;
    let seed = 64u * bitcast<u32>(input::cloud_seed());
    // Cells and octaves: two warps, the banks, the puffs and their detail. One call in a loop builds far faster than five.
    var layers = array(vec2(9, 2), vec2(9, 2), vec2(3, 1), vec2(9, 5), vec2(16, 4));
    var noise = array<f32, 5>();
    for (var layer = 0u; layer < 5u; layer++) {
        let warp = select(vec2f(), 0.02 * vec2f(noise[0], noise[1]), layer == 3u);
        noise[layer] = tiling_noise(at + warp, layers[layer].x, u32(layers[layer].y), seed + 10u * (layer + 1u));
    }
    textureStore(write::clouds, id.xy, vec4f(0.45 * noise[2] + noise[3], noise[4], 0.0, 0.0));
}

fn density_at(at: vec2f, lod: f32) -> f32 {
    let broad = textureSampleLevel(read::clouds, engine::repeat_sampler, at, lod).x;
    let fine = textureSampleLevel(read::clouds, engine::repeat_sampler, at * 3.7, lod + 1.9).y;
    return broad + 0.22 * min(input::cloud_softness(), 1.0) * fine + 1.5 * (input::clouds() - 0.5);
}

// The clouds' colour, and in alpha how much sky they hide.
fn clouds_along(air: Air, direction: vec3f, blur: f32) -> vec4f {
    let up = max(direction.y, 0.0);
    // The layer curves with the Earth, so it meets the horizon at a finite range.
    let range = 1.0 / (up + 0.12);
    let at = direction.xz * range / SPAN;
    let lod = log2(max(max(blur, 3e-4) * range * sqrt(range) * SIZE / SPAN, 1.0));
    let density = density_at(at, lod);
    // Blurring the density would leave the edges as hard as ever, so they are widened too.
    let widening = 0.03 * lod * min(input::cloud_softness() + 0.1, 1.0) + min(1.5 * blur, 0.5);
    // Scattered clouds are thinned in a rough mirror, which they would turn an even grey.
    let strength = saturate(20.0 * input::clouds()) * mix(1.0 - 0.75 * smoothstep(0.12, 0.36, blur), 1.0, smoothstep(0.5, 0.8, input::clouds()));
    let edged = smoothstep(-widening, 0.3 * input::cloud_softness() + widening + 1e-3, density);
    let cover = max(edged, smoothstep(0.9, 1.0, input::clouds())) * smoothstep(0.0, 0.1, up) * strength;

    // A cloud is lit where it thins towards the sun, or towards its top, which is seen on its near side.
    let towards_light = 0.012 * air.sun.xz - 0.008 * direction.xz;
    let shadow = max(density_at(at + towards_light, lod + 1.0), 0.0);
    let lit = exp(-3.2 * shadow - 0.8 * max(density, 0.0));
    let silver = 0.2 + 0.3 * forward_scattering(dot(direction, air.sun), 0.6);
    let sunlit = sunlight_through(air, 0.45) * smoothstep(-0.1, 0.0, air.sun.y) * silver * lit;
    // Little light gets through a thick cloud, least of all where it swells towards the sun.
    let belly = exp(-2.0 * max(density - 0.15, 0.0) - 2.0 * clamp(shadow - density, -0.25, 0.25) * saturate(3.0 * density));
    let shaded = vec3f(0.27, 0.35, 0.48) * daylight(air) * mix(0.15, 1.0, belly);
    return vec4f((shaded + sunlit) * air.sky_tint, cover);
}
