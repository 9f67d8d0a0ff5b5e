// The ray through each pixel, and where it ends: on the rings that were rasterised, on the level plane that carries on
// beyond them, or in the sky. Every full-screen pass starts here.
import spume::camera::{Camera, camera, ray_through};
import spume::waves::displaced;

// The rings are clipped this far ahead of the eye, in metres, and the texture `depth` is this over the distance ahead.
// It is where the waterline crosses the picture. More shows a longer, wavier stretch of that line.
const LENS_DISTANCE = 0.3;
// The sea ends here, in metres, as it would at the horizon.
const FAR = 200000.0;
// What is seen of a sea is the faces that lean towards the eye, so a view is never flatter than this sine: near by,
// and far off. Less blurs the far sea more.
const MIN_GRAZING_NEAR = 0.015;
const MIN_GRAZING_FAR = 0.06;
// The widths of a pixel, in metres, that count as near and as far.
const NEAR_PIXEL = 0.05;
const FAR_PIXEL = 0.5;

struct ViewRay {
    // From the eye.
    direction: vec3f,
    // In radians.
    pixel_angle: f32,
    // It meets no surface. Under water, that is also true of a ray into the deep.
    is_sky: bool,
    // From the eye to `hit`, in metres.
    range: f32,
    // Where it meets the water or the land.
    hit: vec3f,
    // The water there, before the waves moved it.
    at_rest: Point,
}

// In samples, which are the pixels of every pass before the picture is resolved.
fn picture_size() -> vec2u {
    return engine::viewport() * input::supersampling;
}

// The middle of a pixel, from 0 to 1 from the top left.
fn screen_of(pixel: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) / vec2f(picture_size());
}

// The water that a pixel covers: `width` across the ray, and longer along it the more it grazes.
// `grazing` is the sine of the angle at which it meets the surface.
fn pixel_footprint(rest: vec2f, direction: vec3f, width: f32, grazing: f32) -> Point {
    let least = mix(MIN_GRAZING_NEAR, MIN_GRAZING_FAR, smoothstep(NEAR_PIXEL, FAR_PIXEL, width));
    let elongation = inverseSqrt(min(grazing + least, 1.0));
    var p = point_at(rest, width * elongation);
    p.stretch = direction.xz / max(length(direction.xz), 1e-6) * (elongation - 1.0);
    p.is_shaded = true;
    return p;
}

// The metres of water from a pixel to the next along an axis of the picture. The nearer neighbour is not across a crest.
fn neighbour_spacing(pixel: vec2u, axis: vec2u, rest: vec2f) -> f32 {
    let before = select(pixel - axis, pixel + axis, any(pixel < axis));
    let after = select(pixel + axis, before, any(pixel + axis >= picture_size()));
    return min(distance(textureLoad(read::rest, before, 0).xy, rest), distance(textureLoad(read::rest, after, 0).xy, rest));
}

// The metres of water that a pixel covers along the ray. It covers `width` across it.
fn length_on_water(view: Camera, pixel: vec2u, rest: vec2f, width: f32) -> f32 {
    if view.right.y == 0.0 {
        return neighbour_spacing(pixel, vec2u(0u, 1u), rest);
    }
    // Under a rolled camera even the more upright axis runs partly across the ray, so that part is taken out.
    let upright = vec2f(view.right.y * view.right.y, view.up.y * view.up.y);
    let spacing = neighbour_spacing(pixel, select(vec2u(0u, 1u), vec2u(1u, 0u), upright.x > upright.y), rest);
    let across = min(upright.x, upright.y) / max(upright.x + upright.y, 1e-12);
    return sqrt(max(spacing * spacing - across * width * width, 0.0) / (1.0 - across));
}

fn view_ray(pixel: vec2u) -> ViewRay {
    let view = camera();
    let through = ray_through(view, screen_of(pixel));
    let direction = normalize(through);
    let pixel_angle = 2.0 * view.reach.y / (f32(picture_size().y) * dot(through, through));
    let depth = textureLoad(read::depth, pixel, 0).x;

    var range = min(abs((scene::sea_level() - view.eye.y) / min(direction.y, -1e-9)), FAR);
    var rest = direction.xz * range;
    var grazing = abs(direction.y);
    if depth > 0.0 {
        range = length(through) * LENS_DISTANCE / depth;
        rest = textureLoad(read::rest, pixel, 0).xy;
        grazing = range * pixel_angle / max(length_on_water(view, pixel, rest, range * pixel_angle), 1e-9);
    }
    let at_rest = pixel_footprint(view.eye.xz + rest, direction, range * pixel_angle, grazing);
    let is_sky = depth <= 0.0 && (direction.y >= 0.0 || view.eye.y + LENS_DISTANCE * through.y <= scene::sea_level());
    return ViewRay(direction, pixel_angle, is_sky, select(range, FAR, is_sky), view.eye + range * direction, at_rest);
}

// The water that a pixel of the viewport shows.
fn water_under(at: vec2u) -> Point {
    var ray = view_ray(at * input::supersampling);
    ray.at_rest.is_shaded = false;
    var p = displaced(ray.at_rest, input::waves::surface(ray.at_rest));
    p.is_seen = !ray.is_sky;
    return p;
}
