//! Reads the lines, words and numbers of a file that is text, binary or both, and says where it goes wrong.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::Display;

use super::Reading;

pub(super) const TRUNCATED: &str = "it ends early: it is truncated, or its header overstates its count";

/// How numbers are written. Headers are text in every encoding.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

/// A type of number, with its size in bytes.
#[derive(Clone, Copy)]
pub(super) enum NumberType {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl NumberType {
    /// By its name in PLY, legacy VTK or VTK's XML, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Some(match name.strip_prefix("vtktype").unwrap_or(&name) {
            "int8" | "char" | "signed_char" => Self::Signed(1),
            "uint8" | "uchar" | "unsigned_char" => Self::Unsigned(1),
            "int16" | "short" => Self::Signed(2),
            "uint16" | "ushort" | "unsigned_short" => Self::Unsigned(2),
            // VTK's legacy writer narrows its 64-bit ids to 32 bits.
            "int32" | "int" | "vtkidtype" => Self::Signed(4),
            "uint32" | "uint" | "unsigned_int" => Self::Unsigned(4),
            "int64" | "long" => Self::Signed(8),
            "uint64" | "unsigned_long" => Self::Unsigned(8),
            "float32" | "float" => Self::Float(4),
            "float64" | "double" => Self::Float(8),
            _ => return None,
        })
    }

    pub fn size(self) -> usize {
        let (Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        size
    }
}

pub(super) fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A number as text, or the reason that it is none.
pub(super) fn parse_number<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| {
        let has_decimal_comma = word.replacen(',', ".", 1).parse::<f64>().is_ok() && !word.ends_with(',');
        if has_decimal_comma {
            format!("`{word:.24}` has a decimal comma: export the file with decimal points")
        } else {
            format!("`{word:.24}` is not a number")
        }
    })
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
    /// Where the last line or word began, which is where an error points.
    token_start: usize,
    pub encoding: Encoding,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], encoding: Encoding) -> Self {
        Self { bytes, position: 0, token_start: 0, encoding }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    /// Whether nothing but white space is left.
    pub fn is_at_end(&self) -> bool {
        self.rest().trim_ascii_start().is_empty()
    }

    /// The cause, with the place of the last line or word.
    pub fn error(&self, cause: impl Display) -> Box<dyn Error> {
        if self.encoding != Encoding::Text {
            return format!("byte {}: {cause}", self.token_start).into();
        }
        let mut before = Self::new(self.bytes, Encoding::Text);
        let mut line = 0;
        while before.position <= self.token_start && before.line().is_ok() {
            line += 1;
        }
        format!("line {line}: {cause}").into()
    }

    pub fn take(&mut self, count: usize) -> Reading<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or(TRUNCATED)?;
        self.position += count;
        Ok(taken)
    }

    /// The rest of the line, which ends in LF, CRLF or CR.
    pub fn line(&mut self) -> Reading<Cow<'a, str>> {
        let rest = self.rest();
        if rest.is_empty() {
            return Err(TRUNCATED.into());
        }
        let length = rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len());
        let ending = match rest[length..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.token_start = self.position;
        self.position += length + ending;
        Ok(String::from_utf8_lossy(&rest[..length]))
    }

    /// The next word, on this line or a later one.
    pub fn word(&mut self) -> Reading<Cow<'a, str>> {
        let rest = self.rest().trim_ascii_start();
        if rest.is_empty() {
            return Err(TRUNCATED.into());
        }
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        self.token_start = self.bytes.len() - rest.len();
        self.position = self.token_start + length;
        Ok(String::from_utf8_lossy(&rest[..length]))
    }

    /// Moves past the next word only if it is `keyword`, in any letter case.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        let is_next = ahead.word().is_ok_and(|word| word.eq_ignore_ascii_case(keyword));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// A word of a header that says how many of something there are.
    pub fn count(&mut self) -> Reading<usize> {
        let word = self.word()?;
        word.parse().map_err(|_| self.error(format_args!("`{word:.24}` is not a count")))
    }

    pub fn number_or_nan(&mut self, number_type: NumberType) -> Reading<f64> {
        if self.encoding == Encoding::Text {
            return Ok(self.word()?.parse().unwrap_or(f64::NAN));
        }
        self.number(number_type)
    }

    pub fn number(&mut self, number_type: NumberType) -> Reading<f64> {
        if self.encoding == Encoding::Text {
            let word = self.word()?;
            return parse_number(&word).map_err(|cause| self.error(cause));
        }
        self.token_start = self.position;
        let bytes = self.take(number_type.size())?;
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = match self.encoding {
            Encoding::BigEndian => bytes.iter().fold(0, append),
            _ => bytes.iter().rev().fold(0, append),
        };
        Ok(match number_type {
            NumberType::Float(4) => f32::from_bits(bits as u32).into(),
            NumberType::Float(_) => f64::from_bits(bits),
            NumberType::Unsigned(_) => bits as f64,
            NumberType::Signed(size) => {
                let unused_bits = 64 - 8 * size;
                ((bits << unused_bits) as i64 >> unused_bits) as f64
            }
        })
    }

    /// A number in the data that says how many of something follow.
    pub fn length(&mut self, number_type: NumberType) -> Reading<usize> {
        let length = self.number(number_type)?;
        if length < 0.0 || length.fract() != 0.0 {
            return Err(self.error(format_args!("`{length}` is not a count")));
        }
        Ok(length as usize)
    }

    /// Passes over numbers without parsing them, so that a `-1.#IND` that nothing needs does no harm.
    pub fn skip(&mut self, number_type: NumberType, count: usize) -> Reading<()> {
        if self.encoding == Encoding::Text {
            for _ in 0..count {
                self.word()?;
            }
        } else {
            self.take(count.saturating_mul(number_type.size()))?;
        }
        Ok(())
    }
}
