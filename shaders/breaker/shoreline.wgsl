// The signed distance to the shore, by jump flooding (Rong and Tan 2006).
// A site is a short piece of the waterline: where it is, and its unit normal. No normal means no site.
import package::breaker::capture::{depth_at, offset_of, texel_at, texel_size, texel_width};

// The distance given where there is no shore at all, in metres.
const FAR = 1e5;

@compute @workgroup_size(8, 8)
fn sound(@builtin(global_invocation_id) id: vec3u) {
    let p = point_at(input::center() + offset_of(vec2i(id.xy)), texel_width());
    textureStore(write::depths, id.xy, vec4f(clamp(depth_at(p), -1e4, 1e4)));
}

@compute @workgroup_size(8, 8)
fn seed_sites(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let here = texel_at(read::depths, texel).x;
    var nearest = vec2f(FAR);
    var rise = vec2f();
    for (var side = 0; side < 4; side++) {
        let step = (side % 2 * 2 - 1) * vec2i(side / 2, 1 - side / 2);
        let there = texel_at(read::depths, texel + step).x;
        rise += vec2f(step) * (there - here) / texel_size();
        let crossing = vec2f(step) * texel_size() * here / (here - there);
        if (here > 0.0) != (there > 0.0) && length(crossing) < length(nearest) {
            nearest = crossing;
        }
    }
    let normal = normalize(select(rise, vec2f(1.0, 0.0), dot(rise, rise) < 1e-30));
    textureStore(write::sites, id.xy, select(vec4f(), vec4f(offset_of(texel) + nearest, normal), nearest.x < FAR));
}

// Sites have length, so the distance from a straight shore is exact even between them.
fn distance_to(site: vec4f, offset: vec2f) -> f32 {
    let apart = offset - site.xy;
    let aside = max(abs(dot(apart, vec2f(-site.w, site.z))) - 0.71 * texel_width(), 0.0);
    return select(FAR, length(vec2f(dot(apart, site.zw), aside)), any(site.zw != vec2f()));
}

// The steps halve down to 1, which is taken twice.
@compute @workgroup_size(8, 8)
fn flood(@builtin(global_invocation_id) id: vec3u) {
    let reach = max((1 << u32(node::LEVELS - 1)) >> engine::step_index(), 1);
    let offset = offset_of(vec2i(id.xy));
    var best = vec4f();
    var least = FAR;
    for (var index = 0; index < 9; index++) {
        let site = texel_at(read::sites, vec2i(id.xy) + reach * (vec2i(index % 3, index / 3) - 1));
        if any(site.zw != vec2f()) && distance(site.xy, offset) < least {
            best = site;
            least = distance(site.xy, offset);
        }
    }
    textureStore(write::sites, id.xy, best);
}

@compute @workgroup_size(8, 8)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let depth = texel_at(read::depths, texel).x;
    let apart = distance_to(texel_at(read::sites, texel), offset_of(texel));
    textureStore(write::shoreline, id.xy, vec4f(select(-apart, apart, depth > 0.0), depth, 0.0, 0.0));
}
