// The sky of a cartoon sea, in colours that are ready for the screen.
import package::drawing::sun::key_light;
import spume::view::display;

// The sun's disc: its radius in radians, and what its light is multiplied by, which whitens it.
const SUN_RADIUS = 0.03;
const SUN_GAIN = 4.0;

fn shade_sky(direction: vec3f, pixel_angle: f32) -> vec3f {
    let sun = key_light();
    let disc = saturate(0.5 + (SUN_RADIUS - distance(direction, sun.direction)) / pixel_angle);
    let sky = display(input::sky::radiance(direction, pixel_angle));
    return mix(sky, display(SUN_GAIN * sun.irradiance), disc * saturate(sun.irradiance.r));
}
