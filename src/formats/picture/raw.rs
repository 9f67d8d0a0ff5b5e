//! Heightmaps with no header: raw files, whose layout must be told or worked out, and SRTM's `.hgt` tiles.

use glam::DVec2;

use super::Reading;
use super::raster::{Notice, Raster, Samples, check_size};
use super::survey::{METRE, MapUnit, Transform};

/// Each part is `None` or "auto" where it is left to be worked out.
#[derive(Clone, Debug, Default)]
pub(crate) struct RawLayout {
    pub width: Option<usize>,
    /// The name of one of `NUMBERS`.
    pub number: String,
    /// "little" or "big".
    pub byte_order: String,
    /// The names of the inputs that give the width and the number.
    pub inputs: Option<[String; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
struct Number {
    name: &'static str,
    bytes: usize,
    /// The extension that implies it.
    extension: Option<&'static str>,
}

const U8: Number = Number { name: "u8", bytes: 1, extension: Some("r8") };
const U16: Number = Number { name: "u16", bytes: 2, extension: Some("r16") };
const F32: Number = Number { name: "f32", bytes: 4, extension: Some("r32") };
const F16: Number = Number { name: "f16", bytes: 2, extension: None };
const NUMBERS: [Number; 4] = [U8, U16, F32, F16];

/// The most pairs of neighbours that are compared to find the byte order.
const ROUGHNESS_PAIRS: usize = 100_000;

/// By NASA's SRTM user guide, a tile is big-endian `i16` metres from its north-west corner, and this marks a void.
const HGT_VOID: i16 = -32_768;
/// Beyond 50° of latitude, some one-second tiles have half as many columns.
const HGT_NARROW_TILE: [usize; 2] = [1801, 3601];

impl RawLayout {
    pub(super) fn read(&self, bytes: &[u8], extension: &str) -> Reading<Raster> {
        let (number, size) = self.settle(bytes.len(), extension)?;
        check_size(size)?;
        let decode = |is_big_endian: bool| Raster::new(size, 1, samples(bytes, number, is_big_endian));
        if number == U8 || matches!(self.byte_order.as_str(), "little" | "big") {
            return decode(self.byte_order == "big");
        }
        let little = decode(false)?;
        let big = decode(true)?;
        let (mut raster, order) =
            if roughness(&big) < roughness(&little) { (big, "big") } else { (little, "little") };
        let guess = format!("read as {}, {order}-endian, which is the smoother", number.name);
        raster.warnings.push(Notice::note(guess));
        Ok(raster)
    }

    /// The one type of number and size that fill `length` bytes.
    fn settle(&self, length: usize, extension: &str) -> Result<(Number, [usize; 2]), String> {
        let told = NUMBERS.into_iter().find(|number| number.name == self.number);
        let implied = NUMBERS.into_iter().find(|number| number.extension == Some(extension));
        let candidates = told.or(implied).map_or(vec![U8, U16, F32], |number| vec![number]);
        let mut fits: Vec<_> =
            candidates.iter().filter_map(|&number| Some((number, self.size_of(length, number)?))).collect();
        let is_square = |(_, [width, height]): &(Number, [usize; 2])| width == height;
        if fits.iter().any(is_square) {
            fits.retain(is_square);
        }

        let advice = match &self.inputs {
            Some([width, number]) => format!("set `{width}` and `{number}`"),
            None => "save it as a PNG, TIFF or EXR".to_owned(),
        };
        let names = candidates.iter().map(|number| number.name).collect::<Vec<_>>().join(" or ");
        match (fits.as_slice(), self.width) {
            ([only], _) => Ok(*only),
            ([], None) => Err(format!(
                "its {length} bytes make no square of {names}: it is truncated, or else {advice}"
            )),
            ([], Some(width)) => Err(format!(
                "its {length} bytes make no whole rows of {width} {names}: it is truncated, or else {advice}"
            )),
            _ => {
                let options = fits
                    .iter()
                    .map(|(number, [width, height])| format!("{width} × {height} of {}", number.name));
                Err(format!("it could be {}: {advice}", options.collect::<Vec<_>>().join(" or ")))
            }
        }
    }

    /// `None` if such numbers make no whole rows, or no square where no width is told.
    fn size_of(&self, length: usize, number: Number) -> Option<[usize; 2]> {
        let count = length / number.bytes;
        let width = self.width.unwrap_or(count.isqrt());
        let height = count.checked_div(width)?;
        let fills_the_file = width * height * number.bytes == length;
        (fills_the_file && (self.width.is_some() || width == height)).then_some([width, height])
    }
}

fn samples(bytes: &[u8], number: Number, is_big_endian: bool) -> Samples {
    let word = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let float = if is_big_endian { f32::from_be_bytes } else { f32::from_le_bytes };
    let words = bytes.as_chunks().0.iter().map(|pair| word(*pair));
    if number == U8 {
        Samples::Bytes(bytes.to_vec())
    } else if number == U16 {
        Samples::Words(words.collect())
    } else if number == F16 {
        Samples::Floats(words.map(|bits| half::f16::from_bits(bits).into()).collect())
    } else {
        Samples::Floats(bytes.as_chunks().0.iter().map(|four| float(*four)).collect())
    }
}

/// How much neighbours differ. Floats are judged by their bits, since swapped ones can all be tiny.
fn roughness(raster: &Raster) -> u64 {
    let level = |pixel: usize| match raster.whole_bits {
        Some(_) => raster.stored(pixel, 0) as u32,
        None => raster.stored(pixel, 0).abs().to_bits(),
    };
    let count = raster.pixel_count();
    let pixels = (1..count).step_by(count / ROUGHNESS_PAIRS + 1);
    pixels.map(|pixel| u64::from(level(pixel).abs_diff(level(pixel - 1)))).sum()
}

/// `name` is the file's, such as `N37W123.hgt`, which alone says where the tile lies.
pub(super) fn read_hgt(bytes: &[u8], name: &str) -> Reading<Raster> {
    let count = bytes.len() / size_of::<i16>();
    let is_narrow = count == HGT_NARROW_TILE[0] * HGT_NARROW_TILE[1];
    let size = if is_narrow { HGT_NARROW_TILE } else { [count.isqrt(); 2] };
    if size[0] < 2 || size[0] * size[1] * size_of::<i16>() != bytes.len() {
        let length = bytes.len();
        return Err(format!("it is truncated: its {length} bytes make no square of 16-bit heights").into());
    }
    let heights = bytes.as_chunks().0.iter().map(|pair| f32::from(i16::from_be_bytes(*pair)));
    let mut raster = Raster::new(size, 1, Samples::Floats(heights.collect()))?;
    raster.survey.no_data = Some(HGT_VOID.into());
    raster.survey.height_unit = Some(METRE);
    if let Some(south_west) = tile_corner(name) {
        // The outer samples lie on the tile's edges, one degree apart.
        let cell = 1.0 / DVec2::from(size.map(|side| (side - 1) as f64));
        let north_west = south_west + DVec2::new(-cell.x / 2.0, 1.0 + cell.y / 2.0);
        raster.survey.transform = Some(Transform::north_up(north_west, cell));
        raster.survey.map_unit = Some(MapUnit::Degrees);
    }
    Ok(raster)
}

/// The longitude and latitude in a name such as `N37W123`.
fn tile_corner(name: &str) -> Option<DVec2> {
    let name = name.to_ascii_uppercase();
    let degrees = |part: &str, [positive, negative]: [char; 2]| {
        let number = f64::from(part.get(1..)?.parse::<u8>().ok()?);
        match part.chars().next()? {
            letter if letter == positive => Some(number),
            letter if letter == negative => Some(-number),
            _ => None,
        }
    };
    let latitude = degrees(name.get(..3)?, ['N', 'S'])?;
    let longitude = degrees(name.get(3..7)?, ['E', 'W'])?;
    Some(DVec2::new(longitude, latitude))
}
