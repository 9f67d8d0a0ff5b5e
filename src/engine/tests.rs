//! What the engine keeps, and what it runs again, when a graph changes.

use super::*;
use crate::compile::{Compiler, Target};
use crate::graph::{Graph, Value};
use crate::project::Project;
use crate::test_support::Folder;

struct Rig {
    engine: Engine,
    compiler: Compiler,
    graph: Graph,
    _folder: Folder,
}

fn gain() -> Request {
    Request::Samples("gain.value".into())
}

impl Rig {
    fn new() -> Self {
        let folder = Folder::new();
        let path = folder.graph(
            "",
            r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 2}),
            "foam": (kind: "jacobian_foam", values: {"resolution": 32, "coverage": 0.3}, wires: {"waves": "sea.waves"}),
            "gain": (kind: "multiply", wires: {"a": "foam.foam"})"#,
        );
        let project = Project::new(&path, Vec::new(), Vec::new());
        let library = project.library().unwrap();
        let (graph, engine) = (project.read(&library).unwrap(), Engine::new().unwrap());
        let mut rig = Self { engine, graph, compiler: Compiler::new(library), _folder: folder };
        rig.set("gain.b", 1.0);
        while !rig.engine.advance(20).unwrap() {}
        rig
    }

    fn set(&mut self, name: &str, value: f64) {
        self.graph.set(name, Value::Number(value)).unwrap();
        let target = Target::of([gain()]);
        self.engine.load(self.compiler.compile(&self.graph, &target).unwrap()).unwrap();
    }

    fn foam(&mut self) -> Vec<f32> {
        let points: Vec<_> = (0..64u8).map(|index| [f32::from(index), 0.0, 0.0, 0.0, 0.0]).collect();
        self.engine.sample(&gain(), seconds_at(20), points).unwrap()
    }
}

#[test]
fn changing_a_value_builds_no_pipeline() {
    let mut rig = Rig::new();
    let built = rig.engine.pipelines.built;
    for name in ["sea.wind_speed", "sea.seed", "foam.foam_decay", "foam.size", "gain.b", "sea_level"] {
        rig.set(name, 7.0);
    }
    assert_eq!(rig.engine.pipelines.built, built);
    rig.set("sea.cascades", 3.0);
    assert!(rig.engine.pipelines.built > built, "a static input does compile");
}

#[test]
fn an_edit_keeps_state_and_runs_only_what_it_touches() {
    let mut rig = Rig::new();
    let before = rig.foam();
    assert!(before.iter().any(|&foam| foam > 0.1));
    let run = rig.engine.player().passes_run();
    rig.set("gain.b", 2.0);
    assert_eq!(rig.foam(), before.iter().map(|foam| 2.0 * foam).collect::<Vec<_>>());
    assert_eq!(rig.engine.player().passes_run(), run + 1);
    assert!(!rig.engine.has_new_state());
    rig.set("foam.size", 100.0);
    assert!(rig.engine.has_new_state(), "`size` is marked `resets`");
}

/// Plays to a tick as the editor does, a few at a time.
fn play(rig: &mut Rig, history: &mut History, tick: i64) {
    while rig.engine.tick() < tick {
        rig.engine.advance((rig.engine.tick() + 5).min(tick)).unwrap();
        history.record(&mut rig.engine);
    }
}

#[test]
fn scrubbing_back_goes_on_from_a_checkpoint_and_gives_what_was_played() {
    let mut rig = Rig::new();
    let budget = 5 * rig.engine.player().state_bytes();
    let mut history = History::with_budget(budget);
    history.restart(&mut rig.engine).unwrap();
    let foam_at = |rig: &mut Rig, tick| {
        while !rig.engine.advance(tick).unwrap() {}
        let points = (0..64u8).map(|index| [f32::from(index), 0.0, 0.0, 0.0, 0.0]);
        rig.engine.sample(&gain(), seconds_at(tick), points).unwrap()
    };
    play(&mut rig, &mut history, 200);
    let played = foam_at(&mut rig, 200);
    play(&mut rig, &mut history, 400);
    assert!(history.bytes() > 0 && history.bytes() <= budget);

    // An edit downstream of the state leaves the checkpoints good.
    rig.set("gain.b", 2.0);
    history.forget_if_changed(&rig.engine);
    history.seek(&mut rig.engine, 200).unwrap();
    assert!((50..=200).contains(&rig.engine.tick()), "it went back to tick {}", rig.engine.tick());
    assert_eq!(foam_at(&mut rig, 200), Vec::from_iter(played.iter().map(|foam| 2.0 * foam)));

    rig.set("foam.foam_decay", 0.5);
    history.forget_if_changed(&rig.engine);
    history.seek(&mut rig.engine, 100).unwrap();
    assert_eq!(rig.engine.tick(), 0, "the past would have gone otherwise");
}
