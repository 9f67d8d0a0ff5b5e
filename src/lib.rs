//! Spume builds oceans and their foam from node graphs, on the GPU.
//!
//! [`Ocean`] runs a graph inside another program. The `spume` binary is [`run_command_line`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bake;
mod cli;
mod compile;
#[cfg(test)]
mod damaged_files;
mod editor;
mod engine;
mod fault;
mod files;
mod formats;
mod graph;
mod library;
mod ocean;
mod project;
#[cfg(test)]
mod test_support;

pub use cli::run_command_line;
pub use fault::Error;
pub use ocean::{Ocean, Samples};
