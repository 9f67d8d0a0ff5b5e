// Keeps foam from tick to tick, at rest coordinates: the greater of what is breaking now and what is left of the old.
//
// `history` has four layers for each level: the foam, its age, the fresh foam and the expected foam. They are the bits of
// 32-bit floats, so that slow decay is not lost in rounding. A level wraps round as its window moves, so it is updated in place.

import package::jacobian_foam::foam::Trail;
import package::jacobian_foam::mode::{history_source, initial_trail};
import package::jacobian_foam::window::{SIZE, level_point, placed_level};
import spume::domain::contains;
import spume::math::{TICK_SECONDS, finite_or};

// In seconds. Foam times age must fit a half float.
const MAX_AGE = 3600.0;

const FOAM = 0u;
const AGE = 1u;
const FRESH = 2u;
const EXPECTED = 3u;
const CHANNELS = 4u;

// Where a texel of a level's window is kept.
fn wrapped(id: vec3u) -> vec2i {
    return (vec2i(id.xy) + read::placements[id.z].wrap) & vec2i(SIZE - 1);
}

fn store_channel(id: vec3u, channel: u32, value: f32) {
    textureStore(write::history, wrapped(id), CHANNELS * id.z + channel, vec4u(bitcast<u32>(value)));
}

fn load_channel(id: vec3u, channel: u32) -> f32 {
    return bitcast<f32>(textureLoad(read::history, wrapped(id), CHANNELS * id.z + channel, 0).x);
}

// For the pass that goes on to store it.
fn load_previous(id: vec3u, channel: u32) -> f32 {
    return bitcast<f32>(textureLoad(write::history, wrapped(id), CHANNELS * id.z + channel).x);
}

fn store_history(id: vec3u, previous: Trail) {
    let source = history_source(level_point(vec2i(id.xy), id.z));
    let fresh = finite_or(source.fresh, 0.0);
    let decayed = previous.foam * finite_or(exp(-source.decay * TICK_SECONDS), 0.0);
    let age = select(min(previous.age + TICK_SECONDS, MAX_AGE), 0.0, fresh >= decayed);
    store_channel(id, FOAM, max(fresh, decayed));
    store_channel(id, AGE, age);
    store_channel(id, FRESH, fresh);
    store_channel(id, EXPECTED, finite_or(source.expected, 0.0));
}

@compute @workgroup_size(8, 8)
fn init_history(@builtin(global_invocation_id) id: vec3u) {
    let trail = initial_trail(level_point(vec2i(id.xy), id.z));
    store_history(id, Trail(finite_or(trail.foam, 0.0), finite_or(trail.age, 0.0)));
}

@compute @workgroup_size(8, 8)
fn update_history(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy) + read::placements[id.z].shift;
    let stored = vec2f(load_previous(id, FOAM), load_previous(id, AGE));
    // Water that has just come into the window is clear.
    let previous = select(vec2f(), stored, contains(placed_level(id.z), texel));
    store_history(id, Trail(previous.x, previous.y));
}

// A copy that can be filtered. Age is weighted by foam, so that clear water does not dilute it.
@compute @workgroup_size(8, 8)
fn resolve_history(@builtin(global_invocation_id) id: vec3u) {
    let foam = load_channel(id, FOAM);
    let age = load_channel(id, AGE);
    textureStore(write::filtered, id.xy, id.z, vec4f(foam, foam * age, load_channel(id, FRESH), load_channel(id, EXPECTED)));
}
