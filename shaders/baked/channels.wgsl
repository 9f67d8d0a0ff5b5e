// The four channels of each map of a baked picture, and the figures that plan it.
import package::baked::spray::spray_sprite;
import package::material::foam_life::{Life, life_of};
import package::material::unseen_slopes::unseen_slopes;
import spume::math::{PI, finite_or};
import spume::waves::{Surface, compression, displaced, normal, undisplaced};

// A map's range would be spent on the few crests that fold, so slopes are kept within this.
const MAX_SLOPE = 1.2;
// The ground is kept within this many metres of the sea level, so that a hole in it leaves the rest its precision.
const MAX_DEPTH = 250.0;
// The fog is measured over this many metres.
const FOG_PATH = 200.0;

fn life_at(p: Point) -> Life {
    return life_of(saturate(input::coverage(p)), input::foam_age(p), input::foam_thickness(p));
}

// The displacement, and the foam's thickness. That and its oldness are multiplied by its coverage, so that they filter.
fn out_motion(p: Point) -> vec4f {
    let water = input::waves::surface(undisplaced(p));
    let life = life_at(displaced(p, water));
    return vec4f(water.displacement, life.coverage * life.thickness);
}

// The slopes along X and Z, and the foam's coverage and oldness.
fn out_surface(p: Point) -> vec4f {
    let water = input::waves::surface(undisplaced(p));
    let life = life_at(displaced(p, water));
    let slopes = -normal(water).xz / max(normal(water).y, 1e-3);
    return vec4f(slopes * min(MAX_SLOPE / max(length(slopes), 1e-9), 1.0), life.coverage, life.coverage * life.oldness);
}

// The waves that this footprint shows and the coarser one does not.
fn band_at(p: Point) -> Surface {
    var coarse = undisplaced(p);
    coarse.footprint = input::coarser();
    let all = input::waves::surface(undisplaced(p));
    let long = input::waves::surface(coarse);
    return Surface(all.displacement - long.displacement, all.along_x - long.along_x, all.along_z - long.along_z);
}

fn out_band_motion(p: Point) -> vec4f {
    return vec4f(band_at(p).displacement, 0.0);
}

// The slopes along X and Z, the compression and the height.
fn out_band_surface(p: Point) -> vec4f {
    let band = band_at(p);
    return vec4f(band.along_x.y, band.along_z.y, compression(band), band.displacement.y);
}

// The flow along X and Z, the wetness and the stranded foam.
fn out_currents(p: Point) -> vec4f {
    return vec4f(input::flow(p), saturate(input::wetness(p)), saturate(input::stranded_foam(p)));
}

// The depth below the sea level. The bake fills in the rest.
fn out_ground(p: Point) -> vec4f {
    return vec4f(clamp(finite_or(scene::sea_level() - input::bed(p), MAX_DEPTH), -MAX_DEPTH, MAX_DEPTH), 0.0, 0.0, 0.0);
}

// X is the bearing in radians. The elevation grows with the square of Z, to the zenith at ±π/4, since most of what is seen
// and mirrored lies low. The sun's disc is left out.
fn out_panorama(p: Point) -> vec4f {
    let elevation = 8.0 / PI * p.rest.y * p.rest.y;
    let level = cos(elevation) * vec2f(cos(p.rest.x), sin(p.rest.x));
    let light = input::sky::radiance(vec3f(level.x, sin(elevation), level.y), 0.5 * p.footprint);
    return vec4f(light / (1.0 + light), 1.0);
}

fn out_spray(p: Point) -> vec4f {
    return vec4f(1.0, 1.0, 1.0, spray_sprite(p.rest + 0.5));
}

// The variance of the height that a footprint keeps, that of all of it, and the frequency of the waves' peak.
fn out_heights(p: Point) -> vec3f {
    let sea = input::waves::statistics(point_at(vec2f(), p.rest.x));
    let whole = sea.kept.height + sea.lost.height;
    return vec3f(sea.kept.height, whole, sea.weighted_peak / max(whole, 1e-20));
}

// The variance of the slopes that a footprint keeps, and of those that it hides.
fn out_slopes(p: Point) -> vec2f {
    let sea = input::waves::statistics(point_at(vec2f(), p.rest.x));
    return vec2f(sea.kept.slope, unseen_slopes(sea, p.rest.x));
}

fn out_sun_direction(p: Point) -> vec3f {
    return input::sky::sun().direction;
}

fn out_sun_light(p: Point) -> vec3f {
    return input::sky::sun().irradiance;
}

fn out_air(p: Point) -> vec4f {
    let clear = 1.0 - input::sky::fog(vec3f(1.0, 0.0, 0.0), FOG_PATH).a;
    return vec4f(input::sky::ambient(), -log(max(clear, 1e-6)) / FOG_PATH);
}

fn out_wind(p: Point) -> vec2f {
    return input::waves::wind();
}
