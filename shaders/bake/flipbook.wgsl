// Flipbook: plays baked waves. It blends the two frames that are loaded into textures with mips, and reads those.
//
// The buffer `frames` starts with two rows of header. Each texel then has two rows of half floats, one for each frame.

import package::scene::clock::seconds_since;
import spume::waves::{Statistics, Surface, Variance};

const HEADER_ROWS = 2u;

// The layers of `maps`.
const DISPLACEMENT_LAYER = 0u;
// The slopes along X and Z, and the foam.
const SURFACE_LAYER = 1u;
const VELOCITY_LAYER = 2u;
// The squares of the height and of the slope, whose mips give the statistics.
const SQUARES_LAYER = 3u;

// A footprint that reads the last mip, which is the mean over the bake.
const WHOLE_BAKE = 1e9;

struct Header {
    // In metres.
    center: vec2f,
    size: vec2f,
    // The first frame's time, and what rounding to a float took from it.
    seconds: f32,
    seconds_remainder: f32,
    fps: f32,
}

fn header() -> Header {
    let area = bitcast<vec4f>(read::frames[0]);
    let timing = bitcast<vec4f>(read::frames[1]);
    return Header(area.xy, max(area.zw, vec2f(1e-3)), timing.x, timing.w, timing.y);
}

struct Frame {
    displacement: vec4f,
    surface: vec4f,
}

fn unpack_frame(row: vec4u) -> Frame {
    return Frame(vec4f(unpack2x16float(row.x), unpack2x16float(row.y)), vec4f(unpack2x16float(row.z), unpack2x16float(row.w)));
}

@compute @workgroup_size(8, 8)
fn blend_frames(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(write::maps).x;
    if any(id.xy >= vec2u(side)) {
        return;
    }
    let row = HEADER_ROWS + 2u * (id.y * side + id.x);
    let first = unpack_frame(read::frames[row]);
    let second = unpack_frame(read::frames[row + 1u]);
    let t = saturate((seconds_since(header().seconds) - header().seconds_remainder) * header().fps);
    let movement = second.displacement - first.displacement;
    let displacement = first.displacement + movement * t;
    let surface = first.surface + (second.surface - first.surface) * t;
    textureStore(write::maps, id.xy, DISPLACEMENT_LAYER, displacement);
    textureStore(write::maps, id.xy, SURFACE_LAYER, surface);
    textureStore(write::maps, id.xy, VELOCITY_LAYER, movement * header().fps);
    textureStore(write::maps, id.xy, SQUARES_LAYER, vec4f(displacement.y * displacement.y, dot(surface.xy, surface.xy), 0.0, 0.0));
}

fn texel_size() -> vec2f {
    return header().size / vec2f(textureDimensions(read::maps));
}

fn sample_layer(rest: vec2f, footprint: f32, layer: u32) -> vec4f {
    let lod = log2(max(footprint / max(texel_size().x, texel_size().y), 1.0));
    let uv = fract((rest - header().center) / header().size + 0.5);
    return textureSampleLevel(read::maps, engine::repeat_sampler, uv, layer, lod);
}

fn displacement_at(rest: vec2f, footprint: f32) -> vec3f {
    return sample_layer(rest, footprint, DISPLACEMENT_LAYER).xyz;
}

fn out_waves_surface(p: Point) -> Surface {
    let step = max(texel_size(), vec2f(p.footprint));
    let x = vec2f(step.x, 0.0);
    let z = vec2f(0.0, step.y);
    var along_x = (displacement_at(p.rest + x, p.footprint) - displacement_at(p.rest - x, p.footprint)) / (2.0 * step.x);
    var along_z = (displacement_at(p.rest + z, p.footprint) - displacement_at(p.rest - z, p.footprint)) / (2.0 * step.y);
    // The baked slopes are sharper than any difference of heights.
    let slopes = sample_layer(p.rest, p.footprint, SURFACE_LAYER).xy;
    along_x.y = dot(slopes, along_x.xz + vec2f(1.0, 0.0));
    along_z.y = dot(slopes, along_z.xz + vec2f(0.0, 1.0));
    return Surface(displacement_at(p.rest, p.footprint), along_x, along_z);
}

fn out_waves_velocity(p: Point) -> vec3f {
    return sample_layer(p.rest, p.footprint, VELOCITY_LAYER).xyz;
}

// What a footprint loses is the mean of the square less the square of the mean.
fn out_waves_statistics(p: Point) -> Statistics {
    let mean_squares = sample_layer(p.rest, WHOLE_BAKE, SQUARES_LAYER);
    let height_variance = mean_squares.x;
    let slope_variance = mean_squares.y;
    let slopes = sample_layer(p.rest, p.footprint, SURFACE_LAYER).xy;
    var statistics = Statistics();
    statistics.lost.slope = max(sample_layer(p.rest, p.footprint, SQUARES_LAYER).y - dot(slopes, slopes), 0.0);
    let kept_slope = max(slope_variance - statistics.lost.slope, 0.0);
    statistics.kept = Variance(height_variance, kept_slope, kept_slope);
    // A bake does not know its wind. A real sea has about as much slope again in its ripples.
    statistics.ripple_slope = slope_variance;
    return statistics;
}

fn out_foam(p: Point) -> f32 {
    return sample_layer(p.rest, p.footprint, SURFACE_LAYER).z;
}
