// Contact with the bed. Each eighth of the hull offers its deepest point, and sequential impulses (projected
// Gauss-Seidel) keep those out of the ground, with Coulomb friction and no bounce.
import package::bodies::floating::hull::{Column, Hull, column_frame};
import package::bodies::floating::inertia::{Blocks, Screw, add_screws, impulse_at, no_longer_than, times, velocity_of};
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
// A body on the ground stops once no part of it is faster than this, in m/s.
const REST_SPEED = 0.002;
// A point within this many metres of the bed, beyond its own travel, may reach it in the coming tick.
const MARGIN = 4.0 * GRAVITY * TICK_SECONDS * TICK_SECONDS;
// The depth of a contact that no column offers.
const NO_CONTACT = -1e30;

struct Contact {
    // From the centre of mass.
    lever: vec3f,
    // Straight down from the bed's surface. It is negative above that.
    depth: f32,
    // Zero if the point is too far off to touch.
    normal: vec3f,
}

var<workgroup> bids: array<atomic<u32>, CONTACTS>;
var<workgroup> contacts: array<Contact, CONTACTS>;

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

// A whole number that is greater for a greater score. Its last eight bits name the column, so no two are equal.
fn bid_of(score: f32, index: u32) -> u32 {
    let bits = bitcast<u32>(score);
    return (select(bits | 0x80000000u, ~bits, bits >= 0x80000000u) & 0xffffff00u) | index;
}

fn fastest_part(motion: Screw, hull: Hull) -> f32 {
    return length(motion.linear) + 0.5 * length(motion.angular) * distance(hull.extent.low, hull.extent.high);
}

// Every invocation must call it. The contacts can be read after the next barrier.
fn find_contacts(column: Column, index: u32, hull: Hull, rigid: Rigid) {
    if index < CONTACTS {
        atomicStore(&bids[index], 0u);
        contacts[index] = Contact(vec3f(), NO_CONTACT, vec3f());
    }
    workgroupBarrier();
    let footprint = min(hull.extent.cell.x, hull.extent.cell.y);
    let outward = column.contact - 0.5 * (hull.extent.low.xz + hull.extent.high.xz);
    let quadrant = u32(outward.x > 0.0) + 2u * u32(outward.y > 0.0);
    var offsets: array<vec3f, 2>;
    var depths: array<f32, 2>;
    var own_bids: array<u32, 2>;
    for (var end = 0u; end < 2u; end++) {
        let offset = column_frame(rigid.turn) * vec3f(column.contact.x, select(column.lowest, column.highest, end == 1u), column.contact.y);
        offsets[end] = offset;
        depths[end] = bed_at(rigid.coarse.xz + (rigid.fine.xz + offset.xz), footprint) - rigid.coarse.y - (rigid.fine.y + offset.y);
        own_bids[end] = bid_of(depths[end] + OUTWARD_BIAS * (abs(outward.x) + abs(outward.y)), index);
        if column.area > 0.0 {
            atomicMax(&bids[2u * quadrant + end], own_bids[end]);
        }
    }
    workgroupBarrier();
    // On a steep bank, a point that is high above the bed is still close beside it.
    let near = MARGIN + footprint + 2.0 * TICK_SECONDS * fastest_part(Screw(rigid.velocity, rigid.spin), hull);
    for (var end = 0u; end < 2u; end++) {
        if column.area > 0.0 && atomicLoad(&bids[2u * quadrant + end]) == own_bids[end] {
            var normal = vec3f();
            if depths[end] > -near {
                normal = bed_normal(rigid.coarse.xz + (rigid.fine.xz + offsets[end].xz), footprint);
            }
            contacts[2u * quadrant + end] = Contact(offsets[end] - rigid.turn * hull.center_of_mass, depths[end], normal);
        }
    }
}

// How far the body must rise to be clear of the bed. It is negative if it is clear already.
fn depth_in_bed() -> f32 {
    var deepest = NO_CONTACT;
    for (var index = 0u; index < CONTACTS; index++) {
        deepest = max(deepest, contacts[index].depth);
    }
    return deepest;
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
fn meet_bed(free: Screw, mobility: Blocks, hull: Hull, is_steered: bool) -> Grounded {
    let slop = SLOP * distance(hull.extent.low, hull.extent.high);
    var touching: array<Contact, CONTACTS>;
    var count = 0u;
    var shift = vec3f();
    for (var index = 0u; index < CONTACTS; index++) {
        var contact = contacts[index];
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

    var motion = free;
    var impulses = array<vec3f, CONTACTS>();
    var total = vec3f();
    for (var turn = 0u; turn < ITERATIONS * count; turn++) {
        let contact = touching[turn % count];
        let last = impulses[turn % count];
        let impulse = improved_impulse(contact, last, motion, mobility, select(input::bed_friction(), 0.0, is_steered));
        motion = add_screws(motion, times(mobility, impulse_at(impulse - last, contact.lever)));
        total += impulse - last;
        impulses[turn % count] = impulse;
    }
    if total.y > 0.0 && fastest_part(motion, hull) < REST_SPEED {
        motion = Screw();
    }
    return Grounded(motion, shift);
}
