// How much whitewater each particle of a liquid makes (Ihmsen et al. 2012).
import package::whitewater::neighbours::{FIXED, MOST_IN_A_CELL, first_near, liquid_count, support};
import package::whitewater::rates::{AIR, rates_at};
import spume::math::ramp;
import spume::potentials::Potential;

const CREST = vec2f(1.0, 4.0);
// With fewer neighbours a particle is spray itself, and makes none.
const FEWEST = 6.0;

struct Exposure {
    // Zero below the surface.
    normal: vec3f,
    neighbours: f32,
    trapped_air: f32,
}

@compute @workgroup_size(64)
fn expose(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid_count() {
        return;
    }
    let own = read::links[id.x];
    var outward = vec4i();
    var air = 0;
    var count = 0.0;
    for (var which = 0; which < 27; which++) {
        var next = first_near(own.position, which);
        for (var met = 0; next != 0u && met < MOST_IN_A_CELL; met++) {
            let other = read::links[next - 1u];
            let apart = distance(own.position, other.position);
            if next != id.x + 1u && apart < support() {
                let weight = FIXED * (1.0 - apart / support());
                let away = (own.position - other.position) / max(apart, 1e-9);
                let relative = own.velocity - other.velocity;
                outward += vec4i(round(weight * vec4f(away, 1.0)));
                air += i32(round(weight * (length(relative) - dot(relative, away))));
                count += 1.0;
            }
            next = other.next;
        }
    }
    let out = vec3f(outward.xyz);
    write::exposures[id.x] = Exposure(select(vec3f(), normalize(out), length(out) > 0.3 * f32(outward.w)), count, f32(air) / FIXED);
}

// How sharply the surface falls away round a particle that is moving out through it.
fn crest_of(index: u32) -> f32 {
    let own = read::links[index];
    let normal = read::exposures[index].normal;
    if dot(own.velocity, normal) <= 0.6 * length(own.velocity) {
        return 0.0;
    }
    var sum = 0;
    for (var which = 0; which < 27; which++) {
        var next = first_near(own.position, which);
        for (var met = 0; next != 0u && met < MOST_IN_A_CELL; met++) {
            let other = read::links[next - 1u];
            let weight = 1.0 - distance(own.position, other.position) / support();
            let theirs = read::exposures[next - 1u].normal;
            if weight > 0.0 && any(theirs != vec3f()) && dot(own.position - other.position, normal) > 0.0 {
                sum += i32(round(FIXED * weight * (1.0 - dot(normal, theirs))));
            }
            next = other.next;
        }
    }
    return f32(sum) / FIXED;
}

@compute @workgroup_size(64)
fn weigh(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid_count() {
        return;
    }
    let own = read::links[id.x];
    let exposure = read::exposures[id.x];
    let crest = crest_of(id.x);
    let clamped = vec2f(ramp(AIR.x, AIR.y, exposure.trapped_air), ramp(CREST.x, CREST.y, crest));
    let rates = rates_at(own.position, length(own.velocity)) * clamped * f32(exposure.neighbours >= FEWEST);
    write::potentials[id.x] = Potential(own.position, exposure.neighbours, exposure.trapped_air, crest, rates);
}
