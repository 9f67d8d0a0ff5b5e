// The foam at a point: the copies of its pattern laid together.
import package::material::churn::{lump_lean, lump_occlusion, lump_shadow};
import package::material::foam_air::air_under;
import package::material::foam_copies::{COPY_COUNT, Carried, Copy, Flow, Motion, copies_at, copy_point, steepness};
import package::material::foam_image::{MEAN_OPACITY, artists_pattern, layered_foam};
import package::material::foam_life::{Life, UNKNOWN, life_of, undrained};
import package::material::foam_light::Foam;
import package::material::foam_maps::{CLOUDS, tap};
import package::material::foam_streaks::streaked_coverage;
import package::material::lace::{MIN_LUMPY, lace_at, lace_opacity};
import package::material::ripples::{bare_share, ripple_slope, ripple_strength};

// Less coverage than this is not drawn, nor a copy with less weight.
const MIN_COVERAGE = 1e-4;
const MIN_WEIGHT = 4e-3;
// Lumps have their full height in foam this thick.
const FULL_RELIEF_THICKNESS = 0.8;

// The plumes of air under foam: how far they repeat, in `foam_scale`s, and how much they vary for each deviation.
const PLUME_SCALE = 2.3;
const PLUME_CONTRAST = 0.3;

// What multiplies the height of the lumps.
fn relief_of(p: Point, life: Life) -> f32 {
    return input::foam_relief(p) * smoothstep(0.0, FULL_RELIEF_THICKNESS, life.thickness);
}

// Blending unlike copies greys them. So each covers less, as `lace_at` says, and the foam is their union.
@if(HAS_OWN_LACE)
fn own_foam(p: Point, given: Life, copies: array<Copy, COPY_COUNT>, plume: f32, motion: Motion, share: f32) -> Foam {
    var life = given;
    life.coverage = streaked_coverage(p, given, plume);
    let relief = relief_of(p, life);
    let lean = (1.0 - steepness(motion.normal)) * lump_lean(p, relief);
    var each = copies;
    var foam = Foam();
    var clear = vec3f(1.0);
    var halo = 0.0;
    var whiteness = 0.0;
    var shown_sum = 1e-12;
    var ripples = vec2f();
    var squared_weights = 1e-12;
    for (var index = 0u; index < COPY_COUNT; index++) {
        let weight = each[index].weight;
        if weight < MIN_WEIGHT {
            continue;
        }
        let source = copy_point(p, each[index]);
        let lace = lace_at(source, life, share * weight, lean);
        clear *= 1.0 - lace.strata;
        halo += weight * lace.halo;
        if wired::flow {
            ripples += weight * ripple_slope(source);
            squared_weights += weight * weight;
        }
        // A pixel takes its detail from the copies that have foam in it.
        let shown = weight * (lace.strata.x + lace.strata.y + MIN_WEIGHT);
        shown_sum += shown;
        whiteness += shown * lace.bubble.whiteness;
        foam.domes += shown * lace.bubble.dome;
        foam.relief += shown * (lace.slope + relief * lace.lumps.slope);
        if life.thickness > MIN_LUMPY {
            foam.shadow += shown * lump_shadow(source, lace.lumps, relief, read::light.sun.direction);
            foam.occlusion += shown * saturate(relief) * lump_occlusion(lace.lumps);
        }
    }
    foam.opacity = lace_opacity(1.0 - clear, whiteness / shown_sum) * undrained(life);
    foam.thickness = life.thickness;
    ripples *= ripple_strength(motion.flow.velocity, given.coverage) * inverseSqrt(squared_weights);
    foam.relief = mix(foam.relief / shown_sum, ripples, bare_share(foam));
    foam.shadow /= shown_sum;
    foam.occlusion /= shown_sum;
    foam.domes *= (1.0 - clear.x) / shown_sum;
    foam.bubbles = air_under(life, halo) * max(1.0 + PLUME_CONTRAST * plume, 0.0);
    return foam;
}

@if(!HAS_OWN_LACE)
fn own_foam(p: Point, given: Life, copies: array<Copy, COPY_COUNT>, plume: f32, motion: Motion, share: f32) -> Foam {
    return Foam();
}

// A smooth noise with a deviation of 1.
@if(HAS_OWN_LACE)
fn plume_at(p: Point) -> f32 {
    return tap(CLOUDS, p, p.rest, PLUME_SCALE * input::foam_scale()).value.mean;
}

@if(!HAS_OWN_LACE)
fn plume_at(p: Point) -> f32 {
    return 0.0;
}

// Lays the artist's patterns over our own foam.
@if(!HAS_OWN_LACE || wired::regions)
fn with_artists_foam(own: Foam, p: Point, life: Life, copies: array<Copy, COPY_COUNT>) -> Foam {
    var each = copies;
    var pattern = vec4f();
    var squared_weights = 0.0;
    for (var index = 0u; index < COPY_COUNT; index++) {
        let weight = each[index].weight;
        if weight >= MIN_WEIGHT {
            pattern += weight * artists_pattern(copy_point(p, each[index]), p);
            squared_weights += weight * weight;
        }
    }
    let given = layered_foam(pattern.rgb / max(pattern.a, 1e-6), life);
    // Blending unlike copies greys them, so their variance about the mean is put back.
    let mean = MEAN_OPACITY * life.coverage;
    let opacity = saturate(mean + (given.opacity - mean) * inverseSqrt(squared_weights));
    let left = 1.0 - pattern.a;
    return Foam(
        mix(opacity, own.opacity, left),
        mix(given.thickness, own.thickness, left),
        left * own.relief,
        mix(given.bubbles, own.bubbles, left),
        left * own.shadow,
        left * own.occlusion,
        left * own.domes,
    );
}

@if(HAS_OWN_LACE && !wired::regions)
fn with_artists_foam(own: Foam, p: Point, life: Life, copies: array<Copy, COPY_COUNT>) -> Foam {
    return own;
}

// Our own pattern draws only a `share` of the foam, and leaves the rest to `foam_heap.wgsl`.
@if(support_foam)
fn living_foam(p: Point, life: Life, motion: Motion, share: f32) -> Foam {
    if life.coverage < MIN_COVERAGE {
        return Foam();
    }
    let plume = plume_at(p);
    let copies = copies_at(p, motion, life.thickness, plume);
    return with_artists_foam(own_foam(p, life, copies, plume, motion, share), p, life, copies);
}

@if(!support_foam)
fn living_foam(p: Point, life: Life, motion: Motion, share: f32) -> Foam {
    return Foam();
}

// Foam on level water, of which only the coverage is known.
fn foam_on(p: Point, coverage: f32, flow: vec2f) -> Foam {
    return living_foam(p, life_of(coverage, UNKNOWN, UNKNOWN), Motion(Flow(flow, 1.0), vec3f(0.0, 1.0, 0.0), Carried()), 1.0);
}
