//! `spume check`

use std::path::PathBuf;

use super::arguments::Sources;
use super::{Outcome, print, say};
use crate::bake::Bake;
use crate::compile::plan::Command;
use crate::compile::{Compiler, Plan, Target};
use crate::diagnostic::{Error, Result};
use crate::engine::check_pipelines;
use crate::graph::Graph;
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct Check {
    /// Graph files, or names of shipped graphs
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    #[command(flatten)]
    sources: Sources,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut diagnostics = Vec::new();
        for graph in &self.graphs {
            match check_all(&self.sources.project(graph)) {
                Ok(()) => print(format_args!("{}: ok", graph.display()))?,
                Err(error) if self.graphs.len() == 1 => diagnostics.extend(error.diagnostics),
                Err(error) => diagnostics.extend(
                    error.diagnostics.into_iter().map(|diagnostic| diagnostic.about(graph.display())),
                ),
            }
        }
        Ok(Error::unless_empty(diagnostics)?)
    }
}

fn check_all(project: &Project) -> Result<()> {
    let library = project.library()?;
    let bake = Bake::new(project.read(&library)?, library.clone(), PathBuf::new());
    let mut compiler = Compiler::new(library);
    validate(&mut compiler, &bake.graph, &Target::picture(Target::FULL_HD))?;
    let everything = compiler.compile_all_passes(&bake.graph)?;
    check_pipelines(&everything)?;
    for pass in &everything.passes {
        if let Command::Fill(_, fill) = &pass.command {
            fill.check_every_frame().map_err(|diagnostic| diagnostic.about_node(&pass.node))?;
        }
    }
    for &tier in bake.graph.tiers.keys() {
        let mut graph = bake.graph.clone();
        graph.apply_tier(tier)?;
        compiler.compile(&graph, &Target::picture(Target::FULL_HD)).map_err(|error| Error {
            diagnostics: error
                .diagnostics
                .into_iter()
                .map(|it| it.about(format_args!("tier `{}`", tier.name())))
                .collect(),
        })?;
    }
    bake.check(&mut compiler)?.iter().for_each(say);
    Ok(())
}

pub(super) fn validated_plan(project: &Project, target: &Target) -> Result<Plan> {
    let library = project.library()?;
    let graph = project.read(&library)?;
    validate(&mut Compiler::new(library), &graph, target)
}

fn validate(compiler: &mut Compiler, graph: &Graph, target: &Target) -> Result<Plan> {
    let plan = compiler.compile(graph, target)?;
    plan.validate()?;
    compiler.check_loose_ends(graph)?;
    plan.warnings.iter().for_each(say);
    Ok(plan)
}
