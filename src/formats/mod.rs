//! Pictures, meshes and particles, as other programs read and write them.

pub(crate) mod bake_json;
mod bgeo;
pub(crate) mod distance_field;
pub(crate) mod flipbook;
pub(crate) mod images;
pub(crate) mod mesh;
pub(crate) mod particles;
pub(crate) mod picture;
mod ply;
mod raw;
pub(crate) mod sequence;
pub(crate) mod tables;
mod vtk;

/// A reader's result. Its caller names the file.
type Reading<T> = Result<T, Box<dyn std::error::Error>>;
