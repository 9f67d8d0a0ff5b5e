// The light on bodies, seen directly, in a reflection or through the water, and the shadows that they cast.
import package::bodies::shapes::{NO_HIT, to_local};
import package::drawing::optics::fresnel;
import package::drawing::trace::{BodySurface, Hit, body_surface, trace};
import package::material::light::{Light, daylight};
import package::material::specular::sun_glitter;
import spume::bodies::FIELD;
import spume::math::PI;

// The longest shadow, in metres.
const SHADOW_RANGE = 1e4;
// A shadow ray starts this far off the surface, or it would hit that: in metres, and as a share of the range.
const SHADOW_BIAS = 0.01;
const SHADOW_BIAS_BY_RANGE = 0.001;
// Hemisphere lighting. A face that looks down gets this share of the daylight, from the water. One that looks up gets
// this much of the sky's light, and this share of the daylight.
const BOUNCE_FROM_BELOW = 0.25;
const SKY_FROM_ABOVE = 1.2;
const BOUNCE_FROM_ABOVE = 0.1;
// The paint's gloss, as a share of water's, and the variance of its slopes.
const GLOSS = 0.5;
const PAINT_VARIANCE = 0.04;
// A secondary ray finds no normal, so a body is taken to get this share of the daylight all over.
const MEAN_LIGHTING = 0.45;

// What a ray sees.
struct Shaded {
    color: vec3f,
    // NO_HIT for a miss.
    range: f32,
}

// 0 in a body's shadow, and 1 out of it.
fn body_shadow(position: vec3f, light: Light) -> f32 {
    return f32(trace(position, light.sun.direction, SHADOW_RANGE).range == NO_HIT);
}

fn ambient_on(surface: BodySurface, light: Light) -> vec3f {
    let from_below = BOUNCE_FROM_BELOW * daylight(light);
    let from_above = SKY_FROM_ABOVE * light.ambient + BOUNCE_FROM_ABOVE * daylight(light);
    return mix(from_below, from_above, 0.5 + 0.5 * surface.normal.y) * surface.ambient;
}

fn body_albedo(index: u32, position: vec3f) -> vec3f {
    let body = input::bodies::body(index);
    if body.shape == FIELD {
        return input::bodies::skin(index, to_local(body, position)).rgb;
    }
    return body.color;
}

// What white paint would send back, with no gloss and no shadow, which a blurred reflection would not show.
fn light_on_body(hit: Hit, position: vec3f, light: Light) -> vec3f {
    let surface = body_surface(hit.index, position);
    let sun = light.sun.irradiance * max(dot(surface.normal, light.sun.direction), 0.0) / PI;
    return ambient_on(surface, light) + sun;
}

@if(wired::bodies)
fn shade_body(hit: Hit, position: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    let surface = body_surface(hit.index, position);
    var sun = light.sun;
    sun.irradiance *= body_shadow(position + (SHADOW_BIAS + SHADOW_BIAS_BY_RANGE * hit.range) * surface.normal, light);
    let ambient = ambient_on(surface, light);
    let diffuse = surface.albedo * (ambient + sun.irradiance * max(dot(surface.normal, sun.direction), 0.0) / PI);
    let specular = fresnel(dot(surface.normal, to_eye)) * ambient + sun_glitter(surface.normal, to_eye, PAINT_VARIANCE, sun);
    return diffuse + GLOSS * specular;
}

@if(!wired::bodies)
fn shade_body(hit: Hit, position: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    return vec3f();
}

// The rough colour of whatever body a reflected or refracted ray meets.
@if(wired::bodies)
fn trace_secondary(origin: vec3f, direction: vec3f, limit: f32, light: Light) -> Shaded {
    let hit = trace(origin, direction, limit);
    if hit.range == NO_HIT {
        return Shaded(vec3f(), NO_HIT);
    }
    let albedo = body_albedo(hit.index, origin + hit.range * direction);
    return Shaded(MEAN_LIGHTING * albedo * daylight(light), hit.range);
}

@if(!wired::bodies)
fn trace_secondary(origin: vec3f, direction: vec3f, limit: f32, light: Light) -> Shaded {
    return Shaded(vec3f(), NO_HIT);
}
