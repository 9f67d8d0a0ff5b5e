// Turns the puffs' sums into the texture `spray_layer`, after which the drops' sums can take their memory.
// A texel holds four half floats: the puffs' weighted light for each unit of their optical depth, and that depth.
// `resolve_lit` then changes it in place, to the colour and opacity of all the particles.
import package::packing::pack_halves;
import package::spray::pyramid::puffs_at;
import package::spray::veils::veil_gain;
import spume::math::ease;

// The gaps in dense puffs see less of the sky than their strands do, by up to this share. Shadowed spray would be flat without it.
const GAP_OCCLUSION = 0.4;

fn store_spray_layer(pixel: vec2u, texel: vec4f) {
    let words = pack_halves(texel);
    textureStore(write::spray_layer, pixel, 0, vec4u(words.x));
    textureStore(write::spray_layer, pixel, 1, vec4u(words.y));
}

@compute @workgroup_size(16, 8)
fn tear_puffs(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= engine::viewport()) {
        return;
    }
    let puffs = puffs_at(id.xy);
    var stored = vec4f();
    if puffs.depth > 0.0 {
        let gain = veil_gain(id.xy, puffs.depth, puffs.octaves / puffs.depth);
        let depth = gain * puffs.depth;
        let occlusion = GAP_OCCLUSION * ease(1.3, 0.6, gain) * (1.0 - exp(-depth));
        stored = vec4f(puffs.light * vec3f(1.0, 1.0, 1.0 - occlusion) / max(puffs.depth, 1e-6), depth);
    }
    store_spray_layer(id.xy, stored);
}
