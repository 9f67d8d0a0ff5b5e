// Shades each pixel once: as liquid, a body, water, land or sky, whichever is nearest.
import package::bodies::shapes::NEVER;
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::sight::{Sight, picture_size, sight_through, store_pixel};
import package::drawing::solids::seen_solid;
import package::material::coverage::{foam_coverage, owner_color};
import package::material::foam::{foam_on, foam_radiance};
import package::material::land::{clearance, shade_land};
import package::material::light::Light;
import package::material::liquid::seen_liquid;
import package::material::solids::{shade_solid, sun_reaches};
import package::material::water::{shade_water, upward_normal};
import spume::camera::camera;
import spume::math::PI;
import spume::waves::displaced;

// In radians.
const SUN_RADIUS = 0.0075;
// Water fades in over this depth, in metres, and dampens the ground to this height above it.
const FILM = 0.012;
const DAMP = 0.06;

@if(support_foam)
fn stranded_at(p: Point) -> f32 {
    return saturate(input::stranded_foam(p));
}

@if(!support_foam)
fn stranded_at(p: Point) -> f32 {
    return 0.0;
}

@if(!HAS_GROUND)
fn shade_shore(p: Point, facing: vec3f, eye: vec3f, depth: f32, light: Light, in: Inputs) -> vec3f {
    return vec3f();
}

// `p` lies on the ground.
@if(HAS_GROUND)
fn shade_shore(p: Point, facing: vec3f, eye: vec3f, depth: f32, light: Light, in: Inputs) -> vec3f {
    let wet = max(saturate(input::wetness(p)), 0.6 * saturate(1.0 + depth / DAMP) * f32(!wired::wetness));
    let foam = foam_on(p, stranded_at(p), vec2f());
    return mix(shade_land(p, facing, eye, wet, light), foam_radiance(foam, facing, eye, light, in), foam.opacity * saturate(in.foam_opacity));
}

// In alpha, how much of it is water.
fn shade_surface(sight: Sight) -> vec4f {
    let water = input::waves::surface(sight.at_rest);
    let p = displaced(sight.at_rest, water);
    let in = inputs(p);
    var ground = point_at(sight.hit.xz, p.footprint);
    ground.world.y = bed_at(ground.rest, p.footprint);
    let depth = p.world.y - ground.world.y;
    var facing = vec3f(0.0, 1.0, 0.0);
    if depth < FILM + p.footprint {
        facing = ground_normal(ground.rest, p.footprint, ground.world.y);
    }
    let covered = smoothstep(0.0, FILM + p.footprint * length(facing.xz), depth);
    let coverage = foam_coverage(p, in);

    if input::show == input::show::coverage {
        return vec4f(vec3f(coverage * covered), 0.0);
    }
    if input::show == input::show::foam_sources {
        return vec4f(mix(vec3f(0.06), mix(vec3f(0.01), owner_color(in), coverage), covered), 0.0);
    }
    if input::show == input::show::normals {
        return vec4f(0.5 + 0.5 * mix(facing, upward_normal(p, water), covered).xzy, 0.0);
    }

    let eye = -sight.direction;
    var light = Light(input::sky::sun(), input::sky::ambient());
    let top = vec3f(ground.world.x, max(p.world.y, ground.world.y), ground.world.z);
    light.sun.irradiance *= clearance(top, light.sun.direction, p.footprint) * sun_reaches(top, light);
    var color = vec3f();
    if covered > 0.0 {
        color += covered * shade_water(p, water, eye, depth, coverage, light, in);
    }
    if covered < 1.0 {
        color += (1.0 - covered) * shade_shore(ground, facing, eye, depth, light, in);
    }
    let fog = input::sky::fog(sight.direction, sight.range);
    return vec4f(mix(color, fog.rgb, fog.a), covered);
}

fn shade_sky(direction: vec3f, pixel_angle: f32) -> vec3f {
    let sun = input::sky::sun();
    let disc = saturate(0.5 + (SUN_RADIUS - distance(direction, sun.direction)) / pixel_angle);
    return input::sky::radiance(direction, pixel_angle) + disc * sun.irradiance / (PI * SUN_RADIUS * SUN_RADIUS);
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) {
        return;
    }
    let sight = sight_through(id.xy);
    let eye = camera().eye;
    let light = Light(input::sky::sun(), input::sky::ambient());
    let solid = seen_solid(eye, sight.direction, sight.range);
    let liquid = seen_liquid(eye, sight.direction, select(sight.range, solid.range, solid.range < NEVER), sight.pixel_angle, light);
    if liquid.a < NEVER {
        store_pixel(id.xy, liquid.rgb, liquid.a, true);
    } else if solid.range < NEVER {
        let fog = input::sky::fog(sight.direction, solid.range);
        store_pixel(id.xy, mix(shade_solid(solid, eye + solid.range * sight.direction, -sight.direction, light), fog.rgb, fog.a), solid.range, false);
    } else if sight.is_sky {
        store_pixel(id.xy, shade_sky(sight.direction, sight.pixel_angle), sight.range, false);
    } else {
        let surface = shade_surface(sight);
        store_pixel(id.xy, surface.rgb, sight.range, surface.a > 0.5);
    }
}
