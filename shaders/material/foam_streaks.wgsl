// Gathers ageing foam into streaks along the wind, and leaves its mean as it was. They are what shows of a trail from the air.
import package::material::foam_life::Life;
import package::material::foam_maps::{Blurred, CLOUDS, add_blurred, cut, map_uv, tap_at};
import package::patterns::lattice::skewed_lattice;
import spume::math::turning;

// How far the streaks repeat along the wind and across it, in `foam_scale`s.
const LENGTH = 18.0;
const WIDTH = 1.7;
// How far they waver, as a share of that width.
const WAVER = 0.02;
// Broad eddies repeat over this many `foam_scale`s, and are blurred by this share of that. For each deviation they shift the streaks
// by this share of their width, and take this share off their contrast. Without them a trail looks ruled.
const EDDY_SCALE = 37.0;
const EDDY_BLUR = 0.05;
const MEANDER = 0.22;
const PATCHINESS = 0.3;
// They set in between these speeds of the wind, in m/s.
const WIND_START = 5.0;
const WIND_FULL = 12.0;
// Their contrast in spent, thin foam. At 1 they decide as much as the lace does.
const CONTRAST = 0.9;
// Foam is half streaked at this oldness.
const HALF_OLDNESS = 0.15;
// They lie at multiples of this angle, in degrees, and cross-fade between them. Otherwise a turning wind would swing the
// whole pattern round the origin.
const ANGLE_STEP = 15.0;
// Less contrast than this is not drawn.
const MIN_CONTRAST = 0.02;

// `noise` is smooth, with a deviation of 1.
fn streaked_coverage(p: Point, life: Life, noise: f32) -> f32 {
    let wind = input::waves::wind();
    let aged = life.oldness / (life.oldness + HALF_OLDNESS) * (1.0 - life.thickness);
    let contrast = CONTRAST * input::foam_streaks(p) * smoothstep(WIND_START, WIND_FULL, length(wind)) * aged;
    if contrast < MIN_CONTRAST {
        return life.coverage;
    }
    let steps = degrees(atan2(wind.y, wind.x)) / ANGLE_STEP;
    let size = input::foam_scale() * vec2f(LENGTH, WIDTH);
    let eddies = tap_at(CLOUDS, map_uv(p, p.rest, EDDY_SCALE * input::foam_scale()), EDDY_BLUR).value.mean;
    var streaks = Blurred();
    for (var side = 0.0; side < 2.0; side += 1.0) {
        let step = floor(steps) + side;
        let to_repeats = mat2x2f(1.0 / size.x, 0.0, 0.0, 1.0 / size.y) * turning(-ANGLE_STEP * step);
        // Neighbouring angles read unrelated parts of the map.
        let uv = skewed_lattice(p, p.rest, to_repeats).at + 0.5 * step + vec2f(0.0, WAVER * noise + MEANDER * eddies);
        streaks = add_blurred(streaks, tap_at(CLOUDS, uv, p.footprint / size.y).value, sqrt(saturate(1.0 - abs(steps - step))));
    }
    return cut(streaks, life.coverage, exp(PATCHINESS * eddies) / contrast);
}
