// What the Material hands on.

import package::material::foam::foam_coverage;
import spume::waves::{displaced, undisplaced};

// Samples are weighted down by their brightness, so that one glint does not whiten a whole pixel.
fn out_view_pixel(at: vec2u) -> vec4f {
    var sum = vec4f();
    for (var index = 0u; index < input::supersampling * input::supersampling; index++) {
        let within = vec2u(index % input::supersampling, index / input::supersampling);
        let color = textureLoad(read::picture, at * input::supersampling + within, 0);
        sum += color / (2.0 + color.g);
    }
    return sum / sum.a;
}

fn out_coverage(p: Point) -> f32 {
    return foam_coverage(inputs(displaced(p, input::waves::surface(undisplaced(p)))));
}
