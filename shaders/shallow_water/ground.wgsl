// Wet sand and stranded foam. They have no effect on the water, so their passes are culled unless one of them is read.

import package::shallow_water::grid::{SIZE, WORKGROUP_SIZE, cell_point, index_of, is_inside, nearest_inside, sanitize};
import package::shallow_water::water::{WET_DEPTH, Water, to_primitive};
import spume::math::TICK_SECONDS;

// Foam starts to strand in water this deep, in metres, and has done so at the second depth. More leaves it further down the beach.
const STRANDING_START = 0.05;
const STRANDING_END = 0.01;
// Stranded foam fades this many times as fast as the ground dries.
const STRANDED_FADE_RATIO = 2.0;

// What the water leaves on the ground, each from 0 to 1.
struct Ground {
    wetness: f32,
    stranded_foam: f32,
}

// A tick later. Foam settles as the water thins, and the next wave lifts it.
fn update_ground(ground: Ground, water: Water, dry_seconds: f32) -> Ground {
    let drying_time = sanitize(dry_seconds, 1e-3, 1e9);
    let wetness = ground.wetness * exp(-TICK_SECONDS / drying_time);
    let stranded_foam = ground.stranded_foam * exp(-STRANDED_FADE_RATIO * TICK_SECONDS / drying_time);
    let thinness = 1.0 - smoothstep(STRANDING_END, STRANDING_START, water.depth);
    let wet = f32(water.depth > WET_DEPTH);
    let settling = wet * thinness * saturate(water.foam);
    return Ground(max(wetness, wet), min(max(stranded_foam, settling), thinness));
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn wet_ground(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if is_inside(cell) {
        let index = index_of(cell);
        write::ground[index] = update_ground(write::ground[index], to_primitive(read::cells[index], 0.0), input::dry_seconds(cell_point(cell)));
    }
}

// The texture `shore` holds (wetness, stranded foam). Past the grid's shorter side, its edge repeats.
@compute @workgroup_size(16, 8)
fn resolve_shore(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < vec2u(u32(SIZE))) {
        let ground = read::ground[index_of(nearest_inside(vec2i(id.xy)))];
        textureStore(write::shore, id.xy, vec4f(ground.wetness, ground.stranded_foam, 0.0, 0.0));
    }
}
