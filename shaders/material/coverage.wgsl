// From the six foam inputs to one coverage: each has its gain, then they are blended, filtered, fitted and bent.
import spume::math::ramp;

const SOURCE_COUNT = 6u;

@if(support_foam)
fn sources(in: Inputs) -> array<f32, SOURCE_COUNT> {
    return array(
        in.whitecaps * in.whitecaps_gain,
        in.shore_foam * in.shore_foam_gain,
        in.flow_foam * in.flow_foam_gain,
        in.interaction_foam * in.interaction_foam_gain,
        in.particle_foam * in.particle_foam_gain,
        in.custom_foam * in.custom_foam_gain,
    );
}

@if(!support_foam)
fn sources(in: Inputs) -> array<f32, SOURCE_COUNT> {
    return array<f32, SOURCE_COUNT>();
}

// A screen takes the producers to cover the water independently.
fn blend(a: f32, given: f32) -> f32 {
    let b = saturate(given);
    switch input::foam_blend {
        case input::foam_blend::max: {
            return max(a, b);
        }
        case input::foam_blend::add: {
            return min(a + b, 1.0);
        }
        default: {
            return a + b - a * b;
        }
    }
}

fn blended(in: Inputs) -> f32 {
    let each = sources(in);
    return blend(blend(blend(blend(blend(saturate(each[0]), each[1]), each[2]), each[3]), each[4]), each[5]);
}

@if(!cubic_mask)
fn filtered(p: Point, in: Inputs) -> f32 {
    return blended(in);
}

// A cubic B-spline through a lattice, which hides the texels of any producer that is no coarser.
@if(cubic_mask)
fn filtered(p: Point, in: Inputs) -> f32 {
    let spacing = input::cubic_size();
    let within = fract(p.rest / spacing);
    var sum = 0.0;
    for (var tap = 0; tap < 16; tap++) {
        let offset = vec2f(vec2i(tap % 4, tap / 4) - 1) - within;
        let far = max(2.0 - abs(offset), vec2f());
        let near = max(1.0 - abs(offset), vec2f());
        let weights = (far * far * far - 4.0 * near * near * near) / 6.0;
        sum += weights.x * weights.y * blended(inputs(point_beside(p, spacing * offset)));
    }
    return sum;
}

fn foam_coverage(p: Point, in: Inputs) -> f32 {
    let fitted = ramp(in.mask_fit.x, in.mask_fit.y, filtered(p, in));
    return select(0.0, pow(fitted, in.mask_power), fitted > 0.0 && input::support_foam);
}

// As the manifest's `legend` gives them.
fn strongest_source_color(in: Inputs) -> vec3f {
    var colors = array(vec3f(1, 0, 0), vec3f(1, 1, 0), vec3f(0, 1, 0), vec3f(0, 1, 1), vec3f(0, 0.1, 1), vec3f(1, 0, 1));
    var each = sources(in);
    var strongest = 0u;
    for (var index = 1u; index < SOURCE_COUNT; index++) {
        strongest = select(strongest, index, each[index] > each[strongest]);
    }
    return colors[strongest];
}
