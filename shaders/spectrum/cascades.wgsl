// The cascades' tiles, and the band of wavelengths that each holds.
//
// Tiles come from one ladder, and bands meet at a sixth of the smaller tile. Neither depends on the
// resolution, so raising it leaves every wave in place and adds finer ripples to the last cascade.

import package::spectrum::sea_state::peak_frequency;
import spume::math::{GRAVITY, TAU};

const SIZE: u32 = input::resolution;
const CASCADES: u32 = input::cascades;

// The fewest waves across any tile but the first.
const FEWEST_WAVES = 6.0;
// Not a whole number, so that the tiles never line up; and under 32 / FEWEST_WAVES, so that a band fits 64².
const TILE_RATIO = 5.19;
// Every cascade but the last holds fewer waves than this across its tile.
const BAND_REACH = 32u;
// In metres.
const USUAL_FIRST_TILE = 1012.0;

struct Cascade {
    // In metres.
    tile: f32,
    // The wave numbers that it holds, from and up to, in rad/m.
    band: vec2f,
    // Its place on the ladder, which seeds its random numbers.
    rung: i32,
}

// Where on the ladder, between rungs, a tile would hold just enough of the peak's waves.
fn exact_rung() -> f32 {
    let peak_wavelength = TAU * GRAVITY / (peak_frequency() * peak_frequency());
    return log(USUAL_FIRST_TILE / (FEWEST_WAVES * peak_wavelength)) / log(TILE_RATIO);
}

// The highest rung whose tile holds the peak's waves often enough, without wasting cascades on millimetres.
fn rung_for(exact: f32) -> i32 {
    if scene::tile_size() > 0.0 || input::size() > 0.0 {
        return 0;
    }
    return i32(clamp(floor(exact), -3.0, f32(4u - CASCADES)));
}

// A step to another rung draws the longest waves anew. So a wind that may be animated keeps the rung that it starts on.
@compute @workgroup_size(1)
fn hold_rung() {
    write::starting_rung = exact_rung();
}

@if(MAY_BE_ANIMATED)
fn first_rung() -> i32 {
    return rung_for(read::starting_rung);
}

@if(!MAY_BE_ANIMATED)
fn first_rung() -> i32 {
    return rung_for(exact_rung());
}

fn tile_at(rung: i32) -> f32 {
    if scene::tile_size() > 0.0 {
        // Here the ratio must be whole, so that every cascade repeats with the scene's tile.
        return scene::tile_size() / round(pow(floor(TILE_RATIO), f32(rung)));
    }
    if input::size() > 0.0 && rung == 0 {
        return input::size();
    }
    return select(USUAL_FIRST_TILE, input::size(), input::size() > 0.0) * pow(TILE_RATIO, f32(-rung));
}

@compute @workgroup_size(4)
fn lay_out(@builtin(local_invocation_index) index: u32) {
    if index >= CASCADES {
        return;
    }
    let rung = first_rung() + i32(index);
    let tile = tile_at(rung);
    let low = select(FEWEST_WAVES * TAU / tile, 0.0, index == 0u);
    let high = select(FEWEST_WAVES * TAU / tile_at(rung + 1), 0.5 * f32(SIZE - 1u) * TAU / tile, index == CASCADES - 1u);
    write::cascades[index] = Cascade(tile, vec2f(low, high), rung);
}

// How many waves a texel of the spectrum stands for across the tile, and which way they run.
fn signed_index(texel: vec2u) -> vec2i {
    return vec2i(select(texel, texel - SIZE, texel >= vec2u(SIZE / 2u)));
}

// Columns are contiguous, since the first transform runs along Z.
fn mode_index(texel: vec2u, cascade: u32) -> u32 {
    return (cascade * SIZE + texel.x) * SIZE + texel.y;
}

// Whether a row or column of the spectrum can hold anything but zeros.
fn is_in_band(line: u32, cascade: u32) -> bool {
    return cascade == CASCADES - 1u || line < BAND_REACH || line >= SIZE - BAND_REACH;
}
