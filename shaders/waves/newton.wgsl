// Finds which water the waves have brought to a place.
import spume::waves::{Surface, jacobian};

// A wave of steepness 0.8 needs five to come within a millimetre.
const ROUNDS = 8;

// What to add to a rest position whose water lies `miss` short of the place. Where the surface is
// near to folding, Newton's method would leap away, so it gives way to a plain step.
fn newton_step(water: Surface, miss: vec2f) -> vec2f {
    let area = jacobian(water);
    let x = water.along_x.xz + vec2f(1.0, 0.0);
    let z = water.along_z.xz + vec2f(0.0, 1.0);
    let step = vec2f(z.y * miss.x - z.x * miss.y, x.x * miss.y - x.y * miss.x) / max(area, 0.05);
    return mix(miss, step, smoothstep(0.05, 0.25, area));
}
