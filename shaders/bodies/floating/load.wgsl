// What the water does to one column in a tick. `docs/floating.md` gives the model.
//
// It is Morison's equation in the water's own frame: buoyancy, the pressure that accelerates the water (Froude-Krylov),
// added mass and drag. Impulses are divided by the water's density, as masses are.
import package::bodies::floating::hull::{Column, Hull, column_frame, immersion, spans_of};
import package::bodies::floating::inertia::{Screw, no_longer_than, velocity_of};
import package::bodies::floating::state::Rigid;
import package::bodies::water::water_near;
import spume::math::{GRAVITY, TICK_SECONDS};
import spume::waves::normal;

// The water that moves with a body in any direction, as a share of what it displaces. This is a sphere's.
const ADDED_MASS = 0.5;
// Of a bluff body, on the area that it shows to the flow. More makes it sink slower, and take up a current sooner.
const DRAG_COEFFICIENT = 1.0;
// Slow drifting and turning die at this many times `damping` × √(g / size), where quadratic drag would never end them.
const SLOW_DRAG = 0.75;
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

// The water at a column, as a plane.
struct Water {
    // From the body's middle to a point of the surface.
    offset: vec3f,
    // The gradient of the height above the surface.
    rise: vec3f,
    level: f32,
    flow: vec3f,
}

// `submersion` is how far the body's middle is under the water.
fn water_at(column: Column, hull: Hull, rigid: Rigid, submersion: f32) -> Water {
    let frame = column_frame(rigid.turn);
    let middle = rigid.coarse + rigid.fine;
    // An upright column meets the surface at the waterline. One that lies flat meets it all along its length.
    let upright = frame[1].y * frame[1].y;
    let to_waterline = clamp(hull.waterline - column.center.y, -0.5 * column.height, 0.5 * column.height);
    let along = mix(column.stagger * GAUSS_POINT * column.height, to_waterline, upright);
    let offset = frame * column.center + frame[1] * along;
    let spacing = max(max(hull.extent.cell.x, hull.extent.cell.y), 0.5 * column.height * (1.0 - upright));
    // What has fallen over draws less than it did upright.
    let size = hull.extent.high - hull.extent.low;
    let draft = hull.mean_draft * min(dot(abs(vec3f(0.0, 1.0, 0.0) * frame), size) / size.y, 1.0);
    let found = water_near(middle.xz + offset.xz, max(spacing, LEVEL_BLUR * draft));

    var deep = found.at_rest;
    deep.footprint = max(spacing, FLOW_BLUR * max(draft, submersion));
    let up = normal(found.surface);
    let slope = up.xz / max(up.y, MIN_NORMAL_Y);
    let height = found.level - rigid.coarse.y - rigid.fine.y;
    return Water(vec3f(offset.x, height, offset.z), vec3f(slope.x, 1.0, slope.y), found.level, input::float_on::velocity(deep));
}

struct ColumnLoad {
    // From the centre of mass to where it acts.
    lever: vec3f,
    volume: f32,
    impulse: vec3f,
    // Added mass and a tick's drag, which act alike in every direction.
    carried: f32,
    // The water's velocity and level, and how much they count for in their means.
    flow: vec3f,
    level: f32,
    weight: f32,
    // Its part of the waterplane, and how much faster the water rises there than a tick ago, and than the hull does.
    area: f32,
    quickening: f32,
    slip: f32,
    // For a launch: the share of one slice of the hull that is under water at rest.
    sunk: f32,
}

// `way` is the velocity at which the body is steered.
fn column_load(column: Column, water: Water, last_flow: vec3f, hull: Hull, rigid: Rigid, way: vec2f) -> ColumnLoad {
    let frame = column_frame(rigid.turn);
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
    let lever = frame * (column.center + vec3f(across.x, along, across.y)) - rigid.turn * hull.center_of_mass;

    let change = no_longer_than(water.flow - last_flow, MAX_ACCELERATION * TICK_SECONDS);
    let slip = water.flow - velocity_of(Screw(rigid.velocity, rigid.spin), lever);
    let size = hull.extent.high - hull.extent.low;
    let drag_rate = 0.5 * DRAG_COEFFICIENT * dot(abs(slip * frame), 1.0 / size) + SLOW_DRAG * input::damping() * sqrt(GRAVITY / length(size));
    let impulse = vec3f(0.0, GRAVITY * TICK_SECONDS, 0.0) + (1.0 + ADDED_MASS) * change + drag_rate * TICK_SECONDS * slip;
    // A bottom that is driven along with its bow up meets the water as if that were rising.
    let attack = -dot(way, frame[1].xz) * frame[1].y;

    var load = ColumnLoad();
    load.lever = lever;
    load.volume = volume;
    load.impulse = volume * impulse;
    load.carried = volume * (ADDED_MASS + drag_rate * TICK_SECONDS);
    load.flow = water.flow;
    load.level = water.level;
    load.weight = column.area * select(DRY_WEIGHT, 1.0, column.lowest < hull.waterline);
    load.area = area;
    load.quickening = change.y;
    load.slip = slip.y + attack;
    return load;
}
