// The light on bodies, seen directly, in a reflection or through the water, and the shadows that they cast.
import package::bodies::shapes::NO_HIT;
import package::drawing::optics::fresnel;
import package::drawing::trace::{Hit, body_albedo, body_surface, is_blocked, trace};
import package::material::light::{Light, daylight};
import package::material::specular::sun_glitter;
import spume::bodies::Paint;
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
// The ambient light that is left in the deepest crevice.
const MIN_AMBIENT = 0.35;
// What paint reflects when it is seen squarely, and what water does.
const PAINT_REFLECTANCE = 0.04;
const WATER_REFLECTANCE = 0.02;
// A smoother finish would turn the sun into a single bright pixel.
const MIN_ROUGHNESS = 0.15;
// A ray that is mirrored downwards sees this share of the sky above it, in the sea.
const SEA_IN_MIRROR = 0.3;
// A secondary ray finds no normal, so a body is taken to get this share of the daylight all over. Its colour is averaged
// over this many metres.
const MEAN_LIGHTING = 0.45;
const SECONDARY_FOOTPRINT = 0.2;

// What a ray sees.
struct Shaded {
    color: vec3f,
    // NO_HIT for a miss.
    range: f32,
}

// 0 in a body's shadow, and 1 out of it.
fn body_shadow(position: vec3f, light: Light) -> f32 {
    return f32(!is_blocked(position, light.sun.direction, SHADOW_RANGE));
}

fn ambient_on(paint: Paint, light: Light) -> vec3f {
    let from_below = BOUNCE_FROM_BELOW * daylight(light);
    let from_above = SKY_FROM_ABOVE * light.ambient + BOUNCE_FROM_ABOVE * daylight(light);
    return mix(from_below, from_above, 0.5 + 0.5 * paint.normal.y) * saturate(MIN_AMBIENT + paint.openness);
}

// What white paint would send back, with no gloss and no shadow, which a blurred reflection would not show.
fn light_on_body(hit: Hit, position: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    let paint = body_surface(hit, position, to_eye, SECONDARY_FOOTPRINT);
    let sun = light.sun.irradiance * max(dot(paint.normal, light.sun.direction), 0.0) / PI;
    return ambient_on(paint, light) + sun;
}

// The sky is dimmed as the ambient light is, so this holds under water too.
fn mirrored_sky(paint: Paint, to_eye: vec3f, light: Light) -> vec3f {
    let ray = reflect(-to_eye, paint.normal);
    let blur = 2.0 * paint.roughness * paint.roughness;
    let sky = input::sky::radiance(vec3f(ray.x, abs(ray.y), ray.z), blur) * light.ambient / max(read::light.ambient, vec3f(1e-9));
    return sky * mix(SEA_IN_MIRROR, 1.0, smoothstep(-blur, blur, ray.y)) * saturate(MIN_AMBIENT + paint.openness);
}

// `footprint` is the width of the pixel there, in metres.
@if(wired::bodies)
fn shade_body(hit: Hit, position: vec3f, to_eye: vec3f, footprint: f32, light: Light) -> vec3f {
    var paint = body_surface(hit, position, to_eye, footprint);
    paint.roughness = max(paint.roughness, MIN_ROUGHNESS);
    var sun = light.sun;
    let facing = dot(paint.normal, sun.direction);
    var shadow = 0.0;
    if facing > 0.0 {
        shadow = body_shadow(position + (SHADOW_BIAS + SHADOW_BIAS_BY_RANGE * hit.range + paint.bulge) * paint.face_normal, light);
    }
    sun.irradiance *= shadow;
    let diffuse = (1.0 - paint.metallic) * paint.albedo * (ambient_on(paint, light) + sun.irradiance * max(facing, 0.0) / PI);

    // Schlick's form, with water's rise towards grazing, of which a rough surface shows less.
    let square = mix(vec3f(PAINT_REFLECTANCE), paint.albedo, paint.metallic);
    let rise = (fresnel(saturate(dot(paint.normal, to_eye))) - WATER_REFLECTANCE) * (1.0 - paint.roughness) * (1.0 - paint.roughness);
    let halfway = normalize(to_eye + sun.direction + vec3f(0.0, 1e-6, 0.0));
    let water_glint = fresnel(dot(to_eye, halfway));
    let glint = sun_glitter(paint.normal, to_eye, pow(paint.roughness, 4.0), sun) * max(square / water_glint, vec3f(1.0));
    return diffuse + mix(square, vec3f(1.0), rise) * mirrored_sky(paint, to_eye, light) + glint;
}

@if(!wired::bodies)
fn shade_body(hit: Hit, position: vec3f, to_eye: vec3f, footprint: f32, light: Light) -> vec3f {
    return vec3f();
}

// The rough colour of whatever body a reflected or refracted ray meets.
@if(wired::bodies)
fn trace_secondary(origin: vec3f, direction: vec3f, limit: f32, light: Light) -> Shaded {
    let hit = trace(origin, direction, limit);
    if hit.range == NO_HIT {
        return Shaded(vec3f(), NO_HIT);
    }
    let albedo = body_albedo(hit, origin + hit.range * direction, SECONDARY_FOOTPRINT);
    return Shaded(MEAN_LIGHTING * albedo * daylight(light), hit.range);
}

@if(!wired::bodies)
fn trace_secondary(origin: vec3f, direction: vec3f, limit: f32, light: Light) -> Shaded {
    return Shaded(vec3f(), NO_HIT);
}
