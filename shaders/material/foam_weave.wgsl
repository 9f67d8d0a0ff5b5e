// Bakes the web, the billows, the clouds and the holes of `foam_maps.wgsl`, one in each round of a `Repeat`. They all tile.
import package::material::foam_maps::{BILLOWS, CLOUDS, HOLES, WEB};
import package::patterns::cells::{Scatter, cells_at};
import package::patterns::gradients::{STILL, tiling_noise};
import package::patterns::lattice::unit_lattice;
import package::patterns::ranking::{BINS, SIZE, ranked, record, recorded};
import spume::math::normal_threshold;

// The noise that bends the cells: how many of its own lie across the tile, and its octaves. It is the clouds too.
const NOISE_CELLS = 5;
const WARP_OCTAVES = 3u;
const CLOUD_OCTAVES = 4u;
// Brings the clouds within 0 to 1.
const CLOUD_CONTRAST = 0.4;
// How far it bends the largest cells, as a share of the tile, and how much further each finer size. More draws them out.
const WARP = 0.035;
const WARP_GROWTH = 0.002;

// Four sizes of cell, by how many lie across the tile.
const CELLS = vec4i(5, 11, 24, 51);
// Their weights in the web and in the billows, which sum to 1.
const WEB_WEIGHTS = vec4f(0.4, 0.36, 0.19, 0.05);
const BILLOW_WEIGHTS = vec4f(0.47, 0.28, 0.16, 0.09);
// How late a hole of each size opens as foam thins, from 0 to 1, and how much later it may by chance.
const HOLE_DELAYS = vec4f(0.0, 0.05, 0.25, 0.5);
const HOLE_SCATTER = 0.45;
// As in a `Scatter`. Less sharpness makes rounder holes.
const UNEVENNESS = 0.35;
const WALL_SHARPNESS = 4.5;
// The `wall` that counts as solid foam. It is about that where four cells meet.
const FULL_WALL = 0.8;
// How much of a strand is the crease along the border of two cells, and not their rounded wall. More joins up thin lace.
const CREASE = 0.6;
// A billow is a paraboloid that falls to 0 this many cells from its middle.
const BILLOW_RADIUS = 1.0;
// No texel is further from the mean than this many deviations.
const MAX_DEVIATE = 4.0;

@compute @workgroup_size(8, 8)
fn weave_foam(@builtin(global_invocation_id) id: vec3u) {
    let layer = engine::step_index();
    let uv = (vec2f(id.xy) + 0.5) / f32(SIZE);
    // Calls in loops build far faster than one after another.
    var noises: array<f32, 2>;
    for (var axis = 0u; axis < 2u; axis++) {
        noises[axis] = tiling_noise(uv, NOISE_CELLS, select(WARP_OCTAVES, CLOUD_OCTAVES, layer == CLOUDS), 16u * layer + 8u * axis);
    }
    if layer == CLOUDS {
        record(id.xy, 0.5 + CLOUD_CONTRAST * noises[0]);
        return;
    }
    var sum = 0.0;
    var sheet = 1.0;
    for (var size = 0u; size < 4u; size++) {
        let warped = uv + (WARP + WARP_GROWTH * f32(size)) * vec2f(noises[0], noises[1]) * select(1.0, 0.5, layer == BILLOWS);
        let found = cells_at(unit_lattice(warped, CELLS[size]), Scatter(4u * layer + size, 1.0, UNEVENNESS, WALL_SHARPNESS, STILL));
        let border = found.nearest / found.second;
        let strand = mix(saturate(found.wall / FULL_WALL), border * border * border, CREASE);
        let billow = saturate(1.0 - found.nearest * found.nearest / (BILLOW_RADIUS * BILLOW_RADIUS));
        sum += select(BILLOW_WEIGHTS[size] * billow, WEB_WEIGHTS[size] * strand, layer == WEB);
        // A wall is a half on a border.
        sheet = min(sheet, mix(HOLE_DELAYS[size] + HOLE_SCATTER * found.random, 1.0, saturate(2.0 * found.wall)));
    }
    record(id.xy, select(sum, sheet, layer == HOLES));
}

@compute @workgroup_size(8, 8)
fn store_foam_map(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + SIZE;
    let difference = vec2f(
        recorded(at + vec2u(1, 0)) - recorded(at - vec2u(1, 0)),
        recorded(at + vec2u(0, 1)) - recorded(at - vec2u(0, 1)),
    );
    // The holes follow an exponential law and not a normal one, so they are deep in a sheet that is nearly level.
    let deviate = select(-normal_threshold(ranked(at)), 1.0 + log(max(ranked(at), 1e-6)), engine::step_index() == HOLES);
    let value = clamp(deviate, -MAX_DEVIATE, MAX_DEVIATE);
    let slope = 0.5 * difference * f32(SIZE) / f32(BINS - 1u);
    textureStore(write::foam_maps, id.xy, engine::step_index(), vec4f(value, value * value, slope));
}
