// Splats the foam particles into the texture `tint`, which whitens the surface under them.
//
// Each adds the area that it covers, in fixed point so that the order does not matter. Particles overlap at random, so a
// sum a hides 1 - e⁻ᵃ of the water.

import package::whitewater::particle::{radius_of, source_radius};
import package::whitewater::pool::{WORKGROUP_SIZE, tier_of};
import package::whitewater::surface::{SIZE, is_tiled, texel_size, window_texel, window_uv};
import spume::particles::FOAM;

const FIXED_POINT = 65536.0;
// Of a splat, in texels. A smaller one would flicker, and a larger one costs its area in atomics.
const MIN_RADIUS = 1.0;
const MAX_RADIUS = 6.0;
// A particle stands for a raft of bubbles this many times its own area. More makes the tint whiter.
const RAFT_AREA = 2.0;
// The most that one particle adds to a texel. It hides 98%, and leaves the sum room.
const MAX_COVER = 4.0;

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat_foam(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= read::population.living || tier_of(read::pool[id.x]) != FOAM {
        return;
    }
    let particle = read::pool[id.x];
    let radius = clamp(input::foam_reach() * source_radius() / texel_size(), MIN_RADIUS, MAX_RADIUS);
    let center = window_uv(particle.position.xz) * f32(SIZE) - 0.5;
    // On a tile, the tint carries on over the edge.
    let overhang = select(0, SIZE, is_tiled());
    let first = max(vec2i(ceil(center - radius)), vec2i(-overhang));
    let last = min(vec2i(floor(center + radius)), vec2i(SIZE - 1 + overhang));
    let size_ratio = radius_of(particle) / (radius * texel_size());
    for (var z = first.y; z <= last.y; z++) {
        for (var x = first.x; x <= last.x; x++) {
            let offset = (vec2f(vec2i(x, z)) - center) / radius;
            // The kernel 1 - r² has a mean of a half over its disc.
            let cover = 2.0 * RAFT_AREA * size_ratio * size_ratio * (1.0 - dot(offset, offset));
            if cover > 0.0 {
                let texel = window_texel(vec2i(x, z));
                atomicAdd(&write::cover[texel.y * SIZE + texel.x], u32(min(cover, MAX_COVER) * FIXED_POINT));
            }
        }
    }
}

// It clears the sums for the next splats.
@compute @workgroup_size(8, 8)
fn resolve_tint(@builtin(global_invocation_id) id: vec3u) {
    let cover = f32(atomicExchange(&write::cover[id.y * u32(SIZE) + id.x], 0u)) / FIXED_POINT;
    textureStore(write::tint, id.xy, vec4f(1.0 - exp(-cover)));
}
