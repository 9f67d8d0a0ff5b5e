// The host's opaque scene, of which only the colour and depth that the camera sees are known.
// Positions are offsets from the eye, and `screen` runs from 0 to 1 from the top left.
import package::bodies::shapes::NO_HIT;
import package::drawing::optics::refract_into_water;
import package::drawing::trace::hull_radius_around;
import package::drawing::view_ray::{LENS_DISTANCE, ViewRay, picture_size, screen_of};
import spume::camera::{camera, ray_through, to_screen};
import spume::host::{NO_SCENE, has_scene, scene_color, scene_distance};

// What lies further behind the surface than this, in metres, is distorted no more. More makes the deep wobble wildly.
const MAX_REFRACTION_PATH = 2.5;
// The scene stands for the bed if it is no further below it than this: in metres, and as a share of the range.
// A game draws the same ground with a mesh of its own, and the two would show through each other in patches.
const GROUND_TOLERANCE = 0.3;
const GROUND_TOLERANCE_BY_RANGE = 0.01;
// A level line of sight is taken to fall this steeply, or all that lies behind a hill would pass for the hill.
const MIN_DESCENT = 0.1;

fn scene_offset(screen: vec2f) -> vec3f {
    return ray_through(camera(), screen) * scene_distance(screen);
}

// From the eye to the scene, or NO_SCENE.
fn scene_range(pixel: vec2u) -> f32 {
    if !has_scene() {
        return NO_SCENE;
    }
    return min(length(scene_offset(screen_of(pixel))), NO_SCENE);
}

// Whether the scene, at `range`, is what a line of sight ends on. It may be nearer than the water, or lie inside a boat
// that the host draws, or in front of a body that is seen at `body_range` in place of the water.
fn is_scene_in_front(ray: ViewRay, range: f32, body_range: f32) -> bool {
    if range >= NO_SCENE {
        return false;
    }
    if body_range < NO_HIT {
        return range < body_range;
    }
    return range < ray.range + 2.0 * hull_radius_around(ray.hit, false);
}

// Whether the scene, `path` metres past the surface in sight, stands for a bed that lies `depth` below that.
fn scene_hides_bed(ray: ViewRay, path: f32, depth: f32) -> bool {
    let tolerance = GROUND_TOLERANCE + GROUND_TOLERANCE_BY_RANGE * ray.range;
    return path * max(-ray.direction.y, MIN_DESCENT) < max(depth, 0.0) + tolerance;
}

// What is seen of the scene through the surface.
struct Submerged {
    color: vec3f,
    // In the world.
    position: vec3f,
    // The metres of water in front of it along the line of sight, or NO_SCENE where there is nothing.
    path: f32,
}

// The metres from the water to the scene behind it. It is negative where the scene is in front, or the water is not there.
fn path_at(screen: vec2f) -> f32 {
    let ahead = scene_distance(screen);
    let depth = textureLoad(read::depth, min(vec2u(screen * vec2f(picture_size())), picture_size() - 1u), 0).x;
    let path = (ahead - LENS_DISTANCE / max(depth, 1e-12)) * length(ray_through(camera(), screen));
    return select(path, NO_SCENE, ahead >= NO_SCENE);
}

// Where the line of sight is seen to end after `path` metres, if each of them moves it aside by `bend`. It is moved by
// no more than half its range, which keeps it ahead of the eye.
fn refracted_screen(ray: ViewRay, bend: vec3f, path: f32) -> vec2f {
    let straight = (ray.range + path) * ray.direction;
    return saturate(to_screen(camera(), straight + min(path, 0.5 * ray.range) * bend));
}

// Level water would also lift the scene, which needs more of it than the screen holds. So only the waves bend the view.
fn submerged_scene(pixel: vec2u, ray: ViewRay, normal: vec3f, bed_depth: f32) -> Submerged {
    var seen = Submerged(vec3f(), vec3f(), NO_SCENE);
    if !has_scene() {
        return seen;
    }
    let bend = refract_into_water(ray.direction, normal) - refract_into_water(ray.direction, vec3f(0.0, 1.0, 0.0));
    let range = scene_range(pixel);
    let straight_path = select(max(range - ray.range, 0.0), NO_SCENE, range >= NO_SCENE);
    let guess = min(straight_path, MAX_REFRACTION_PATH);
    var screen = refracted_screen(ray, bend, guess);
    var path = path_at(screen);
    // A ray that meets something sooner is bent for less of its way. Without this, a post would have a ghost beside it.
    if path > 0.0 && path < guess {
        screen = refracted_screen(ray, bend, path);
        path = path_at(screen);
    }
    // What stands in front of the water must not be seen through it.
    if path <= 0.0 {
        screen = screen_of(pixel);
        path = straight_path;
    }
    if path < NO_SCENE && scene_hides_bed(ray, path, bed_depth) {
        seen = Submerged(scene_color(screen), camera().eye + scene_offset(screen), path);
    }
    return seen;
}
