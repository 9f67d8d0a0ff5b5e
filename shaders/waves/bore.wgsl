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

fn lump_height(p: Point, offset: vec2f) -> f32 {
    let turn = heading(360.0 * cycle(BOIL_HZ));
    let large = gradient_noise(lattice(p, p.rest + offset, WIDTHS.x), 0u, turn);
    let small = gradient_noise(lattice(p, p.rest + offset, WIDTHS.y), 1u, turn.yx);
    let shown = 1.0 - smoothstep(0.25 * WIDTHS, 0.75 * WIDTHS, vec2f(p.footprint));
    return MEAN_LIFT + dot(vec2f(large, small), HEIGHTS * shown);
}

// `height` is the bore's, times how white it is here, in metres.
fn with_lumps(water: Surface, p: Point, height: f32) -> Surface {
    if height <= 0.0 || !p.is_seen || engine::is_simulating() {
        return water;
    }
    let heights = min(height, MAX_BORE_HEIGHT) * vec3f(lump_height(p, vec2f()), lump_height(p, vec2f(SLOPE_STEP, 0.0)), lump_height(p, vec2f(0.0, SLOPE_STEP)));
    var lumpy = water;
    lumpy.displacement.y += heights.x;
    lumpy.along_x.y += (heights.y - heights.x) / SLOPE_STEP;
    lumpy.along_z.y += (heights.z - heights.x) / SLOPE_STEP;
    return lumpy;
}
