//! `spume bench`

use super::arguments::{OneGraph, TextOrJson, size};
use super::frames::ProgressBar;
use super::{Outcome, print};
use crate::compile::Target;
use crate::compile::print::{columns, megabytes};
use crate::ocean::Ocean;

#[derive(clap::Args)]
pub(super) struct Bench {
    #[command(flatten)]
    graph: OneGraph,
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: [u32; 2],
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let project = self.graph.project();
        let library = project.library()?;
        let mut ocean = Ocean::new(project.read(&library)?, library);
        let target = Target::Picture { size: self.size, linear: false };
        let engine = ProgressBar::new(1).run(0, |progress| ocean.run_to(target, 0.0, progress))?;
        let timings = engine.bench()?;
        let (adapter, plan) = (&engine.gpu.name, engine.plan());

        if let TextOrJson::Json = self.format {
            return print(serde_json::json!({
                "adapter": adapter,
                "size": self.size,
                "frames": timings.frames,
                "frame_us": timings.frame,
                "nodes": timings.nodes,
                "memory_bytes": plan.memory_bytes(),
            }));
        }
        let row =
            |name: &str, time: f64, bytes: u64| [name.to_owned(), format!("{time:.1} µs"), megabytes(bytes)];
        let mut rows = vec![["node", "time", "memory"].map(String::from)];
        for (node, bytes) in plan.memory_by_node() {
            rows.push(row(node, timings.nodes.get(node).copied().unwrap_or(0.0), bytes));
        }
        rows.push(row("frame", timings.frame, plan.memory_bytes()));
        let [width, height] = self.size;
        print(format_args!(
            "{adapter}, {width}x{height}, median of {} frames\n{}",
            timings.frames,
            columns(&rows).trim_end()
        ))
    }
}
