//! PLY files (Turk, "The PLY Polygon File Format"), in text or in binary, as particles or as a mesh.
//!
//! A header lists elements, such as `vertex` and `face`, each with a count and properties. Their rows follow in
//! the same order.

use glam::Vec3;

use super::Reading;
use super::cursor::{Cursor, Encoding, NumberType, without_byte_order_mark};
use super::particle_columns::{Columns, check_count, is_attribute_column, is_position_column};
use super::surface::{Attributes, from_display};
use super::triangles::{Corner, Mesh, check_triangle_count, strip};

/// Both spellings are common.
const INDEX_LIST_NAMES: [&str; 2] = ["vertex_indices", "vertex_index"];
const NORMAL_NAMES: [&str; 3] = ["nx", "ny", "nz"];
const COLOR_NAMES: [&str; 3] = ["red", "green", "blue"];
/// Ends a strip in a `tristrips` element.
const STRIP_RESTART: f64 = -1.0;

struct Element {
    name: String,
    count: usize,
    properties: Vec<Property>,
}

struct Property {
    name: String,
    /// The type of the length that a list begins with. `None` for a single number.
    length_type: Option<NumberType>,
    number_type: NumberType,
}

/// What a property holds in all of its element's rows.
#[derive(Clone, Default)]
struct Values {
    numbers: Vec<f64>,
    /// For a list, how many of the numbers each row has.
    lengths: Vec<usize>,
}

pub(super) fn is_ply(head: &[u8]) -> bool {
    Cursor::new(head, Encoding::Text).accept("ply")
}

pub(super) fn count_particles(bytes: &[u8]) -> Reading<usize> {
    let (elements, _) = read_header(bytes)?;
    check_count(elements[vertex_element(&elements)?].count)
}

pub(super) fn read_particles(bytes: &[u8]) -> Reading<Columns> {
    let (elements, mut cursor) = read_header(bytes)?;
    let vertices = vertex_element(&elements)?;
    check_count(elements[vertices].count)?;
    let mut columns = Columns::new();
    for (index, element) in elements.iter().enumerate() {
        let is_needed = |property: &Property| {
            let is_known = is_position_column(&property.name) || is_attribute_column(&property.name);
            index == vertices && property.length_type.is_none() && is_known
        };
        for (name, values) in read_element(&mut cursor, element, is_needed)? {
            columns.insert(name.to_owned(), values.numbers);
        }
    }
    check_end(&cursor)?;
    Ok(columns)
}

pub(super) fn read_mesh(bytes: &[u8]) -> Reading<Mesh> {
    let (elements, mut cursor) = read_header(bytes)?;
    let vertices = vertex_element(&elements)?;
    let mut positions = Vec::new();
    let mut faces = Values::default();
    let mut strips = Values::default();
    for (index, element) in elements.iter().enumerate() {
        match element.name.as_str() {
            "vertex" if index == vertices => positions = read_corners(&mut cursor, element)?,
            "face" => faces = read_indices(&mut cursor, element)?,
            "tristrips" => strips = read_indices(&mut cursor, element)?,
            _ => drop(read_element(&mut cursor, element, |_| false)?),
        }
    }
    check_end(&cursor)?;
    if faces.lengths.is_empty() && strips.lengths.is_empty() {
        return Err("it has points but no faces: play it with Liquid Cache or Particle Cache".into());
    }

    let corners = |indices: &[f64]| -> Reading<Vec<Corner>> {
        let corner = |&index: &f64| match positions.get(index as usize) {
            Some(&position) if index >= 0.0 => Ok(position),
            _ => Err(format!("it names vertex {index}, but there are {}", positions.len()).into()),
        };
        indices.iter().map(corner).collect()
    };
    let mut mesh = Mesh::default();
    for (number, face) in faces.rows().enumerate() {
        let added = corners(face).and_then(|corners| mesh.add_polygon(&corners, None));
        added.map_err(|cause| format!("face {number}: {cause}"))?;
    }
    for (number, indices) in
        strips.rows().flat_map(|row| row.split(|&index| index == STRIP_RESTART)).enumerate()
    {
        let added = corners(indices)
            .and_then(|corners| strip(&corners).try_for_each(|triangle| mesh.add(triangle, None)));
        added.map_err(|cause| format!("strip {number}: {cause}"))?;
    }
    Ok(mesh)
}

impl Values {
    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        let mut start = 0;
        self.lengths.iter().map(move |length| {
            start += length;
            &self.numbers[start - length..start]
        })
    }
}

fn read_corners(cursor: &mut Cursor, element: &Element) -> Reading<Vec<Corner>> {
    let names = [["x", "y", "z"], NORMAL_NAMES, COLOR_NAMES];
    let is_needed = |property: &Property| {
        property.length_type.is_none() && names.as_flattened().contains(&property.name.as_str())
    };
    let read = read_element(cursor, element, is_needed)?;
    let [positions, normals, colors] = names.map(|axes| {
        let [x, y, z] = axes.map(|axis| Some(&read.iter().find(|(name, _)| *name == axis)?.1.numbers));
        let columns = [x?, y?, z?];
        Some(move |row: usize| Vec3::from_array(columns.map(|numbers| numbers[row] as f32)))
    });
    let positions = positions.ok_or("it has no x, y and z")?;
    let white =
        match element.properties.iter().find(|property| property.name == "red").map(|it| it.number_type) {
            Some(NumberType::Unsigned(1)) => f32::from(u8::MAX),
            Some(NumberType::Unsigned(2)) => f32::from(u16::MAX),
            _ => 1.0,
        };
    let corner = |row| {
        let color = colors.map(|colors| from_display(colors(row) / white));
        Corner {
            position: positions(row),
            attributes: Attributes::new(normals.map(|it| it(row)), None, color),
        }
    };
    Ok((0..element.count).map(corner).collect())
}

fn read_indices(cursor: &mut Cursor, element: &Element) -> Reading<Values> {
    check_triangle_count(element.count)?;
    let is_needed = |property: &Property| {
        property.length_type.is_some() && INDEX_LIST_NAMES.contains(&property.name.as_str())
    };
    match read_element(cursor, element, is_needed)?.pop() {
        Some((_, indices)) => Ok(indices),
        None if element.count == 0 => Ok(Values::default()),
        None => Err(format!("its element `{}` has no list `vertex_indices`", element.name).into()),
    }
}

/// The properties that are needed, by name. The others are skipped.
fn read_element<'a>(
    cursor: &mut Cursor,
    element: &'a Element,
    is_needed: impl Fn(&Property) -> bool,
) -> Reading<Vec<(&'a str, Values)>> {
    if element.properties.is_empty() {
        return Ok(Vec::new());
    }
    let mut kept: Vec<Option<Values>> =
        element.properties.iter().map(|property| is_needed(property).then(Values::default)).collect();
    for _ in 0..element.count {
        for (property, values) in element.properties.iter().zip(&mut kept) {
            let length = match property.length_type {
                Some(length_type) => cursor.length(length_type)?,
                None => 1,
            };
            let Some(values) = values else {
                cursor.skip(property.number_type, length)?;
                continue;
            };
            // Writers print a broken normal in many ways, and a mesh can do without it.
            let is_dispensable = [NORMAL_NAMES, COLOR_NAMES].as_flattened().contains(&property.name.as_str());
            let read = if is_dispensable { Cursor::number_or_nan } else { Cursor::number };
            for _ in 0..length {
                values.numbers.push(read(cursor, property.number_type)?);
            }
            if property.length_type.is_some() {
                values.lengths.push(length);
            }
        }
    }
    let named = element.properties.iter().zip(kept);
    Ok(named.filter_map(|(property, values)| Some((property.name.as_str(), values?))).collect())
}

fn check_end(cursor: &Cursor) -> Reading<()> {
    if !cursor.is_at_end() {
        return Err("it goes on past its last element: its header understates its count".into());
    }
    Ok(())
}

fn vertex_element(elements: &[Element]) -> Reading<usize> {
    Ok(elements.iter().position(|element| element.name == "vertex").ok_or("it has no element `vertex`")?)
}

/// The elements, and a cursor at the first row.
fn read_header(bytes: &[u8]) -> Reading<(Vec<Element>, Cursor<'_>)> {
    let mut cursor = Cursor::new(without_byte_order_mark(bytes), Encoding::Text);
    if !cursor.accept("ply") {
        return Err("it does not begin with `ply`".into());
    }
    let mut encoding = Encoding::Text;
    let mut elements: Vec<Element> = Vec::new();
    loop {
        let line = cursor.line()?.to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["end_header"] => break,
            ["format", "ascii", ..] => encoding = Encoding::Text,
            ["format", "binary_little_endian", ..] => encoding = Encoding::LittleEndian,
            ["format", "binary_big_endian", ..] => encoding = Encoding::BigEndian,
            ["element", name, count] => {
                let count =
                    count.parse().map_err(|_| cursor.error(format_args!("`{count:.24}` is not a count")))?;
                elements.push(Element { name: name.into(), count, properties: Vec::new() });
            }
            ["property", ref words @ ..] => {
                let property = parse_property(words).map_err(|cause| cursor.error(cause))?;
                let element =
                    elements.last_mut().ok_or_else(|| cursor.error("a property comes before any element"))?;
                element.properties.push(property);
            }
            [keyword @ ("format" | "element"), ..] => {
                return Err(cursor.error(format_args!("`{line:.60}` is not a PLY {keyword}")));
            }
            // Comments, `obj_info`, and whatever else writers put here.
            _ => {}
        }
    }
    cursor.encoding = encoding;
    Ok((elements, cursor))
}

/// The words after `property`. Programs that let artists name attributes write names with spaces.
fn parse_property(words: &[&str]) -> Reading<Property> {
    let named =
        |name: &str| NumberType::named(name).ok_or_else(|| format!("`{name:.24}` is no type of number"));
    let (length_type, number_type, name) = match words {
        ["list", length_type, number_type, name @ ..] => {
            (Some(named(length_type)?), named(number_type)?, name)
        }
        [number_type, name @ ..] => (None, named(number_type)?, name),
        [] => return Err("a property has no type".into()),
    };
    Ok(Property { name: name.join(" "), length_type, number_type })
}
