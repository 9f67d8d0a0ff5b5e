//! A node's steps as passes, with `Repeat` unrolled and `When` decided.

use rustc_hash::{FxHashMap, FxHashSet};

use super::link::{self, Linker, SymbolId};
use super::plan::{Binding, Command, Dependencies, Pass, Program, Rate, ResourceId, Shape, Stage};
use super::{allocate, fills, images, mips};
use crate::diagnostic::{Diagnostic, Result};
use crate::library::Formula;
use crate::library::passes::{Format, Step};

const MAX_STEPS_A_NODE: usize = 2048;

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
    /// So that a repeated step is written out once.
    programs: FxHashMap<(Vec<SymbolId>, link::Step), Program>,
}

impl Expansion<'_, '_> {
    fn locate(&self, word: &str, message: String) -> Diagnostic {
        self.linker.node(self.node).locate(word, Diagnostic::new(message))
    }

    fn count(&self, formula: &Formula) -> Result<u32, Diagnostic> {
        allocate::count(self.linker, self.node, formula, 0)
    }

    fn resource(&self, name: &str) -> Result<ResourceId, Diagnostic> {
        self.linker
            .resource_id(self.node, name)
            .map_err(|diagnostic| self.linker.node(self.node).locate(name, diagnostic))
    }

    fn program(&mut self, entries: &[SymbolId], index: u32, size: [u32; 3]) -> Program {
        let index = if self.linker.reads_step_index(entries) { index } else { 0 };
        let is_stateful = self.stage != Stage::Derive;
        let step = link::Step { index, size, is_stateful, node: Some(self.node), is_draw: entries.len() > 1 };
        self.programs
            .entry((entries.to_vec(), step))
            .or_insert_with(|| self.linker.emit(entries, step).program)
            .clone()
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
            dependencies: Dependencies::default(),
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
                let mut size = [1; 3];
                for (side, formula) in size.iter_mut().zip(threads) {
                    *side = self.count(formula)?;
                }
                let entries = self.entries(shader.as_deref(), &[entry])?;
                let program = self.program(&entries, index, size);
                self.push_program(
                    entry,
                    Command::Dispatch { program, threads: size, groups: None, is_in_range: true },
                    entries,
                )?;
            }
            Step::DispatchIndirect { shader, entry, groups, is_in_range } => {
                let (id, entries) = (self.resource(groups)?, self.entries(shader.as_deref(), &[entry])?);
                let program = self.program(&entries, index, [0; 3]);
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
                    Command::Dispatch {
                        program,
                        threads: [0; 3],
                        groups: Some(id),
                        is_in_range: *is_in_range,
                    },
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
                let program = self.program(&entries, index, [vertices, instances, 1]);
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
                let texture = allocate::texture(self.linker, self.node, name)?;
                let texture = texture
                    .filter(|texture| !matches!(texture.format, Format::R32Uint | Format::Depth32Float));
                let texture = texture
                    .ok_or_else(|| self.locate(name, format!("`{name}` is not a texture of floats")))?;
                for command in mips::dispatches(&id, &texture) {
                    self.push(format!("mips of {name}"), command, Vec::new());
                }
            }
            Step::Repeat(count, steps) => {
                (0..self.count(count)?).try_for_each(|index| self.add_all(steps, index))?
            }
            Step::When(condition, steps) if self.count(condition)? != 0 => self.add_all(steps, index)?,
            Step::When(..) => {}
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
    fn check_attachments(&self, names: Vec<&String>, entry: &str) -> Result<(), Diagnostic> {
        let size_of =
            |name| Ok::<_, Diagnostic>(allocate::texture(self.linker, self.node, name)?.map(|it| it.size));
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) {
                return Err(self.locate(entry, format!("`{entry}` draws into `{name}` twice")));
            }
            if size_of(name)?.zip(size_of(names[0])?).is_some_and(|(own, first)| own != first) {
                return Err(self.locate(
                    entry,
                    format!("`{entry}` draws into `{}` and `{name}`, whose sizes differ", names[0]),
                ));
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
        if let Some(input) =
            self.linker.delayed_input_read(&entries, self.node).filter(|_| self.stage != Stage::AfterTick)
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
