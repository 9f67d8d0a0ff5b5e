//! What a type file says.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use super::RootId;

/// A type of wire that carries a set of functions.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Interface {
    #[serde(rename = "version")]
    _version: f64,
    #[serde(default)]
    pub doc: String,
    /// The colour of its wires, as `#rrggbb`.
    pub color: Option<String>,
    /// The file that defines `functions`, as they are when nothing is wired.
    pub shader: String,
    pub functions: Vec<String>,
    /// The file with `color` and `display`, which draw the type, and `row`, which samples it.
    pub probe: Option<String>,
    /// The names of what `row` returns.
    #[serde(default)]
    pub columns: Vec<String>,
    /// The column that the editor maps at first. By default, the first.
    pub main_column: Option<String>,
    /// It is sampled as a list: its probe has `count()`, and `row` takes an index in place of a point.
    #[serde(default)]
    pub is_list: bool,
    /// A node that outputs this type is the graph's output, unless the graph names another.
    #[serde(default)]
    pub is_picture: bool,
    #[serde(skip)]
    pub root: RootId,
    /// By function. The linker works them out when it first needs them.
    #[serde(skip)]
    pub signatures: OnceLock<BTreeMap<String, Signature>>,
}

/// What it takes to call one of a type's functions, and to check what it returns.
#[derive(Debug)]
pub(crate) struct Signature {
    pub parameters: Vec<String>,
    /// Each float or vector of floats in the result: the way to it, such as `.frame[0]`, and its width.
    pub floats: Vec<(String, usize)>,
}
