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
    let warp = vec2f(tiling_noise(at, 9, 2u, seed + 10u), tiling_noise(at, 9, 2u, seed + 20u));
    let banks = tiling_noise(at, 3, 1u, seed + 30u);
    let puffs = tiling_noise(at + 0.02 * warp, 9, 5u, seed + 40u);
    textureStore(write::clouds, id.xy, vec4f(0.45 * banks + puffs, tiling_noise(at, 16, 4u, seed + 50u), 0.0, 0.0));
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
    let widening = 0.03 * lod * min(input::cloud_softness() + 0.1, 1.0) + min(3.0 * blur, 0.9);
    let cover = smoothstep(-widening, 0.3 * input::cloud_softness() + widening + 1e-3, density) * smoothstep(0.0, 0.1, up) * saturate(20.0 * input::clouds());

    // A cloud is lit where it thins towards the sun, or towards its top, which is seen on its near side.
    let towards_light = 0.012 * air.sun.xz - 0.008 * direction.xz;
    let shadow = max(density_at(at + towards_light, lod + 1.0), 0.0);
    let lit = exp(-3.2 * shadow - 0.8 * max(density, 0.0));
    let silver = 0.2 + 0.3 * forward_scattering(dot(direction, air.sun), 0.6);
    let sunlit = sunlight_through(air, 0.45) * smoothstep(-0.1, 0.0, air.sun.y) * silver * lit;
    let shaded = vec3f(0.25, 0.34, 0.49) * daylight(air);
    return vec4f((shaded + sunlit) * air.sky_tint, cover);
}
