// Neighbour search in the sorted liquid. The 27 cells round a position are nine rows, and each row is one run of particles.

import package::whitewater::sorting::{SLICES, first_slot, liquid_count, slot_count, sorted_position, sorted_velocity, support_radius};
import spume::particles::{BUBBLE, FOAM, SPRAY};

const FIXED_POINT = 65536.0;
const ROWS = 9;
// Bounds the search where particles have been piled on one spot.
const MAX_PER_ROW = 768u;
// With fewer neighbours than the first a particle is spray, and with more than the second a bubble (Ihmsen et al. 2012).
const SPRAY_NEIGHBOURS = 6.0;
const BUBBLE_NEIGHBOURS = 20.0;
// The search reaches this many cells, which is a little more than one for the sake of rounding.
const REACH = 1.01;

fn tier_for(neighbours: f32) -> u32 {
    return select(select(FOAM, BUBBLE, neighbours > BUBBLE_NEIGHBOURS), SPRAY, neighbours < SPRAY_NEIGHBOURS);
}

// Particles that lie side by side in `sorted`. They may wrap round its end.
struct Run {
    first: u32,
    count: u32,
    // Of the whole liquid.
    total: u32,
}

// The slices of one row that the kernel round a position reaches.
fn run_near(position: vec3f, row: i32) -> Run {
    let in_cells = position / support_radius();
    let within = fract(in_cells);
    let aside = vec2i(row % 3, row / 3) - 1;
    let gap = max(max(vec2f(aside) - within.yz, within.yz - vec2f(aside + 1)), vec2f());
    let squared = REACH * REACH - dot(gap, gap);
    // In cells, from the start of the row.
    let ends = 1.0 + within.x + sqrt(max(squared, 0.0)) * vec2f(-1.0, 1.0);
    let slices = min(vec2u(max(f32(SLICES) * ends, vec2f())), vec2u(3u * SLICES - 1u));
    let slots = (first_slot(vec3i(floor(in_cells)) + vec3i(-1, aside), slot_count()) + slices) & vec2u(slot_count() - 1u);
    let first = read::slot_starts[slots.x];
    let count = read::slot_starts[slots.y + 1u] + select(0u, liquid_count(), slots.y < slots.x) - first;
    return Run(first, select(0u, min(count, MAX_PER_ROW), squared > 0.0), liquid_count());
}

// Past the run's end it gives the last.
fn place_in(run: Run, step: u32) -> u32 {
    let place = run.first + min(step, run.count - 1u);
    return select(place, place - run.total, place >= run.total);
}

struct Sums {
    // Velocity and 1, each times the weights.
    weighted: vec4i,
    count: f32,
}

// It has no branch, so that the reads of several calls wait together.
fn add_neighbour(sums: ptr<function, Sums>, position: vec3f, run: Run, step: u32) {
    let place = place_in(run, step);
    let weight = 1.0 - distance(sorted_position(place), position) / support_radius();
    let is_near = step < run.count && weight > 0.0;
    sums.weighted += select(vec4i(), vec4i(round(FIXED_POINT * weight * vec4f(sorted_velocity(place), 1.0))), is_near);
    sums.count += f32(is_near);
}

struct Neighbourhood {
    // The weighted mean.
    velocity: vec3f,
    count: f32,
}

fn neighbourhood_at(position: vec3f) -> Neighbourhood {
    var sums = Sums();
    for (var row = 0; row < ROWS; row++) {
        let run = run_near(position, row);
        for (var step = 0u; step < run.count; step += 4u) {
            add_neighbour(&sums, position, run, step);
            add_neighbour(&sums, position, run, step + 1u);
            add_neighbour(&sums, position, run, step + 2u);
            add_neighbour(&sums, position, run, step + 3u);
        }
    }
    return Neighbourhood(vec3f(sums.weighted.xyz) / max(f32(sums.weighted.w), 1.0), sums.count);
}
