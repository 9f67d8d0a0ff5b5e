//! Writes out the symbols that some entry points reach, as one shader.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::symbol::{Piece, Role, Slot};
use super::{Linker, SymbolId};
use crate::compile::plan::{Binding, MAX_UNIFORM_VALUES, Program};
use crate::compile::shader::{NAME_SEPARATOR, Segment, Shader};
use crate::fault::Fault;

/// Drivers inline every call, so past this a shader takes minutes to build.
const MAX_EVALUATIONS: u64 = 256;

/// What a shader can learn of the step that runs it.
#[derive(Clone, Copy, Default)]
pub(in crate::compile) struct Step {
    pub index: u32,
    pub size: [u32; 3],
}

/// A program, and where each of its symbols went.
pub(in crate::compile) struct Linked {
    pub program: Program,
    pub names: HashMap<SymbolId, String>,
    starts: Vec<(usize, SymbolId)>,
}

impl Linked {
    pub fn symbol_at(&self, offset: usize) -> Option<SymbolId> {
        self.starts.iter().rev().find(|&&(start, _)| start <= offset).map(|&(_, id)| id)
    }
}

impl Linker<'_> {
    /// All that the roots reach, each after the symbols that it names.
    pub fn reachable(&self, roots: &[SymbolId]) -> Vec<SymbolId> {
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        let mut stack: Vec<_> = roots.iter().rev().map(|&id| (id, false)).collect();
        while let Some((id, is_done)) = stack.pop() {
            if is_done {
                order.push(id);
            } else if seen.insert(id) {
                stack.push((id, true));
                stack.extend(self.symbols[id.0].references(id).rev().map(|next| (next, false)));
            }
        }
        order
    }

    /// Names and slots are numbered within the shader, so the same code always gives the same text.
    pub fn emit(&self, roots: &[SymbolId], step: Step) -> Linked {
        let order = self.reachable(roots);
        let name = |(id, number): (&SymbolId, u32)| {
            (*id, format!("{}{NAME_SEPARATOR}{number}", self.symbols[id.0].name))
        };
        let names: HashMap<_, _> = order.iter().zip(0..).map(name).collect();
        let mut shader =
            Shader { entries: roots.iter().map(|id| names[id].clone()).collect(), ..Shader::default() };
        let (mut bindings, mut values, mut starts, mut reads_view) =
            (Vec::new(), Vec::new(), Vec::new(), false);

        for &id in &order {
            let symbol = &self.symbols[id.0];
            let node = symbol.node.map(|node| &self.node(node).name);
            starts.push((shader.text.len(), id));
            let mut write = |text: &str, place: Option<&_>, is_verbatim| {
                let place = place.or(symbol.place.as_ref()).cloned();
                shader.segments.push(Segment {
                    start: shader.text.len(),
                    place,
                    is_verbatim,
                    node: node.cloned(),
                });
                shader.text += text;
            };
            match &symbol.role {
                Role::Bound(binding) => {
                    write(&format!("@group(0) @binding({}) ", bindings.len()), None, false);
                    bindings.push(binding.clone());
                }
                Role::Slot(Slot::Fixed { words, is_view }) => {
                    values.push(*words);
                    reads_view |= is_view;
                }
                Role::Slot(Slot::StepIndex) => values.push([step.index; 4]),
                Role::Slot(Slot::StepSize) => values.push([step.size[0], step.size[1], step.size[2], 0]),
                _ => {}
            }
            for piece in &symbol.pieces {
                match piece {
                    Piece::Text(text) => write(text, None, false),
                    Piece::Verbatim(place) => {
                        write(&place.source.text[place.span.clone()], Some(place), true)
                    }
                    Piece::Name(id, place) => write(&names[id], place.as_ref(), false),
                    Piece::Slot => {
                        write(&format!("values{NAME_SEPARATOR}[{}]", values.len() - 1), None, false)
                    }
                }
            }
            write("\n\n", None, false);
        }
        if !values.is_empty() {
            let space = if values.len() <= MAX_UNIFORM_VALUES { "uniform" } else { "storage" };
            let (binding, count) = (bindings.len(), values.len());
            shader.text += &format!(
                "@group(0) @binding({binding}) var<{space}> values{NAME_SEPARATOR}: array<vec4u, {count}>;\n"
            );
            bindings.push(Binding::Values);
        }
        Linked { program: Program { shader: Arc::new(shader), bindings, values, reads_view }, names, starts }
    }

    /// Counts how often each node would be evaluated once every call is inlined.
    pub fn check_evaluations(&self, roots: &[SymbolId]) -> Result<(), Fault> {
        let mut counts: HashMap<SymbolId, u64> = roots.iter().map(|&id| (id, 1)).collect();
        let mut readers: HashMap<SymbolId, usize> = HashMap::new();
        for id in self.reachable(roots).into_iter().rev() {
            let (symbol, count) = (&self.symbols[id.0], counts.get(&id).copied().unwrap_or(1));
            if let (Role::Supplier { .. }, Some(node), true) =
                (&symbol.role, symbol.node, count > MAX_EVALUATIONS)
            {
                return Err(self.too_many_evaluations(node, readers.get(&id).copied(), count));
            }
            for next in symbol.references(id) {
                let total = counts.entry(next).or_default();
                *total = total.saturating_add(count);
                readers.extend(symbol.node.map(|reader| (next, reader)));
            }
        }
        Ok(())
    }

    fn too_many_evaluations(&self, node: usize, reader: Option<usize>, count: u64) -> Fault {
        let source = self.node(node);
        let mut readers = reader.map(|reader| self.node(reader)).into_iter().chain(&self.checked.nodes);
        let wire = readers.find_map(|reader| {
            let (fed, input) = (reader.inputs.iter().zip(&reader.manifest.inputs))
                .find(|(fed, _)| fed.wire.is_some_and(|wire| wire.node == node))?;
            let output = &source.manifest.outputs[fed.wire?.output].name;
            Some(format!(
                "the wire from `{}.{output}` to `{}.{}` needs a cache",
                source.name, reader.name, input.name
            ))
        });
        let message = format!(
            "node `{}` would be evaluated {count} times in one pass, over the limit of {MAX_EVALUATIONS}",
            source.name
        );
        Fault { help: wire, ..Fault::new(message).on_node(&source.name) }
    }
}
