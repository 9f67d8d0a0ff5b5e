// Both images are copied into one array, so that a region costs the Material one binding.
import package::patterns::mip::level_for;
import spume::math::{ease, turning};

const SIZE: u32 = input::resolution;

fn resampled(map: texture_2d<f32>, texel: vec2u) -> vec4f {
    let lod = level_for(textureDimensions(map), vec2f(1.0), 1.0 / f32(SIZE));
    return textureSampleLevel(map, engine::clamp_sampler, (vec2f(texel) + 0.5) / f32(SIZE), lod);
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let pattern = resampled(read::pattern, id.xy);
    textureStore(write::maps, id.xy, 0, vec4f(pattern.rgb * pattern.a, pattern.a));
    // Up the image is towards -Z. Slopes, unlike normals, can be averaged.
    let normal = 2.0 * resampled(read::normal, id.xy).xyz - 1.0;
    let green = select(1.0, -1.0, input::normal_green == input::normal_green::down);
    textureStore(write::maps, id.xy, 1, vec4f(vec2f(-normal.x, green * normal.y) / max(normal.z, 0.1) * node::HAS_NORMAL, 0.0, 0.0));
}

fn local(place: vec2f) -> vec2f {
    return turning(-input::rotation()) * (place - input::center());
}

fn weight_at(p: Point) -> f32 {
    let inside = 0.5 * input::size() - abs(local(p.world.xz));
    return ease(0.0, input::edge_width(), min(inside.x, inside.y));
}

fn map_at(p: Point, layer: u32) -> vec4f {
    let span = select(input::size(), vec2f(input::scale()), input::scale() > 0.0);
    let lod = level_for(vec2u(SIZE), span, p.footprint);
    return textureSampleLevel(read::maps, engine::repeat_sampler, local(p.rest) / span + 0.5, layer, lod);
}

fn out_regions_pattern(p: Point, place: Point) -> vec4f {
    let under = input::regions::pattern(p, place);
    if weight_at(place) == 0.0 {
        return under;
    }
    let own = weight_at(place) * map_at(p, 0u);
    return own + (1.0 - own.a) * under;
}

fn out_regions_slope(p: Point) -> vec2f {
    let under = input::regions::slope(p);
    if weight_at(p) == 0.0 || node::HAS_NORMAL == 0 {
        return under;
    }
    return mix(under, input::normal_strength(p) * (turning(input::rotation()) * map_at(p, 1u).xy), weight_at(p));
}

fn out_area(p: Point) -> vec4f {
    return vec4f(input::center(), input::size());
}
