// The Material's foam, from the patterns that `material/baked.wgsl` draws.
import package::filters::phases::{phase_offset, phases};
import package::material::coverage::{blend, foam_coverage};
import package::material::foam_air::air_under;
import package::material::foam_life::{Life, UNKNOWN, life_of, undrained};
import package::material::foam_light::Foam;

// Less coverage than this is not drawn.
const MIN_COVERAGE = 2e-3;
// A pattern is carried wholly by a flow of this speed, in m/s.
const FULL_FLOW = 0.15;
// Its copies lie this many `foam_scale`s apart.
const SEPARATION = 0.37;
// Where a pixel is narrower than this share of `foam_scale`, the pattern's texels would show as a blur. So its soft edges are
// broken by a copy that is this many times smaller, by this much, and steepened by up to this factor.
const BLURRED_SHARE = 0.008;
const DETAIL = 6.3;
const DETAIL_GAIN = 1.5;
const STEEPENING = 1.6;

// The foam that was baked, joined by that of the sources which are code. Their age is guessed.
fn life_at(p: Point, in: Inputs) -> Life {
    let live = life_of(foam_coverage(p, in), UNKNOWN, UNKNOWN);
    let baked = Life(in.baked_life.x, in.baked_life.y, in.baked_life.z);
    let share = live.coverage * live.coverage / max(live.coverage * live.coverage + baked.coverage * baked.coverage, 1e-12);
    return Life(blend(baked.coverage, live.coverage), mix(baked.thickness, live.thickness, share), mix(baked.oldness, live.oldness, share));
}

// Dense, medium and sparse foam, and in alpha the halo round it.
@if(wired::foam_pattern)
fn layers_at(p: Point, thickness: f32) -> vec4f {
    let pattern = input::foam_pattern(p).rgb;
    return vec4f(pattern, pattern.r);
}

@if(!wired::foam_pattern)
fn layers_at(p: Point, thickness: f32) -> vec4f {
    return mix(input::thin_foam(p), input::thick_foam(p), thickness);
}

fn opacity_of(layers: vec4f, life: Life) -> f32 {
    return saturate(dot(saturate(1.0 - abs(3.0 * life.coverage - vec3f(3.0, 2.0, 1.0))), layers.rgb)) * undrained(life);
}

@if(wired::foam_pattern)
fn with_detail(p: Point, layers: vec4f) -> vec4f {
    return layers;
}

// It leaves clear water clear and solid foam solid.
@if(!wired::foam_pattern)
fn with_detail(p: Point, layers: vec4f) -> vec4f {
    let nearness = saturate(1.0 - p.footprint / (BLURRED_SHARE * input::foam_scale()));
    if nearness == 0.0 {
        return layers;
    }
    let detail = input::thin_foam(point_at(DETAIL * p.rest, DETAIL * p.footprint)).g - input::thin_foam(point_at(p.rest, input::foam_scale())).g;
    let softness = 2.0 * layers.rgb * (1.0 - layers.rgb);
    return vec4f(saturate(layers.rgb + nearness * softness * (DETAIL_GAIN * detail + STEEPENING * (layers.rgb - 0.5))), layers.a);
}

@if(!given::flow)
fn carried_layers(p: Point, thickness: f32, flow: vec2f) -> vec4f {
    return layers_at(p, thickness);
}

// Blending unlike copies greys them, so their variance about the mean is put back.
@if(given::flow)
fn carried_layers(p: Point, thickness: f32, flow: vec2f) -> vec4f {
    let moving = saturate(length(flow) / FULL_FLOW);
    let still = layers_at(p, thickness);
    if moving == 0.0 {
        return still;
    }
    var whole = p;
    whole.footprint = input::foam_scale();
    let mean = layers_at(whole, thickness);
    let now = phases(input::flow_period());
    var sum = (1.0 - moving) * (still - mean);
    for (var phase = 0u; phase < 3u; phase++) {
        let source = point_beside(p, phase_offset(now, phase, flow, SEPARATION * input::foam_scale()));
        sum += moving * now.weights[phase] * (layers_at(source, thickness) - mean);
    }
    return saturate(mean + sum * inverseSqrt((1.0 - moving) * (1.0 - moving) + 0.5 * moving * moving));
}

fn foam_at(p: Point, in: Inputs) -> Foam {
    let life = life_at(p, in);
    var foam = Foam();
    if life.coverage < MIN_COVERAGE {
        return foam;
    }
    let layers = with_detail(p, carried_layers(p, life.thickness, in.flow));
    let lumps = input::foam_lumps(p) * life.thickness;
    foam.opacity = opacity_of(layers, life);
    foam.thickness = life.thickness;
    foam.bubbles = air_under(life, layers.a);
    foam.relief = input::foam_relief(p) * lumps.xy;
    foam.shadow = saturate(input::foam_relief(p)) * lumps.z;
    foam.occlusion = saturate(input::foam_relief(p)) * lumps.w;
    return foam;
}

// It has drained, so it has no thickness.
fn stranded_foam(p: Point) -> Foam {
    var life = Life();
    life.coverage = saturate(input::stranded_foam(p));
    var foam = Foam();
    foam.opacity = opacity_of(layers_at(p, 0.0), life);
    return foam;
}
