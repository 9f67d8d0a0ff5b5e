// Bake Particles: passes its particles on. The manifest's `export` has `spume bake` save them.

import spume::particles::{Look, Particle};

fn out_particles_count() -> u32 {
    return input::particles::count();
}

fn out_particles_particle(index: u32) -> Particle {
    return input::particles::particle(index);
}

fn out_particles_look() -> Look {
    return input::particles::look();
}
