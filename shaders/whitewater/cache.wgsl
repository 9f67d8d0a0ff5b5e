// Particle Cache: whitewater played from files.

import package::liquid::frames::{drop_at, header, record, seconds_since_frame};
import spume::particles::{BUBBLE, Look, Particle};

// For a file with no sizes, in particle radii. It is Whitewater's default for foam.
const DEFAULT_SIZE = 0.3;

fn out_particles_count() -> u32 {
    return header().count;
}

fn out_particles_particle(index: u32) -> Particle {
    let stored = record(index);
    let drop = drop_at(index);
    let size = select(input::scale() * stored.size, DEFAULT_SIZE * input::particle_radius(), stored.size < 0.0);
    let age = stored.age + seconds_since_frame();
    return Particle(drop.position, drop.velocity, min(stored.tier, BUBBLE), size, age, stored.id, 0.0);
}

fn out_particles_look() -> Look {
    return Look(input::spray_stretch(), true);
}
