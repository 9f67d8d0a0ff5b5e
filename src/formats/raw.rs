//! Heightmaps with no header, whose layout must be told or worked out.

use std::path::Path;

use super::Reading;
use super::picture::{Picture, Samples, check_size};

/// Each part is `None` or "auto" where it is left to be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RawLayout {
    pub width: Option<usize>,
    /// One of `NUMBERS`.
    pub number: String,
    /// "little" or "big".
    pub byte_order: String,
    /// The names of the inputs that give the width and the number.
    pub inputs: Option<[String; 2]>,
}

/// A type of number, its bytes, and the extension that implies it.
const NUMBERS: [(&str, usize, &str); 4] =
    [("u8", 1, "r8"), ("u16", 2, "r16"), ("f32", 4, "r32"), ("f16", 2, "")];

impl RawLayout {
    pub(super) fn read(&self, path: &Path, extension: &str) -> Reading<Picture> {
        let (number, size) = self.settle(path.metadata()?.len() as usize, extension)?;
        check_size(size)?;
        let bytes = std::fs::read(path)?;
        let decode = |is_big: bool| Picture::new(size, 1, samples(&bytes, number, is_big));
        if number == "u8" || matches!(self.byte_order.as_str(), "little" | "big") {
            return decode(self.byte_order == "big");
        }
        let (little, big) = (decode(false)?, decode(true)?);
        let (mut picture, order) =
            if roughness(&big) < roughness(&little) { (big, "big") } else { (little, "little") };
        picture.guess = Some(format!("read as {number}, {order}-endian, which is the smoother"));
        Ok(picture)
    }

    fn settle(&self, length: usize, extension: &str) -> Result<(&'static str, [usize; 2]), String> {
        let told = NUMBERS.iter().position(|number| number.0 == self.number);
        let told = told.or_else(|| NUMBERS.iter().position(|number| number.2 == extension));
        let candidates = told.map_or(&NUMBERS[..3], |index| &NUMBERS[index..=index]);
        let fit = |&(name, bytes, _): &(&'static str, usize, &str)| {
            let width = self.width.unwrap_or((length / bytes).isqrt());
            let height =
                length.checked_div(bytes * width).filter(|height| height * width * bytes == length)?;
            (self.width.is_some() || height == width).then_some((name, [width, height]))
        };
        let mut fits: Vec<_> = candidates.iter().filter_map(fit).collect();
        if fits.iter().any(|(_, [width, height])| width == height) {
            fits.retain(|(_, [width, height])| width == height);
        }
        let advice = match &self.inputs {
            Some([width, number]) => format!("set `{width}` and `{number}`"),
            None => "save it as a PNG, TIFF or EXR".to_owned(),
        };
        let options = fits.iter().map(|(name, [width, height])| format!("{width} × {height} of {name}"));
        let names = candidates.iter().map(|number| number.0).collect::<Vec<_>>().join(" or ");
        Err(match (fits.as_slice(), self.width) {
            ([only], _) => return Ok(*only),
            ([], None) => {
                format!("its {length} bytes make no square of {names}: it is truncated, or else {advice}")
            }
            ([], Some(width)) => format!(
                "its {length} bytes make no whole rows of {width} {names}: it is truncated, or else {advice}"
            ),
            _ => format!("it could be {}: {advice}", options.collect::<Vec<_>>().join(" or ")),
        })
    }
}

fn samples(bytes: &[u8], number: &str, is_big: bool) -> Samples {
    let word = if is_big { u16::from_be_bytes } else { u16::from_le_bytes };
    let float = if is_big { f32::from_be_bytes } else { f32::from_le_bytes };
    let words = bytes.as_chunks().0.iter().map(|pair| word(*pair));
    match number {
        "u8" => Samples::Bytes(bytes.to_vec()),
        "u16" => Samples::Words(words.collect()),
        "f16" => Samples::Floats(words.map(|bits| half::f16::from_bits(bits).into()).collect()),
        _ => Samples::Floats(bytes.as_chunks().0.iter().map(|four| float(*four)).collect()),
    }
}

/// How much neighbours differ. Floats are judged by their bits, since swapped ones can all be tiny.
fn roughness(picture: &Picture) -> u64 {
    let count = (picture.size[0] * picture.size[1]) as usize;
    let level = |index: usize| match (picture.pixel(index)[0], picture.whole_bits()) {
        (value, Some(_)) => (value * 65_535.0) as u32,
        (value, None) => value.abs().to_bits(),
    };
    (1..count)
        .step_by(count / 100_000 + 1)
        .map(|index| u64::from(level(index).abs_diff(level(index - 1))))
        .sum()
}
