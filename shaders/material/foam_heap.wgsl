// Churn that is near enough to show its lumps. A flat pattern is stretched on a steep front and combed into streaks at a
// grazing view, so this is a solid one: the view ray is marched through a shell of billows that lies on the water
// (hypertexture, Perlin and Hoffert 1989). The lumps are round from any side, and hide one another.
import package::drawing::view_ray::{ViewRay, picture_size};
import package::material::foam::relief_of;
import package::material::foam_life::Life;
import package::material::foam_light::{FLATTENING, Foam};
import package::material::foam_maps::{Blurred, cut};
import package::material::foam_solid::{SOLID_CELLS, solid_at};
import package::material::gbuffer::load_slope;
import package::material::lace::{lace_opacity, strata_shares};
import spume::math::{heading, normal_tail};

// The heap takes over from the flat pattern between these thicknesses, and then has this share of the foam.
// On a front it has it all, since that is where the flat pattern would be smeared.
const HEAP_START = 0.25;
const HEAP_FULL = 0.6;
const MAX_HEAP_SHARE = 0.85;
// On level water it also needs a coverage of between these, since sparse foam there should follow the flow and not lie in
// balls. That is waived as the normal's Y falls between the next two.
const DENSE_START = 0.55;
const DENSE_FULL = 0.9;
const FRONT_START = 0.98;
const FRONT_FULL = 0.93;
// Four sizes of lump: their widths in `foam_scale`s, and the deviation of the height that each gives, in its own widths.
const WIDTHS = vec4f(0.14, 0.045, 0.014, 0.0042);
const HEIGHTS = vec4f(0.12, 0.15, 0.16, 0.15);
// How many of its own widths each moves in a second. Each goes its own way, so their sum boils.
const DRIFTS = vec4f(0.9, -1.4, 2.0, -2.6);
// A size fades out as a pixel grows from the first share of its width to the second.
const FADE_START = 0.2;
const FADE_END = 0.7;
// Turns the solid so that level water never meets its repeats. It takes straight down to the solid's Z.
const TILT = mat3x3f(0.8, 0.36, 0.48, -0.6, 0.48, 0.64, 0.0, -0.8, 0.6);
// The shell reaches this many deviations of the height either side of the water.
const SHELL = 1.9;
// Only this many sizes are marched, and the rest are shading. None stands further from its mean than this many deviations.
const MARCHED_SIZES = 3u;
const MAX_DEVIATE = 2.5;
// The steps through it, and those that then close in on the hit. Fewer cut the tops off lumps.
const MARCH_STEPS = 10;
const REFINING_STEPS = 2;
// The ray is taken to meet the water at no less than this sine. Less keeps lumps rounder at a grazing view, and warps them more.
const MIN_FACING = 0.2;
// Light spreads inside foam, so each size tilts the shading by only this share of its slope. More looks like plaster.
const SHADED_SLOPES = vec4f(0.45, 0.34, 0.22, 0.26);
// The sky that is hidden at the mean height, at the most, and how much more for each deviation that each size lies below it.
const MEAN_OCCLUSION = 0.26;
const MAX_OCCLUSION = 0.56;
const OCCLUSION_BY_DEPTH = vec4f(0.07, 0.065, 0.038, 0.05);
// And for each unit that the Y of its normal falls. It is what gives lumps their shape under cloud.
const OCCLUSION_BY_LEAN = 0.3;
// Water drains into the creases, so this much of it shows through the deepest. Without that, a heap looks like snow.
const CREASE_CLARITY = 0.5;
// The weights of the sizes in the heap's outline, whose squares sum to 1. The last two are turned inside out, so that it
// thins into froth with round holes. As balls they look like curds.
const OUTLINE_WEIGHTS = vec4f(0.5, 0.66, -0.36, -0.43);
// How far the lumps' slope bends the holes, in `foam_scale`s. More makes them less round and less alike.
const HOLE_WARP = 0.022;
// The widths of the strata's edges, in deviations.
const SOFTNESS = vec3f(0.05, 0.12, 0.42);
// A shadow is sought this far towards the sun, in `foam_scale`s, and its edge is blurred by this many deviations of the height.
const SHADOW_REACH = 0.036;
const SHADOW_SOFTNESS = 0.6;
// The water's normal is averaged over this radius in the picture, in `foam_scale`s, at this many pixels.
const SMOOTHING_RADIUS = 0.06;
const SMOOTHING_TAPS = 8;
// The mesh is raised by these shares of the two larger sizes, and by this many of their deviations. More of the first makes
// smooth mounds, like snow.
const LIFTS = vec2f(0.38, 1.7);
const MEAN_LIFT = 0.8;
// The lumps are filtered to this share of the mesh's cells. Less makes the outline more ragged.
const LIFT_SHARPNESS = 0.6;
// A lump's shading leans no further than this Y of its normal.
const MIN_NORMAL_Y = 0.2;

// How much of each size is shown by samples that lie `spacing` metres apart.
fn shown_sizes(spacing: f32) -> vec4f {
    return 1.0 - smoothstep(vec4f(FADE_START), vec4f(FADE_END), spacing / (WIDTHS * input::foam_scale()));
}

fn may_heap(life: Life, spacing: f32) -> bool {
    return node::HAS_OWN_LACE == 1 && life.thickness > HEAP_START && shown_sizes(spacing).x > 0.0;
}

// The share of the foam that is drawn as a heap, where it `may_heap`. An artist's pattern has none.
fn heap_share(p: Point, life: Life, spacing: f32, normal: vec3f) -> f32 {
    let piled = max(MAX_HEAP_SHARE * smoothstep(DENSE_START, DENSE_FULL, life.coverage), 1.0 - smoothstep(FRONT_FULL, FRONT_START, normal.y));
    let own = 1.0 - input::regions::pattern(p, p).a;
    return own * piled * smoothstep(HEAP_START, HEAP_FULL, life.thickness) * shown_sizes(spacing).x;
}

struct Billows {
    // How far each size has drifted, in repeats.
    drifts: vec4f,
    // The deviation of each size's height, in `foam_scale`s.
    heights: vec4f,
}

// `gains` multiply the heights.
fn billows_now(gains: vec4f) -> Billows {
    let rates = DRIFTS / f32(SOLID_CELLS);
    return Billows(vec4f(cycle(rates.x), cycle(rates.y), cycle(rates.z), cycle(rates.w)), gains * HEIGHTS * WIDTHS);
}

// As from `solid_at`. `at` is in `foam_scale`s along the solid's axes.
fn billow(billows: Billows, size: u32, at: vec3f) -> vec4f {
    return solid_at(at / (WIDTHS[size] * f32(SOLID_CELLS)) + billows.drifts[size] * vec3f(-1.0, 1.0, 1.0));
}

// How far a point that is some `height` over the water is above the heap. A size is read only if it could change the sign of that.
fn clearance_at(billows: Billows, at: vec3f, height: f32) -> f32 {
    var clearance = height;
    for (var size = 0u; size < MARCHED_SIZES; size++) {
        if size > 0u && abs(clearance) >= MAX_DEVIATE * billows.heights[size] {
            break;
        }
        clearance -= billows.heights[size] * billow(billows, size, at).w;
    }
    return clearance;
}

// The height over the water at which a ray meets the heap. It crosses the water `at`, and goes `back` for each unit of height.
fn march_heap(billows: Billows, at: vec3f, back: vec3f) -> f32 {
    let top = SHELL * length(billows.heights.xy);
    var step = 2.0 * top / f32(MARCH_STEPS);
    // The lowest height that is known to be clear of the heap, and by how much. Then the same for the highest that is inside it.
    var outside = vec2f(top + step, step);
    var inside = vec2f(-top - step, -step);
    var refined = 0;
    for (var index = 0; index <= MARCH_STEPS + REFINING_STEPS && refined <= REFINING_STEPS; index++) {
        let height = outside.x - step;
        let clearance = clearance_at(billows, at + height * back, height);
        if clearance > 0.0 {
            outside = vec2f(height, clearance);
        } else {
            inside = vec2f(height, clearance);
        }
        if clearance <= 0.0 || refined > 0 {
            refined++;
            step *= 0.5;
        }
    }
    return mix(outside.x, inside.x, outside.y / max(outside.y - inside.y, 1e-9));
}

// A mesh with wider cells than this, in metres, is not lifted.
fn lifted_footprint() -> f32 {
    return FADE_END * WIDTHS.x * input::foam_scale();
}

// How far the heap raises the mesh, in metres. The footprint is the mesh's.
fn heap_lift(p: Point, life: Life) -> f32 {
    if !may_heap(life, p.footprint) {
        return 0.0;
    }
    let share = heap_share(p, life, p.footprint, vec3f(0.0, 1.0, 0.0));
    let billows = billows_now(relief_of(p, life) * shown_sizes(LIFT_SHARPNESS * p.footprint));
    let at = TILT * p.world / input::foam_scale();
    let heights = vec2f(billow(billows, 0u, at).w, billow(billows, 1u, at).w) + MEAN_LIFT;
    return share * input::foam_scale() * max(dot(LIFTS * billows.heights.xy, heights), 0.0);
}

fn water_normal(pixel: vec2i) -> vec3f {
    let slope = load_slope(vec2u(clamp(pixel, vec2i(), vec2i(picture_size()) - 1)));
    return normalize(vec3f(slope.x, 1.0, slope.y));
}

// The water's normal without the ripples that the heap buries, which would comb its lumps.
fn buried_normal(pixel: vec2u, ray: ViewRay) -> vec3f {
    let radius = SMOOTHING_RADIUS * input::foam_scale() / (ray.range * ray.pixel_angle);
    var sum = vec3f();
    for (var index = 0; index < SMOOTHING_TAPS; index++) {
        // Vogel's spiral, which covers a disc evenly.
        let offset = radius * sqrt((f32(index) + 0.5) / f32(SMOOTHING_TAPS)) * heading(137.5 * f32(index));
        sum += water_normal(vec2i(vec2f(pixel) + 0.5 + offset));
    }
    return normalize(sum);
}

// Lays the heap over the `flat` foam, which has left it a `share` of the coverage. `normal` is the `buried_normal`.
fn with_heap(flat: Foam, share: f32, p: Point, life: Life, normal: vec3f, pixel: vec2u, ray: ViewRay) -> Foam {
    let relief = relief_of(p, life);
    let shown = shown_sizes(ray.range * ray.pixel_angle);
    let billows = billows_now(relief * shown);

    let on_water = TILT * ray.hit / input::foam_scale();
    let back = TILT * -ray.direction / length(vec2f(saturate(-dot(normal, ray.direction)), MIN_FACING));
    let height = march_heap(billows, on_water, back);
    let hit = on_water + height * back;

    var values = vec4f();
    var gradient = vec3f();
    for (var size = 0u; size < 4u && shown[size] > 0.0; size++) {
        let texel = shown[size] * billow(billows, size, hit);
        values += select(vec4f(), vec4f(texel.w), vec4u(0u, 1u, 2u, 3u) == vec4u(size));
        gradient += SHADED_SLOPES[size] * HEIGHTS[size] * texel.xyz;
    }
    let lit = normalize(normal - relief * (gradient * TILT));
    // What `foam_normal` will turn into that.
    let water = water_normal(vec2i(pixel));
    let slope = water.xz - lit.xz * (water.y + FLATTENING) / max(lit.y, MIN_NORMAL_Y);
    let hidden = MEAN_OCCLUSION - dot(OCCLUSION_BY_DEPTH, values) + OCCLUSION_BY_LEAN * (normal.y - lit.y);
    let occlusion = saturate(relief) * clamp(hidden, 0.0, MAX_OCCLUSION);

    let to_sun = SHADOW_REACH * read::light.sun.direction;
    let clearance = clearance_at(billows, hit + TILT * to_sun, height + max(dot(normal, to_sun), 0.0));
    // Lumps that are too small to show still cast their share of shadow.
    let blur = relief * length(HEIGHTS * WIDTHS * sqrt(SHADOW_SOFTNESS * SHADOW_SOFTNESS + 2.0 * (1.0 - shown * shown)));
    let shadow = saturate(relief) * normal_tail(clearance / (blur + 1e-6));

    // The holes are read elsewhere, or each would lie on top of a lump.
    let holes = shown.z * billow(billows, 2u, HOLE_WARP * gradient - hit).w;
    let outline = Blurred(dot(OUTLINE_WEIGHTS, vec4f(values.xy, holes, values.w)), dot(OUTLINE_WEIGHTS * OUTLINE_WEIGHTS, 1.0 - shown * shown));
    let shares = strata_shares(life, share);
    let strata = vec3f(cut(outline, shares.x, SOFTNESS.x), cut(outline, shares.y, SOFTNESS.y), cut(outline, shares.z, SOFTNESS.z));
    let opacity = lace_opacity(strata, 1.0);

    var foam = flat;
    foam.opacity = mix(flat.opacity, 1.0, opacity);
    foam.relief = mix(flat.relief, slope, strata.y * opacity / max(foam.opacity, 1e-3));
    // The lumps shade the flat foam between them too.
    foam.shadow = mix(flat.shadow, shadow, max(opacity, share));
    foam.occlusion = mix(flat.occlusion, occlusion, max(opacity, share));
    foam.opacity *= 1.0 - CREASE_CLARITY * share * smoothstep(MEAN_OCCLUSION, MAX_OCCLUSION, occlusion);
    foam.domes *= 1.0 - opacity;
    return foam;
}
