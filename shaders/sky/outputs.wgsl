// The Sky node: the clear sky with its clouds over it, or else an image.

import package::sky::atmosphere::{Air, apply_sky_fog, clear_sky, daylight, fog_over, mean_radiance, sunlight, towards_sun};
import package::sky::clouds::clouds_along;
import package::sky::host_sun::sun_direction_or;
import package::sky::panorama;
import spume::sky::Sun;

// A sky that is mostly cloud hides this share of the sun, as `clouds` goes from the first value to the second.
const OVERCAST_SHADE = 0.97;
const SHADE_START = 0.55;
const SHADE_END = 0.95;
// The mean radiance of an overcast day.
const OVERCAST_AMBIENT = vec3f(0.36, 0.4, 0.47);

fn air() -> Air {
    let sun = sun_direction_or(towards_sun(input::sun_direction(), input::sun_elevation()));
    return Air(sun, input::haze(), input::sun_color().rgb * input::sun_intensity(), input::sky_color().rgb);
}

@if(!image)
fn out_sky_sun() -> Sun {
    return Sun(air().sun, sunlight(air()) * (1.0 - OVERCAST_SHADE * smoothstep(SHADE_START, SHADE_END, input::clouds())));
}

@if(!image)
fn out_sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    let clouds = clouds_along(air(), direction, blur);
    let sky = mix(clear_sky(air(), direction), clouds.rgb, clouds.a);
    return apply_sky_fog(air(), direction, sky, input::visibility_km());
}

@if(!image)
fn out_sky_ambient() -> vec3f {
    let overcast = OVERCAST_AMBIENT * daylight(air()) * input::sky_color().rgb;
    return mix(mean_radiance(air()), overcast, input::clouds()) * input::ambient();
}

@if(!image)
fn out_sky_fog(direction: vec3f, metres: f32) -> vec4f {
    return fog_over(air(), direction, metres, input::visibility_km());
}

@if(image)
fn out_sky_sun() -> Sun {
    return panorama::sun();
}

@if(image)
fn out_sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    return panorama::radiance(direction, blur);
}

@if(image)
fn out_sky_ambient() -> vec3f {
    return panorama::ambient();
}

@if(image)
fn out_sky_fog(direction: vec3f, metres: f32) -> vec4f {
    return panorama::fog(direction, metres);
}
