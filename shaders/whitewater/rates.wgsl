// The emission rates that a liquid and a surface share. A source emits rate × potential × energy, where the potential
// and the kinetic energy are each ramped from 0 to 1 (Ihmsen et al. 2012).

import spume::math::{finite_or, ramp};

// Trapped air counts from the first of these up to the second, in m/s. Lower makes gentler collisions emit.
const MIN_TRAPPED_AIR = 3.0;
const FULL_TRAPPED_AIR = 12.0;

fn trapped_air_ramp(trapped_air: f32) -> f32 {
    return ramp(MIN_TRAPPED_AIR, FULL_TRAPPED_AIR, trapped_air);
}

// In particles a second, when each potential is at its fullest.
struct Rates {
    trapped_air: f32,
    wave_crest: f32,
}

fn rates_at(position: vec3f, speed: f32) -> Rates {
    var p = point_at(position.xz, 0.0);
    p.world = position;
    let min_speed = input::min_speed(p);
    let full_speed = max(input::full_speed(p), min_speed);
    let energy = ramp(min_speed * min_speed, full_speed * full_speed, speed * speed);
    let scale = input::amount(p) * saturate(input::emission_mask(p)) * energy;
    return Rates(sanitize_rate(scale * input::trapped_air(p)), sanitize_rate(scale * input::wave_crests(p)));
}

fn sanitize_rate(rate: f32) -> f32 {
    return max(finite_or(rate, 0.0), 0.0) * f32(input::enabled());
}
