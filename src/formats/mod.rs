//! Pictures, meshes and particles, as other programs read and write them.

pub(crate) mod bake_json;
pub(crate) mod baked_picture;
mod bgeo;
mod cursor;
pub(crate) mod distance_field;
pub(crate) mod flipbook;
mod gltf;
pub(crate) mod images;
pub(crate) mod job_template;
pub(crate) mod lost_parts;
pub(crate) mod mesh;
pub(crate) mod model;
mod mtl;
mod obj;
mod particle_columns;
pub(crate) mod particles;
pub(crate) mod picture;
mod ply;
pub(crate) mod sequence;
mod stl;
mod surface;
pub(crate) mod surface_nets;
pub(crate) mod tables;
mod triangles;
mod unread_formats;
pub(crate) mod usda;
mod vtk;
mod vtk_binary;
mod vtk_xml;

/// A reader's result. Its caller names the file.
type Reading<T> = Result<T, Box<dyn std::error::Error>>;
