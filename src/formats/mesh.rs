//! Opens a mesh, in whichever format its extension names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::triangles::Triangle;
use super::{Reading, gltf, obj, ply, stl, unread_formats};
use crate::diagnostic::Diagnostic;
use crate::files::{extension_of, folder_of};

/// Enough to recognise a format that we do not read.
const HEAD_BYTES: usize = 64;
/// In the file's units. The cells of a much smaller mesh would round to no size at all.
const MIN_SIZE: f32 = 1e-12;
const WHAT_TO_EXPORT: &str = "export it as glTF (.glb or .gltf), OBJ, STL or PLY";

/// At least one triangle, and none without area.
pub(crate) fn read_mesh(path: &Path) -> Result<Vec<Triangle>, Diagnostic> {
    read(path).map_err(|cause| Diagnostic::new(format!("cannot read the mesh {}: {cause}", path.display())))
}

fn read(path: &Path) -> Reading<Vec<Triangle>> {
    if let Some(cause) = unread_formats::explain(path, &read_up_to(path, HEAD_BYTES)?, WHAT_TO_EXPORT) {
        return Err(cause.into());
    }
    let triangles = match extension_of(path).as_str() {
        "obj" => obj::read_mesh(&std::fs::read(path)?)?,
        "stl" => stl::read_mesh(&std::fs::read(path)?)?,
        "ply" => ply::read_mesh(&std::fs::read(path)?)?,
        "gltf" | "glb" => {
            let load_file = |name: &str, length| read_up_to(&folder_of(path).join(name), length);
            gltf::read_mesh(&std::fs::read(path)?, &load_file)?
        }
        _ => {
            return Err(
                format!("its extension is not that of a mesh that Spume reads: {WHAT_TO_EXPORT}").into()
            );
        }
    };
    if triangles.is_empty() {
        return Err("it has no triangle with any area".into());
    }
    let corners = triangles.as_flattened();
    if corners.iter().all(|corner| corner.abs_diff_eq(corners[0], MIN_SIZE)) {
        return Err(format!(
            "it is under the limit of {MIN_SIZE:e} units across: export it at a larger scale"
        )
        .into());
    }
    Ok(triangles)
}

fn read_up_to(path: &Path, length: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
#[path = "mesh_tests.rs"]
mod tests;
