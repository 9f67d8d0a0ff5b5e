// A web of focused sunlight on what lies under the water. It is painted from noise, and does not follow the waves.
import package::patterns::gradients::gradient_noise;
import package::patterns::lattice::Lattice;
import spume::math::heading;

// The size of the web's cells in metres, and how many times finer its second layer is.
const CELL_SIZE = 0.7;
const SECOND_LAYER = 1.37;
// How often the web churns through its shapes, in Hz.
const CHURN_RATE = 0.3;
// More makes the lines brighter, and thinner.
const CONTRAST = 1.1;
const SHARPNESS = 14.0;
// The mean of both layers' lines, which is taken off so that the bed is no brighter overall.
const MEAN = 0.45;
// Light comes into focus between these depths, in metres, and then fades at this rate, in 1/m.
const FOCUS_START = 0.03;
const FOCUS_END = 0.6;
const DEPTH_FADE = 0.2;
// Flat water focuses nothing. The web is whole once the slope variance is 1 over this.
const GAIN_BY_VARIANCE = 80.0;
// It fades out between these footprints, in metres, before it would shimmer.
const FADE_START = 0.03;
const FADE_END = 0.3;

// Multiplies the sunlight, about a mean of 1.
fn caustics(p: Point, depth: f32, slope_variance: f32) -> f32 {
    let strength = smoothstep(FOCUS_START, FOCUS_END, depth) * exp(-DEPTH_FADE * depth)
        * saturate(GAIN_BY_VARIANCE * slope_variance) * (1.0 - smoothstep(FADE_START, FADE_END, p.footprint));
    let churn = heading(360.0 * cycle(CHURN_RATE));
    let at = p.world.xz / CELL_SIZE;
    let first = gradient_noise(Lattice(at, vec4i()), 5u, churn);
    let second = gradient_noise(Lattice(SECOND_LAYER * at.yx + first, vec4i()), 6u, churn.yx);
    return 1.0 + CONTRAST * strength * (exp(-SHARPNESS * abs(first)) + exp(-SHARPNESS * abs(second)) - MEAN);
}
