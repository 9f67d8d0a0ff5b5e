// What the node tells the artist.
import package::spectrum::cascades::CASCADES;
import package::spectrum::filtering::variance_at;
import package::spectrum::sea_state::{frequency_spectrum, peak_frequency};
import spume::math::TAU;

const CURVE_POINTS = 128;

@compute @workgroup_size(1)
fn sum_up() {
    var variance = 0.0;
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        variance += variance_at(cascade, 0.0).x;
    }
    write::summary = vec2f(4.0 * sqrt(variance), TAU / peak_frequency());
}

// Up to four times the peak's frequency.
@compute @workgroup_size(CURVE_POINTS)
fn trace_curve(@builtin(local_invocation_index) index: u32) {
    let omega = 4.0 * peak_frequency() * f32(index + 1u) / CURVE_POINTS;
    write::curve[index] = vec2f(omega / TAU, TAU * frequency_spectrum(omega, peak_frequency()));
}
