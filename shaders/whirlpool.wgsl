// Whirlpool: Scully's vortex, whose speed v at the radius r peaks at V where r = R.
// v = 2V r R / (R² + r²). Its surface follows from g ∂h/∂r = v²/r.

import spume::math::GRAVITY;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let at = p.world.xz / in.radius;
    let falloff = 2.0 / (1.0 + dot(at, at));
    let current = falloff * (in.speed * vec2f(-at.y, at.x) - abs(in.speed) * in.drain * at);
    return Outputs(current, scene::sea_level() - falloff * in.speed * in.speed / GRAVITY);
}
