// A sky from the panorama that `channels.wgsl` draws.
import spume::math::PI;
import spume::sky::Sun;

// The fog has the colour of the sky at this sine of elevation, blurred by this many radians.
const FOG_ELEVATION = 0.006;
const FOG_BLUR = 0.01;
// A reflection's blur softens the clouds. More radians than this would also smear the bright horizon up the sky.
const MAX_BLUR = 0.1;
// The panorama holds light / (1 + light). This is the most that is read from it.
const MAX_STORED = 0.998;

fn out_sky_sun() -> Sun {
    return Sun(input::sun_direction(), input::sun_light());
}

fn radiance(direction: vec3f, blur: f32) -> vec3f {
    let angles = vec2f(atan2(direction.z, direction.x + 1e-9), sqrt(PI / 8.0 * asin(saturate(abs(direction.y)))));
    let stored = min(input::sky_filtered(point_at(angles, min(blur, MAX_BLUR))).rgb, vec3f(MAX_STORED));
    return stored / (1.0 - stored);
}

fn out_sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    return radiance(direction, blur);
}

fn out_sky_ambient() -> vec3f {
    return input::air.rgb;
}

fn out_sky_fog(direction: vec3f, metres: f32) -> vec4f {
    let level = direction.xz / max(length(direction.xz), 1e-6);
    return vec4f(radiance(vec3f(level.x, FOG_ELEVATION, level.y), FOG_BLUR), 1.0 - exp(-input::air.a * metres));
}
