// Splats particles: adds up how much spray, foam and bubbles lie in front of each pixel. The sums are optical depths in
// fixed point, so they need no sorting and are the same in any order. The material lights them afterwards.
// A picture whose sums would not fit one buffer is done in bands of rows, one for each round of a `Repeat`.
import package::drawing::optics::internal_reflectance;
import spume::camera::{NEAR, camera, to_clip};
import spume::math::{TICK_SECONDS, hash_cell, unit_float};
import spume::particles::{BUBBLE, FOAM, Particle, SPRAY};

const WORKGROUP = 256u;
// The sum that stands for an optical depth of 1.
const FIXED_ONE = 4096.0;
// A pixel has a sum each for spray, foam and bubbles.
const TIERS = 3u;

// In pixels: a particle is drawn no smaller and no larger, and spray is stretched no further. The last two bound the cost.
const MIN_RADIUS = 0.75;
const MAX_RADIUS = 14.0;
const MAX_STREAK = 28.0;
// Above this radius, in pixels, a bubble shows its rim and foam its grain.
const DETAIL_RADIUS = 2.0;
// Particles are left out when nearer than this, in metres, or further from the middle than this, where the edge is 1.
const CULL_DISTANCE = 4.0 * NEAR;
const CULL_EDGE = 1.05;

// The mean optical depth of one droplet, and of one fleck of foam or bubble. More makes each whiter.
const SPRAY_DEPTH = 0.9;
const FROTH_DEPTH = 1.5;
// How much a streak thins for each radius of its half-length, so that it hides as much as the disc would.
const STREAK_THINNING = 1.7;
// A fleck's grain: its cells to a radius, and its least thickness and the range above that, which average 1.
const GRAIN_CELLS = 2.5;
const GRAIN_FLOOR = 0.3;
const GRAIN_CONTRAST = 1.4;
// Brings a bubble's mean thickness near 1, and sets how sharply its rim ends.
const RIM_GAIN = 2.4;
const RIM_SHARPNESS = 6.0;

// The mesh is coarser than the waves that foam rides, so foam this share of its range under it still counts as on top.
const FOAM_DEPTH_BIAS = 0.01;
// How much of a bubble shows just under the surface, and how quickly water hides it, in 1/m.
const SUBMERGED_VISIBILITY = 0.7;
const EXTINCTION = 0.9;

@compute @workgroup_size(1)
fn count_splats() {
    write::splat_groups = vec4u((input::particles::count() + WORKGROUP - 1u) / WORKGROUP, 1u, 1u, 0u);
}

// The rows of pixels that `splats` holds in this round.
struct Band {
    first_row: u32,
    last_row: u32,
}

fn current_band() -> Band {
    let rows = arrayLength(&write::splats) / (TIERS * engine::viewport().x);
    let first_row = rows * engine::step_index();
    return Band(first_row, min(first_row + rows, engine::viewport().y) - 1u);
}

// Where a pixel's sums begin in `splats`.
fn sums_index(pixel: vec2u, band: Band) -> u32 {
    return TIERS * ((pixel.y - band.first_row) * engine::viewport().x + pixel.x);
}

fn pixel_of(clip: vec4f) -> vec2f {
    return (0.5 + 0.5 * vec2f(clip.x, -clip.y) / clip.w) * vec2f(engine::viewport());
}

// A particle on the screen: a capsule, in pixels.
struct Splat {
    middle: vec2f,
    // From the middle to one end.
    streak: vec2f,
    radius: f32,
    // Its mean optical depth, in fixed point.
    strength: f32,
}

// `offset` is from the eye, and `clip` the same in clip space.
fn project(particle: Particle, offset: vec3f, clip: vec4f) -> Splat {
    let view = camera();
    let true_radius = particle.size * 0.5 * f32(engine::viewport().y) / (view.reach.y * clip.w);
    let radius = clamp(true_radius, MIN_RADIUS, MAX_RADIUS);
    let middle = pixel_of(clip);
    var streak = vec2f();
    if particle.tier == SPRAY {
        let ahead = to_clip(view, offset + 0.5 * input::particles::look().stretch * TICK_SECONDS * particle.velocity);
        streak = pixel_of(vec4f(ahead.xyz, max(ahead.w, NEAR))) - middle;
        streak *= min(0.5 * MAX_STREAK / max(length(streak), 1e-6), 1.0);
    }
    // It hides as much as it would at its true size. One that is nearly at the eye fades out.
    let share = min(true_radius / radius, radius / true_radius);
    let depth = FIXED_ONE * select(FROTH_DEPTH, SPRAY_DEPTH, particle.tier == SPRAY);
    return Splat(middle, streak, radius, depth * share * share / (1.0 + STREAK_THINNING * length(streak) / radius));
}

// Across a particle's disc, with a mean near 1. `squared` is the square of the share of its radius.
fn thickness(tier: u32, squared: f32, has_detail: bool, grain: f32) -> f32 {
    // A ball of air is a total mirror past 3/4 of its radius. Within that it is a weak lens, and shows the water behind.
    if has_detail && tier == BUBBLE {
        return RIM_GAIN * internal_reflectance(sqrt(squared)) * saturate(RIM_SHARPNESS - RIM_SHARPNESS * squared);
    }
    return 2.0 * (1.0 - squared) * select(1.0, GRAIN_FLOOR + GRAIN_CONTRAST * grain, has_detail && tier == FOAM);
}

struct DepthTest {
    // How much of the particle shows.
    visibility: f32,
    is_behind: bool,
}

fn depth_test(particle: Particle, range: f32, pixel: vec2i) -> DepthTest {
    let stored_range = textureLoad(read::picture, pixel * input::supersampling, 0).a;
    let is_water = stored_range > 0.0;
    let bias = select(0.0, FOAM_DEPTH_BIAS * range, particle.tier == FOAM && is_water);
    let behind = range - abs(stored_range) - 2.0 * particle.size - bias;
    var visibility = f32(behind < 0.0);
    if is_water && behind >= 0.0 && particle.tier != SPRAY {
        visibility = SUBMERGED_VISIBILITY * exp(-EXTINCTION * behind);
    }
    return DepthTest(visibility, behind >= 0.0);
}

@compute @workgroup_size(WORKGROUP)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::particles::count() {
        return;
    }
    let particle = input::particles::particle(id.x);
    let offset = particle.position - camera().eye;
    let clip = to_clip(camera(), offset);
    let is_culled = clip.w < CULL_DISTANCE || any(abs(clip.xy) > vec2f(CULL_EDGE * clip.w));
    if is_culled || (particle.tier == FOAM && !input::particles::look().draws_foam) {
        return;
    }
    let shape = project(particle, offset, clip);
    let range = length(offset);
    let band = current_band();
    let first = max(vec2i(ceil(shape.middle - abs(shape.streak) - shape.radius - 0.5)), vec2i(0, i32(band.first_row)));
    let last_in_band = vec2i(i32(engine::viewport().x) - 1, i32(band.last_row));
    let last = min(vec2i(floor(shape.middle + abs(shape.streak) + shape.radius - 0.5)), last_in_band);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            let pixel = vec2i(x, y);
            let from_middle = vec2f(pixel) + 0.5 - shape.middle;
            let along = clamp(dot(from_middle, shape.streak) / max(dot(shape.streak, shape.streak), 1e-9), -1.0, 1.0);
            let from_axis = (from_middle - shape.streak * along) / shape.radius;
            let squared = dot(from_axis, from_axis);
            if squared >= 1.0 {
                continue;
            }
            let test = depth_test(particle, range, pixel);
            let grain = unit_float(hash_cell(vec2i(floor(GRAIN_CELLS * from_axis)), particle.id));
            let profile = thickness(particle.tier, squared, shape.radius > DETAIL_RADIUS, grain);
            // The grain also dithers the rounding, so that faint particles still add up.
            let depth = u32(test.visibility * shape.strength * profile + grain);
            if depth > 0u {
                let tier = select(particle.tier, BUBBLE, test.is_behind);
                atomicAdd(&write::splats[sums_index(vec2u(pixel), band) + tier], depth);
            }
        }
    }
}

// Turns the sums into opacities, and leaves them empty for the next band or picture.
@compute @workgroup_size(16, 8)
fn resolve_splats(@builtin(global_invocation_id) id: vec3u) {
    let band = current_band();
    let pixel = vec2u(id.x, band.first_row + id.y);
    if pixel.x >= engine::viewport().x || pixel.y > band.last_row {
        return;
    }
    let first = sums_index(pixel, band);
    let sums = vec3u(
        atomicLoad(&write::splats[first + SPRAY]),
        atomicLoad(&write::splats[first + FOAM]),
        atomicLoad(&write::splats[first + BUBBLE]),
    );
    for (var tier = 0u; tier < TIERS && any(sums != vec3u()); tier++) {
        atomicStore(&write::splats[first + tier], 0u);
    }
    textureStore(write::whitewater, pixel, vec4f(1.0 - exp(-vec3f(sums) / FIXED_ONE), 0.0));
}

// How much of a pixel each tier hides.
struct Opacities {
    spray: f32,
    foam: f32,
    bubbles: f32,
}

@if(wired::particles)
fn whitewater_at(pixel: vec2u) -> Opacities {
    let stored = textureLoad(read::whitewater, min(pixel, engine::viewport() - 1u), 0);
    return Opacities(stored.r, stored.g, stored.b);
}

@if(!wired::particles)
fn whitewater_at(pixel: vec2u) -> Opacities {
    return Opacities();
}
