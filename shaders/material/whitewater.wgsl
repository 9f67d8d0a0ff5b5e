// Lights the particles that have been splatted in front of a pixel, and lays them over it.
import package::drawing::splats::whitewater_at;
import package::material::light::daylight;
import package::sky::atmosphere::henyey_greenstein;
import spume::camera::{camera, ray_through};

// Particles are lit from all round, so they get this much more of the sky than a level surface does.
const EXTRA_AMBIENT = 0.5;
// Bubbles are seen through water, which tints them and leaves them this opaque at the most.
const BUBBLE_TINT = vec3f(0.62, 0.85, 0.88);
const BUBBLE_OPACITY = 0.8;
const FOAM_ALBEDO = 0.86;
const SPRAY_ALBEDO = 0.85;
// A heap is brighter on the side from which the sky lights it, which makes foam rough and gives spray form. That side
// is found by comparing a pixel with the one this far above it.
const RELIEF_PIXELS = 2u;
const FOAM_RELIEF = 0.3;
const SPRAY_RELIEF = 0.2;
// How much of the sun spray scatters onwards, and how narrowly: 0 is all round, and 1 straight on.
const SPRAY_SCATTERING = 0.4;
const SPRAY_ANISOTROPY = 0.6;

fn with_whitewater(behind: vec3f, pixel: vec2u) -> vec3f {
    let here = whitewater_at(pixel);
    if here.spray + here.foam + here.bubbles == 0.0 || input::show != input::show::shaded {
        return behind;
    }
    let above = whitewater_at(pixel - vec2u(0u, min(pixel.y, RELIEF_PIXELS)));
    let light = read::light;
    let white = daylight(light) + EXTRA_AMBIENT * light.ambient;
    let direction = normalize(ray_through(camera(), (vec2f(pixel) + 0.5) / vec2f(engine::viewport())));
    let phase = henyey_greenstein(dot(direction, light.sun.direction), SPRAY_ANISOTROPY);
    let foam = white * (FOAM_ALBEDO + FOAM_RELIEF * (here.foam - above.foam));
    let spray = white * (SPRAY_ALBEDO + SPRAY_RELIEF * (here.spray - above.spray))
        + SPRAY_SCATTERING * light.sun.irradiance * phase;

    var color = mix(behind, white * BUBBLE_TINT, BUBBLE_OPACITY * here.bubbles);
    color = mix(color, foam, here.foam);
    return mix(color, spray, here.spray);
}
