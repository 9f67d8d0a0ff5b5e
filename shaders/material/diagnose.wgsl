// The debug views, which show numbers in place of light. This pass stands in for `shade_surface`.
import package::drawing::picture::store_pixel;
import package::drawing::view_ray::{picture_size, view_ray};
import package::material::coverage::strongest_source_color;
import package::material::foam_passes::load_life;
import package::material::gbuffer::load_water;
import package::material::shore::shore_under;

// In the view of foam sources.
const LAND_GREY = vec3f(0.06);
const WATER_GREY = vec3f(0.01);

@compute @workgroup_size(8, 8)
fn diagnose(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let water = load_water(id.xy, ray);
    let shore = shore_under(water.point);
    let coverage = load_life(id.xy).coverage;
    var color = vec3f(coverage * shore.water_share);
    if input::show == input::show::foam_sources {
        color = mix(LAND_GREY, mix(WATER_GREY, strongest_source_color(inputs(water.point)), coverage), shore.water_share);
    } else if input::show == input::show::normals {
        color = 0.5 + 0.5 * mix(shore.normal, water.normal, shore.water_share).xzy;
    }
    store_pixel(id.xy, color, ray.range, false);
}
