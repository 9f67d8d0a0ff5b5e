// The water round each body as a whole: the plane that fits it, and how the body moves through it. It is for a node with
// the inputs `waves` and `bodies`, and the buffer `soundings`.
import package::bodies::shapes::velocity_at;
import package::bodies::way::{MAX_SPEED, way_at};
import package::waves::above::water_above;
import spume::bodies::{Body, PLANE, SPHERE};
import spume::math::finite_or_zero;

const MOST_BODIES = 64u;
// The water is read towards the bow, the stern and both sides, this share of the way out. A body with `float_on` rides on
// the same points, so it lies still against the plane.
const TAPS = 4u;
const TAP_SPREAD = 0.6;
// Keeps those points apart under a body with no width. In metres.
const MIN_HALF_SIZE = 0.01;

struct Sounding {
    // World Y of the plane under the body's middle, and its slope along X and Z.
    level: f32,
    slope: vec2f,
    // Through the water, in m/s: along it, and down into it.
    speed: f32,
    sinking: f32,
    // How far its box reaches under the plane, in metres.
    draft: f32,
    // From 0 to 1: how far it is under way. It is 0 for a body that is clear of the water, or wholly under it.
    way: f32,
}

struct Soundings {
    // The greatest beam of those that are under way, in metres.
    widest: f32,
    bodies: array<Sounding, MOST_BODIES>,
}

// The water's velocity, and in W its world Y.
var<workgroup> taps: array<vec4f, MOST_BODIES * TAPS>;
var<workgroup> beams: array<f32, MOST_BODIES>;

// How far a body's box reaches from its middle along a unit vector.
fn extent_along(body: Body, direction: vec3f) -> f32 {
    return select(dot(abs(direction * body.turn), body.half_size), body.half_size.x, body.shape == SPHERE);
}

// From a body's middle to its tap at the bow, and to that at its side.
fn arms_of(body: Body) -> mat2x2f {
    let bow = normalize(body.turn[0].xz + vec2f(1e-6, 0.0));
    let lengths = TAP_SPREAD * max(body.half_size.xz, vec2f(MIN_HALF_SIZE));
    return mat2x2f(lengths.x * bow, lengths.y * vec2f(-bow.y, bow.x));
}

fn tap_water(body: Body, tap: u32) -> vec4f {
    let arm = select(arms_of(body)[0], arms_of(body)[1], tap >= 2u) * select(1.0, -1.0, tap % 2u == 1u);
    var p = point_at(body.position.xz + arm, min(body.half_size.x, body.half_size.z));
    p.is_seen = false;
    let found = water_above(p);
    return finite_or_zero(vec4f(input::waves::velocity(found.at_rest), scene::sea_level() + found.water.displacement.y));
}

fn sounding_of(body: Body, first: u32) -> Sounding {
    let mean = 0.25 * (taps[first] + taps[first + 1u] + taps[first + 2u] + taps[first + 3u]);
    let arms = arms_of(body);
    let rises = 0.5 * vec2f(taps[first].w - taps[first + 1u].w, taps[first + 2u].w - taps[first + 3u].w);
    let slope = arms * (rises / vec2f(dot(arms[0], arms[0]), dot(arms[1], arms[1])));
    // A moored hull has water passing it, a drifting one has ground passing it, and a rolling one swings either its middle
    // or its waterline. Only one that is under way has all these speeds.
    let at_waterline = velocity_at(body, vec3f(body.position.x, mean.w, body.position.z)).xz;
    let speed = min(min(length(body.velocity.xz), length(at_waterline)), distance(at_waterline, mean.xz));
    let half_height = extent_along(body, vec3f(0.0, 1.0, 0.0));
    let draft = mean.w - (body.position.y - half_height);
    let is_afloat = draft > 0.0 && draft < 2.0 * half_height && speed < MAX_SPEED;
    return Sounding(mean.w, slope, speed, mean.y - body.velocity.y, draft, select(0.0, way_at(speed), is_afloat));
}

@compute @workgroup_size(MOST_BODIES * TAPS)
fn take_soundings(@builtin(local_invocation_index) own: u32) {
    let index = own / TAPS;
    let body = input::bodies::body(index);
    let is_body = index < input::bodies::count() && body.shape != PLANE;
    if is_body {
        taps[own] = tap_water(body, own % TAPS);
    }
    workgroupBarrier();
    if own % TAPS == 0u {
        var sounding = Sounding();
        if is_body {
            sounding = sounding_of(body, own);
        }
        write::soundings.bodies[index] = sounding;
        beams[index] = select(0.0, 2.0 * min(body.half_size.x, body.half_size.z), sounding.way > 0.0);
    }
    workgroupBarrier();
    if own == 0u {
        var widest = 0.0;
        for (var other = 0u; other < min(input::bodies::count(), MOST_BODIES); other++) {
            widest = max(widest, beams[other]);
        }
        write::soundings.widest = widest;
    }
}
