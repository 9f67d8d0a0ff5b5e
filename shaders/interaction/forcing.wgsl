// Begins a tick: works out what acts on the water at each texel, and stores it in the texture `forcing`.
//
// A body presses on the surface with the weight of the water that it displaces. So pressures are heads, in metres of water.
// With `vessels`, `hulls.wgsl` fills the texture instead.

import package::bodies::shapes::{NO_HIT, first_touch, reach_of, to_local, velocity_at};
import package::interaction::window::{SIZE, SPONGE_WIDTH, current_window, load_previous, load_wrapped, sponge_depth, window_size};
import package::waves::above::water_above;
import spume::bodies::PLANE;
import spume::domain::texel_point;
import spume::math::{GRAVITY, TICK_SECONDS, finite_or_zero};

// Ripples die away in water shallower than this, in metres, and at this rate, in 1/s, at the waterline.
const SHALLOW_DEPTH = 0.3;
const SHALLOW_DAMPING = 20.0;
// In water shallower than this, in metres, the waves' own height counts towards the depth. More evaluates them at more texels.
const WAVE_HEIGHT_DEPTH = 3.0;
// The sponge's damping at the edge, over √(g / its width). More would itself reflect the long waves, and less let them wrap round.
const SPONGE_STRENGTH = 0.85;
// A sunken body's pressure falls by this many e-foldings for each of its bounding radii that it lies under.
const SUBMERGED_FALLOFF = 2.0;
// How deep the pointer presses, as a share of its radius.
const POINTER_DEPTH = 0.4;
// In metres.
const MAX_PRESSURE = 100.0;

struct Forcing {
    // In metres.
    pressure: f32,
    // From 0 to 1, in the tick at which a falling body first covers the texel.
    impact: f32,
    // The share of a ripple that is left after this tick. It is 0 on land.
    attenuation: f32,
    is_covered: bool,
}

fn unpack_forcing(texel: vec4f) -> Forcing {
    return Forcing(texel.x, texel.y, texel.z, texel.w != 0.0);
}

fn forcing_at(texel: vec2i) -> Forcing {
    return unpack_forcing(load_wrapped(read::forcing, texel));
}

struct Immersion {
    // The greatest height of water that a body displaces, in metres.
    depth: f32,
    // The fastest that one is sinking through the surface, in m/s.
    speed: f32,
}

fn is_near_a_body(position: vec2f) -> bool {
    var is_near = false;
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        is_near |= body.shape != PLANE && distance(position, body.position.xz) < reach_of(body);
    }
    return is_near;
}

// Casts a ray up through each body, and one down, to find how much of it is under water here.
fn immersion_at(p: Point) -> Immersion {
    if !is_near_a_body(p.world.xz) {
        return Immersion();
    }
    let found = water_above(p);
    let surface = p.world + vec3f(0.0, found.water.displacement.y, 0.0);
    var immersion = Immersion();
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        let radius = reach_of(body);
        if body.shape == PLANE || distance(p.world.xz, body.position.xz) >= radius {
            continue;
        }
        let middle = to_local(body, vec3f(surface.x, body.position.y, surface.z));
        let up = vec3f(0.0, 1.0, 0.0) * body.turn;
        let from_below = first_touch(index, body, middle - radius * up, up, 0.0, 2.0 * radius);
        let from_above = first_touch(index, body, middle + radius * up, -up, 0.0, 2.0 * radius);
        let bottom = body.position.y - radius + from_below;
        let top = body.position.y + radius - from_above;
        if max(from_below, from_above) < NO_HIT && bottom < surface.y {
            let falloff = exp(-SUBMERGED_FALLOFF * max(surface.y - top, 0.0) / radius);
            immersion.depth = max(immersion.depth, (min(top, surface.y) - bottom) * falloff);
            immersion.speed = max(immersion.speed, -velocity_at(body, surface).y);
        }
    }
    if immersion.speed > 0.0 {
        immersion.speed += input::waves::velocity(found.at_rest).y;
    }
    return immersion;
}

fn attenuation_at(texel: vec2i, p: Point) -> f32 {
    let into_sponge = sponge_depth((vec2f(texel) + 0.5) / f32(SIZE));
    let sponge_rate = SPONGE_STRENGTH * sqrt(GRAVITY / (SPONGE_WIDTH * window_size())) * into_sponge;
    let depth = scene::sea_level() - input::bed(p);
    var wave_height = 0.0;
    if wired::waves && wired::bed && depth < WAVE_HEIGHT_DEPTH {
        wave_height = input::waves::surface(p).displacement.y;
    }
    let shallowness = 1.0 - saturate((depth + wave_height) / SHALLOW_DEPTH);
    let rate = sponge_rate + SHALLOW_DAMPING * shallowness * shallowness + max(input::damping(p), 0.0);
    return select(0.0, exp(-rate * TICK_SECONDS), shallowness < 1.0);
}

fn pointer_pressure(position: vec2f) -> f32 {
    let center = engine::pointer().xy;
    let radius = engine::pointer().z;
    return POINTER_DEPTH * radius * (1.0 - smoothstep(0.0, 1.0, distance(position, center) / max(radius, 1e-6)));
}

@compute @workgroup_size(8, 8)
fn gather_forcing(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let p = texel_point(current_window(), texel);
    let immersion = immersion_at(p);
    let total = input::body_strength(p) * immersion.depth + input::pressure(p) + pointer_pressure(p.rest);
    let pressure = clamp(total, -MAX_PRESSURE, MAX_PRESSURE);
    let is_covered = immersion.depth > 0.0;
    let is_newly_covered = is_covered && !unpack_forcing(load_previous(read::forcing, texel)).is_covered;
    let impact = f32(is_newly_covered) * saturate(immersion.speed / max(input::full_speed(p), 1e-3));
    textureStore(write::forcing, texel, finite_or_zero(vec4f(pressure, impact, attenuation_at(texel, p), f32(is_covered))));
}

// By the binomial kernel 1 4 6 4 1 each way, since an edge that is sharper than a texel would ring.
fn blurred(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    var sum = vec4f();
    for (var tap = 0; tap < 25; tap++) {
        let offset = vec2i(tap % 5, tap / 5) - 2;
        let weights = select(select(vec2f(1.0), vec2f(4.0), abs(offset) == vec2i(1)), vec2f(6.0), offset == vec2i());
        sum += weights.x * weights.y * load_wrapped(map, texel + offset);
    }
    return sum / 256.0;
}

fn blurred_pressure(texel: vec2i) -> f32 {
    return unpack_forcing(blurred(read::forcing, texel)).pressure;
}
