// Contact with the bed. Each eighth of the hull offers its deepest point, and sequential impulses (projected
// Gauss-Seidel) keep those out of the ground, with Coulomb friction and no bounce.
import package::bodies::floating::hull::{Column, Hull, column_frame};
import package::bodies::floating::inertia::{Blocks, Screw, add_screws, impulse_at, no_longer_than, symmetric_inverse, times, velocity_of};
import package::bodies::floating::state::Rigid;
import spume::math::{GRAVITY, TICK_SECONDS};

const CONTACTS = 8u;
// More brings a tall body to rest on a steeper slope, and costs more while a body is aground.
const ITERATIONS = 12;
// A point counts as this much deeper for each metre from the middle, so that a flat bottom rests on its corners.
const OUTWARD_BIAS = 0.02;
// A body may stay this share of its size deep in the bed. It is moved out by this share of the rest in each tick.
const SLOP = 1e-3;
const RECOVERY = 0.3;
// The coefficient of rolling resistance, as a share of `bed_friction`. More lets a ball rest on a steeper slope.
const ROLLING_RESISTANCE = 0.2;
// A body on the ground stops once no part of it is faster than this, in m/s.
const REST_SPEED = 0.002;
// A point within this many metres of the bed, beyond its own travel, may reach it in the coming tick.
const MARGIN = 4.0 * GRAVITY * TICK_SECONDS * TICK_SECONDS;
// The depth and the score of a contact that no column offers.
const NO_CONTACT = -1e30;

struct Contact {
    // From the centre of mass.
    lever: vec3f,
    // Straight down from the bed's surface. It is negative above that.
    depth: f32,
    // Zero if the point is too far off to touch.
    normal: vec3f,
    // The greatest in each eighth of the hull is taken.
    score: f32,
}

fn bed_at(place: vec2f, footprint: f32) -> f32 {
    var p = point_at(place, footprint);
    p.is_seen = false;
    return input::bed(p);
}

// By central differences.
fn bed_normal(place: vec2f, footprint: f32) -> vec3f {
    var downhill = vec2f();
    for (var tap = 0u; tap < 4u; tap++) {
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), tap >= 2u) * select(1.0, -1.0, tap % 2u == 1u);
        downhill -= way * bed_at(place + footprint * way, footprint);
    }
    return normalize(vec3f(downhill.x, 2.0 * footprint, downhill.y));
}

fn fastest_part(motion: Screw, hull: Hull) -> f32 {
    return length(motion.linear) + 0.5 * length(motion.angular) * distance(hull.extent.low, hull.extent.high);
}

// `end` is 0 for a column's bottom and 1 for its top.
fn contact_of(column: Column, end: u32, hull: Hull, rigid: Rigid) -> Contact {
    if column.area == 0.0 {
        return Contact(vec3f(), NO_CONTACT, vec3f(), NO_CONTACT);
    }
    let footprint = min(hull.extent.cell.x, hull.extent.cell.y);
    var offset = column_frame(rigid.turn) * vec3f(column.contact.x, select(column.lowest, column.highest, end == 1u), column.contact.y);
    let place = rigid.coarse.xz + (rigid.fine.xz + offset.xz);
    let depth = bed_at(place, footprint) - rigid.coarse.y - (rigid.fine.y + offset.y);
    var normal = vec3f();
    if -depth < MARGIN + footprint + 2.0 * TICK_SECONDS * fastest_part(Screw(rigid.velocity, rigid.spin), hull) {
        normal = bed_normal(place, footprint);
    }
    // A sphere's columns don't roll with it, so any push that missed its middle would keep it rolling.
    if node::SHAPE == 1 {
        offset = -hull.extent.high.x * normal;
    }
    let outward = abs(column.contact - 0.5 * (hull.extent.low.xz + hull.extent.high.xz));
    return Contact(offset - rigid.turn * hull.center_of_mass, depth, normal, depth + OUTWARD_BIAS * (outward.x + outward.y));
}

// The speed that an impulse of 1 gives a point, along that impulse.
fn mobility_along(direction: vec3f, lever: vec3f, mobility: Blocks) -> f32 {
    return dot(direction, velocity_of(times(mobility, impulse_at(direction, lever)), lever));
}

// The contact's whole impulse for this tick, improved once.
fn improved_impulse(contact: Contact, impulse: vec3f, motion: Screw, mobility: Blocks, friction: f32) -> vec3f {
    let normal = contact.normal;
    let velocity = velocity_of(motion, contact.lever);
    // It may close its gap, and no more.
    let approach = min(contact.depth * normal.y, 0.0) / TICK_SECONDS - dot(velocity, normal);
    let last_support = dot(impulse, normal);
    let support = max(last_support + approach / mobility_along(normal, contact.lever, mobility), 0.0);

    let supported = velocity + velocity_of(times(mobility, impulse_at((support - last_support) * normal, contact.lever)), contact.lever);
    let sliding = supported - dot(supported, normal) * normal;
    var grip = impulse - last_support * normal;
    if length(sliding) > 1e-9 {
        grip -= sliding / mobility_along(normalize(sliding), contact.lever, mobility);
    }
    return support * normal + no_longer_than(grip, friction * support);
}

struct Grounded {
    motion: Screw,
    // Moves the body out of the bed, without giving it any speed.
    shift: vec3f,
}

// Nothing can hold a steered body back, so the bed only lifts it.
fn meet_bed(offered: array<Contact, CONTACTS>, free: Screw, mobility: Blocks, hull: Hull, is_steered: bool) -> Grounded {
    let slop = SLOP * distance(hull.extent.low, hull.extent.high);
    var touching = offered;
    var count = 0u;
    var shift = vec3f();
    for (var index = 0u; index < CONTACTS; index++) {
        var contact = touching[index];
        if contact.normal.y > 0.0 {
            contact.normal = select(contact.normal, vec3f(0.0, 1.0, 0.0), is_steered);
            shift += contact.normal * max(RECOVERY * (contact.depth * contact.normal.y - slop) - dot(shift, contact.normal), 0.0);
            touching[count] = contact;
            count++;
        }
    }
    if count == 0u {
        return Grounded(free, vec3f());
    }

    let friction = select(input::bed_friction(), 0.0, is_steered);
    let size = hull.extent.high - hull.extent.low;
    let rolling_lever = ROLLING_RESISTANCE * friction * 0.5 * min(size.x, min(size.y, size.z));
    let inertia = symmetric_inverse(mobility.angular);
    var motion = free;
    var impulses = array<vec3f, CONTACTS>();
    var twist = vec3f();
    var support = 0.0;
    for (var iteration = 0; iteration < ITERATIONS; iteration++) {
        let next_twist = no_longer_than(twist - inertia * motion.angular, rolling_lever * support);
        motion = add_screws(motion, times(mobility, Screw(vec3f(), next_twist - twist)));
        twist = next_twist;
        support = 0.0;
        for (var index = 0u; index < count; index++) {
            let contact = touching[index];
            let impulse = improved_impulse(contact, impulses[index], motion, mobility, friction);
            motion = add_screws(motion, times(mobility, impulse_at(impulse - impulses[index], contact.lever)));
            impulses[index] = impulse;
            support += dot(impulse, contact.normal);
        }
    }
    if support > 0.0 && fastest_part(motion, hull) < REST_SPEED {
        motion = Screw();
    }
    return Grounded(motion, shift);
}
