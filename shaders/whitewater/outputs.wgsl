// Whitewater's outputs: the particles, and their foam as a tint on the surface.
//
// A tick moves the particles (`motion.wgsl`), then removes the dead and adds the newborn (`compaction.wgsl`). They are
// born (`sources.wgsl`) from a liquid (`potentials.wgsl`) or from the waves (`emitters.wgsl`).

import package::bodies::follow::followed;
import package::whitewater::foam_life::{LAYERS_PER_RAFT, foam_life_at};
import package::whitewater::particle::unpack_particle;
import package::whitewater::sorting::liquid_count;
import package::whitewater::surface::{is_tiled, picture_fade, unplaced_window, window_fade, window_size, window_uv};
import spume::domain::mip_level;
import spume::particles::{Look, Particle};
import spume::potentials::Potential;

@if(foam_display == foam_display::particles)
fn out_foam(p: Point) -> f32 {
    return 0.0;
}

@if(foam_display != foam_display::particles)
fn out_foam(p: Point) -> f32 {
    let lod = mip_level(unplaced_window(), p.footprint);
    if is_tiled() {
        return textureSampleLevel(read::tint, engine::repeat_sampler, window_uv(p.world.xz), lod).x;
    }
    return window_fade(p.world.xz) * textureSampleLevel(read::tint, engine::clamp_sampler, window_uv(p.world.xz), lod).x;
}

fn out_foam_age(p: Point) -> f32 {
    return foam_life_at(p).age;
}

// As the Material takes it: 0 for one layer of bubbles, and towards 1 for a heap.
fn out_foam_thickness(p: Point) -> f32 {
    let heaped = max(foam_life_at(p).layers - 1.0, 0.0);
    return heaped / (heaped + LAYERS_PER_RAFT);
}

fn out_particles_count() -> u32 {
    return read::population.living;
}

// A liquid's particles are not bound to the window.
@if(wired::liquid)
fn out_particles_particle(index: u32) -> Particle {
    return unpack_particle(read::pool[index]);
}

@if(!wired::liquid)
fn out_particles_particle(index: u32) -> Particle {
    var particle = unpack_particle(read::pool[index]);
    particle.fade = picture_fade(particle.position.xz);
    return particle;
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
    return vec4f(followed(), vec2f(window_size() * f32(wired::waves)));
}
