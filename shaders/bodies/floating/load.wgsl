// What the water does to each column in a tick, and the sum over them. `docs/floating.md` gives the model.
//
// It is Morison's equation in the water's own frame: buoyancy, the pressure that accelerates the water (Froude-Krylov),
// added mass and drag. Impulses are divided by the water's density, as masses are.
import package::bodies::floating::hull::{COLUMNS, Column, Hull, column_frame, immersion, spans_of};
import package::bodies::floating::inertia::{Screw, add_screws, impulse_at, no_longer_than, outer, velocity_of};
import package::bodies::floating::state::State;
import package::bodies::water::water_near;
import spume::math::{GRAVITY, TICK_SECONDS};
import spume::waves::normal;

// The water that moves with a body in any direction, as a share of what it displaces. This is a sphere's.
const ADDED_MASS = 0.5;
// Of a bluff body, on the area that it shows to the flow. More makes it sink slower, and take up a current sooner.
const DRAG_COEFFICIENT = 1.0;
// Slow drifting and turning die at this many times `damping` × √(g / size), where quadratic drag would never end them.
const SLOW_DRAG = 0.25;
// A wave dies with depth as exp(-k × depth), which is a blur about as wide as the depth (the Smith effect). So its height
// and its velocity are read with footprints of this many depths. More makes a deep hull ignore longer waves.
const LEVEL_BLUR = 2.5;
const FLOW_BLUR = 4.0;
// The water's acceleration counts up to this, in m/s². More than that is a jump in the waves or in the steering.
const MAX_ACCELERATION = 2.0 * GRAVITY;
// The least Y of the water's normal, which bounds the slope where a wave folds.
const MIN_NORMAL_Y = 0.5;
// The surface damps what is within this many metres of it. That is two ticks' fall, so a very light body never chatters on it.
const FILM = 2.0 * GRAVITY * TICK_SECONDS * TICK_SECONDS;
// What a column that is dry at rest counts for in the mean level.
const DRY_WEIGHT = 1e-3;
// The two-point Gauss rule's offset, as a share of the interval: 1 / √12.
const GAUSS_POINT = 0.28867513;
// The sum is gathered in this many places, and then in the square root of that.
const SLOTS = 64u;
const GROUPS = 8u;

// The water at a column, as a plane.
struct Water {
    // From the body's middle to a point of the surface.
    offset: vec3f,
    // The gradient of the height above the surface.
    rise: vec3f,
    level: f32,
    flow: vec3f,
}

fn water_at(column: Column, hull: Hull, state: State) -> Water {
    let frame = column_frame(state.rigid.turn);
    let middle = state.rigid.coarse + state.rigid.fine;
    // An upright column meets the surface at the waterline. One that lies flat meets it all along its length.
    let upright = frame[1].y * frame[1].y;
    let to_waterline = clamp(hull.waterline - column.center.y, -0.5 * column.height, 0.5 * column.height);
    let along = mix(column.stagger * GAUSS_POINT * column.height, to_waterline, upright);
    let offset = frame * column.center + frame[1] * along;
    let spacing = max(max(hull.extent.cell.x, hull.extent.cell.y), 0.5 * column.height * (1.0 - upright));
    let found = water_near(middle.xz + offset.xz, max(spacing, LEVEL_BLUR * hull.mean_draft));

    var deep = found.at_rest;
    deep.footprint = max(spacing, FLOW_BLUR * max(hull.mean_draft, state.level - middle.y));
    let up = normal(found.surface);
    let slope = up.xz / max(up.y, MIN_NORMAL_Y);
    let height = found.level - state.rigid.coarse.y - state.rigid.fine.y;
    return Water(vec3f(offset.x, height, offset.z), vec3f(slope.x, 1.0, slope.y), found.level, input::float_on::velocity(deep));
}

// Every member is a sum over columns.
struct Load {
    impulse: Screw,
    // Added mass and a tick's drag act alike in every direction. These are their moments, of (lever, 1) by itself.
    carried: mat4x4f,
    // The waterplane's moments, of `arm` by itself. An arm is what an upward push of 1 does to spin X, heave and spin Z.
    waterplane: mat3x3f,
    // The arm times the area, times how much faster the water rises than a tick ago, and than the hull.
    quickening: vec3f,
    volume: f32,
    slip: vec3f,
    // The weights of the means below.
    weight: f32,
    flow: vec3f,
    level: f32,
    // For a launch: how far the hull sinks in, in slices.
    sunk: f32,
}

fn column_load(column: Column, water: Water, last_flow: vec3f, hull: Hull, state: State) -> Load {
    let frame = column_frame(state.rigid.turn);
    let rise = water.rise * frame;
    let spans = spans_of(column, hull.extent.cell, rise);
    let depth = dot(water.offset - frame * column.center, water.rise);
    let wet = immersion(spans, depth);
    let whole = column.area * column.height;
    let volume = whole * wet.share;
    let area = whole * immersion(spans, sign(depth) * max(abs(depth) - FILM, 0.0)).share_per_metre;

    // Neighbours act above and below their centroids in turn, so that together they have the moment of their length.
    let wet_length = column.height * saturate((depth + 0.5 * (spans.along + spans.across)) / spans.along);
    let along = select(-1.0, 1.0, rise.y >= 0.0) * wet.along * column.height + column.stagger * GAUSS_POINT * wet_length;
    let across = wet.across * hull.extent.cell * hull.extent.cell * rise.xz / spans.across;
    let lever = frame * (column.center + vec3f(across.x, along, across.y)) - state.rigid.turn * hull.center_of_mass;

    let change = no_longer_than(water.flow - last_flow, MAX_ACCELERATION * TICK_SECONDS);
    let slip = water.flow - velocity_of(Screw(state.rigid.velocity, state.rigid.spin), lever);
    let size = hull.extent.high - hull.extent.low;
    let drag_rate = 0.5 * DRAG_COEFFICIENT * dot(abs(slip * frame), 1.0 / size) + SLOW_DRAG * input::damping() * sqrt(GRAVITY / length(size));
    let impulse = vec3f(0.0, GRAVITY * TICK_SECONDS, 0.0) + (1.0 + ADDED_MASS) * change + drag_rate * TICK_SECONDS * slip;
    // A bottom that is driven along with its bow up meets the water as if that were rising.
    let attack = -dot(state.way.smoothed, frame[1].xz) * frame[1].y;

    let carried = volume * (ADDED_MASS + drag_rate * TICK_SECONDS) * vec4f(lever, 1.0);
    let arm = vec3f(-lever.z, 1.0, lever.x);
    var load = Load();
    load.impulse = impulse_at(volume * impulse, lever);
    load.carried = mat4x4f(carried * lever.x, carried * lever.y, carried * lever.z, carried);
    load.waterplane = outer(area * arm, arm);
    load.quickening = area * arm * change.y;
    load.slip = area * arm * (slip.y + attack);
    load.volume = volume;
    load.weight = column.area * select(DRY_WEIGHT, 1.0, column.lowest < hull.waterline);
    load.flow = load.weight * water.flow;
    load.level = load.weight * water.level;
    return load;
}

fn add_loads(a: Load, b: Load) -> Load {
    return Load(
        add_screws(a.impulse, b.impulse),
        a.carried + b.carried,
        a.waterplane + b.waterplane,
        a.quickening + b.quickening,
        a.volume + b.volume,
        a.slip + b.slip,
        a.weight + b.weight,
        a.flow + b.flow,
        a.level + b.level,
        a.sunk + b.sunk,
    );
}

var<workgroup> slots: array<Load, SLOTS>;

fn sum_of_slots(first: u32, stride: u32) -> Load {
    var sum = Load();
    for (var member = 0u; member < GROUPS; member++) {
        sum = add_loads(sum, slots[first + member * stride]);
    }
    return sum;
}

// Sums in a fixed order. Every invocation must call it, and then one may ask for `total_load`.
fn share_load(own: Load, index: u32) {
    if index < SLOTS {
        slots[index] = own;
    }
    workgroupBarrier();
    for (var round = 1u; round < COLUMNS / SLOTS; round++) {
        if index / SLOTS == round {
            slots[index % SLOTS] = add_loads(slots[index % SLOTS], own);
        }
        workgroupBarrier();
    }
    if index < GROUPS {
        slots[index] = sum_of_slots(index, GROUPS);
    }
    workgroupBarrier();
}

fn total_load() -> Load {
    return sum_of_slots(0u, 1u);
}
