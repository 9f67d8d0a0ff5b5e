// The passes of Mask Distance, by jump flooding (Rong and Tan 2006). Each texel holds the way from itself to its site,
// and not the site's place, so the search wraps round a tile with no special case.

import package::storage::domain::{domain_now, source_point};
import spume::domain::{contains, wrap_or_clamp};
import spume::math::finite_or;

// The distance given where the mask has no edge, in metres.
const NO_EDGE = 1e4;
// Half a site's length, in texels. Sites along a straight edge then join up, and leave no scallops.
const SITE_HALF_LENGTH = 0.5;

// A short piece of the mask's edge.
struct Site {
    // From the texel to its middle, in metres.
    offset: vec2f,
    // A unit vector out of the mask, or zero for no site.
    normal: vec2f,
}

fn load_excess(texel: vec2i) -> f32 {
    return textureLoad(read::excess, wrap_or_clamp(domain_now(), texel), 0).x;
}

fn load_site(texel: vec2i) -> Site {
    let stored = textureLoad(read::sites, wrap_or_clamp(domain_now(), texel), 0);
    return Site(stored.xy, stored.zw);
}

fn is_site(site: Site) -> bool {
    return any(site.normal != vec2f());
}

// From the texel to the nearest point of a site.
fn way_to(site: Site) -> vec2f {
    let texel_size = domain_now().texel_size;
    let tangent = vec2f(-site.normal.y, site.normal.x);
    let half_length = SITE_HALF_LENGTH * length(tangent * texel_size);
    return site.offset - tangent * clamp(dot(site.offset, tangent), -half_length, half_length);
}

@compute @workgroup_size(8, 8)
fn sample_mask(@builtin(global_invocation_id) id: vec3u) {
    let p = source_point(id.xy);
    textureStore(write::excess, id.xy, vec4f(finite_or(input::mask(p) - input::threshold(p), -1.0)));
}

// A texel has a site where the mask crosses its threshold on the way to a neighbour.
@compute @workgroup_size(8, 8)
fn seed_sites(@builtin(global_invocation_id) id: vec3u) {
    let texel_size = domain_now().texel_size;
    let here = load_excess(vec2i(id.xy));
    var nearest = vec2f(NO_EDGE);
    var fall = vec2f();
    for (var side = 0; side < 4; side++) {
        let step = (side % 2 * 2 - 1) * vec2i(side / 2, 1 - side / 2);
        let there = load_excess(vec2i(id.xy) + step);
        fall += vec2f(step) * (here - there) / texel_size;
        let crossing = vec2f(step) * texel_size * here / (here - there);
        if (here > 0.0) != (there > 0.0) && length(crossing) < length(nearest) {
            nearest = crossing;
        }
    }
    let normal = normalize(select(fall, vec2f(1.0, 0.0), dot(fall, fall) < 1e-30));
    textureStore(write::sites, id.xy, select(vec4f(), vec4f(nearest, normal), nearest.x < NO_EDGE));
}

// The jumps halve down to 1, which is taken twice.
@compute @workgroup_size(8, 8)
fn jump_flood(@builtin(global_invocation_id) id: vec3u) {
    let domain = domain_now();
    let jump = max((1 << u32(node::LEVELS - 1)) >> engine::step_index(), 1);
    var nearest = Site();
    var nearest_distance = NO_EDGE;
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let step = jump * (vec2i(neighbour % 3, neighbour / 3) - 1);
        var site = load_site(vec2i(id.xy) + step);
        site.offset += vec2f(step) * domain.texel_size;
        let site_distance = length(way_to(site));
        if contains(domain, vec2i(id.xy) + step) && is_site(site) && site_distance < nearest_distance {
            nearest = site;
            nearest_distance = site_distance;
        }
    }
    textureStore(write::sites, id.xy, vec4f(nearest.offset, nearest.normal));
}

// A texel of `distances` is the signed distance, and the way out along X and Z.
@compute @workgroup_size(8, 8)
fn store_distances(@builtin(global_invocation_id) id: vec3u) {
    let site = load_site(vec2i(id.xy));
    let side = select(1.0, -1.0, load_excess(vec2i(id.xy)) > 0.0);
    let way = way_to(site);
    // Within a texel of the edge the way to it is mostly error, and the site's own normal is better.
    let outward = select(site.normal, -side * way / length(way), length(way) > domain_now().texel_size.x);
    textureStore(write::distances, id.xy, select(vec4f(side * NO_EDGE, 0.0, 0.0, 0.0), vec4f(side * length(way), outward, 0.0), is_site(site)));
}
