//! Radiance `.hdr` pictures, by "Radiance File Formats".
//!
//! The `image` crate decodes the scanlines, but knows only one signature and one of the eight orientations. So the
//! header is read here, and the crate is given a plain one.

use std::io::Read;

use image::codecs::hdr::HdrDecoder;

use super::raster::{Orientation, Raster};
use super::{Reading, common};

const RGBE_FORMAT: &str = "32-bit_rle_rgbe";

pub(super) fn read(bytes: &[u8]) -> Reading<Raster> {
    let mut rest = bytes;
    loop {
        let line = next_line(&mut rest)?;
        if line.is_empty() {
            break;
        }
        if let Some(format) = line.strip_prefix("FORMAT=").map(str::trim)
            && format != RGBE_FORMAT
        {
            return Err(format!("its format is {format}, and not RGB: export it as an EXR").into());
        }
    }
    let resolution = next_line(&mut rest)?;
    let ([length, scanlines], orientation) = parse_resolution(&resolution)
        .ok_or("its header is not followed by a size such as `-Y 512 +X 1024`")?;
    let plain_header = format!("#?RADIANCE\nFORMAT={RGBE_FORMAT}\n\n-Y {scanlines} +X {length}\n");
    let raster = common::decode(HdrDecoder::new(plain_header.as_bytes().chain(rest))?)?;
    Ok(Raster { orientation, ..raster })
}

fn next_line(rest: &mut &[u8]) -> Reading<String> {
    let end = rest.iter().position(|byte| *byte == b'\n').ok_or("it is truncated within its header")?;
    let line = String::from_utf8_lossy(&rest[..end]).trim().to_owned();
    *rest = &rest[end + 1..];
    Ok(line)
}

/// The first axis counts the scanlines, and the second runs along each. Y points up.
fn parse_resolution(line: &str) -> Option<([u32; 2], Orientation)> {
    let [across, scanlines, along, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (transposes, x, y) = match (across, along) {
        ("-Y" | "+Y", "+X" | "-X") => (false, along, across),
        ("+X" | "-X", "-Y" | "+Y") => (true, across, along),
        _ => return None,
    };
    let orientation = Orientation { transposes, reverses_columns: x == "-X", reverses_rows: y == "+Y" };
    Some(([length.parse().ok()?, scanlines.parse().ok()?], orientation))
}
