//! Joins nodes' shaders, and the code that stands for their wires, into one graph of symbols.
//!
//! A symbol is one WGSL declaration. It is made when something first refers to it, so what a pass
//! binds, and whether a node runs at all, follow from what its entry point can reach.

mod emit;
mod evaluations;
mod fuse;
mod generate;
mod guards;
mod modules;
mod portability;
mod resolve;
mod symbol;
mod twins;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use spume_runtime::plan::{Assumption, Count, Operator, Screen, Variable};

pub(super) use emit::{STEP_SIZE, Step};
pub(super) use symbol::{Key, SymbolId};

use super::Target;
use super::check::Checked;
use super::instance::Instance;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::library::Library;
use crate::library::wgsl::Module;
use symbol::Symbol;

pub(super) struct Linker<'a> {
    pub checked: &'a Checked,
    pub library: &'a Library,
    /// What sizes are checked at.
    pub screen: Screen,
    /// Whether windows may centre on the camera.
    pub has_camera: bool,
    /// The viewport that nodes see, as a share of the one that outputs have.
    picture_scale: f64,
    /// What the steps so far have taken for granted of the screen.
    pub assumptions: Vec<Assumption>,
    /// Treats every input as unwired, to check a node by itself.
    is_isolated: bool,
    symbols: Vec<Symbol>,
    ids: FxHashMap<Key, SymbolId>,
    /// Symbols that have been referred to but not yet written. A list, since chains are too deep to recurse.
    pending: Vec<(SymbolId, Key)>,
    diagnostics: Vec<Diagnostic>,
    referring: FxHashMap<Arc<Module>, bool>,
    members_read: FxHashMap<usize, Rc<BTreeSet<String>>>,
    /// The same, shared by nodes of one shape.
    members_by_shape: FxHashMap<u64, Rc<BTreeSet<String>>>,
    prelude: Option<Arc<Module>>,
}

impl<'a> Linker<'a> {
    pub fn new(checked: &'a Checked, library: &'a Library) -> Self {
        Self {
            checked,
            library,
            screen: Screen { size: Target::FULL_HD, has_scene: false },
            has_camera: true,
            picture_scale: 1.0,
            assumptions: Vec::new(),
            is_isolated: false,
            symbols: Vec::new(),
            ids: FxHashMap::default(),
            pending: Vec::new(),
            diagnostics: Vec::new(),
            referring: FxHashMap::default(),
            members_read: FxHashMap::default(),
            members_by_shape: FxHashMap::default(),
            prelude: None,
        }
    }

    pub fn for_target(self, target: &Target) -> Self {
        Self {
            screen: Screen { size: target.viewport, has_scene: false },
            has_camera: target.has_camera(),
            picture_scale: target.picture_scale(self.checked),
            ..self
        }
    }

    /// A side of the viewport, as nodes see it. A host's scene passes through the picture, so that is never shrunk.
    pub fn viewport_side(&self, side: Variable) -> Count {
        let full = Count::Variable(side);
        if self.picture_scale == 1.0 {
            return full;
        }
        let scaled = Count::apply(Operator::Multiply, vec![full.clone(), Count::Number(self.picture_scale)]);
        Count::apply(
            Operator::Select,
            vec![Count::apply(Operator::Ceil, vec![scaled]), full, Count::Variable(Variable::HasScene)],
        )
    }

    pub fn isolated(self) -> Self {
        Self { is_isolated: true, ..self }
    }

    pub fn node(&self, node: usize) -> &'a Instance {
        &self.checked.nodes[node]
    }

    pub fn symbol(&mut self, key: Key) -> SymbolId {
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let id = SymbolId(self.symbols.len());
        self.symbols.push(Symbol::default());
        self.ids.insert(key.clone(), id);
        self.pending.push((id, key));
        id
    }

    /// Writes every symbol that has been referred to, and all that those refer to.
    pub fn finish(&mut self) -> Result<()> {
        while let Some((id, key)) = self.pending.pop() {
            let node = key.node();
            match self.define(id, key) {
                Ok(symbol) => self.symbols[id.0] = Symbol { node, ..symbol },
                Err(diagnostic) => self.report(node, diagnostic),
            }
        }
        Error::unless_empty(std::mem::take(&mut self.diagnostics))
    }

    fn report(&mut self, node: Option<usize>, diagnostic: Diagnostic) {
        self.diagnostics.push(match node {
            Some(node) => diagnostic.on_node(&self.node(node).name),
            None => diagnostic,
        });
    }
}
