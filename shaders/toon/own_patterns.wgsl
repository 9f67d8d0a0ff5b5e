// Draws our own foam and distortion.
import package::patterns::cells::{Scatter, cells_at};
import package::patterns::gradients::{STILL, tiling_noise};
import package::patterns::lattice::unit_lattice;

const SIZE: f32 = node::PATTERN_SIZE;
// Our foam is a Voronoi pattern with this many cells a side. They are this irregular in place and in size, and more
// sharpness makes their walls thinner.
const CELLS = 6;
const CELL_JITTER = 0.85;
const CELL_SIZE_VARIATION = 0.2;
const CELL_SHARPNESS = 8.5;
// More makes the lines between them fatter.
const LINE_WEIGHT = 0.065;
// Two noises bend those lines: how many cells each has a side, and how far it pushes, in tiles.
const BROAD_CELLS = 5;
const BROAD_WARP = 0.045;
const FINE_CELLS = 13;
const FINE_WARP = 0.016;
// Our distortion is a noise with this many cells a side, and this contrast.
const DISTORTION_CELLS = 4;
const DISTORTION_CONTRAST = 0.8;

// Red is rounded cells with thin walls and fat junctions, which are foam above 0.5. Green and blue are noise.
@compute @workgroup_size(8, 8)
fn draw_patterns(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / SIZE;
    let broad = vec2f(tiling_noise(at, BROAD_CELLS, 1u, 3u), tiling_noise(at, BROAD_CELLS, 1u, 4u));
    let fine = vec2f(tiling_noise(at, FINE_CELLS, 1u, 5u), tiling_noise(at, FINE_CELLS, 1u, 6u));
    let scatter = Scatter(12u, CELL_JITTER, CELL_SIZE_VARIATION, CELL_SHARPNESS, STILL);
    let cells = cells_at(unit_lattice(at + BROAD_WARP * broad + FINE_WARP * fine, CELLS), scatter);
    let noise = vec2f(tiling_noise(at, DISTORTION_CELLS, 2u, 7u), tiling_noise(at, DISTORTION_CELLS, 2u, 17u));
    textureStore(write::own_patterns, id.xy, vec4f(cells.wall + LINE_WEIGHT, 0.5 + DISTORTION_CONTRAST * noise, 1.0));
}
