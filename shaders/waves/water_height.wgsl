// Water Height: the surface over a fixed world point, as buoyancy needs it.

import package::waves::above::water_above;
import spume::waves::normal;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let found = water_above(p);
    return Outputs(scene::sea_level() + found.water.displacement.y, normal(found.water), found.at_rest.rest);
}

fn out_velocity(p: Point) -> vec3f {
    return input::waves::velocity(water_above(p).at_rest);
}
