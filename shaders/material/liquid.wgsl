// Draws a particle liquid as the surface at which its density is reached.
import package::bodies::shapes::{NO_HIT, corner, span_through};
import package::drawing::ground::bed_at;
import package::material::coverage::foam_coverage;
import package::material::foam::{foam_hiding, foam_on, foam_radiance};
import package::material::land::{ground_color, ground_light};
import package::material::light::{Light, daylight, sky_reflection, sun_glitter};
import package::material::solids::{glimpse, sun_reaches};
import package::material::volume::density_at;
import spume::bodies::{BOX, Body};

// Low enough for a lone particle to show as a drop.
const SURFACE = 0.24;

// Where a ray first crosses the surface, going in or coming out. One that is still inside at the limit ends there.
fn crossing(start: vec3f, way: vec3f, limit: f32, is_inside: bool) -> f32 {
    var box = Body();
    box.shape = BOX;
    box.half_size = 0.5 * read::volume.extent;
    let span = span_through(box, start - read::volume.corner - box.half_size, way, 0.0);
    let end = min(span.y, limit);
    let side = select(1.0, -1.0, is_inside);
    var t = max(span.x, 0.0);
    var last = vec2f(t, -SURFACE);
    for (var step = 0; step < 256 && t < end; step++) {
        let density = density_at(start + t * way);
        let over = side * (density - SURFACE);
        if over > 0.0 {
            return mix(last.x, t, last.y / (last.y - over));
        }
        last = vec2f(t, over);
        t += read::volume.cell * select(0.5, 1.4, density == 0.0 || density > 0.8);
    }
    return select(NO_HIT, max(end, 0.0), is_inside);
}

fn liquid_normal(place: vec3f) -> vec3f {
    var rise = vec3f();
    for (var tap = 0u; tap < 8u; tap++) {
        let way = corner(tap % 4u) * select(1.0, -1.0, tap >= 4u);
        rise += way * density_at(place + 0.4 * read::volume.reach * way);
    }
    return normalize(vec3f(0.0, 1e-9, 0.0) - rise);
}

// What lies behind the liquid along a ray, and in alpha its range.
fn backdrop(start: vec3f, way: vec3f, light: Light) -> vec4f {
    var seen = vec4f(input::sky::radiance(way, 0.1), 1e4);
    if way.y < -1e-3 {
        let bed = bed_at(start.xz, 0.05);
        seen.a = max(start.y - max(bed, scene::sea_level()), 0.0) / -way.y;
        let p = point_at(start.xz + seen.a * way.xz, 0.02);
        let land = ground_color(p, vec3f(0.0, 1.0, 0.0), 0.5) * ground_light(vec3f(0.0, 1.0, 0.0), light);
        seen = vec4f(select(0.15 * light.ambient, land, bed > scene::sea_level()), seen.a);
    }
    let solid = glimpse(start, way, seen.a, light);
    return select(seen, vec4f(1.8 * solid.rgb, solid.a), solid.a < seen.a);
}

fn shade_liquid(place: vec3f, eye: vec3f, footprint: f32, in_the_open: Light) -> vec3f {
    var light = in_the_open;
    light.sun.irradiance *= sun_reaches(place, light);
    let outward = liquid_normal(place);
    let n = normalize(outward + eye * max(0.02 - dot(outward, eye), 0.0));
    var p = point_at(place.xz, footprint);
    p.world = place;

    let way = refract(-eye, n, 1.0 / 1.333);
    let behind = backdrop(place, way, light);
    let path = crossing(place + 0.5 * read::volume.cell * way, way, behind.a, true);
    let deep = (input::water_color(p).rgb + 0.6 * max(input::glow(p), 0.0) * input::glow_color(p).rgb) * daylight(light);
    let body = mix(deep, behind.rgb, exp(-max(input::absorption(p), vec3f()) * path));
    let sky = sky_reflection(n, eye, 0.004);
    let clear = body * (1.0 - sky.a) + sky.rgb + sun_glitter(n, eye, 0.004, light.sun);

    // Foam is a map from above, so it is kept off the sides.
    let foam = foam_on(p, foam_coverage(p, inputs(p)) * smoothstep(0.2, 0.7, n.y), vec2f());
    return mix(clear, foam_radiance(p, foam, n, eye, light), foam_hiding(p, foam));
}

@if(wired::liquid)
fn seen_liquid(eye: vec3f, way: vec3f, limit: f32, pixel_angle: f32, light: Light) -> vec4f {
    let range = crossing(eye, way, limit, false);
    if range == NO_HIT {
        return vec4f(vec3f(), NO_HIT);
    }
    return vec4f(shade_liquid(eye + range * way, -way, range * pixel_angle, light), range);
}

@if(!wired::liquid)
fn seen_liquid(eye: vec3f, way: vec3f, limit: f32, pixel_angle: f32, light: Light) -> vec4f {
    return vec4f(vec3f(), NO_HIT);
}
