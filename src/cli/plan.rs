//! `spume plan`

use super::arguments::{OneGraph, size};
use super::check::validated_plan;
use super::{Outcome, print};
use crate::compile::Target;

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
}

impl Plan {
    pub fn run(self) -> Outcome {
        let plan =
            validated_plan(&self.graph.project(), &Target::Picture { size: self.size, linear: false })?;
        match self.format {
            Format::Text => print(plan.to_text()),
            Format::Json => print(plan.to_json()),
            Format::Dot => print(plan.to_dot()),
        }
    }
}
