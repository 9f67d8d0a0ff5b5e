// The foam at a point: its pattern, carried by the flow, and the light on it.
import package::filters::phases::{phase_offset, phases};
import package::material::lace::{Foam, add_foam, layered_foam, patterned};
import package::material::light::{Light, sun_glitter};
import spume::math::PI;

// Water that is slower than this, in m/s, keeps one still pattern.
const CREEP = 0.15;

@if(!support_foam)
fn foam_on(p: Point, coverage: f32, flow: vec2f) -> Foam {
    return Foam();
}

@if(support_foam)
fn foam_on(p: Point, coverage: f32, flow: vec2f) -> Foam {
    if coverage < 1e-4 {
        return Foam();
    }
    let now = phases(input::flow_period());
    let moving = saturate(length(flow) / CREEP);
    // The fourth copy is the still one.
    let weights = vec4f(moving * now.weights, 1.0 - moving);
    var foam = Foam();
    for (var copy = select(3u, 0u, moving > 0.0); copy < select(3u, 4u, moving < 1.0); copy++) {
        let source = point_beside(p, phase_offset(now, min(copy, 2u), flow, 0.37 * input::foam_scale()) * f32(copy < 3u));
        let own = input::regions::pattern(source, p);
        foam = add_foam(foam, patterned(source, coverage), weights[copy] * (1.0 - own.a));
        foam = add_foam(foam, layered_foam(own.rgb / max(own.a, 1e-6), coverage), weights[copy] * own.a);
    }
    // Blending unlike copies greys them, so their contrast about the mean is put back.
    let mean = 0.85 * coverage;
    foam.opacity = saturate(mean + (foam.opacity - mean) * inverseSqrt(dot(weights, weights)));
    return foam;
}

fn foam_hiding(p: Point, foam: Foam) -> f32 {
    return foam.opacity * saturate(input::foam_opacity(p));
}

// Light wraps round foam and comes through it, so it is never black.
fn foam_radiance(p: Point, foam: Foam, normal: vec3f, eye: vec3f, light: Light) -> vec3f {
    let bumped = normalize(normal + vec3f(0.0, 0.3, 0.0) - 1.6 * vec3f(foam.relief.x, 0.0, foam.relief.y));
    let wrapped = saturate((dot(bumped, light.sun.direction) + 0.4) / 1.4);
    let lit = 1.4 * light.ambient + light.sun.irradiance * mix(0.15, 1.0, wrapped) / PI;
    let roughness = clamp(input::foam_roughness(p), 0.1, 1.0);
    let sheen = sun_glitter(bumped, eye, pow(roughness, 4.0), light.sun) * (1.0 - roughness);
    return input::foam_color(p).rgb * mix(0.8, 1.15, foam.thickness) * lit + sheen + input::foam_emissive(p).rgb;
}
