// The bed, a body or the host's scene, seen through the water.
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::host_scene::Submerged;
import package::material::land::{ground_color, ground_light};
import package::material::light::Light;
import package::material::solids::glimpse;
import package::patterns::gradients::gradient_noise;
import package::patterns::lattice::Lattice;
import spume::host::NO_SCENE;
import spume::math::heading;

const REFRACTIVE_INDEX = 1.333;
// How much of the caustics the host's scene takes. Its colour holds its shadows, where there would be none.
const SCENE_CAUSTICS = 0.6;

// What lies under a point of the surface.
struct Below {
    // Down to the bed, in metres.
    depth: f32,
    scene: Submerged,
}

// A web of focused sunlight, about a mean of 1. It is painted, and does not follow the waves.
fn caustics(p: Point, depth: f32, slope_variance: f32) -> f32 {
    let strength = smoothstep(0.03, 0.6, depth) * exp(-0.2 * depth) * saturate(80.0 * slope_variance) * (1.0 - smoothstep(0.03, 0.3, p.footprint));
    let turn = heading(360.0 * cycle(0.3));
    let at = p.world.xz / 0.7;
    let first = gradient_noise(Lattice(at, vec4i()), 5u, turn);
    let second = gradient_noise(Lattice(1.37 * at.yx + first, vec4i()), 6u, turn.yx);
    return 1.0 + 1.1 * strength * (exp(-14.0 * abs(first)) + exp(-14.0 * abs(second)) - 0.45);
}

// `deep` is the light of the water alone. Beer and Lambert's law runs down with the sun and back up to the eye.
fn through_water(p: Point, normal: vec3f, eye: vec3f, below: Below, deep: vec3f, absorption: vec3f, slope_variance: f32, light: Light) -> vec3f {
    let ray = refract(-eye, normal, 1.0 / REFRACTIVE_INDEX);
    let sunken = glimpse(p.world, ray, min(min(below.depth / max(-ray.y, 0.3), 12.0), below.scene.path), light);
    if sunken.a < 12.0 {
        return mix(deep, sunken.rgb, exp(-(absorption + 0.3) * 2.0 * sunken.a));
    }
    if below.scene.path < NO_SCENE {
        return over_scene(p, ray, below.scene, deep, absorption, slope_variance);
    }
    return over_bed(p, ray, below.depth, deep, absorption, slope_variance, light);
}

// The host has lit its scene as if it were dry, so the light's way down is taken off it too.
fn over_scene(p: Point, ray: vec3f, scene: Submerged, deep: vec3f, absorption: vec3f, slope_variance: f32) -> vec3f {
    let depth = max(p.world.y - scene.position.y, 0.0);
    let lit = point_at(scene.position.xz, p.footprint + 0.02 * depth);
    let color = scene.color * mix(1.0, caustics(lit, depth, slope_variance), SCENE_CAUSTICS);
    // A level view through a crest descends hardly at all, and yet has much water in its way.
    let path = max(depth * (1.2 + 1.0 / max(-ray.y, 0.3)), scene.path);
    return mix(deep, color, exp(-absorption * path));
}

@if(!HAS_GROUND)
fn over_bed(p: Point, ray: vec3f, depth: f32, deep: vec3f, absorption: vec3f, slope_variance: f32, light: Light) -> vec3f {
    return deep;
}

@if(HAS_GROUND)
fn over_bed(p: Point, ray: vec3f, depth: f32, deep: vec3f, absorption: vec3f, slope_variance: f32, light: Light) -> vec3f {
    if depth * min(absorption.r, min(absorption.g, absorption.b)) > 4.0 || depth > 200.0 {
        return deep;
    }
    let aside = ray.xz / max(-ray.y, 0.3);
    let guess = clamp(p.world.y - bed_at(p.world.xz + depth * aside, p.footprint), 0.3 * depth, 3.0 * depth);
    let under = 0.5 * (depth + guess);
    var floor = point_at(p.world.xz + under * aside, p.footprint + 0.02 * under);
    floor.world.y = bed_at(floor.rest, floor.footprint);

    var sunk = light;
    sunk.sun.irradiance *= caustics(floor, under, slope_variance);
    let facing = ground_normal(floor.rest, floor.footprint, floor.world.y);
    let bed = ground_color(floor, facing, mix(1.0, 0.45, smoothstep(0.0, 0.8, under))) * ground_light(facing, sunk);
    return mix(deep, bed, exp(-absorption * under * (1.2 + length(vec3f(aside, 1.0)))));
}
