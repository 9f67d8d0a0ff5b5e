// Keeps foam from tick to tick, at rest coordinates: the greater of what is breaking now and what is left of the old.
//
// A texel of `history` is (foam, age, fresh foam, expected foam), in 32 bits so that slow decay is not lost in rounding.

import package::jacobian_foam::foam::Trail;
import package::jacobian_foam::mode::{history_source, initial_trail};
import package::jacobian_foam::window::{SIZE, level_point, placed_level};
import spume::domain::contains;
import spume::math::{TICK_SECONDS, finite_or};

// In seconds. Foam times age must fit a half float.
const MAX_AGE = 3600.0;

fn store_history(id: vec3u, previous: Trail) {
    let source = history_source(level_point(vec2i(id.xy), id.z));
    let fresh = finite_or(source.fresh, 0.0);
    let decayed = previous.foam * finite_or(exp(-source.decay * TICK_SECONDS), 0.0);
    let age = select(min(previous.age + TICK_SECONDS, MAX_AGE), 0.0, fresh >= decayed);
    textureStore(write::history, id.xy, id.z, vec4f(max(fresh, decayed), age, fresh, finite_or(source.expected, 0.0)));
}

@compute @workgroup_size(8, 8)
fn init_history(@builtin(global_invocation_id) id: vec3u) {
    let trail = initial_trail(level_point(vec2i(id.xy), id.z));
    store_history(id, Trail(finite_or(trail.foam, 0.0), finite_or(trail.age, 0.0)));
}

@compute @workgroup_size(8, 8)
fn update_history(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy) + read::placements[id.z].shift;
    let stored = textureLoad(read::history, texel & vec2i(SIZE - 1), id.z, 0);
    // Water that has just come into the window is clear.
    let previous = select(vec4f(), stored, contains(placed_level(id.z), texel));
    store_history(id, Trail(previous.x, previous.y));
}

// A copy that can be filtered. Age is weighted by foam, so that clear water does not dilute it.
@compute @workgroup_size(8, 8)
fn resolve_history(@builtin(global_invocation_id) id: vec3u) {
    let stored = textureLoad(read::history, id.xy, id.z, 0);
    let foam = stored.x;
    let age = stored.y;
    textureStore(write::filtered, id.xy, id.z, vec4f(foam, foam * age, stored.zw));
}
