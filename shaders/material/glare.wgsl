// Bloom: the halo that a lens or an eye spreads round what is brighter than white. It tells glints from foam.
import package::drawing::picture::resolve;

// In whites: only light above the threshold spreads, and at most this much of it, or the sun's disc would fill the picture.
const THRESHOLD = 1.5;
const MAX_EXCESS = 40.0;

// A texel stands for four pixels. The texture is padded, so that every level halves evenly.
@compute @workgroup_size(8, 8)
fn gather_glare(@builtin(global_invocation_id) id: vec3u) {
    let white = 1.0 / max(scene::exposure(), 1e-6);
    var sum = vec3f();
    for (var corner = 0u; corner < 4u; corner++) {
        let light = resolve(min(2u * id.xy + vec2u(corner % 2u, corner / 2u), engine::viewport() - 1u)).color;
        sum += 0.25 * light * clamp(light.g - THRESHOLD * white, 0.0, MAX_EXCESS * white) / max(light.g, 1e-6);
    }
    textureStore(write::glare, id.xy, vec4f(sum, 1.0));
}

// Four taps a level round off the mips' square texels.
@compute @workgroup_size(8, 8)
fn spread_glare(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2f(textureDimensions(read::glare));
    let at = (vec2f(id.xy) + 0.5) / size;
    var sum = vec3f();
    for (var tap = 0u; tap < 4u * node::GLARE_LEVELS; tap++) {
        let level = f32(tap / 4u);
        let aside = (vec2f(vec2u(tap, tap / 2u) % 2u) - 0.5) * exp2(level) / size;
        sum += textureSampleLevel(read::glare, engine::clamp_sampler, at + aside, level).rgb;
    }
    textureStore(write::halo, id.xy, vec4f(sum / f32(4u * node::GLARE_LEVELS), 1.0));
}

fn glare_at(pixel: vec2u) -> vec3f {
    let at = 0.5 * (vec2f(pixel) + 0.5) / vec2f(textureDimensions(read::halo));
    let halo = textureSampleLevel(read::halo, engine::clamp_sampler, at, 0.0).rgb;
    return select(0.0, input::glare(), input::show == input::show::shaded) * halo;
}
