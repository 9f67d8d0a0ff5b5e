// Foam from an artist's pattern, which holds dense, medium and sparse foam in red, green and blue.
import package::material::foam_life::Life;
import package::material::foam_light::Foam;
import package::patterns::lattice::lattice;
import package::patterns::mip::level_for;

// Bubbles reach further than the foam: they are whole at a coverage of 1 over this.
const BUBBLES_BY_COVERAGE = 1.5;
// The share of them that does not follow the dense layer.
const EVEN_BUBBLES = 0.4;
// The mean opacity that a pattern is taken to have, over a coverage of 1.
const MEAN_OPACITY = 0.85;

fn layered_foam(pattern: vec3f, life: Life) -> Foam {
    let weights = saturate(1.0 - abs(3.0 * life.coverage - vec3f(3.0, 2.0, 1.0)));
    var foam = Foam();
    foam.opacity = saturate(dot(weights, pattern));
    foam.thickness = foam.opacity * life.thickness;
    foam.bubbles = saturate(BUBBLES_BY_COVERAGE * life.coverage) * (EVEN_BUBBLES + (1.0 - EVEN_BUBBLES) * pattern.r);
    return foam;
}

@if(wired::foam_pattern)
fn given_pattern(p: Point) -> vec3f {
    return input::foam_pattern(p).rgb;
}

@if(!wired::foam_pattern && foam_pattern)
fn given_pattern(p: Point) -> vec3f {
    let level = level_for(textureDimensions(read::foam_image), vec2f(input::foam_scale()), p.footprint);
    return textureSampleLevel(read::foam_image, engine::repeat_sampler, fract(lattice(p, p.rest, input::foam_scale()).at), level).rgb;
}

@if(HAS_OWN_LACE)
fn given_pattern(p: Point) -> vec3f {
    return vec3f();
}

// The pattern at `source` of the regions over `place`, laid over the input's. It is premultiplied, and its alpha is
// how much of our own lace it replaces.
fn artists_pattern(source: Point, place: Point) -> vec4f {
    let region = input::regions::pattern(source, place);
    return region + (1.0 - region.a) * vec4f(given_pattern(source), f32(node::HAS_OWN_LACE == 0));
}
