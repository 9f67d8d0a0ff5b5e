//! `spume bench`

use std::time::Instant;

use super::arguments::{OneGraph, TextOrJson, size};
use super::frames::ProgressBar;
use super::{Outcome, print};
use crate::compile::{Compiler, Target};
use crate::engine::{Spans, median};
use crate::ocean::Ocean;
use crate::text::{columns, megabytes};

const PLANS: usize = 7;

#[derive(clap::Args)]
pub(super) struct Bench {
    #[command(flatten)]
    graph: OneGraph,
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: [u32; 2],
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    /// Time each pass. The timestamps between them slow the frame
    #[arg(long)]
    passes: bool,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let project = self.graph.project();
        let library = project.library()?;
        let (graph, target) = (project.read(&library)?, Target::Picture { size: self.size, linear: false });
        // The first plan also reads and checks each kind's shaders; one after an edit does not.
        let mut compiler = Compiler::new(library.clone());
        let mut plan_times = Vec::new();
        for _ in 0..PLANS {
            let started = Instant::now();
            compiler.compile(&graph, &target)?;
            plan_times.push(started.elapsed().as_secs_f64() * 1e6);
        }
        let (first_plan, next_plan) = (plan_times[0], median(plan_times));
        let mut ocean = Ocean::new(graph, library);
        let engine = ProgressBar::new(1).run(0, |progress| ocean.run_to(target, 0.0, progress))?;
        engine.probe()?;
        let timings = engine.bench(if self.passes { Spans::Pass } else { Spans::Node })?;
        let (adapter, plan) = (&engine.gpu.name, engine.plan());

        if let TextOrJson::Json = self.format {
            return print(serde_json::json!({
                "adapter": adapter,
                "size": self.size,
                "frames": timings.frames,
                "frame_us": timings.frame,
                "unbroken_frame_us": timings.unbroken_frame,
                "nodes": timings.nodes,
                "first_plan_us": first_plan,
                "plan_us": next_plan,
                "memory_bytes": plan.memory_bytes(),
            }));
        }
        let row =
            |name: &str, time: f64, bytes: u64| [name.to_owned(), format!("{time:.1} µs"), megabytes(bytes)];
        let mut rows = vec![["node", "time", "memory"].map(String::from)];
        for (node, bytes) in plan.memory_by_node() {
            let own = timings
                .nodes
                .iter()
                .filter_map(|(span, &time)| Some((span.strip_prefix(node)?.strip_prefix(": ")?, time)));
            let passes: Vec<_> = own.filter(|_| self.passes).collect();
            let time = timings
                .nodes
                .get(node)
                .copied()
                .unwrap_or_else(|| passes.iter().fold(0.0, |sum, pass| sum + pass.1));
            rows.push(row(node, time, bytes));
            rows.extend(
                passes
                    .iter()
                    .map(|(pass, time)| [format!("  {pass}"), format!("{time:.1} µs"), String::new()]),
            );
        }
        rows.push(row("frame", timings.frame, plan.memory_bytes()));
        rows.extend(
            timings
                .unbroken_frame
                .map(|time| ["unbroken frame".into(), format!("{time:.1} µs"), String::new()]),
        );
        let [width, height] = self.size;
        print(format_args!(
            "{adapter}, {width}x{height}, median of {} frames\n{}planned in {:.1} ms at first, and {:.1} ms after an edit",
            timings.frames,
            columns(&rows),
            first_plan / 1e3,
            next_plan / 1e3
        ))
    }
}
