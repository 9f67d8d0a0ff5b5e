// What each pixel looks at: the rings, the plane that carries on beyond them, or the sky.
import spume::camera::{Camera, NEAR, camera, ray_through};
import spume::host::{NO_SCENE, has_scene, scene_color, scene_distance};
import spume::math::finite_or_zero;

// The sea ends here, in metres, as it would at the horizon.
const FARTHEST = 200000.0;
// The most that a half float holds.
const BRIGHTEST = 65000.0;
// The most by which a half float is off, as a share of its value.
const HALF_ROUNDING = 1e-3;

struct Sight {
    // From the eye.
    direction: vec3f,
    pixel_angle: f32,
    is_sky: bool,
    range: f32,
    // Where the line of sight meets the water or the land.
    hit: vec3f,
    // The water there, before the waves moved it.
    at_rest: Point,
}

// The water that a pixel covers: `width` across the line of sight, and longer along it the more it grazes.
// `steepness` is the sine of the angle at which it meets the surface.
fn pixel_on_water(rest: vec2f, direction: vec3f, width: f32, steepness: f32) -> Point {
    // What is seen of a far sea is the faces that lean towards the eye, so the view is never quite flat.
    let elongation = inverseSqrt(min(steepness + mix(0.015, 0.06, smoothstep(0.05, 0.5, width)), 1.0));
    var p = point_at(rest, width * elongation);
    p.stretch = direction.xz / max(length(direction.xz), 1e-6) * (elongation - 1.0);
    return p;
}

fn picture_size() -> vec2u {
    return engine::viewport() * input::supersampling;
}

// The middle of a pixel, from 0 to 1 from the top left.
fn screen_of(pixel: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) / vec2f(picture_size());
}

// The metres of water from a pixel to the next along an axis of the picture. The nearer neighbour is not across a crest.
fn neighbour_spacing(pixel: vec2u, axis: vec2u, rest: vec2f) -> f32 {
    let before = select(pixel - axis, pixel + axis, any(pixel < axis));
    let after = select(pixel + axis, before, any(pixel + axis >= picture_size()));
    return min(distance(textureLoad(read::rest, before, 0).xy, rest), distance(textureLoad(read::rest, after, 0).xy, rest));
}

// The metres of water that a pixel covers along the line of sight. It covers `width` across it.
fn length_on_water(view: Camera, pixel: vec2u, rest: vec2f, width: f32) -> f32 {
    if view.right.y == 0.0 {
        return neighbour_spacing(pixel, vec2u(0u, 1u), rest);
    }
    // Under a rolled camera even the more upright axis runs partly across the line of sight, so that part is taken out.
    let upright = vec2f(view.right.y * view.right.y, view.up.y * view.up.y);
    let spacing = neighbour_spacing(pixel, select(vec2u(0u, 1u), vec2u(1u, 0u), upright.x > upright.y), rest);
    let across = min(upright.x, upright.y) / max(upright.x + upright.y, 1e-12);
    return sqrt(max(spacing * spacing - across * width * width, 0.0) / (1.0 - across));
}

fn sight_through(pixel: vec2u) -> Sight {
    let view = camera();
    let ray = ray_through(view, screen_of(pixel));
    let direction = normalize(ray);
    let pixel_angle = 2.0 * view.reach.y / (f32(picture_size().y) * dot(ray, ray));
    let depth = textureLoad(read::depth, pixel, 0).x;

    var range = min(abs((scene::sea_level() - view.eye.y) / min(direction.y, -1e-9)), FARTHEST);
    var rest = direction.xz * range;
    var steepness = abs(direction.y);
    if depth > 0.0 {
        range = length(ray) * NEAR / depth;
        rest = textureLoad(read::rest, pixel, 0).xy;
        steepness = range * pixel_angle / max(length_on_water(view, pixel, rest, range * pixel_angle), 1e-9);
    }
    let at_rest = pixel_on_water(view.eye.xz + rest, direction, range * pixel_angle, steepness);
    let is_sky = depth <= 0.0 && direction.y >= 0.0;
    return Sight(direction, pixel_angle, is_sky, select(range, FARTHEST, is_sky), view.eye + range * direction, at_rest);
}

// Alpha keeps the range for the particles, and is negative where they can't be seen beyond it.
fn store_pixel(pixel: vec2u, color: vec3f, range: f32, is_water: bool) {
    let light = clamp(finite_or_zero(vec4f(color, range)), vec4f(0.0), vec4f(BRIGHTEST));
    textureStore(write::picture, pixel, vec4f(light.rgb, select(-light.a, light.a, is_water)));
}

// A pixel of the host's scene is only marked, by a colour below zero, so that the host gets its own back unrounded.
fn store_scene_pixel(pixel: vec2u, range: f32) {
    textureStore(write::picture, pixel, vec4f(-1.0, -1.0, -1.0, -min(range, BRIGHTEST)));
}

fn is_scene_pixel(stored: vec4f) -> bool {
    return has_scene() && stored.r < 0.0;
}

// A pixel of the viewport, from its samples in the picture.
struct Resolved {
    // The mean of those that we shaded.
    color: vec3f,
    // The share that show the host's scene instead.
    scene_share: f32,
}

// Samples are weighted down by their brightness, so that one glint does not whiten a whole pixel.
fn resolved_pixel(at: vec2u) -> Resolved {
    var sum = vec4f();
    var scene_samples = 0.0;
    for (var index = 0u; index < input::supersampling * input::supersampling; index++) {
        let within = vec2u(index % input::supersampling, index / input::supersampling);
        let color = textureLoad(read::picture, at * input::supersampling + within, 0);
        if is_scene_pixel(color) {
            scene_samples += 1.0;
        } else {
            sum += vec4f(color.rgb, 1.0) / (2.0 + color.g);
        }
    }
    return Resolved(sum.rgb / max(sum.a, 1e-9), scene_samples / f32(input::supersampling * input::supersampling));
}

// Puts the host's scene into its share of a pixel of the viewport.
fn with_scene(own: vec3f, at: vec2u, scene_share: f32) -> vec3f {
    if scene_share == 0.0 {
        return own;
    }
    let scene = scene_color((vec2f(at) + 0.5) / vec2f(engine::viewport()));
    return select(mix(own, scene, scene_share), scene, scene_share > 0.99);
}

// Along the camera's axis, to what a pixel of the viewport shows.
fn distance_shown(at: vec2u) -> f32 {
    let pixel = at * input::supersampling + input::supersampling / 2u;
    let texel = textureLoad(read::picture, pixel, 0);
    if is_scene_pixel(texel) {
        return scene_distance(screen_of(pixel));
    }
    let sight = sight_through(pixel);
    let stored = abs(texel.a);
    let ahead = dot(sight.direction, camera().forward);
    // The picture's range is a half float. Where it is that of the water or the sky, the depth buffer's is finer.
    if abs(stored - min(sight.range, BRIGHTEST)) > HALF_ROUNDING * stored {
        return stored * ahead;
    }
    return select(sight.range * ahead, NO_SCENE, sight.is_sky);
}

fn water_under(at: vec2u) -> Point {
    let sight = sight_through(at * input::supersampling);
    var p = spume::waves::displaced(sight.at_rest, input::waves::surface(sight.at_rest));
    p.is_seen = !sight.is_sky;
    return p;
}
