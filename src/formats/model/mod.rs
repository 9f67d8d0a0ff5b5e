//! A mesh as the one buffer that `shaders/bodies/model/` reads: its distances, its triangles, its textures and its motion.
//!
//! They share a buffer because WebGPU lets a pass bind only eight, and the Material reaches every body's. It is in rows of
//! four words. `layout.wgsl` describes the header, and the rows that it leads to.

mod bvh;
mod misfits;
mod normals;
mod simplify;
#[cfg(test)]
mod tests;
mod textures;
mod unpack;

use std::path::Path;

use glam::{Mat4, Vec3};
use half::f16;
use rustc_hash::FxHashMap;

pub(crate) use self::misfits::Misfit;
use super::distance_field::{DistanceField, distance_field};
use super::lost_parts::lost_bulk_warning;
use super::mesh::{OpenFile, read_mesh};
use super::surface::{Attributes, Material};
use super::triangles::{Mesh, box_of};
use crate::diagnostic::Diagnostic;

type Row = [u32; 4];

/// All that WebGPU lets a pass bind of a buffer.
const MAX_ROWS: usize = (128 << 20) / size_of::<Row>();
const HEADER_ROWS: usize = 9;
/// Textures get up to this share of the room that the distances leave.
const TEXTURE_SHARE: f32 = 0.4;
/// A triangle takes a row, at least half of a vertex's two, and a share of the tree. It may take twice this.
const LEAST_ROWS_A_TRIANGLE: usize = 3;
/// In a triangle's last word, over its material's row: its material cuts parts out; it takes the node's paint.
const IS_CUT_OUT: u32 = 1 << 31;
const IS_UNPAINTED: u32 = 1 << 30;

#[derive(Debug)]
pub(crate) struct ModelOptions<'a> {
    /// Another file, to take the distances from.
    pub hull: Option<&'a Path>,
    /// The cells along the longest side of those.
    pub resolution: u32,
    pub is_z_up: bool,
    pub is_animated: bool,
}

pub(crate) struct Model {
    pub words: Vec<u32>,
    pub warnings: Vec<Diagnostic>,
    pub misfits: Vec<Misfit>,
}

impl Model {
    /// The header of a `DistanceField`, and then its distances.
    pub fn distances_alone(path: &Path, open: OpenFile, resolution: u32) -> Result<Self, Diagnostic> {
        let triangles = read_mesh(path, open, false)?.triangles;
        let field = distance_field(&triangles, resolution, 1);
        let floats = field.header.iter().flat_map(|row| row.to_array()).chain(field.distances);
        let warnings = Vec::from_iter(lost_bulk_warning(&triangles, resolution));
        Ok(Self { words: floats.map(f32::to_bits).collect(), warnings, misfits: Vec::new() })
    }

    pub fn read(path: &Path, open: OpenFile, options: &ModelOptions) -> Result<Self, Diagnostic> {
        let mesh = read_mesh(path, open, options.is_animated)?;
        let mut hull = options.hull.map(|path| read_mesh(path, open, false)).transpose()?;
        if let Some(hull) = &mut hull {
            hull.recentre(mesh.recentring);
        }
        Ok(Self::of(mesh, hull, options, MAX_ROWS))
    }

    fn of(mut mesh: Mesh, hull: Option<Mesh>, options: &ModelOptions, max_rows: usize) -> Self {
        let solid = &hull.as_ref().unwrap_or(&mesh).triangles;
        let field = distance_field(solid, options.resolution, if options.is_z_up { 2 } else { 1 });
        let mut warnings = Vec::from_iter(lost_bulk_warning(solid, options.resolution));
        if options.is_animated && mesh.motion.is_empty() {
            let still =
                Diagnostic::warning("it has no animation that moves its largest part, so it stands still");
            warnings.push(still.help("key the object or one of its parents, and export it as glTF"));
        }
        let misfits = misfits::find(&mesh.triangles, options.is_z_up);

        let mut rows = vec![Row::default(); HEADER_ROWS];
        let hull_distances = add_distances(&mut rows, &field);
        let motion = rows.len() as u32;
        rows.extend(mesh.motion.iter().flat_map(pose_rows));
        let texture_rows = (TEXTURE_SHARE * (max_rows - rows.len()) as f32) as usize;
        let maps = textures::add(&mut rows, &mut mesh.materials, texture_rows);
        warnings.extend(mesh.materials.warnings.iter().map(Diagnostic::warning));
        let materials = add_materials(&mut rows, &mesh.materials.materials, &maps);

        let stated = mesh.triangles.len();
        let geometry = fit_geometry(&mut mesh, &materials, max_rows - rows.len());
        if mesh.triangles.len() < stated {
            let drawn = mesh.triangles.len();
            warnings.push(Diagnostic::note(format!(
                "its {stated} triangles are drawn as {drawn}, with near vertices merged, to fit in 128 MiB"
            )));
        }
        let mut append = |added: &[Row]| {
            rows.extend(added);
            (rows.len() - added.len()) as u32
        };
        let starts =
            [append(&geometry.tree.rows), append(&geometry.triangles), append(&geometry.vertices), 0];
        let header = [
            starts,
            [hull_distances, motion, mesh.motion.len() as u32, hull.is_some().into()],
            floats(geometry.tree.corner, 0.0),
            floats(geometry.tree.size, 0.0),
            geometry.tree.root,
        ];
        let field_header = field.header.map(|row| row.to_array().map(f32::to_bits));
        rows[..HEADER_ROWS].copy_from_slice(&[&field_header[..], &header].concat());
        Self { words: rows.into_flattened(), warnings, misfits }
    }
}

fn floats(vector: Vec3, last: f32) -> Row {
    vector.extend(last).to_array().map(f32::to_bits)
}

/// Fills the last row up with zeros.
fn add_words(rows: &mut Vec<Row>, words: impl Iterator<Item = u32>) {
    let mut words = words.peekable();
    while words.peek().is_some() {
        rows.push(std::array::from_fn(|_| words.next().unwrap_or_default()));
    }
}

/// Gives the row at which the hull's start. Those are half floats, two a word.
fn add_distances(rows: &mut Vec<Row>, field: &DistanceField) -> u32 {
    add_words(rows, field.distances.iter().map(|distance| distance.to_bits()));
    let start = rows.len() as u32;
    let half = |distance: Option<&f32>| distance.map_or(0, |&it| u32::from(f16::from_f32(it).to_bits()));
    add_words(rows, field.hull_distances.chunks(2).map(|pair| half(pair.first()) | half(pair.last()) << 16));
    start
}

fn pose_rows(pose: &Mat4) -> [Row; 2] {
    let (_, rotation, translation) = pose.to_scale_rotation_translation();
    [floats(translation, 0.0), rotation.to_array().map(f32::to_bits)]
}

/// What a triangle's last word is, with each material and then with none.
struct MaterialWords {
    stated: Vec<u32>,
    white: u32,
}

/// `maps` has the row of each texture, or 0.
fn add_materials(rows: &mut Vec<Row>, materials: &[Material], maps: &[u32]) -> MaterialWords {
    let mut add = |material: &Material| {
        let shares = [material.roughness, material.metallic, material.cutoff, 0.0];
        let [color_map, alpha_map, roughness_map] =
            [material.color_map, material.alpha_map, material.roughness_map]
                .map(|map| map.map_or(0, |at| maps[at]));
        let word = rows.len() as u32 | if material.cutoff > 0.0 { IS_CUT_OUT } else { 0 };
        rows.push(
            material.color.to_array().map(|share| if share >= 0.0 { share.min(1.0).to_bits() } else { 0 }),
        );
        rows.push([
            u32::from_le_bytes(shares.map(|share| (255.0 * share).round() as u8)),
            color_map,
            alpha_map,
            roughness_map,
        ]);
        word
    };
    MaterialWords { stated: materials.iter().map(&mut add).collect(), white: add(&Material::WHITE) }
}

struct Geometry {
    tree: bvh::Tree,
    /// In the tree's order.
    triangles: Vec<Row>,
    vertices: Vec<Row>,
}

/// Simplifies the mesh until it fits.
fn fit_geometry(mesh: &mut Mesh, materials: &MaterialWords, room: usize) -> Geometry {
    let mut most = room / LEAST_ROWS_A_TRIANGLE;
    loop {
        simplify::simplify(mesh, most);
        let geometry = geometry_of(mesh, materials);
        let used = geometry.tree.rows.len() + geometry.triangles.len() + geometry.vertices.len();
        if used <= room {
            return geometry;
        }
        most = mesh.triangles.len() * 9 / 10 * room / used;
    }
}

fn geometry_of(mesh: &Mesh, materials: &MaterialWords) -> Geometry {
    let (faces, (tree, order)) =
        rayon::join(|| normals::with_normals(mesh), || bvh::build(&mesh.triangles, box_of(&mesh.triangles)));
    let bare_corners = faces.iter().filter(|face| face.material.is_none()).flat_map(|face| face.corners);
    let has_colors = bare_corners.into_iter().any(|corner| corner.color != Attributes::PLAIN.color);
    let mut vertices = Vec::new();
    let mut known = FxHashMap::default();
    let mut triangles = Vec::with_capacity(order.len());
    for index in order {
        let face = faces[index as usize];
        let [a, b, c] = [0, 1, 2].map(|corner| {
            let [x, y, z] = mesh.triangles[index as usize][corner].to_array().map(f32::to_bits);
            let Attributes { normal, uv: [u, v], color } = face.corners[corner];
            let vertex = [[x, y, z, normal], [u, v, color, 0]];
            *known.entry(vertex).or_insert_with(|| {
                vertices.extend(vertex);
                vertices.len() as u32 - 2
            })
        });
        let material = match face.material {
            Some(at) => materials.stated[at as usize],
            None if has_colors => materials.white,
            None => materials.white | IS_UNPAINTED,
        };
        triangles.push([a, b, c, material]);
    }
    Geometry { tree, triangles, vertices }
}
