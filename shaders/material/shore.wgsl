// Where the water ends, and the ground that it leaves bare.
import package::drawing::ground::{bed_at, ground_normal};
import package::material::foam::{foam_alpha, foam_on, foam_radiance};
import package::material::land::shade_land;
import package::material::light::Light;

// Water fades in over this depth, in metres.
const FILM_DEPTH = 0.012;
// With no `wetness` wired, the ground is this wet at the waterline, and dry this many metres above it.
const DAMP_WETNESS = 0.6;
const DAMP_HEIGHT = 0.06;

struct Shore {
    ground: Point,
    // The ground's normal, where it shows.
    normal: vec3f,
    // Of the water, in metres. It is negative on dry ground.
    depth: f32,
    // How much of the pixel is water.
    water_share: f32,
}

fn shore_under(p: Point) -> Shore {
    var ground = point_at(p.world.xz, p.footprint);
    ground.world.y = bed_at(ground.rest, p.footprint);
    let depth = p.world.y - ground.world.y;
    var normal = vec3f(0.0, 1.0, 0.0);
    if depth < FILM_DEPTH + p.footprint {
        normal = ground_normal(ground.rest, p.footprint, ground.world.y);
    }
    return Shore(ground, normal, depth, smoothstep(0.0, FILM_DEPTH + p.footprint * length(normal.xz), depth));
}

@if(support_foam)
fn stranded_at(p: Point) -> f32 {
    return saturate(input::stranded_foam(p));
}

@if(!support_foam)
fn stranded_at(p: Point) -> f32 {
    return 0.0;
}

fn shade_shore(shore: Shore, to_eye: vec3f, light: Light) -> vec3f {
    let p = shore.ground;
    let damp = DAMP_WETNESS * saturate(1.0 + shore.depth / DAMP_HEIGHT) * f32(!wired::wetness);
    let land = shade_land(p, shore.normal, to_eye, max(saturate(input::wetness(p)), damp), light);
    let foam = foam_on(p, stranded_at(p), vec2f());
    return mix(land, foam_radiance(p, foam, shore.normal, to_eye, light), foam_alpha(p, foam));
}
