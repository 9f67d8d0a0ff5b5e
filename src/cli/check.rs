//! `spume check`

use std::path::PathBuf;

use super::arguments::Sources;
use super::{Outcome, print, say};
use crate::compile::{Compiler, Plan, Target};
use crate::fault::{Error, Result};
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
        let mut faults = Vec::new();
        for graph in &self.graphs {
            match validated_plan(&self.sources.project(graph), &Target::FULL_HD) {
                Ok(_) => print(format_args!("{}: ok", graph.display()))?,
                Err(error) if self.graphs.len() == 1 => faults.extend(error.faults),
                Err(error) => {
                    faults.extend(error.faults.into_iter().map(|fault| fault.about(graph.display())))
                }
            }
        }
        Ok(Error::unless_empty(faults)?)
    }
}

pub(super) fn validated_plan(project: &Project, target: &Target) -> Result<Plan> {
    let library = project.library()?;
    let graph = project.read(&library)?;
    let mut compiler = Compiler::new(library);
    let plan = compiler.compile(&graph, target)?;
    plan.validate()?;
    compiler.check_loose_ends(&graph)?;
    plan.warnings.iter().for_each(say);
    Ok(plan)
}
