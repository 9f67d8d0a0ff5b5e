// Finds the bed along a ray from within the water. The rings lie on the surface there, so it has not been rasterised.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::bed_at;

// More steps reach further along a ray that grazes the bed, and more refinements place a hit more exactly.
const MAX_STEPS = 80;
const REFINEMENTS = 6;
// The ground is taken to be flat between two ranges for this many of the last refinements. The others bisect.
const SECANT_STEPS = 3;
// A step is safe over ground that rises this steeply by the eye, and half as steeply at this range in metres. More of
// either keeps the outlines of steep rocks smooth, and takes more steps.
const MAX_SLOPE = 3.0;
const HALF_SLOPE_RANGE = 8.0;
// The least step: in metres, and as a share of the range.
const MIN_STEP = 0.04;
const MIN_STEP_BY_RANGE = 0.02;

fn clearance(position: vec3f, footprint: f32) -> f32 {
    return position.y - bed_at(position.xz, footprint);
}

// Rays stop only at marks, the least step apart, and stride over a power of two of them. So neighbours stop at the same
// ranges. If they did not, each would cut a different piece off a sharp edge, and saw its outline.
fn next_mark(mark: u32, wanted: f32, range: f32) -> u32 {
    let stride = 1u << firstLeadingBit(u32(clamp(wanted / (MIN_STEP + MIN_STEP_BY_RANGE * range), 1.0, 256.0)));
    return (mark / stride + 1u) * stride;
}

fn range_of(mark: u32) -> f32 {
    return MIN_STEP / MIN_STEP_BY_RANGE * (exp(MIN_STEP_BY_RANGE * f32(mark)) - 1.0);
}

// The range of the bed, or NO_HIT if it is not within `limit`.
@if(wired::bed)
fn trace_bed(origin: vec3f, direction: vec3f, limit: f32, pixel_angle: f32) -> f32 {
    // Each is a range, and the clearance there.
    var over = vec2f();
    var under = vec2f(NO_HIT, -1.0);
    var mark = 0u;
    var range = 0.0;
    var refinements = 0;
    for (var step = 0; step < MAX_STEPS + REFINEMENTS && refinements <= REFINEMENTS && over.x < limit; step++) {
        let here = vec2f(range, clearance(origin + range * direction, range * pixel_angle));
        over = select(over, here, here.y > 0.0);
        under = select(here, under, here.y > 0.0);
        if under.x < NO_HIT {
            let secant = over.y / max(over.y - under.y, 1e-9);
            range = mix(over.x, under.x, select(0.5, secant, refinements > REFINEMENTS - SECANT_STEPS));
            refinements++;
        } else {
            let closing = max(MAX_SLOPE / (1.0 + range / HALF_SLOPE_RANGE) * length(direction.xz) - direction.y, 0.1);
            mark = next_mark(mark, here.y / closing, range);
            range = min(range_of(mark), limit);
        }
    }
    return select(NO_HIT, range, under.x < NO_HIT);
}

@if(!wired::bed)
fn trace_bed(origin: vec3f, direction: vec3f, limit: f32, pixel_angle: f32) -> f32 {
    let range = max(clearance(origin, 0.0), 0.0) / max(-direction.y, 1e-9);
    return select(NO_HIT, range, range < limit);
}
