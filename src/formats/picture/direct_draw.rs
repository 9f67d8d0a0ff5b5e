//! DirectDraw surfaces (`.dds`), plain or in blocks. Only the largest mip level is read.

use std::io::Cursor;

use dds::header::ParseOptions;
use dds::{DataRegion, Decoder, ImageViewMut};

use super::Reading;
use super::raster::{Raster, Samples, check_size};

pub(super) fn read(bytes: &[u8]) -> Reading<Raster> {
    let mut cursor = Cursor::new(bytes);
    // Many exporters get a field of the header wrong, and the file's length shows which.
    let options = ParseOptions::new_permissive(Some(bytes.len() as u64));
    let mut decoder = Decoder::new_with_options(&mut cursor, &options)
        .map_err(|cause| format!("{cause}: it is truncated, or else export it as a PNG or an EXR"))?;
    if !decoder.layout().is_texture() {
        return Err(
            "it is a cube map, an array or a volume: export one image, and a sky as latitude-longitude"
                .into(),
        );
    }
    let extent = decoder.main_size();
    let size = [extent.width as usize, extent.height as usize];
    check_size(size)?;
    if decoder.layout().data_len() > bytes.len() as u64 {
        return Err("it is truncated".into());
    }

    let colour = decoder.native_color();
    let mut decoded = vec![0; size[0] * size[1] * usize::from(colour.bytes_per_pixel())];
    let view = ImageViewMut::new(&mut decoded, extent, colour).ok_or("its size does not fit its format")?;
    decoder.read_surface(view).map_err(|cause| format!("it is truncated or damaged: {cause}"))?;
    Raster::new(
        size,
        colour.channels.count().into(),
        Samples::from_bytes(decoded, colour.precision.size().into()),
    )
}
