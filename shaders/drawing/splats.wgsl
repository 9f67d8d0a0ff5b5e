// Adds up how much spray, foam and bubbles lie in front of each pixel. The sums are optical depths in
// whole numbers, so they need no sorting and are the same in any order. They are lit afterwards.
// A picture whose sums would not fit one buffer is done in bands of rows, one for each round of a `Repeat`.
import spume::camera::{NEAR, camera, to_clip};
import spume::math::{TICK_SECONDS, hash_cell, unit_float};
import spume::particles::{BUBBLE, FOAM, SPRAY};

const FIXED = 4096.0;
// A pixel has a sum each for spray, foam and bubbles.
const TIERS = 3u;
// In pixels: a particle is drawn no smaller and no larger, and spray is stretched no further.
const RADII = vec2f(0.75, 14.0);
const LONGEST = 28.0;
// How quickly water hides a bubble, in 1/m.
const MURK = 0.9;

@compute @workgroup_size(1)
fn count_splats() {
    write::splat_groups = vec4u((input::particles::count() + 255u) / 256u, 1u, 1u, 0u);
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

// What a ball of air in water (index 1.333) turns aside, at a share of its radius from its middle.
// Past 3/4 it is a total mirror. Within that it is a weak lens, and shows the water behind.
fn bubble_rim(out: f32) -> f32 {
    let sine = min(1.333 * out, 1.0);
    let inner = sqrt(1.0 - sine * sine);
    let outer = sqrt(1.0 - min(out * out, 0.99));
    let across = (1.333 * outer - inner) / (1.333 * outer + inner);
    let along = (outer - 1.333 * inner) / (outer + 1.333 * inner);
    return 0.5 * (across * across + along * along);
}

// Each has a mean near 1 over its disc. `out` is the squared share of its radius.
fn thickness(tier: u32, out: f32, is_resolved: bool, grain: f32) -> f32 {
    if is_resolved && tier == BUBBLE {
        return 2.4 * bubble_rim(sqrt(out)) * saturate(6.0 - 6.0 * out);
    }
    return 2.0 * (1.0 - out) * select(1.0, 0.3 + 1.4 * grain, is_resolved && tier == FOAM);
}

@compute @workgroup_size(256)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::particles::count() {
        return;
    }
    let particle = input::particles::particle(id.x);
    let view = camera();
    let offset = particle.position - view.eye;
    let clip = to_clip(view, offset);
    if clip.w < 4.0 * NEAR || any(abs(clip.xy) > vec2f(1.05 * clip.w)) || (particle.tier == FOAM && !input::particles::look().draws_foam) {
        return;
    }
    let size = vec2i(engine::viewport());
    let true_radius = particle.size * 0.5 * f32(size.y) / (view.reach.y * clip.w);
    let radius = clamp(true_radius, RADII.x, RADII.y);
    let middle = pixel_of(clip);
    var travel = vec2f();
    if particle.tier == SPRAY {
        let ahead = to_clip(view, offset + 0.5 * input::particles::look().stretch * TICK_SECONDS * particle.velocity);
        travel = pixel_of(vec4f(ahead.xyz, max(ahead.w, NEAR))) - middle;
        travel *= min(0.5 * LONGEST / max(length(travel), 1e-6), 1.0);
    }
    // It hides as much as it would at its true size. One that is nearly at the eye fades out.
    let share = min(true_radius / radius, radius / true_radius);
    let strength = FIXED * select(1.5, 0.9, particle.tier == SPRAY) * share * share / (1.0 + 1.7 * length(travel) / radius);
    let range = length(offset);
    let band = current_band();
    let first = max(vec2i(ceil(middle - abs(travel) - radius - 0.5)), vec2i(0, i32(band.first_row)));
    let last = min(vec2i(floor(middle + abs(travel) + radius - 0.5)), vec2i(size.x - 1, i32(band.last_row)));
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            let apart = vec2f(vec2i(x, y)) + 0.5 - middle;
            let aside = (apart - travel * clamp(dot(apart, travel) / max(dot(travel, travel), 1e-9), -1.0, 1.0)) / radius;
            if dot(aside, aside) >= 1.0 {
                continue;
            }
            // The picture's alpha is its range, and negative where that is not water.
            let scene = textureLoad(read::picture, vec2i(x, y) * input::supersampling, 0).a;
            let behind = range - abs(scene) - 2.0 * particle.size - select(0.0, 0.01 * range, particle.tier == FOAM && scene > 0.0);
            var seen = f32(behind < 0.0);
            if scene > 0.0 && behind >= 0.0 && particle.tier != SPRAY {
                seen = 0.7 * exp(-MURK * behind);
            }
            let grain = unit_float(hash_cell(vec2i(floor(2.5 * aside)), particle.id));
            let depth = u32(seen * strength * thickness(particle.tier, dot(aside, aside), radius > 2.0, grain) + grain);
            if depth > 0u {
                atomicAdd(&write::splats[sums_index(vec2u(vec2i(x, y)), band) + select(particle.tier, BUBBLE, behind >= 0.0)], depth);
            }
        }
    }
}

// Leaves the sums empty for the next band or picture.
@compute @workgroup_size(16, 8)
fn gather_splats(@builtin(global_invocation_id) id: vec3u) {
    let band = current_band();
    let pixel = vec2u(id.x, band.first_row + id.y);
    if pixel.x >= engine::viewport().x || pixel.y > band.last_row {
        return;
    }
    let first = sums_index(pixel, band);
    let sums = vec3u(atomicLoad(&write::splats[first]), atomicLoad(&write::splats[first + 1u]), atomicLoad(&write::splats[first + 2u]));
    for (var tier = 0u; tier < TIERS && any(sums != vec3u()); tier++) {
        atomicStore(&write::splats[first + tier], 0u);
    }
    textureStore(write::whitewater, pixel, vec4f(1.0 - exp(-vec3f(sums) / FIXED), 0.0));
}

// How much of a pixel the spray, the foam and the bubbles each hide.
@if(wired::particles)
fn whitewater_at(pixel: vec2u) -> vec3f {
    return textureLoad(read::whitewater, min(pixel, engine::viewport() - 1u), 0).rgb;
}

@if(!wired::particles)
fn whitewater_at(pixel: vec2u) -> vec3f {
    return vec3f();
}
