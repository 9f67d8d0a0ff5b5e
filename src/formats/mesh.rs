//! Opens a mesh, in whichever format its extension names, or the camera that comes with one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::triangles::Mesh;
use super::{Reading, gltf, obj, ply, stl, unread_formats};
use crate::diagnostic::Diagnostic;
use crate::files::{extension_of, folder_of};

/// Enough to recognise a format that we do not read.
const HEAD_BYTES: usize = 64;
/// In the file's units. The cells of a much smaller mesh would round to no size at all.
const MIN_SIZE: f32 = 1e-12;
const WHAT_TO_EXPORT: &str = "export it as glTF (.glb or .gltf), OBJ, STL or PLY";

/// Gives up to so many bytes of a file: the mesh's own, or one that it names.
pub(crate) type OpenFile<'a> = &'a dyn Fn(&Path, usize) -> std::io::Result<Vec<u8>>;

/// At least one triangle, and none without area. Only with `is_animated` may it have a motion.
pub(crate) fn read_mesh(path: &Path, open: OpenFile, is_animated: bool) -> Result<Mesh, Diagnostic> {
    let refusal = |cause| Diagnostic::new(format!("cannot read the mesh {}: {cause}", path.display()));
    read(path, open, is_animated).map_err(refusal)
}

/// The camera in a glTF file, as `gltf::read_track` gives it.
pub(crate) fn read_camera(path: &Path, open: OpenFile, name: &str) -> Result<Vec<f32>, Diagnostic> {
    let read = || -> Reading<_> {
        if !["gltf", "glb"].contains(&&*extension_of(path)) {
            return Err("export it as glTF (.glb or .gltf)".into());
        }
        gltf::read_track(
            &open(path, usize::MAX)?,
            &|name, length| open(&folder_of(path).join(name), length),
            name,
        )
    };
    read().map_err(|cause| Diagnostic::new(format!("cannot read the camera {}: {cause}", path.display())))
}

fn read(path: &Path, open: OpenFile, is_animated: bool) -> Reading<Mesh> {
    if let Some(cause) = unread_formats::explain(path, &open(path, HEAD_BYTES)?, WHAT_TO_EXPORT) {
        return Err(cause.into());
    }
    let load_file = |name: &str, length| open(&folder_of(path).join(name), length);
    let mesh = match extension_of(path).as_str() {
        "obj" => obj::read_mesh(&open(path, usize::MAX)?, &load_file)?,
        "stl" => stl::read_mesh(&open(path, usize::MAX)?)?,
        "ply" => ply::read_mesh(&open(path, usize::MAX)?)?,
        "gltf" | "glb" => gltf::read_mesh(&open(path, usize::MAX)?, &load_file, is_animated)?,
        _ => {
            return Err(
                format!("its extension is not that of a mesh that Spume reads: {WHAT_TO_EXPORT}").into()
            );
        }
    };
    if mesh.triangles.is_empty() {
        return Err("it has no triangle with any area".into());
    }
    let corners = mesh.triangles.as_flattened();
    if corners.iter().all(|corner| corner.abs_diff_eq(corners[0], MIN_SIZE)) {
        return Err(format!(
            "it is under the limit of {MIN_SIZE:e} units across: export it at a larger scale"
        )
        .into());
    }
    Ok(mesh)
}

pub(crate) fn read_up_to(path: &Path, length: usize) -> std::io::Result<Vec<u8>> {
    // A name in a mesh's file may lead to a device or a pipe, which would never end.
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
#[path = "mesh_tests.rs"]
mod tests;
