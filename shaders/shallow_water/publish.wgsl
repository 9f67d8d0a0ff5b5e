// Copies the cells into textures that can be filtered. Past the grid's shorter side, its edge repeats.
import package::shallow_water::foam::WET;
import package::shallow_water::grid::{SIZE, index_of, nearest_inside};
import package::shallow_water::water::{FILM, Water, water_in};

// The rise towards a neighbour, if it is wet and there; whether it is; and how much more water it carries that way.
fn towards(cell: vec2i, here: Water, way: vec2i) -> vec3f {
    let other = nearest_inside(cell + way);
    let near = water_in(other);
    let counts = f32(near.depth > WET && any(other != cell));
    return vec3f(counts * f32(way.x + way.y) * (near.level - here.level), counts, dot(vec2f(way), near.flow * near.depth - here.flow * here.depth));
}

// The surface carries on level into the bank, so the waterline falls between cells and shows no steps.
fn level_in_bank(cell: vec2i, under_bed: f32) -> f32 {
    var wet_levels = vec2f();
    for (var index = 0; index < 9; index++) {
        let near = water_in(nearest_inside(cell + vec2i(index % 3, index / 3) - 1));
        wet_levels += f32(near.depth > WET) * vec2f(near.level, 1.0);
    }
    return select(under_bed, min(wet_levels.x / wet_levels.y, under_bed), wet_levels.y > 0.0);
}

@compute @workgroup_size(16, 8)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(u32(SIZE))) {
        return;
    }
    let cell = nearest_inside(vec2i(id.xy));
    let here = water_in(cell);
    let x = towards(cell, here, vec2i(-1, 0)) + towards(cell, here, vec2i(1, 0));
    let z = towards(cell, here, vec2i(0, -1)) + towards(cell, here, vec2i(0, 1));
    var surface = vec3f(here.level, vec2f(x.x, z.x) / (max(vec2f(x.y, z.y), vec2f(1.0)) * read::grid.cell));
    if here.depth <= WET {
        surface = vec3f(level_in_bank(cell, here.level - here.depth - WET), 0.0, 0.0);
    }
    let rising = -(x.z + z.z) / (2.0 * read::grid.cell);
    textureStore(write::surface, id.xy, vec4f(surface, here.depth));
    textureStore(write::motion, id.xy, vec4f(here.flow.x, rising, here.flow.y, saturate(here.foam) * f32(here.depth > FILM)));
    textureStore(write::shore, id.xy, vec4f(read::traces[index_of(cell)], 0.0, 0.0));
}
