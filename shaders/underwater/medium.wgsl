// The water round the eye: how daylight fades with depth, and the fog that it makes. It is the same everywhere.
import package::drawing::optics::{WATER_IOR, fresnel, sun_in_water};
import package::material::light::{Light, daylight};
import package::sky::atmosphere::henyey_greenstein;
import spume::sky::Sun;

// A line of sight through open water ends at this optical depth. The least extinction, in 1/m, keeps that end finite.
const MAX_OPTICAL_DEPTH = 7.0;
const MIN_EXTINCTION = 0.012;
// The metres that daylight travels for each metre of depth.
const DAYLIGHT_PATH = 1.2;
// Water scatters this many times as much light sideways as straight up, and as many again straight down.
const BRIGHTNESS_BY_RISE = 1.8;
// The glow round the sun: its strength, how narrow it is from 0 to 1, and how much of its colour is the sun's own.
const SUN_GLOW = 2.4;
const SUN_GLOW_ANISOTROPY = 0.62;
const SUN_GLOW_WHITENESS = 0.35;

struct Medium {
    // World Y of the surface, which depths are measured from.
    level: f32,
    // In 1/m: how quickly a line of sight fades, and how quickly daylight does with depth.
    extinction: vec3f,
    dimming: vec3f,
    // Just under the surface: the light, with the sun refracted; the radiance that the water scatters upwards;
    // and the sunlight that the water scatters, which the phase function multiplies.
    light: Light,
    deep: vec3f,
    scattered_sun: vec3f,
}

// `p` is on the surface.
fn medium_at(p: Point, above: Light) -> Medium {
    let absorption = max(input::absorption(p), vec3f());
    let albedo = max(mix(input::water_color(p).rgb, input::shallow_color(p).rgb, saturate(input::optical_mask(p))), vec3f());
    let to_sun = sun_in_water(above.sun.direction);
    let height = saturate(above.sun.direction.y);
    let sun = Sun(to_sun, above.sun.irradiance * (1.0 - fresnel(height)) * height / to_sun.y);
    return Medium(
        p.world.y,
        max(absorption + input::turbidity(), vec3f(MIN_EXTINCTION)),
        DAYLIGHT_PATH * absorption,
        Light(sun, above.ambient),
        // Radiance is greater in water by the square of its index.
        WATER_IOR * WATER_IOR * albedo * daylight(above),
        SUN_GLOW * mix(albedo, vec3f(albedo.g), SUN_GLOW_WHITENESS) * sun.irradiance,
    );
}

// Beyond this nothing shows, in metres.
fn visible_range(medium: Medium) -> f32 {
    return MAX_OPTICAL_DEPTH / min(medium.extinction.r, min(medium.extinction.g, medium.extinction.b));
}

fn depth_in(medium: Medium, position: vec3f) -> f32 {
    return max(medium.level - position.y, 0.0);
}

// The share of the daylight that reaches a position.
fn daylight_share(medium: Medium, position: vec3f) -> vec3f {
    return exp(-medium.dimming * depth_in(medium, position));
}

// What lies between two points of the water.
struct Fog {
    transmittance: vec3f,
    // The radiance that it adds, from light that comes from all round and from the sun's beam.
    ambient: vec3f,
    sunlit: vec3f,
}

// Single scattering of light that fades exponentially with depth. The integrand is exp(-optical depth), which is linear
// along the way, so its mean is the difference between its ends over the difference between their exponents.
fn fog_along(medium: Medium, origin: vec3f, direction: vec3f, range: f32) -> Fog {
    let along = medium.extinction * range;
    let near = medium.dimming * depth_in(medium, origin);
    let far = medium.dimming * depth_in(medium, origin + range * direction) + along;
    let apart = max(abs(far - near), vec3f(1e-3));
    let amount = along * exp(-min(near, far)) * (1.0 - exp(-apart)) / apart;
    let ambient = medium.deep * pow(BRIGHTNESS_BY_RISE, direction.y + 1.0);
    let phase = henyey_greenstein(dot(direction, medium.light.sun.direction), SUN_GLOW_ANISOTROPY);
    return Fog(exp(-along), amount * ambient, amount * medium.scattered_sun * phase);
}

fn fogged(color: vec3f, fog: Fog) -> vec3f {
    return color * fog.transmittance + fog.ambient + fog.sunlit;
}
