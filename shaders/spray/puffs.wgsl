// Draws sheets and mist into the pyramid. Few particles are puffs and each covers many texels, so a workgroup first lists
// those among its particles, and then draws them together, a team of invocations to a puff.
import package::drawing::splats::{Lighting, WORKGROUP, project};
import package::spray::kinds::puff_of;
import package::spray::lighting::{clear_share, lighting_of};
import package::spray::patterns::patterns_at;
import package::spray::pyramid::{LEVELS, add_to_pyramid, finest_scale, pyramid_level, scene_behind};
import spume::camera::camera;
import spume::math::{ease, pcg, unit_float};
import spume::particles::{MIST, Particle, spray_kind};

// A team is a square of invocations with this side.
const TEAM_SIDE = 8u;
const TEAM = TEAM_SIDE * TEAM_SIDE;
// In texels: the longest half-axis of a sheet and of mist on its level, which bound the cost, and the shortest of either.
const MAX_SHEET_REACH = 44.0;
const MAX_MIST_REACH = 18.0;
const MIN_RADIUS = 1.0;
// A puff fades out as it grows from this share of what the coarsest level holds to all of it.
const OVERSIZE_FADE = 0.6;
// A sheet that is this many times too large for the finest level has lost its edges, and grows fainter from there on.
const SMUDGE_EXCESS = 1.5;
// Any puff fades as the eye comes from the first of these many radii to the second.
const NEAR_FADE = vec2f(5.0, 1.5);
// One that is fainter than this is left out.
const MIN_DEPTH = 5e-4;
// It fades into what is behind it over this many radii. Over water that is a height, so a flat line of sight needs longer;
// it is taken to fall by at least this sine.
const SOFT_RADII = 1.0;
const MIN_DESCENT = 0.3;

// The share of the pattern that a sheet's radius spans. More gives finer holes.
const SHEET_PATTERN = 0.27;
// It fans out along its motion, from a tail with this share of its width. An oval would read as a thumbprint.
const TAIL_WIDTH = 0.3;
// Gaps cut its disc into fingers along its motion. Their pattern spans this much along and across a radius; they open
// between these values of it; and they take away this much, where 1 would reach the middle.
const FINGER_PATTERN = vec2f(0.05, 0.42);
const FINGER_BILLOWS = vec2f(0.3, 0.65);
const FINGER_DEPTH = 0.9;
// The film stands where its pattern, less this much at the sheet's rim, is over a threshold. That rises from the first
// value to the second as it tears, so holes open and ligaments are left.
const RIM_EROSION = 0.36;
const TEAR_THRESHOLDS = vec2f(0.33, 0.72);
// The width of a tear's edge in the pattern's values, and what is added for each radius that a texel spans.
const TEAR_SOFTNESS = 0.16;
const TEAR_BLUR = 0.6;
// The optical depth of the drops that a sheet leaves, in that of its film.
const DROPS_DEPTH = 5.0;
// Mist's thickness at its middle, as a share of its depth.
const MIST_THICKNESS = 0.28;

// A puff on its level: an ellipse, in texels.
struct Sprite {
    middle: vec2f,
    // Its longer half-axis, and the length of the other.
    axis: vec2f,
    radius: f32,
    level: u32,
    // From the eye, and over which it fades into a solid, in metres.
    range: f32,
    softness: f32,
    // Its optical depth. It is 0 where there is nothing to draw.
    depth: f32,
    torn: f32,
    id: u32,
    lighting: Lighting,
}

fn sprite_of(particle: Particle) -> Sprite {
    let puff = puff_of(particle);
    let seen = project(particle.position, puff.reach);
    let radius = puff.radius * seen.pixels_a_metre;
    let reach = radius + length(seen.step);
    let is_in_view = all(seen.middle > vec2f(-reach)) && all(seen.middle < vec2f(engine::viewport()) + reach);
    if !(puff.depth > MIN_DEPTH && radius > 0.0 && is_in_view) {
        return Sprite();
    }
    let is_mist = spray_kind(particle.id) == MIST;
    // How many times too large it is for the finest level.
    let excess = reach / (f32(finest_scale()) * select(MAX_SHEET_REACH, MAX_MIST_REACH, is_mist));
    var sprite = Sprite();
    sprite.level = min(u32(ceil(log2(max(excess, 1.0)))), LEVELS - 1u);
    let scale = f32(finest_scale() << sprite.level);
    let along = select(vec2f(1.0, 0.0), normalize(seen.step), length(seen.step) > 1e-6);
    sprite.middle = seen.middle / scale;
    sprite.axis = along * max(reach / scale, MIN_RADIUS);
    sprite.radius = max(radius / scale, MIN_RADIUS);
    sprite.range = distance(particle.position, camera().eye);
    sprite.softness = SOFT_RADII * puff.radius;
    sprite.torn = puff.torn;
    sprite.id = particle.id & 0xffffffu;
    // One that is drawn larger than it is hides no more for that.
    let true_share = radius * reach / (scale * scale * sprite.radius * length(sprite.axis));
    let fade = ease(1.0, OVERSIZE_FADE, excess / f32(1u << (LEVELS - 1u))) * ease(NEAR_FADE.y, NEAR_FADE.x, sprite.range / puff.radius);
    let sharpness = select(min(SMUDGE_EXCESS / excess, 1.0), 1.0, is_mist);
    sprite.depth = puff.depth * true_share * sharpness * fade * clear_share(particle.position);
    return sprite;
}

// As a share of its depth. `local` is within the unit disc. It is smooth, since `veils.wgsl` tears it.
fn mist_thickness(local: vec2f) -> f32 {
    let inside = 1.0 - dot(local, local);
    return MIST_THICKNESS * inside * inside;
}

// As a share of its depth. `local` is within the unit disc.
fn sheet_thickness(sprite: Sprite, local: vec2f) -> f32 {
    let width = 1.0 / sprite.radius;
    let corner = vec2f(unit_float(pcg(sprite.id)), unit_float(pcg(~sprite.id)));
    let patterns = patterns_at(corner + SHEET_PATTERN * local, SHEET_PATTERN * width);
    let fan = vec2f(local.x, local.y / mix(1.0, TAIL_WIDTH, ease(1.0, -1.0, local.x)));
    let fingers = patterns_at(corner.yx + FINGER_PATTERN * fan, FINGER_PATTERN.y * width).billows;
    let inside = saturate(1.0 - dot(fan, fan) - FINGER_DEPTH * ease(FINGER_BILLOWS.y, FINGER_BILLOWS.x, fingers));
    let threshold = mix(TEAR_THRESHOLDS.x, TEAR_THRESHOLDS.y, sprite.torn) + RIM_EROSION * (1.0 - inside);
    let blur = TEAR_BLUR * width;
    let film = smoothstep(-blur, TEAR_SOFTNESS + blur, patterns.film - threshold);
    return saturate(2.0 * inside) * (film + DROPS_DEPTH * patterns.drops * patterns.billows);
}

// `lane` is the invocation's place in its team.
fn draw_sprite(sprite: Sprite, lane: vec2u) {
    let is_mist = spray_kind(sprite.id) == MIST;
    let descent = max(abs(camera().forward.y), MIN_DESCENT);
    let level = pyramid_level(sprite.level);
    let octave = log2(max(sprite.range, 1.0));
    let across = normalize(vec2f(-sprite.axis.y, sprite.axis.x)) * sprite.radius;
    let to_local = transpose(mat2x2f(sprite.axis / dot(sprite.axis, sprite.axis), across / dot(across, across)));
    let extent = sqrt(sprite.axis * sprite.axis + across * across);
    let first = vec2u(max(ceil(sprite.middle - extent - 0.5), vec2f())) + lane;
    let end = min(vec2u(max(sprite.middle + extent + 0.5, vec2f())), level.size);
    for (var y = first.y; y < end.y; y += TEAM_SIDE) {
        for (var x = first.x; x < end.x; x += TEAM_SIDE) {
            let texel = vec2u(x, y);
            let local = to_local * (vec2f(texel) + 0.5 - sprite.middle);
            if dot(local, local) >= 1.0 {
                continue;
            }
            let scene = scene_behind(texel, level.scale);
            let clearance = (abs(scene) - sprite.range) * select(1.0, descent, scene > 0.0);
            let visibility = smoothstep(-0.25, 1.0, clearance / sprite.softness);
            var thickness = 0.0;
            if visibility > 0.0 && is_mist {
                thickness = mist_thickness(local);
            } else if visibility > 0.0 {
                thickness = sheet_thickness(sprite, local);
            }
            add_to_pyramid(level, texel, sprite.depth * visibility * thickness, sprite.lighting, octave);
        }
    }
}

var<workgroup> sprites: array<Sprite, WORKGROUP>;
var<workgroup> sprite_count: atomic<u32>;

@compute @workgroup_size(WORKGROUP)
fn splat_puffs(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) invocation: u32) {
    if invocation == 0u {
        atomicStore(&sprite_count, 0u);
    }
    workgroupBarrier();
    if id.x < input::particles::count() {
        let particle = input::particles::particle(id.x);
        var sprite = sprite_of(particle);
        if sprite.depth > MIN_DEPTH {
            sprite.lighting = lighting_of(particle);
            sprites[atomicAdd(&sprite_count, 1u)] = sprite;
        }
    }
    workgroupBarrier();
    let lane = vec2u(invocation, invocation / TEAM_SIDE) % TEAM_SIDE;
    let count = atomicLoad(&sprite_count);
    for (var index = invocation / TEAM; index < count; index += WORKGROUP / TEAM) {
        draw_sprite(sprites[index], lane);
    }
}
