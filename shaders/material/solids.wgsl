// The light on bodies, seen directly, in a reflection or through the water.
import package::bodies::shapes::NO_HIT;
import package::drawing::solids::{Struck, paint_at, strike};
import package::material::light::{Light, daylight, fresnel, sun_glitter};
import spume::math::PI;

fn sun_reaches(place: vec3f, light: Light) -> f32 {
    return f32(strike(place, light.sun.direction, 1e4).range == NO_HIT);
}

@if(!wired::bodies)
fn shade_solid(struck: Struck, place: vec3f, eye: vec3f, light: Light) -> vec3f {
    return vec3f();
}

@if(wired::bodies)
fn shade_solid(struck: Struck, place: vec3f, eye: vec3f, light: Light) -> vec3f {
    let paint = paint_at(struck.index, place);
    var sun = light.sun;
    sun.irradiance *= sun_reaches(place + (0.01 + 0.001 * struck.range) * paint.normal, light);
    // The water throws a little light back up.
    let round = mix(0.25 * daylight(light), 1.2 * light.ambient + 0.1 * daylight(light), 0.5 + 0.5 * paint.normal.y) * paint.openness;
    let matte = paint.color * (round + sun.irradiance * max(dot(paint.normal, sun.direction), 0.0) / PI);
    return matte + 0.5 * (fresnel(dot(paint.normal, eye)) * round + sun_glitter(paint.normal, eye, 0.04, sun));
}

// The rough colour of whatever body a secondary ray meets, and in alpha its range.
@if(wired::bodies)
fn glimpse(start: vec3f, way: vec3f, limit: f32, light: Light) -> vec4f {
    let struck = strike(start, way, limit);
    if struck.range == NO_HIT {
        return vec4f(vec3f(), NO_HIT);
    }
    let body = input::bodies::body(struck.index);
    var color = body.color;
    if body.shape == spume::bodies::FIELD {
        color = input::bodies::skin(struck.index, package::bodies::shapes::to_local(body, start + struck.range * way)).rgb;
    }
    return vec4f(0.45 * color * daylight(light), struck.range);
}

@if(!wired::bodies)
fn glimpse(start: vec3f, way: vec3f, limit: f32, light: Light) -> vec4f {
    return vec4f(vec3f(), NO_HIT);
}
