//! Just enough of WGSL to link it: a file's declarations, and the outside names that each one uses.
//!
//! Everything else is naga's to judge. The text is never reprinted, only spliced, so naga's
//! positions lead back to the author's own line and column.

mod depth;
mod imports;
pub(crate) mod lexer;
mod module;
mod scope;

pub(crate) use module::{Declaration, Module};
pub(crate) use scope::{Mentions, Use};

#[cfg(test)]
mod tests;
