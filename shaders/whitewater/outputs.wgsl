// The particles, and their foam as a tint on the surface.
import package::whitewater::neighbours::liquid_count;
import package::whitewater::pool::{GROUP, source_radius, unpacked};
import package::whitewater::surface::{SIZE, coordinates_of, is_tiled, texel_inside, texel_size, weight_at, window_side};
import spume::particles::{FOAM, Look, Particle};
import spume::potentials::Potential;

const FIXED = 65536.0;
// In texels.
const REACHES = vec2f(1.0, 6.0);
// A particle stands for a raft of bubbles this many times its own area.
const RAFT = 2.0;

@compute @workgroup_size(GROUP)
fn spread_foam(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= read::census.living || (read::pool[id.x].tag & 3u) != FOAM {
        return;
    }
    let particle = unpacked(read::pool[id.x]);
    let reach = clamp(input::foam_reach() * source_radius() / texel_size(), REACHES.x, REACHES.y);
    let at = coordinates_of(particle.position.xz) * f32(SIZE) - 0.5;
    // On a tile, the tint carries on over the edge.
    let overhang = select(0, SIZE, is_tiled());
    let first = max(vec2i(ceil(at - reach)), vec2i(-overhang));
    let last = min(vec2i(floor(at + reach)), vec2i(SIZE - 1 + overhang));
    // The kernel's mean over its disc is a half.
    let share = particle.size / (reach * texel_size());
    for (var z = first.y; z <= last.y; z++) {
        for (var x = first.x; x <= last.x; x++) {
            let apart = (vec2f(vec2i(x, z)) - at) / reach;
            let cover = 2.0 * RAFT * share * share * (1.0 - dot(apart, apart));
            if cover > 0.0 {
                let texel = texel_inside(vec2i(x, z));
                atomicAdd(&write::cover[texel.y * SIZE + texel.x], u32(min(cover, 4.0) * FIXED));
            }
        }
    }
}

@compute @workgroup_size(8, 8)
fn publish_foam(@builtin(global_invocation_id) id: vec3u) {
    let cover = f32(atomicExchange(&write::cover[id.y * u32(SIZE) + id.x], 0u)) / FIXED;
    textureStore(write::tint, id.xy, vec4f(1.0 - exp(-cover)));
}

@if(foam_display == foam_display::particles)
fn out_foam(p: Point) -> f32 {
    return 0.0;
}

@if(foam_display != foam_display::particles)
fn out_foam(p: Point) -> f32 {
    let lod = log2(max(p.footprint / texel_size(), 1.0));
    if is_tiled() {
        return textureSampleLevel(read::tint, engine::repeat_sampler, coordinates_of(p.world.xz), lod).x;
    }
    return weight_at(p.world.xz) * textureSampleLevel(read::tint, engine::clamp_sampler, coordinates_of(p.world.xz), lod).x;
}

fn out_particles_count() -> u32 {
    return read::census.living;
}

fn out_particles_particle(index: u32) -> Particle {
    return unpacked(read::pool[index]);
}

fn out_particles_look() -> Look {
    return Look(input::spray_stretch(), input::foam_display != input::foam_display::surface);
}

fn out_potentials_count() -> u32 {
    return liquid_count();
}

fn out_potentials_potential(index: u32) -> Potential {
    return read::potentials[index];
}

fn out_area(p: Point) -> vec4f {
    return vec4f(package::bodies::follow::followed(), vec2f(window_side() * f32(wired::waves)));
}
