// Temporal anti-aliasing, after Karis 2014. The camera is jittered by under a pixel in each frame, and each picture is
// blended with the last result, read where its motion vector says that it was.
import package::packing::HALF_MAX;
import package::probes::encoding::{finite_color, for_screen};
import spume::math::finite_or_zero;

// The history is clipped to this many deviations from the mean of the 3 × 3 pixels round it. More is steadier, and ghosts.
const CLIP_DEVIATIONS = 1.25;
// A pixel is on an outline if the logarithm of the distance bends by this much across it. A plane's hardly bends.
const OUTLINE_BEND = 0.08;
// This frame's share on an outline, where steps would crawl.
const OUTLINE_FRESHNESS = 0.1;
// A view that asks for this much or more is never overruled, since it knows that its motion is not described.
const UNFILTERED = 0.5;

@compute @workgroup_size(16, 8)
fn store_current(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        textureStore(write::current, id.xy, clamp(finite_color(id.xy), vec4f(0.0), vec4f(HALF_MAX)));
    }
}

fn beside(at: vec2u, offset: vec2i) -> vec2i {
    return clamp(vec2i(at) + offset, vec2i(), vec2i(engine::viewport()) - 1);
}

// Colours are blended as a screen would show them, or one glint would outweigh many frames.
fn compress(light: vec3f) -> vec3f {
    return light / (1.0 + scene::exposure() * max(light.r, max(light.g, light.b)));
}

fn expand(color: vec3f) -> vec3f {
    return color / max(1.0 - scene::exposure() * max(color.r, max(color.g, color.b)), 1.0 / HALF_MAX);
}

struct Motion {
    pixels: vec2f,
    freshness: f32,
}

fn nearer(a: vec4f, b: vec4f) -> vec4f {
    return select(a, b, b.w < a.w);
}

// An outline moves with what is in front.
fn motion_at(at: vec2u) -> Motion {
    let here = textureLoad(read::motion, at, 0);
    let left = textureLoad(read::motion, beside(at, vec2i(-1, 0)), 0);
    let right = textureLoad(read::motion, beside(at, vec2i(1, 0)), 0);
    let above = textureLoad(read::motion, beside(at, vec2i(0, -1)), 0);
    let below = textureLoad(read::motion, beside(at, vec2i(0, 1)), 0);
    let bend = max(abs(left.w + right.w - 2.0 * here.w), abs(above.w + below.w - 2.0 * here.w));
    if bend < OUTLINE_BEND || here.z >= UNFILTERED {
        return Motion(here.xy, here.z);
    }
    return Motion(nearer(nearer(nearer(left, right), nearer(above, below)), here).xy, min(here.z, OUTLINE_FRESHNESS));
}

fn history_tap(position: vec2f) -> vec4f {
    return textureSampleLevel(read::history, engine::clamp_sampler, position / vec2f(engine::viewport()), 0.0);
}

// By a Catmull-Rom spline, which blurs far less than a bilinear tap. Its two inner texels along each axis share a tap,
// and its four corners weigh too little to read.
fn history_at(position: vec2f) -> vec4f {
    let first = floor(position - 0.5) + 0.5;
    let t = position - first;
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let inner = 1.0 - before - after;
    let middle = first + t * (0.5 + t * (2.0 - 1.5 * t)) / inner;
    let sum = inner.x * inner.y * history_tap(middle)
        + inner.y * (before.x * history_tap(vec2f(first.x - 1.0, middle.y)) + after.x * history_tap(vec2f(first.x + 2.0, middle.y)))
        + inner.x * (before.y * history_tap(vec2f(middle.x, first.y - 1.0)) + after.y * history_tap(vec2f(middle.x, first.y + 2.0)));
    return max(sum / (inner.x + inner.y - inner.x * inner.y), vec4f());
}

// What the pixels round this one do not look like can no longer be there.
fn clip_to_neighbours(color: vec3f, at: vec2u) -> vec3f {
    var sum = vec3f();
    var squares = vec3f();
    for (var tap = 0; tap < 9; tap++) {
        let neighbour = compress(textureLoad(read::current, beside(at, vec2i(tap % 3, tap / 3) - 1), 0).rgb);
        sum += neighbour;
        squares += neighbour * neighbour;
    }
    let mean = sum / 9.0;
    let reach = CLIP_DEVIATIONS * sqrt(max(squares / 9.0 - mean * mean, vec3f()));
    return clamp(color, mean - reach, mean + reach);
}

@compute @workgroup_size(16, 8)
fn blend_history(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= engine::viewport()) {
        return;
    }
    var light = textureLoad(read::current, id.xy, 0).rgb;
    let motion = motion_at(id.xy);
    let position = vec2f(id.xy) + 0.5 - motion.pixels;
    if motion.freshness < 1.0 && all(position >= vec2f()) && all(position <= vec2f(engine::viewport())) {
        let history = history_at(position);
        // Alpha is 0 in a texture that a resize has just made.
        let freshness = mix(1.0, motion.freshness, saturate(history.a));
        light = expand(mix(clip_to_neighbours(compress(history.rgb), id.xy), compress(light), freshness));
    }
    textureStore(write::history, id.xy, finite_or_zero(vec4f(light, 1.0)));
}

@if(is_enlarged)
fn filtered_at(at: vec2u) -> vec4f {
    return history_at((vec2f(at) + 0.5) * vec2f(engine::viewport()) / vec2f(engine::step_size().xy));
}

@if(!is_enlarged)
fn filtered_at(at: vec2u) -> vec4f {
    return textureLoad(read::history, at, 0);
}

@compute @workgroup_size(16, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::step_size().xy) {
        textureStore(write::display, id.xy, for_screen(filtered_at(id.xy).rgb, id.xy));
    }
}

@compute @workgroup_size(16, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::step_size().xy) {
        textureStore(write::linear, id.xy, filtered_at(id.xy));
    }
}
