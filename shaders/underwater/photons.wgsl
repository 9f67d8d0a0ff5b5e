// Traces the caustics that `material/caustics.wgsl` reads. One ray of the sun for each texel is refracted by the waves,
// and its light is moved from where flat water would have sent it to where it lands. So none is made or lost, and the
// mean is 1 outside shadows. The sums are in fixed point, which makes them the same in any order.
import package::drawing::ground::{bed_at, shaded_point};
import package::drawing::optics::{refract_into_water, sun_in_water};
import package::drawing::trace::is_blocked;
import package::material::caustics::{CAUSTIC_LEVELS, MAX_BED_DEPTH, PLANE_DEPTHS, caustic_window, entry_point};
import spume::camera::camera;
import spume::math::finite_or_zero;
import spume::waves::normal;

// The sum that stands for the light of one ray.
const FIXED_ONE = 8192.0;
const CHANNELS = 4u;
// Short waves come to a focus near the surface, and only blur the light further down. So waves are read with a footprint
// of this share of the depth. More makes the web coarser and softer.
const FOOTPRINT_BY_DEPTH = 0.016;
// The side of the square of taps, in footprints. Less sharpens the web, and shows the waves' texels in it.
const TAP_SPREAD = 0.9;
// Ripples too fine for the waves to hold would focus in the shallows. To stand for them, rays are bent as if the water
// were this much deeper, in metres, from the second depth down. Any sooner, and a bore would focus to a hard line.
const EXTRA_DEPTH = 0.9;
const EXTRA_DEPTH_ONSET = 1.5;
// The far windows hold only long waves, which would focus into blotches that real ripples break up. So between these
// distances from the eye, in metres, the bending of rays to the bed falls to this share.
const FAR_START = 10.0;
const FAR_END = 30.0;
const FAR_BENDING = 0.25;
// Between these it falls to nothing, and rays are then only traced for shadows.
const GONE_START = 35.0;
const GONE_END = 50.0;
// A ray is taken to fall at least this steeply.
const MIN_DESCENT = 0.3;
// Bodies cast shadows from this far above the water, in metres along the ray.
const SHADOW_RANGE = 100.0;
// The water through which a ray's light is seen lies within this many depths of its place on the bed, and this many metres more.
// A line of sight is at most 49° from the vertical under level water, and the rest allows for slopes and the ray's own shift.
const SIGHT_DEPTHS = 1.5;
const SIGHT_METRES = 1.0;
// The surface is taken to lie within this many metres of its level under the eye, or of a bed that is higher.
const LEVEL_DOUBT = 2.0;

// What `survey.wgsl` asks for. The sun is copied in, since a pass that reads waves and bodies has few bindings to spare.
struct PhotonWork {
    groups: vec3u,
    // World Y of the water under the eye.
    level: f32,
    to_sun: vec3f,
    // 1 if all of the bed that shows is seen down through the surface.
    is_lens_dry: u32,
}

fn texels() -> u32 {
    return 8u * read::photon_work.groups.x;
}

// Light that leaves a window comes in at the other side, where the window has faded out.
fn sum_index(texel: vec2u, level: u32, channel: u32) -> u32 {
    return ((level * CHANNELS + channel) * texels() + texel.y % texels()) * texels() + texel.x % texels();
}

// Whether a body stops the ray that enters the water at `entry`, before it is `depth` down.
fn is_shadowed(entry: vec3f, depth: f32) -> bool {
    let in_air = read::photon_work.to_sun;
    let in_water = sun_in_water(in_air);
    return is_blocked(entry + SHADOW_RANGE * in_air, -in_air, SHADOW_RANGE)
        || is_blocked(entry, -in_water, depth / in_water.y);
}

// Whether a ball reaches into the camera's view.
fn may_be_seen(center: vec3f, radius: f32) -> bool {
    let view = camera();
    let offset = center - view.eye;
    let aside = abs(vec2f(dot(offset, view.right), dot(offset, view.up)));
    return all(aside - view.reach * dot(offset, view.forward) < radius * sqrt(1.0 + view.reach * view.reach));
}

// Whether the bed may show, where the surface is known to within `doubt` metres of height.
fn may_show_under(surface: vec3f, depth: f32, doubt: f32) -> bool {
    return read::photon_work.is_lens_dry == 0u || may_be_seen(surface, SIGHT_DEPTHS * (depth + doubt) + doubt + SIGHT_METRES);
}

// How far from its place under flat water a ray lands, and the derivatives of that by where it enters.
struct Deflection {
    shift: vec2f,
    gradient: mat2x2f,
}

fn corner_of(index: u32) -> vec2u {
    return vec2u(index, index / 2u) % 2u;
}

// Brightness follows the surface's curvature, which shows the texels of bilinear slopes. So this is a least-squares fit
// to four rays, on a square that is turned off the texels' grid.
fn deflection(rest: vec2f, depth: f32, texel: f32, bending: f32) -> Deflection {
    let footprint = max(FOOTPRINT_BY_DEPTH * depth, texel);
    let in_air = read::photon_work.to_sun;
    let flat = sun_in_water(in_air);
    let lever = bending * (depth + EXTRA_DEPTH * smoothstep(0.0, EXTRA_DEPTH_ONSET, depth));
    var fit = Deflection();
    // A test of `lever` in this loop's condition makes Mesa's newer software driver crash.
    for (var tap = 0u; tap < 4u; tap++) {
        let corner = vec2f(corner_of(tap)) - 0.5;
        let aside = TAP_SPREAD * footprint * (corner + 0.5 * vec2f(-corner.y, corner.x));
        let bent = refract_into_water(-in_air, normal(input::waves::surface(shaded_point(rest + aside, footprint))));
        let shift = lever * (bent.xz / max(-bent.y, MIN_DESCENT) + flat.xz / flat.y);
        fit.shift += 0.25 * shift;
        fit.gradient += mat2x2f(shift * aside.x, shift * aside.y) * (0.5 / dot(aside, aside));
    }
    return fit;
}

// Splats a ray bilinearly, in four parts. Where the waves spread the light, whole rays would land apart, as dots.
fn deposit(id: vec3u, channel: u32, ray: Deflection, texel: f32) {
    let limit = f32(texels() / 2u);
    for (var part = 0u; part < 4u; part++) {
        let start = 0.5 * vec2f(corner_of(part)) - 0.25;
        let landing = ray.shift / texel + start + ray.gradient * start;
        let bounded = clamp(finite_or_zero(landing.xyxy).xy, vec2f(-limit), vec2f(limit));
        let first = vec2u(vec2f(id.xy + texels()) + floor(bounded));
        for (var tap = 0u; tap < 4u; tap++) {
            let weights = mix(1.0 - fract(bounded), fract(bounded), vec2f(corner_of(tap)));
            let light = i32(round(0.25 * FIXED_ONE * weights.x * weights.y));
            atomicAdd(&write::photons[sum_index(first + corner_of(tap), id.z, channel)], light);
        }
    }
}

// The sums are of the light that a texel gains, so one that traces nothing is left with flat water's.
@compute @workgroup_size(8, 8)
fn trace_photons(@builtin(global_invocation_id) id: vec3u) {
    // A window fades out short of its corners.
    if length((2.0 * vec2f(id.xy) + 1.0) / f32(texels()) - 1.0) > 1.0 {
        return;
    }
    // Z counts the windows of each channel in turn. FXC cannot compile a loop over the channels round large waves.
    let texel = vec3u(id.xy, id.z % CAUSTIC_LEVELS);
    let channel = id.z / CAUSTIC_LEVELS;
    let window = caustic_window(texel.z, texels());
    let p = shaded_point(window.corner + (vec2f(id.xy) + 0.5) * window.texel, window.texel);
    let bed = bed_at(p.rest, p.footprint);
    // The waves are costly, so most of what is out of view is left before they are read. The coarsest window is only for the bed.
    let guessed = vec3f(p.world.x, max(read::photon_work.level, bed), p.world.z);
    if select(texel.z == CAUSTIC_LEVELS - 1u, !may_show_under(guessed, guessed.y - bed, LEVEL_DOUBT), channel == 0u) {
        return;
    }
    let moved = input::waves::surface(p).displacement;
    let level = p.world.y + moved.y;
    var depth = 0.0;
    var entry_depth = 0.0;
    if channel == 0u {
        depth = level - bed;
        entry_depth = depth;
        if !(depth > 0.0 && depth < MAX_BED_DEPTH && may_show_under(vec3f(p.world.x, level, p.world.z), depth, 0.0)) {
            return;
        }
    } else {
        depth = PLANE_DEPTHS[channel - 1u];
    }
    let entry = entry_point(p.world, entry_depth, sun_in_water(read::photon_work.to_sun));
    let away = distance(p.world, camera().eye);
    let on_bed = mix(1.0, FAR_BENDING, smoothstep(FAR_START, FAR_END, away)) * (1.0 - smoothstep(GONE_START, GONE_END, away));
    let bending = input::caustics() * select(1.0, on_bed, channel == 0u);
    // The three planes share the shadow of the first.
    let shadow_depth = select(PLANE_DEPTHS.x, depth, channel == 0u);
    let is_lit = !is_shadowed(vec3f(entry.x, level, entry.y), shadow_depth);
    if is_lit && bending == 0.0 {
        return;
    }
    atomicSub(&write::photons[sum_index(id.xy, texel.z, channel)], i32(FIXED_ONE));
    if is_lit {
        // The pass lasts as long as its slowest ray, so the water at the entry is found in two steps, and not searched for.
        let rest = entry - input::waves::surface(shaded_point(entry - moved.xz, p.footprint)).displacement.xz;
        deposit(texel, channel, deflection(rest, depth, window.texel, bending), window.texel);
    }
}

fn take_sum(id: vec3u, channel: u32) -> i32 {
    return atomicLoad(&write::photons[sum_index(id.xy, id.z, channel)]);
}

@compute @workgroup_size(8, 8)
fn resolve_photons(@builtin(global_invocation_id) id: vec3u) {
    if id.z >= CAUSTIC_LEVELS {
        return;
    }
    let sums = vec4i(take_sum(id, 0u), take_sum(id, 1u), take_sum(id, 2u), take_sum(id, 3u));
    textureStore(write::caustics, id.xy, id.z, 1.0 + vec4f(sums) / FIXED_ONE);
}
