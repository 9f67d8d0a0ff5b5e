// What the Material hands on.

import package::drawing::sight::{distance_shown, resolved_pixel, water_under, with_scene};
import package::material::coverage::foam_coverage;
import package::material::glare::glare_at;
import package::material::whitewater::with_whitewater;
import spume::waves::{displaced, undisplaced};

fn out_view_point(at: vec2u) -> Point {
    return water_under(at);
}

fn out_view_distance(at: vec2u) -> f32 {
    return distance_shown(at);
}

fn out_view_pixel(at: vec2u) -> vec4f {
    let resolved = resolved_pixel(at);
    let color = with_whitewater(with_scene(resolved.color, at, resolved.scene_share), at);
    // The host's scene gets its glare from the host.
    return vec4f(color + (1.0 - resolved.scene_share) * glare_at(at), 1.0);
}

// The diagnostic views show their numbers as they are.
fn out_view_display(light: vec3f) -> vec3f {
    return select(light, spume::view::display(light), input::show == input::show::shaded);
}

fn out_coverage(p: Point) -> f32 {
    let moved = displaced(p, input::waves::surface(undisplaced(p)));
    return foam_coverage(moved, inputs(moved));
}
