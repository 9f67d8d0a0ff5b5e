//! Writes out the symbols that some entry points reach, as one shader.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use spume_runtime::plan::{Count, Motion, Slot};

use super::portability::{spelled_out, zero_argument};
use super::symbol::{Piece, Role, ValueSource};
use super::twins::Twins;
use super::{Key, Linker, SymbolId};
use crate::compile::plan::{Binding, MAX_UNIFORM_ROWS, Program};
use crate::compile::shader::{NAME_SEPARATOR, Segment, Shader};
use crate::diagnostic::Diagnostic;

/// Stands for the size of a step, until that is known.
pub(in crate::compile) const STEP_SIZE: Slot = Slot::Counts([const { Count::Number(0.0) }; 3]);

/// What a shader can learn of the step that runs it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(in crate::compile) struct Step {
    pub index: u32,
    pub is_stateful: bool,
    /// The node that the step belongs to. Its guards are kept.
    pub node: Option<usize>,
    /// A vertex shader cannot write a buffer, so in a draw the guards raise no alarm.
    pub is_draw: bool,
}

/// A program, and where each of its symbols went.
pub(in crate::compile) struct Linked {
    pub program: Program,
    pub names: FxHashMap<SymbolId, String>,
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
        self.reachable_in(roots, Step::default())
    }

    fn reachable_in(&self, roots: &[SymbolId], step: Step) -> Vec<SymbolId> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.symbols.len()]);
        let mut stack: Vec<_> = roots.iter().rev().map(|&id| (id, false)).collect();
        while let Some((id, is_done)) = stack.pop() {
            if is_done {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id.0], true) {
                stack.push((id, true));
                let symbol = &self.symbols[id.0];
                match symbol.role {
                    Role::Guard(guarded) if symbol.node != step.node => {
                        stack.extend(guarded.zip(Some(false)))
                    }
                    _ => stack.extend(
                        symbol.references(id).rev().filter(|next| !seen[next.0]).map(|next| (next, false)),
                    ),
                }
            }
        }
        order
    }

    /// The textures, buffers and so on behind some functions.
    pub fn bindings_reached(&self, roots: &[SymbolId]) -> impl Iterator<Item = &Binding> {
        self.reachable(roots).into_iter().filter_map(|id| match &self.symbols[id.0].role {
            Role::Bound(binding) => Some(binding),
            _ => None,
        })
    }

    /// The nodes that have code behind some entry points.
    pub fn nodes_reached(&self, roots: &[SymbolId]) -> impl Iterator<Item = usize> {
        self.reachable(roots).into_iter().filter_map(|id| self.symbols[id.0].node)
    }

    pub fn reads_step_index(&self, roots: &[SymbolId]) -> bool {
        self.ids.get(&Key::StepIndex).is_some_and(|id| self.reachable(roots).contains(id))
    }

    pub fn delayed_input_read(&self, roots: &[SymbolId], node: usize) -> Option<&str> {
        let delayed = self.node(node).manifest.inputs.iter().enumerate().filter(|(_, input)| input.delayed);
        let mut known =
            delayed.filter_map(|(index, input)| Some((self.ids.get(&Key::Input(node, index))?, input)));
        known.find(|(id, _)| self.reachable(roots).contains(id)).map(|(_, input)| input.name.as_str())
    }

    /// A node that has rates reaches the clock with its own code only while one of those is not 0.
    fn motion(&self, roots: &[SymbolId]) -> Motion {
        let (mut seen, mut pending) = (FxHashSet::default(), roots.to_vec());
        let mut rates = Vec::new();
        while let Some(id) = pending.pop() {
            let symbol = &self.symbols[id.0];
            if matches!(symbol.role, Role::Bound(Binding::Clock)) {
                return Motion::Always;
            }
            let own_rates = symbol.node.and_then(|node| self.node(node).rates());
            let followed = symbol
                .references(id)
                .filter(|next| own_rates.is_none() || self.symbols[next.0].node.is_some());
            pending.extend(followed.filter(|&next| seen.insert(next)));
            rates.extend(own_rates.into_iter().flatten());
        }
        rates.sort_unstable();
        rates.dedup();
        if rates.is_empty() { Motion::Never } else { Motion::WithRates(rates) }
    }

    fn refusal_to_filter(&self, binding: &Binding, node: Option<usize>) -> Option<Diagnostic> {
        let (Binding::Read(id), instance) = (binding, self.node(node?)) else { return None };
        let format = Some(instance.manifest.passes.textures.0.get(&*id.name)?.format)
            .filter(|it| !it.is_filterable())?;
        let diagnostic = Diagnostic::new(format!(
            "a sampler reads `{}`, but not every GPU can filter {}",
            id.name,
            format.name()
        ));
        Some(instance.locate(&id.name, diagnostic.help("make it rgba16float, or read it with `textureLoad`")))
    }

    /// The symbols that must be declared, with their names, and the text that stands for each symbol.
    /// Names are numbered within the shader, so the same code always gives the same text.
    fn declared_and_named(
        &self,
        roots: &[SymbolId],
        step: Step,
    ) -> (Vec<(SymbolId, String)>, FxHashMap<SymbolId, String>) {
        let (mut declared, mut twins) = (Vec::new(), Twins::default());
        let mut names: FxHashMap<_, String> = FxHashMap::default();
        for id in self.reachable_in(roots, step) {
            let symbol = &self.symbols[id.0];
            let name = format!("{}{NAME_SEPARATOR}{}", symbol.name, declared.len());
            let stand_in = match &symbol.role {
                Role::Alias(aliased) => spelled_out(&symbol.pieces[aliased.clone()], &names),
                Role::Guard(None) if symbol.node != step.node => Some(String::new()),
                Role::Guard(Some(other)) if symbol.node != step.node => names.get(other).cloned(),
                Role::StandsFor(other) => names.get(other).cloned(),
                _ if roots.contains(&id) => None,
                _ => twins.find((id, symbol), &name, &names),
            };
            // An alias that is a root is there to be checked.
            if stand_in.is_none() || roots.contains(&id) {
                declared.push((id, name.clone()));
            }
            names.insert(id, stand_in.unwrap_or(name));
        }
        (declared, names)
    }

    pub fn emit(&self, roots: &[SymbolId], step: Step) -> Linked {
        let (order, names) = self.declared_and_named(roots, step);
        let mut shader =
            Shader { entries: roots.iter().map(|id| names[id].clone()).collect(), ..Shader::default() };
        let mut lists = Vec::new();
        let (mut bindings, mut values, mut starts, mut reads_view) =
            (Vec::new(), Vec::new(), Vec::new(), false);

        let is_query = step.node.is_some_and(|node| self.node(node).is_query);
        let asks_if_seen = order.iter().any(|(id, _)| self.symbols[id.0].asks_if_seen);
        let has_camera = if asks_if_seen && !is_query { Slot::HasCamera } else { Slot::Words([0; 4]) };
        let mut rows = 0;
        let mut unfilterable = Vec::new();
        let mut guarded_inputs = Vec::new();
        let mut user_loops = Vec::new();
        for (id, own_name) in order {
            let symbol = &self.symbols[id.0];
            let node = symbol.node.map(|node| &self.node(node).name);
            starts.push((shader.text.len(), id));
            user_loops.extend(symbol.user_loop.clone().map(|location| (node.cloned(), location)));
            let mut is_in_run = false;
            let mut write = |text: &str, location: Option<&_>, is_verbatim| {
                if text.is_empty() {
                    return;
                }
                // A run of generated text needs only one segment.
                if std::mem::replace(&mut is_in_run, location.is_none()) && location.is_none() {
                    return shader.text += text;
                }
                let location = location.or(symbol.location.as_ref()).cloned();
                shader.segments.push(Segment {
                    start: shader.text.len(),
                    location,
                    is_verbatim,
                    node: node.cloned(),
                });
                shader.text += text;
            };
            let (slot, slots_before) = (rows, values.len());
            match &symbol.role {
                Role::Bound(binding) => {
                    write(&format!("@group(0) @binding({}) ", bindings.len()), None, false);
                    unfilterable.extend(
                        self.refusal_to_filter(binding, symbol.node)
                            .map(|diagnostic| (bindings.len() as u32, diagnostic)),
                    );
                    bindings.push(binding.clone());
                }
                Role::Value(ValueSource::Slot { slot, is_view }) => {
                    values.push(slot.clone());
                    reads_view |= is_view;
                }
                Role::Value(ValueSource::Rows(list, rows)) => {
                    lists.push((list.clone(), values.len()));
                    values.extend(rows.iter().copied().map(Slot::Words));
                }
                Role::Value(ValueSource::IsStateful) => {
                    values.push(Slot::Words([step.is_stateful.into(); 4]))
                }
                Role::Value(ValueSource::HasCamera) => values.push(has_camera.clone()),
                Role::Value(ValueSource::StepIndex) => values.push(Slot::Words([step.index; 4])),
                _ => {}
            }
            rows += values[slots_before..].iter().map(Slot::rows).sum::<usize>();
            for piece in &symbol.pieces {
                match piece {
                    Piece::Text(text) => write(text, None, false),
                    Piece::Verbatim(location) => {
                        write(&location.source.text[location.span.clone()], Some(location), true)
                    }
                    Piece::Name(named, location) if *named == id => {
                        write(&own_name, location.as_ref(), false)
                    }
                    Piece::Name(id, location) => write(&names[id], location.as_ref(), false),
                    Piece::NoArguments(id) => write(zero_argument(&names[id]), None, false),
                    Piece::Alarm(input) if let (Some(node), false) = (step.node, step.is_draw) => {
                        write(
                            &format!("atomicStore(&alarms{NAME_SEPARATOR}[{}], 1u);", guarded_inputs.len()),
                            None,
                            false,
                        );
                        guarded_inputs.push(self.node(node).manifest.inputs[*input].name.clone());
                    }
                    Piece::Alarm(_) => {}
                    Piece::Slot => write(&format!("values{NAME_SEPARATOR}[{slot}u"), None, false),
                }
            }
            write("\n\n", None, false);
        }
        if !values.is_empty() {
            let space = if rows <= MAX_UNIFORM_ROWS { "uniform" } else { "storage" };
            let (binding, count) = (bindings.len(), rows);
            shader.text += &format!(
                "@group(0) @binding({binding}) var<{space}> values{NAME_SEPARATOR}: array<vec4u, {count}>;\n"
            );
            bindings.push(Binding::Values);
        }
        if !guarded_inputs.is_empty() {
            let (binding, count) = (bindings.len(), guarded_inputs.len());
            shader.text += &format!(
                "@group(0) @binding({binding}) var<storage, read_write> alarms{NAME_SEPARATOR}: array<atomic<u32>, {count}>;\n"
            );
            bindings.push(Binding::Alarms);
        }
        shader.unfilterable = unfilterable;
        shader.guarded_inputs = guarded_inputs;
        shader.user_loops = user_loops;
        let motion = if bindings.contains(&Binding::Clock) { self.motion(roots) } else { Motion::Never };
        Linked {
            program: Program { shader: Arc::new(shader), bindings, values, lists, reads_view, motion },
            names,
            starts,
        }
    }
}
