//! `spume plan`

use super::arguments::{OneGraph, size};
use super::check::validated_plan;
use super::{Outcome, print};
use crate::compile::print::to_wgsl;
use crate::compile::{self, Compiler, Exporter, Target};
use crate::diagnostic::Result;
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct Plan {
    #[command(flatten)]
    graph: OneGraph,
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// The size of picture to plan for
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: [u32; 2],
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Dot,
    /// The linked shaders of the picture, and of the bake if the graph has one
    Wgsl,
}

impl Plan {
    pub fn run(self) -> Outcome {
        let project = self.graph.project();
        let plan = validated_plan(&project, &Target::picture(self.size))?;
        match self.format {
            Format::Text => print(plan.to_text()),
            Format::Json => print(plan.to_json()),
            Format::Dot => print(plan.to_dot()),
            Format::Wgsl => {
                let mut plans = vec![("picture", plan)];
                plans.extend(bake_plans(&project)?.into_iter().map(|plan| ("bake", plan)));
                print(to_wgsl(&plans))
            }
        }
    }
}

/// A plan for each node that has something to give to a bake.
fn bake_plans(project: &Project) -> Result<Vec<compile::Plan>> {
    let library = project.library()?;
    let graph = project.read(&library)?;
    let mut compiler = Compiler::new(library);
    let exporters = compiler.exporters(&graph)?;
    // A look is baked only along with something else.
    if !exporters.iter().any(Exporter::is_job) {
        return Ok(Vec::new());
    }
    let targets = exporters.iter().filter_map(|exporter| exporter.bake_target());
    targets.map(|target| compiler.compile(&graph, &target)).collect()
}
