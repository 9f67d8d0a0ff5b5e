// The host's scene in the water, by screen-space reflection.
// Where a ray finds it, this overwrites what `reflect_sky` stored.
import package::drawing::host_scene::scene_range;
import package::drawing::trace::is_blocked;
import package::drawing::view_ray::{picture_size, view_ray};
import package::material::reflection::{mirror_at, reflection_in, store_reflection};
import spume::camera::{NEAR, camera, ray_through, to_screen};
import spume::host::{has_scene, scene_color, scene_distance};

// More steps find thinner things, and more bisections place them more exactly.
const STEPS = 24;
const BISECTIONS = 4;
// The longest ray, in metres.
const MAX_LENGTH = 400.0;
// How far things are taken to reach behind what is seen of them: in metres, and as a share of their distance.
// Too little leaves holes in a reflection, and too much smears it.
const THICKNESS = 0.6;
const THICKNESS_BY_DISTANCE = 0.04;
// A reflection fades over this share of the picture at its edges, beyond which nothing is known.
const EDGE_FADE = 0.06;

// A ray as the camera sees it. X and Y are on the screen, and Z is 1 over the distance ahead: all are linear along it.
struct ScreenRay {
    start: vec3f,
    span: vec3f,
}

struct ScreenHit {
    screen: vec2f,
    // How far ahead of the eye it is.
    ahead: f32,
    // 0 for a miss.
    confidence: f32,
}

fn projected(offset: vec3f) -> vec3f {
    return vec3f(to_screen(camera(), offset), 1.0 / dot(offset, camera().forward));
}

// It ends at the picture's edge, or before it would pass the eye.
fn screen_ray(origin: vec3f, direction: vec3f) -> ScreenRay {
    let room = max(dot(origin, camera().forward) - 2.0 * NEAR, 0.0);
    let metres = min(MAX_LENGTH, room / max(-dot(direction, camera().forward), 1e-6));
    let start = projected(origin);
    let span = projected(origin + metres * direction) - start;
    let to_edge = select(start.xy, 1.0 - start.xy, span.xy > vec2f()) / max(abs(span.xy), vec2f(1e-9));
    return ScreenRay(start, span * saturate(min(to_edge.x, to_edge.y)));
}

fn thickness_at(ahead: f32) -> f32 {
    return THICKNESS + THICKNESS_BY_DISTANCE * ahead;
}

// Narrows a step down to where the ray goes behind the scene.
fn bisect(ray: ScreenRay, first: f32, last: f32) -> ScreenHit {
    var before = first;
    var behind = last;
    for (var round = 0; round < BISECTIONS; round++) {
        let middle = 0.5 * (before + behind);
        let at = ray.start + middle * ray.span;
        if scene_distance(at.xy) * at.z < 1.0 {
            behind = middle;
        } else {
            before = middle;
        }
    }
    let at = ray.start + behind * ray.span;
    let ahead = scene_distance(at.xy);
    let nearest = 1.0 / max(at.z, ray.start.z + before * ray.span.z);
    let is_hit = nearest < ahead + thickness_at(ahead);
    let inside = min(at.xy, 1.0 - at.xy);
    // The ray's own start may lie at the edge, and what stands right beside it is still reflected.
    let fade = saturate(min(inside.x, inside.y) / min(EDGE_FADE, length(behind * ray.span.xy) + 1e-6));
    return ScreenHit(at.xy, ahead, select(0.0, fade, is_hit));
}

// The steps grow, since what is near is reflected most sharply.
fn march(ray: ScreenRay) -> ScreenHit {
    var last = 0.0;
    for (var step = 1; step <= STEPS; step++) {
        let t = f32(step * step) / f32(STEPS * STEPS);
        let at = ray.start + t * ray.span;
        let ahead = scene_distance(at.xy);
        let nearest = 1.0 / max(at.z, ray.start.z + last * ray.span.z);
        if ahead * at.z < 1.0 && nearest < ahead + thickness_at(ahead) {
            return bisect(ray, last, t);
        }
        last = t;
    }
    return ScreenHit(vec2f(), 0.0, 0.0);
}

@compute @workgroup_size(8, 8)
fn reflect_scene(@builtin(global_invocation_id) id: vec3u) {
    if !has_scene() || any(id.xy >= picture_size()) {
        return;
    }
    let ray = view_ray(id.xy);
    if ray.is_sky || scene_range(id.xy) < ray.range {
        return;
    }
    let mirror = mirror_at(id.xy, ray);
    let direction = mirror.cone.direction;
    let origin = ray.range * ray.direction;
    let hit = march(screen_ray(origin, direction));
    if hit.confidence == 0.0 {
        return;
    }
    // A body that we draw may be in the way.
    let range = distance(origin, hit.ahead * ray_through(camera(), hit.screen));
    if is_blocked(mirror.cone.origin, direction, range) {
        return;
    }
    var reflection = reflection_in(mirror, id.xy, -ray.direction);
    reflection.radiance = mix(reflection.radiance, reflection.reflectance * scene_color(hit.screen), hit.confidence);
    store_reflection(id.xy, reflection);
}
