//! OpenEXR. Only the part that holds the chosen layer is decoded, and only that layer is kept.

use std::io::{Read, Seek};
use std::ops::Range;

use exr::block::lines::LineRef;
use exr::block::reader::ChunksReader;
use exr::math::Vec2;
use exr::meta::attribute::{IntegerBounds, SampleType};
use exr::meta::header::Header;

use super::raster::{Notice, Raster, Samples, check_size};
use super::{Purpose, Reading, exr_layers};

pub(super) fn read(file: impl Read + Seek, layer: &str, purpose: Purpose) -> Reading<Raster> {
    let reader = exr::block::read(file, false).map_err(explain)?;
    let selection = exr_layers::select(reader.headers(), layer, purpose)?;
    let header = reader.headers()[selection.part].clone();
    let mut warnings = selection.warnings;
    let data = header.data_window();
    let frame = frame_of(&header, &mut warnings);
    let size = [frame.size.width(), frame.size.height()];
    check_size([data.size.width(), data.size.height()])?;
    check_size(size)?;

    // Outside its data window a picture is transparent black, and the ground has a hole.
    let channel_count = selection.channels.len();
    let mut blank_pixel = vec![0.0; channel_count];
    if purpose != Purpose::Colours {
        blank_pixel[0] = f32::NAN;
    }
    let mut samples = blank_pixel.repeat(size[0] * size[1]);
    let [shift_x, shift_y] = [
        i64::from(data.position.x()) - i64::from(frame.position.x()),
        i64::from(data.position.y()) - i64::from(frame.position.y()),
    ];
    let in_frame = |in_data: usize, shift: i64, side: usize| {
        let place = usize::try_from(in_data as i64 + shift).ok()?;
        (place < side).then_some(place)
    };

    let is_wanted = |part: usize, level: Vec2<usize>| part == selection.part && level == Vec2(0, 0);
    let chunks =
        reader.filter_chunks(false, |_, _, block| is_wanted(block.layer, block.level)).map_err(explain)?;
    let mut pixels_read = 0;
    let decoding = chunks.decompress_parallel(false, |_, block| {
        if !is_wanted(block.index.layer, block.index.level) {
            return Err(exr::error::Error::Invalid("a block belongs to another part".into()));
        }
        pixels_read += block.index.pixel_size.area();
        for line in block.lines(&header.channels) {
            let Some(y) = in_frame(line.location.position.y(), shift_y, size[1]) else { continue };
            let channel = line.location.channel;
            for slot in (0..channel_count).filter(|slot| selection.channels[*slot] == Some(channel)) {
                let values = floats_of(&line, header.channels.list[channel].sample_type)?;
                for (value, column) in values.into_iter().zip(line.location.position.x()..) {
                    if let Some(x) = in_frame(column, shift_x, size[0]) {
                        samples[(y * size[0] + x) * channel_count + slot] = value;
                    }
                }
            }
        }
        Ok(())
    });
    decoding.map_err(explain)?;
    if pixels_read != data.size.area() {
        return Err("it is truncated: some of its blocks were never written".into());
    }
    Ok(Raster { warnings, ..Raster::new(size, channel_count, Samples::Floats(samples))? })
}

/// The rectangle that becomes the picture. That is the display window: the data window may be cropped to what is not
/// empty, or overscanned.
fn frame_of(header: &Header, warnings: &mut Vec<Notice>) -> IntegerBounds {
    let data = header.data_window();
    let display = header.shared_attributes.display_window;
    if data == display {
        return display;
    }
    let [data_size, display_size] =
        [data, display].map(|it| format!("{} × {}", it.size.width(), it.size.height()));
    let spans = |window: IntegerBounds| {
        let span = |start: i32, length: usize| i64::from(start)..i64::from(start) + length as i64;
        [span(window.position.x(), window.size.width()), span(window.position.y(), window.size.height())]
    };
    let overlap = |(a, b): (Range<i64>, Range<i64>)| a.start < b.end && b.start < a.end;
    let is_in_view = spans(data).into_iter().zip(spans(display)).all(overlap);
    if is_in_view && check_size([display.size.width(), display.size.height()]).is_ok() {
        warnings.push(Notice::note(format!(
            "its {data_size} pixels of data were placed in its display window of {display_size}"
        )));
        return display;
    }
    warnings.push(Notice::warning(format!(
        "its display window of {display_size} is too large or holds no data, so its {data_size} pixels were read alone"
    )));
    data
}

fn floats_of(line: &LineRef, sample_type: SampleType) -> exr::error::Result<Vec<f32>> {
    match sample_type {
        SampleType::F16 => line.read_samples::<half::f16>().map(|value| Ok(value?.into())).collect(),
        SampleType::F32 => line.read_samples::<f32>().collect(),
        SampleType::U32 => line.read_samples::<u32>().map(|value| Ok(value? as f32)).collect(),
    }
}

fn explain(error: exr::error::Error) -> String {
    match error {
        exr::error::Error::NotSupported(what) => {
            format!("{what}: export it as RGB or grey, with ZIP compression")
        }
        other => format!("it is truncated or damaged: {other}"),
    }
}
