//! The triangles of an STL file, in text or in binary (3D Systems, "StereoLithography Interface Specification").
//!
//! Normals are not parsed, since the order of the corners says the same. Text may hold several solids.

use glam::Vec3;

use super::Reading;
use super::cursor::{Cursor, Encoding, NumberType, TRUNCATED, without_byte_order_mark};
use super::triangles::{Corner, Mesh, check_triangle_count};

const TITLE_BYTES: usize = 80;
/// The title and the count of triangles.
const HEADER_BYTES: usize = TITLE_BYTES + 4;
/// A normal, three corners and two spare bytes.
const TRIANGLE_BYTES: usize = 50;
const COORDINATE: NumberType = NumberType::Float(4);

pub(super) fn read_mesh(bytes: &[u8]) -> Reading<Mesh> {
    // Many binary files begin with `solid` too. But text has no zero byte, and any count within our limit has one.
    let is_binary = bytes.iter().take(HEADER_BYTES).any(|&byte| byte == 0);
    if is_binary { read_binary(bytes) } else { read_text(without_byte_order_mark(bytes)) }
}

fn read_corner(cursor: &mut Cursor) -> Reading<Corner> {
    let mut corner = Vec3::ZERO;
    for axis in 0..3 {
        corner[axis] = cursor.number(COORDINATE)? as f32;
    }
    Ok(corner.into())
}

fn read_binary(bytes: &[u8]) -> Reading<Mesh> {
    let mut cursor = Cursor::new(bytes, Encoding::LittleEndian);
    cursor.take(TITLE_BYTES)?;
    let stated = cursor.length(NumberType::Unsigned(4))?;
    let present = cursor.rest().len() / TRIANGLE_BYTES;
    // A writer that streams its triangles can't go back to fill in their count.
    let count = if stated == 0 { present } else { stated };
    check_triangle_count(count)?;
    if count < present && cursor.rest().len().is_multiple_of(TRIANGLE_BYTES) {
        return Err(format!("it has {present} triangles: its header understates its count as {count}").into());
    }
    let mut mesh = Mesh::default();
    for number in 0..count {
        let mut row = Cursor::new(cursor.take(TRIANGLE_BYTES)?, Encoding::LittleEndian);
        row.skip(COORDINATE, 3)?;
        let corners = [read_corner(&mut row)?, read_corner(&mut row)?, read_corner(&mut row)?];
        mesh.add(corners, None).map_err(|cause| format!("triangle {number}: {cause}"))?;
    }
    Ok(mesh)
}

fn read_text(bytes: &[u8]) -> Reading<Mesh> {
    let mut cursor = Cursor::new(bytes, Encoding::Text);
    let mut mesh = Mesh::default();
    let mut is_in_solid = false;
    while !cursor.is_at_end() {
        let keyword = cursor.word()?.to_lowercase();
        if keyword == "facet" {
            let corners = read_facet(&mut cursor)?;
            mesh.add_polygon(&corners, None).map_err(|cause| cursor.error(cause))?;
        } else if keyword.starts_with("solid") {
            is_in_solid = true;
            let _name = cursor.line();
        } else if keyword.starts_with("end") {
            is_in_solid = false;
            let _name = cursor.line();
        } else if keyword == "color" {
            let _color = cursor.line();
        } else {
            return Err(cursor
                .error(format_args!("expected `solid`, `facet` or `endsolid`, and not `{keyword:.24}`")));
        }
    }
    if is_in_solid {
        return Err("it ends before `endsolid`: it is truncated".into());
    }
    Ok(mesh)
}

fn read_facet(cursor: &mut Cursor) -> Reading<Vec<Corner>> {
    // The normal and `outer loop`.
    while !cursor.accept("vertex") {
        if cursor.word()?.eq_ignore_ascii_case("endfacet") {
            return Err(cursor.error("a facet has no vertex"));
        }
    }
    let mut corners = vec![read_corner(cursor)?];
    while cursor.accept("vertex") {
        corners.push(read_corner(cursor)?);
    }
    for expected in ["endloop", "endfacet"] {
        let word = cursor.word()?;
        if cursor.rest().is_empty() {
            return Err(TRUNCATED.into());
        }
        if !word.eq_ignore_ascii_case(expected) {
            return Err(cursor.error(format_args!("expected `{expected}`, and not `{word:.24}`")));
        }
    }
    if corners.len() < 3 {
        return Err(cursor.error("a facet needs three vertices"));
    }
    Ok(corners)
}
