// The layers of cartoon foam, each cut to an edge one pixel wide.
import package::toon::patterns::{foam_pattern, distortion};

// A long pixel is cut into up to this many pieces, or it would break thin lines into dashes.
const MAX_PIECES = 6.0;
// The pattern is foam above this.
const PATTERN_THRESHOLD = 0.5;
// Wired foam is multiplied by the first between the pattern's lines, and by the second more on them.
const WIRED_FLOOR = 0.45;
const WIRED_ON_LINES = 1.7;
// The dark layer is cut at this share of the threshold, so it outlines the light one.
const OUTLINE_THRESHOLD = 0.6;

// How much of the water each layer hides.
struct Layers {
    dark: f32,
    light: f32,
}

// How much is left of the pattern, and of the foam that is wired in or lies along a shore, once distance has faded them.
struct Shown {
    pattern: f32,
    foam: f32,
}

// A step that is antialiased by the field's gradient, as with `fwidth`. `values` holds the field at the pixel, and one
// pixel away along each of its axes.
fn smooth_cut(values: vec3f, threshold: f32) -> f32 {
    return saturate(0.5 + (values.x - threshold) / max(length(values.yz - values.x), 1e-5));
}

fn pattern_taps(p: Point, axes: mat2x2f) -> vec3f {
    return vec3f(foam_pattern(p), foam_pattern(point_beside(p, axes[0])), foam_pattern(point_beside(p, axes[1])));
}

fn layers_in(p: Point, axes: mat2x2f, shore: f32, shown: Shown, in: Inputs) -> Layers {
    var fixed = p;
    fixed.rest = p.world.xz;
    let light_push = distortion(fixed, in.distortion_strength, in.distortion_scale, in.distortion_speed);
    var dark_push = light_push;
    if in.separate_distortion {
        dark_push = distortion(fixed, in.dark_distortion_strength, in.dark_distortion_scale, in.dark_distortion_speed);
    }
    let light = pattern_taps(point_beside(fixed, light_push), axes);
    let dark = pattern_taps(point_beside(fixed, dark_push + 0.5 * in.foam_scale), axes);

    // Wired foam spreads along the pattern's lines first, so its edge is drawn in the same hand.
    let wired = vec3f(input::foam(p), input::foam(point_beside(p, axes[0])), input::foam(point_beside(p, axes[1])));
    let grown = max(wired, vec3f(shore)) * mix(vec3f(1.0), WIRED_FLOOR + WIRED_ON_LINES * light, 1.0 - saturate(wired * wired));
    let threshold = max(in.foam_threshold, 1e-3);
    return Layers(
        max(shown.pattern * smooth_cut(dark, PATTERN_THRESHOLD), shown.foam * smooth_cut(grown, OUTLINE_THRESHOLD * threshold)),
        max(shown.pattern * smooth_cut(light, PATTERN_THRESHOLD), shown.foam * smooth_cut(grown, threshold)),
    );
}

// Over a pixel that is seen along `direction`. `shore` is foam that is added to the input's.
fn layers_at(p: Point, direction: vec3f, shore: f32, shown: Shown, in: Inputs) -> Layers {
    let along = normalize(direction.xz + vec2f(1e-6, 0.0));
    let elongation = 1.0 + length(p.stretch);
    let pieces = clamp(round(0.5 * elongation * elongation), 1.0, MAX_PIECES);
    let axes = p.footprint * mat2x2f(along * elongation / pieces, vec2f(-along.y, along.x) / elongation);
    var mean = Layers();
    for (var piece = 0.5; piece < pieces; piece += 1.0) {
        var part = point_beside(p, (piece - 0.5 * pieces) * axes[0]);
        part.footprint *= inverseSqrt(pieces);
        let layers = layers_in(part, axes, shore, shown, in);
        mean.dark += layers.dark / pieces;
        mean.light += layers.light / pieces;
    }
    return mean;
}
