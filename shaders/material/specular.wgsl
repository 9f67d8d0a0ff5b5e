// The sky and the sun in a surface of microfacets with Gaussian slopes.
// `to_eye` is a unit vector, and `slope_variance` is that of both components together.
import package::drawing::optics::fresnel;
import spume::math::PI;
import spume::sky::Sun;

// Four facets stand for the slopes within a pixel. They lean this many deviations towards the eye and away from it.
const OUTER_LEAN = 1.36;
const INNER_LEAN = 0.38;
// A ray that is mirrored downwards meets the next wave, which passes on this share of the low sky. It has all of it
// from the second height up, and this share from the first down.
const SECOND_BOUNCE = 0.35;
const BOUNCE_BELOW = -0.12;
const BOUNCE_ABOVE = 0.03;
// How blurred the sky is in the water, in radians: for each deviation of the slopes, and at the least.
const BLUR_BY_DEVIATION = 3.0;
const MIN_BLUR = 0.06;
// Keeps glints finite at the very edge of a wave.
const MIN_VIEW_COSINE = 0.02;
// The share of the resolved slope variance that hides the backs of ripples, and how many deviations that adds to the
// grazing angle. More of the first darkens the middle distance.
const MASKING_VARIANCE = 0.25;
const MASKING_DEVIATIONS = 0.8;
// A normal that faces the eye by less than this cosine is turned towards it, this many times as far as it falls short.
const MIN_FACING = 0.02;
const FACING_GAIN = 1.4;

struct Reflection {
    // Already multiplied by the reflectance.
    radiance: vec3f,
    reflectance: f32,
}

// A facet's mirror direction times its reflectance, and 1. All are weighted by how much of the facet is seen.
fn weighted_facet(normal: vec3f, to_eye: vec3f) -> vec4f {
    let unit = normalize(normal);
    let projected_area = max(dot(normal, to_eye), 1e-4);
    let mirrored = reflect(-to_eye, unit);
    let reflectance = fresnel(dot(unit, to_eye)) * mix(SECOND_BOUNCE, 1.0, smoothstep(BOUNCE_BELOW, BOUNCE_ABOVE, mirrored.y));
    return projected_area * vec4f(reflectance * vec3f(mirrored.x, abs(mirrored.y), mirrored.z), 1.0);
}

// Facets that lean towards the eye fill more of the pixel, reflect less and see higher sky, which is why a far, rough
// sea is darker than the horizon.
fn sky_reflection(normal: vec3f, to_eye: vec3f, slope_variance: f32) -> Reflection {
    let deviation = sqrt(0.5 * slope_variance);
    let lean = deviation * vec3f(to_eye.x, 0.0, to_eye.z);
    let sum = weighted_facet(normal + OUTER_LEAN * lean, to_eye) + weighted_facet(normal + INNER_LEAN * lean, to_eye)
        + weighted_facet(normal - INNER_LEAN * lean, to_eye) + weighted_facet(normal - OUTER_LEAN * lean, to_eye);
    let amount = max(length(sum.xyz), 1e-12);
    let reflectance = amount / sum.w;
    let sky = input::sky::radiance(sum.xyz / amount, BLUR_BY_DEVIATION * deviation + MIN_BLUR);
    return Reflection(reflectance * sky, reflectance);
}

// Smith's masking term for Beckmann facets, in the rational fit of Walter et al. 2007.
fn smith_lambda(cosine: f32, alpha: f32) -> f32 {
    let a = cosine / (alpha * sqrt(max(1.0 - cosine * cosine, 1e-6)));
    return select(0.0, (1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a), a < 1.6);
}

fn beckmann(n_dot_h: f32, slope_variance: f32) -> f32 {
    let squared = n_dot_h * n_dot_h;
    return exp((squared - 1.0) / (squared * slope_variance)) / (PI * slope_variance * squared * squared);
}

// Cox and Munk 1954.
fn sun_glitter(normal: vec3f, to_eye: vec3f, slope_variance: f32, sun: Sun) -> vec3f {
    let halfway = normalize(to_eye + sun.direction + vec3f(0.0, 1e-6, 0.0));
    let distribution = beckmann(max(dot(normal, halfway), 1e-3), slope_variance);
    let n_dot_v = max(dot(normal, to_eye), MIN_VIEW_COSINE);
    let n_dot_l = max(dot(normal, sun.direction), 1e-4);
    let alpha = sqrt(slope_variance);
    let masking = 1.0 / (1.0 + smith_lambda(n_dot_v, alpha) + smith_lambda(n_dot_l, alpha));
    return sun.irradiance * fresnel(dot(to_eye, halfway)) * distribution * masking / (4.0 * n_dot_v);
}

// The mesh is smooth, so it shows as much of the backs of ripples as of their fronts. From low down, real ones hide
// their backs. This leans a normal by the mean slope that is left.
fn visible_normal(normal: vec3f, to_eye: vec3f, resolved_variance: f32) -> vec3f {
    let variance = MASKING_VARIANCE * max(resolved_variance, 1e-6);
    let front = face_forward(normal, to_eye);
    let lean = variance / (dot(front, to_eye) + MASKING_DEVIATIONS * sqrt(variance));
    return normalize(front + lean * vec3f(to_eye.x, 0.0, to_eye.z));
}

// Fine detail can turn a point that is plainly in view away from the eye.
fn face_forward(normal: vec3f, to_eye: vec3f) -> vec3f {
    return normalize(normal + to_eye * FACING_GAIN * max(MIN_FACING - dot(normal, to_eye), 0.0));
}
