// The signed distance to the shore, by jump flooding (Rong and Tan 2006). A texel of `shoreline` is that distance, which
// is positive over water, and the depth.

import package::breaker::capture::{depth_at, load_clamped, sample_capture, texel_offset, texel_size, texel_width};

// The distance given where there is no shore at all, in metres.
const NO_SHORE = 1e5;
// In metres.
const MAX_DEPTH = 1e4;
// Half a site's length, in texels. It is half a diagonal, so that the sites of a straight shore join up.
const SITE_HALF_LENGTH = 0.71;

// A short piece of the waterline.
struct Site {
    offset: vec2f,
    // A unit vector, or zero for no site.
    normal: vec2f,
}

fn load_site(texel: vec2i) -> Site {
    let stored = load_clamped(read::sites, texel);
    return Site(stored.xy, stored.zw);
}

fn is_site(site: Site) -> bool {
    return any(site.normal != vec2f());
}

@compute @workgroup_size(8, 8)
fn sample_depths(@builtin(global_invocation_id) id: vec3u) {
    let p = point_at(input::center() + texel_offset(vec2i(id.xy)), texel_width());
    textureStore(write::depths, id.xy, vec4f(clamp(depth_at(p), -MAX_DEPTH, MAX_DEPTH)));
}

// A texel has a site where the depth crosses 0 on the way to a neighbour.
@compute @workgroup_size(8, 8)
fn seed_sites(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let here = load_clamped(read::depths, texel).x;
    var nearest = vec2f(NO_SHORE);
    var gradient = vec2f();
    for (var side = 0; side < 4; side++) {
        let step = (side % 2 * 2 - 1) * vec2i(side / 2, 1 - side / 2);
        let there = load_clamped(read::depths, texel + step).x;
        gradient += vec2f(step) * (there - here) / texel_size();
        let crossing = vec2f(step) * texel_size() * here / (here - there);
        if (here > 0.0) != (there > 0.0) && length(crossing) < length(nearest) {
            nearest = crossing;
        }
    }
    let normal = normalize(select(gradient, vec2f(1.0, 0.0), dot(gradient, gradient) < 1e-30));
    textureStore(write::sites, id.xy, select(vec4f(), vec4f(texel_offset(texel) + nearest, normal), nearest.x < NO_SHORE));
}

// The jumps halve down to 1, which is taken twice.
@compute @workgroup_size(8, 8)
fn jump_flood(@builtin(global_invocation_id) id: vec3u) {
    let jump = max((1 << u32(node::LEVELS - 1)) >> engine::step_index(), 1);
    let offset = texel_offset(vec2i(id.xy));
    var nearest = Site();
    var nearest_distance = NO_SHORE;
    for (var index = 0; index < 9; index++) {
        let site = load_site(vec2i(id.xy) + jump * (vec2i(index % 3, index / 3) - 1));
        if is_site(site) && distance(site.offset, offset) < nearest_distance {
            nearest = site;
            nearest_distance = distance(site.offset, offset);
        }
    }
    textureStore(write::sites, id.xy, vec4f(nearest.offset, nearest.normal));
}

// Sites have length, so the distance from a straight shore is exact even between them.
fn distance_to(site: Site, offset: vec2f) -> f32 {
    let from_site = offset - site.offset;
    let tangent = vec2f(-site.normal.y, site.normal.x);
    let past_end = max(abs(dot(from_site, tangent)) - SITE_HALF_LENGTH * texel_width(), 0.0);
    return select(NO_SHORE, length(vec2f(dot(from_site, site.normal), past_end)), is_site(site));
}

@compute @workgroup_size(8, 8)
fn signed_distance(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let depth = load_clamped(read::depths, texel).x;
    let metres = distance_to(load_site(texel), texel_offset(texel));
    textureStore(write::shoreline, id.xy, vec4f(select(-metres, metres, depth > 0.0), depth, 0.0, 0.0));
}

struct Shore {
    distance: f32,
    depth: f32,
}

fn shore_at(offset: vec2f) -> Shore {
    let stored = sample_capture(read::shoreline, offset);
    return Shore(stored.x, stored.y);
}
