//! Spume builds oceans and their foam from node graphs, on the GPU.
//!
//! [`Ocean`] runs a graph inside another program. With `default-features = false`, this crate builds
//! without the editor, the command line or a window. A game should use `spume-runtime`, which plays an export.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Much of the core is there for the editor and the commands.
#![cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod bake;
#[cfg(feature = "cli")]
mod cli;
mod compile;
#[cfg(test)]
mod damaged_files;
mod diagnostic;
#[cfg(feature = "editor")]
mod editor;
mod engine;
mod export;
mod files;
mod folder;
mod formats;
mod graph;
mod hash;
mod library;
mod ocean;
mod project;
#[cfg(feature = "cli")]
mod shot;
#[cfg(test)]
mod test_support;
mod text;
mod threads;

// The benchmarks and the soak among the tests must allocate as the `spume` binary does.
#[cfg(all(test, feature = "cli"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// Only for the `spume` binary.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::Error;
pub use ocean::{Ocean, Samples};
