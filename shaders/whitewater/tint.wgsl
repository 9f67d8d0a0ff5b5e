// Splats the foam particles into the texture `tint`, which whitens the surface under them.
//
// Each adds the area that it covers, in fixed point so that the order does not matter. Particles overlap at random, so a
// sum a hides 1 - e⁻ᵃ of the water.

import package::whitewater::particle::{radius_of, source_radius};
import package::whitewater::pool::{PackedParticle, WORKGROUP_SIZE, tier_of};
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

// The disc that a particle tints, in texels.
struct Raft {
    center: vec2f,
    radius: f32,
    // The particle's own radius over that.
    size_ratio: f32,
    // The corners of its bounds.
    first: vec2i,
    last: vec2i,
}

fn raft_of(particle: PackedParticle) -> Raft {
    let radius = clamp(input::foam_reach() * source_radius() / texel_size(), MIN_RADIUS, MAX_RADIUS);
    let center = window_uv(particle.position.xz) * f32(SIZE) - 0.5;
    // On a tile, the tint carries on over the edge.
    let overhang = select(0, SIZE, is_tiled());
    let first = max(vec2i(ceil(center - radius)), vec2i(-overhang));
    let last = min(vec2i(floor(center + radius)), vec2i(SIZE - 1 + overhang));
    return Raft(center, radius, radius_of(particle) / (radius * texel_size()), first, last);
}

// The share of a texel that it covers. It is negative outside the disc.
fn cover_at(raft: Raft, texel: vec2i) -> f32 {
    let offset = (vec2f(texel) - raft.center) / raft.radius;
    // The kernel 1 - r² has a mean of a half over its disc.
    return min(2.0 * RAFT_AREA * raft.size_ratio * raft.size_ratio * (1.0 - dot(offset, offset)), MAX_COVER);
}

fn cell_index(texel: vec2i) -> i32 {
    let inside = window_texel(texel);
    return inside.y * SIZE + inside.x;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat_foam(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= read::population.living || tier_of(read::pool[id.x]) != FOAM {
        return;
    }
    let raft = raft_of(read::pool[id.x]);
    for (var z = raft.first.y; z <= raft.last.y; z++) {
        for (var x = raft.first.x; x <= raft.last.x; x++) {
            let cover = cover_at(raft, vec2i(x, z));
            if cover > 0.0 {
                atomicAdd(&write::cover[cell_index(vec2i(x, z))], u32(cover * FIXED_POINT));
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
