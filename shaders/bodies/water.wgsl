// Finds the water of `float_on` that is over a fixed place, though the waves have moved it sideways.
import package::waves::newton::{ROUNDS, newton_step};
import spume::waves::Surface;

// The search ends this near to the place, in metres.
const SEARCH_TOLERANCE = 1e-3;
// Where many places are averaged, it may end this share of the footprint further off. More evaluates the waves less often.
const ROUGH_TOLERANCE = 0.03;

struct WaterOver {
    at_rest: Point,
    surface: Surface,
    // World Y.
    level: f32,
}

// Waves that are much shorter than the footprint are left out.
fn water_over(place: vec2f, footprint: f32, tolerance: f32) -> WaterOver {
    var p = point_at(place, footprint);
    var water = Surface();
    for (var round = 0; round < ROUNDS; round++) {
        p.is_seen = false;
        water = input::float_on::surface(p);
        let miss = place - p.rest - water.displacement.xz;
        if length(miss) < tolerance {
            break;
        }
        p = point_at(p.rest + newton_step(water, miss), footprint);
    }
    p.is_seen = false;
    return WaterOver(p, water, scene::sea_level() + water.displacement.y);
}

fn water_level(place: vec2f, footprint: f32) -> f32 {
    return water_over(place, footprint, SEARCH_TOLERANCE).level;
}

fn water_near(place: vec2f, footprint: f32) -> WaterOver {
    return water_over(place, footprint, SEARCH_TOLERANCE + ROUGH_TOLERANCE * footprint);
}
