//! Finds declarations that come out the same for several nodes, so that a shader has each only once. Part of naga's time
//! grows with the square of a shader's count of functions.

use rustc_hash::FxHashMap;

use super::SymbolId;
use super::symbol::{Piece, Role, Symbol};
use crate::compile::translate::PUBLIC_PREFIX;

/// A variable is not among these, since each node needs its own.
const SHAREABLE: [&str; 3] = ["fn ", "const ", "struct "];

#[derive(Default)]
pub(super) struct Twins {
    /// By a declaration's text, with its own name unnumbered.
    names: FxHashMap<String, String>,
}

impl Twins {
    /// The name of an earlier declaration with the same text. If there is none, this one is kept under `name`.
    pub fn find(
        &mut self,
        (id, symbol): (SymbolId, &Symbol),
        name: &str,
        names: &FxHashMap<SymbolId, String>,
    ) -> Option<String> {
        // A stalled loop is blamed on its node, and an engine's shader names a public function after its node.
        let is_its_nodes = symbol.user_loop.is_some() || symbol.name.starts_with(PUBLIC_PREFIX);
        if symbol.node.is_none() || is_its_nodes || matches!(symbol.role, Role::Bound(_) | Role::Value(_)) {
            return None;
        }
        let mut text = String::new();
        for piece in &symbol.pieces {
            text += match piece {
                Piece::Text(text) => text,
                Piece::Verbatim(location) => &location.source.text[location.span.clone()],
                Piece::Name(named, _) if *named == id => &symbol.name,
                Piece::Name(named, _) => names.get(named)?,
                // The name before it decides this.
                Piece::NoArguments(_) => "",
                Piece::Slot | Piece::Alarm(_) => return None,
            };
        }
        if !SHAREABLE.iter().any(|keyword| text.starts_with(keyword)) {
            return None;
        }
        Some(self.names.entry(text).or_insert_with(|| name.to_owned()).clone()).filter(|first| first != name)
    }
}
