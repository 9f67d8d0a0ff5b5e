// The Material in one function, as an engine's pixel shader runs it. It lights water, foam and land with the Material's own code.
import package::baked::foam::{foam_at, stranded_foam};
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::optics::refract_into_water;
import package::material::foam_light::{Foam, foam_alpha, foam_radiance};
import package::material::glitter::glitter_exposure;
import package::material::land::{ground_color, ground_light, shade_land};
import package::material::light::{Light, daylight};
import package::material::scattering::deep_water;
import package::material::seabed::{MAX_OPTICAL_DEPTH, SUN_PATH, bed_wetness, descent};
import package::material::specular::{face_forward, sky_reflection, sun_glitter, visible_normal};
import package::material::water_point::{BUBBLE_DEPTH, Water, slope_variance, water_at};
import package::material::waterline::{FILM_DEPTH, damp_at};

// The bed is read this many metres apart for its normal, since a map's texels would otherwise show as facets.
const NORMAL_STEP = 0.3;

// The bed is taken to be level, and has no caustics.
fn through_water(p: Point, normal: vec3f, to_eye: vec3f, depth: f32, deep: vec3f, light: Light) -> vec3f {
    let absorption = max(input::absorption(p), vec3f());
    if depth * min(absorption.r, min(absorption.g, absorption.b)) > MAX_OPTICAL_DEPTH {
        return deep;
    }
    let refracted = refract_into_water(-to_eye, normal);
    let aside = refracted.xz / descent(refracted);
    var bed = point_at(p.world.xz + depth * aside, p.footprint);
    bed.world.y = p.world.y - depth;
    let up = vec3f(0.0, 1.0, 0.0);
    let color = ground_color(bed, up, bed_wetness(depth)) * ground_light(up, light);
    return mix(deep, color, exp(-absorption * depth * (SUN_PATH + length(vec3f(aside, 1.0)))));
}

fn shade_water(water: Water, foam: Foam, to_eye: vec3f, depth: f32, light: Light) -> vec3f {
    let p = water.point;
    let normal = face_forward(water.normal, to_eye);
    let bubbles = foam.bubbles * saturate(depth / BUBBLE_DEPTH);
    let variance = slope_variance(water, bubbles);
    let refracted = through_water(p, normal, to_eye, depth, deep_water(water, normal, to_eye, light), light)
        + input::foam_scattering_color(p).rgb * max(input::foam_scattering(p), 0.0) * bubbles * daylight(light);
    let reflection = sky_reflection(visible_normal(water.normal, to_eye, water.resolved_variance), to_eye, variance);
    let exposure = glitter_exposure(to_eye, variance + water.resolved_variance, light);
    let glitter = sun_glitter(normal, to_eye, variance, light.sun) * exposure * pow(max(1.0 - bubbles, 1e-3), 2.0);
    let alpha = foam_alpha(p, foam);
    let clear = refracted * (1.0 - reflection.reflectance) + reflection.radiance + glitter * (1.0 - alpha);
    return mix(clear, foam_radiance(p, foam, normal, to_eye, light), alpha);
}

fn shade_shore(ground: Point, normal: vec3f, to_eye: vec3f, depth: f32, light: Light) -> vec3f {
    let land = shade_land(ground, normal, to_eye, max(saturate(input::wetness(ground)), damp_at(depth)), light);
    let foam = stranded_foam(ground);
    return mix(land, foam_radiance(ground, foam, normal, to_eye, light), foam_alpha(ground, foam));
}

fn surface_color(on_mesh: Point) -> vec4f {
    let in = inputs(on_mesh);
    var p = on_mesh;
    // The mesh lies on the land where that is higher, so the water's own height comes from its maps.
    p.world.y = scene::sea_level() + in.baked_shape.w;
    let to_eye = normalize(scene::camera_position() - on_mesh.world);
    let light = Light(input::sky::sun(), input::sky::ambient());
    var ground = point_at(p.world.xz, p.footprint);
    ground.world.y = bed_at(ground.rest, p.footprint);
    let depth = p.world.y - ground.world.y;

    var color = vec3f();
    var water_share = 1.0;
    if depth < FILM_DEPTH + p.footprint {
        let normal = ground_normal(ground.rest, max(p.footprint, NORMAL_STEP), ground.world.y);
        water_share = smoothstep(0.0, FILM_DEPTH + p.footprint * length(normal.xz), depth);
        color = shade_shore(ground, normal, to_eye, depth, light);
    }
    if water_share > 0.0 {
        let water = water_at(p, normalize(vec3f(-in.baked_shape.x, 1.0, -in.baked_shape.y)), in.baked_shape.z, in.baked_statistics);
        color = mix(color, shade_water(water, foam_at(p, in), to_eye, depth, light), water_share);
    }
    let fog = input::sky::fog(-to_eye, distance(scene::camera_position(), on_mesh.world));
    return vec4f(mix(color, fog.rgb, fog.a), water_share);
}
