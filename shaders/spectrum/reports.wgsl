// What the node tells the artist.
import package::spectrum::cascades::{CASCADES, exact_rung, first_rung, rung_for, tile_at};
import package::spectrum::filtering::variance_at;
import package::spectrum::sea_state::{frequency_spectrum, peak_frequency};
import spume::math::TAU;

const CURVE_POINTS = 128;
// How far the peak may stray from the rung that was held, in rungs. Half of one is 2.3 times in wavelength.
const RUNG_SLACK = 0.5;

@compute @workgroup_size(1)
fn sum_up() {
    var variance = 0.0;
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        variance += variance_at(cascade, 0.0).x;
    }
    write::summary = vec2f(4.0 * sqrt(variance), TAU / peak_frequency());
}

// The tile that the wind now calls for, if the one that was held no longer serves, and then that one.
@compute @workgroup_size(1)
fn judge_tile() {
    let held = first_rung();
    let has_strayed = held < rung_for(exact_rung() - RUNG_SLACK) || held > rung_for(exact_rung() + RUNG_SLACK);
    write::better_tile = vec2f(select(0.0, tile_at(rung_for(exact_rung())), has_strayed), tile_at(held));
}

// Up to four times the peak's frequency.
@compute @workgroup_size(CURVE_POINTS)
fn trace_curve(@builtin(local_invocation_index) index: u32) {
    let omega = 4.0 * peak_frequency() * f32(index + 1u) / CURVE_POINTS;
    write::curve[index] = vec2f(omega / TAU, TAU * frequency_spectrum(omega, peak_frequency()));
}
