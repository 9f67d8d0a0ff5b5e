// Marches through the water at half the resolution, for light shafts and for the clouds of bubbles under foam.
// Each texel in a block of 4 by 4 starts at a different offset, so the mean over any such block is free of noise.
import package::drawing::picture::load_range;
import package::drawing::view_ray::{picture_size, screen_of};
import package::material::caustics::{caustics_in_water, entry_point};
import package::underwater::ceiling::foam_transmittance;
import package::underwater::clouds::bubble_density;
import package::underwater::lens::lens_depth;
import package::underwater::medium::depth_in;
import spume::camera::{camera, ray_through};

const STEPS = 28;
// How far it marches, in metres. The steps lengthen towards there.
const REACH = 26.0;
// The caustics are read with this footprint: in metres, and as a share of the range. More makes shafts broader and fewer.
const SHAFT_FOOTPRINT = 0.05;
const SHAFT_FOOTPRINT_BY_RANGE = 0.012;
// They are read this many metres further down, so that shafts start at the surface, where the light is brightest.
const SHAFT_FOCUS = 1.2;
// Far shafts would average the near ones away, so they are faded by this much more, in 1/m.
const SHAFT_FADE = 0.1;
// Foam's shadows are so broad that nothing averages them, so they count by only this share.
const FOAM_SHAFTS = 0.3;
// How much longer daylight's way down is for each 1/m of a cloud's extinction. More darkens the bellies of clouds.
const SELF_SHADING = 4.0;

// A texel of `marched`.
struct Marched {
    // The mean of the caustics and the shadows along the way, which multiplies the sunlit fog.
    sunlight: f32,
    // How much the bubbles hide, and that times the share of their green light that the water lets reach the eye.
    cloud: f32,
    cloud_light: f32,
    // Where the march ended, in metres. It is negative for a dry texel.
    range: f32,
}

// Bayer's matrix of 4 by 4, from 0 to 1.
fn start_offset(texel: vec2u) -> f32 {
    let pairs = 2u * ((texel.xx ^ texel.yy) / vec2u(1u, 2u) % 2u) + texel.yy / vec2u(1u, 2u) % 2u;
    return (f32(4u * pairs.x + pairs.y) + 0.5) / 16.0;
}

@compute @workgroup_size(8, 4)
fn march_water(@builtin(global_invocation_id) id: vec3u) {
    let pixel = 2u * id.xy;
    if any(pixel >= picture_size()) {
        return;
    }
    if lens_depth(screen_of(pixel)) <= 0.0 {
        textureStore(write::marched, id.xy, vec4f(1.0, 0.0, 0.0, -1.0));
        return;
    }
    let medium = read::survey.medium;
    let direction = normalize(ray_through(camera(), screen_of(pixel)));
    var sum = Marched(0.0, 0.0, 0.0, min(abs(load_range(pixel)), REACH));
    var weights = 0.0;
    for (var step = 0; step < STEPS; step++) {
        let along = (f32(step) + start_offset(id.xy)) / f32(STEPS);
        let range = sum.range * along * along;
        let stride = 2.0 * sum.range * along / f32(STEPS);
        let position = camera().eye + range * direction;
        let depth = depth_in(medium, position);

        let entry = entry_point(position, depth, medium.light.sun.direction);
        let caustics = caustics_in_water(entry, SHAFT_FOCUS + depth, SHAFT_FOOTPRINT + SHAFT_FOOTPRINT_BY_RANGE * range);
        let weight = stride * exp(-(medium.extinction.g + SHAFT_FADE) * range);
        sum.sunlight += weight * (caustics - 1.0 + FOAM_SHAFTS * (foam_transmittance(entry) - 1.0));
        weights += weight;

        let density = bubble_density(position);
        let hidden = (1.0 - sum.cloud) * (1.0 - exp(-stride * density));
        sum.cloud += hidden;
        sum.cloud_light += hidden * exp(-medium.extinction.g * (range + depth * (1.0 + SELF_SHADING * density)));
    }
    textureStore(write::marched, id.xy, vec4f(1.0 + sum.sunlight / max(weights, 1e-9), sum.cloud, sum.cloud_light, sum.range));
}

// Texels whose range differs from a pixel's by this share count half as much. Less keeps outlines cleaner, and noisier.
const RANGE_TOLERANCE = 0.15;

// For a pixel whose line of sight ends at `range`. The filter is a box of four texels, which slides smoothly over five.
fn load_marched(pixel: vec2u, range: f32) -> Marched {
    let reach = min(range, REACH);
    let last = vec2i((picture_size() - 1u) / 2u);
    // At the picture's edge the box stops short, so that it still holds every offset.
    let middle = vec2i(clamp(pixel, vec2u(3u), max(picture_size(), vec2u(8u)) - 5u));
    var sum = vec3f(1e-9, 0.0, 0.0);
    var weights = 1e-9;
    for (var tap = 0; tap < 25; tap++) {
        let texel = middle / 2 + vec2i(tap % 5, tap / 5) - 2;
        let box = saturate(2.5 - abs(vec2f(texel) - 0.5 * vec2f(middle)));
        let stored = textureLoad(read::marched, clamp(texel, vec2i(), last), 0);
        let apart = (stored.a - reach) / (RANGE_TOLERANCE * reach + 1e-3);
        let weight = box.x * box.y * f32(stored.a >= 0.0) / (1.0 + apart * apart * apart * apart);
        sum += weight * stored.rgb;
        weights += weight;
    }
    return Marched(sum.x / weights, sum.y / weights, sum.z / weights, reach);
}
