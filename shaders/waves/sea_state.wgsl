// Sea State: the main waves of a sea. They are measured once, since a grid that was sized by them must not change as it runs.

import package::waves::linear::wave_number;
import spume::math::{TAU, finite_or, heading};

// The points round the edge of the area at which the sea and the depth are read.
const SAMPLES = 64;
// Flat water, and waves that state no period, are given this one, in seconds.
const USUAL_PERIOD = 8.0;
// In metres.
const MIN_DEPTH = 0.5;

@compute @workgroup_size(1)
fn measure_sea_state() {
    var depth = MIN_DEPTH;
    var variance = 0.0;
    var weighted_peak = 0.0;
    for (var index = 0; index < SAMPLES; index++) {
        let outward = heading(360.0 * f32(index) / f32(SAMPLES));
        let p = point_at(input::center() + 0.5 * input::size() * outward / max(abs(outward.x), abs(outward.y)), 0.0);
        depth = max(depth, finite_or(scene::sea_level() - input::bed(p), 0.0));
        let sea = input::waves::statistics(p);
        if sea.kept.height + sea.lost.height > variance {
            variance = sea.kept.height + sea.lost.height;
            weighted_peak = sea.weighted_peak;
        }
    }
    let period = select(USUAL_PERIOD, variance / weighted_peak, weighted_peak > 0.0);
    textureStore(write::measured, vec2u(), vec4f(4.0 * sqrt(variance), period, TAU / wave_number(TAU / period, depth), 0.0));
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let measured = textureLoad(read::measured, vec2u(), 0);
    return Outputs(measured.x, measured.y, measured.z);
}
