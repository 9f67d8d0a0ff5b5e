// Breaks a coverage into foam, by our own lace or by the artist's pattern.
import package::patterns::lattice::lattice;
import package::patterns::mip::level_for;

// How many times `foam_scale` a bake of our own lace spans.
const BAKED_REPEATS = 4.0;

struct Foam {
    // How much of the water it hides.
    opacity: f32,
    // 0 for a film, 1 for a heap.
    thickness: f32,
    // The slope of its relief, along X and Z.
    relief: vec2f,
    // How much air is in the water under it.
    bubbles: f32,
}

fn add_foam(sum: Foam, foam: Foam, weight: f32) -> Foam {
    return Foam(
        sum.opacity + weight * foam.opacity,
        sum.thickness + weight * foam.thickness,
        sum.relief + weight * foam.relief,
        sum.bubbles + weight * foam.bubbles,
    );
}

// At one repeat every `metres`, or as near to that as fits the scene's tile.
fn repeated(map: texture_2d<f32>, p: Point, rest: vec2f, metres: f32) -> vec4f {
    let lod = level_for(textureDimensions(map), vec2f(metres), p.footprint);
    return textureSampleLevel(map, engine::repeat_sampler, fract(lattice(p, rest, metres).at), lod);
}

// `pattern` holds dense, medium and sparse foam.
fn layered_foam(pattern: vec3f, coverage: f32) -> Foam {
    let weights = saturate(1.0 - abs(3.0 * coverage - vec3f(3.0, 2.0, 1.0)));
    let opacity = saturate(dot(weights, pattern));
    return Foam(opacity, opacity * coverage, vec2f(), saturate(1.5 * coverage) * (0.4 + 0.6 * pattern.r));
}

@if(wired::foam_pattern)
fn patterned(p: Point, coverage: f32) -> Foam {
    return layered_foam(input::foam_pattern(p).rgb, coverage);
}

@if(!wired::foam_pattern && foam_pattern)
fn patterned(p: Point, coverage: f32) -> Foam {
    return layered_foam(repeated(read::foam_image, p, p.rest, input::foam_scale()).rgb, coverage);
}

// The lace is fixed to the water at rest, so it bunches on crests and stretches in troughs.
@if(!wired::foam_pattern && !foam_pattern)
fn patterned(p: Point, coverage: f32) -> Foam {
    let scale = input::foam_scale();
    // The layers never line up, except in a bake, which must tile.
    let layers = scale * select(vec3f(4.3, 0.27, 1.4), BAKED_REPEATS / vec3f(1.0, 15.0, 3.0), determinant(p.frame) == 0.0);
    let broad = repeated(read::lace, p, p.rest.yx, layers.x);
    let lace = repeated(read::lace, p, p.rest + 0.3 * scale * broad.w * vec2f(1.0, 0.6), scale);
    let grain = repeated(read::lace, p, p.rest.yx + 0.05 * scale * lace.w, layers.y);

    // The broad pattern gathers the coverage into rafts without changing its mean.
    let gathered = coverage + 1.7 * coverage * (1.0 - coverage) * (broad.x - 0.5);
    // The threshold is soft, so thin foam is a translucent web. The powers keep its mean near 0.85 of the
    // coverage, which is what it turns into once the pattern has blurred to grey.
    let pattern = 0.5 + 0.8 * (lace.x - 0.5) + 0.5 * (grain.x - 0.5);
    let depth = (pattern - 1.0 + 1.25 * pow(gathered, 0.7)) / 0.7;
    let laced = pow(saturate(depth), 1.5) * saturate(30.0 * gathered);
    // Further off, only the broad pattern is left to cut the foam.
    let cut = saturate(0.5 + (broad.x + coverage - 1.0) / 0.8) * saturate(4.0 * coverage);
    let distant = 0.85 * mix(0.5 * (cut + gathered), gathered, smoothstep(0.05, 0.3, p.footprint / scale));
    let opacity = mix(laced, distant, smoothstep(0.01, 0.08, p.footprint / scale));

    var blurred = p;
    blurred.footprint += 0.015 * scale;
    let bubbles = saturate(1.5 * coverage) * (0.3 + 1.8 * repeated(read::lace, blurred, p.rest, layers.z).x * broad.x);
    return Foam(opacity, saturate(depth - 0.5), 1.2 * lace.yz + 1.2 * grain.zy, bubbles);
}
