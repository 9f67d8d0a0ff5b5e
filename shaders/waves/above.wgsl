// Waves move water sideways, so the water over a fixed place came from somewhere else. This finds it, for nodes with the
// input `waves`.

import package::waves::newton::{ROUNDS, newton_step};
import spume::waves::{Surface, undisplaced};

// The search ends within this many metres, plus this share of the footprint. Less is more exact, and evaluates the waves
// more often.
const TOLERANCE_METRES = 1e-4;
const TOLERANCE_FOOTPRINTS = 0.02;

struct WaterAbove {
    at_rest: Point,
    water: Surface,
}

fn water_above(p: Point) -> WaterAbove {
    return water_within(p, TOLERANCE_METRES + TOLERANCE_FOOTPRINTS * p.footprint);
}

fn water_within(p: Point, tolerance: f32) -> WaterAbove {
    var found = WaterAbove(p, Surface());
    var rest = p.world.xz;
    for (var iteration = 0; iteration < ROUNDS; iteration++) {
        found.at_rest.rest = rest;
        found.at_rest = undisplaced(found.at_rest);
        found.water = input::waves::surface(found.at_rest);
        let residual = p.world.xz - rest - found.water.displacement.xz;
        if length(residual) < tolerance {
            break;
        }
        rest += newton_step(found.water, residual);
    }
    return found;
}
