// From the foam inputs to lace on the water, and the light on it.

import package::material::light::Light;
import spume::math::PI;

const LACE_SIZE: f32 = node::LACE_SIZE;

// The producers cover the water independently.
fn foam_coverage(in: Inputs) -> f32 {
    return 1.0 - (1.0 - saturate(in.whitecaps * in.whitecaps_gain)) * (1.0 - saturate(in.custom_foam * in.custom_foam_gain));
}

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

// The pattern at one repeat every `metres`, or as near to that as fits the scene's tile.
fn lace_at(rest: vec2f, footprint: f32, metres: f32) -> vec4f {
    let tile = scene::tile_size();
    let repeat = select(metres, tile / max(round(tile / metres), 1.0), tile > 0.0);
    let lod = log2(max(footprint * LACE_SIZE / repeat, 1.0));
    return textureSampleLevel(read::lace, engine::repeat_sampler, (rest - repeat * round(rest / repeat)) / repeat, lod);
}

// The lace is fixed to the water at rest, so it bunches on crests and stretches in troughs.
fn foam_on(p: Point, coverage: f32) -> Foam {
    if coverage < 1e-4 {
        return Foam();
    }
    let scale = input::foam_scale();
    let broad = lace_at(p.rest.yx, p.footprint, scale * 4.3);
    let lace = lace_at(p.rest + 0.3 * scale * broad.w * vec2f(1.0, 0.6), p.footprint, scale);
    let grain = lace_at(p.rest.yx + 0.05 * scale * lace.w, p.footprint, scale * 0.27);

    // The broad pattern gathers the coverage into rafts without changing its mean.
    let gathered = coverage + 1.7 * coverage * (1.0 - coverage) * (broad.x - 0.5);
    // The threshold is soft, so thin foam is a translucent web. The powers keep its mean near 0.85 of the
    // coverage, which is what it turns into once the pattern has blurred to grey.
    let pattern = 0.5 + 0.8 * (lace.x - 0.5) + 0.5 * (grain.x - 0.5);
    let depth = (pattern - 1.0 + 1.25 * pow(gathered, 0.7)) / 0.7;
    let laced = pow(saturate(depth), 1.5) * saturate(30.0 * gathered);
    let opacity = mix(laced, 0.85 * gathered, smoothstep(0.008, 0.08, p.footprint / scale));

    let relief = 1.2 * lace.yz + 1.2 * grain.zy;
    let bubbles = saturate(1.5 * coverage) * (0.3 + 1.8 * lace_at(p.rest, p.footprint + 0.015 * scale, scale * 1.4).x * broad.x);
    return Foam(opacity, saturate(depth - 0.5), relief, bubbles);
}

// Light wraps round foam and comes through it, so it is matte and never black.
fn foam_radiance(foam: Foam, normal: vec3f, light: Light, color: vec3f) -> vec3f {
    let bumped = normalize(normal + vec3f(0.0, 0.3, 0.0) - 1.6 * vec3f(foam.relief.x, 0.0, foam.relief.y));
    let wrapped = saturate((dot(bumped, light.sun.direction) + 0.4) / 1.4);
    return color * mix(0.8, 1.15, foam.thickness) * (1.4 * light.ambient + light.sun.irradiance * mix(0.15, 1.0, wrapped) / PI);
}
