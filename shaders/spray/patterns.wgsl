// The texture `spray_patterns`, which tiles. Each puff shows its own part of it.
import package::patterns::gradients::tiling_noise;
import spume::math::{hash_cell, pcg, unit_float};

const SIZE = f32(node::SPRAY_PATTERN_SIZE);
// The large and the small holes that open in a film, across the texture, and the small ones' share of the pattern.
const LARGE_HOLES = 12;
const SMALL_HOLES = 31;
const SMALL_SHARE = 0.5;
// How far noise bends their outlines, as a share of the texture, and how much it thickens and thins the film.
const HOLE_WARP = 0.04;
const FILM_NOISE = 0.45;
// The cells that hold a drop each, across the texture, and the largest drop's radius in cells.
const DROP_CELLS = 72;
const DROP_RADIUS = 0.32;
// The largest billows of mist across the texture, and their contrast.
const BILLOWS = 4;
const BILLOW_CONTRAST = 1.0;
// The same for the finer shreds on them.
const SHREDS = 24;
const SHRED_CONTRAST = 0.55;
// The fibres of a veil: the largest across the texture, how many times they halve, the weight of each size over that of the
// last, and their contrast. More persistence makes mist grainier.
const FIBRES = 5;
const FIBRE_OCTAVES = 6u;
const FIBRE_PERSISTENCE = 0.78;
const FIBRE_CONTRAST = 0.5;

struct Patterns {
    // Near 0 where a film tears first, and near 1 on the ligaments that last.
    film: f32,
    // 1 inside a drop.
    drops: f32,
    // Both are from 0 to 1, with a mean of a half.
    billows: f32,
    fibres: f32,
}

struct Nearest {
    // In cells.
    distance: f32,
    // From 0 to 1.
    luck: f32,
}

// Of one random point to a cell (Worley 1996).
fn nearest_point(uv: vec2f, cells: i32) -> Nearest {
    let at = fract(uv) * f32(cells);
    var nearest = Nearest(2.0, 0.0);
    for (var index = 0; index < 9; index++) {
        let cell = vec2i(at) + vec2i(index % 3, index / 3) - 1;
        let bits = hash_cell((cell + cells) % cells, u32(cells));
        let apart = distance(at, vec2f(cell) + vec2f(unit_float(bits), unit_float(pcg(bits))));
        if apart < nearest.distance {
            nearest = Nearest(apart, unit_float(pcg(~bits)));
        }
    }
    return nearest;
}

@compute @workgroup_size(8, 8)
fn draw_spray_patterns(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / SIZE;
    let bent = uv + HOLE_WARP * vec2f(tiling_noise(uv, LARGE_HOLES, 3u, 1u), tiling_noise(uv, LARGE_HOLES, 3u, 5u));
    let holes = mix(nearest_point(bent, LARGE_HOLES).distance, nearest_point(bent, SMALL_HOLES).distance, SMALL_SHARE);
    let film = holes + FILM_NOISE * tiling_noise(uv, LARGE_HOLES, 4u, 9u);
    let drop = nearest_point(uv, DROP_CELLS);
    let drops = 0.5 + (DROP_RADIUS * drop.luck * drop.luck - drop.distance) * SIZE / f32(DROP_CELLS);
    let billows = 0.5 + BILLOW_CONTRAST * tiling_noise(uv, BILLOWS, 3u, 13u) + SHRED_CONTRAST * tiling_noise(uv, SHREDS, 3u, 17u);
    var fibres = 0.5;
    for (var octave = 0u; octave < FIBRE_OCTAVES; octave++) {
        fibres += FIBRE_CONTRAST * pow(FIBRE_PERSISTENCE, f32(octave)) * tiling_noise(uv, FIBRES << octave, 1u, 21u + octave);
    }
    textureStore(write::spray_patterns, id.xy, saturate(vec4f(film, drops, billows, fibres)));
}

// `width` is what one sample stands for, as a share of the texture.
fn patterns_at(uv: vec2f, width: f32) -> Patterns {
    let stored = textureSampleLevel(read::spray_patterns, engine::repeat_sampler, uv, log2(max(width * SIZE, 1.0)));
    return Patterns(stored.r, stored.g, stored.b, stored.a);
}
