// Newton's method for inverting the waves' horizontal displacement: which rest position have they moved to a given place?

import spume::waves::{Surface, jacobian};

// The most iterations. A wave of steepness 0.8 needs five to come within a millimetre.
const ROUNDS = 8;
// Near a fold Newton's method would leap away. So between these Jacobians it gives way to a fixed-point step.
const FIXED_POINT_BELOW = 0.05;
const NEWTON_ABOVE = 0.25;

// What to add to a rest position whose water lies `residual` short of the place.
fn newton_step(water: Surface, residual: vec2f) -> vec2f {
    let area = jacobian(water);
    let x = water.along_x.xz + vec2f(1.0, 0.0);
    let z = water.along_z.xz + vec2f(0.0, 1.0);
    // Cramer's rule.
    let step = vec2f(z.y * residual.x - z.x * residual.y, x.x * residual.y - x.y * residual.x) / max(area, FIXED_POINT_BELOW);
    return mix(residual, step, smoothstep(FIXED_POINT_BELOW, NEWTON_ABOVE, area));
}
