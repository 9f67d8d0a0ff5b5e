// The age and the thickness of foam that a solver makes and carries. They are kept times the foam, so that clear water
// does not dilute them when they are interpolated.

import spume::math::{TICK_SECONDS, finite_or_zero};

// Thick foam drains to 37% in this many seconds.
const DRAIN_SECONDS = 1.6;
// Foam that is made at this rate, in 1/s, is half thick. Less makes churn of gentler water.
const HALF_THICK_RATE = 0.3;
// In seconds. Foam times age must fit a half float.
const MAX_AGE = 3600.0;
// Less foam than this has no age and no thickness.
const MIN_FOAM = 1e-4;

// Both are means over the foam.
struct Maturity {
    // In seconds.
    age: f32,
    // From 0 to 1.
    thickness: f32,
}

// A texel is (foam, foam × age, foam × thickness).
fn maturity_in(texel: vec4f) -> Maturity {
    let each = select(vec2f(), texel.yz / texel.x, texel.x > MIN_FOAM);
    return Maturity(each.x, min(each.y, 1.0));
}

// The texel a tick after `upstream`, where there is now `foam`, and new foam is made at `rate`, in 1/s.
fn aged(upstream: vec4f, foam: f32, rate: f32) -> vec4f {
    let last = maturity_in(upstream);
    let new_share = saturate(rate * TICK_SECONDS / max(foam, MIN_FOAM));
    let age = min(last.age + TICK_SECONDS, MAX_AGE) * (1.0 - new_share);
    let thickness = mix(last.thickness * exp(-TICK_SECONDS / DRAIN_SECONDS), rate / (rate + HALF_THICK_RATE), new_share);
    return finite_or_zero(foam * vec4f(1.0, age, thickness, 0.0));
}
