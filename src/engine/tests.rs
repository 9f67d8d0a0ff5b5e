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
        let target = Target::Samples { output: "gain.value".into(), on: None, capacity: 64, focus: [0.0; 2] };
        self.engine.load(self.compiler.compile(&self.graph, &target).unwrap()).unwrap();
    }

    fn foam(&mut self) -> Vec<f32> {
        let points: Vec<_> = (0..64u8).map(|index| [f32::from(index), 0.0]).collect();
        self.engine.sample(seconds_at(20), &points).unwrap()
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
    let run = rig.engine.passes_run;
    rig.set("gain.b", 2.0);
    assert_eq!(rig.foam(), before.iter().map(|foam| 2.0 * foam).collect::<Vec<_>>());
    assert_eq!(rig.engine.passes_run, run + 1);
    assert!(!rig.engine.has_new_state());
    rig.set("foam.size", 100.0);
    assert!(rig.engine.has_new_state(), "`size` is marked `resets`");
}
