// How near the water is to where the host's scene cuts it, for a line of foam.
//
// The depth behind a pixel would show only what the water lies in front of. So, as in screen-space ambient occlusion,
// the scene is read at points on a disc round the water, which also finds what stands beside it.
import package::drawing::host_scene::scene_offset;
import package::drawing::view_ray::ViewRay;
import spume::camera::{NEAR, camera, to_screen};
import spume::host::has_scene;
import spume::math::heading;

// Every pixel takes these. More of them find thinner things.
const TAPS = 12;
// Only a pixel that has found the scene within this many widths takes the others, which smooth the line. Their steps
// start at this share of the disc's radius, and each is this share of the last.
const REFINE_RANGE = 3.0;
const REFINING_TAPS = 24;
const FIRST_STEP = 0.35;
const STEP_DECAY = 0.9;
// The disc's radius is at most this share of its distance ahead.
const MAX_RADIUS_SHARE = 0.2;
// In degrees. A spiral that turns by this covers a disc evenly.
const GOLDEN_ANGLE = 137.508;
// A metre below the surface counts as this many aside. More narrows the foam over a gently shelving beach.
const DEPTH_WEIGHT = 4.0;
// The line fades out as a pixel grows from the first share of its width to the second, before it would flicker.
const FADE_START = 0.5;
const FADE_END = 2.0;

// The nearest of the scene that has been found.
struct Nearest {
    // From the water to the tap that found it, along X and Z.
    aside: vec2f,
    // From the water to it.
    gap: f32,
}

// Tries what the scene shows in the direction of the water that lies `aside` of that at `offset`.
fn nearer(best: Nearest, offset: vec3f, aside: vec2f) -> Nearest {
    let tap = offset + vec3f(aside.x, 0.0, aside.y);
    let apart = scene_offset(saturate(to_screen(camera(), tap))) - offset;
    let gap = length(vec3f(apart.x, max(apart.y, -DEPTH_WEIGHT * apart.y), apart.z));
    return Nearest(select(best.aside, aside, gap < best.gap), min(gap, best.gap));
}

// From 1 where the water that a ray hits touches the scene to 0 at `width` metres from it.
fn contact(ray: ViewRay, width: f32) -> f32 {
    if !has_scene() || width <= 0.0 {
        return 0.0;
    }
    let fade = 1.0 - smoothstep(FADE_START, FADE_END, ray.range * ray.pixel_angle / width);
    if fade == 0.0 {
        return 0.0;
    }
    let offset = ray.range * ray.direction;
    // Every tap must lie ahead of the eye, even one that refining has moved out.
    let radius = clamp(MAX_RADIUS_SHARE * (dot(offset, camera().forward) - NEAR), 0.0, width);
    var best = Nearest(vec2f(), REFINE_RANGE * width);
    for (var tap = 0; tap < TAPS; tap++) {
        best = nearer(best, offset, radius * sqrt(f32(tap) / (TAPS - 1)) * heading(GOLDEN_ANGLE * f32(tap)));
    }
    if best.gap >= REFINE_RANGE * width {
        return 0.0;
    }
    // Each tap alone would leave a copy of the thing's outline. So the best is moved downhill, by ever smaller steps.
    var step = FIRST_STEP * radius;
    for (var tap = 0; tap < REFINING_TAPS; tap++) {
        best = nearer(best, offset, best.aside + step * heading(GOLDEN_ANGLE * f32(tap)));
        step *= STEP_DECAY;
    }
    return fade * saturate(1.0 - best.gap / width);
}
