// Puts the water in front of what `shade.wgsl` has lit: its fog and light shafts, its clouds of bubbles and its specks.
import package::drawing::picture::{load_unfinished, store_pixel};
import package::drawing::view_ray::{picture_size, screen_of};
import package::material::light::daylight;
import package::underwater::lens::lens_depth;
import package::underwater::march::load_marched;
import package::underwater::medium::{daylight_share, fog_along, fogged};
import package::underwater::specks::{BUBBLES, SPECKS, swarm_along};
import spume::camera::{camera, ray_through};

// Shafts vary the sunlit fog by this many times what the caustics do, and the rest of the fog by this many.
const SHAFT_CONTRAST = 5.0;
const AMBIENT_SHAFT_CONTRAST = 1.2;
// The share of the daylight that a cloud sends to the eye, that one bubble does, and that a speck does.
const CLOUD_ALBEDO = 0.95;
const BUBBLE_ALBEDO = 1.15;
const SPECK_ALBEDO = 0.8;
// Light wanders this far within a cloud, in metres. More turns clouds from white to the water's colour.
const CLOUD_PATH = 2.0;

@compute @workgroup_size(16, 8)
fn fog_submerged(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) || lens_depth(screen_of(id.xy)) <= 0.0 {
        return;
    }
    let medium = read::survey.medium;
    let view = camera();
    let direction = normalize(ray_through(view, screen_of(id.xy)));
    let seen = abs(load_unfinished(id.xy));
    let marched = load_marched(id.xy, seen.a);

    var fog = fog_along(medium, view.eye, direction, seen.a);
    let shafts = input::light_shafts() * (marched.sunlight - 1.0);
    let white = daylight(medium.light);
    let sun_share = 1.0 - medium.light.ambient.g / max(white.g, 1e-9);
    fog.sunlit *= max(1.0 + SHAFT_CONTRAST * shafts, 0.0);
    fog.ambient *= max(1.0 + AMBIENT_SHAFT_CONTRAST * sun_share * shafts, 0.0);
    var color = fogged(seen.rgb, fog);

    // The metres of water that would dim the clouds' light as much.
    let path = -log(clamp(marched.cloud_light / max(marched.cloud, 1e-6), 1e-4, 1.0)) / medium.extinction.g;
    let cloud = CLOUD_ALBEDO * white * exp(-medium.dimming * (CLOUD_PATH + max(path - seen.a, 0.0)));
    color = mix(color, fogged(cloud, fog_along(medium, view.eye, direction, min(path, seen.a))), marched.cloud);

    let pixel_angle = 2.0 * view.reach.y / f32(picture_size().y);
    let near_light = white * daylight_share(medium, view.eye);
    if marched.cloud > 0.0 {
        color = mix(color, BUBBLE_ALBEDO * near_light, swarm_along(BUBBLES, view.eye, direction, seen.a, pixel_angle));
    }
    color = mix(color, SPECK_ALBEDO * near_light, swarm_along(SPECKS, view.eye, direction, seen.a, pixel_angle));
    store_pixel(id.xy, color, seen.a, false);
}
