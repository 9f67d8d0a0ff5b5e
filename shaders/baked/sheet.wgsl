// Reads a sheet: a grid of frames in one image, each with a gutter round it so that filtering stays within the frame.
//
// The engines' height queries do what `out_exact` and `out_weight` do, so a change here is a change to each of them.
import spume::math::ease;

// A tile's lookups drift by up to four times this share of it, in two waves along each axis. These are their radians
// for each tile along X and Z. So no repeat lies a whole tile from the last, and the waves stretch by a tenth or so.
const DRIFT = 0.06;
const DRIFT_ALONG_X = vec4f(1.3, -0.53, 0.61, 1.57);
const DRIFT_ALONG_Z = vec4f(0.71, 1.87, -1.39, 0.83);
// A patch fades in over this share of its shorter side.
const BLEND_SHARE = 0.15;

const CONTENT = input::cell - 2.0 * input::gutter;
const FRAMES = input::grid.x * input::grid.y;

// In the sheet's own widths, from its middle.
fn offset_of(p: Point) -> vec2f {
    return (select(p.rest, p.world.xz, input::is_fixed) - input::shift() - input::center) / input::size;
}

// In texels from the corner of a frame.
fn texel_of(p: Point) -> vec2f {
    var at = offset_of(p);
    if input::drifts {
        let waves = DRIFT * (1.0 - cos(DRIFT_ALONG_X * at.x + DRIFT_ALONG_Z * at.y));
        at += waves.xz + waves.yw;
    }
    return input::gutter + CONTENT * select(saturate(at + 0.5), fract(at + 0.5), input::repeats);
}

struct Frames {
    // The corners of this frame and of the next, in texels.
    now: vec2f,
    next: vec2f,
    share: f32,
}

fn corner_of(frame: f32) -> vec2f {
    let row = floor((frame + 0.5) / input::grid.x);
    return vec2f(frame - row * input::grid.x, row) * input::cell;
}

fn frames_now() -> Frames {
    let position = fract(seconds() / input::seconds) * FRAMES;
    let frame = min(floor(position), FRAMES - 1.0);
    return Frames(corner_of(frame), corner_of(select(0.0, frame + 1.0, frame + 1.0 < FRAMES)), position - frame);
}

fn upright(texel: vec2f) -> vec2f {
    return vec2f(texel.x, select(texel.y, input::cell.y * input::grid.y - texel.y, input::is_bottom_up));
}

fn sampled(texel: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(read::sheet, engine::repeat_sampler, upright(texel) / (input::cell * input::grid), level);
}

fn out_filtered(p: Point) -> vec4f {
    let texel_size = input::size / CONTENT;
    let wanted = log2(max(p.footprint * inverseSqrt(texel_size.x * texel_size.y), 1.0));
    // Filtering reaches half a texel of its level into the gutter. With no gutter, the image itself repeats.
    let coarsest = select(log2(max(input::gutter, 1.0)) + 1.0, log2(input::cell.x), input::gutter == 0.0);
    let level = min(wanted, coarsest);
    let texel = texel_of(p);
    let frames = frames_now();
    var stored = sampled(frames.now + texel, level);
    if FRAMES > 1.0 {
        stored = mix(stored, sampled(frames.next + texel, level), frames.share);
    }
    return mix(mix(input::low, input::high, stored), input::mean, select(0.0, saturate(wanted - coarsest), input::repeats));
}

fn loaded(texel: vec2f) -> vec4f {
    return textureLoad(read::sheet, vec2i(upright(texel + 0.5)), 0);
}

fn bilinear(texel: vec2f) -> vec4f {
    let first = floor(texel - 0.5);
    let share = texel - 0.5 - first;
    let upper = mix(loaded(first), loaded(first + vec2f(1.0, 0.0)), share.x);
    return mix(upper, mix(loaded(first + vec2f(0.0, 1.0)), loaded(first + 1.0), share.x), share.y);
}

// Some GPUs round what they filter to the texture's own 8 bits, which would move the surface by centimetres.
fn out_exact(p: Point) -> vec4f {
    let texel = texel_of(p);
    let frames = frames_now();
    var stored = bilinear(frames.now + texel);
    if FRAMES > 1.0 {
        stored = mix(stored, bilinear(frames.next + texel), frames.share);
    }
    return mix(input::low, input::high, stored);
}

// 1 well inside the sheet's area, and 0 from its edge on.
fn out_weight(p: Point) -> f32 {
    let inside = (0.5 - abs(offset_of(p))) * input::size / (BLEND_SHARE * min(input::size.x, input::size.y));
    return ease(0.0, 1.0, inside.x) * ease(0.0, 1.0, inside.y);
}
