// Whitewater's particles as an eye under water sees them. The surface hides the spray, and foam is only more bubbles.
import package::drawing::splats::whitewater_at;
import package::material::light::daylight;
import package::underwater::lens::lens_depth;
import spume::camera::{NEAR, camera, to_screen};

// A pixel's sums hold no range, so their light is tinted as if by this many metres of water.
const TYPICAL_PATH = 2.5;
// The share of the daylight that bubbles send to the eye, and the most that they hide.
const ALBEDO = 1.1;
const MAX_OPACITY = 0.9;

// Multiplies a particle's optical depth, so that it fades into the fog. It is 1 where the lens is dry.
fn share_through_fog(position: vec3f) -> f32 {
    let offset = position - camera().eye;
    if read::survey.groups.x == 0u || dot(offset, camera().forward) < NEAR || lens_depth(to_screen(camera(), offset)) <= 0.0 {
        return 1.0;
    }
    let medium = read::survey.medium;
    return exp(-medium.extinction.g * length(offset) - medium.dimming.g * max(medium.level - position.y, 0.0));
}

// For a wet pixel of the viewport.
@if(wired::particles && support_particles && show == show::shaded)
fn with_bubbles(behind: vec3f, pixel: vec2u) -> vec3f {
    let hidden = whitewater_at(pixel);
    let medium = read::survey.medium;
    let light = ALBEDO * daylight(medium.light) * exp(-TYPICAL_PATH * medium.dimming);
    return mix(behind, light, MAX_OPACITY * (1.0 - (1.0 - hidden.bubbles) * (1.0 - hidden.foam)));
}

@if(!wired::particles || !support_particles || show != show::shaded)
fn with_bubbles(behind: vec3f, pixel: vec2u) -> vec3f {
    return behind;
}
