//! Spume builds oceans and their foam from node graphs, on the GPU.
//!
//! [`Ocean`] runs a graph inside another program.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod bake;
mod cli;
mod compile;
#[cfg(test)]
mod damaged_files;
mod diagnostic;
mod editor;
mod engine;
mod files;
mod formats;
mod graph;
mod hash;
mod library;
mod ocean;
mod project;
#[cfg(test)]
mod test_support;
mod text;
mod threads;

// Only for the `spume` binary.
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::Error;
pub use ocean::{Ocean, Samples};
