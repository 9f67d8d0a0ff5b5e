// The texture `foam`, which keeps each pixel's foam in two words.
import package::material::foam_light::Foam;
import package::packing::{pack_shares, unpack_shares};

// The first word holds the opacity, the bubbles, the shadow and the occlusion. The first two are kept as square roots,
// since the faintest of them shows on dark water.
const FIRST_BITS = vec4u(9u, 9u, 7u, 7u);
const MAX_BUBBLES = 4.0;
// The second holds the relief, the thickness and the domes.
const SECOND_BITS = vec4u(10u, 10u, 7u, 5u);
// The share that stands for a level relief. It is a whole step, so that flat foam stays flat.
const LEVEL_RELIEF = 511.0 / 1023.0;

fn store_foam(pixel: vec2u, foam: Foam) {
    let roots = sqrt(max(vec2f(foam.opacity, foam.bubbles / MAX_BUBBLES), vec2f()));
    textureStore(write::foam, pixel, 0, vec4u(pack_shares(vec4f(roots, foam.shadow, foam.occlusion), FIRST_BITS)));
    // This brings any slope within ±1, and keeps gentle ones most finely.
    let relief = LEVEL_RELIEF * (1.0 + foam.relief / (1.0 + abs(foam.relief)));
    textureStore(write::foam, pixel, 1, vec4u(pack_shares(vec4f(relief, foam.thickness, foam.domes), SECOND_BITS)));
}

@if(support_foam)
fn load_foam(pixel: vec2u) -> Foam {
    let first = unpack_shares(textureLoad(read::foam, pixel, 0, 0).x, FIRST_BITS);
    let second = unpack_shares(textureLoad(read::foam, pixel, 1, 0).x, SECOND_BITS);
    let bounded = second.xy / LEVEL_RELIEF - 1.0;
    let relief = bounded / max(1.0 - abs(bounded), vec2f(1e-2));
    return Foam(first.x * first.x, second.z, relief, MAX_BUBBLES * first.y * first.y, first.z, first.w, second.w);
}

@if(!support_foam)
fn load_foam(pixel: vec2u) -> Foam {
    return Foam();
}
