// From the water's load on a body to its velocity a tick later. Added mass, damping and drag are implicit (backward
// Euler), so they are stable however light the body is.
import package::bodies::floating::hull::Hull;
import package::bodies::floating::inertia::{Blocks, Screw, add_screws, crossed_with, diagonal, inverse_of, outer, times, trace};
import package::bodies::floating::load::{ADDED_MASS, FILM};
import package::bodies::floating::state::Rigid;
import package::bodies::floating::sum::Load;
import spume::math::{GRAVITY, TICK_SECONDS};

// A layer of water this share of the waterplane's width thick heaves with it. More slows heave, pitch and roll.
const LAYER = 0.25;
// The share of that layer that rolls with a slender hull, since the rest only flows from one side to the other.
// It is a flat plate's: π b⁴ / 256 over π b² / 8 × b² / 12.
const ROLLING_SHARE = 0.375;

// The added mass and the damping that act straight up on the waterplane, in terms of the arms that `Load` describes.
struct Heaving {
    mass: mat3x3f,
    impulse: vec3f,
    added_mass: f32,
}

fn heaving(load: Load, hull: Hull, last_added_mass: f32) -> Heaving {
    let area = load.waterplane[1].y;
    if area <= 0.0 {
        return Heaving();
    }
    let centroid = load.waterplane[1] / area;
    let spread = load.waterplane * (1.0 / area) - outer(centroid, centroid);
    let cell = hull.extent.cell;
    let total_spread = max(trace(spread), dot(cell, cell) / 12.0);
    let shape = spread * (1.0 / total_spread);
    // For a rectangle this is L B / √(L² + B²).
    let width = sqrt(12.0 * total_spread * max(shape[0].x * shape[2].z - shape[0].z * shape[0].z, 0.0));
    // No thinner than the film, which keeps the period of the smallest body over a few ticks.
    let layer = max(LAYER * width, FILM);
    let tilting = diagonal(vec3f(ROLLING_SHARE)) + shape * (1.0 - ROLLING_SHARE);

    // Radiation damping, as a share of critical: 2 ζ √(stiffness × mass), for each square metre.
    var damping = 2.0 * input::damping() * sqrt(GRAVITY * ((hull.mass + ADDED_MASS * load.volume) / area + layer)) * TICK_SECONDS;
    // Slamming (von Kármán 1929): a hull that enters the water shares its momentum with the added mass that it gains.
    if load.slip.y > 0.0 {
        damping += max(layer * area - last_added_mass, 0.0) / area;
    }
    let impulse = layer * load.quickening + damping * load.slip;
    return Heaving(
        (outer(centroid, centroid) + tilting * spread) * (area * (layer + damping)),
        impulse.y * centroid + tilting * (impulse - impulse.y * centroid),
        layer * area,
    );
}

struct Response {
    motion: Screw,
    // The inverse of the mass matrix, water and all.
    mobility: Blocks,
    waterplane_mass: f32,
}

fn respond(load: Load, hull: Hull, rigid: Rigid, last_waterplane_mass: f32) -> Response {
    let heave = heaving(load, hull, last_waterplane_mass);
    let turn = rigid.turn;
    let level = diagonal(vec3f(1.0, 0.0, 1.0));
    let second_moments = mat3x3f(load.carried[0].xyz, load.carried[1].xyz, load.carried[2].xyz);
    let mobility = inverse_of(Blocks(
        diagonal(hull.mass + load.carried[3].w + vec3f(0.0, heave.mass[1].y, 0.0)),
        crossed_with(load.carried[3].xyz) + outer(vec3f(0.0, 1.0, 0.0), level * heave.mass[1]),
        turn * diagonal(hull.mass * hull.gyration) * transpose(turn) + diagonal(vec3f(trace(second_moments))) - second_moments
            + level * heave.mass * level,
    ));
    let upright = Screw(vec3f(0.0, heave.impulse.y - hull.mass * GRAVITY * TICK_SECONDS, 0.0), level * heave.impulse);
    let change = times(mobility, add_screws(load.impulse, upright));
    return Response(add_screws(Screw(rigid.velocity, rigid.spin), change), mobility, heave.added_mass);
}
