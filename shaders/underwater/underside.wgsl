// The surface from below. Within Snell's window it shows the world above, outside it is a mirror, and foam lies on both.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::bed_at;
import package::drawing::host_scene::{path_at, refracted_screen};
import package::drawing::optics::{WATER_IOR, internal_reflectance};
import package::drawing::view_ray::ViewRay;
import package::material::bodies::trace_secondary;
import package::material::foam_light::foam_alpha;
import package::material::foam_texture::load_foam;
import package::material::gbuffer::load_water;
import package::material::light::daylight;
import package::material::specular::{beckmann, face_forward};
import package::material::water_point::slope_variance;
import package::underwater::medium::{Medium, daylight_share, fog_along, fogged, visible_range};
import spume::host::{NO_SCENE, has_scene, scene_color};
import spume::math::PI;

// This many facets stand for the slopes within a pixel. They lean towards the eye and away, by up to this many deviations.
const FACETS = 6;
const MAX_LEAN = 1.5;
// How blurred the sky is, in radians for each deviation of the slopes.
const SKY_BLUR = 1.0;
// Bodies are looked for this far, in metres, both in the air and in the mirror.
const BODY_RANGE = 40.0;
// The host's scene is taken to stand this far beyond the surface, in metres. More makes it wobble more.
const SCENE_PATH = 1.0;
// The variance of the slopes that is added for the sun, which makes its glints larger and dimmer; and the most that they
// may outshine a white surface that faces it.
const SUN_VARIANCE = 0.004;
const MAX_GLINT = 40.0;
// A mirrored ray is taken to fall at least this steeply.
const MIN_DESCENT = 0.03;
// The footprint on the mirrored bed, as a share of its range, and the share of its dry colour that it keeps.
const MIRROR_BLUR = 0.03;
const WET_BED = 0.55;
// The share of the daylight that a film of foam lets through, and that a heap does.
const FILM_TRANSMITTANCE = 0.75;
const HEAP_TRANSMITTANCE = 0.3;

// The mean over some facets of the direction in the air times the share of light that comes from it, and in W that share.
fn transmitted(direction: vec3f, normal: vec3f, deviation: f32) -> vec4f {
    let aside = direction - dot(direction, normal) * normal;
    let lean = MAX_LEAN * deviation * aside / max(length(aside), 1e-6);
    var sum = vec4f();
    for (var index = 0; index < FACETS; index++) {
        let facet = normalize(normal + lean * (2.0 * f32(index) / f32(FACETS - 1) - 1.0));
        let cosine = saturate(dot(direction, facet));
        sum += (1.0 - internal_reflectance(sqrt(1.0 - cosine * cosine))) * vec4f(refract(direction, -facet, WATER_IOR), 1.0);
    }
    return max(sum, vec4f(-1e9, 0.0, -1e9, 0.0)) / f32(FACETS);
}

// The sun through Beckmann facets (Walter et al. 2007, equation 21), with no masking.
fn transmitted_sun(direction: vec3f, normal: vec3f, variance: f32) -> vec3f {
    let sun = read::light.sun;
    let unscaled = WATER_IOR * direction - sun.direction;
    let facet = normalize(unscaled);
    let in_water = saturate(dot(direction, facet));
    let lobe = beckmann(max(dot(facet, normal), 1e-2), variance + SUN_VARIANCE)
        * (1.0 - internal_reflectance(sqrt(1.0 - in_water * in_water)))
        * WATER_IOR * WATER_IOR * in_water * saturate(dot(sun.direction, facet))
        / (dot(unscaled, unscaled) * max(dot(direction, normal), 0.1));
    return sun.irradiance * lobe / (1.0 + lobe * PI / MAX_GLINT);
}

// What comes through the window, as radiance in the water.
fn world_above(ray: ViewRay, normal: vec3f, variance: f32, through: vec4f) -> vec3f {
    let in_air = normalize(through.xyz + vec3f(0.0, 1e-6, 0.0));
    let gain = WATER_IOR * WATER_IOR * through.w;
    if has_scene() {
        // Level water would bend the view past the edge of the screen, so only the waves do.
        let screen = refracted_screen(ray, (1.0 - WATER_IOR) * vec3f(normal.x, 0.0, normal.z), SCENE_PATH);
        let path = path_at(screen);
        if path > 0.0 && path < NO_SCENE {
            return gain * scene_color(screen);
        }
    }
    let body = trace_secondary(ray.hit, in_air, BODY_RANGE, read::light);
    if body.range < NO_HIT {
        return gain * body.color;
    }
    let sky = input::sky::radiance(in_air, SKY_BLUR * sqrt(variance) + ray.pixel_angle);
    return gain * sky + transmitted_sun(ray.direction, normal, variance);
}

// The deep, a body, or the bed, which is taken to be level and evenly lit. Its caustics would be only noise.
fn world_mirrored(p: Point, reflected: vec3f, medium: Medium) -> vec3f {
    let direction = normalize(vec3f(reflected.x, -max(abs(reflected.y), MIN_DESCENT), reflected.z));
    let to_bed = clamp((bed_at(p.world.xz, p.footprint) - p.world.y) / direction.y, 0.0, visible_range(medium));
    var seen = trace_secondary(p.world, direction, min(to_bed, BODY_RANGE), medium.light);
    if seen.range == NO_HIT {
        let bed = point_at(p.world.xz + to_bed * direction.xz, p.footprint + MIRROR_BLUR * to_bed);
        seen.color = WET_BED * input::land_color(bed).rgb * daylight(medium.light);
        seen.range = to_bed;
    }
    let lit = seen.color * daylight_share(medium, p.world + seen.range * direction);
    return fogged(lit, fog_along(medium, p.world, direction, seen.range));
}

fn shade_underside(pixel: vec2u, ray: ViewRay, medium: Medium) -> vec3f {
    let water = load_water(pixel, ray);
    let foam = load_foam(pixel);
    let p = water.point;
    let normal = face_forward(water.normal, ray.direction);
    let variance = slope_variance(water, foam.bubbles);
    let through = transmitted(ray.direction, normal, sqrt(0.5 * variance));
    var clear = (1.0 - through.w) * world_mirrored(p, reflect(ray.direction, normal), medium);
    if through.w > 0.0 {
        clear += world_above(ray, normal, variance, through);
    }
    let passed = mix(FILM_TRANSMITTANCE, HEAP_TRANSMITTANCE, saturate(foam.thickness));
    let glow = passed * input::foam_color(p).rgb * daylight(read::light) + input::foam_emissive(p).rgb;
    return mix(clear, glow, foam_alpha(p, foam));
}
