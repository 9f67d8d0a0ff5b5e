//! The vertices of a PLY file, in text or in binary.

use super::Reading;
use super::particles::{Columns, Cursor, Encoding, Number, check_count};

struct Element {
    name: String,
    count: usize,
    properties: Vec<Property>,
}

struct Property {
    name: String,
    /// The type of a list's length.
    length: Option<Number>,
    number: Number,
}

pub(super) fn read(bytes: &[u8]) -> Reading<Columns> {
    let mut cursor = Cursor { rest: bytes, encoding: Encoding::Text };
    let mut columns = Columns::new();
    for element in read_header(&mut cursor)?.iter().filter(|element| !element.properties.is_empty()) {
        let is_kept = element.name == "vertex";
        let mut lists = vec![Vec::new(); element.properties.len()];
        for _ in 0..if is_kept { check_count(element.count)? } else { element.count } {
            for (property, list) in element.properties.iter().zip(&mut lists) {
                let length = property.length.map_or(Ok(1.0), |length| cursor.number(length))?;
                for _ in 0..length as usize {
                    list.extend(
                        Some(cursor.number(property.number)?)
                            .filter(|_| is_kept && property.length.is_none()),
                    );
                }
            }
        }
        let kept =
            element.properties.iter().zip(lists).filter(|(property, _)| is_kept && property.length.is_none());
        columns.extend(kept.map(|(property, list)| (property.name.clone(), list)));
    }
    if !cursor.rest.trim_ascii().is_empty() {
        return Err("it goes on past its last element: its header understates its count".into());
    }
    Ok(columns)
}

fn read_header(cursor: &mut Cursor) -> Reading<Vec<Element>> {
    if cursor.line()? != ["ply"] {
        return Err("it does not begin with `ply`".into());
    }
    let mut elements: Vec<Element> = Vec::new();
    loop {
        let line = cursor.line()?;
        let property = match *line.iter().map(String::as_str).collect::<Vec<_>>() {
            ["end_header"] => return Ok(elements),
            ["format", "binary_little_endian", _] => {
                cursor.encoding = Encoding::LittleEndian;
                continue;
            }
            ["format", "binary_big_endian", _] => {
                cursor.encoding = Encoding::BigEndian;
                continue;
            }
            ["element", name, count] => {
                let count = count.parse().map_err(|_| format!("`{count}` is not a count"))?;
                elements.push(Element { name: name.into(), count, properties: Vec::new() });
                continue;
            }
            ["property", "list", length, number, name] => Property {
                name: name.into(),
                length: Some(Number::named(length)?),
                number: Number::named(number)?,
            },
            ["property", number, name] => {
                Property { name: name.into(), length: None, number: Number::named(number)? }
            }
            _ => continue,
        };
        elements.last_mut().ok_or("a property comes before any element")?.properties.push(property);
    }
}
