//! Runs shipped graphs for a long time, to see that memory stays flat and values finite. `scripts/soak` runs it.

use std::time::{Duration, Instant};

use super::{Ocean, Source};
use crate::compile::Request;
use crate::engine::memory_in_use;
use crate::text::megabytes;

const DAY: f64 = 86_400.0;
/// In simulated seconds. Every output is sampled at the end of each round, and a picture is drawn at each of its seconds.
const ROUND: u32 = 30;
/// The samples are a square grid round the camera's target, with this many points along a side and this many metres between them.
const GRID: i16 = 48;
const SPACING: f32 = 3.1;
/// The process may grow by this share after its first round, as its allocator settles.
const MOST_GROWTH: f64 = 0.1;
const SHOWN_ROUNDS: usize = 12;

fn every_output(ocean: &Ocean) -> Vec<Request> {
    let Source::Graph { graph, compiler } = &ocean.source else { unreachable!("`open` takes a graph") };
    let mut requests = Vec::new();
    for node in graph.nodes.keys() {
        let manifest = compiler.library().manifest_of(graph, node).unwrap();
        let is_drawn =
            |output: &&crate::library::Output| ["View", "Sky"].contains(&&*output.port_type.to_string());
        let outputs = manifest.outputs.iter().filter(|output| !is_drawn(output));
        requests.extend(outputs.map(|it| Request::Samples(format!("{node}.{}", it.name).as_str().into())));
    }
    requests
}

/// Runs from `start` until the day's end or for `allowed`, and gives the time that it reached.
fn run(name: &str, ocean: &mut Ocean, start: f64, allowed: Duration) -> f64 {
    let sampled = every_output(ocean);
    let question = ocean.seen([&sampled[..], &[Request::Display, Request::Stage]].concat(), [640, 360]);
    let (mut seconds, mut memory, mut began) = (start, Vec::new(), None);
    ocean.restart(start);
    loop {
        for _ in 0..ROUND {
            seconds += 1.0;
            let engine = ocean.run_to(&question, seconds, &mut |_, _| {}).unwrap();
            engine.read(&Request::Display, seconds).unwrap();
        }
        let engine = ocean.engine.as_mut().unwrap();
        let target = engine.stage(seconds).unwrap().camera.target;
        let along = |index: i16| SPACING * f32::from(index - GRID / 2);
        let points = (0..GRID * GRID)
            .map(|at| [target.x + along(at % GRID), target.z + along(at / GRID), 0.0, 0.0, 0.0]);
        let mut values = 0;
        for request in &sampled {
            let row = engine.sample(request, seconds, points.clone()).unwrap();
            assert!(row.iter().all(|it| it.is_finite()), "{name}: {} at {seconds} s", request.name());
            values += row.len();
        }
        // A value that is not finite is kept out of a node's state, and is then only told of here.
        let warnings = Vec::from_iter(engine.warnings().unwrap().iter().map(ToString::to_string));
        assert!(warnings.iter().all(|it| !it.contains("not finite")), "{name} at {seconds} s: {warnings:?}");

        memory.push(memory_in_use(&engine.gpu.handle()));
        if seconds - start >= DAY || began.get_or_insert_with(Instant::now).elapsed() > allowed {
            println!(
                "{name}, {start} s to {seconds} s: {values} values of {} outputs were finite in each round",
                sampled.len()
            );
            judge_memory(&memory);
            return seconds;
        }
    }
}

/// Each round has the bytes of the process and of the GPU. They are printed first, so that a step can be told from a leak.
fn judge_memory(rounds: &[[u64; 2]]) {
    for (which, name) in ["resident", "on the GPU"].into_iter().enumerate() {
        let bytes = Vec::from_iter(rounds.iter().map(|round| round[which]));
        let shown = bytes.iter().step_by(bytes.len().div_ceil(SHOWN_ROUNDS)).chain(bytes.last());
        println!("  {name}: {}", Vec::from_iter(shown.map(|&it| megabytes(it))).join(", "));
        assert!(bytes[0] > 0, "this system does not tell the memory {name}");
        let most = (1.0 + MOST_GROWTH) * bytes[0] as f64;
        assert!(bytes.iter().all(|&it| it as f64 <= most), "the memory {name} has grown");
    }
}

/// If `SPUME_SOAK_SECONDS` of real time do not take it through a day, a tenth as much again is spent at the day's end,
/// where times are least exact.
fn soak(name: &str) {
    let allowed = std::env::var("SPUME_SOAK_SECONDS")
        .map_or(Duration::MAX, |it| Duration::from_secs(it.parse().unwrap()));
    let mut ocean = Ocean::open(name, &[]).unwrap();
    if run(name, &mut ocean, 0.0, allowed) < DAY {
        run(name, &mut ocean, DAY, allowed / 10);
    }
}

#[test]
#[ignore = "it takes hours on a fast GPU"]
fn coast() {
    soak("coast");
}

#[test]
#[ignore = "it takes hours on a fast GPU"]
fn reef() {
    soak("reef");
}

#[test]
#[ignore = "it takes hours on a fast GPU"]
fn ship() {
    soak("ship");
}
