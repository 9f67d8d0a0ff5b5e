// The foam at a point: the copies of its pattern laid together, and the light on it.
import package::material::churn::{lump_lean, lump_occlusion, lump_shadow};
import package::material::foam_copies::{COPY_COUNT, Carried, Copy, Flow, Motion, copies_at, copy_point, steepness};
import package::material::foam_image::{MEAN_OPACITY, artists_pattern, layered_foam};
import package::material::foam_life::{Life, UNKNOWN, life_of};
import package::material::foam_maps::{CLOUDS, tap};
import package::material::foam_streaks::streaked_coverage;
import package::material::lace::{Foam, MIN_LUMPY, lace_at, lace_opacity, undrained};
import package::material::light::Light;
import package::material::ripples::{bare_share, ripple_slope, ripple_strength};
import package::material::specular::sun_glitter;
import spume::math::PI;

// Less coverage than this is not drawn, nor a copy with less weight.
const MIN_COVERAGE = 1e-4;
const MIN_WEIGHT = 4e-3;
// Lumps have their full height in foam this thick.
const FULL_RELIEF_THICKNESS = 0.8;

// The plumes of air under foam: how far they repeat, in `foam_scale`s, and how much they vary for each deviation.
const PLUME_SCALE = 2.3;
const PLUME_CONTRAST = 0.3;
// The air under whole foam, thin and thick. It reaches further than the foam: half of it is there at this coverage.
const THIN_AIR = 0.55;
const THICK_AIR = 1.5;
const HALF_AIR_COVERAGE = 0.4;
// The share of it that hugs the strands.
const HALO_SHARE = 0.6;

// Foam lies flatter than the water under it by this much.
const FLATTENING = 0.3;
// Wrap lighting: how far past its terminator the sun reaches, on a film and on a heap.
const FILM_WRAP = 0.6;
const HEAP_WRAP = 0.3;
// The share of the sun that spreads into the shade of a film and of a heap, and the colour that the water there gives it.
const FILM_DIFFUSION = 0.2;
const HEAP_DIFFUSION = 0.27;
const SHADE_TINT = vec3f(0.74, 0.9, 1.0);
// The colour of the deepest creases between lumps, which are the wettest.
const CREASE_TINT = vec3f(0.35, 0.85, 0.92);
// How much of the sun they lose. It is what gives churn its shape when the sun is behind the eye, and no shadow shows.
const CREASE_SHADE = 2.2;
// The share of the sun that thin foam scatters on towards an eye that looks into it.
const BACKLIGHT = 0.35;
// Foam gathers light from low in the sky too, which is brighter than its mean.
const AMBIENT_GAIN = 1.4;
// The sky is brighter on the sun's side. More gives lumps more shape under cloud.
const SKY_MODELLING = 0.8;
// Multiply the colour of a film and of a heap.
const FILM_BRIGHTNESS = 1.0;
const HEAP_BRIGHTNESS = 1.15;
// Any smoother, and its sheen would be a glint.
const MIN_ROUGHNESS = 0.1;
// The slope variance of a bubble's dome, which sets the size of its glint.
const DOME_VARIANCE = 0.008;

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
    let air = mix(THIN_AIR, THICK_AIR, life.thickness) * (1.0 + HALF_AIR_COVERAGE) * life.coverage / (life.coverage + HALF_AIR_COVERAGE);
    foam.bubbles = air * max(1.0 + PLUME_CONTRAST * plume, 0.0) * mix(1.0, 2.0 * halo, HALO_SHARE);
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

// How much of what is under it the foam hides.
fn foam_alpha(p: Point, foam: Foam) -> f32 {
    return foam.opacity * saturate(input::foam_opacity(p));
}

fn foam_normal(foam: Foam, normal: vec3f) -> vec3f {
    return normalize(normal + vec3f(-foam.relief.x, FLATTENING, -foam.relief.y));
}

// Light wraps round foam and comes through it, so it is never black.
fn foam_radiance(p: Point, foam: Foam, normal: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    let bumped = foam_normal(foam, normal);
    let wrap = mix(FILM_WRAP, HEAP_WRAP, foam.thickness);
    let in_crease = foam.occlusion * foam.occlusion;
    let direct = saturate((dot(bumped, light.sun.direction) + wrap) / (1.0 + wrap)) * (1.0 - foam.shadow) * (1.0 - CREASE_SHADE * in_crease);
    let behind = saturate(-dot(light.sun.direction, to_eye));
    let open = 1.0 - foam.occlusion;
    let diffused = mix(FILM_DIFFUSION, HEAP_DIFFUSION, foam.thickness) * open * (1.0 - direct);
    let through = (diffused + BACKLIGHT * behind * behind * (1.0 - foam.thickness * open)) * SHADE_TINT;
    let sky = AMBIENT_GAIN * light.ambient * open * max(1.0 + SKY_MODELLING * dot(bumped.xz, light.sun.direction.xz), 0.0);
    let roughness = clamp(input::foam_roughness(p), MIN_ROUGHNESS, 1.0);
    let sheen = sun_glitter(bumped, to_eye, pow(roughness, 4.0), light.sun) * (1.0 - roughness) * (1.0 - foam.shadow);
    let tint = mix(vec3f(1.0), CREASE_TINT, in_crease);
    let albedo = input::foam_color(p).rgb * mix(FILM_BRIGHTNESS, HEAP_BRIGHTNESS, foam.thickness) * tint;
    return albedo * (sky + light.sun.irradiance * (direct + through) / PI) + sheen + input::foam_emissive(p).rgb;
}

// The sun in the domes of single bubbles. It is added to the pixel whole, since a dome is clear.
fn bubble_glints(p: Point, foam: Foam, normal: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    if foam.domes == 0.0 {
        return vec3f();
    }
    let lit = foam.domes * (1.0 - foam.shadow) * saturate(input::foam_opacity(p));
    return lit * sun_glitter(foam_normal(foam, normal), to_eye, DOME_VARIANCE, light.sun);
}
