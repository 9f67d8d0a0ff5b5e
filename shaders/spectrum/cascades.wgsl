// Lays out the cascades: the size of each one's tile, and the band of wave numbers that it holds.
//
// Tile sizes come from one geometric series, and a tile's place in it is its size class. Class 0 is `DEFAULT_TILE`, and
// each class is `TILE_RATIO` times smaller than the last. Bands meet at a sixth of the smaller tile. Neither depends on
// the resolution, so raising it leaves every wave in place and adds finer ripples to the last cascade.

import package::spectrum::sea_state::peak_frequency;
import spume::math::{GRAVITY, TAU};

const SIZE: u32 = input::resolution;
const CASCADES: u32 = input::cascades;
const MAX_CASCADES = 4u;

// The fewest waves across any tile but the first. More hides the tile's repeats, and leaves it a narrower band.
const MIN_WAVES_PER_TILE = 6.0;
// Not a whole number, so that the tiles never line up; and under 32 / MIN_WAVES_PER_TILE, so that a band fits 64².
const TILE_RATIO = 5.19;
// Every cascade but the last holds fewer waves than this across its tile.
const BAND_RADIUS = 32u;
// In metres.
const DEFAULT_TILE = 1012.0;
// The class of the largest tile that is ever chosen, which is 141 km.
const MIN_SIZE_CLASS = -3.0;

struct Cascade {
    // In metres.
    tile: f32,
    // It holds the wave numbers from the first of these up to the second, in rad/m.
    min_wave_number: f32,
    max_wave_number: f32,
    // It also seeds the cascade's random numbers.
    size_class: i32,
}

// The fractional size class whose tile would hold just enough of the peak's waves.
fn ideal_size_class() -> f32 {
    let peak_wavelength = TAU * GRAVITY / (peak_frequency() * peak_frequency());
    return log(DEFAULT_TILE / (MIN_WAVES_PER_TILE * peak_wavelength)) / log(TILE_RATIO);
}

// The smallest tile that holds the peak's waves often enough, without wasting cascades on millimetres.
fn whole_size_class(ideal: f32) -> i32 {
    if scene::tile_size() > 0.0 || input::size() > 0.0 {
        return 0;
    }
    return i32(clamp(floor(ideal), MIN_SIZE_CLASS, f32(MAX_CASCADES - CASCADES)));
}

// Another class has other random waves, so a wind that may be animated keeps the class that it starts with.
@compute @workgroup_size(1)
fn save_size_class() {
    write::initial_size_class = ideal_size_class();
}

@if(MAY_BE_ANIMATED)
fn first_size_class() -> i32 {
    return whole_size_class(read::initial_size_class);
}

@if(!MAY_BE_ANIMATED)
fn first_size_class() -> i32 {
    return whole_size_class(ideal_size_class());
}

// In metres.
fn tile_size(size_class: i32) -> f32 {
    if scene::tile_size() > 0.0 {
        // Here the ratio must be whole, so that every cascade repeats with the scene's tile.
        return scene::tile_size() / round(pow(floor(TILE_RATIO), f32(size_class)));
    }
    if input::size() > 0.0 && size_class == 0 {
        return input::size();
    }
    return select(DEFAULT_TILE, input::size(), input::size() > 0.0) * pow(TILE_RATIO, f32(-size_class));
}

@compute @workgroup_size(MAX_CASCADES)
fn lay_out_cascades(@builtin(local_invocation_index) index: u32) {
    if index >= CASCADES {
        return;
    }
    let size_class = first_size_class() + i32(index);
    let tile = tile_size(size_class);
    let band_start = select(MIN_WAVES_PER_TILE * TAU / tile, 0.0, index == 0u);
    let next_band_start = MIN_WAVES_PER_TILE * TAU / tile_size(size_class + 1);
    let nyquist = 0.5 * f32(SIZE - 1u) * TAU / tile;
    let band_end = select(next_band_start, nyquist, index == CASCADES - 1u);
    write::cascades[index] = Cascade(tile, band_start, band_end, size_class);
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
    return cascade == CASCADES - 1u || line < BAND_RADIUS || line >= SIZE - BAND_RADIUS;
}
