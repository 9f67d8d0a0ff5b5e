// Splats particles: adds up how much spray, foam and bubbles lie in front of each pixel. The sums are optical depths in
// fixed point, so they need no sorting and are the same in any order.
// A picture whose sums would not fit one buffer is done in bands of rows, one for each round of a `Repeat`.
//
// The entry points here draw plain, unlit discs, as the Toon Material wants them. The Material has its own, in
// `material/whitewater.wgsl`, which also sum the particles' light.
import package::drawing::optics::internal_reflectance;
import package::drawing::picture::load_range;
import spume::camera::{NEAR, camera, to_screen};
import spume::math::{TICK_SECONDS, finite_or_zero, hash_cell, unit_float};
import spume::particles::{BUBBLE, FOAM, Particle, SPRAY};

const WORKGROUP = 256u;
// The sum that stands for an optical depth of 1. Weights, and weighted light, are kept this many times finer again.
const FIXED_ONE = 4096.0;
const WEIGHT_SCALE = 16.0;
const LIGHT_SCALE = 4.0;
// A pixel has a sum for each tier. Where particles are lit, these three follow.
const SUMS: u32 = node::SPLAT_SUMS;
const WEIGHT_SUM = 3u;
const SUN_SUM = 4u;
const SKY_SUM = 5u;
const IS_LIT = SUMS > SKY_SUM;

// In pixels: a particle is drawn no smaller and no larger, and spray is stretched no further. The last two bound the cost.
const MIN_RADIUS = 0.75;
const MAX_RADIUS = 14.0;
const MAX_STREAK = 40.0;
// Above this radius, in pixels, a bubble or a drop shows its rim and foam its grain.
const DETAIL_RADIUS = 2.0;
// Particles are left out when nearer than this, in metres.
const CULL_DISTANCE = 4.0 * NEAR;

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
// A strand narrows to this share of its radius between its beads. Less pinches it into separate drops.
const NECK_RADIUS = 0.35;

// Spray fades into whatever is behind it over this many radii, and this many metres.
const SOFT_RADII = 3.0;
const SOFT_METRES = 0.01;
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
    let rows = clamp(node::MAX_BAND_PIXELS / engine::viewport().x, 1u, engine::viewport().y);
    let first_row = rows * engine::step_index();
    return Band(first_row, min(first_row + rows, engine::viewport().y) - 1u);
}

// Where a pixel's sums begin in `splats`.
fn sums_index(pixel: vec2u, band: Band) -> u32 {
    return SUMS * ((pixel.y - band.first_row) * engine::viewport().x + pixel.x);
}

// A particle in the world: a capsule, in metres.
struct Capsule {
    radius: f32,
    // From the middle to one end.
    reach: vec3f,
    // Its mean optical depth, were it a ball.
    depth: f32,
    // How many times it swells from its middle to one end. At 0 it is smooth.
    beads: f32,
}

fn plain_capsule(particle: Particle) -> Capsule {
    let is_spray = particle.tier == SPRAY;
    let seconds = select(0.0, 0.5 * input::particles::look().stretch * TICK_SECONDS, is_spray);
    let depth = select(FROTH_DEPTH, SPRAY_DEPTH, is_spray) * saturate(1.0 - particle.fade);
    return Capsule(particle.size, seconds * particle.velocity, depth, 0.0);
}

fn is_drawn(particle: Particle) -> bool {
    return particle.tier != FOAM || input::particles::look().draws_foam;
}

// A place, and a step from it, as they are seen. All is in pixels.
struct Projected {
    middle: vec2f,
    step: vec2f,
    // It is 0 for a place that is behind the eye, or nearly at it.
    pixels_a_metre: f32,
}

fn project(position: vec3f, step: vec3f) -> Projected {
    let view = camera();
    let offset = position - view.eye;
    let ahead = dot(offset, view.forward);
    if ahead < CULL_DISTANCE {
        return Projected();
    }
    let size = vec2f(engine::viewport());
    // The part of the step that lies along the line of sight does not show. A NaN would leave a splat without bounds.
    let aside = finite_or_zero(vec4f(step - offset * dot(step, view.forward) / ahead, 0.0)).xyz;
    let scale = 0.5 * size.y / (view.reach.y * ahead);
    return Projected(to_screen(view, offset) * size, scale * vec2f(dot(aside, view.right), -dot(aside, view.up)), scale);
}

// A capsule on the screen, in pixels.
struct Splat {
    middle: vec2f,
    // From the middle to one end.
    streak: vec2f,
    radius: f32,
    beads: f32,
    // Its mean optical depth, in fixed point. It is 0 where there is nothing to draw in this band.
    strength: f32,
    // The corners of its bounds, within the band.
    first: vec2i,
    last: vec2i,
}

fn splat_of(particle: Particle, capsule: Capsule) -> Splat {
    let seen = project(particle.position, capsule.reach);
    let true_radius = capsule.radius * seen.pixels_a_metre;
    let radius = clamp(true_radius, MIN_RADIUS, MAX_RADIUS);
    let streak = seen.step * min(0.5 * MAX_STREAK / max(length(seen.step), 1e-6), 1.0);
    let band = current_band();
    let first = max(ceil(seen.middle - abs(streak) - radius - 0.5), vec2f(0.0, f32(band.first_row)));
    let last = min(floor(seen.middle + abs(streak) + radius - 0.5), vec2f(vec2u(engine::viewport().x - 1u, band.last_row)));
    if !(is_drawn(particle) && true_radius > 0.0 && all(first <= last)) {
        return Splat();
    }
    // It hides as much as it would at its true size. One that is nearly at the eye fades out.
    let share = min(true_radius / radius, radius / true_radius);
    // A streak that is cut short is still as thin as the whole of it.
    let strength = FIXED_ONE * capsule.depth * share * share / (1.0 + STREAK_THINNING * length(seen.step) / radius);
    return Splat(seen.middle, streak, radius, capsule.beads, strength, vec2i(first), vec2i(last));
}

// The first and last pixels of a row that a splat may reach, so that a slanting streak does not cost its whole bounds.
fn row_span(shape: Splat, row: i32) -> vec2i {
    var along = vec2f(-1.0, 1.0);
    if abs(shape.streak.y) > 1e-3 {
        along = clamp((f32(row) + 0.5 - shape.middle.y + along * shape.radius) / shape.streak.y, vec2f(-1.0), vec2f(1.0));
    }
    let ends = shape.middle.x - 0.5 + along * shape.streak.x;
    let span = vec2i(vec2f(ceil(min(ends.x, ends.y) - shape.radius), floor(max(ends.x, ends.y) + shape.radius)));
    return vec2i(max(span.x, shape.first.x), min(span.y, shape.last.x));
}

// Across a particle's disc, with a mean near 1. `squared` is the square of the share of its radius.
fn thickness(tier: u32, squared: f32, has_detail: bool, grain: f32) -> f32 {
    // A ball of air is a total mirror past 3/4 of its radius. Within that it is a weak lens, and shows the water behind.
    if has_detail && tier == BUBBLE {
        return RIM_GAIN * internal_reflectance(sqrt(squared)) * saturate(RIM_SHARPNESS - RIM_SHARPNESS * squared);
    }
    return 2.0 * (1.0 - squared) * select(1.0, GRAIN_FLOOR + GRAIN_CONTRAST * grain, has_detail && tier == FOAM);
}

// The share of a splat's radius that it has at a place along its axis, from -1 to 1.
fn girth(shape: Splat, along: f32, id: u32) -> f32 {
    if shape.beads == 0.0 {
        return 1.0;
    }
    let at = shape.beads * (along + 1.0);
    let bead = unit_float(hash_cell(vec2i(i32(round(at)), 0), id));
    return mix(NECK_RADIUS, 1.0, bead * smoothstep(0.0, 0.5, abs(fract(at) - 0.5)));
}

// A streak fades towards its ends, as under a shutter that opens and closes smoothly. The mean along it is 1.
fn taper(shape: Splat, along: f32) -> f32 {
    let streaked = saturate(length(shape.streak) / shape.radius - 1.0) * f32(IS_LIT);
    return mix(1.0, 1.5 * (1.0 - along * along), streaked);
}

// How much of a particle is seen through some metres of water.
fn seen_through_water(metres: f32) -> f32 {
    return SUBMERGED_VISIBILITY * exp(-EXTINCTION * metres);
}

struct DepthTest {
    // How much of the particle shows.
    visibility: f32,
    // Whether it is seen through water.
    is_submerged: bool,
}

fn depth_test(particle: Particle, range: f32, pixel: vec2i) -> DepthTest {
    let stored_range = load_range(vec2u(pixel) * input::supersampling);
    let is_water = stored_range > 0.0;
    let bias = select(0.0, FOAM_DEPTH_BIAS * range, particle.tier == FOAM && is_water);
    let behind = range - abs(stored_range) - 2.0 * particle.size - bias;
    if particle.tier == SPRAY {
        return DepthTest(saturate(-behind / (SOFT_RADII * particle.size + SOFT_METRES)), false);
    }
    if behind < 0.0 {
        return DepthTest(1.0, false);
    }
    return DepthTest(select(0.0, seen_through_water(behind), is_water), true);
}

// The light that a particle sends to the eye.
struct Lighting {
    // How much it counts towards its pixel's mean light, from 0 to 1. Less is for one that others hide.
    weight: f32,
    // Its radiance for each unit of the sun's irradiance, in 1/sr, and for each unit of the sky's radiance.
    sun: f32,
    sky: f32,
}

// The fixed-point weight, and weighted sun and sky, that go with a fixed-point depth.
fn fixed_light(depth: u32, lighting: Lighting) -> vec3u {
    let weight = ceil(WEIGHT_SCALE * f32(depth) * lighting.weight);
    return vec3u(vec3f(weight, LIGHT_SCALE * weight * vec2f(lighting.sun, lighting.sky) + 0.5));
}

// What sums of those stand for.
fn float_light(sums: vec3u) -> vec3f {
    return vec3f(sums) / (FIXED_ONE * WEIGHT_SCALE * vec3f(1.0, LIGHT_SCALE, LIGHT_SCALE));
}

fn draw_splat(particle: Particle, shape: Splat, lighting: Lighting) {
    let range = distance(particle.position, camera().eye);
    let band = current_band();
    for (var y = shape.first.y; y <= shape.last.y; y++) {
        let span = row_span(shape, y);
        for (var x = span.x; x <= span.y; x++) {
            let pixel = vec2i(x, y);
            let from_middle = vec2f(pixel) + 0.5 - shape.middle;
            let along = clamp(dot(from_middle, shape.streak) / max(dot(shape.streak, shape.streak), 1e-9), -1.0, 1.0);
            // A neck that is too thin to draw is made fainter instead.
            let true_radius = shape.radius * girth(shape, along, particle.id);
            let radius = max(true_radius, MIN_RADIUS);
            let from_axis = (from_middle - shape.streak * along) / radius;
            let squared = dot(from_axis, from_axis);
            if squared >= 1.0 {
                continue;
            }
            let test = depth_test(particle, range, pixel);
            let grain = unit_float(hash_cell(vec2i(floor(GRAIN_CELLS * from_axis)), particle.id));
            let profile = thickness(particle.tier, squared, radius > DETAIL_RADIUS, grain) * true_radius / radius * taper(shape, along);
            // The grain also dithers the rounding, so that faint particles still add up.
            let depth = u32(test.visibility * shape.strength * profile + grain);
            if depth == 0u {
                continue;
            }
            let first = sums_index(vec2u(pixel), band);
            let tier = select(particle.tier, BUBBLE, test.is_submerged);
            atomicAdd(&write::splats[first + tier], depth);
            if IS_LIT {
                let light = fixed_light(depth, lighting);
                atomicAdd(&write::splats[first + WEIGHT_SUM], light.x);
                atomicAdd(&write::splats[first + SUN_SUM], light.y);
                atomicAdd(&write::splats[first + SKY_SUM], light.z);
            }
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::particles::count() {
        return;
    }
    let particle = input::particles::particle(id.x);
    let shape = splat_of(particle, plain_capsule(particle));
    if shape.strength > 0.0 {
        draw_splat(particle, shape, Lighting());
    }
}

// Three sums in a row. They are left empty for the next band.
fn take_three(first: u32) -> vec3u {
    let sums = vec3u(atomicLoad(&write::splats[first]), atomicLoad(&write::splats[first + 1u]), atomicLoad(&write::splats[first + 2u]));
    for (var index = 0u; index < 3u && any(sums != vec3u()); index++) {
        atomicStore(&write::splats[first + index], 0u);
    }
    return sums;
}

// All that lies in front of a pixel.
struct Sums {
    // The optical depth of each tier.
    depths: vec3f,
    // As from `float_light`.
    light: vec3f,
}

fn take_sums(pixel: vec2u) -> Sums {
    let first = sums_index(pixel, current_band());
    var sums = Sums(vec3f(take_three(first)) / FIXED_ONE, vec3f());
    if IS_LIT && any(sums.depths > vec3f()) {
        sums.light = float_light(take_three(first + WEIGHT_SUM));
    }
    return sums;
}

// The pixel that an invocation of a resolving pass stands for. It may lie outside the band.
fn band_pixel(id: vec2u) -> vec2u {
    return vec2u(id.x, current_band().first_row + id.y);
}

fn is_in_band(pixel: vec2u) -> bool {
    return pixel.x < engine::viewport().x && pixel.y <= current_band().last_row;
}

fn store_opacities(pixel: vec2u, depths: vec3f) {
    textureStore(write::whitewater, pixel, vec4u(pack4x8unorm(vec4f(1.0 - exp(-depths), 0.0))));
}

@compute @workgroup_size(16, 8)
fn resolve_splats(@builtin(global_invocation_id) id: vec3u) {
    let pixel = band_pixel(id.xy);
    if is_in_band(pixel) {
        store_opacities(pixel, take_sums(pixel).depths);
    }
}

// How much of a pixel each tier hides.
struct Opacities {
    spray: f32,
    foam: f32,
    bubbles: f32,
}

@if(wired::particles && support_particles)
fn whitewater_at(pixel: vec2u) -> Opacities {
    let stored = unpack4x8unorm(textureLoad(read::whitewater, min(pixel, engine::viewport() - 1u), 0).x);
    return Opacities(stored.r, stored.g, stored.b);
}

@if(!wired::particles || !support_particles)
fn whitewater_at(pixel: vec2u) -> Opacities {
    return Opacities();
}
