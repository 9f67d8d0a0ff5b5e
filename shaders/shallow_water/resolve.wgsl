// Copies the cells into textures with mips, for the outputs to read. Past the grid's shorter side, its edge repeats.
//   surface:  (level, its slopes along X and Z, depth)
//   motion:   (the velocity along X, Y and Z, foam)
// Each has a pass of its own, which is culled unless it is read.

import package::shallow_water::grid::{SIZE, cell_point, floor_of, from_sea_level, index_of, nearest_inside};
import package::shallow_water::water::{FILM_DEPTH, WET_DEPTH, Water, water_in};

// Towards one neighbour.
struct Difference {
    // 1 if the neighbour is wet and in the grid. Otherwise this and `level` are 0.
    weight: f32,
    // The changes along the axis, in metres and m²/s.
    level: f32,
    discharge: f32,
}

fn difference_towards(cell: vec2i, here: Water, offset: vec2i) -> Difference {
    let other = nearest_inside(cell + offset);
    let near = water_in(other);
    let weight = f32(near.depth > WET_DEPTH && any(other != cell));
    let level = weight * f32(offset.x + offset.y) * (near.level - here.level);
    return Difference(weight, level, dot(vec2f(offset), near.velocity * near.depth - here.velocity * here.depth));
}

// Central where both neighbours are wet, and one-sided where only one is.
fn difference_along(cell: vec2i, here: Water, axis: vec2i) -> Difference {
    let behind = difference_towards(cell, here, -axis);
    let ahead = difference_towards(cell, here, axis);
    return Difference(behind.weight + ahead.weight, behind.level + ahead.level, behind.discharge + ahead.discharge);
}

struct Around {
    // Means over the wet ones of nine cells.
    level: f32,
    foam: f32,
    is_wet: bool,
}

fn around(cell: vec2i) -> Around {
    var sums = vec2f();
    var wet_count = 0.0;
    for (var index = 0; index < 9; index++) {
        let near = water_in(nearest_inside(cell + vec2i(index % 3, index / 3) - 1));
        let wet = f32(near.depth > WET_DEPTH);
        sums += wet * vec2f(near.level, near.foam);
        wet_count += wet;
    }
    return Around(sums.x / max(wet_count, 1.0), sums.y / max(wet_count, 1.0), wet_count > 0.0);
}

@compute @workgroup_size(16, 8)
fn resolve_surface(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(u32(SIZE))) {
        return;
    }
    let cell = nearest_inside(vec2i(id.xy));
    let here = water_in(cell);
    let x = difference_along(cell, here, vec2i(1, 0));
    let z = difference_along(cell, here, vec2i(0, 1));
    var level = here.level;
    var slope = vec2f(x.level, z.level) / (max(vec2f(x.weight, z.weight), vec2f(1.0)) * read::grid.cell_size);
    let floor = floor_of(cell);
    var shown_depth = here.depth + floor.raised;
    if here.depth <= WET_DEPTH {
        // The surface carries on level into the bank, so the waterline falls between cells and shows no steps.
        let under_floor = here.level - here.depth - WET_DEPTH;
        let near = around(cell);
        level = select(under_floor, min(near.level, under_floor), near.is_wet);
        slope = vec2f();
        if floor.raised > 0.0 {
            // It carries on through a body, which hides it.
            level = select(min(from_sea_level(input::edge_level(cell_point(cell))), under_floor), level, near.is_wet);
            shown_depth = max(level - floor.height + floor.raised, 0.0);
        }
    }
    textureStore(write::surface, id.xy, vec4f(level, slope, shown_depth));
}

@compute @workgroup_size(16, 8)
fn resolve_motion(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(u32(SIZE))) {
        return;
    }
    let cell = nearest_inside(vec2i(id.xy));
    let here = water_in(cell);
    let outflow = difference_along(cell, here, vec2i(1, 0)).discharge + difference_along(cell, here, vec2i(0, 1)).discharge;
    // ∂h/∂t = -∇·(hu).
    let vertical_velocity = -outflow / (2.0 * read::grid.cell_size);
    var foam = saturate(here.foam) * f32(here.depth > FILM_DEPTH);
    if here.depth <= WET_DEPTH && floor_of(cell).raised > 0.0 {
        // Foam carries on through a body, as the surface does.
        foam = saturate(around(cell).foam);
    }
    textureStore(write::motion, id.xy, vec4f(here.velocity.x, vertical_velocity, here.velocity.y, foam));
}

@compute @workgroup_size(16, 8)
fn resolve_true_depth(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < vec2u(u32(SIZE))) {
        textureStore(write::true_depth, id.xy, vec4f(water_in(nearest_inside(vec2i(id.xy))).depth));
    }
}
