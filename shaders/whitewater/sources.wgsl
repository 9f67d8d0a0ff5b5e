// Where particles are born, how many a second, and how they start. The sources are the texels of the surface's window,
// and then the particles of a liquid. What is not wired is left out, so that its buffers are never bound.

import package::whitewater::emitters::{Emitter, emitter_at};
import package::whitewater::neighbours::tier_for;
import package::whitewater::sorting::liquid_count;
import package::whitewater::surface::{SIZE, texel_size, water_at};
import spume::math::{TAU, TICK_SECONDS, pcg, unit_float};
import spume::particles::{BUBBLE, SPRAY};

const SURFACE_SOURCES = select(0u, u32(SIZE * SIZE), wired::waves);

// The random part of a wave's spray, as a share of its launch speed. More makes a wider plume.
const WAVE_SCATTER = 0.18;
// A body's spray leaves sideways at this share of the speed that it is thrown at, and upwards at the second, each plus
// a random share of up to 1. The third is its scatter.
const MIN_BODY_SIDEWAYS = 0.7;
const MIN_BODY_UPWARDS = 0.25;
const BODY_SCATTER = 0.2;
// Spindrift leaves at between these shares of the wind, and rises at between these speeds, in m/s.
const SPINDRIFT_WIND_SHARES = vec2f(0.25, 0.55);
const SPINDRIFT_RISE_SPEEDS = vec2f(0.8, 3.2);
// The share of a surface's particles that are driven under.
const BUBBLE_SHARE = 0.25;
// They start as deep as the launch speed would go in up to this many seconds.
const PLUNGE_SECONDS = 0.12;
// Particles start this far from the surface, in metres. With less than `SURFACE_THICKNESS`, bubbles would be foam at once.
const SPAWN_OFFSET = 0.06;

struct Spawn {
    position: vec3f,
    velocity: vec3f,
    tier: u32,
}

fn random_vec3(bits: u32) -> vec3f {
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
fn liquid_spawn(index: u32, bits: u32) -> Spawn {
    return Spawn();
}

// In a cylinder round the particle's path through the tick (Ihmsen et al. 2012).
@if(wired::liquid)
fn liquid_spawn(index: u32, bits: u32) -> Spawn {
    let source = read::drops[index];
    let random = random_vec3(bits);
    let radius = input::liquid::radius() * sqrt(random.x);
    let angle = TAU * random.y;
    let axis = normalize(source.velocity + vec3f(1e-9));
    let not_parallel = select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(axis.y) > 0.7);
    let across = normalize(cross(axis, not_parallel));
    let radial = radius * (across * cos(angle) + cross(axis, across) * sin(angle));
    let position = source.position + radial + (random.z - 0.5) * TICK_SECONDS * source.velocity;
    return Spawn(position, source.velocity + radial, tier_for(read::potentials[index].neighbours));
}

fn total_rate(emitter: Emitter) -> f32 {
    return emitter.wave_rate + emitter.body_rate + emitter.spindrift_rate;
}

@if(!wired::waves)
fn surface_rate(index: u32) -> f32 {
    return 0.0;
}

@if(wired::waves)
fn surface_rate(index: u32) -> f32 {
    return total_rate(emitter_at(index));
}

@if(!wired::waves)
fn surface_spawn(index: u32, bits: u32) -> Spawn {
    return Spawn();
}

// Water at a surface moves along it, so spray needs a launch to get clear. The rest is driven under.
@if(wired::waves)
fn surface_spawn(index: u32, bits: u32) -> Spawn {
    let emitter = emitter_at(index);
    let random = random_vec3(bits);
    let position = emitter.position.xz + (random.xy - 0.5) * texel_size();
    let strength = random.z;
    let scatter = 2.0 * random_vec3(bits + 3u) - 1.0;
    let choices = random_vec3(bits + 6u);
    let lot = choices.x * total_rate(emitter);
    let is_from_body = lot < emitter.body_rate;
    let is_spindrift = !is_from_body && lot < emitter.body_rate + emitter.spindrift_rate;
    let is_bubble = choices.y < BUBBLE_SHARE;
    let steepness = choices.z;

    let level = water_at(position).height;
    if is_spindrift {
        let wind = input::wind(point_at(position, 0.0)) * mix(SPINDRIFT_WIND_SHARES.x, SPINDRIFT_WIND_SHARES.y, strength);
        let rise = max(emitter.velocity.y, 0.0) + mix(SPINDRIFT_RISE_SPEEDS.x, SPINDRIFT_RISE_SPEEDS.y, steepness);
        return Spawn(vec3f(position.x, level + SPAWN_OFFSET, position.y), vec3f(wind.x, rise, wind.y), SPRAY);
    }
    if is_bubble {
        let y = level - SPAWN_OFFSET - PLUNGE_SECONDS * steepness * emitter.launch_speed;
        return Spawn(vec3f(position.x, y, position.y), emitter.velocity, BUBBLE);
    }
    let launch = vec3f(0.0, strength * strength, 0.0) + WAVE_SCATTER * scatter * strength;
    var velocity = emitter.velocity + input::launch() * emitter.launch_speed * launch;
    if is_from_body {
        let thrown = input::launch() * emitter.thrown;
        let sideways = (MIN_BODY_SIDEWAYS + strength) * vec3f(thrown.x, 0.0, thrown.z);
        let upwards = vec3f(0.0, MIN_BODY_UPWARDS + strength * steepness, 0.0);
        velocity = emitter.velocity + sideways + length(thrown) * (upwards + BODY_SCATTER * scatter);
    }
    return Spawn(vec3f(position.x, level + SPAWN_OFFSET, position.y), velocity, SPRAY);
}
