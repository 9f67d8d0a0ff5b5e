// How much of the sea is left in each mip level, once it is read back with trilinear filtering.
//
// Whitecaps are a threshold far out in a Gaussian's tail, where 1% of deviation is 7% of coverage.
// So the variance is summed wave by wave through the very filters that the texture applies.

import package::spectrum::cascades::{BAND_REACH, CASCADES, SIZE, mode_index, signed_index};
import package::spectrum::sea_state::angular_frequency;
import spume::math::{PI, TAU};

const LEVELS: u32 = node::LEVELS;

// The share of a wave's variance that a level keeps, and its covariance with the next level.
struct Power {
    own: f32,
    with_next: f32,
}

// Sums over waves of V, k²V and k²ω²V, weighted by each member of `Power`.
struct LevelVariance {
    own: vec3f,
    with_next: vec3f,
}

// Averaged over positions between texels. With a as half the phase step between this level's texels,
// a box filter passes sin(a) / (2^level sin(a / 2^level)) of the amplitude; interpolation then keeps
// (1 + 2cos²a) / 3 of the power, and shares cos⁴a (5 + cos²a) / 6 with the next level's.
fn interpolated_power(mode: vec2i, level: u32) -> Power {
    let waves = vec2u(abs(mode));
    let angle = PI * vec2f((waves << vec2u(level)) % SIZE) / f32(SIZE);
    let top_sine = sin(PI * vec2f(max(waves, vec2u(1u))) / f32(SIZE));
    let box = select(sin(angle) / (f32(1u << level) * top_sine), vec2f(1.0), waves == vec2u(0u));
    let c2 = cos(angle) * cos(angle);
    let own = box * box * (1.0 + 2.0 * c2) / 3.0;
    let with_next = box * box * c2 * c2 * (5.0 + c2) / 6.0;
    return Power(own.x * own.y, with_next.x * with_next.y);
}

var<workgroup> partial_sums: array<LevelVariance, 256>;

// One workgroup for each level of each cascade.
@compute @workgroup_size(256)
fn sum_variance(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let level = group.x;
    let cascade = group.y;
    let side = select(2u * BAND_REACH, SIZE, cascade == CASCADES - 1u);
    let step = TAU / read::cascades[cascade].tile;
    var sum = LevelVariance();
    for (var index = invocation; index < side * side; index += 256u) {
        let texel = (vec2u(index / side, index % side) + SIZE - side / 2u) % SIZE;
        let mode = signed_index(texel);
        let k = step * length(vec2f(mode));
        let omega = angular_frequency(k);
        // Height is the sea state's. Slopes are those that this seed drew, so its whitecaps cover what they should.
        let expected = read::mode_variances[mode_index(texel, cascade)] / interpolated_power(mode, 0u).own;
        let amplitude = read::modes[mode_index(texel, cascade)].xy;
        let slope = 2.0 * dot(amplitude, amplitude) * k * k;
        let terms = vec3f(expected, slope, slope * omega * omega);
        let power = interpolated_power(mode, level);
        sum.own += terms * power.own;
        sum.with_next += terms * power.with_next;
    }
    partial_sums[invocation] = sum;
    workgroupBarrier();
    if invocation == 0u {
        for (var other = 1u; other < 256u; other++) {
            sum.own += partial_sums[other].own;
            sum.with_next += partial_sums[other].with_next;
        }
        write::variances[cascade * LEVELS + level] = sum;
    }
}

// The three sums for a cascade that is read at a fractional mip level, short of the last.
fn variance_at(cascade: u32, lod: f32) -> vec3f {
    let index = cascade * LEVELS + u32(lod);
    let here = read::variances[index];
    let t = fract(lod);
    return (1.0 - t) * ((1.0 - t) * here.own + 2.0 * t * here.with_next) + t * t * read::variances[index + 1u].own;
}
