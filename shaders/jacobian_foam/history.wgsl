// Keeps foam from tick to tick. A texel is (foam, age, fresh foam, usual foam), at rest coordinates.

import package::jacobian_foam::outputs::{birth, starting_trail};
import package::jacobian_foam::window::{SIZE, centre_of, placed_level};
import spume::domain::contains;
import spume::math::{TICK_SECONDS, finite_or, finite_or_zero};

// In seconds. Foam times age must fit a half float.
const OLDEST = 3600.0;

fn renew(id: vec3u, last: vec4f) {
    let born = birth(centre_of(vec2i(id.xy), id.z));
    let fresh = finite_or(born.x, 0.0);
    let decayed = last.x * finite_or(exp(-born.z * TICK_SECONDS), 0.0);
    let age = select(min(last.y + TICK_SECONDS, OLDEST), 0.0, fresh >= decayed);
    textureStore(write::history, id.xy, id.z, vec4f(max(fresh, decayed), age, fresh, finite_or(born.y, 0.0)));
}

@compute @workgroup_size(8, 8)
fn begin(@builtin(global_invocation_id) id: vec3u) {
    renew(id, finite_or_zero(vec4f(starting_trail(centre_of(vec2i(id.xy), id.z)), 0.0, 0.0)));
}

@compute @workgroup_size(8, 8)
fn remember(@builtin(global_invocation_id) id: vec3u) {
    let was = vec2i(id.xy) + read::placements[id.z].shift;
    let was_inside = contains(placed_level(id.z), was);
    renew(id, select(vec4f(), textureLoad(read::history, was & vec2i(SIZE - 1), id.z, 0), was_inside));
}

// A copy that can be filtered. Age is weighted by foam, so that clear water does not dilute it.
@compute @workgroup_size(8, 8)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    let kept = textureLoad(read::history, id.xy, id.z, 0);
    textureStore(write::filtered, id.xy, id.z, vec4f(kept.x, kept.x * kept.y, kept.zw));
}
