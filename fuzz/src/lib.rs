//! Spume's own readers, compiled apart from the rest of it, with a function for each fuzz target.
//!
//! The readers find each other through `super`, so this file stands in for `src/formats/mod.rs`. A reader may refuse
//! any input. It may not panic, hang or ask for memory out of proportion.

// Some of what the readers offer is only for the code that opens files.
#![allow(dead_code)]

#[path = "../../src/formats/bgeo.rs"]
mod bgeo;
#[path = "../../src/formats/cursor.rs"]
mod cursor;
#[path = "../../src/formats/gltf/mod.rs"]
mod gltf;
mod grids;
#[path = "../../src/formats/mtl.rs"]
mod mtl;
#[path = "../../src/formats/obj.rs"]
mod obj;
#[path = "../../src/formats/particle_columns.rs"]
mod particle_columns;
#[path = "../../src/formats/ply.rs"]
mod ply;
#[path = "../../src/formats/stl.rs"]
mod stl;
#[path = "../../src/formats/surface.rs"]
mod surface;
#[path = "../../src/formats/triangles.rs"]
mod triangles;
#[path = "../../src/formats/vtk.rs"]
mod vtk;
#[path = "../../src/formats/vtk_binary.rs"]
mod vtk_binary;
#[path = "../../src/formats/vtk_xml.rs"]
mod vtk_xml;

pub use grids::{fuzz_raw_grid, fuzz_text_grid};
use particle_columns::{Columns, Particles};
use triangles::Mesh;

type Reading<T> = Result<T, Box<dyn std::error::Error>>;

/// A buffer is sized by the count in a file's head, so that count must be the one that reading gives.
fn check_particles(bytes: &[u8], count: fn(&[u8]) -> Reading<usize>, read: fn(&[u8]) -> Reading<Columns>) {
    let from_head = count(&bytes[..bytes.len() / 2]);
    let Ok(particles) = read(bytes).and_then(Particles::from_columns) else { return };
    assert_eq!(count(bytes).ok(), Some(particles.positions.len()));
    if let Ok(from_head) = from_head {
        assert_eq!(from_head, particles.positions.len());
    }
}

fn check_mesh(mesh: Reading<Mesh>) {
    assert!(mesh.unwrap_or_default().triangles.as_flattened().iter().all(|corner| corner.is_finite()));
}

pub fn fuzz_bgeo(bytes: &[u8]) {
    check_particles(bytes, bgeo::count_particles, bgeo::read_particles);
}

pub fn fuzz_gltf(bytes: &[u8]) {
    check_mesh(gltf::read_mesh(bytes, &|_, _| Err(std::io::ErrorKind::NotFound.into()), true));
}

pub fn fuzz_obj(bytes: &[u8]) {
    // The same text stands for its materials.
    check_mesh(obj::read_mesh(bytes, &|_, _| Ok(bytes.to_vec())));
}

pub fn fuzz_ply(bytes: &[u8]) {
    check_particles(bytes, ply::count_particles, ply::read_particles);
    check_mesh(ply::read_mesh(bytes));
}

pub fn fuzz_stl(bytes: &[u8]) {
    check_mesh(stl::read_mesh(bytes));
}

pub fn fuzz_vtk(bytes: &[u8]) {
    check_particles(bytes, vtk::count_particles, vtk::read_particles);
}

pub fn fuzz_vtk_xml(bytes: &[u8]) {
    check_particles(bytes, vtk_xml::count_particles, vtk_xml::read_particles);
}
