//! The points of a classic Houdini BGEO file (version 5), gzipped or not, as Partio writes it.

use std::io::Read;

use super::Reading;
use super::particles::{Columns, Cursor, Encoding, Number, check_count, component_names};

const MAX_UNPACKED_BYTES: u64 = 512 << 20;

pub(super) fn read(packed: &[u8]) -> Reading<Columns> {
    let mut unpacked = Vec::new();
    if packed.starts_with(&[0x1f, 0x8b]) {
        flate2::read::GzDecoder::new(packed).take(MAX_UNPACKED_BYTES).read_to_end(&mut unpacked)?;
    }
    let mut cursor =
        Cursor { rest: if unpacked.is_empty() { packed } else { &unpacked }, encoding: Encoding::BigEndian };
    if cursor.take(5)? != b"BgeoV" {
        return Err("only the classic BGEO format can be read".into());
    }
    let header =
        (0..9).map(|_| Ok(cursor.number(Number::Unsigned(4))? as usize)).collect::<Reading<Vec<_>>>()?;
    let (points, attributes) = (check_count(header[1])?, header[5]);

    let mut fields: Vec<_> =
        ["x", "y", "z", "weight"].map(|name| (name.to_owned(), Number::Float(4), Vec::new())).into();
    for _ in 0..attributes {
        let length = cursor.number(Number::Unsigned(2))? as usize;
        let name = String::from_utf8_lossy(cursor.take(length)?).to_lowercase();
        let width = cursor.number(Number::Unsigned(2))? as usize;
        let number = match cursor.number(Number::Unsigned(4))? as u32 {
            0 | 5 => Number::Float(4),
            1 => Number::Signed(4),
            _ => return Err(format!("its attribute `{name}` is not a number").into()),
        };
        let _defaults = cursor.take(4 * width)?;
        fields.extend(component_names(&name, width)?.into_iter().map(|name| (name, number, Vec::new())));
    }
    for _ in 0..points {
        for (_, number, list) in &mut fields {
            list.push(cursor.number(*number)?);
        }
    }
    Ok(fields.into_iter().map(|(name, _, list)| (name, list)).collect())
}
