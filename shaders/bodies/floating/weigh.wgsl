// Gives a measured hull its mass, its waterline, its centre of mass and its inertia.
import package::bodies::floating::hull::{COLUMNS, Column, Hull, sunk_share};
import package::bodies::outline::bounds;

// A Boat or a Mesh is ballasted until its metacentric height is at least this share of its beam. More makes it harder
// to capsize, and makes it roll faster.
const METACENTRIC_HEIGHT = 0.12;
// Its radius of gyration is at least this share of its beam, since a vessel's weight is in its shell. More slows its roll.
const SHELL_GYRATION = 0.38;
// The least mass, as a share of what the whole hull displaces. It is about a tenth of air's.
const MIN_DENSITY = 1e-4;
// The least radius of gyration, in metres and as a share of the greatest. Less would swing faster than a tick can follow.
const MIN_GYRATION = 0.004;
const MIN_GYRATION_SHARE = 0.01;

// Sums of a weight, and of the weight times each coordinate and times its square.
struct Moments {
    total: f32,
    first: vec3f,
    second: vec3f,
}

// Adds a box of even density.
fn with_box(sum: Moments, weight: f32, center: vec3f, size: vec3f) -> Moments {
    return Moments(sum.total + weight, sum.first + weight * center, sum.second + weight * (center * center + size * size / 12.0));
}

fn mean_of(sum: Moments) -> vec3f {
    return sum.first / max(sum.total, 1e-30);
}

fn variance_of(sum: Moments) -> vec3f {
    return max(sum.second / max(sum.total, 1e-30) - mean_of(sum) * mean_of(sum), vec3f());
}

fn given_mass() -> f32 {
    return input::mass() / input::water_density();
}

fn bottom_of(column: Column) -> f32 {
    return column.center.y - 0.5 * column.height;
}

// Upright, with the water at each of two heights.
fn displaced_at(levels: vec2f) -> vec2f {
    var volumes = vec2f();
    for (var index = 0u; index < COLUMNS; index++) {
        let column = read::shape.columns[index];
        volumes += column.area * clamp(levels - bottom_of(column), vec2f(), vec2f(column.height));
    }
    return volumes;
}

struct Hydrostatics {
    whole: Moments,
    displaced: Moments,
    waterplane: Moments,
}

fn hydrostatics(waterline: f32) -> Hydrostatics {
    let cell = read::shape.extent.cell;
    var sums = Hydrostatics();
    for (var index = 0u; index < COLUMNS; index++) {
        let column = read::shape.columns[index];
        let size = vec3f(cell.x, column.height, cell.y);
        let wet = clamp(waterline - bottom_of(column), 0.0, column.height);
        let wet_center = vec3f(column.center.x, bottom_of(column) + 0.5 * wet, column.center.z);
        sums.whole = with_box(sums.whole, column.area * column.height, column.center, size);
        sums.displaced = with_box(sums.displaced, column.area * wet, wet_center, vec3f(cell.x, wet, cell.y));
        sums.waterplane = with_box(sums.waterplane, column.area * f32(wet > 0.0 && wet < column.height), column.center, size);
    }
    return sums;
}

// Puts the centre of mass over the centre of buoyancy, so that the hull floats level, and low enough for it to stay so.
fn ballasted(solid: Hull, sums: Hydrostatics) -> Hull {
    var hull = solid;
    let spread = variance_of(sums.displaced);
    let beam = sqrt(12.0 * min(spread.x, spread.z));
    // The metacentric radius BM is the waterplane's second moment over the displacement.
    let waterplane = sums.waterplane.total * variance_of(sums.waterplane);
    let buoyancy = mean_of(sums.displaced);
    let metacentre = buoyancy.y + min(waterplane.x, waterplane.z) / sums.displaced.total;
    hull.center_of_mass = vec3f(buoyancy.x, min(solid.center_of_mass.y, metacentre - METACENTRIC_HEIGHT * beam), buoyancy.z);
    hull.gyration = max(solid.gyration, vec3f(SHELL_GYRATION * SHELL_GYRATION * beam * beam));
    return hull;
}

fn weighed(waterline: f32) -> Hull {
    let sums = hydrostatics(waterline);
    let size = read::shape.extent.high - read::shape.extent.low;
    let spread = variance_of(sums.whole);
    var hull = Hull();
    hull.extent = read::shape.extent;
    hull.middle = bounds().middle;
    hull.mass = max(select(sums.displaced.total, given_mass(), input::mass() > 0.0), MIN_DENSITY * sums.whole.total);
    hull.waterline = waterline;
    hull.mean_draft = min(sums.displaced.total / max(sums.waterplane.total, 1e-30), min(waterline - hull.extent.low.y, size.y));
    hull.sinks = u32(given_mass() > sums.whole.total);
    hull.gyration = spread.yzx + spread.zxy;
    // A sphere's and a box's is their middle, to the bit.
    if node::SHAPE >= 3 {
        hull.center_of_mass = mean_of(sums.whole);
        if sums.displaced.total > 0.0 {
            hull = ballasted(hull, sums);
        }
    }
    hull.center_of_mass += input::mass_offset();
    let greatest = max(hull.gyration.x, max(hull.gyration.y, hull.gyration.z));
    hull.gyration = max(hull.gyration, vec3f(max(MIN_GYRATION * MIN_GYRATION, MIN_GYRATION_SHARE * MIN_GYRATION_SHARE * greatest)));
    return hull;
}

var<workgroup> sunk: array<f32, COLUMNS>;

// Each invocation copies one column, and tries one horizontal slice of the hull for the waterline.
@compute @workgroup_size(COLUMNS)
fn weigh(@builtin(local_invocation_index) index: u32) {
    write::weighed.columns[index] = read::shape.columns[index];
    let keel = read::shape.extent.low.y;
    let slice = (read::shape.extent.high.y - keel) / f32(COLUMNS);
    sunk[index] = sunk_share(max(given_mass(), 1e-30), displaced_at(keel + slice * vec2f(f32(index), f32(index + 1u))));
    workgroupBarrier();
    if index == 0u {
        var draft = 0.0;
        for (var other = 0u; other < COLUMNS; other++) {
            draft += slice * sunk[other];
        }
        write::weighed.hull = weighed(keel + select(max(input::draft(), 0.0), draft, input::mass() > 0.0));
    }
}
