// Liquid Cache: a liquid played from files.

import package::liquid::frames::{drop_at, header};
import spume::liquid::Drop;

fn out_liquid_count() -> u32 {
    return header().count;
}

fn out_liquid_particle(index: u32) -> Drop {
    return drop_at(index);
}

fn out_liquid_radius() -> f32 {
    return input::particle_radius();
}
