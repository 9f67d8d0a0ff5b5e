// The surface of a baked picture. `channels.wgsl` says what each map holds.
import spume::math::ease;
import spume::waves::Surface;

// A cascade stops moving the mesh as its vertices' spacing grows between these shares of its tile.
const MESH_FADE = vec2f(0.035, 0.09);
// A patch has waves of its own down to its texels, so it takes only this share of the finer cascades' slopes.
const SLOPES_IN_PATCH = 0.6;
// Close up, the finest cascade is read again this many times smaller, in place of the ripples that no map holds. It spans about
// this ratio of wavelengths.
const DETAIL = 4.7;
const BAND = 7.3;
// Less foam than this has no age and no thickness.
const MIN_COVERAGE = 2e-3;

fn out_waves_surface(p: Point) -> Surface {
    let kept = vec2f(ease(MESH_FADE.y, MESH_FADE.x, p.footprint / input::tiles.x), ease(MESH_FADE.y, MESH_FADE.x, p.footprint / input::tiles.y));
    var water = Surface();
    water.displacement = kept.x * input::swell_motion_exact(p).xyz;
    if kept.y > 0.0 {
        water.displacement += kept.y * input::chop_motion_exact(p).xyz;
    }
    let weight = input::patch_motion_weight(p);
    if weight > 0.0 {
        water.displacement = mix(water.displacement, input::patch_motion_exact(p).xyz, weight);
    }
    return water;
}

fn surface_at(p: Point, weight: f32) -> vec4f {
    let open = input::swell_surface_filtered(p);
    if weight > 0.0 {
        return mix(open, input::patch_surface_filtered(p), weight);
    }
    return open;
}

fn out_foam(p: Point) -> f32 {
    return surface_at(p, input::patch_motion_weight(p)).z;
}

fn out_emission(p: Point) -> vec2f {
    return mix(input::swell_emission_filtered(p), input::patch_emission_filtered(p), input::patch_motion_weight(p)).xy;
}

fn unseen_slopes(footprint: f32) -> f32 {
    const LAST = input::unseen_slopes::count - 1u;
    let first = input::unseen_slopes::at(0u).x;
    let steps = (log2(footprint) - first) / (input::unseen_slopes::at(1u).x - first);
    let at = clamp(steps, 0.0, f32(LAST));
    return mix(input::unseen_slopes::at(u32(at)).y, input::unseen_slopes::at(u32(at) + 1u).y, fract(at));
}

// It has the variance that the graph's own ripples of that size have.
fn detail_slopes(p: Point) -> vec2f {
    if p.footprint > BAND * input::finest {
        return vec2f();
    }
    let unseen = unseen_slopes(input::finest);
    let wanted = max(unseen - unseen_slopes(input::finest / DETAIL), 0.0);
    let gain = sqrt(saturate(wanted / max(unseen_slopes(BAND * input::finest) - unseen, 1e-9)));
    return gain * input::ripple_surface_filtered(point_at(DETAIL * p.rest, DETAIL * p.footprint)).xy;
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let weight = input::patch_motion_weight(p);
    let surface = surface_at(p, weight);
    var motion = input::swell_motion_filtered(p);
    if weight > 0.0 {
        motion = mix(motion, input::patch_motion_filtered(p), weight);
    }
    let fine = (input::chop_surface_filtered(p) + input::ripple_surface_filtered(p)) * mix(1.0, SLOPES_IN_PATCH, weight);
    let unseen = unseen_slopes(max(p.footprint, input::finest / select(1.0, DETAIL, input::has_ripples)));
    let coverage = saturate(surface.z);
    return Outputs(
        vec4f(surface.xy + fine.xy + detail_slopes(p), fine.z, motion.y + (1.0 - weight) * fine.w),
        vec3f(unseen, max(unseen_slopes(input::tiles.x) - unseen, 0.0), input::deviation),
        vec3f(coverage, saturate(vec2f(motion.w, surface.w) / max(coverage, MIN_COVERAGE))),
    );
}
