// The water of the input `waves` that lies over a fixed place.
import package::waves::newton::{ROUNDS, newton_step};
import spume::waves::{Surface, undisplaced};

struct Found {
    at_rest: Point,
    water: Surface,
}

fn water_above(p: Point) -> Found {
    var found = Found(p, Surface());
    var rest = p.world.xz;
    for (var round = 0; round < ROUNDS; round++) {
        found.at_rest.rest = rest;
        found.at_rest = undisplaced(found.at_rest);
        found.water = input::waves::surface(found.at_rest);
        let miss = p.world.xz - rest - found.water.displacement.xz;
        if length(miss) < 1e-4 + 0.02 * p.footprint {
            break;
        }
        rest += newton_step(found.water, miss);
    }
    return found;
}
