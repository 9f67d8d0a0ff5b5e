//! The triangles of an OBJ or glTF file.

use std::path::Path;

use glam::{Mat4, Vec3};

use super::Reading;
use crate::fault::Fault;
use crate::files::extension_of;

const MAX_TRIANGLES: usize = 5_000_000;
/// Also ends a hierarchy that contains itself.
const MAX_GLTF_NODES: usize = 1_000_000;

pub(crate) type Triangle = [Vec3; 3];

/// Leaves out triangles with no area.
pub(crate) fn read_mesh(path: &Path) -> Result<Vec<Triangle>, Fault> {
    let read = || -> Reading<_> {
        let mut triangles = match extension_of(path).as_str() {
            "obj" => read_obj(path)?,
            "gltf" | "glb" => read_gltf(path)?,
            _ => return Err("it must be .obj, .gltf or .glb".into()),
        };
        if triangles.iter().flatten().any(|corner| !corner.is_finite() || corner.abs().max_element() > 1e9) {
            return Err("it has a vertex that is not finite".into());
        }
        triangles.retain(|[a, b, c]| (b - a).as_dvec3().cross((c - a).as_dvec3()).length_squared() > 0.0);
        if triangles.is_empty() { Err("it has no triangle with any area".into()) } else { Ok(triangles) }
    };
    read().map_err(|cause| Fault::new(format!("cannot read the mesh {}: {cause}", path.display())))
}

fn check_count(triangles: usize) -> Reading<()> {
    if triangles > MAX_TRIANGLES { Err("it is over the limit of 5 million triangles".into()) } else { Ok(()) }
}

fn triangle(positions: &[Vec3], corners: [u32; 3]) -> Reading<Triangle> {
    let [a, b, c] = corners.map(|corner| positions.get(corner as usize).copied());
    a.zip(b).zip(c).map(|((a, b), c)| [a, b, c]).ok_or_else(|| "a face names a vertex that it lacks".into())
}

fn read_obj(path: &Path) -> Reading<Vec<Triangle>> {
    // Names and comments may be in any encoding, and are not needed.
    let bytes = std::fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let faces = text.lines().filter(|line| line.starts_with("f "));
    check_count(faces.map(|face| face.split_whitespace().count().saturating_sub(3)).sum())?;
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let mut text = text.trim_start_matches('\u{feff}').as_bytes();
    let (models, _) = tobj::load_obj_buf(&mut text, &options, |_| Err(tobj::LoadError::OpenFileFailed))?;
    let triangles = models.iter().flat_map(|model| {
        let positions: Vec<_> =
            model.mesh.positions.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
        model.mesh.indices.as_chunks().0.iter().map(move |&corners| triangle(&positions, corners))
    });
    triangles.collect()
}

fn read_gltf(path: &Path) -> Reading<Vec<Triangle>> {
    use gltf::accessor::{DataType, Dimensions};
    use gltf::mesh::Mode;
    let gltf::Gltf { document, blob } = gltf::Gltf::open(path)?;
    let buffers = gltf::import_buffers(&document, path.parent(), blob)?;
    let scene = document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut triangles, mut visited) = (Vec::new(), 0);
    while let Some((node, parent)) = pending.pop() {
        visited += 1 + node.children().len();
        if visited > MAX_GLTF_NODES {
            return Err("its nodes contain themselves".into());
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        pending.extend(node.children().map(|child| (child, transform)));
        for primitive in node.mesh().into_iter().flat_map(|mesh| mesh.primitives()) {
            // The reader trusts these, and would panic.
            let points = primitive.get(&gltf::Semantic::Positions).ok_or("a primitive has no positions")?;
            let is_sound = |it: &gltf::Accessor| {
                it.count() > 0 && it.view().and_then(|view| view.stride()).unwrap_or(it.size()) >= it.size()
            };
            let are_indices = |it: &gltf::Accessor| {
                is_sound(it)
                    && it.dimensions() == Dimensions::Scalar
                    && matches!(it.data_type(), DataType::U8 | DataType::U16 | DataType::U32)
            };
            if (points.data_type(), points.dimensions()) != (DataType::F32, Dimensions::Vec3)
                || !is_sound(&points)
                || !primitive.indices().as_ref().is_none_or(are_indices)
            {
                return Err("a primitive's positions or indices are malformed".into());
            }
            check_count(triangles.len() + primitive.indices().map_or(points.count(), |it| it.count()) / 3)?;
            let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
            let positions = reader.read_positions().ok_or("it is truncated")?;
            let positions: Vec<_> = positions.map(|at| transform.transform_point3(at.into())).collect();
            let order: Vec<_> = match primitive.indices() {
                Some(_) => reader.read_indices().ok_or("it is truncated")?.into_u32().collect(),
                None => (0..positions.len() as u32).collect(),
            };
            for (at, &[a, b, c]) in order.array_windows().enumerate() {
                let corners = match primitive.mode() {
                    Mode::Triangles if at % 3 == 0 => [a, b, c],
                    Mode::TriangleStrip => {
                        if at % 2 == 0 {
                            [a, b, c]
                        } else {
                            [b, a, c]
                        }
                    }
                    Mode::TriangleFan => [order[0], b, c],
                    _ => continue,
                };
                triangles.push(triangle(&positions, corners)?);
            }
        }
    }
    check_count(triangles.len()).map(|()| triangles)
}
