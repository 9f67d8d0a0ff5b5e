// Where the water ends, and the ground that it leaves bare.
import package::drawing::ground::{bed_at, ground_normal};
import package::material::foam::{foam_hiding, foam_on, foam_radiance};
import package::material::land::shade_land;
import package::material::light::Light;

// Water fades in over this depth, in metres, and dampens the ground to this height above it.
const FILM = 0.012;
const DAMP = 0.06;

struct Shore {
    ground: Point,
    // The ground's normal, where it shows.
    facing: vec3f,
    depth: f32,
    // How much of the pixel is water.
    covered: f32,
}

fn shore_under(p: Point) -> Shore {
    var ground = point_at(p.world.xz, p.footprint);
    ground.world.y = bed_at(ground.rest, p.footprint);
    let depth = p.world.y - ground.world.y;
    var facing = vec3f(0.0, 1.0, 0.0);
    if node::HAS_GROUND == 1 && depth < FILM + p.footprint {
        facing = ground_normal(ground.rest, p.footprint, ground.world.y);
    }
    return Shore(ground, facing, depth, smoothstep(0.0, FILM + p.footprint * length(facing.xz), depth));
}

@if(support_foam)
fn stranded_at(p: Point) -> f32 {
    return saturate(input::stranded_foam(p));
}

@if(!support_foam)
fn stranded_at(p: Point) -> f32 {
    return 0.0;
}

@if(!HAS_GROUND)
fn shade_shore(shore: Shore, eye: vec3f, light: Light) -> vec3f {
    return vec3f();
}

@if(HAS_GROUND)
fn shade_shore(shore: Shore, eye: vec3f, light: Light) -> vec3f {
    let p = shore.ground;
    let wet = max(saturate(input::wetness(p)), 0.6 * saturate(1.0 + shore.depth / DAMP) * f32(!wired::wetness));
    let foam = foam_on(p, stranded_at(p), vec2f());
    return mix(shade_land(p, shore.facing, eye, wet, light), foam_radiance(p, foam, shore.facing, eye, light), foam_hiding(p, foam));
}
