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
    let broad = lace_at(p.rest.yx, p.footprint, scale * 3.3);
    let lace = lace_at(p.rest + 0.25 * scale * broad.w * vec2f(1.0, 0.6), p.footprint, scale);
    let grain = lace_at(p.rest.yx, p.footprint, scale * 0.23);

    // Each scale of pattern gathers the coverage without changing its mean, and leaves it alone once it blurs to grey.
    let gathered = coverage + 1.5 * coverage * (1.0 - coverage) * (broad.x - 0.5);
    let share = 0.94 * gathered;
    let margin = lace.x + 0.3 * min(share, 0.5) * (grain.x - 0.5) - (1.0 - share);
    let laced = saturate(0.5 + margin / max(1.3 * min(share, 1.0 - share), 1e-4));
    let cover = mix(laced, share, smoothstep(0.004, 0.05, p.footprint / scale));

    let thickness = saturate(0.5 * gathered + margin);
    let relief = 1.6 * lace.yz + 0.7 * grain.zy;
    let bubbles = saturate(1.6 * coverage) * (0.35 + 1.3 * lace_at(p.rest, p.footprint + 0.02 * scale, scale * 1.4).x * broad.x);
    return Foam(cover * mix(0.72, 1.0, saturate(2.0 * thickness)), thickness, relief, bubbles);
}

// Light wraps round foam and comes through it, so it is matte and never black.
fn foam_radiance(foam: Foam, normal: vec3f, light: Light, color: vec3f) -> vec3f {
    let bumped = normalize(normal + vec3f(0.0, 0.6, 0.0) - 1.6 * vec3f(foam.relief.x, 0.0, foam.relief.y));
    let wrapped = saturate((dot(bumped, light.sun.direction) + 0.4) / 1.4);
    return color * mix(0.8, 1.0, foam.thickness) * (light.ambient + light.sun.irradiance * wrapped / PI);
}
