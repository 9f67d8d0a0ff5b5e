// The type Waves: its structures, its functions as they are for flat water, and what follows from a surface.

struct Surface {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

struct Variance {
    // m².
    height: f32,
    // Of both components together.
    slope: f32,
    compression: f32,
}

// Every member is a sum over waves, so the statistics of two seas add.
// It may gain members, so start from `Statistics()` and set those that you know.
struct Statistics {
    // What `surface` shows at the point's footprint.
    kept: Variance,
    // What that footprint has averaged away.
    lost: Variance,
    // The variance of the kept compression's rate of change, in s⁻².
    compression_rate: f32,
    // The slope variance of ripples too fine for `surface` ever to show.
    ripple_slope: f32,
    // The kept compression's fourth cumulant: 0 for a random sea, and -3a⁴/8 for one wave that peaks at a.
    compression_cumulant: f32,
    // The whole variance of height times the frequency of its peak, before any loop snaps that, in m²/s.
    weighted_peak: f32,
    // How much `kept.compression` and `compression_rate` at this very point exceed those members, which are means over
    // the water round it. Waves that are read from a texture vary more at its texels than between them.
    compression_excess: f32,
    compression_rate_excess: f32,
}

fn surface(p: Point) -> Surface {
    return Surface();
}

// Of the water at the surface, in m/s.
fn velocity(p: Point) -> vec3f {
    return vec3f();
}

fn statistics(p: Point) -> Statistics {
    return Statistics();
}

// The wind that raised the waves, in m/s along X and Z.
fn wind() -> vec2f {
    return vec2f();
}

// The area that a unit of rest area now covers: under 1 on crests, and under 0 where they fold.
fn jacobian(water: Surface) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

// The linear part of 1 - jacobian. Being a sum over waves, it is Gaussian on a random sea.
fn compression(water: Surface) -> f32 {
    return -(water.along_x.x + water.along_z.z);
}

fn normal(water: Surface) -> vec3f {
    let across = cross(water.along_z + vec3f(0.0, 0.0, 1.0), water.along_x + vec3f(1.0, 0.0, 0.0));
    return select(vec3f(0.0, 1.0, 0.0), normalize(across), dot(across, across) > 1e-20);
}

// The point as a Waves input must be asked about it.
fn undisplaced(p: Point) -> Point {
    var at_rest = p;
    at_rest.world = point_at(p.rest, 0.0).world;
    return at_rest;
}

// The point as the other inputs of a node that holds waves should see it.
fn displaced(p: Point, water: Surface) -> Point {
    var moved = undisplaced(p);
    moved.world += water.displacement;
    return moved;
}
