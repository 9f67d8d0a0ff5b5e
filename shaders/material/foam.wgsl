// The foam at a point: its pattern, carried along as a flow map carries a texture, and the light on it.
import package::filters::phases::{phase_offset, phases};
import package::material::lace::{Foam, MEAN_OPACITY, add_foam, layered_foam, patterned};
import package::material::light::Light;
import package::material::specular::sun_glitter;
import spume::math::PI;

// Less coverage than this is not drawn.
const MIN_COVERAGE = 1e-4;
// Water that is slower than this, in m/s, keeps one still pattern.
const MIN_FLOW = 0.15;
// Three copies of the pattern move, and this one does not.
const STILL_COPY = 3u;
// How far a copy jumps when it is renewed, as a share of `foam_scale`, so that the pattern does not pulse.
const PHASE_JUMP = 0.37;

// Foam lies flatter than the water under it by this much, and its relief tilts it by this much.
const FLATTENING = 0.3;
const BUMP_STRENGTH = 1.6;
// Wrap lighting: how far past its terminator the sun reaches, and the share that comes through to the far side.
const WRAP = 0.4;
const TRANSLUCENCY = 0.15;
// Foam gathers light from low in the sky too, which is brighter than its mean.
const AMBIENT_GAIN = 1.4;
// Multiply the colour of a film and of a heap.
const FILM_BRIGHTNESS = 0.8;
const HEAP_BRIGHTNESS = 1.15;
// Any smoother, and its sheen would be a glint.
const MIN_ROUGHNESS = 0.1;

@if(support_foam)
fn foam_on(p: Point, coverage: f32, flow: vec2f) -> Foam {
    if coverage < MIN_COVERAGE {
        return Foam();
    }
    let now = phases(input::flow_period());
    let moving = saturate(length(flow) / MIN_FLOW);
    let weights = vec4f(moving * now.weights, 1.0 - moving);
    let first = select(STILL_COPY, 0u, moving > 0.0);
    let end = select(STILL_COPY, STILL_COPY + 1u, moving < 1.0);
    var foam = Foam();
    for (var copy = first; copy < end; copy++) {
        let carried = phase_offset(now, min(copy, STILL_COPY - 1u), flow, PHASE_JUMP * input::foam_scale());
        let source = point_beside(p, carried * f32(copy < STILL_COPY));
        let region = input::regions::pattern(source, p);
        foam = add_foam(foam, patterned(source, coverage), weights[copy] * (1.0 - region.a));
        foam = add_foam(foam, layered_foam(region.rgb / max(region.a, 1e-6), coverage), weights[copy] * region.a);
    }
    // Blending unlike copies greys them, so their variance about the mean is put back.
    let mean = MEAN_OPACITY * coverage;
    foam.opacity = saturate(mean + (foam.opacity - mean) * inverseSqrt(dot(weights, weights)));
    return foam;
}

@if(!support_foam)
fn foam_on(p: Point, coverage: f32, flow: vec2f) -> Foam {
    return Foam();
}

// How much of what is under it the foam hides.
fn foam_alpha(p: Point, foam: Foam) -> f32 {
    return foam.opacity * saturate(input::foam_opacity(p));
}

// Light wraps round foam and comes through it, so it is never black.
fn foam_radiance(p: Point, foam: Foam, normal: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    let bumped = normalize(normal + vec3f(0.0, FLATTENING, 0.0) - BUMP_STRENGTH * vec3f(foam.relief.x, 0.0, foam.relief.y));
    let wrapped = saturate((dot(bumped, light.sun.direction) + WRAP) / (1.0 + WRAP));
    let lit = AMBIENT_GAIN * light.ambient + light.sun.irradiance * mix(TRANSLUCENCY, 1.0, wrapped) / PI;
    let roughness = clamp(input::foam_roughness(p), MIN_ROUGHNESS, 1.0);
    let sheen = sun_glitter(bumped, to_eye, pow(roughness, 4.0), light.sun) * (1.0 - roughness);
    let albedo = input::foam_color(p).rgb * mix(FILM_BRIGHTNESS, HEAP_BRIGHTNESS, foam.thickness);
    return albedo * lit + sheen + input::foam_emissive(p).rgb;
}
