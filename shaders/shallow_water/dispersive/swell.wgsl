// Measures the incoming waves, so that any Waves will do: their period, their wavelength and their heading. It also
// finds which edges face them. One workgroup does it all, once a tick.
//
// With η the height, the means of a wave of ω and k obey ⟨η_t²⟩ = ω² ⟨η²⟩, ⟨η_tt²⟩ = (g tanh kh)² ⟨|∇η|²⟩ and
// -⟨η_t ∇η⟩ = ω k ⟨η²⟩. A whole sea's give its dominant wave.

import package::shallow_water::boundary::{EDGE_KINDS, OPEN, cells_along, edge_cell, inward_normal};
import package::shallow_water::grid::{bed_of, cell_point, from_sea_level};
import package::shallow_water::incoming::driving_footprint;
import package::waves::linear::wave_number;
import spume::math::{GRAVITY, TAU, TICK_SECONDS, finite_or, finite_or_zero};

const SAMPLES = 256u;
const SAMPLES_AN_EDGE = 64u;
// The samples are summed in this many runs at once.
const RUNS = 16u;
// Roberts's R2 sequence, whose points no wave lines up with.
const SEQUENCE_STEP = vec2f(0.7548777, 0.5698403);
// The means forget with this time, in seconds. Less follows a changing wind sooner, and wavers with each set.
const MEMORY_SECONDS = 30.0;
// A sea of less variance than this, in m², is taken to be a swell of this period, in seconds.
const CALM_VARIANCE = 1e-10;
const CALM_PERIOD = 10.0;
// An edge crosses the surf if its least depth is under this share of its greatest.
const CROSSING_DEPTH_RATIO = 0.3;
// An edge faces the waves from between these cosines of their heading to its normal.
const FACING_START = 0.2;
const FACING_END = 0.5;
// Fewer cells than this in a wavelength lose over 2% of a wave's height in each.
const MIN_CELLS_A_WAVELENGTH = 12.0;

// Means over the water and over time.
struct Moments {
    // Of η², η_t², η_tt² and |∇η|².
    squares: vec4f,
    // Of -η_t ∇η.
    travel: vec2f,
    // Of η. Waves may carry a tide.
    level: f32,
}

struct Swell {
    moments: Moments,
    // Since the start.
    seconds: f32,
    // In rad/s and rad/m.
    omega: f32,
    // Towards where it travels. It is the shorter, the more the waves cross.
    heading: vec2f,
    wave_number: f32,
    // The greatest depth along the edges, in metres.
    deepest: f32,
    // For each edge: how fully the sea is let in there even where it does not fit the depth, and the least depth for that.
    facing: vec4f,
    facing_depth: vec4f,
    // For each edge, where the waves that run along it first meet land, in cells from its start.
    landfalls: vec4f,
}

// What lies along an edge.
struct Shore {
    greatest_depth: f32,
    is_crossing: bool,
    // Where land starts and ends, in cells from the edge's start. With none, each is past the far end.
    land_start: f32,
    land_end: f32,
}

var<workgroup> shores: array<Shore, 4>;
var<workgroup> readings: array<Moments, SAMPLES>;
var<workgroup> edge_depths: array<f32, SAMPLES>;

fn read_gauge(index: u32) -> Moments {
    let side = read::grid.cell_size * f32(max(read::grid.count.x, read::grid.count.y));
    let p = point_at(input::center() + side * (fract(f32(index) * SEQUENCE_STEP) - 0.5), driving_footprint());
    let water = input::waves::surface(p);
    let slope = vec2f(water.along_x.y, water.along_z.y);
    let velocity = input::waves::velocity(p).y;
    let acceleration = (velocity - textureLoad(read::gauge_velocities, vec2u(index, 0u), 0).x) / TICK_SECONDS;
    textureStore(write::gauge_velocities, vec2u(index, 0u), vec4f(velocity));
    let values = vec4f(water.displacement.y, velocity, acceleration, length(slope));
    return Moments(finite_or_zero(values * values), finite_or_zero(vec4f(-velocity * slope, 0.0, 0.0)).xy, finite_or(values.x, 0.0));
}

// Whether waves go along an edge the way that its cells are counted.
fn runs_forwards(edge: u32, heading: vec2f) -> bool {
    return select(heading.x, heading.y, edge < 2u) >= 0.0;
}

// The least in one of the stretches that the edges are cut into, so that no wall is missed.
fn depth_on_edge(index: u32) -> f32 {
    let edge = index / SAMPLES_AN_EDGE;
    let first = cells_along(edge) * (index % SAMPLES_AN_EDGE) / SAMPLES_AN_EDGE;
    var highest = -1e30;
    for (var along = first; along <= first + cells_along(edge) / SAMPLES_AN_EDGE; along++) {
        highest = max(highest, bed_of(edge_cell(edge, i32(along))));
    }
    return from_sea_level(input::edge_level(cell_point(edge_cell(edge, i32(first))))) - highest;
}

fn survey_edge(edge: u32) -> Shore {
    var greatest = 0.0;
    for (var stretch = 0u; stretch < SAMPLES_AN_EDGE; stretch++) {
        greatest = max(greatest, edge_depths[edge * SAMPLES_AN_EDGE + stretch]);
    }
    var first = 2.0 * f32(SAMPLES_AN_EDGE);
    var last = -f32(SAMPLES_AN_EDGE);
    for (var stretch = 0u; stretch < SAMPLES_AN_EDGE; stretch++) {
        let is_land = edge_depths[edge * SAMPLES_AN_EDGE + stretch] <= CROSSING_DEPTH_RATIO * greatest;
        first = select(first, min(first, f32(stretch)), is_land);
        last = select(last, f32(stretch + 1u), is_land);
    }
    let cells_a_stretch = f32(cells_along(edge)) / f32(SAMPLES_AN_EDGE);
    return Shore(greatest, last > 0.0, first * cells_a_stretch, last * cells_a_stretch);
}

fn mean_of_readings(first: u32, stride: u32, count: u32) -> Moments {
    var sum = Moments();
    for (var index = 0u; index < count; index++) {
        let reading = readings[first + index * stride];
        sum = Moments(sum.squares + reading.squares, sum.travel + reading.travel, sum.level + reading.level);
    }
    return Moments(sum.squares / f32(count), sum.travel / f32(count), sum.level / f32(count));
}

// The squares, with that of η taken about its mean.
fn about_mean(moments: Moments) -> vec4f {
    return moments.squares - vec4f(moments.level * moments.level, 0.0, 0.0, 0.0);
}

fn with_dominant_wave(measured: Swell) -> Swell {
    var swell = measured;
    let squares = about_mean(swell.moments);
    swell.omega = TAU / CALM_PERIOD;
    swell.wave_number = swell.omega * swell.omega / GRAVITY;
    swell.heading = vec2f();
    if all(squares > CALM_VARIANCE * vec4f(1.0, 1e-4, 1e-8, 1e-8)) {
        swell.omega = sqrt(squares.y / squares.x);
        swell.wave_number = swell.omega * swell.omega * sqrt(squares.w / squares.z);
        swell.heading = swell.moments.travel * inverseSqrt(squares.y) * inverseSqrt(squares.w);
    }
    return swell;
}

// An edge that crosses the surf lets the sea in only at its deep end, and only if no other edge does.
fn with_facing_edges(measured: Swell) -> Swell {
    var swell = measured;
    let direction = swell.heading / max(length(swell.heading), 1e-6);
    var crosses = vec4f();
    var front = 0.0;
    swell.deepest = 0.0;
    for (var edge = 0u; edge < 4u; edge++) {
        let shore = shores[edge];
        let is_crossing = shore.is_crossing;
        swell.deepest = max(swell.deepest, shore.greatest_depth);
        let landfall = select(shore.land_end, shore.land_start, runs_forwards(edge, swell.heading));
        let cosine = dot(direction, inward_normal(edge));
        let facing = smoothstep(FACING_START, FACING_END, abs(cosine)) * f32(EDGE_KINDS[edge] == OPEN);
        let is_this_edge = vec4u(edge) == vec4u(0u, 1u, 2u, 3u);
        crosses = select(crosses, vec4f(f32(is_crossing)), is_this_edge);
        swell.facing = select(swell.facing, vec4f(facing), is_this_edge);
        swell.facing_depth = select(swell.facing_depth, vec4f(shore.greatest_depth * f32(is_crossing)), is_this_edge);
        swell.landfalls = select(swell.landfalls, vec4f(landfall), is_this_edge);
        front = max(front, facing * f32(cosine > 0.0 && !is_crossing));
    }
    swell.facing *= 1.0 - front * crosses;
    return swell;
}

@compute @workgroup_size(SAMPLES)
fn measure_swell(@builtin(local_invocation_index) invocation: u32) {
    readings[invocation] = read_gauge(invocation);
    edge_depths[invocation] = depth_on_edge(invocation);
    workgroupBarrier();
    if invocation < RUNS {
        readings[invocation] = mean_of_readings(invocation, RUNS, SAMPLES / RUNS);
    } else if invocation >= SAMPLES - 4u {
        shores[invocation % 4u] = survey_edge(invocation % 4u);
    }
    workgroupBarrier();
    if invocation != 0u {
        return;
    }
    var now = mean_of_readings(0u, 1u, RUNS);
    var swell = write::swell;
    if swell.seconds == 0.0 {
        // The start has no acceleration to go by, so it takes that of one wave. The next tick replaces it all.
        now.squares.z = now.squares.y * now.squares.y / max(about_mean(now).x, CALM_VARIANCE);
    }
    let share = TICK_SECONDS / clamp(swell.seconds, TICK_SECONDS, MEMORY_SECONDS);
    let last = swell.moments;
    swell.moments = Moments(mix(last.squares, now.squares, share), mix(last.travel, now.travel, share), mix(last.level, now.level, share));
    swell.seconds += TICK_SECONDS;
    write::swell = with_facing_edges(with_dominant_wave(swell));
}

// For the warning that the grid is too coarse. It goes by the whole sea, since the solver is not given what it can't carry.
@compute @workgroup_size(1)
fn report_coarseness() {
    let sea = input::waves::statistics(point_at(input::center(), 0.0));
    let variance = sea.kept.height + sea.lost.height;
    write::coarseness = vec3f();
    if variance > CALM_VARIANCE && sea.weighted_peak > 0.0 {
        var deepest = 0.0;
        for (var index = 0u; index < SAMPLES; index++) {
            deepest = max(deepest, depth_on_edge(index));
        }
        let wavelength = TAU / wave_number(TAU * sea.weighted_peak / variance, max(deepest, 1e-3));
        let cells = wavelength / read::grid.cell_size;
        write::coarseness = vec3f(f32(deepest > 0.0 && cells < MIN_CELLS_A_WAVELENGTH), wavelength, cells);
    }
}
