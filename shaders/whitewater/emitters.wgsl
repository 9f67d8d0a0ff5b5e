// How much whitewater each texel of the waves' surface makes: a grid's counterpart of `potentials.wgsl`.

import package::bodies::shapes::{reach_of, solid_distance, solid_normal, to_local, velocity_at};
import package::whitewater::rates::{rates_at, sanitize_rate, trapped_air_ramp};
import package::whitewater::surface::{SIZE, SeaState, load_sea_state, load_water, texel_center, texel_size, window_fade};
import spume::bodies::PLANE;
import spume::math::{GRAVITY, finite_or, hash_cell, ramp, unit_float};

// Over a support of two texels, uniform compression traps this many times its rate times that width.
const TRAPPED_AIR_GAIN = 4.2;
// Water counts as a whitecap from this compression, however common that is on its sea. It folds at 1.
const MIN_FOLDING_COMPRESSION = 0.7;
// A crest counts from this sharpness up to 1. Less makes rounder crests emit.
const MIN_SHARPNESS = 0.4;
// Shallower water emits nothing. In metres.
const MIN_DEPTH = 0.02;
// Spray rises to at most this share of the significant height. More throws it higher.
const SPRAY_HEIGHT = 0.2;
// Where the sea is low, the significant height counts as at least this times the square of the water's speed. In s²/m.
const HEIGHT_PER_SPEED_SQUARED = 0.1;
// The wind tears spindrift from the first of these speeds, and in full from the second, in m/s. The Beaufort scale first
// names it at force 7, and has it on the crests' edges at force 8.
const MIN_SPINDRIFT_WIND = 14.0;
const FULL_SPINDRIFT_WIND = 22.0;
// It comes from crests that are up to this many deviations gentler than those that throw spray. More tears more of them.
const SPINDRIFT_MARGIN = 0.8;
// It comes in full from water that stands this share of the significant height above the mean, and never from a trough.
const SPINDRIFT_RISE = 0.25;
// What one particle's worth of such a crest emits, in 1/s.
const SPINDRIFT_RATE = 60.0;
// It comes in bursts, from this share of the patches of this side, in metres. Fewer make more distinct plumes.
const BURST_SHARE = 0.15;
const BURST_SIZE = 1.2;
// The patches are picked afresh this many times in a cycle of this frequency, in Hz.
const BURSTS_A_CYCLE = 64.0;
const BURST_CYCLE_HZ = 0.04;
// What one particle's worth of a breaker emits when it throws spray a metre high, in 1/s, and the power of that height.
const SPLASH_RATE = 200.0;
const SPLASH_POWER = 1.7;
// In metres.
const MAX_SPLASH = 50.0;

// The velocity, relative to the water, at which bodies that cut the surface here throw it aside.
fn thrown_by_bodies(position: vec3f, water_velocity: vec3f) -> vec3f {
    var thrown = vec3f();
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if body.shape == PLANE || distance(position, body.position) > reach_of(body) + texel_size() {
            continue;
        }
        let gap = solid_distance(index, body, to_local(body, position));
        if gap > 0.0 && gap < texel_size() {
            let normal = body.turn * solid_normal(index, body, to_local(body, position));
            thrown += normal * max(dot(velocity_at(body, position) - water_velocity, normal), 0.0);
        }
    }
    return thrown;
}

// Mostly 0, with a mean of 1. Each patch keeps its own time, so that they do not all change at once.
fn burst(position: vec2f) -> f32 {
    let cell = vec2i(floor(position / BURST_SIZE));
    let turn = u32(BURSTS_A_CYCLE * fract(cycle(BURST_CYCLE_HZ) + unit_float(hash_cell(cell, ~0u))));
    return f32(unit_float(hash_cell(cell, turn)) < BURST_SHARE) / BURST_SHARE;
}

// In particles a second, for as much of the surface as one particle covers. `height` is over the sea level.
fn spindrift_rate(p: Point, height: f32, sea: SeaState) -> f32 {
    let gain = input::spindrift(p);
    if gain <= 0.0 {
        return 0.0;
    }
    let gale = ramp(MIN_SPINDRIFT_WIND, FULL_SPINDRIFT_WIND, length(input::wind(p)));
    let steepness = saturate(sea.deviations - input::crest_threshold(p) + SPINDRIFT_MARGIN);
    let exposure = ramp(0.0, SPINDRIFT_RISE * sea.significant_height, height);
    let scale = gain * input::amount(p) * saturate(input::emission_mask(p));
    return sanitize_rate(SPINDRIFT_RATE * scale * gale * steepness * exposure * burst(p.world.xz));
}

// A wired `splash` is stored first, since the pass that emits has no bindings to spare for what makes it.
@compute @workgroup_size(8, 8)
fn store_splash(@builtin(global_invocation_id) id: vec3u) {
    let splash = input::splash(point_at(texel_center(vec2i(id.xy)), texel_size()));
    textureStore(write::splashes, id.xy, vec4f(finite_or(splash, 0.0)));
}

@if(wired::splash)
fn splash_at(texel: vec2i, p: Point) -> f32 {
    return textureLoad(read::splashes, texel, 0).x;
}

@if(!wired::splash)
fn splash_at(texel: vec2i, p: Point) -> f32 {
    return input::splash(p);
}

struct Emitter {
    position: vec3f,
    velocity: vec3f,
    // In particles a second.
    wave_rate: f32,
    body_rate: f32,
    spindrift_rate: f32,
    thrown: vec3f,
    // The fastest that the waves fling spray upwards, in m/s.
    launch_speed: f32,
}

fn emitter_at(index: u32) -> Emitter {
    let texel = vec2i(i32(index) % SIZE, i32(index) / SIZE);
    let here = load_water(texel);
    let sea = load_sea_state(texel);
    var emitter = Emitter();
    emitter.position = vec3f(texel_center(texel).x, scene::sea_level() + here.height, texel_center(texel).y);
    emitter.velocity = here.velocity;
    emitter.thrown = thrown_by_bodies(emitter.position, here.velocity);
    let wave_height = max(sea.significant_height, HEIGHT_PER_SPEED_SQUARED * dot(here.velocity, here.velocity));
    emitter.launch_speed = sqrt(2.0 * GRAVITY * SPRAY_HEIGHT * wave_height);

    let x_ahead = load_water(texel + vec2i(1, 0));
    let x_behind = load_water(texel - vec2i(1, 0));
    let z_ahead = load_water(texel + vec2i(0, 1));
    let z_behind = load_water(texel - vec2i(0, 1));
    let outflow = x_ahead.velocity.x - x_behind.velocity.x + z_ahead.velocity.z - z_behind.velocity.z;
    let air = trapped_air_ramp(-TRAPPED_AIR_GAIN * outflow);
    // The curvature times two texels.
    let sharpness = 2.0 * (4.0 * here.height - x_ahead.height - x_behind.height - z_ahead.height - z_behind.height) / texel_size();
    // On a random sea the crests are its whitecaps. Elsewhere they are whatever is sharp and rising.
    let p = point_at(emitter.position.xz, texel_size());
    let whitecap = max(saturate(sea.deviations - input::crest_threshold(p)), ramp(MIN_FOLDING_COMPRESSION, 1.0, sea.compression));
    let crest = max(whitecap, ramp(MIN_SHARPNESS, 1.0, sharpness) * f32(here.velocity.y > 0.0));
    let spindrift = spindrift_rate(p, here.height, sea);
    let splash = clamp(splash_at(texel, p), 0.0, MAX_SPLASH);

    if air + crest + spindrift + splash > 0.0 || any(emitter.thrown != vec3f()) {
        // A texel stands for as many particles of liquid as would cover it.
        let particles = 0.25 * texel_size() * texel_size() / (input::particle_radius() * input::particle_radius());
        let scale = particles * window_fade(emitter.position.xz) * f32(emitter.position.y > input::bed(p) + MIN_DEPTH);
        let full = rates_at(emitter.position, length(here.velocity));
        let from_waves = dot(vec2f(full.trapped_air, full.wave_crest), vec2f(air, crest));
        let from_bodies = rates_at(emitter.position, length(emitter.thrown)).wave_crest * input::body_impact(p);
        emitter.wave_rate = max(from_waves * scale, 0.0);
        emitter.body_rate = max(from_bodies * scale, 0.0);
        emitter.spindrift_rate = spindrift * scale;
        if splash > 0.0 {
            emitter.wave_rate += sanitize_rate(SPLASH_RATE * pow(splash, SPLASH_POWER) * scale * input::amount(p) * saturate(input::emission_mask(p)));
            emitter.launch_speed = max(emitter.launch_speed, sqrt(2.0 * GRAVITY * splash));
        }
    }
    return emitter;
}
