//! A node's steps as passes, with `Repeat` unrolled and `When` decided.

use rustc_hash::{FxHashMap, FxHashSet};
use spume_runtime::plan::{Assumption, Count, Operator, Screen, Slot, Storage};

use super::link::{self, Linker, SymbolId};
use super::plan::{Binding, Command, Pass, Program, Rate, ResourceId, Shape, Stage};
use super::{allocate, fills, images, mips};
use crate::diagnostic::{Diagnostic, Result};
use crate::library::Formula;
use crate::library::passes::{Format, Step};

const MAX_STEPS_A_NODE: usize = 2048;

/// A `Repeat` whose count follows the screen is unrolled for the largest that WebGPU allows, up to so many rounds.
const LARGEST_SCREEN: Screen = Screen { size: [8192; 2], has_scene: true };
const MAX_SPARE_ROUNDS: u32 = 16;

/// A pass that has yet to be scheduled, and the entry points that it was linked from.
pub(super) struct UnscheduledPass {
    pub pass: Pass,
    pub entries: Vec<SymbolId>,
}

pub(super) fn expand(linker: &mut Linker, node: usize) -> Result<Vec<UnscheduledPass>> {
    let passes = &linker.node(node).manifest.passes;
    let mut expansion = Expansion {
        linker,
        node,
        stage: Stage::Derive,
        expanded: Vec::new(),
        visited: 0,
        condition: None,
        programs: FxHashMap::default(),
    };
    for name in passes.textures.0.keys() {
        if let Some(image) = images::image(expansion.linker, node, name)? {
            expansion.push(
                format!("load {name}"),
                Command::Upload(expansion.resource(name)?, image),
                Vec::new(),
            );
        }
    }
    for name in passes.buffers.0.keys() {
        if let Some(fill) = fills::fill(expansion.linker, node, name)? {
            expansion.push(
                format!("load {name}"),
                Command::Fill(expansion.resource(name)?, fill),
                Vec::new(),
            );
        }
    }
    for (stage, steps) in [
        (Stage::Derive, &passes.derive),
        (Stage::Init, &passes.init),
        (Stage::Tick, &passes.tick),
        (Stage::AfterTick, &passes.after_tick),
    ] {
        expansion.stage = stage;
        expansion.add_all(steps, 0)?;
    }
    expansion.check_writers()?;
    Ok(expansion.expanded)
}

struct Expansion<'a, 'b> {
    linker: &'a mut Linker<'b>,
    node: usize,
    stage: Stage,
    expanded: Vec<UnscheduledPass>,
    visited: usize,
    /// What must hold of the screen for the present steps to run.
    condition: Option<Count>,
    /// So that a repeated step is written out once.
    programs: FxHashMap<(Vec<SymbolId>, link::Step), Program>,
}

impl Expansion<'_, '_> {
    fn locate(&self, word: &str, message: String) -> Diagnostic {
        self.linker.node(self.node).locate(word, Diagnostic::new(message))
    }

    fn count(&self, formula: &Formula) -> Result<Count, Diagnostic> {
        allocate::count(self.linker, self.node, formula, 0)
    }

    fn resource(&self, name: &str) -> Result<ResourceId, Diagnostic> {
        self.linker
            .resource_id(self.node, name)
            .map_err(|diagnostic| self.linker.node(self.node).locate(name, diagnostic))
    }

    fn program(&mut self, entries: &[SymbolId], index: u32, size: [Count; 3]) -> Program {
        let index = if self.linker.reads_step_index(entries) { index } else { 0 };
        let is_stateful = self.stage != Stage::Derive;
        let step = link::Step { index, is_stateful, node: Some(self.node), is_draw: entries.len() > 1 };
        let known = self.programs.entry((entries.to_vec(), step));
        let mut program = known.or_insert_with(|| self.linker.emit(entries, step).program).clone();
        if let Some(slot) = program.values.iter_mut().find(|slot| **slot == link::STEP_SIZE) {
            *slot = Slot::Counts(size);
        }
        program
    }

    /// Adds steps that run only where a condition holds, as well as any that they are already under.
    fn under(&mut self, condition: Option<Count>, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = self.condition.clone();
        self.condition = match (outer.clone(), condition) {
            (Some(outer), Some(inner)) => Some(Count::apply(Operator::And, vec![outer, inner])),
            (outer, inner) => outer.or(inner),
        };
        let added = add(self);
        self.condition = outer;
        added
    }

    fn assume(&mut self, condition: Count, otherwise: String) {
        let otherwise = format!("node `{}` {otherwise}", self.linker.node(self.node).name);
        self.linker.assumptions.push(Assumption { condition, otherwise });
    }

    fn repeat(&mut self, count: Count, steps: &[Step]) -> Result<()> {
        if let Some(rounds) = count.fixed() {
            return (0..rounds as u32).try_for_each(|index| self.add_all(steps, index));
        }
        let rounds = count.whole(self.linker.screen).max(count.whole(LARGEST_SCREEN).min(MAX_SPARE_ROUNDS));
        let fits = Count::apply(Operator::AtMost, vec![count.clone(), rounds.into()]);
        self.assume(fits, format!("would repeat its steps over the {rounds} times that were exported"));
        (0..rounds).try_for_each(|index| {
            let is_reached = Count::apply(Operator::Less, vec![index.into(), count.clone()]);
            self.under(Some(is_reached), |expansion| expansion.add_all(steps, index))
        })
    }

    fn is_paired(&self, name: &str) -> bool {
        let passes = &self.linker.node(self.node).manifest.passes;
        passes.textures.0.get(name).is_some_and(|texture| texture.paired)
            || passes.buffers.0.get(name).is_some_and(|buffer| buffer.paired)
    }

    fn push(&mut self, name: String, command: Command, entries: Vec<SymbolId>) {
        let (node, stage) = (self.linker.node(self.node).name.clone(), self.stage);
        let pass = Pass {
            node,
            name,
            stage,
            rate: Rate::Change,
            command,
            prerequisites: Vec::new(),
            condition: self.condition.clone(),
            moves: false,
        };
        self.expanded.push(UnscheduledPass { pass, entries });
    }

    fn add_all(&mut self, steps: &[Step], index: u32) -> Result<()> {
        self.visited += steps.len().max(1);
        if self.visited > MAX_STEPS_A_NODE {
            let name = &self.linker.node(self.node).name;
            let message = format!("node `{name}` is over the limit of {MAX_STEPS_A_NODE} steps");
            return Err(Diagnostic::new(message).on_node(name).into());
        }
        steps.iter().try_for_each(|step| self.add(step, index))
    }

    fn add(&mut self, step: &Step, index: u32) -> Result<()> {
        match step {
            Step::Dispatch { shader, entry, threads } => {
                let mut size = [1; 3].map(Count::from);
                for (side, formula) in size.iter_mut().zip(threads) {
                    *side = self.count(formula)?;
                }
                let entries = self.entries(shader.as_deref(), &[entry])?;
                let program = self.program(&entries, index, size.clone());
                self.push_program(entry, Command::Dispatch { program, threads: size }, entries)?;
            }
            Step::DispatchIndirect { shader, entry, groups, is_in_range } => {
                let (id, entries) = (self.resource(groups)?, self.entries(shader.as_deref(), &[entry])?);
                let program = self.program(&entries, index, [0; 3].map(Count::from));
                let shape = allocate::resource(self.linker, self.node, groups)?.shape;
                if !matches!(shape, Shape::Buffer { bytes: 12.. })
                    || (program.bindings.contains(&Binding::Write(id.clone())) && !self.is_paired(groups))
                {
                    let message = format!(
                        "`{groups}` must be a buffer of three `u32`, and paired if `{entry}` writes it"
                    );
                    return Err(self.locate(groups, message).into());
                }
                self.push_program(
                    entry,
                    Command::DispatchIndirect { program, groups: id, is_in_range: *is_in_range },
                    entries,
                )?;
            }
            Step::Draw { shader, vertex, fragment, vertices, instances, targets, depth } => {
                let (vertices, instances) = (self.count(vertices)?, self.count(instances)?);
                self.check_attachments(targets.iter().chain(depth).collect(), vertex)?;
                let targets =
                    targets.iter().map(|name| self.target(name, false)).collect::<Result<_, _>>()?;
                let depth = depth.as_ref().map(|name| self.target(name, true)).transpose()?;
                let entries = self.entries(shader.as_deref(), &[vertex, fragment])?;
                let program = self.program(&entries, index, [vertices.clone(), instances.clone(), 1.into()]);
                self.push_program(
                    vertex,
                    Command::Draw { program, vertices, instances, targets, depth },
                    entries,
                )?;
            }
            Step::Clear(name) => {
                self.push(format!("clear {name}"), Command::Clear(self.resource(name)?), Vec::new())
            }
            Step::Swap(name) => {
                let id = self.resource(name)?;
                if !self.is_paired(name) {
                    return Err(self
                        .locate(name, format!("`{name}` needs `paired: true` to be swapped"))
                        .into());
                }
                self.push(format!("swap {name}"), Command::Swap(id), Vec::new());
            }
            Step::Mips(name) => {
                let id = self.resource(name)?;
                let storage = allocate::texture(self.linker, self.node, name)?.map(|texture| texture.storage);
                let holds_floats =
                    |it: &Storage| !matches!(it.format(), Some(Format::R32Uint | Format::Depth32Float));
                let storage = storage
                    .filter(holds_floats)
                    .ok_or_else(|| self.locate(name, format!("`{name}` is not a texture of floats")))?;
                for (command, condition) in mips::dispatches(&id, &storage) {
                    self.under(condition, |expansion| {
                        expansion.push(format!("mips of {name}"), command, Vec::new());
                        Ok(())
                    })?;
                }
            }
            Step::Repeat(count, steps) => self.repeat(self.count(count)?, steps)?,
            Step::When(condition, steps) => match self.count(condition)? {
                Count::Number(0.0) => {}
                Count::Number(_) => self.add_all(steps, index)?,
                condition => self.under(Some(condition), |expansion| expansion.add_all(steps, index))?,
            },
        }
        Ok(())
    }

    fn entries(&mut self, shader: Option<&str>, names: &[&String]) -> Result<Vec<SymbolId>> {
        let (instance, module) = (self.linker.node(self.node), self.linker.module_of(self.node, shader)?);
        let mut entries = Vec::new();
        for name in names {
            let entry = self.linker.require(&module, name, Some(self.node));
            entries.push(entry.map_err(|diagnostic| instance.locate(name, diagnostic))?);
        }
        self.linker.finish().map(|()| entries)
    }

    /// What a draw writes must be different textures of one size.
    fn check_attachments(&mut self, names: Vec<&String>, entry: &str) -> Result<(), Diagnostic> {
        let mut first_size = None;
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) {
                return Err(self.locate(entry, format!("`{entry}` draws into `{name}` twice")));
            }
            let storage = allocate::texture(self.linker, self.node, name)?.map(|texture| texture.storage);
            let Some(Storage::Texture { size, .. }) = storage else { continue };
            let first = first_size.get_or_insert_with(|| size.clone()).clone();
            for (own, first) in size.into_iter().zip(first).filter(|(own, first)| own != first) {
                let is_same = Count::apply(Operator::Equal, vec![own, first]);
                let message = format!("draws into `{}` and `{name}`, whose sizes differ", names[0]);
                if is_same.whole(self.linker.screen) == 0 {
                    return Err(self.locate(entry, format!("`{entry}` {message}")));
                }
                self.assume(is_same, message);
            }
        }
        Ok(())
    }

    fn target(&self, name: &str, is_depth: bool) -> Result<ResourceId, Diagnostic> {
        let id = self.resource(name)?;
        match self.linker.node(self.node).manifest.passes.textures.0.get(name) {
            Some(texture)
                if texture.layers.is_none() && (texture.format == Format::Depth32Float) == is_depth =>
            {
                Ok(id)
            }
            _ => {
                let kind = if is_depth { "depth" } else { "colour" };
                Err(self.locate(
                    name,
                    format!("to be drawn into, `{name}` must be a {kind} texture without layers"),
                ))
            }
        }
    }

    fn push_program(
        &mut self,
        entry: &str,
        command: Command,
        entries: Vec<SymbolId>,
    ) -> Result<(), Diagnostic> {
        let own = &self.linker.node(self.node).name;
        if self.stage != Stage::AfterTick
            && let Some(input) = self.linker.delayed_input_read(&entries, self.node)
        {
            return Err(self.locate(
                entry,
                format!("`{entry}` reads the delayed input `{input}`, as only `after_tick` steps may"),
            ));
        }
        for id in command.writes() {
            if id.node != *own {
                return Err(self.locate(
                    entry,
                    format!("`{entry}` reaches code that writes `{id}`, which is another node's"),
                ));
            }
            let is_read = command
                .program()
                .is_some_and(|program| program.bindings.contains(&Binding::Read(id.clone())));
            if is_read && !self.is_paired(&id.name) {
                let diagnostic = self.locate(entry, format!("`{entry}` both reads and writes `{}`", id.name));
                return Err(diagnostic.help(
                    "mark it `paired` and Swap it afterwards, or read a buffer through `write::` too",
                ));
            }
        }
        self.push(entry.to_owned(), command, entries);
        Ok(())
    }

    /// A derived resource can be made again at any time, which would wipe out state kept in it.
    fn check_writers(&self) -> Result<(), Diagnostic> {
        let written = |is_derived: bool| {
            let expanded = self
                .expanded
                .iter()
                .filter(move |unscheduled| (unscheduled.pass.stage == Stage::Derive) == is_derived);
            expanded.flat_map(|unscheduled| unscheduled.pass.command.writes())
        };
        let derived: FxHashSet<_> = written(true).collect();
        written(false).find(|id| derived.contains(id)).map_or(Ok(()), |id| {
            Err(self.locate(
                &id.name,
                format!("`{}` is written both by `derive` steps and by `init` or `tick` steps", id.name),
            ))
        })
    }
}
