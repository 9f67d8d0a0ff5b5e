// Reads the caustics, which `underwater/photons.wgsl` traces through the waves. They multiply the sunlight, about a mean
// of 1, and hold the shadows of bodies too.
//
// Each layer of the texture `caustics` is a window ahead of the eye, coarser than the last. Red is the light on the bed,
// by where it lands. The rest is the light at three depths, by where it would have entered flat water.
import spume::camera::camera;

const CAUSTIC_LEVELS: u32 = node::CAUSTIC_LEVELS;
// The finest window's side in metres, and how many times larger each next one is.
const FINEST_WINDOW = 16.0;
const WINDOW_RATIO = 3.0;
// A window's middle lies this share of its side ahead of a level eye.
const WINDOW_LEAD = 0.3;
// It fades into the next between these distances from its middle, where its edge is at 1.
const EDGE_START = 0.7;
const EDGE_END = 0.95;
// It also does so between these footprints, in its texels, before it would shimmer.
const FADE_START = 1.5;
const FADE_END = 4.0;
// In metres: the depths of green, blue and alpha, and that below which the bed has no caustics.
const PLANE_DEPTHS = vec3f(1.0, 3.0, 8.0);
const MAX_BED_DEPTH = 40.0;

struct Window {
    // Its least X and Z, and the side of a texel, in metres.
    corner: vec2f,
    texel: f32,
}

// It moves in whole texels, so that the same rays are traced as the eye moves.
fn caustic_window(level: u32, texels: u32) -> Window {
    let side = FINEST_WINDOW * pow(WINDOW_RATIO, f32(level));
    let texel = side / f32(texels);
    return Window(texel * round((camera().eye.xz + side * (WINDOW_LEAD * camera().forward.xz - 0.5)) / texel), texel);
}

fn window_weight(uv: vec2f) -> f32 {
    return 1.0 - smoothstep(EDGE_START, EDGE_END, length(2.0 * uv - 1.0));
}

fn sample_caustics(position: vec2f, footprint: f32) -> vec4f {
    let texels = textureDimensions(read::caustics).x;
    var sum = vec4f();
    var left = 1.0;
    for (var level = 0u; level < CAUSTIC_LEVELS && left > 0.0; level++) {
        let window = caustic_window(level, texels);
        let uv = (position - window.corner) / (window.texel * f32(texels));
        let weight = left * window_weight(uv) * (1.0 - smoothstep(FADE_START, FADE_END, footprint / window.texel));
        if weight > 0.0 {
            sum += weight * textureSampleLevel(read::caustics, engine::clamp_sampler, uv, level, 0.0);
        }
        left -= weight;
    }
    return sum + left;
}

fn caustics_on_bed(p: Point) -> f32 {
    return sample_caustics(p.world.xz, p.footprint).r;
}

// Where the sunlight at a position entered the water. `to_sun` is as refracted.
fn entry_point(position: vec3f, depth: f32, to_sun: vec3f) -> vec2f {
    return position.xz + depth * to_sun.xz / to_sun.y;
}

// On anything but the bed.
fn caustics_in_water(entry: vec2f, depth: f32, footprint: f32) -> f32 {
    let planes = sample_caustics(entry, footprint).gba;
    let above = vec3f(0.0, PLANE_DEPTHS.xy);
    let reached = saturate((depth - above) / (PLANE_DEPTHS - above));
    return mix(mix(mix(1.0, planes.x, reached.x), planes.y, reached.y), planes.z, reached.z);
}
