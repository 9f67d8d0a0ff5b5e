// Blends the two frames that are loaded into maps with mips. Row 0 is the centre and size, and row 1 the
// frame's time, the frame rate, the resolution and what rounding took from that time. Each texel then has
// two rows of half floats, one for each frame.
import package::scene::clock::seconds_since;
import spume::waves::{Statistics, Surface};

fn header(row: u32) -> vec4f {
    return bitcast<vec4f>(read::frames[row]);
}

fn maps_of(row: vec4u) -> mat2x4f {
    return mat2x4f(vec4f(unpack2x16float(row.x), unpack2x16float(row.y)), vec4f(unpack2x16float(row.z), unpack2x16float(row.w)));
}

@compute @workgroup_size(8, 8)
fn blend(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(write::maps).x;
    if any(id.xy >= vec2u(side)) {
        return;
    }
    let first = 2u + 2u * (id.y * side + id.x);
    let now = maps_of(read::frames[first]);
    let change = maps_of(read::frames[first + 1u]) - now;
    let blended = now + change * saturate((seconds_since(header(1u).x) - header(1u).w) * header(1u).y);
    textureStore(write::maps, id.xy, 0, blended[0]);
    textureStore(write::maps, id.xy, 1, blended[1]);
    textureStore(write::maps, id.xy, 2, change[0] * header(1u).y);
    // Squares, whose mips give the statistics.
    textureStore(write::maps, id.xy, 3, vec4f(blended[0].y * blended[0].y, dot(blended[1].xy, blended[1].xy), 0.0, 0.0));
}

fn size() -> vec2f {
    return max(header(0u).zw, vec2f(1e-3));
}

fn texel() -> vec2f {
    return size() / vec2f(textureDimensions(read::maps));
}

fn map_at(rest: vec2f, footprint: f32, layer: u32) -> vec4f {
    let lod = log2(max(footprint / max(texel().x, texel().y), 1.0));
    return textureSampleLevel(read::maps, engine::repeat_sampler, fract((rest - header(0u).xy) / size() + 0.5), layer, lod);
}

fn out_waves_surface(p: Point) -> Surface {
    let step = max(texel(), vec2f(p.footprint));
    var along_x = (map_at(p.rest + vec2f(step.x, 0.0), p.footprint, 0u) - map_at(p.rest - vec2f(step.x, 0.0), p.footprint, 0u)).xyz / (2.0 * step.x);
    var along_z = (map_at(p.rest + vec2f(0.0, step.y), p.footprint, 0u) - map_at(p.rest - vec2f(0.0, step.y), p.footprint, 0u)).xyz / (2.0 * step.y);
    // The baked slopes are sharper than any difference of heights.
    let slopes = map_at(p.rest, p.footprint, 1u).xy;
    along_x.y = dot(slopes, along_x.xz + vec2f(1.0, 0.0));
    along_z.y = dot(slopes, along_z.xz + vec2f(0.0, 1.0));
    return Surface(map_at(p.rest, p.footprint, 0u).xyz, along_x, along_z);
}

fn out_waves_velocity(p: Point) -> vec3f {
    return map_at(p.rest, p.footprint, 2u).xyz;
}

fn out_waves_statistics(p: Point) -> Statistics {
    let whole = map_at(p.rest, 1e9, 3u);
    let slopes = map_at(p.rest, p.footprint, 1u).xy;
    var statistics = Statistics();
    statistics.lost.slope = max(map_at(p.rest, p.footprint, 3u).y - dot(slopes, slopes), 0.0);
    statistics.kept = spume::waves::Variance(whole.x, max(whole.y - statistics.lost.slope, 0.0), max(whole.y - statistics.lost.slope, 0.0));
    // A bake does not know its wind. A real sea has about as much slope again in its ripples.
    statistics.ripple_slope = whole.y;
    return statistics;
}

fn out_foam(p: Point) -> f32 {
    return map_at(p.rest, p.footprint, 1u).z;
}
