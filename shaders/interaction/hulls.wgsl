// Begins a tick when `vessels` is on: each body presses with what its filled hull displaces under the plane of the water round it.
//
// Only a change in what it displaces makes waves, and only by a share that depends on how the body moves. That share may change
// at any time with no splash, since the pressure that it gives up is put straight back into the height. The texture `hulls` holds
//   (the depth displaced, the pressure, what to add to the height, the foam of the waterline)

import package::bodies::shapes::{hull_distance, reach_of, to_local};
import package::bodies::soundings::{Sounding, extent_along};
import package::interaction::forcing::{MAX_PRESSURE, SUBMERGED_FALLOFF, attenuation_at, blurred, pointer_pressure, unpack_forcing};
import package::interaction::window::{current_window, has_previous, load_previous, load_wrapped, texel_size};
import package::wake::froth::whiteness;
import spume::bodies::{Body, PLANE};
import spume::domain::texel_point;
import spume::math::{GRAVITY, ease, finite_or_zero};

// A texel's column of water is sampled at a rank-1 lattice of this many points, which steps by these along X and Z.
const SAMPLES = 34u;
const LATTICE = vec2u(13u, 9u);
// The share of its pressure with which a hull at rest makes waves. More makes a moored boat ring.
const RESTING_SHARE = 0.12;
// Under way it presses no deeper than this many U²/g. Linear theory would give a deep hull waves that are too steep to stand.
// Its waves are 2π U²/g long, so this keeps their height near a tenth of that, under Stokes's limit of a seventh.
const MAX_HEAD = 0.3;
// One that drops in presses in full. That starts at the first of these speeds and is whole at the second, in m/s.
const PLUNGING_SPEEDS = vec2f(0.6, 2.0);
// A vessel that pitches is not dropping in. It must also sink at between these shares of its speed ahead.
const PLUNGING_SHARES = vec2f(0.4, 0.8);
// Foam lies this many beams outside the waterline: at the first of these Froude numbers, where the hull shoulders the water
// aside, and at the second, where it planes.
const FOAM_MARGINS = vec2f(0.29, 0.1);
const FOAM_FROUDE_NUMBERS = vec2f(0.7, 2.8);
// Its edge is blurred over this many beams. Less makes its area depend on the texel's size.
const FOAM_BLUR = 0.55;

struct HullForcing {
    // In metres.
    depth: f32,
    pressure: f32,
    // The share of a change in `depth` that makes waves.
    share: f32,
    // How fast the body is dropping in, in m/s.
    speed: f32,
    foam: f32,
}

// From -0.5 to 0.5 along X and Z, and from 0 to 1 along Y.
fn lattice_point(index: u32) -> vec3f {
    let cell = vec3u(index * LATTICE.x % SAMPLES, index, index * LATTICE.y % SAMPLES);
    return (vec3f(cell) + 0.5) / f32(SAMPLES) - vec3f(0.5, 0.0, 0.5);
}

// The share of a box that is inside a hull, or within a margin of it. `foot` is the middle of its bottom.
fn filled_share(index: u32, body: Body, foot: vec3f, size: vec3f, margin: f32) -> f32 {
    // A sample stands for a layer of the box, which is what lets a flat bottom sink smoothly.
    let softness = max(size.x, size.y) / f32(SAMPLES);
    var sum = 0.0;
    for (var sample = 0u; sample < SAMPLES; sample++) {
        let gap = hull_distance(index, body, to_local(body, foot + size * lattice_point(sample)));
        sum += saturate(0.5 - (gap - margin) / softness);
    }
    return sum / f32(SAMPLES);
}

// The mean height of water that a body displaces over a texel, in metres.
fn displaced_depth(index: u32, body: Body, surface: vec3f) -> f32 {
    let half_height = extent_along(body, vec3f(0.0, 1.0, 0.0));
    let bottom = body.position.y - half_height;
    let top = body.position.y + half_height;
    let height = min(surface.y, top) - bottom;
    if height <= 0.0 {
        return 0.0;
    }
    let filled = filled_share(index, body, vec3f(surface.x, bottom, surface.z), vec3f(texel_size(), height, texel_size()), 0.0);
    return filled * height * exp(-SUBMERGED_FALLOFF * max(surface.y - top, 0.0) / reach_of(body));
}

// It is blurred by a width in metres, so that it is the same at any texel size up to that.
fn waterline_foam(index: u32, body: Body, sounding: Sounding, surface: vec3f) -> f32 {
    let beam = 2.0 * min(body.half_size.x, body.half_size.z);
    let side = max(FOAM_BLUR * beam, texel_size());
    let froude = sounding.speed * inverseSqrt(2.0 * GRAVITY * max(body.half_size.x, body.half_size.z));
    let margin = beam * mix(FOAM_MARGINS.x, FOAM_MARGINS.y, ease(FOAM_FROUDE_NUMBERS.x, FOAM_FROUDE_NUMBERS.y, froude));
    return whiteness(sounding.speed) * filled_share(index, body, surface, vec3f(side, 0.0, side), margin);
}

// The share of its pressure that a moving body keeps.
fn moving_share(sounding: Sounding) -> f32 {
    return saturate(MAX_HEAD * sounding.speed * sounding.speed / (GRAVITY * max(sounding.draft, 1e-6)));
}

fn plunging_share(sounding: Sounding) -> f32 {
    let sinking = abs(sounding.sinking);
    return ease(PLUNGING_SPEEDS.x, PLUNGING_SPEEDS.y, sinking) * ease(PLUNGING_SHARES.x, PLUNGING_SHARES.y, sinking / max(sounding.speed, 1e-6));
}

fn hull_forcing_at(position: vec2f) -> HullForcing {
    var sum = HullForcing();
    var deepest = -1.0;
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        let sounding = read::soundings.bodies[index];
        let offset = position - body.position.xz;
        // It takes in the water that the body has just left.
        let reach = vec2f(extent_along(body, vec3f(1.0, 0.0, 0.0)), extent_along(body, vec3f(0.0, 0.0, 1.0)))
            + texel_size() + min(body.half_size.x, body.half_size.z);
        if body.shape == PLANE || any(abs(offset) > reach) {
            continue;
        }
        let surface = vec3f(position.x, sounding.level + dot(sounding.slope, offset), position.y);
        let depth = displaced_depth(index, body, surface);
        let kept = mix(1.0, input::headway(), sounding.way);
        let pressing = kept * moving_share(sounding);
        if depth > deepest {
            deepest = depth;
            sum.depth = depth;
            sum.pressure = pressing * depth;
            sum.share = max(max(pressing, RESTING_SHARE * (1.0 - sounding.way)), plunging_share(sounding));
            sum.speed = plunging_share(sounding) * max(sounding.sinking, 0.0);
        }
        if sounding.way * input::headway() > 0.0 {
            sum.foam = max(sum.foam, sounding.way * saturate(input::headway()) * waterline_foam(index, body, sounding, surface));
        }
    }
    return sum;
}

@compute @workgroup_size(8, 8)
fn gather_hull_forcing(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let p = texel_point(current_window(), texel);
    let hulls = hull_forcing_at(p.rest);
    let strength = input::body_strength(p);
    let own = clamp(strength * hulls.pressure, -MAX_PRESSURE, MAX_PRESSURE);
    let last = load_previous(read::hulls, texel);
    // A hull that the window has just reached has displaced nothing new.
    let change = select(0.0, strength * hulls.share * (hulls.depth - last.x), has_previous(texel));
    let lift = clamp(change, -MAX_PRESSURE, MAX_PRESSURE) - (own - last.y);
    textureStore(write::hulls, texel, finite_or_zero(vec4f(hulls.depth, own, lift, hulls.foam)));

    let pressure = own + clamp(input::pressure(p) + pointer_pressure(p.rest), -MAX_PRESSURE, MAX_PRESSURE);
    let is_covered = hulls.depth > 0.0;
    let is_newly_covered = is_covered && !unpack_forcing(load_previous(read::forcing, texel)).is_covered;
    let impact = f32(is_newly_covered) * saturate(hulls.speed / max(input::full_speed(p), 1e-3));
    textureStore(write::forcing, texel, finite_or_zero(vec4f(pressure, impact, attenuation_at(texel, p), f32(is_covered))));
}

// What the hulls add to the height in this tick, in metres. It is blurred as the pressure is.
@if(vessels)
fn hull_lift(texel: vec2i) -> f32 {
    return blurred(read::hulls, texel).z;
}

@if(!vessels)
fn hull_lift(texel: vec2i) -> f32 {
    return 0.0;
}

// The least foam that there is at a texel.
@if(vessels)
fn hull_foam(texel: vec2i) -> f32 {
    return load_wrapped(read::hulls, texel).w;
}

@if(!vessels)
fn hull_foam(texel: vec2i) -> f32 {
    return 0.0;
}
