// The wind's finest ripples, which are shorter than a spectrum's last cascade. They only tilt the shading, and only near the eye,
// where the water would otherwise look out of focus.
import package::patterns::gradients::gradient_noise;
import package::patterns::lattice::skewed_lattice;
import spume::math::heading;

// Two sizes: a cell's length along the wind in metres, the slope for each unit of its noise, and how often that turns over, in Hz.
const LENGTHS = vec2f(0.045, 0.018);
const SLOPES = vec2f(0.2, 0.17);
const TURNOVER_HZ = vec2f(2.1, 3.7);
// Their crests are this many times longer than that.
const CREST_LENGTH = 2.2;
// They grow between these speeds of the wind, in m/s.
const WIND_START = 2.0;
const WIND_FULL = 10.0;
// A size fades out as the footprint grows from the first share of its length to the second.
const FADE_START = 0.2;
const FADE_END = 0.55;
// Slopes are taken across this share of a cell.
const SLOPE_STEP = 0.1;

// Along X and Z.
fn wavelet_slope(p: Point) -> vec2f {
    let wind = input::waves::wind();
    let strength = smoothstep(WIND_START, WIND_FULL, length(wind));
    var slope = vec2f();
    for (var size = 0u; size < 2u && strength > 0.0 && p.footprint < FADE_END * LENGTHS[size]; size++) {
        let along = normalize(wind);
        let to_cells = mat2x2f(along.x, -along.y / CREST_LENGTH, along.y, along.x / CREST_LENGTH);
        let turn = heading(360.0 * cycle(TURNOVER_HZ[size]));
        let grid = skewed_lattice(p, p.rest, to_cells * (1.0 / LENGTHS[size]));
        var heights: array<f32, 3>;
        for (var corner = 0u; corner < 3u; corner++) {
            var beside = grid;
            beside.at += SLOPE_STEP * vec2f(vec2u(corner & 1u, corner >> 1u));
            heights[corner] = gradient_noise(beside, size, turn);
        }
        let shown = 1.0 - smoothstep(FADE_START, FADE_END, p.footprint / LENGTHS[size]);
        slope += SLOPES[size] * shown * (vec2f(heights[1], heights[2]) - heights[0]) / SLOPE_STEP * to_cells;
    }
    return strength * slope;
}
