// Draws a particle liquid, by marching rays to an isosurface of the densities in `volume.wgsl`.
import package::bodies::shapes::{NO_HIT, ray_interval, tetrahedron};
import package::drawing::ground::bed_at;
import package::drawing::optics::refract_into_water;
import package::material::bodies::{Shaded, body_shadow, trace_secondary};
import package::material::coverage::foam_coverage;
import package::material::foam::foam_on;
import package::material::foam_light::{foam_alpha, foam_radiance};
import package::material::land::{ground_color, ground_light};
import package::material::light::{Light, daylight};
import package::material::specular::{sky_reflection, sun_glitter};
import package::material::volume::density_at;
import spume::bodies::{BOX, Body};

// The density at the surface. It is low enough for a lone particle to show as a drop.
const ISO_LEVEL = 0.24;
const MAX_STEPS = 256;
// A step, in cells: near the surface, and in empty space or where the density is above DENSE.
const FINE_STEP = 0.5;
const COARSE_STEP = 1.4;
const DENSE = 0.8;
// How far out a normal's taps are, in kernel radii. More smooths the particles' bumps away.
const NORMAL_STEP = 0.4;
// A normal faces the eye by at least this cosine.
const MIN_FACING = 0.02;
const SLOPE_VARIANCE = 0.004;
// The share of `glow_color` that is added to the colour of deep liquid.
const GLOW = 0.6;
// Foam is a map from above, so it is kept off the sides. It fades in as the normal's Y goes from the first to the second.
const FOAM_FADE_START = 0.2;
const FOAM_FADE_END = 0.7;

// What lies behind the liquid is only sketched. This is the sky's blur in radians, and its range in metres.
const SKY_BLUR = 0.1;
const SKY_RANGE = 1e4;
// The footprints, in metres, of the ground's height and of its colour, and how wet it is.
const BED_FOOTPRINT = 0.05;
const GROUND_FOOTPRINT = 0.02;
const GROUND_WETNESS = 0.5;
// The share of the sky's light that the sea sends back, and how much brighter a body is than under the sea.
const SEA_ALBEDO = 0.15;
const BODY_GAIN = 1.8;

// Where a ray first crosses the surface, going in or coming out. One that is still inside at the limit ends there.
fn march(origin: vec3f, direction: vec3f, limit: f32, is_inside: bool) -> f32 {
    var box = Body();
    box.shape = BOX;
    box.half_size = 0.5 * read::volume.extent;
    let in_grid = ray_interval(box, origin - read::volume.corner - box.half_size, direction, 0.0);
    let end = min(in_grid.exit, limit);
    let side = select(1.0, -1.0, is_inside);
    var t = max(in_grid.entry, 0.0);
    var last_t = t;
    var last_excess = -ISO_LEVEL;
    for (var step = 0; step < MAX_STEPS && t < end; step++) {
        let density = density_at(origin + t * direction);
        let excess = side * (density - ISO_LEVEL);
        if excess > 0.0 {
            return mix(last_t, t, last_excess / (last_excess - excess));
        }
        last_t = t;
        last_excess = excess;
        t += read::volume.cell * select(FINE_STEP, COARSE_STEP, density == 0.0 || density > DENSE);
    }
    return select(NO_HIT, max(end, 0.0), is_inside);
}

// From the density at the corners of a cube, which are those of two tetrahedra.
fn liquid_normal(position: vec3f) -> vec3f {
    var gradient = vec3f();
    for (var tap = 0u; tap < 8u; tap++) {
        let corner = tetrahedron(tap % 4u) * select(1.0, -1.0, tap >= 4u);
        gradient += corner * density_at(position + NORMAL_STEP * read::volume.kernel_radius * corner);
    }
    return normalize(vec3f(0.0, 1e-9, 0.0) - gradient);
}

// What lies behind the liquid along a ray.
fn backdrop(origin: vec3f, direction: vec3f, light: Light) -> Shaded {
    var seen = Shaded(input::sky::radiance(direction, SKY_BLUR), SKY_RANGE);
    if direction.y < -1e-3 {
        let up = vec3f(0.0, 1.0, 0.0);
        let bed = bed_at(origin.xz, BED_FOOTPRINT);
        seen.range = max(origin.y - max(bed, scene::sea_level()), 0.0) / -direction.y;
        let p = point_at(origin.xz + seen.range * direction.xz, GROUND_FOOTPRINT);
        let land = ground_color(p, up, GROUND_WETNESS) * ground_light(up, light);
        seen.color = select(SEA_ALBEDO * light.ambient, land, bed > scene::sea_level());
    }
    let body = trace_secondary(origin, direction, seen.range, light);
    if body.range < seen.range {
        return Shaded(BODY_GAIN * body.color, body.range);
    }
    return seen;
}

fn shade_liquid(position: vec3f, to_eye: vec3f, footprint: f32, unshadowed: Light) -> vec3f {
    var light = unshadowed;
    light.sun.irradiance *= body_shadow(position, light);
    let outward = liquid_normal(position);
    let normal = normalize(outward + to_eye * max(MIN_FACING - dot(outward, to_eye), 0.0));
    var p = point_at(position.xz, footprint);
    p.world = position;

    let direction = refract_into_water(-to_eye, normal);
    let behind = backdrop(position, direction, light);
    let path = march(position + FINE_STEP * read::volume.cell * direction, direction, behind.range, true);
    let deep = (input::water_color(p).rgb + GLOW * max(input::glow(p), 0.0) * input::glow_color(p).rgb) * daylight(light);
    let refracted = mix(deep, behind.color, exp(-max(input::absorption(p), vec3f()) * path));
    let sky = sky_reflection(normal, to_eye, SLOPE_VARIANCE);
    let clear = refracted * (1.0 - sky.reflectance) + sky.radiance + sun_glitter(normal, to_eye, SLOPE_VARIANCE, light.sun);

    let coverage = foam_coverage(p, inputs(p)) * smoothstep(FOAM_FADE_START, FOAM_FADE_END, normal.y);
    let foam = foam_on(p, coverage, vec2f());
    return mix(clear, foam_radiance(p, foam, normal, to_eye, light), foam_alpha(p, foam));
}

@if(wired::liquid)
fn trace_liquid(eye: vec3f, direction: vec3f, limit: f32, pixel_angle: f32, light: Light) -> Shaded {
    let range = march(eye, direction, limit, false);
    if range == NO_HIT {
        return Shaded(vec3f(), NO_HIT);
    }
    return Shaded(shade_liquid(eye + range * direction, -direction, range * pixel_angle, light), range);
}

@if(!wired::liquid)
fn trace_liquid(eye: vec3f, direction: vec3f, limit: f32, pixel_angle: f32, light: Light) -> Shaded {
    return Shaded(vec3f(), NO_HIT);
}
