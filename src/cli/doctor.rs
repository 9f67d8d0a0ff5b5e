//! `spume doctor`: what a bug report needs to say of the machine, and whether Spume works on it.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Instant;

use super::{Outcome, print};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::engine::Gpu;
use crate::graph::Graph;
use crate::library::Library;
use crate::ocean::Ocean;
use crate::text::columns;

const GRAPH: &str = r#"(version: 1, scene: {"camera_position": (0, 30, 30)}, nodes: {
    "wave": (kind: "expression", values: {"code": "cos(6.2831853 * (p.rest.x / 8.0 - seconds()))"}),
    "sea": (kind: "spectrum", values: {"resolution": 64}),
    "water": (kind: "toon_material", values: {"water_color": (0, 0, 1, 1), "fade_start": 1, "fade_end": 2}),
})"#;

/// Says whether the answer was right.
type Trial = fn(&mut Ocean) -> Result<bool>;

#[derive(clap::Args)]
pub(super) struct Doctor;

impl Doctor {
    pub fn run(self) -> Outcome {
        let row = |name: &str, value: String| [name.to_owned(), value];
        let system = format!("{} on {}", std::env::consts::OS, std::env::consts::ARCH);
        let mut rows = vec![row("Spume", format!("{}, for {system}", env!("CARGO_PKG_VERSION")))];
        let encoders = crate::shot::describe_ffmpeg();
        let described = Gpu::new().map(|gpu| gpu.describe());
        rows.extend(described.iter().flatten().map(|(name, value)| row(name, value.clone())));
        rows.push(row("ffmpeg", encoders));
        print(columns(&rows).trim_end())?;
        described?;

        let library = Arc::new(Library::built_in());
        let mut ocean = Ocean::new(Graph::parse(&Source::new("self-test", GRAPH))?, library);
        let trials: [(&str, Trial); 3] =
            [("a formula", formula_is_right), ("an FFT", waves_are_right), ("a picture", picture_is_right)];
        for (name, trial) in trials {
            let started = Instant::now();
            if !trial(&mut ocean)? {
                let fault = Diagnostic::new(format!("the GPU gave a wrong answer for {name}"));
                return Err(fault
                    .help("update its driver, or try another API with WGPU_BACKEND=vulkan or dx12")
                    .into());
            }
            print(format_args!("Self-test: {name} is right ({:.1} s)", started.elapsed().as_secs_f64()))?;
        }
        Ok(())
    }
}

fn formula_is_right(ocean: &mut Ocean) -> Result<bool> {
    let points = [0.0, 1.0, 2.5, 7.0].map(|x| [x, 0.0]);
    let values = ocean.sample("wave.value", 0.25, &points)?.column("value").unwrap_or_default();
    Ok(values.len() == points.len()
        && values
            .iter()
            .zip(points)
            .all(|(value, [x, _])| (value - (TAU * (x / 8.0 - 0.25)).cos()).abs() < 1e-2))
}

/// Heights come from one transform and vertical velocities from another, so each checks the other.
fn waves_are_right(ocean: &mut Ocean) -> Result<bool> {
    const STEP: f32 = 1.0 / 60.0;
    let points =
        Vec::from_iter((0..256u16).map(|index| [7.3 * f32::from(index % 16), 9.1 * f32::from(index / 16)]));
    let mut column = |name: &str, tick: f64| -> Result<Vec<f32>> {
        Ok(ocean.sample("sea.waves", tick * f64::from(STEP), &points)?.column(name).unwrap_or_default())
    };
    let (before, rising, after) = (column("dy", 0.0)?, column("vy", 2.0)?, column("dy", 4.0)?);
    let errors = before
        .iter()
        .zip(&after)
        .zip(&rising)
        .map(|((before, after), rising)| (after - before) / (4.0 * STEP) - rising);
    let power: f32 = rising.iter().map(|speed| speed * speed).sum();
    Ok(power > 1.0 && errors.map(|error| error * error).sum::<f32>() < 0.01 * power)
}

fn picture_is_right(ocean: &mut Ocean) -> Result<bool> {
    Ok(ocean.render(0.0, 64, 36)?.chunks(4).all(|pixel| pixel[2] > 200 && pixel[0] < 60))
}
