// The sky as the eye sees it, with the sun's disc.
import spume::math::PI;
import spume::sky::Sun;

// In radians. The real one is 0.0047.
const SUN_RADIUS = 0.0075;

fn shade_sky(direction: vec3f, pixel_angle: f32, sun: Sun) -> vec3f {
    let disc = saturate(0.5 + (SUN_RADIUS - distance(direction, sun.direction)) / pixel_angle);
    return input::sky::radiance(direction, pixel_angle) + disc * sun.irradiance / (PI * SUN_RADIUS * SUN_RADIUS);
}
