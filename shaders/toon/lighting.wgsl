// Flat colours, lit just enough to show the waves' shape.
import package::drawing::sun::key_light;
import spume::math::PI;

// As the light on level water brightens from the first to the second, dusk's tint gives way to the colours as picked.
const DUSK_BRIGHTNESS = 0.3;
const DAY_BRIGHTNESS = 0.9;

fn diffuse(normal: vec3f) -> vec3f {
    let sun = key_light();
    return input::sky::ambient() + sun.irradiance * max(dot(normal, sun.direction), 0.0) / PI;
}

// Multiplies a colour. In daylight it is exactly 1 on level water. `shading` is how much slopes change that.
fn lighting(normal: vec3f, shading: f32) -> vec3f {
    let level = diffuse(vec3f(0.0, 1.0, 0.0));
    let brightness = max(dot(level, vec3f(1.0 / 3.0)), 1e-6);
    let daylight = mix(level, vec3f(1.0), smoothstep(DUSK_BRIGHTNESS, DAY_BRIGHTNESS, brightness));
    return daylight * max(1.0 + shading * (diffuse(normal) - level) / brightness, vec3f());
}

fn level_lighting() -> vec3f {
    return lighting(vec3f(0.0, 1.0, 0.0), 0.0);
}
