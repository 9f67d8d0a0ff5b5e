//! The points of a classic Houdini BGEO file: version 5 of the GPD format, which Partio writes too.
//!
//! Everything is big-endian. A header and the definitions of the points' attributes come first, and then a row for
//! each point. Primitives, groups and the other attributes come after those, and are not looked at.

use super::Reading;
use super::cursor::{Cursor, Encoding, NumberType};
use super::particle_columns::{Columns, attribute_columns, check_count, position_columns};

const MAGIC: &[u8] = b"BgeoV";
const VERSION: usize = 5;

const FLOAT: NumberType = NumberType::Float(4);
const INTEGER: NumberType = NumberType::Signed(4);
const COUNT: NumberType = NumberType::Unsigned(4);

// The types of attribute. An index is how strings are stored: a table of them, and each point's place in it.
const FLOAT_TYPE: usize = 0;
const INTEGER_TYPE: usize = 1;
const INDEX_TYPE: usize = 4;
const VECTOR_TYPE: usize = 5;
/// The bits above these only say what an attribute means.
const TYPE_MASK: usize = 0xffff;

struct Header {
    points: usize,
    point_attributes: usize,
}

struct Attribute {
    number_type: NumberType,
    components: usize,
    /// Those of its first components that are needed.
    columns: Vec<(String, Vec<f64>)>,
}

impl Attribute {
    fn new(number_type: NumberType, components: usize, names: Vec<String>) -> Self {
        Self { number_type, components, columns: names.into_iter().map(|name| (name, Vec::new())).collect() }
    }
}

pub(super) fn is_classic_bgeo(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

pub(super) fn count_particles(bytes: &[u8]) -> Reading<usize> {
    Ok(read_header(&mut Cursor::new(bytes, Encoding::BigEndian))?.points)
}

pub(super) fn read_particles(bytes: &[u8]) -> Reading<Columns> {
    let mut cursor = Cursor::new(bytes, Encoding::BigEndian);
    let header = read_header(&mut cursor)?;
    // A position has a weight as its fourth component.
    let mut attributes = vec![Attribute::new(FLOAT, 4, position_columns())];
    for _ in 0..header.point_attributes {
        attributes.push(read_definition(&mut cursor)?);
    }
    attributes.retain(|attribute| attribute.components > 0);
    for _ in 0..header.points {
        for attribute in &mut attributes {
            for (_, column) in &mut attribute.columns {
                column.push(cursor.number(attribute.number_type)?);
            }
            cursor.skip(attribute.number_type, attribute.components - attribute.columns.len())?;
        }
    }
    Ok(attributes.into_iter().flat_map(|attribute| attribute.columns).collect())
}

fn read_header(cursor: &mut Cursor) -> Reading<Header> {
    if cursor.take(MAGIC.len())? != MAGIC {
        return Err("it does not begin with `BgeoV`".into());
    }
    let version = cursor.length(COUNT)?;
    if version != VERSION {
        return Err(format!(
            "it is version {version} of classic BGEO: save it as .bhclassic, which is version {VERSION}"
        )
        .into());
    }
    let points = check_count(cursor.length(COUNT)?)?;
    // The counts of primitives, point groups and primitive groups.
    cursor.skip(COUNT, 3)?;
    let point_attributes = cursor.length(COUNT)?;
    // The counts of the attributes of vertices, primitives and the whole.
    cursor.skip(COUNT, 3)?;
    Ok(Header { points, point_attributes })
}

fn read_definition(cursor: &mut Cursor) -> Reading<Attribute> {
    let name = String::from_utf8_lossy(read_string(cursor)?);
    let components = read_short_length(cursor)?;
    let number_type = match cursor.length(COUNT)? & TYPE_MASK {
        FLOAT_TYPE | VECTOR_TYPE => FLOAT,
        INTEGER_TYPE => INTEGER,
        INDEX_TYPE => {
            for _ in 0..cursor.length(COUNT)? {
                read_string(cursor)?;
            }
            return Ok(Attribute::new(INTEGER, components, Vec::new()));
        }
        other => {
            let cause = format!(
                "its attribute `{name:.40}` is of type {other}, whose size is not known: delete it before exporting"
            );
            return Err(cursor.error(cause));
        }
    };
    // Its default value.
    cursor.skip(number_type, components)?;
    Ok(Attribute::new(number_type, components, attribute_columns(&name, components)))
}

fn read_string<'a>(cursor: &mut Cursor<'a>) -> Reading<&'a [u8]> {
    let length = read_short_length(cursor)?;
    cursor.take(length)
}

/// A length is 16 bits, or else 16 bits that are all set and then 32.
fn read_short_length(cursor: &mut Cursor) -> Reading<usize> {
    let length = cursor.length(NumberType::Unsigned(2))?;
    if length == usize::from(u16::MAX) { cursor.length(COUNT) } else { Ok(length) }
}
