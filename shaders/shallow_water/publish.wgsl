// Copies the cells into textures that can be filtered. Past the grid's shorter side, its edge repeats.
import package::shallow_water::foam::WET;
import package::shallow_water::grid::{SIZE, index_of, nearest_inside};
import package::shallow_water::water::{FILM, Water, water_in};

// The surface carries on level into the bank, so the waterline falls between cells and shows no steps.
@compute @workgroup_size(8, 8)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(u32(SIZE))) {
        return;
    }
    let cell = nearest_inside(vec2i(id.xy));
    let here = water_in(cell);
    var wet_levels = vec2f();
    var rise = vec2f();
    var spans = vec2f();
    var spreading = 0.0;
    for (var index = 0; index < 9; index++) {
        let other = nearest_inside(cell + vec2i(index % 3, index / 3) - 1);
        let near = water_in(other);
        let offset = vec2f(other - cell);
        let is_wet = f32(near.depth > WET);
        wet_levels += is_wet * vec2f(near.level, 1.0);
        if index % 2 == 1 {
            rise += is_wet * offset * (near.level - here.level);
            spans += is_wet * abs(offset);
            spreading += dot(offset, near.flow * near.depth - here.flow * here.depth);
        }
    }
    var surface = vec3f(here.level, rise / (max(spans, vec2f(1.0)) * read::grid.cell));
    if here.depth <= WET {
        let under_bed = here.level - here.depth - WET;
        surface = vec3f(select(under_bed, min(wet_levels.x / wet_levels.y, under_bed), wet_levels.y > 0.0), 0.0, 0.0);
    }
    let rising = -spreading / (2.0 * read::grid.cell);
    textureStore(write::surface, id.xy, vec4f(surface, here.depth));
    textureStore(write::motion, id.xy, vec4f(here.flow.x, rising, here.flow.y, saturate(here.foam) * f32(here.depth > FILM)));
    textureStore(write::shore, id.xy, vec4f(read::traces[index_of(cell)], 0.0, 0.0));
}
