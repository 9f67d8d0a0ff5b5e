// The functions that an engine's shader calls. All are in Spume's axes and in metres.
import package::baked::look::{shown, sky_color, surface_color};
import package::drawing::ground::bed_at;

// The engines' mesh is this many rings, of which the first reaches this far in eye heights, and at least this many metres.
const LAST_RING = 7.0;
const INNER_RADIUS = 3.0;
const MIN_INNER_RADIUS = 12.0;
// A ring starts to become the next at this share of its half-width, and takes this share over it.
const MORPH_START = 0.55;
const MORPH_WIDTH = 0.25;
// The rim of the last ring is drawn out to this many metres, or to this share of the way to the far plane.
const HORIZON = 30000.0;
const FAR_SHARE = 0.65;
// A pixel's footprint is no more than this many times longer than it is wide. Less blurs the far sea more.
const MAX_ASPECT = 16.0;
// The width of a pixel of the sky, in radians.
const SKY_PIXEL = 0.002;

// Where a vertex of the mesh rests, along X and Z, and the spacing there. The vertex is (column, ring, row), counted from the
// middle of a ring that is twice `half` quads across. Each ring is snapped to the water, and at its rim its odd vertices slide
// onto the even ones, which are the next ring's (Strugar 2009).
fn spume_rest(vertex: vec3f, half: f32, far: f32) -> vec3f {
    let eye = scene::camera_position();
    let radius = MIN_INNER_RADIUS * exp2(floor(log2(max(INNER_RADIUS * abs(eye.y - scene::sea_level()) / MIN_INNER_RADIUS, 1.0))));
    let spacing = radius / half * exp2(round(vertex.y));
    let grid = round(vertex.xz);
    let middle = 2.0 * round(eye.xz / (2.0 * spacing));
    let away = abs((middle + grid) * spacing - eye.xz) / (spacing * half);
    let morph = saturate((max(away.x, away.y) - MORPH_START) / MORPH_WIDTH);
    let rest = (middle + grid - 2.0 * fract(0.5 * grid) * morph) * spacing;
    if round(vertex.y) == LAST_RING && max(abs(grid.x), abs(grid.y)) == half {
        return vec3f(eye.xz + grid / half * max(min(HORIZON, FAR_SHARE * far), spacing * (half + 2.0)), HORIZON);
    }
    return vec3f(rest, spacing * (1.0 + morph));
}

// Where the waves put the water that `spume_rest` gave, or the land there if that is higher.
fn spume_position(rest: vec3f) -> vec3f {
    let p = point_at(rest.xy, rest.z);
    var position = p.world + input::waves::surface(p).displacement;
    if input::draws_land() > 0.5 {
        position.y = max(position.y, bed_at(position.xz, rest.z));
    }
    return position;
}

// Linear light, and in alpha 0 where the pixel is to be discarded. `rest_x` and `rest_y` are the derivatives of `rest` across
// the screen. `scene_depth` is how far under the surface the engine's own scene lies, or any large number.
fn spume_color(rest: vec2f, position: vec3f, rest_x: vec2f, rest_y: vec2f, scene_depth: f32) -> vec4f {
    let major = max(max(length(rest_x), length(rest_y)), 1e-6);
    let minor = clamp(abs(determinant(mat2x2f(rest_x, rest_y))) / major, 1e-6, major);
    let elongation = sqrt(min(major / minor, MAX_ASPECT));
    var p = point_at(rest, minor * elongation);
    p.stretch = normalize(position.xz - scene::camera_position().xz + vec2f(1e-6, 0.0)) * (elongation - 1.0);
    p.world = position;
    let color = surface_color(p, scene_depth);
    return vec4f(color.rgb, f32(color.a > 0.0 || input::draws_land() > 0.5));
}

// The root of how much spray is born at a place, and how fast it rises there, in m/s.
fn spume_emission(rest: vec2f) -> vec2f {
    return input::emission(point_at(rest, 0.0));
}

fn spume_sky(direction: vec3f) -> vec3f {
    return sky_color(direction, SKY_PIXEL);
}

// What Spume's own picture shows for some light, with the graph's exposure and its tone curve.
fn spume_display(light: vec3f) -> vec3f {
    return saturate(shown(scene::exposure() * light));
}

// It is linked, and never run.
@compute @workgroup_size(1)
fn reach_exported() {
    let position = spume_position(spume_rest(vec3f(), 1.0, 1.0));
    write::exported = spume_display(spume_color(spume_emission(vec2f()), position, vec2f(), vec2f(), 0.0).rgb + spume_sky(position)).x;
}
