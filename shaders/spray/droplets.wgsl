// A drop or a strand stands for a parcel of water, and drawn whole near the eye it would be a pill. So it parts into a scatter
// of droplets of very unequal size, which together hide as much as it did.
import package::drawing::splats::{Capsule, project};
import spume::camera::camera;
import spume::math::{ease, hash_cell, pcg, unit_float};
import spume::particles::{Particle, SPRAY};

const DROPLETS = 8u;
// It parts as its radius grows from the first of these angles to the second, in radians.
const PARTING_ANGLES = vec2f(0.0008, 0.0022);
// Each droplet has this share of the area of the one before.
const AREA_RATIO = 0.72;
// They lie up to this many particle sizes from it along each axis at birth, and this many more each second.
const SCATTER = 2.5;
const SCATTER_GROWTH = 6.0;
// A droplet's streak is at least this share of the parcel's, and a greater exponent makes long ones rarer.
const MIN_STREAK = 0.08;
const STREAK_EXPONENT = 3.0;
// How far it strays from the parcel's direction, as a tangent. Parallel streaks look like rain.
const STRAY = 0.35;

// From 0 for a particle that is drawn whole, to 1.
fn parting(particle: Particle, whole: Capsule) -> f32 {
    return f32(particle.tier == SPRAY) * ease(PARTING_ANGLES.x, PARTING_ANGLES.y, whole.radius / distance(particle.position, camera().eye));
}

fn scatter_of(particle: Particle) -> f32 {
    return particle.size * (SCATTER + SCATTER_GROWTH * max(particle.age, 0.0));
}

// Whether some droplet may show, though the particle itself does not.
fn is_parcel_in_view(particle: Particle, whole: Capsule) -> bool {
    let seen = project(particle.position, vec3f());
    let half = 0.5 * vec2f(engine::viewport());
    let reach = (2.0 * scatter_of(particle) + length(whole.reach)) * seen.pixels_a_metre;
    return parting(particle, whole) * whole.depth * reach > 0.0 && all(abs(seen.middle - half) < half + reach);
}

struct Droplet {
    particle: Particle,
    capsule: Capsule,
}

// Each part is from -1 to 1.
fn random_offset(bits: u32) -> vec3f {
    return vec3f(vec3u(bits, bits >> 10u, bits >> 20u) & vec3u(1023u)) / 511.5 - 1.0;
}

// The first is the particle itself, and the others grow at its expense as it is `parted`.
fn droplet_of(particle: Particle, whole: Capsule, parted: f32, index: u32) -> Droplet {
    let bits = hash_cell(vec2i(i32(index), 1), particle.id & 0xffffffu);
    let area = (1.0 - AREA_RATIO) * pow(AREA_RATIO, f32(index)) / (1.0 - pow(AREA_RATIO, f32(DROPLETS)));
    let streak = mix(MIN_STREAK, 1.0, pow(max(unit_float(pcg(bits)), 1e-6), STREAK_EXPONENT));
    let reach = streak * (whole.reach + STRAY * length(whole.reach) * random_offset(pcg(~bits)));
    var droplet = Droplet(particle, whole);
    droplet.capsule.radius *= sqrt(mix(f32(index == 0u), area, parted));
    droplet.capsule.reach = mix(whole.reach, reach, parted);
    if index > 0u {
        droplet.particle.position += scatter_of(particle) * random_offset(bits);
        droplet.capsule.beads = 0.0;
    }
    return droplet;
}
