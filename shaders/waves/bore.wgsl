// The bulk of a bore's white front: lumps that boil on it. They are in the picture alone, so nothing floats on them.

import package::patterns::gradients::gradient_noise;
import package::patterns::lattice::lattice;
import spume::math::heading;
import spume::waves::Surface;

// The width of the large lumps and of the small, in metres, and the height that a unit of each one's noise gives, in bore heights.
const WIDTHS = vec2f(1.7, 0.7);
const HEIGHTS = vec2f(0.3, 0.12);
// They stand this far above the water on average, in bore heights.
const MEAN_LIFT = 0.06;
// A taller bore than this, in metres, has no taller lumps, which would be spikes.
const MAX_BORE_HEIGHT = 2.5;
// How often the noise turns over, in Hz.
const BOIL_HZ = 0.55;
// Slopes are taken across this many metres.
const SLOPE_STEP = 0.08;

// At a point, and a step from it along X and along Z. Many passes read the waves several times, and one noise in a loop
// keeps them quick to compile.
fn lump_heights(p: Point) -> vec3f {
    let turn = heading(360.0 * cycle(BOIL_HZ));
    let gains = HEIGHTS * (1.0 - smoothstep(0.25 * WIDTHS, 0.75 * WIDTHS, vec2f(p.footprint)));
    var heights = vec3f(MEAN_LIFT);
    for (var tap = 0u; tap < 6u; tap++) {
        let is_small = tap >= 3u;
        let which = vec3f(vec3u(tap % 3u) == vec3u(0u, 1u, 2u));
        let grid = lattice(p, p.rest + SLOPE_STEP * which.yz, select(WIDTHS.x, WIDTHS.y, is_small));
        heights += which * select(gains.x, gains.y, is_small) * gradient_noise(grid, u32(is_small), select(turn, turn.yx, is_small));
    }
    return heights;
}

// `height` is the bore's, times how white it is here, in metres.
fn with_lumps(water: Surface, p: Point, height: f32) -> Surface {
    if height <= 0.0 || !p.is_seen || engine::is_simulating() {
        return water;
    }
    let heights = min(height, MAX_BORE_HEIGHT) * lump_heights(p);
    var lumpy = water;
    lumpy.displacement.y += heights.x;
    lumpy.along_x.y += (heights.y - heights.x) / SLOPE_STEP;
    lumpy.along_z.y += (heights.z - heights.x) / SLOPE_STEP;
    return lumpy;
}
