// How much of the sea is left in each mip level, once it is read back with trilinear filtering.
//
// Whitecaps are a threshold far out in a Gaussian's tail, where 1% of deviation is 7% of coverage.
// So the variance is summed wave by wave through the very filters that the texture applies.
//
// With V a wave's height variance, the sums are of three moments, kept as a `vec3f`: V, k²V and k²ω²V. They are the
// variances of height (m²), of slope, and of the slope's rate of change (s⁻²).
//
// Interpolation averages texels, so the variance also dips between their centres. `excess_at` gives that ripple.

import package::spectrum::cascades::{BAND_RADIUS, CASCADES, Cascade, SIZE, mode_index, signed_index};
import package::spectrum::sea_state::angular_frequency;
import spume::math::{PI, TAU};

const LEVELS: u32 = node::LEVELS;
const WORKGROUP_SIZE = 256u;

// The share of a wave's variance that a level keeps, and its covariance with the next level.
struct Power {
    own: f32,
    with_next: f32,
    // How far each falls between texels, along X and along Z. `excess_at` gives the shape of that fall.
    own_dip: vec2f,
    with_next_dip: vec2f,
}

// The moments, weighted by each member of `Power`. The dips are of k²V alone.
struct LevelVariance {
    own: vec3f,
    with_next: vec3f,
    // Both parts of `own_dip` together, of k²ω²V.
    own_dip_rate: f32,
    own_dip: vec2f,
    with_next_dip: vec2f,
}

// All that the outputs need to know of a cascade. Its layout is copied in, so that a pass which reads the sea binds one
// buffer and not two: WebGPU promises a pass only eight.
struct CascadeSummary {
    cascade: Cascade,
    levels: array<LevelVariance, LEVELS>,
}

fn add_variances(a: LevelVariance, b: LevelVariance) -> LevelVariance {
    return LevelVariance(
        a.own + b.own,
        a.with_next + b.with_next,
        a.own_dip_rate + b.own_dip_rate,
        a.own_dip + b.own_dip,
        a.with_next_dip + b.with_next_dip,
    );
}

// Averaged over positions between texels. With a as half the phase step between this level's texels,
// a box filter passes sin(a) / (2^level sin(a / 2^level)) of the amplitude; interpolation then keeps
// (1 + 2cos²a) / 3 of the power, and shares cos⁴a (5 + cos²a) / 6 with the next level's.
// The dips are the covariance that is lost over one texel's step: 1 - cos 2a, and cos a (cos a - cos 3a).
fn interpolated_power(mode: vec2i, level: u32) -> Power {
    let waves = vec2u(abs(mode));
    let angle = PI * vec2f((waves << vec2u(level)) % SIZE) / f32(SIZE);
    let level_0_sine = sin(PI * vec2f(max(waves, vec2u(1u))) / f32(SIZE));
    let box = select(sin(angle) / (f32(1u << level) * level_0_sine), vec2f(1.0), waves == vec2u(0u));
    let cos2 = cos(angle) * cos(angle);
    let own = box * box * (1.0 + 2.0 * cos2) / 3.0;
    let with_next = box * box * cos2 * cos2 * (5.0 + cos2) / 6.0;
    let own_dip = box * box * 2.0 * (1.0 - cos2);
    let with_next_dip = 2.0 * cos2 * own_dip;
    return Power(own.x * own.y, with_next.x * with_next.y, own_dip * own.yx, with_next_dip * with_next.yx);
}

// What one wave adds to a level's sums.
fn wave_variance(texel: vec2u, cascade: u32, level: u32) -> LevelVariance {
    let mode = signed_index(texel);
    let k = TAU / read::cascades[cascade].tile * length(vec2f(mode));
    let omega = angular_frequency(k);
    // Height is the sea state's. Slopes are those that this seed drew, so its whitecaps cover what they should.
    let height = read::mode_variances[mode_index(texel, cascade)] / interpolated_power(mode, 0u).own;
    let amplitude = read::modes[mode_index(texel, cascade)].xy;
    let slope = 2.0 * dot(amplitude, amplitude) * k * k;
    let slope_rate = slope * omega * omega;
    let moments = vec3f(height, slope, slope_rate);
    let power = interpolated_power(mode, level);
    return LevelVariance(
        moments * power.own,
        moments * power.with_next,
        slope_rate * (power.own_dip.x + power.own_dip.y),
        slope * power.own_dip,
        slope * power.with_next_dip,
    );
}

var<workgroup> partial_sums: array<LevelVariance, WORKGROUP_SIZE>;

// A reduction, with one workgroup for each level of each cascade. It visits only the square of modes that the band fills.
@compute @workgroup_size(WORKGROUP_SIZE)
fn sum_variance(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let level = group.x;
    let cascade = group.y;
    let side = select(2u * BAND_RADIUS, SIZE, cascade == CASCADES - 1u);
    var sum = LevelVariance();
    for (var index = invocation; index < side * side; index += WORKGROUP_SIZE) {
        let texel = (vec2u(index / side, index % side) + SIZE - side / 2u) % SIZE;
        sum = add_variances(sum, wave_variance(texel, cascade, level));
    }
    partial_sums[invocation] = sum;
    workgroupBarrier();
    if invocation == 0u {
        for (var other = 1u; other < WORKGROUP_SIZE; other++) {
            sum = add_variances(sum, partial_sums[other]);
        }
        write::summaries[cascade].levels[level] = sum;
        if level == 0u {
            write::summaries[cascade].cascade = read::cascades[cascade];
        }
    }
}

// The moments of a cascade that is read at a fractional mip level, short of the last.
fn variance_at(cascade: u32, lod: f32) -> vec3f {
    let here = read::summaries[cascade].levels[u32(lod)];
    let next = read::summaries[cascade].levels[u32(lod) + 1u];
    let t = fract(lod);
    return (1.0 - t) * ((1.0 - t) * here.own + 2.0 * t * here.with_next) + t * t * next.own;
}

// From 0 at one texel's centre to 1 at the next.
fn between_texels(uv: vec2f, level: u32) -> vec2f {
    return fract(uv * f32(SIZE >> level) - 0.5);
}

// The weight, less its mean, that interpolation gives to pairs of different texels.
fn own_dip_shape(between: vec2f) -> vec2f {
    return 2.0 * between * (1.0 - between) - 1.0 / 3.0;
}

// The same for pairs of a texel of the next level and one of this level that lies outside it.
fn with_next_dip_shape(between_next: vec2f) -> vec2f {
    // In this level's texels, from the centre of the next level's nearest.
    let apart = 1.0 - abs(2.0 * between_next - 1.0);
    return select(apart * (2.0 - apart) - 0.5, 0.5 * apart, apart < vec2f(0.5)) - 13.0 / 48.0;
}

// The mean ω² of the waves that dip between a level's texels.
fn dip_omega_squared(level: LevelVariance) -> f32 {
    return level.own_dip_rate / max(level.own_dip.x + level.own_dip.y, 1e-30);
}

struct Excess {
    slope: f32,
    slope_rate: f32,
}

// How much the last two moments at some texture coordinates exceed the means that `variance_at` gives.
fn excess_at(cascade: u32, lod: f32, uv: vec2f) -> Excess {
    let level = u32(lod);
    let here = read::summaries[cascade].levels[level];
    let next = read::summaries[cascade].levels[level + 1u];
    let between_next = between_texels(uv, level + 1u);
    let dips = vec3f(
        dot(here.own_dip, own_dip_shape(between_texels(uv, level))),
        dot(here.with_next_dip, with_next_dip_shape(between_next)),
        dot(next.own_dip, own_dip_shape(between_next)),
    );
    let t = fract(lod);
    let slope = -dot(dips, vec3f((1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t));
    return Excess(slope, slope * mix(dip_omega_squared(here), dip_omega_squared(next), t));
}
