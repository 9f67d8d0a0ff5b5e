//! The readers of heights that have no header, or are text. This file stands in for `src/formats/picture/mod.rs`.

#[path = "../../src/formats/picture/raster.rs"]
mod raster;
#[path = "../../src/formats/picture/raw.rs"]
mod raw;
#[path = "../../src/formats/picture/survey.rs"]
mod survey;
#[path = "../../src/formats/picture/text_grid.rs"]
mod text_grid;
#[path = "../../src/formats/picture/text_table.rs"]
mod text_table;
#[path = "../../src/formats/picture/xyz.rs"]
mod xyz;

use raster::Raster;
use raw::RawLayout;

use super::Reading;

/// Every pixel must be there, whichever way the grid is turned.
fn check_raster(raster: Reading<Raster>) {
    let Ok(raster) = raster else { return };
    raster.survey.placement(raster.size);
    let orientation = raster.survey.transform.map(|transform| transform.orientation()).unwrap_or_default();
    let [width, height] = orientation.upright_size(raster.size);
    for corner in [[0, 0], [width - 1, 0], [0, height - 1], [width - 1, height - 1]] {
        raster.stored(orientation.stored_index(corner, raster.size), 0);
    }
}

/// The first two bytes stand for the node's settings and the file's extension.
pub fn fuzz_raw_grid(bytes: &[u8]) {
    let &[width, choices, ref file @ ..] = bytes else { return };
    let choices = usize::from(choices);
    let layout = RawLayout {
        width: (width > 0).then_some(width.into()),
        number: ["auto", "u8", "u16", "f32", "f16"][choices % 5].to_owned(),
        byte_order: ["auto", "little", "big"][choices / 5 % 3].to_owned(),
        inputs: None,
    };
    check_raster(layout.read(file, ["raw", "r8", "r16", "r32"][choices / 15 % 4]));
    // An SRTM tile's name is parsed too.
    check_raster(raw::read_hgt(file, &String::from_utf8_lossy(file)));
}

pub fn fuzz_text_grid(bytes: &[u8]) {
    for extension in ["txt", "xyz"] {
        check_raster(text_grid::read(bytes, extension));
    }
}
