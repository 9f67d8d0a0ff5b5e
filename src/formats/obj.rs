//! The faces of a Wavefront OBJ file (Advanced Visualizer manual, appendix B1).
//!
//! Only `v` and `f` statements can refuse a mesh. A normal or a texture coordinate that makes no sense is left out.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};

use super::Reading;
use super::cursor::{Cursor, Encoding, parse_number, without_byte_order_mark};
use super::mtl::MaterialReader;
use super::surface::{Attributes, LoadFile, from_display};
use super::triangles::{Corner, Mesh, check_triangle_count};

#[derive(Default)]
struct Statements {
    positions: Vec<Vec3>,
    /// One for each position.
    colors: Vec<Option<Vec4>>,
    coordinates: Vec<Option<Vec2>>,
    normals: Vec<Option<Vec3>>,
    /// The corners of all the faces. A face may come before its vertices.
    indices: Vec<Indices>,
    /// What follows each `mtllib`, and each `usemtl`.
    libraries: Vec<String>,
    material_names: Vec<String>,
    faces: Vec<Face>,
    triangle_count: usize,
    has_free_form_surfaces: bool,
}

struct Face {
    line: usize,
    corners: std::ops::Range<usize>,
    /// A place in `material_names`.
    material: Option<usize>,
}

/// Places in the lists of `Statements`.
struct Indices {
    position: usize,
    coordinates: Option<u32>,
    normal: Option<u32>,
}

pub(super) fn read_mesh(bytes: &[u8], load_file: LoadFile) -> Reading<Mesh> {
    let statements = Statements::parse(bytes)?;
    if statements.faces.is_empty() && statements.has_free_form_surfaces {
        return Err("it has only NURBS surfaces: export them as polygons".into());
    }
    let mut reader = MaterialReader::new(load_file);
    statements.libraries.iter().for_each(|names| reader.add_libraries(names));
    let mut known = BTreeMap::new();
    let material = |name| *known.entry(name).or_insert_with(|| reader.add_material(name));
    let materials: Vec<_> = statements.material_names.iter().map(String::as_str).map(material).collect();

    let mut mesh = Mesh::default();
    for face in &statements.faces {
        let material = face.material.and_then(|at| materials[at]);
        let added = statements.corners(face).and_then(|corners| mesh.add_polygon(&corners, material));
        added.map_err(|cause| format!("line {}: {cause}", face.line))?;
    }
    mesh.materials = reader.materials;
    Ok(mesh)
}

impl Statements {
    fn parse(bytes: &[u8]) -> Reading<Self> {
        let mut statements = Self::default();
        let mut cursor = Cursor::new(without_byte_order_mark(bytes), Encoding::Text);
        let mut lines = std::iter::from_fn(|| cursor.line().ok()).zip(1..);
        while let Some((mut text, line)) = lines.next() {
            // A backslash continues a statement. After a comment or a name it is more likely to end a Windows path.
            let is_needed = matches!(text.split_whitespace().next(), Some("v" | "f" | "v\\" | "f\\"));
            if is_needed {
                let mut length = without_comment(&text).trim_end().len();
                while text[..length].ends_with('\\') {
                    let next = lines.next().map(|(next, _)| next).unwrap_or_default();
                    let joined = text.to_mut();
                    joined.truncate(length - 1);
                    joined.push(' ');
                    joined.push_str(without_comment(&next).trim_end());
                    length = joined.len();
                }
            }
            statements.add(without_comment(&text), line).map_err(|cause| format!("line {line}: {cause}"))?;
        }
        Ok(statements)
    }

    fn add(&mut self, statement: &str, line: usize) -> Reading<()> {
        let mut words = statement.split_whitespace();
        match words.next().unwrap_or_default() {
            // A weight or a colour may follow the position.
            "v" => {
                let mut position = Vec3::ZERO;
                for axis in 0..3 {
                    position[axis] = parse_number(words.next().ok_or("a vertex needs three numbers")?)?;
                }
                self.positions.push(position);
                self.colors.push(numbers(words).map(|color| from_display(color.into())));
            }
            // Its V runs up the picture.
            "vt" => self.coordinates.push(numbers(words).map(|[u, v]| Vec2::new(u, 1.0 - v))),
            "vn" => self.normals.push(numbers(words).map(Vec3::from_array)),
            keyword @ ("mtllib" | "usemtl") => {
                let names = if keyword == "mtllib" { &mut self.libraries } else { &mut self.material_names };
                names.push(statement.trim_start()[keyword.len()..].trim().to_owned());
            }
            "f" => {
                let start = self.indices.len();
                for word in words {
                    self.indices.push(self.indices_of(word)?);
                }
                let corners = start..self.indices.len();
                self.triangle_count += corners.len().saturating_sub(2);
                check_triangle_count(self.triangle_count)?;
                self.faces.push(Face { line, corners, material: self.material_names.len().checked_sub(1) });
            }
            "surf" => self.has_free_form_surfaces = true,
            // To skip a vertex that lacks its space would shift every later one.
            word if is_run_together(word) => {
                return Err(format!("`{word:.24}` needs a space after its first letter").into());
            }
            _ => {}
        }
        Ok(())
    }

    /// A corner is `vertex/texture/normal`. Vertices count from 1, or back from the latest if negative.
    fn indices_of(&self, corner: &str) -> Reading<Indices> {
        let optional = |part: usize, count: usize| match corner.split('/').nth(part)?.parse::<i32>().ok()? {
            number @ 1.. => Some(number.unsigned_abs() - 1),
            number => (count as u32).checked_add_signed(number),
        };
        Ok(Indices {
            position: self.index(corner)?,
            coordinates: optional(1, self.coordinates.len()),
            normal: optional(2, self.normals.len()),
        })
    }

    fn index(&self, corner: &str) -> Reading<usize> {
        let vertex = corner.split('/').next().unwrap_or_default();
        let number: isize =
            vertex.parse().map_err(|_| format!("`{corner:.24}` is not the number of a vertex"))?;
        match number {
            0 => Err("a face names vertex 0, but vertices count from 1".into()),
            1.. => Ok(number.unsigned_abs() - 1),
            _ => self.positions.len().checked_add_signed(number).ok_or_else(|| {
                format!("a face names vertex {number}, but only {} come before it", self.positions.len())
                    .into()
            }),
        }
    }

    fn corners(&self, face: &Face) -> Reading<Vec<Corner>> {
        let corner = |indices: &Indices| {
            let index = indices.position;
            let missing =
                || format!("a face names vertex {}, but there are {}", index + 1, self.positions.len());
            let position = *self.positions.get(index).ok_or_else(missing)?;
            let normal = indices.normal.and_then(|at| *self.normals.get(at as usize)?);
            let uv = indices.coordinates.and_then(|at| *self.coordinates.get(at as usize)?);
            Ok(Corner { position, attributes: Attributes::new(normal, uv, self.colors[index]) })
        };
        self.indices[face.corners.clone()].iter().map(corner).collect()
    }
}

fn numbers<'a, const N: usize>(mut words: impl Iterator<Item = &'a str>) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    Some(numbers)
}

/// A `#` after a point is no comment: it is how Microsoft's C library prints what is not a number, as in `-1.#IND`.
fn without_comment(line: &str) -> &str {
    let start = line.match_indices('#').find(|&(index, _)| !line[..index].ends_with('.'));
    start.map_or(line, |(index, _)| &line[..index])
}

fn is_run_together(word: &str) -> bool {
    let after_keyword = word.strip_prefix(['v', 'f']).unwrap_or_default();
    after_keyword.starts_with(|letter: char| letter.is_ascii_digit() || "+-.,;".contains(letter))
}
