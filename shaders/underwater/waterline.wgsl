// Where the water meets the lens, which is the plane at which the rings are clipped. The height there is that of the
// rings' own triangles, so a pixel is wet just where it sees them from below.
import package::drawing::rings::ring_at;
import package::drawing::trace::is_in_hull;
import package::drawing::view_ray::{LENS_DISTANCE, picture_size};
import package::waves::above::water_above;
import spume::camera::{camera, ray_through};
import spume::math::{TAU, finite_or};

// The texture `lens` has a texel for this many quads across a ring.
const QUADS_A_TEXEL = 4;
// A point that is further than this from the surface, in metres, needs no exact depth. Depths are clamped to it.
const CLEARANCE = 2.0;
// The lens may be wet while its middle is above the water by less than this many times the way to its corner.
const WET_REACH = 1.6;
// Water climbs the glass in ripples: their height in metres, how many cross the picture, and how often they pass, in Hz.
const CLIMB = 0.0011;
const CLIMB_RIPPLES = vec2f(2.3, 5.9);
const CLIMB_RATES = vec2f(0.7, -1.1);
// The pixels in a workgroup of the passes that draw what is under water.
const WORKGROUP = vec2u(16u, 8u);

// Of a point under the innermost ring, in metres.
fn depth_under_rings(position: vec3f) -> f32 {
    let spacing = ring_at(0u, QUADS_A_TEXEL * i32(engine::step_size().x) / 2).spacing;
    let p = point_at(position.xz, spacing);
    let height = position.y - scene::sea_level();
    let rough = input::waves::surface(p).displacement;
    if abs(rough.y - height) > CLEARANCE + length(rough.xz) {
        return rough.y - height;
    }
    let grid = water_above(p).at_rest.rest / spacing;
    // A quad's two triangles share the corners (1, 0) and (0, 1).
    let own_corner = vec2f(step(1.0, fract(grid.x) + fract(grid.y)));
    var corners: array<vec3f, 3>;
    for (var index = 0u; index < 3u; index++) {
        let rest = spacing * (floor(grid) + select(vec2f(vec2u(index, index / 2u) % 2u), own_corner, index == 0u));
        let aside = rest - position.xz;
        corners[index] = vec3f(aside.x, -height, aside.y) + input::waves::surface(point_at(rest, spacing)).displacement;
    }
    let across = cross(corners[1] - corners[0], corners[2] - corners[0]);
    return finite_or(dot(across, corners[0]) / across.y, corners[0].y);
}

// Fills `lens` with (the depth, 1 if any of the lens may be wet as far as that texel can tell).
@compute @workgroup_size(8, 8)
fn measure_lens(@builtin(global_invocation_id) id: vec3u) {
    let texel = id.xy;
    let view = camera();
    let screen = vec2f(texel) / vec2f(engine::step_size().xy - 1u);
    let position = view.eye + LENS_DISTANCE * ray_through(view, screen);
    let ripples = 1.0 + sin(TAU * (CLIMB_RIPPLES * screen.x + vec2f(cycle(CLIMB_RATES.x), cycle(CLIMB_RATES.y))));
    let depth = finite_or(depth_under_rings(position), -CLEARANCE) + CLIMB * (ripples.x + 0.5 * ripples.y);
    let is_sheltered = is_in_hull(view.eye) || is_in_hull(position);
    let may_be_wet = depth > -WET_REACH * LENS_DISTANCE * length(view.reach);
    textureStore(write::lens, texel, vec4f(select(clamp(depth, -CLEARANCE, CLEARANCE), -CLEARANCE, is_sheltered), f32(may_be_wet), 0.0, 0.0));
}

// The middle texel decides for the whole lens.
fn may_lens_be_wet() -> bool {
    return textureLoad(read::lens, textureDimensions(read::lens) / 2u, 0).y > 0.0;
}

// The workgroups that cover the picture, or none.
fn picture_groups(may_be_wet: bool) -> vec3u {
    return select(vec3u(), vec3u((picture_size() + WORKGROUP - 1u) / WORKGROUP, 1u), may_be_wet);
}
