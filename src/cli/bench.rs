//! `spume bench`

use std::time::Instant;

use super::arguments::{GraphOrExport, TextOrJson, size};
use super::frames::ProgressBar;
use super::{Outcome, print};
use crate::compile::{Request, Target};
use crate::engine::{Focus, Spans, median};
use crate::ocean::{Ocean, Question, Source};
use crate::text::{columns, megabytes};

const PLANS: usize = 7;

#[derive(clap::Args)]
pub(super) struct Bench {
    #[command(flatten)]
    graph: GraphOrExport,
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: [u32; 2],
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    /// Time each pass. The timestamps between them slow the frame
    #[arg(long)]
    passes: bool,
    /// Time the picture that is filtered over frames, as the editor and an exported page play it
    #[arg(long)]
    steady: bool,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let mut source = self.graph.read(&self.graph.library()?)?;
        // The first plan also reads and checks each kind's shaders; one after an edit does not.
        let mut plan_times = Vec::new();
        if let Source::Graph { graph, compiler } = &mut source {
            for _ in 0..PLANS {
                let started = Instant::now();
                compiler.compile(graph, &Target::picture(self.size))?;
                plan_times.push(started.elapsed().as_secs_f64() * 1e6);
            }
        }
        let planned = plan_times.first().copied().map(|first| (first, median(plan_times)));
        let picture = if self.steady { Request::SteadyDisplay } else { Request::Display };
        let mut ocean = Ocean::of(source);
        let question = Question { requests: vec![picture], focus: Focus::CAMERA, viewport: Some(self.size) };
        let engine = ProgressBar::new(1).run(0, |progress| ocean.run_to(&question, 0.0, progress))?;
        engine.player().set_antialiasing(self.steady);
        let timings = engine.bench(if self.passes { Spans::Pass } else { Spans::Node })?;
        let memory = engine.player().memory_by_node();
        let (adapter, memory_bytes) = (&engine.gpu.name, memory.values().sum::<u64>());

        if let TextOrJson::Json = self.format {
            return print(serde_json::json!({
                "adapter": adapter,
                "size": self.size,
                "frames": timings.frames,
                "frame_us": timings.frame,
                "unbroken_frame_us": timings.unbroken_frame,
                "nodes": timings.nodes,
                "first_plan_us": planned.map(|(first, _)| first),
                "plan_us": planned.map(|(_, next)| next),
                "memory_bytes": memory_bytes,
            }));
        }
        let row =
            |name: &str, time: f64, bytes: u64| [name.to_owned(), format!("{time:.1} µs"), megabytes(bytes)];
        let mut rows = vec![["node", "time", "memory"].map(String::from)];
        for (node, bytes) in &memory {
            let own = timings
                .nodes
                .iter()
                .filter_map(|(span, &time)| Some((span.strip_prefix(&**node)?.strip_prefix(": ")?, time)));
            let passes = if self.passes { own.collect() } else { Vec::new() };
            let time = timings
                .nodes
                .get(node)
                .copied()
                .unwrap_or_else(|| passes.iter().fold(0.0, |sum, pass| sum + pass.1));
            rows.push(row(node, time, *bytes));
            rows.extend(
                passes
                    .iter()
                    .map(|(pass, time)| [format!("  {pass}"), format!("{time:.1} µs"), String::new()]),
            );
        }
        rows.push(row("frame", timings.frame, memory_bytes));
        rows.extend(
            timings
                .unbroken_frame
                .map(|time| ["unbroken frame".into(), format!("{time:.1} µs"), String::new()]),
        );
        let [width, height] = self.size;
        let planned = planned.map_or(String::new(), |(first, next)| {
            format!("planned in {:.1} ms at first, and {:.1} ms after an edit", first / 1e3, next / 1e3)
        });
        let report = format!(
            "{adapter}, {width}x{height}, median of {} frames\n{}{planned}",
            timings.frames,
            columns(&rows)
        );
        print(report.trim_end())
    }
}
