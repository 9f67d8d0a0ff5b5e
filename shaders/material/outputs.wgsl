// What the Material hands on. Its picture is deferred shading, in the passes that its manifest lists:
//
//   drawing/rings.wgsl, raster.wgsl         rasterise the surface into depth and rest position
//   foam_lift.wgsl                          raises its mesh under near churn, before that
//   gbuffer.wgsl                            reads the waves at each pixel
//   foam_passes.wgsl                        finds the foam's coverage and life, and then its pattern
//   reflection.wgsl, scene_reflection.wgsl  find what is reflected
//   shade.wgsl                              lights the water and the land, and draws what is in front of them
//   underwater/                             traces the caustics before that, and redraws the wet pixels after it
//   glare.wgsl, whitewater.wgsl             gather the bloom and the particles, which are added here
import package::drawing::layers::layers_at;
import package::drawing::movement::movement_at;
import package::drawing::picture::{distance_shown, resolve, with_scene};
import package::drawing::splats::whitewater_at;
import package::drawing::view_ray::water_under;
import package::material::coverage::foam_coverage;
import package::material::foam_texture::load_foam;
import package::material::glare::glare_at;
import package::material::whitewater::with_whitewater;
import package::underwater::lens::{is_under_water, meniscus};
import package::underwater::particles::with_bubbles;
import spume::waves::{displaced, undisplaced};

fn out_view_point(at: vec2u) -> Point {
    return water_under(at);
}

fn out_view_movement(at: vec2u) -> spume::view::Movement {
    // Churn boils, so only thin foam rides with the water.
    let foam = load_foam(at * input::supersampling);
    return movement_at(at, foam.opacity * (1.0 - foam.thickness), whitewater_at(at).spray);
}

fn out_view_layers(at: vec2u) -> spume::view::Layers {
    return layers_at(at);
}

fn out_view_distance(at: vec2u) -> f32 {
    return distance_shown(at);
}

fn out_view_pixel(at: vec2u) -> vec4f {
    let resolved = resolve(at);
    let behind = with_scene(resolved, at) * select(1.0, meniscus(at), input::show == input::show::shaded);
    let color = select(with_whitewater(behind, at), with_bubbles(behind, at), is_under_water(at));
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
