// Split Waves: the parts of a surface as plain fields.

import spume::waves::{jacobian, normal, undisplaced};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let water = input::waves::surface(undisplaced(p));
    let up = normal(water);
    let slope = length(up.xz) / max(abs(up.y), 1e-3);
    return Outputs(scene::sea_level() + water.displacement.y, water.displacement, up, slope, jacobian(water));
}

fn out_velocity(p: Point) -> vec3f {
    return input::waves::velocity(undisplaced(p));
}

// The significant height: four standard deviations.
fn out_wave_height(p: Point) -> f32 {
    let statistics = input::waves::statistics(undisplaced(p));
    return 4.0 * sqrt(statistics.kept.height + statistics.lost.height);
}

fn out_wind(p: Point) -> vec2f {
    return input::waves::wind();
}
