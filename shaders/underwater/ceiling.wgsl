// A map of the surface over the eye, for what hangs under its foam or lies in the foam's shadow. The texture `ceiling`
// holds the height above the medium's level, and the foam's coverage. It lies on one of the caustics' windows.
import package::material::caustics::{caustic_window, window_weight};
import package::material::coverage::foam_coverage;
import package::waves::above::water_above;
import spume::math::finite_or_zero;
import spume::waves::displaced;

// Which of those windows.
const LEVEL = 1u;
// Foam is read with this footprint, in metres. More makes clouds and shadows softer.
const FOOTPRINT = 0.5;
// The share of the sun's beam that whole foam scatters.
const FOAM_SHADOW = 0.85;

@compute @workgroup_size(8, 8)
fn map_ceiling(@builtin(global_invocation_id) id: vec3u) {
    if id.z != LEVEL || read::survey.groups.x == 0u {
        return;
    }
    let window = caustic_window(LEVEL, textureDimensions(write::ceiling).x);
    let found = water_above(point_at(window.corner + (vec2f(id.xy) + 0.5) * window.texel, FOOTPRINT));
    let p = displaced(found.at_rest, found.water);
    let height = p.world.y - read::survey.medium.level;
    textureStore(write::ceiling, id.xy, finite_or_zero(vec4f(height, foam_coverage(p, inputs(p)), 0.0, 0.0)));
}

struct Ceiling {
    // World Y.
    height: f32,
    coverage: f32,
}

fn ceiling_at(position: vec2f) -> Ceiling {
    let texels = textureDimensions(read::ceiling).x;
    let window = caustic_window(LEVEL, texels);
    let uv = (position - window.corner) / (window.texel * f32(texels));
    let stored = window_weight(uv) * textureSampleLevel(read::ceiling, engine::clamp_sampler, uv, 0.0);
    return Ceiling(read::survey.medium.level + stored.x, stored.y);
}

// The share of the sun's beam that gets through the foam at a place.
fn foam_transmittance(entry: vec2f) -> f32 {
    return 1.0 - FOAM_SHADOW * ceiling_at(entry).coverage;
}
