// The clouds of bubbles that breaking water drives down. They hang under the foam, and thin with depth.
import package::underwater::ceiling::ceiling_at;
import spume::math::{hash_cell, unit_float};

// The extinction just under whole foam, in 1/m.
const DENSITY = 3.0;
// Thin foam's cloud reaches this share of the depth that whole foam's does.
const THIN_REACH = 0.35;
// Nothing is looked for below this many `bubble_depth`s, or under less coverage than this.
const MAX_REACH = 4.0;
const MIN_COVERAGE = 0.004;
// The billows: their size in metres, how many times finer their second octave is, and how much they vary the reach.
const BILLOW_SIZE = 0.8;
const FINE_BILLOWS = 3.0;
const BILLOW_CONTRAST = 2.6;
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

// The extinction by bubbles at a position, in 1/m.
fn bubble_density(position: vec3f) -> f32 {
    let ceiling = ceiling_at(position.xz);
    let depth = max(ceiling.height - position.y, 0.0);
    let reach = input::bubble_depth() * mix(THIN_REACH, 1.0, ceiling.coverage);
    if ceiling.coverage < MIN_COVERAGE || depth >= MAX_REACH * reach {
        return 0.0;
    }
    let period = f32(BILLOW_PERIOD);
    let at = position / BILLOW_SIZE - vec3f(0.0, period * cycle(RISE_SPEED / (BILLOW_SIZE * period)), 0.0);
    let noise = mix(billows(at), billows(FINE_BILLOWS * at), 1.0 / FINE_BILLOWS);
    let thinning = exp(-depth / (reach * exp(BILLOW_CONTRAST * (noise - 0.5)))) * (1.0 - depth / (MAX_REACH * reach));
    return DENSITY * ceiling.coverage * thinning * thinning;
}
