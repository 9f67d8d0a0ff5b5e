// Where the water ends, and the ground that it leaves bare.
import package::drawing::ground::{bed_at, ground_normal};
import package::material::foam::MIN_COVERAGE;
import package::material::foam_image::artists_pattern;
import package::material::foam_life::{UNKNOWN, life_of};
import package::material::foam_light::{bubble_glints, foam_alpha, foam_radiance};
import package::material::foam_still::still_foam;
import package::material::land::shade_land;
import package::material::light::Light;
import package::material::waterline::{FILM_DEPTH, damp_at};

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
fn with_stranded_foam(land: vec3f, shore: Shore, to_eye: vec3f, light: Light) -> vec3f {
    let p = shore.ground;
    let coverage = saturate(input::stranded_foam(p));
    if coverage < MIN_COVERAGE {
        return land;
    }
    // It has drained, so it has no thickness.
    let foam = still_foam(p, life_of(coverage, UNKNOWN, 0.0), artists_pattern(p, p));
    let covered = mix(land, foam_radiance(p, foam, shore.normal, to_eye, light), foam_alpha(p, foam));
    return covered + bubble_glints(p, foam, shore.normal, to_eye, light);
}

@if(!support_foam)
fn with_stranded_foam(land: vec3f, shore: Shore, to_eye: vec3f, light: Light) -> vec3f {
    return land;
}

fn shade_shore(shore: Shore, to_eye: vec3f, light: Light) -> vec3f {
    let p = shore.ground;
    let land = shade_land(p, shore.normal, to_eye, max(saturate(input::wetness(p)), damp_at(shore.depth)), light);
    return with_stranded_foam(land, shore, to_eye, light);
}
