// Sand and rock, and the shadows and reflections that they cast.
import package::drawing::ground::bed_at;
import package::material::light::{Light, sky_reflection, sun_glitter};
import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::Lattice;
import spume::math::PI;

// Patches, blotches and grain, about a mean of 0.
fn mottling(p: Point) -> f32 {
    var sum = 0.0;
    var size = 3.7;
    for (var octave = 0u; octave < 4u && size > p.footprint; octave++) {
        sum += (1.0 - smoothstep(0.3, 1.0, p.footprint / size)) * gradient_noise(Lattice(p.world.xz / size, vec4i()), octave, STILL);
        size /= 4.6;
    }
    return sum;
}

// Water fills the gaps between grains, so wet ground is darker and richer.
fn ground_color(p: Point, facing: vec3f, wet: f32) -> vec3f {
    let mottle = mottling(p);
    let rocky = 1.0 - smoothstep(0.76, 0.9, facing.y + 0.06 * mottle);
    let dry = mix(input::land_color(p).rgb, input::rock_color(p).rgb, rocky) * (1.0 + mix(0.16, 0.6, rocky) * mottle);
    return dry * mix(vec3f(1.0), 0.3 + 0.5 * saturate(dry), wet);
}

// How clear of the land a ray stays, from 0 to 1. Its steps grow, to reach some 40 m.
@if(wired::bed)
fn clearance(start: vec3f, direction: vec3f, footprint: f32) -> f32 {
    var clear = 1.0;
    var reach = 0.2 + footprint;
    for (var step = 0; step < 9 && clear > 0.0; step++) {
        let at = start + reach * direction;
        clear = min(clear, saturate(0.5 + 9.0 * (at.y + 0.02 - bed_at(at.xz, 0.2 * reach)) / reach));
        reach *= 1.9;
    }
    return clear;
}

@if(!wired::bed)
fn clearance(start: vec3f, direction: vec3f, footprint: f32) -> f32 {
    return 1.0;
}

fn ground_light(facing: vec3f, light: Light) -> vec3f {
    return light.ambient * (0.65 + 0.35 * facing.y) + light.sun.irradiance * (max(dot(facing, light.sun.direction), 0.0) + 0.03) / PI;
}

fn shade_land(p: Point, facing: vec3f, eye: vec3f, wet: f32, light: Light) -> vec3f {
    let matte = ground_color(p, facing, smoothstep(0.0, 0.5, wet)) * ground_light(facing, light);
    // The shine sinks in before the darkness dries.
    let shine = 0.8 * smoothstep(0.55, 1.0, wet) * mix(0.25, 1.0, smoothstep(0.8, 0.98, facing.y));
    if shine == 0.0 {
        return matte;
    }
    let sky = sky_reflection(facing, eye, 0.012);
    return matte * (1.0 - shine * sky.a) + shine * (sky.rgb + sun_glitter(facing, eye, 0.012, light.sun));
}
