import package::liquid::frames::{count, drop_at, row, since};
import spume::particles::{BUBBLE, Look, Particle};

fn out_particles_count() -> u32 {
    return count();
}

// A file with no sizes holds -1 for them.
fn out_particles_particle(index: u32) -> Particle {
    let drop = drop_at(index);
    let size = select(input::scale() * row(index, 0u).w, 0.3 * input::particle_radius(), row(index, 0u).w < 0.0);
    return Particle(drop.position, drop.velocity, min(u32(row(index, 2u).x), BUBBLE), size, row(index, 1u).w + since(), u32(row(index, 2u).y));
}

fn out_particles_look() -> Look {
    return Look(input::spray_stretch(), true);
}
