// What a cell keeps is (h, hu, hw, hc): depth, two momenta and depth × foam. `Water` is the same, divided out.
import package::shallow_water::grid::index_of;
import spume::math::GRAVITY;

// Below this depth, in metres, a film slows to a stop instead of dividing by nothing.
const FILM = 1e-4;
// In m/s.
const FASTEST = 200.0;

struct Water {
    depth: f32,
    flow: vec2f,
    foam: f32,
    level: f32,
}

// The velocity is desingularised as by Kurganov and Petrova 2007.
fn water_of(kept: vec4f, bed: f32) -> Water {
    let h = kept.x;
    let floor = max(h, FILM);
    let per_depth = 2.0 * h / (h * h + floor * floor);
    return Water(h, kept.yz * per_depth, kept.w * per_depth, h + bed);
}

fn water_in(cell: vec2i) -> Water {
    return water_of(read::cells[index_of(cell)], read::beds[index_of(cell)]);
}

fn wave_speed(depth: f32) -> f32 {
    return sqrt(GRAVITY * depth);
}

// How fast anything crosses the cell, along both axes together.
fn signal_speed(water: Water) -> f32 {
    return abs(water.flow.x) + abs(water.flow.y) + 2.0 * wave_speed(water.depth);
}
