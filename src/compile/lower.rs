//! From the compiler's plan to the plain one that a player runs and an export holds.
//!
//! Names become numbers, and programs that are alike become one. Passes keep their numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use spume_runtime::plan::{self as played, Slot};
use spume_runtime::tool::Data;

use super::plan::{Command, Output, Pass, Plan, Program, ResourceId, Stage};
use super::shader::{NAME_SEPARATOR, Shader};
use crate::diagnostic::Error;
use crate::hash::hash_of;

pub(crate) struct Lowered {
    /// Its shaders' workgroup sizes are 0, since it takes naga to find them.
    pub plan: played::Plan,
    /// The text behind each of those shaders.
    pub shaders: Vec<Arc<Shader>>,
}

struct Lowering<'a> {
    source: &'a Plan,
    lowered: Lowered,
    resources: BTreeMap<&'a ResourceId, usize>,
    /// Each by its hash.
    shaders: FxHashMap<u64, usize>,
    programs: FxHashMap<u64, usize>,
}

impl Plan {
    pub fn lower(&self) -> Lowered {
        let numbers = |stages: [Stage; 2]| {
            stages.into_iter().flat_map(|stage| self.passes_of(stage)).map(|(index, _)| index).collect()
        };
        let resource = |(id, resource): (&ResourceId, &super::plan::Resource)| played::Resource {
            node: id.node.clone(),
            name: id.name.clone(),
            storage: resource.storage.clone(),
            is_paired: resource.paired,
        };
        let simulated: FxHashSet<_> = self.stateful_passes().map(|pass| &pass.node).collect();
        let mut parameters: Vec<_> =
            self.parameters.iter().map(|declared| declared.parameter.clone()).collect();
        for parameter in &mut parameters {
            parameter.restarts.retain(|node| simulated.contains(node));
        }
        let plan = played::Plan {
            parameters,
            hulls: self.hulls.clone(),
            resources: self.resources.iter().map(resource).collect(),
            init: numbers([Stage::Init, Stage::AfterTick]),
            tick: numbers([Stage::Tick, Stage::AfterTick]),
            assumptions: self.assumptions.clone(),
            ..played::Plan::default()
        };
        let mut lowering = Lowering {
            source: self,
            lowered: Lowered { plan, shaders: Vec::new() },
            resources: self.resources.keys().zip(0..).collect(),
            shaders: FxHashMap::default(),
            programs: FxHashMap::default(),
        };
        lowering.lowered.plan.passes = self.passes.iter().map(|pass| lowering.pass(pass)).collect();
        lowering.lowered.plan.outputs = lowering.outputs();
        lowering.lowered.plan.reports = lowering.reports();
        lowering.lowered
    }
}

impl Lowering<'_> {
    fn pass(&mut self, pass: &Pass) -> played::Pass {
        let command = match &pass.command {
            Command::Dispatch { program, threads } => played::Command::Dispatch {
                program: self.program(pass, program, 0),
                threads: threads.clone(),
            },
            Command::DispatchIndirect { program, groups, is_in_range } => played::Command::DispatchIndirect {
                program: self.program(pass, program, 0),
                groups: self.resources[groups],
                is_checked: !is_in_range,
            },
            Command::Draw { program, vertices, instances, targets, depth } => played::Command::Draw {
                program: self.program(pass, program, hash_of((targets, depth))),
                vertices: vertices.clone(),
                instances: instances.clone(),
                targets: targets.iter().map(|id| self.resources[id]).collect(),
                depth: depth.as_ref().map(|id| self.resources[id]),
            },
            Command::Clear(id) => played::Command::Clear(self.resources[id]),
            Command::Swap(id) => played::Command::Swap(self.resources[id]),
            Command::Upload(id, _) => played::Command::Load { resource: self.resources[id], frames: None },
            Command::Fill(id, fill) => {
                played::Command::Load { resource: self.resources[id], frames: fill.frames() }
            }
        };
        played::Pass {
            node: pass.node.clone(),
            name: pass.name.clone(),
            command,
            prerequisites: pass.prerequisites.clone(),
            condition: pass.condition.clone(),
        }
    }

    /// A draw's attachments go into its pipeline, so their hash keeps its program apart.
    fn program(&mut self, pass: &Pass, program: &Program, attachments: u64) -> usize {
        let key = hash_of((&pass.node, program, &program.values, &program.lists, attachments));
        if let Some(&known) = self.programs.get(&key) {
            return known;
        }
        let lowered = played::Program {
            shader: self.shader(&program.shader),
            bindings: program.bindings.iter().map(|binding| binding.map(|id| self.resources[id])).collect(),
            values: program.values.clone(),
            motion: program.motion.clone(),
            guarded_inputs: program.shader.guarded_inputs.clone(),
        };
        let programs = &mut self.lowered.plan.programs;
        programs.push(lowered);
        *self.programs.entry(key).or_insert(programs.len() - 1)
    }

    fn shader(&mut self, shader: &Arc<Shader>) -> usize {
        let Lowered { plan, shaders } = &mut self.lowered;
        *self.shaders.entry(hash_of(shader)).or_insert_with(|| {
            // An entry's name may be any Unicode, and a file's must be plain on every system.
            let entry = shader.entries[0].split(NAME_SEPARATOR).next().unwrap_or_default();
            let entry: String =
                entry.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '_').take(40).collect();
            let file = format!("pass_{:03}_{}.wgsl", shaders.len(), entry.to_lowercase());
            plan.shaders.push(played::Shader {
                file,
                entries: shader.entries.clone(),
                workgroup_size: [0; 3],
            });
            shaders.push(shader.clone());
            shaders.len() - 1
        })
    }

    /// One whose resource no pass uses is left out.
    fn outputs(&self) -> Vec<played::Output> {
        let mut writers = FxHashMap::<_, Vec<_>>::default();
        for pass in &self.source.passes {
            pass.command.writes().for_each(|id| writers.entry(id).or_default().push(pass));
        }
        let lower = |output: &Output| {
            let simulation = simulation_behind(self.source, &writers, &output.result);
            let reads = |slot: Slot| simulation.iter().any(|pass| pass.command.reads_slot(&slot));
            Some(played::Output {
                kind: output.kind,
                name: output.request.name(),
                port_type: output.port_type.to_string(),
                resource: *self.resources.get(&output.result)?,
                prerequisites: output.prerequisites.clone(),
                arguments: output.arguments.as_ref().and_then(|id| self.resources.get(id)).copied(),
                columns: output.columns.clone(),
                has_state: !simulation.is_empty(),
                state_reads_focus: reads(Slot::Focus),
                state_reads_has_camera: reads(Slot::HasCamera),
            })
        };
        self.source.outputs.iter().filter_map(lower).collect()
    }

    fn reports(&self) -> Vec<played::Report> {
        let lower = |report: &super::plan::Report| {
            Some(played::Report {
                buffer: *self.resources.get(&report.buffer)?,
                text: report.text.clone(),
                severity: report.severity,
                is_plot: report.is_plot,
                prerequisites: report.prerequisites.clone(),
            })
        };
        self.source.reports.iter().filter_map(lower).collect()
    }
}

/// The stateful passes that a resource depends on, and the derived passes behind those.
fn simulation_behind<'a>(
    plan: &'a Plan,
    writers: &FxHashMap<&ResourceId, Vec<&'a Pass>>,
    result: &'a ResourceId,
) -> Vec<&'a Pass> {
    let (mut seen, mut pending) = (FxHashSet::from_iter([result]), vec![result]);
    let (mut stateful, mut derived) = (Vec::new(), FxHashSet::default());
    while let Some(id) = pending.pop() {
        for &pass in writers.get(id).into_iter().flatten() {
            pending.extend(pass.command.resources().filter(|&used| seen.insert(used)));
            if pass.stage != Stage::Derive {
                stateful.push(pass);
                derived.extend(pass.prerequisites.iter().copied());
            }
        }
    }
    stateful.into_iter().chain(derived.into_iter().map(|index: usize| &plan.passes[index])).collect()
}

/// The tool feeds a player from the graph's own files, reading each frame when its time comes.
impl Data for Plan {
    fn bytes(&self, resource: usize, frame: u32) -> Result<Arc<Vec<u8>>, spume_runtime::Error> {
        let Some((wanted, described)) = self.resources.iter().nth(resource) else {
            return Ok(Arc::default());
        };
        for pass in &self.passes {
            match (&pass.command, described.storage.format()) {
                (Command::Upload(id, image), Some(format)) if id == wanted => {
                    return Ok(Arc::new(image.texels(format)));
                }
                (Command::Fill(id, fill), _) if id == wanted => {
                    let contents =
                        fill.contents(frame).map_err(|cause| Error::from(cause.about_node(&id.node)));
                    return contents
                        .map(Arc::new)
                        .map_err(|error| spume_runtime::Error::Data(Box::new(error)));
                }
                _ => {}
            }
        }
        Ok(Arc::default())
    }
}
