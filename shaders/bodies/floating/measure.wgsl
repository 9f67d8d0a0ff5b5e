// Cuts a body's hull into columns. It runs again only when the body's shape changes.
import package::bodies::floating::hull::{COLUMNS, Column, Extent, QUADRANT_COLUMNS};
import package::bodies::outline::{bounds, own_hull};

// The rays along each side of a column. More follows a curved side better.
const RAYS = 4u;
// The rays along each side of the three grids that find the hull's box. It is odd, so that a row runs along the keel.
const SURVEY_RAYS = 33u;
// A ray reads the hull at this many steps, and halves a step in which it meets the surface this many times.
const STEPS = 64;
const BISECTIONS = 10;
// The box is found in whole numbers, of which this many span the body's own box.
const FIXED_POINT = 1048576.0;
// Keeps a body with no thickness from having no volume. In metres.
const MIN_HALF_SIZE = 5e-5;

// Where a ray is inside the hull, in shares of its length.
struct Run {
    first: f32,
    last: f32,
    // Without the gaps between those two.
    solid: f32,
}

fn crossing(start: vec3f, span: vec3f, before: f32, was_inside: bool) -> f32 {
    var ends = vec2f(before, before + 1.0 / STEPS);
    for (var round = 0; round < BISECTIONS; round++) {
        let middle = 0.5 * (ends.x + ends.y);
        let is_past = (own_hull(start + middle * span) < 0.0) != was_inside;
        ends = select(vec2f(middle, ends.y), vec2f(ends.x, middle), is_past);
    }
    return 0.5 * (ends.x + ends.y);
}

// Even steps, since the distance to a filled hull may overstate the way to its lid.
fn cast_ray(start: vec3f, span: vec3f) -> Run {
    var run = Run(1.0, 0.0, 0.0);
    var was_inside = false;
    for (var index = 0; index <= STEPS; index++) {
        let is_inside = index < STEPS && own_hull(start + f32(index) / STEPS * span) < 0.0;
        if is_inside != was_inside {
            let at = max(crossing(start, span, f32(index - 1) / STEPS, was_inside), 0.0);
            run = Run(min(run.first, at), at, run.solid + select(at, -at, is_inside));
        }
        was_inside = is_inside;
    }
    return run;
}

// For each axis: how far the hull reaches from the high side of the body's box, and then how far from the low side.
var<workgroup> reaches: array<atomic<u32>, 6>;

fn survey(index: u32, half: vec3f) {
    for (var ray = index; ray < 3u * SURVEY_RAYS * SURVEY_RAYS; ray += COLUMNS) {
        let axis = ray / (SURVEY_RAYS * SURVEY_RAYS);
        let across = (vec2f(vec2u(ray, ray / SURVEY_RAYS) % SURVEY_RAYS) + 0.5) / f32(SURVEY_RAYS);
        let start = select(select(vec3f(across, 0.0), vec3f(across.x, 0.0, across.y), axis == 1u), vec3f(0.0, across), axis == 0u);
        let run = cast_ray((2.0 * start - 1.0) * half, 2.0 * half * vec3f(vec3u(axis) == vec3u(0u, 1u, 2u)));
        if run.solid > 0.0 {
            atomicMax(&reaches[axis], u32(FIXED_POINT * (1.0 - run.first)));
            atomicMax(&reaches[axis + 3u], u32(FIXED_POINT * run.last));
        }
    }
}

fn reach_from(first: u32) -> vec3f {
    return vec3f(vec3u(atomicLoad(&reaches[first]), atomicLoad(&reaches[first + 1u]), atomicLoad(&reaches[first + 2u]))) / FIXED_POINT;
}

// From the bottom of the extent to its top.
fn upright_run(place: vec2f, extent: Extent, is_found: bool) -> Run {
    if node::SHAPE == 1 {
        let chord = sqrt(max(1.0 - dot(place, place) / (extent.high.x * extent.high.x), 0.0));
        return Run(0.5 - 0.5 * chord, 0.5 + 0.5 * chord, chord);
    }
    if node::SHAPE >= 3 && is_found {
        return cast_ray(vec3f(place.x, extent.low.y, place.y), vec3f(0.0, extent.high.y - extent.low.y, 0.0));
    }
    return Run(0.0, 1.0, 1.0);
}

// The mean of its rays. Whatever stands over a gap, such as a yard, is let down onto what is below it.
fn column_at(cell: vec2u, counts: vec2u, extent: Extent, is_found: bool) -> Column {
    var hits = 0.0;
    var sum = Run();
    var moment = vec2f();
    var outermost = Run(1.0, 0.0, 0.0);
    for (var ray = 0u; ray < RAYS * RAYS; ray++) {
        let place = extent.low.xz + (vec2f(cell) + (vec2f(vec2u(ray % RAYS, ray / RAYS)) + 0.5) / f32(RAYS)) * extent.cell;
        let run = upright_run(place, extent, is_found);
        if run.solid > 0.0 {
            hits += 1.0;
            sum.first += run.first;
            sum.solid += run.solid;
            moment += place;
            outermost = Run(min(outermost.first, run.first), max(outermost.last, run.last), 0.0);
        }
    }
    let size = extent.high - extent.low;
    let mean = 1.0 / max(hits, 1.0);
    var column = Column();
    column.center = vec3f(moment.x * mean, extent.low.y + size.y * (sum.first + 0.5 * sum.solid) * mean, moment.y * mean);
    column.height = size.y * sum.solid * mean;
    column.area = extent.cell.x * extent.cell.y * hits / f32(RAYS * RAYS);
    column.stagger = select(-1.0, 1.0, (cell.x + cell.y) % 2u == 0u);
    // Spread out to the very edges, so that a box stands on its corners.
    column.contact = extent.low.xz + size.xz * vec2f(cell) / vec2f(counts - 1u);
    column.lowest = extent.low.y + size.y * outermost.first;
    column.highest = extent.low.y + size.y * outermost.last;
    return column;
}

@compute @workgroup_size(COLUMNS)
fn measure(@builtin(local_invocation_index) index: u32) {
    let half = max(bounds().half_size, vec3f(MIN_HALF_SIZE));
    if index < 6u {
        atomicStore(&reaches[index], 0u);
    }
    workgroupBarrier();
    if node::SHAPE >= 3 {
        survey(index, half);
    }
    workgroupBarrier();
    var extent = Extent((1.0 - 2.0 * reach_from(0u)) * half, (2.0 * reach_from(3u) - 1.0) * half, vec2f());
    // A mesh that encloses nothing, such as one flat sheet, floats as its box.
    let is_found = all(extent.high > extent.low);
    if !is_found {
        extent = Extent(-half, half, vec2f());
    }

    // 32 by 8, 16 by 16 or 8 by 32: whichever has the squarest cells.
    let size = extent.high.xz - extent.low.xz;
    let along_x = select(select(16u, 8u, size.y > 2.0 * size.x), 32u, size.x > 2.0 * size.y);
    let counts = vec2u(along_x, COLUMNS / along_x);
    extent.cell = size / vec2f(counts);
    let quadrant = index / QUADRANT_COLUMNS;
    let within = index % QUADRANT_COLUMNS;
    let side = counts / 2u;
    let cell = side * vec2u(quadrant % 2u, quadrant / 2u) + vec2u(within % side.x, within / side.x);
    write::shape.columns[index] = column_at(cell, counts, extent, is_found);
    if index == 0u {
        write::shape.extent = extent;
    }
}
