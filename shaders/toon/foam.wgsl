// The layers of cartoon foam, each cut to an edge one pixel wide.
import package::toon::patterns::{foam_pattern, wiggle};

// How much of the water each layer hides.
struct Layers {
    dark: f32,
    light: f32,
}

// `values` holds a field at the pixel, and one pixel away along each of its axes.
fn over(values: vec3f, threshold: f32) -> f32 {
    return saturate(0.5 + (values.x - threshold) / max(length(values.yz - values.x), 1e-5));
}

// A pixel's long and short axes on the water, which is seen along `direction`.
fn pixel_axes(direction: vec3f, facing: vec3f, width: f32) -> mat2x2f {
    let along = normalize(direction.xz + vec2f(1e-6, 0.0));
    return width * mat2x2f(along / max(abs(dot(direction, facing)), 0.06), vec2f(-along.y, along.x));
}

fn pattern_round(p: Point, axes: mat2x2f) -> vec3f {
    return vec3f(foam_pattern(p), foam_pattern(point_beside(p, axes[0])), foam_pattern(point_beside(p, axes[1])));
}

// `shore` is foam that is added to the input's.
fn layers_at(p: Point, axes: mat2x2f, shore: f32, in: Inputs) -> Layers {
    var fixed = p;
    fixed.rest = p.world.xz;
    let light_push = wiggle(fixed, in.distortion_strength, in.distortion_scale, in.distortion_speed);
    var dark_push = light_push;
    if in.separate_distortion {
        dark_push = wiggle(fixed, in.dark_distortion_strength, in.dark_distortion_scale, in.dark_distortion_speed);
    }
    let light = pattern_round(point_beside(fixed, light_push), axes);
    let dark = pattern_round(point_beside(fixed, dark_push + 0.5 * in.foam_scale), axes);

    // Wired foam spreads along the pattern's lines first, so its edge is drawn in the same hand.
    let wired = vec3f(input::foam(p), input::foam(point_beside(p, axes[0])), input::foam(point_beside(p, axes[1])));
    let grown = max(wired, vec3f(shore)) * mix(vec3f(1.0), 0.45 + 1.7 * light, 1.0 - saturate(wired * wired));
    let threshold = max(in.foam_threshold, 1e-3);
    return Layers(max(over(dark, 0.5), over(grown, 0.6 * threshold)), max(over(light, 0.5), over(grown, threshold)));
}
