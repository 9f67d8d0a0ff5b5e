// The clouds of bubbles that breaking water drives down. They hang under the foam, and thin with depth.
import package::underwater::ceiling::ceiling_at;
import spume::math::{hash_cell, unit_float};

// The extinction just under whole foam, in 1/m.
const DENSITY = 4.0;
// Under whole foam, the air thins by a factor of e this many times in `bubble_depth`. A cloud ends at this share of it.
const E_FOLDINGS = 1.5;
const MIN_AIR = 0.02;
// The billows: their size in metres, how many times finer their second octave is, and its share of the whole.
const BILLOW_SIZE = 0.55;
const FINE_BILLOWS = 3.0;
const FINE_SHARE = 0.42;
// A cloud is where the billows exceed the first if there is hardly any air, and the second under whole foam. Its edge is
// this soft, and this share of it is left between the billows.
const THIN_EROSION = 0.6;
const THICK_EROSION = 0.42;
const EDGE_SOFTNESS = 0.12;
const HAZE = 0.04;
// They rise at this speed, in m/s, and repeat upwards after this many of them.
const RISE_SPEED = 0.15;
const BILLOW_PERIOD = 16u;

// Value noise from 0 to 1.
fn billows(at: vec3f) -> f32 {
    let eased = smoothstep(vec3f(0.0), vec3f(1.0), fract(at));
    var sum = 0.0;
    for (var index = 0u; index < 8u; index++) {
        let corner = vec3u(index, index / 2u, index / 4u) % 2u;
        let cell = vec3i(floor(at)) + vec3i(corner);
        let weights = mix(1.0 - eased, eased, vec3f(corner));
        sum += weights.x * weights.y * weights.z * unit_float(hash_cell(cell.xz, bitcast<u32>(cell.y) % BILLOW_PERIOD * 7919u));
    }
    return sum;
}

// How much air the water holds, from 0 to 1 just under whole foam.
fn air_at(position: vec3f) -> f32 {
    let ceiling = ceiling_at(position.xz);
    let reach = input::bubble_depth() * ceiling.coverage;
    let air = ceiling.coverage * exp(-E_FOLDINGS * max(ceiling.height - position.y, 0.0) / max(reach, 1e-6)) - MIN_AIR;
    return select(0.0, max(air, 0.0), reach > 0.0);
}

// The extinction by bubbles at a position, in 1/m.
fn bubble_density(position: vec3f) -> f32 {
    let air = air_at(position);
    if air == 0.0 {
        return 0.0;
    }
    let period = f32(BILLOW_PERIOD);
    let at = position / BILLOW_SIZE - vec3f(0.0, period * cycle(RISE_SPEED / (BILLOW_SIZE * period)), 0.0);
    let noise = mix(billows(at), billows(FINE_BILLOWS * at), FINE_SHARE);
    // The billows eat into the cloud, which leaves it ragged where it is thin.
    return DENSITY * air * (HAZE + smoothstep(0.0, EDGE_SOFTNESS, noise - mix(THIN_EROSION, THICK_EROSION, sqrt(air))));
}
