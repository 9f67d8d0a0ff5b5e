// The views that show numbers in place of light.
import package::drawing::sight::{picture_size, sight_through, store_pixel};
import package::material::coverage::owner_color;
import package::material::foam_passes::coverage_seen;
import package::material::shore::shore_under;
import package::material::survey::water_seen;

@compute @workgroup_size(8, 8)
fn diagnose(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if any(id.xy >= picture_size()) || sight.is_sky {
        return;
    }
    let water = water_seen(id.xy, sight);
    let shore = shore_under(water.point);
    var color = vec3f(coverage_seen(id.xy) * shore.covered);
    if input::show == input::show::foam_sources {
        color = mix(vec3f(0.06), mix(vec3f(0.01), owner_color(inputs(water.point)), coverage_seen(id.xy)), shore.covered);
    } else if input::show == input::show::normals {
        color = 0.5 + 0.5 * mix(shore.facing, water.normal, shore.covered).xzy;
    }
    store_pixel(id.xy, color, sight.range, false);
}
