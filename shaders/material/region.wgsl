// The Foam Region node: a rectangle with a foam pattern and a normal map of its own, laid over the regions before it.
// Both images are copied into one array, so that a region costs the Material one binding.
import package::patterns::mip::level_for;
import spume::math::{ease, turning};

const SIZE: u32 = input::resolution;
// The layers of `maps`.
const PATTERN = 0u;
const SLOPE = 1u;
// Bounds the slope of a normal that lies nearly flat.
const MIN_NORMAL_Z = 0.1;

fn resampled(map: texture_2d<f32>, texel: vec2u) -> vec4f {
    let lod = level_for(textureDimensions(map), vec2f(1.0), 1.0 / f32(SIZE));
    return textureSampleLevel(map, engine::clamp_sampler, (vec2f(texel) + 0.5) / f32(SIZE), lod);
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let pattern = resampled(read::pattern, id.xy);
    textureStore(write::maps, id.xy, PATTERN, vec4f(pattern.rgb * pattern.a, pattern.a));
    // Up the image is towards -Z. Slopes, unlike normals, can be averaged.
    let normal = 2.0 * resampled(read::normal, id.xy).xyz - 1.0;
    let green = select(1.0, -1.0, input::normal_green == input::normal_green::down);
    let slope = vec2f(-normal.x, green * normal.y) / max(normal.z, MIN_NORMAL_Z) * node::HAS_NORMAL;
    textureStore(write::maps, id.xy, SLOPE, vec4f(slope, 0.0, 0.0));
}

fn to_local(position: vec2f) -> vec2f {
    return turning(-input::rotation()) * (position - input::center());
}

fn weight_at(p: Point) -> f32 {
    let inside = 0.5 * input::size() - abs(to_local(p.world.xz));
    return ease(0.0, input::edge_width(), min(inside.x, inside.y));
}

fn map_at(p: Point, layer: u32) -> vec4f {
    let span = select(input::size(), vec2f(input::scale()), input::scale() > 0.0);
    let lod = level_for(vec2u(SIZE), span, p.footprint);
    return textureSampleLevel(read::maps, engine::repeat_sampler, to_local(p.rest) / span + 0.5, layer, lod);
}

fn out_regions_pattern(p: Point, place: Point) -> vec4f {
    let under = input::regions::pattern(p, place);
    if weight_at(place) == 0.0 {
        return under;
    }
    let own = weight_at(place) * map_at(p, PATTERN);
    return own + (1.0 - own.a) * under;
}

fn out_regions_slope(p: Point) -> vec2f {
    let under = input::regions::slope(p);
    if weight_at(p) == 0.0 || node::HAS_NORMAL == 0 {
        return under;
    }
    return mix(under, input::normal_strength(p) * (turning(input::rotation()) * map_at(p, SLOPE).xy), weight_at(p));
}

fn out_area(p: Point) -> vec4f {
    return vec4f(input::center(), input::size());
}
