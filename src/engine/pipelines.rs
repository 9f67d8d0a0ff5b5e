//! Pipelines, kept under the hash of all that goes into them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use spume_runtime::tool::{Layout, Pipeline};

use super::Gpu;
use crate::compile::plan::{Pass, Program};
use crate::compile::{Lowered, Plan};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::hash::hash_of;
use crate::threads::with_deep_stack;

/// Pipelines outlive their plan for a while, so that undoing an edit builds nothing.
const PLANS_REMEMBERED: u64 = 16;

#[derive(Clone)]
struct Built {
    pipeline: Pipeline,
    workgroup_size: [u32; 3],
}

/// A plan that is ready for a player, and the pipeline of each of its programs.
pub(super) type Playable = (Arc<spume_runtime::plan::Plan>, Vec<Option<Pipeline>>);

#[derive(Default)]
pub(super) struct Pipelines {
    /// Each with the number of the last plan that used it.
    known: HashMap<u64, (Built, u64)>,
    plans: u64,
    pub built: usize,
    built_before: usize,
}

impl Pipelines {
    pub fn begin_plan(&mut self) {
        // Only plans that build something count, so dragging a slider forgets nothing.
        self.plans += u64::from(std::mem::replace(&mut self.built_before, self.built) != self.built);
        self.known.retain(|_, (_, used)| *used + PLANS_REMEMBERED >= self.plans);
    }

    /// Lowers a plan, and gives it the pipelines of the passes that are `wanted`. Drivers take long over one, so those
    /// that are new are built on every core.
    pub fn playable(&mut self, gpu: &Gpu, plan: &Plan, wanted: impl Fn(usize) -> bool) -> Result<Playable> {
        let Lowered { plan: mut played, .. } = plan.lower();
        let indices = (0..plan.passes.len()).filter(|&index| wanted(index));
        let recipes: Vec<_> = indices.filter_map(|index| Recipe::new(plan, &played, index)).collect();
        self.build_missing(gpu, &recipes)?;

        let mut pipelines = vec![None; played.programs.len()];
        for recipe in &recipes {
            let Some((built, used)) = self.known.get_mut(&recipe.key) else { continue };
            *used = self.plans;
            // Passes that share a pipeline may differ in their counts of workgroups.
            recipe.pass.check_workgroups(built.workgroup_size, plan.screen())?;
            played.shaders[played.programs[recipe.number].shader].workgroup_size = built.workgroup_size;
            pipelines[recipe.number] = Some(built.pipeline.clone());
        }
        Ok((Arc::new(played), pipelines))
    }

    fn build_missing(&mut self, gpu: &Gpu, recipes: &[Recipe]) -> Result<()> {
        let mut seen = HashSet::new();
        let missing: Vec<_> =
            recipes.iter().filter(|it| !self.known.contains_key(&it.key) && seen.insert(it.key)).collect();
        let built: Vec<_> =
            missing.into_par_iter().with_max_len(1).map(|recipe| (recipe.key, recipe.build(gpu))).collect();
        let mut diagnostics = Vec::new();
        for (key, pipeline) in built {
            match pipeline {
                Ok(pipeline) => {
                    self.built += usize::from(self.known.insert(key, (pipeline, self.plans)).is_none())
                }
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        Error::unless_empty(diagnostics)
    }
}

/// Finds, with no GPU, what would keep a plan's pipelines from being built.
pub(crate) fn check_pipelines(plan: &Plan) -> Result<()> {
    Pipelines::default().playable(&Gpu::stand_in(), plan, |_| true).map(drop)
}

struct Recipe<'a> {
    pass: &'a Pass,
    program: &'a Program,
    /// The program's, in the lowered plan.
    number: usize,
    layout: Layout,
    key: u64,
}

impl<'a> Recipe<'a> {
    /// `None` for a pass that has no shader.
    fn new(plan: &'a Plan, played: &spume_runtime::plan::Plan, index: usize) -> Option<Self> {
        let pass = &plan.passes[index];
        let (program, layout) = (pass.command.program()?, Layout::of(played, index)?);
        let number = played.passes[index].command.program()?;
        Some(Self { key: hash_of((&program.shader, &layout)), pass, program, number, layout })
    }

    fn build(&self, gpu: &Gpu) -> Result<Built, Diagnostic> {
        let (pass, shader) = (self.pass, &self.program.shader);
        let started = Instant::now();
        let module = shader.validate().map_err(|diagnostic| diagnostic.on_node(&pass.node))?;
        let workgroup_size = pass.check_entries(&module)?;
        let source = wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module));
        let built = with_deep_stack(&shader.text, || {
            gpu.checked(|| self.layout.build(&gpu.device, &pass.name, source, &shader.entries))
        });
        log::debug!("built {}: {} in {:.1?}", pass.node, pass.name, started.elapsed());
        Ok(Built { pipeline: built.flatten().map_err(|diagnostic| pass.locate(diagnostic))?, workgroup_size })
    }
}
