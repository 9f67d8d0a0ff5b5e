// Remembers how high the water has lately stood along a floating body's sides. `wetness_at` in `shapes.wgsl` reads it.
import package::bodies::outline::{bounds, own_hull};
import package::bodies::pose::rates;
import package::bodies::water::water_near;
import spume::bodies::Body;
import spume::math::{GRAVITY, TICK_SECONDS, finite_or};

// Along each side, from the stern to the bow.
const STATIONS = 8u;
// The line sinks towards the water with this time constant, in seconds. More keeps a hull wet for longer.
const DRYING_SECONDS = 5.0;
// Ripples lap this share of the body's length above the level.
const LAPPING = 0.004;
// The share of the stagnation head, v² / 2g, by which water climbs the bow, and that by which it climbs the rest.
const BOW_CLIMB = 0.6;
const SIDE_CLIMB = 0.15;
// The head counts up to this share of the length. Faster than that, the water is thrown clear.
const MAX_HEAD = 0.08;
// The footprint of a station, as a share of the length. More leaves out longer waves.
const FOOTPRINT = 0.03;
// A body whose top points up by less than this cosine has no waterline along its sides, and gets wet all over.
const MIN_UPRIGHT = 0.2;
// The steps of the sphere trace that finds a mesh's side, and the least share of its box's width that it is given.
const BEAM_STEPS = 4;
const MIN_BEAM = 0.1;

struct WetLine {
    // As in `Body`.
    heights: array<f32, 2u * STATIONS>,
    half_beam: f32,
}

// Amidships, at the waterline. A mesh's box may be much wider, since it holds yards and oars.
@if(SHAPE == 3)
fn half_beam() -> f32 {
    let half = bounds().half_size;
    var side = vec3f(0.0, min(input::draft() - half.y, 0.0), half.z);
    for (var round = 0; round < BEAM_STEPS; round++) {
        side.z = clamp(side.z - own_hull(side), MIN_BEAM * half.z, half.z);
    }
    return side.z;
}

@if(SHAPE != 3)
fn half_beam() -> f32 {
    return bounds().half_size.z;
}

// `along` runs from 0 at the stern to 1 at the bow.
fn climb(along: f32, whole_length: f32) -> f32 {
    let ahead = dot(rates().velocity.xz, read::pose.turn[0].xz);
    let leading = select(1.0 - along, along, ahead >= 0.0);
    let head = min(ahead * ahead / (2.0 * GRAVITY), MAX_HEAD * whole_length);
    return LAPPING * whole_length + head * mix(SIDE_CLIMB, BOW_CLIMB, leading * leading * leading);
}

@compute @workgroup_size(2u * STATIONS)
fn wet(@builtin(local_invocation_index) station: u32) {
    let half = bounds().half_size;
    let beam = half_beam();
    let along = f32(station % STATIONS) / f32(STATIONS - 1u);
    let up = read::pose.turn[1];
    let foot = read::pose.position + read::pose.turn * vec3f((2.0 * along - 1.0) * half.x, -half.y, select(-beam, beam, station >= STATIONS));
    let place = foot + up * clamp(input::draft(), 0.0, 2.0 * half.y);
    let depth = water_near(place.xz, FOOTPRINT * 2.0 * half.x).level - foot.y;

    // Twice the body's height, so that the ragged edge is well clear of its top.
    let all_over = 4.0 * half.y;
    var height = select(0.0, all_over, depth > min(2.0 * half.y * up.y, 0.0));
    if up.y > MIN_UPRIGHT {
        height = select(0.0, min(depth / up.y + climb(along, 2.0 * half.x), all_over), depth > 0.0);
    }
    let dried = mix(write::wet_line.heights[station], height, TICK_SECONDS / DRYING_SECONDS);
    write::wet_line.heights[station] = finite_or(max(height, dried), 0.0);
    if station == 0u {
        write::wet_line.half_beam = beam;
    }
}

fn four_stations(first: u32) -> vec4f {
    return vec4f(
        read::wet_line.heights[first],
        read::wet_line.heights[first + 1u],
        read::wet_line.heights[first + 2u],
        read::wet_line.heights[first + 3u],
    );
}

@if(FLOATS)
fn with_wet_line(dry: Body) -> Body {
    var body = dry;
    body.wet_line = mat4x4f(four_stations(0u), four_stations(4u), four_stations(8u), four_stations(12u));
    body.wet_half_beam = read::wet_line.half_beam;
    return body;
}

@if(!FLOATS)
fn with_wet_line(dry: Body) -> Body {
    return dry;
}
