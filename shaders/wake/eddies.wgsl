// The noise that roughens a wake: value noise, which fades to its mean where a footprint is too wide for it.
import spume::math::{ease, pcg};

// It fades between these footprints, in its own cells. Later keeps more detail, and shimmers more.
const FADE_FOOTPRINTS = vec2f(0.3, 1.0);

struct Eddy {
    // From -1 to 1.
    value: f32,
    // For each cell along X and Y.
    slope: vec2f,
}

// `at` and `footprint` are in cells.
fn eddy_at(at: vec2f, footprint: f32, seed: u32) -> Eddy {
    let cell = bitcast<vec2u>(vec2i(floor(at)));
    let rows = vec2u(pcg(cell.y + seed * 7919u), pcg(cell.y + 1u + seed * 7919u)) + cell.x;
    let bits = vec4u(pcg(rows.x), pcg(rows.x + 1u), pcg(rows.y), pcg(rows.y + 1u));
    let corners = (vec4f(bits >> vec4u(8u)) / 8388608.0 - 1.0) * ease(FADE_FOOTPRINTS.y, FADE_FOOTPRINTS.x, footprint);
    let t = fract(at);
    let eased = t * t * (3.0 - 2.0 * t);
    let along_x = mix(corners.xz, corners.yw, eased.x);
    let rises = vec2f(mix(corners.y - corners.x, corners.w - corners.z, eased.y), along_x.y - along_x.x);
    return Eddy(mix(along_x.x, along_x.y, eased.y), 6.0 * t * (1.0 - t) * rises);
}

// The value alone, for a place and cells that are both in metres.
fn mottle(at: vec2f, cell: vec2f, footprint: f32, seed: u32) -> f32 {
    return eddy_at(at / cell, footprint / min(cell.x, cell.y), seed).value;
}
