// An open dinghy. Lengths are shares of half its size, so that it stretches to fit.
import package::bodies::box::box_distance;

// The distance to the hull's outside, with no deck, and the distance above its gunwale.
fn planking(local: vec3f, half: vec3f) -> vec2f {
    let at = local / half;
    let forward = max(at.x, 0.0);
    let gunwale = 0.55 + 0.45 * forward * forward;
    let up = saturate((at.y + 1.0) / 2.0);
    let stem = 0.72 + 0.28 * sqrt(up);
    let taper = max(at.x + 0.1, 0.0) / (stem + 0.1);
    let beam = (1.0 - taper * taper * sqrt(taper)) * (1.0 - 0.14 * min(at.x, 0.0) * min(at.x, 0.0)) * (0.72 + 0.28 * up);
    let side = (abs(at.z) - beam) * half.z * 0.62;
    let bottom = (-1.0 + 0.3 * abs(at.z) + 0.35 * forward * forward * forward - at.y) * half.y * 0.8;
    let chine = 0.22 * half.y;
    let rounded = length(max(vec2f(side, bottom) + chine, vec2f())) + min(max(side, bottom) + chine, 0.0) - chine;
    return vec2f(max(rounded, (-0.9 - at.x) * half.x), (at.y - gunwale) * half.y * 0.9);
}

fn hull_distance(local: vec3f, half: vec3f) -> f32 {
    let hull = planking(local, half);
    return max(hull.x, hull.y);
}

fn nearer(a: vec4f, b: vec4f) -> vec4f {
    return select(a, b, b.a < a.a);
}

fn hull_skin(local: vec3f, half: vec3f, paint: vec3f) -> vec4f {
    let hull = planking(local, half);
    let at = local / half;
    let thickness = 0.035 * half.z;
    let wood = vec3f(0.3, 0.15, 0.06) * (0.8 + 0.3 * smoothstep(0.0, 0.15, fract(4.5 * at.z)));
    let outside = select(select(vec3f(0.8), paint, hull.y > -0.36 * half.y), vec3f(0.02, 0.03, 0.05), at.y < -0.4);
    var skin = vec4f(select(outside, vec3f(0.55, 0.54, 0.48), hull.x < -0.5 * thickness), max(abs(hull.x + 0.5 * thickness) - 0.5 * thickness, hull.y));
    let rail = length(hull + 0.8 * thickness) - 0.9 * thickness;
    let floor = (at.y + 0.5) * half.y;
    let thwarts = box_distance(vec3f(abs(at.x + 0.22) - 0.3, at.y - 0.15, 0.0) * half, vec3f(0.06, 0.04, 2.0) * half);
    let foredeck = max((0.6 - at.x) * half.x, abs(hull.y + thickness) - 0.5 * thickness);
    skin = nearer(skin, vec4f(wood, min(rail, max(min(min(floor, thwarts), foredeck), hull.x + thickness))));
    let rounding = 0.1 * half.y;
    let motor = box_distance((at - vec3f(-0.905, 0.68, 0.0)) * half, vec3f(0.09, 0.3, 0.17) * half - rounding) - rounding;
    let leg = box_distance((at - vec3f(-0.94, -0.2, 0.0)) * half, vec3f(0.03, 0.78, 0.04) * half);
    return nearer(skin, vec4f(vec3f(0.025), min(motor, leg)));
}
