// Where the foam's pattern is read. No one set of coordinates serves everywhere, so there are several copies, of which
// one or two usually have any weight: two that a producer carries, three that `flow` moves as a flow map does, two that
// are projected sideways onto steep fronts, and one that stays with the water at rest.
import package::filters::carrying::{CARRY_SECONDS, carried_turns, carried_weights};
import package::filters::phases::{phase_offset, phases};
import spume::math::{TAU, heading};

const COPY_COUNT = 8u;
// Water that is slower than this, in m/s, keeps the still copy.
const MIN_FLOW = 0.15;
// How far apart the copies are read, as a share of `foam_scale`, so that they do not show the same features.
const PHASE_JUMP = 0.37;
// A carried copy is read this many degrees further round at each renewal, so that the pattern does not recur.
const RENEWAL_TURN = 137.5;
// A carried copy gives way to the others where a bore has squeezed the pattern's area by between the first two factors,
// where an eddy has wound it tighter by between the next two, and where it has been spread thin by between the last two.
const CRUSH_START = 1.5;
const CRUSH_END = 2.6;
const WOUND_START = 1.9;
const WOUND_END = 3.4;
const SPREAD_START = 0.55;
const SPREAD_END = 0.25;
// `flow` gives way to the still copy where its gradient times `flow_period` is between these. At 4 a copy would fold at half weight.
const SMEAR_START = 1.2;
const SMEAR_END = 2.8;
// Churn is too new to have been drawn out, so it is not carried from between these thicknesses.
const CHURN_START = 0.35;
const CHURN_END = 0.7;
// The strains are measured across this share of `foam_scale`.
const STRAIN_STEP = 0.06;
// Copies hand over at different moments in different places, or the whole sea would pulse. More scatters those further.
const HANDOVER_SCATTER = 1.6;
// The sideways copies fade in as the normal's Y falls from the first to the second.
const STEEP_START = 0.78;
const STEEP_END = 0.62;
// On a front, the pattern's metres for each metre of height, and how far it rolls down for each that the front advances.
const FRONT_DENSITY = 1.4;
const FRONT_ROLL = 0.08;

struct Copy {
    // From the point at rest to where the pattern is read, in metres.
    offset: vec2f,
    // Those of all the copies sum to 1.
    weight: f32,
    // The pattern's metres for each of the water's, where they are densest. The footprint is multiplied by it.
    density: f32,
}

// What moves and tilts the water at a point.
struct Motion {
    flow: Flow,
    normal: vec3f,
    carried: Carried,
}

// The two offsets that `carrying.wgsl` describes, and for each its `Copy.density` and how fit it is for use, from 0 to 1.
struct Carried {
    offsets: vec4f,
    densities: vec2f,
    fitness: vec2f,
}

fn carried_at(p: Point) -> Carried {
    let offsets = input::carried(p);
    if all(offsets == vec4f()) {
        return Carried();
    }
    let step = max(p.footprint, STRAIN_STEP * input::foam_scale());
    // The Jacobians of both sets of coordinates, side by side.
    let along_x = (input::carried(point_beside(p, vec2f(step, 0.0))) - offsets) / step + vec4f(1.0, 0.0, 1.0, 0.0);
    let along_z = (input::carried(point_beside(p, vec2f(0.0, step))) - offsets) / step + vec4f(0.0, 1.0, 0.0, 1.0);
    let squares = along_x * along_x + along_z * along_z;
    let areas = along_x.xz * along_z.yw - along_x.yw * along_z.xz;
    let densities = sqrt(max(squares.xz + squares.yw - 1.0, vec2f(1.0)));
    let crushed = max(smoothstep(vec2f(CRUSH_START), vec2f(CRUSH_END), areas), smoothstep(vec2f(WOUND_START), vec2f(WOUND_END), densities));
    return Carried(offsets, densities, (1.0 - crushed) * smoothstep(vec2f(SPREAD_END), vec2f(SPREAD_START), areas));
}

struct Flow {
    // In m/s.
    velocity: vec2f,
    // From 1, to 0 where it changes so sharply that a flow map would smear or fold.
    fitness: f32,
}

fn flow_at(p: Point) -> Flow {
    let velocity = input::flow(p);
    if all(velocity == vec2f()) {
        return Flow();
    }
    let step = max(p.footprint, STRAIN_STEP * input::foam_scale());
    let changes = vec4f(input::flow(point_beside(p, vec2f(step, 0.0))), input::flow(point_beside(p, vec2f(0.0, step)))) - velocity.xyxy;
    let strain = length(changes) / step * input::flow_period();
    return Flow(velocity, 1.0 - smoothstep(SMEAR_START, SMEAR_END, strain));
}

// The point at which a copy reads the pattern.
fn copy_point(p: Point, copy: Copy) -> Point {
    var source = point_beside(p, copy.offset);
    source.footprint *= copy.density;
    return source;
}

// The weight of the sideways copies.
fn steepness(normal: vec3f) -> f32 {
    return 1.0 - smoothstep(STEEP_END, STEEP_START, normal.y);
}

// Makes the weights of a cycle favour one copy, and which one depend on `stagger`. A weight of 0 stays 0.
fn staggered(weights: vec3f, stagger: f32) -> vec3f {
    let favoured = weights * weights * exp(HANDOVER_SCATTER * sin(stagger + TAU * vec3f(0.0, 1.0, 2.0) / 3.0));
    return favoured / (favoured.x + favoured.y + favoured.z);
}

// `stagger` is a smooth noise, in radians.
fn copies_at(p: Point, motion: Motion, thickness: f32, stagger: f32) -> array<Copy, COPY_COUNT> {
    let jump = PHASE_JUMP * input::foam_scale();
    let steep = steepness(motion.normal);
    let facing = motion.normal.xz * motion.normal.xz;
    let along_x = smoothstep(0.35, 0.65, facing.x / max(facing.x + facing.y, 1e-6));
    let down_front = -sign(motion.normal.xz) * FRONT_DENSITY * p.world.y - FRONT_ROLL * p.world.xz - p.rest;
    let along_front = p.world.xz - p.rest;

    // The two offsets' ages sum to about their period.
    let offsets = motion.carried.offsets;
    let is_moving = saturate((length(offsets.xy) + length(offsets.zw)) / (CARRY_SECONDS * MIN_FLOW));
    let is_lace = 1.0 - smoothstep(CHURN_START, CHURN_END, thickness);
    let by_turn = (1.0 - steep) * is_moving * is_lace * motion.carried.fitness * staggered(vec3f(carried_weights(), 0.0), stagger).xy;
    let carried = by_turn.x + by_turn.y;
    let renewals = round(seconds() / CARRY_SECONDS + vec2f(0.0, 0.5) - carried_turns()) * f32(scene::loop_seconds() <= 0.0);

    let flowing = (1.0 - steep - carried) * motion.flow.fitness * saturate(length(motion.flow.velocity) / MIN_FLOW);
    let now = phases(input::flow_period());
    let by_phase = flowing * select(now.weights, staggered(now.weights, stagger), node::HAS_OWN_LACE == 1);
    return array(
        Copy(vec2f(), 1.0 - steep - carried - flowing, 1.0),
        Copy(offsets.xy + jump * heading(RENEWAL_TURN * renewals.x), by_turn.x, motion.carried.densities.x),
        Copy(offsets.zw + 2.0 * jump * heading(RENEWAL_TURN * renewals.y), by_turn.y, motion.carried.densities.y),
        Copy(phase_offset(now, 0u, motion.flow.velocity, jump), by_phase.x, 1.0),
        Copy(phase_offset(now, 1u, motion.flow.velocity, jump), by_phase.y, 1.0),
        Copy(phase_offset(now, 2u, motion.flow.velocity, jump), by_phase.z, 1.0),
        Copy(vec2f(down_front.x, along_front.y), steep * along_x, FRONT_DENSITY),
        Copy(vec2f(along_front.x, down_front.y), steep * (1.0 - along_x), FRONT_DENSITY),
    );
}
