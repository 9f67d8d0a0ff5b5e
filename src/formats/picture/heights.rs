//! Turns a raster into one channel of heights with NaN at its holes, and works out how its numbers become metres.

use super::Reading;
use super::raster::{Notice, Raster, Remedy, Samples};
use super::survey::{METRE, MapUnit, Unit};

/// How the channels of a pixel make a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    /// The first channel.
    Plain,
    /// Mapbox's Terrain-RGB: −10,000 + (65,536 R + 256 G + B) / 10.
    TerrainRgb,
    /// Mapzen's Terrarium: 256 R + G + B / 256 − 32,768.
    Terrarium,
}

/// Metres are `value × scale + offset`, where a value is what `Picture::pixel` gives.
#[derive(Debug)]
pub(crate) struct Calibration {
    pub scale: f64,
    pub offset: f64,
    /// Whether it is likely enough to be used unasked.
    pub is_likely: bool,
    /// What the file says of its numbers, if they need converting: "its heights are in feet".
    pub stated: Option<String>,
    /// What had to be assumed. It matters only where the artist has not said what the numbers mean.
    pub guesses: Vec<Notice>,
}

/// What programs write for a hole without declaring it. −32,768 is left to the node, whose default it is.
const USUAL_HOLE_MARKS: [f32; 4] = [-9999.0, -32_767.0, -99_999.0, -999_999.0];
/// Such a mark is no depth if all the other numbers lie this far above it.
const LEAST_GAP_ABOVE_A_MARK: f32 = 1000.0;
/// No ground is higher, so whole numbers that go past this are not metres.
const HIGHEST_GROUND_M: f32 = 9000.0;
/// Ground from an encoded tile lies within this of sea level. Past it, the encoding is the wrong one.
const FARTHEST_GROUND_M: f32 = 12_000.0;

impl Encoding {
    pub const NAMES: [&str; 3] = ["plain", "terrain_rgb", "terrarium"];

    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|known| *known == name)?;
        Some([Self::Plain, Self::TerrainRgb, Self::Terrarium][index])
    }

    fn height(self, raster: &Raster, pixel: usize) -> f32 {
        let packed = || {
            let [red, green, blue] = [0, 1, 2].map(|channel| f64::from(raster.stored(pixel, channel)));
            (red * 256.0 + green) * 256.0 + blue
        };
        match self {
            Self::Plain => raster.stored(pixel, 0),
            Self::TerrainRgb => (packed() / 10.0 - 10_000.0) as f32,
            Self::Terrarium => (packed() / 256.0 - 32_768.0) as f32,
        }
    }
}

pub(super) fn convert(mut raster: Raster, encoding: Encoding) -> Reading<(Raster, Calibration)> {
    let is_encoded = encoding != Encoding::Plain;
    if is_encoded && !(raster.is_colour() && raster.whole_bits == Some(8)) {
        return Err(
            "Terrain-RGB and Terrarium need red, green and blue of 8 bits: its encoding is plain".into()
        );
    }
    let mut heights: Vec<f32> =
        (0..raster.pixel_count()).map(|pixel| encoding.height(&raster, pixel)).collect();
    let mut warnings = raster.survey.placement(raster.size);
    mark_declared_holes(&raster, is_encoded, &mut heights, &mut warnings);

    let calibration = if is_encoded {
        if heights.iter().any(|height| height.abs() > FARTHEST_GROUND_M) {
            let text = "some of its heights are over 12 km from sea level: it may have the other encoding";
            warnings.push(Notice::warning(text).with_remedy(Remedy::Encoding));
        }
        raster.whole_bits = None;
        Calibration::NONE
    } else {
        mark_undeclared_holes(&mut heights, &mut warnings);
        if has_differing_channels(&raster) {
            let text = "its colour channels differ, and only red was read";
            warnings.push(Notice::warning(text).with_remedy(Remedy::Encoding));
        }
        calibration_of(&raster, &heights)
    };
    match heights.iter().filter(|height| !height.is_finite()).count() {
        0 => {}
        count if count == heights.len() => warnings.push(Notice::warning("all of its pixels are holes")),
        count => {
            warnings.push(Notice::note(format!("holes make up {count} of its {} pixels", heights.len())))
        }
    }

    raster.channels = 1;
    raster.samples = Samples::Floats(heights);
    raster.survey.holes = Vec::new();
    raster.warnings.extend(warnings);
    Ok((raster, calibration))
}

fn mark_declared_holes(raster: &Raster, is_encoded: bool, heights: &mut [f32], warnings: &mut Vec<Notice>) {
    let survey = &raster.survey;
    let height_channels = if is_encoded { 3 } else { 1 };
    let is_no_data = |pixel: usize| {
        let Some(mark) = survey.no_data else { return false };
        (0..height_channels).all(|channel| is_nearly(raster.stored(pixel, channel), mark))
    };
    let is_transparent =
        |pixel: usize| raster.alpha_channel().is_some_and(|alpha| raster.stored(pixel, alpha) == 0.0);
    // A painted heightmap may keep anything in its alpha, such as a mask of rock.
    let alpha_marks_holes = is_encoded || !survey.is_empty();

    let mut transparent_heights = 0;
    for (pixel, height) in heights.iter_mut().enumerate() {
        let is_masked = survey.holes.get(pixel) == Some(&true);
        if is_masked || is_no_data(pixel) || (alpha_marks_holes && is_transparent(pixel)) {
            *height = f32::NAN;
        } else if is_transparent(pixel) && !height.is_nan() {
            transparent_heights += 1;
        }
    }
    if transparent_heights > 0 {
        warnings.push(Notice::note(format!(
            "its alpha was ignored, so the transparent pixels, {transparent_heights} in all, are not holes"
        )));
    }
}

/// The mark is kept as text, often with too few digits to give the same float back. GDAL allows as much as this.
fn is_nearly(value: f32, mark: f32) -> bool {
    value == mark || (mark.is_finite() && (value - mark).abs() < 4.0 * f32::EPSILON * mark.abs())
}

fn mark_undeclared_holes(heights: &mut [f32], warnings: &mut Vec<Notice>) {
    for mark in USUAL_HOLE_MARKS {
        let is_near_the_mark =
            |height: &f32| *height != mark && (height - mark).abs() < LEAST_GAP_ABOVE_A_MARK;
        if !heights.contains(&mark) || heights.iter().any(is_near_the_mark) {
            continue;
        }
        for height in heights.iter_mut().filter(|height| **height == mark) {
            *height = f32::NAN;
        }
        warnings.push(Notice::note(format!(
            "{mark} was taken to mark its holes, though the file does not say so"
        )));
    }
}

/// Gaea and others fill red alone, which leaves no doubt.
fn has_differing_channels(raster: &Raster) -> bool {
    if !raster.is_colour() {
        return false;
    }
    let colours =
        || (0..raster.pixel_count()).map(|pixel| [0, 1, 2].map(|channel| raster.stored(pixel, channel)));
    let is_grey = colours().all(|[red, green, blue]| red.is_nan() || (red == green && red == blue));
    let is_red = colours().all(|[_, green, blue]| green == 0.0 && blue == 0.0);
    !is_grey && !is_red
}

impl Calibration {
    pub(super) const NONE: Self =
        Self { scale: 1.0, offset: 0.0, is_likely: false, stated: None, guesses: Vec::new() };
}

fn calibration_of(raster: &Raster, heights: &[f32]) -> Calibration {
    let survey = &raster.survey;
    let scale = survey.scale.unwrap_or(1.0);
    let offset = survey.offset.unwrap_or(0.0);
    let unit = survey.height_unit.unwrap_or(METRE);
    let metres_per_unit = if survey.holds_depths { -unit.metres } else { unit.metres };
    let mut calibration = Calibration {
        scale: f64::from(raster.white()) * scale * metres_per_unit,
        offset: offset * metres_per_unit,
        ..Calibration::NONE
    };

    let is_rescaled = scale != 1.0 || offset != 0.0;
    let is_whole = raster.whole_bits.is_some();
    let what = if survey.holds_depths { "depths" } else { "heights" };
    let greatest = heights.iter().copied().fold(0.0, f32::max);
    // A survey that was stretched from black to white for a game engine often keeps its tags.
    let is_stretched =
        is_whole && (greatest == raster.white() || greatest * unit.metres as f32 > HIGHEST_GROUND_M);

    if is_rescaled {
        calibration.is_likely = true;
        calibration.stated =
            Some(format!("its {what} are its numbers × {scale} + {offset}, in {}", unit.plural));
    } else if is_stretched && !survey.is_empty() {
        calibration.guesses.push(Notice::warning(format!(
            "its whole numbers reach {greatest}, so they were taken as shades from black to white, and not as {}",
            unit.plural
        )));
    } else if metres_per_unit != 1.0 || (is_whole && survey.height_unit.is_some()) {
        calibration.is_likely = true;
        calibration.stated = Some(format!("its numbers are {what} in {}", unit.plural));
    } else if is_whole && !survey.is_empty() && !raster.is_colour() {
        calibration.is_likely = true;
        calibration.guesses.push(Notice::note("it is a survey, so its whole numbers were taken as metres"));
    }

    if let (None, Some(MapUnit::Metres(metres))) = (survey.height_unit, survey.map_unit)
        && metres != 1.0
    {
        calibration.guesses.push(Notice::warning(format!(
            "it names no unit for its heights, so they were taken as metres, but its map is in {} of {metres:.4} m",
            Unit::from_size(metres).plural
        )));
    }
    calibration
}
