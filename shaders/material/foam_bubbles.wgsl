// The single bubbles that foam is seen to be made of, close up: bakes a tiling raft of them, and reads it.
//
// A texel holds the way to its bubble's middle in repeats, how near it is to the rim, and the bubble's own random number.
import package::material::foam_maps::{BUBBLES, Blurred, map_level, map_texel, map_uv};
import package::patterns::lattice::wrap_cell;
import spume::math::{hash_cell, pcg, unit_float};

// Three sizes of bubble: how many cells lie across the tile, and the share of them that hold one.
const CELLS = vec3i(15, 32, 72);
const FILLED = vec3f(0.16, 0.6, 1.0);
// The least and the greatest radius, in cells.
const MIN_RADIUS = 0.25;
const MAX_RADIUS = 0.6;
// More makes the bright rim thinner.
const RIM_POWER = 4.0;
// Bubbles fade to their mean between these footprints, in `bubble_size`s.
const FADE_START = 0.3;
const FADE_END = 1.2;
// The last mip level of any texture is no further down than this.
const LAST_LEVEL = 16.0;

// Bubbles that press on each other share a flat wall, so a texel belongs to that of least power distance, d² - r².
@compute @workgroup_size(8, 8)
fn pack_bubbles(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / f32(node::LACE_SIZE);
    var least = 1.0;
    var second = 1.0;
    var radius = 1.0;
    var to_middle = vec2f();
    var random = 0.0;
    for (var index = 0; index < 27; index++) {
        let size = index / 9;
        let count = CELLS[size];
        let cell = vec2i(uv * f32(count)) + vec2i(index % 3, index / 3 % 3) - 1;
        let bits = hash_cell(wrap_cell(cell, vec4i(count, 0, 0, count)), u32(size));
        let way = (vec2f(cell) + vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 65536.0) / f32(count) - uv;
        let own_radius = mix(MIN_RADIUS, MAX_RADIUS, unit_float(pcg(bits))) / f32(count);
        let power = select(1.0, dot(way, way) - own_radius * own_radius, unit_float(pcg(bits + 1u)) < FILLED[size]);
        second = min(second, max(least, power));
        if power < least {
            least = power;
            radius = own_radius;
            to_middle = way;
            random = unit_float(pcg(bits + 2u));
        }
    }
    // 0 in the middle, and 1 at the bubble's own edge or at a wall that it shares.
    let outward = sqrt(saturate(1.0 - (min(second, 0.0) - least) / (radius * radius)));
    textureStore(write::foam_maps, id.xy, BUBBLES, vec4f(to_middle, pow(max(outward, 1e-3), RIM_POWER), random));
}

struct Bubble {
    // From the point to its middle, in metres.
    to_middle: vec2f,
    // Of its dome, along X and Z.
    slope: vec2f,
    // How much light it scatters here, over the mean: little in its clear middle, and most at its rim.
    whiteness: f32,
    // How much of the pixel is clear dome.
    dome: f32,
    // Its own number, with a deviation of 1. Bubbles pop in the order of these.
    luck: Blurred,
}

fn bubble_at(p: Point) -> Bubble {
    let shown = 1.0 - smoothstep(FADE_START, FADE_END, p.footprint / input::bubble_size());
    if shown == 0.0 {
        return Bubble(vec2f(), vec2f(), 1.0, 0.0, Blurred(0.0, 1.0));
    }
    let metres = input::bubble_size() * f32(CELLS.y);
    let texel = map_texel(BUBBLES, map_uv(p, p.rest, metres), map_level(p.footprint, metres));
    let rim = texel.z;
    let mean_rim = map_texel(BUBBLES, vec2f(), LAST_LEVEL).z;
    let slope = texel.xy / max(length(texel.xy), 1e-5) * pow(max(rim, 1e-6), 1.0 / RIM_POWER) * (1.0 - rim * rim);
    // An even spread from 0 to 1 has the variance 1/12.
    let luck = Blurred(shown * sqrt(12.0) * (texel.w - 0.5), 1.0 - shown * shown);
    return Bubble(shown * metres * texel.xy, shown * slope, mix(1.0, rim / mean_rim, shown), shown * (1.0 - rim), luck);
}
