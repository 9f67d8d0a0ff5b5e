// What floats near the eye, and gives the water its scale: specks everywhere, and single bubbles in the clouds.
// Each is a swarm, which has at most one ball in each cell of a drifting grid.
import package::underwater::clouds::air_at;
import spume::math::{hash_cell, pcg, unit_float};

struct Swarm {
    // A cell's side in metres, and how many cells a ray visits. More of either reaches further.
    cell: f32,
    visits: i32,
    // Of the largest ball, in metres.
    radius: f32,
    // How often the grid drifts through its period along each axis, in Hz.
    drift: vec3f,
    is_bubbles: bool,
}

const SPECKS = Swarm(0.6, 11, 0.003, vec3f(0.002, -0.0005, 0.001), false);
const BUBBLES = Swarm(0.11, 36, 0.006, vec3f(0.004, 0.05, 0.003), true);

// A grid repeats after this many cells.
const PERIOD = 32u;
// A ray that runs corner to corner visits this many cells for each side of one, so a swarm fades out by then.
const DIAGONAL_VISITS = 1.8;
// Balls nearer than this, in metres, fade out too.
const NEAREST = 0.5;
// The smallest ball's radius, as a share of the largest's; and the least that one is drawn with, in pixels.
const SMALLEST = 0.3;
const MIN_PIXELS = 1.2;
// Every cell has a bubble where the air is 1 over this.
const BUBBLES_BY_AIR = 6.0;
// A bubble is a mirror outside this share of its radius, and hides this much of what is behind its middle.
const RIM_START = 0.55;
const MIDDLE_OPACITY = 0.2;

// How much of a pixel a ball hides. `aside` is from the ray to its middle. One under a pixel wide is larger and fainter.
fn ball_opacity(swarm: Swarm, radius: f32, aside: f32, pixel: f32) -> f32 {
    let drawn = max(radius, MIN_PIXELS * pixel);
    let disc = saturate((drawn - aside) / pixel) * radius * radius / (drawn * drawn);
    let rim = mix(MIDDLE_OPACITY, 1.0, smoothstep(RIM_START, 1.0, (aside + pixel) / drawn));
    return disc * select(saturate(1.0 - aside / drawn), rim, swarm.is_bubbles);
}

// How much of a pixel a swarm hides, in front of what lies at `range`.
fn swarm_along(swarm: Swarm, eye: vec3f, direction: vec3f, range: f32, pixel_angle: f32) -> f32 {
    let origin = eye / swarm.cell - f32(PERIOD) * vec3f(cycle(swarm.drift.x), cycle(swarm.drift.y), cycle(swarm.drift.z));
    let safe = select(direction, vec3f(1e-6), abs(direction) < vec3f(1e-6));
    let reach = swarm.cell * f32(swarm.visits) / DIAGONAL_VISITS;
    // Balls keep clear of the walls, or a ray would see only part of one.
    let margin = 2.0 * swarm.radius / swarm.cell;
    var cell = floor(origin);
    var hidden = 0.0;
    for (var visit = 0; visit < swarm.visits; visit++) {
        let wrapped = bitcast<vec3u>(vec3i(cell)) % PERIOD;
        let bits = hash_cell(vec2i(wrapped.xz), wrapped.y * PERIOD);
        let random = unpack4x8unorm(bits);
        let offset = swarm.cell * (cell - origin + mix(vec3f(margin), vec3f(1.0 - margin), random.xyz));
        let ahead = dot(offset, direction);
        let aside = length(offset - ahead * direction);
        if ahead > 0.0 && ahead < range && aside < max(swarm.radius, MIN_PIXELS * ahead * pixel_angle) {
            let share = select(input::specks(), BUBBLES_BY_AIR * air_at(eye + offset), swarm.is_bubbles);
            let radius = swarm.radius * mix(SMALLEST, 1.0, random.w * random.w * random.w);
            let fade = smoothstep(0.0, NEAREST, ahead) * (1.0 - smoothstep(0.5 * reach, reach, ahead));
            hidden += f32(unit_float(pcg(bits)) < share) * fade * ball_opacity(swarm, radius, aside, ahead * pixel_angle);
        }
        // On through the nearest wall (Amanatides and Woo 1987).
        let to_walls = (cell + step(vec3f(), safe) - origin) / safe;
        cell += sign(safe) * step(to_walls, min(to_walls.yzx, to_walls.zxy));
    }
    return saturate(hidden);
}
