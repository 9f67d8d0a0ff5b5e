// Where particles are born: at the particles of a liquid, and then at the texels of the surface's window.
import package::bodies::shapes::{reach_of, solid_distance, solid_normal, to_local, velocity_at};
import package::whitewater::neighbours::liquid_count;
import package::whitewater::pool::tier_among;
import package::whitewater::rates::{AIR, rates_at};
import package::whitewater::surface::{SIZE, centre_of, stored, texel_size, water_at, weight_at};
import spume::bodies::PLANE;
import spume::math::{GRAVITY, TAU, TICK_SECONDS, pcg, ramp, unit_float};
import spume::particles::{BUBBLE, SPRAY};

struct Birth {
    position: vec3f,
    velocity: vec3f,
    tier: u32,
}

fn random_three(bits: u32) -> vec3f {
    return vec3f(unit_float(pcg(bits)), unit_float(pcg(bits + 1u)), unit_float(pcg(bits + 2u)));
}

@if(!wired::liquid)
fn liquid_rate(index: u32) -> f32 {
    return 0.0;
}

@if(wired::liquid)
fn liquid_rate(index: u32) -> f32 {
    return select(0.0, dot(read::potentials[index].rates, vec2f(1.0)), index < liquid_count());
}

@if(!wired::liquid)
fn liquid_birth(index: u32, bits: u32) -> Birth {
    return Birth();
}

// In a cylinder round the particle's path through the tick.
@if(wired::liquid)
fn liquid_birth(index: u32, bits: u32) -> Birth {
    let source = read::links[index];
    let random = random_three(bits);
    let along = normalize(source.velocity + vec3f(1e-9));
    let across = normalize(cross(along, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(along.y) > 0.7)));
    let out = input::liquid::radius() * sqrt(random.x) * (across * cos(TAU * random.y) + cross(along, across) * sin(TAU * random.y));
    let position = source.position + out + (random.z - 0.5) * TICK_SECONDS * source.velocity;
    return Birth(position, source.velocity + out, tier_among(read::potentials[index].neighbours));
}

// The velocity, relative to the water, at which a body that cuts the surface here throws it aside.
fn thrown_by_bodies(place: vec3f, water: vec3f) -> vec3f {
    var thrown = vec3f();
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if body.shape == PLANE || distance(place, body.position) > reach_of(body) + texel_size() {
            continue;
        }
        let apart = solid_distance(index, body, to_local(body, place));
        if apart > 0.0 && apart < texel_size() {
            let normal = body.turn * solid_normal(index, body, to_local(body, place));
            thrown += normal * max(dot(velocity_at(body, place) - water, normal), 0.0);
        }
    }
    return thrown;
}

struct Patch {
    place: vec3f,
    velocity: vec3f,
    // The particles a second from the waves, and from bodies.
    rates: vec2f,
    thrown: vec3f,
    // The fastest that the waves fling spray upwards, in m/s.
    kick: f32,
}

// A texel stands for as many particles of liquid as would cover it.
fn patch_at(index: u32) -> Patch {
    let texel = vec2i(i32(index) % SIZE, i32(index) / SIZE);
    let here = stored(texel, 0u);
    let place = vec3f(centre_of(texel).x, scene::sea_level() + here.w, centre_of(texel).y);
    let round = mat4x4f(stored(texel + vec2i(1, 0), 0u), stored(texel - vec2i(1, 0), 0u), stored(texel + vec2i(0, 1), 0u), stored(texel - vec2i(0, 1), 0u));
    // Over a support of two texels, uniform compression traps 4.2 times its rate times that width.
    let air = ramp(AIR.x, AIR.y, -4.2 * (round[0].x - round[1].x + round[2].z - round[3].z));
    let sharpness = 2.0 * (4.0 * here.w - round[0].w - round[1].w - round[2].w - round[3].w) / texel_size();
    let sea = stored(texel, 1u);
    // On a random sea the crests are its whitecaps. Elsewhere they are whatever is sharp and rising.
    let p = point_at(place.xz, texel_size());
    let whitecap = max(saturate(sea.y - input::crest_threshold(p)), ramp(0.7, 1.0, sea.x));
    let crest = max(whitecap, ramp(0.4, 1.0, sharpness) * f32(here.y > 0.0));
    let thrown = thrown_by_bodies(place, here.xyz);

    var rates = vec2f();
    if air + crest > 0.0 || any(thrown != vec3f()) {
        let drops = 0.25 * texel_size() * texel_size() / (input::particle_radius() * input::particle_radius());
        rates = vec2f(dot(rates_at(place, length(here.xyz)), vec2f(air, crest)), rates_at(place, length(thrown)).y * input::body_impact(p));
        rates *= drops * weight_at(place.xz) * f32(place.y > input::bed(p) + 0.02);
    }
    return Patch(place, here.xyz, max(rates, vec2f()), thrown, sqrt(2.0 * GRAVITY * 0.2 * max(sea.z, 0.1 * dot(here.xyz, here.xyz))));
}

@if(!wired::waves)
fn surface_rate(index: u32) -> f32 {
    return 0.0;
}

@if(wired::waves)
fn surface_rate(index: u32) -> f32 {
    return dot(patch_at(index).rates, vec2f(1.0));
}

@if(!wired::waves)
fn surface_birth(index: u32, bits: u32) -> Birth {
    return Birth();
}

// Water at a surface moves along it, so spray needs a kick to get clear. The rest is driven under.
@if(wired::waves)
fn surface_birth(index: u32, bits: u32) -> Birth {
    let source = patch_at(index);
    let random = random_three(bits);
    let scatter = 2.0 * random_three(bits + 3u) - 1.0;
    let luck = random_three(bits + 6u);
    let place = source.place.xz + (random.xy - 0.5) * texel_size();
    var velocity = source.velocity + source.kick * (vec3f(0.0, random.z * random.z, 0.0) + 0.18 * scatter * random.z);
    if luck.x * (source.rates.x + source.rates.y) < source.rates.y {
        let speed = length(source.thrown);
        let aside = vec3f(source.thrown.x, 0.0, source.thrown.z);
        velocity = source.velocity + (0.7 + random.z) * aside + speed * (vec3f(0.0, 0.25 + random.z * luck.z, 0.0) + 0.2 * scatter);
    }
    let level = water_at(place).w;
    if luck.y < 0.25 {
        return Birth(vec3f(place.x, level - 0.06 - 0.12 * luck.z * source.kick, place.y), source.velocity, BUBBLE);
    }
    return Birth(vec3f(place.x, level + 0.06, place.y), velocity, SPRAY);
}
