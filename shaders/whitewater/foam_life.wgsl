// Splats the foam particles' ages into the texture `foam_life`, for the outputs `foam_age` and `foam_thickness`.
//
// A texel holds the foam's coverage, and that times its age and times its thickness. So filtering and mips average over
// the foam alone, and not over the clear water beside it.

import package::whitewater::pool::{WORKGROUP_SIZE, foam_seconds, tier_of};
import package::whitewater::surface::{SIZE, is_tiled, unplaced_window, window_fade, window_uv};
import package::whitewater::tint::{FIXED_POINT, cell_index, cover_at, raft_of};
import spume::domain::mip_level;
import spume::particles::FOAM;

// The sum that stands for a whole texel's cover that is one second old. It is coarser than the cover's, to leave room.
const FIXED_SECOND = 8192.0;
// The layers of bubbles that each overlapping raft adds to the first, and the most that foam stands.
const LAYERS_PER_RAFT = 3.0;
const MAX_LAYERS = 40.0;
// Under this coverage both outputs fall to 0.
const MIN_COVERAGE = 1e-3;

struct Sums {
    cover: atomic<u32>,
    // The cover times its age.
    seconds: atomic<u32>,
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat_foam_life(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= read::population.living || tier_of(read::pool[id.x]) != FOAM {
        return;
    }
    let particle = read::pool[id.x];
    let raft = raft_of(particle);
    for (var z = raft.first.y; z <= raft.last.y; z++) {
        for (var x = raft.first.x; x <= raft.last.x; x++) {
            let cover = cover_at(raft, vec2i(x, z));
            if cover > 0.0 {
                let cell = cell_index(vec2i(x, z));
                atomicAdd(&write::life_sums[cell].cover, u32(cover * FIXED_POINT + 0.5));
                atomicAdd(&write::life_sums[cell].seconds, u32(cover * foam_seconds(particle) * FIXED_SECOND + 0.5));
            }
        }
    }
}

// It clears the sums for the next splats.
@compute @workgroup_size(8, 8)
fn resolve_foam_life(@builtin(global_invocation_id) id: vec3u) {
    let cell = id.y * u32(SIZE) + id.x;
    let cover = f32(atomicExchange(&write::life_sums[cell].cover, 0u)) / FIXED_POINT;
    let age = f32(atomicExchange(&write::life_sums[cell].seconds, 0u)) / (FIXED_SECOND * max(cover, 1e-9));
    let layers = min(1.0 + LAYERS_PER_RAFT * cover, MAX_LAYERS);
    textureStore(write::foam_life, id.xy, (1.0 - exp(-cover)) * vec4f(1.0, age, layers, 0.0));
}

struct FoamLife {
    // In seconds.
    age: f32,
    layers: f32,
}

fn foam_life_at(p: Point) -> FoamLife {
    let lod = mip_level(unplaced_window(), p.footprint);
    var stored = vec4f();
    if is_tiled() {
        stored = textureSampleLevel(read::foam_life, engine::repeat_sampler, window_uv(p.world.xz), lod);
    } else if window_fade(p.world.xz) > 0.0 {
        stored = textureSampleLevel(read::foam_life, engine::clamp_sampler, window_uv(p.world.xz), lod);
    }
    let means = stored.yz / max(stored.x, MIN_COVERAGE);
    return FoamLife(means.x, means.y);
}
