//! A seeded property test: whatever has been edited, a running engine gives what a fresh one gives.
//!
//! It holds for all that has no state. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::{Engine, seconds_at};
use crate::compile::{Compiler, Laid, Request, Target, Values};
use crate::graph::{Graph, PortRef, Value};
use crate::project::Project;
use crate::test_support::Folder;

/// Derived passes of each sort: fused fields, caches of caches, a file, a pair that is swapped, and mips.
const NODES: &str = r#"
    "wave": (kind: "expression", values: {"code": "sin(0.3 * p.rest.x + a * seconds()) + b", "a": 1}),
    "slope": (kind: "expression", values: {"code": "0.1 * p.rest.y * a + b", "a": 1}),
    "photo": (kind: "image", values: {"file": "photo.png"}),
    "sum": (kind: "add", wires: {"a": "wave.value", "b": "photo.value"}),
    "first": (kind: "cache", values: {"resolution": 16}, wires: {"value": "sum.value"}),
    "second": (kind: "cache", values: {"resolution": 16, "domain": "region"}, wires: {"value": "slope.value"}),
    "smeared": (kind: "smear", wires: {"value": "first.value", "gain": "second.value"}),
    "mixed": (kind: "multiply", wires: {"a": "smeared.value", "b": "second.value"}),
    "last": (kind: "feedback", values: {"resolution": 16}, wires: {"value": "mixed.value"})"#;

const SMEAR: &str = r#"inputs: [
        (name: "value", type: "Float", sampled: true), (name: "gain", type: "Float", varies: Uniform, default: 1),
        (name: "rounds", type: "Int", varies: Static, default: 1)],
    outputs: [(name: "value", type: "Float")],
    body: Passes(shader: "smear.wgsl", buffers: {"row": (element: "f32", count: 8, paired: true)},
        derive: [Dispatch(entry: "fill", threads: 8), Swap("row"), Repeat("rounds", [Dispatch(entry: "smear", threads: 8), Swap("row")])])"#;

const NAMES: [&str; 4] = ["first", "second", "x", "y/z"];
const KINDS: [&str; 4] = ["cache", "smear", "image", "add"];
const POINTS: [[f32; 2]; 3] = [[1.0, 2.0], [-7.5, 11.0], [5.0, -3.0]];

fn write_files(folder: &Folder, version: u8) {
    let shader = format!(
        "@compute @workgroup_size(8) fn fill(@builtin(local_invocation_index) at: u32) {{
            write::row[at] = input::value(point_at(vec2f(f32(at), 1.0), 0.0));
        }}
        @compute @workgroup_size(8) fn smear(@builtin(local_invocation_index) at: u32) {{
            write::row[at] = read::row[at] + input::gain() * read::row[(at + {}u) % 8u];
        }}
        fn out_value(p: Point) -> f32 {{ return read::row[u32(abs(p.rest.x)) % 8u]; }}",
        1 + version % 2
    );
    folder.node("smear", SMEAR, &shader);
    let photo = image::GrayImage::from_fn(4, 2 + u32::from(version % 2), |x, y| {
        [(x * 50 + y * 20) as u8 + version].into()
    });
    photo.save(folder.path("photo.png")).unwrap();
}

struct Session {
    folder: Folder,
    graph: Graph,
    compiler: Compiler,
    engine: Engine,
    tick: i64,
}

impl Session {
    fn new() -> Self {
        let folder = Folder::new();
        write_files(&folder, 0);
        let project = Project::new(&folder.graph("", NODES), Vec::new(), Vec::new());
        let library = project.library().unwrap();
        let graph = project.read(&library).unwrap();
        Self { folder, graph, compiler: Compiler::new(library), engine: Engine::new().unwrap(), tick: 0 }
    }

    fn node(&self, pick: Index) -> String {
        pick.get(&Vec::from_iter(self.graph.nodes.keys())).to_string()
    }

    /// An edit that leaves the graph faulty is taken back.
    fn edit(&mut self, which: u8, [first, second, third]: [Index; 3]) {
        let before = self.graph.clone();
        let (node, other) = (self.node(first), self.node(second));
        let manifest = self.compiler.library().manifest_of(&self.graph, &node).unwrap();
        let input = &third.get(&manifest.inputs).name;
        let number = Value::Number(*second.get(&[0.0, 1.0, 2.0, 3.0, 16.0, 32.0]));
        match which {
            0..=2 => self.graph.set_value(&node, input, number),
            3 => self.graph.connect(&PortRef::new(other, "value"), &node, input),
            4 => self.graph.disconnect(&node, input),
            5 => drop(self.graph.rename_node(&node, third.get::<&str>(&NAMES))),
            6 => self.graph.nodes.get_mut(&node).unwrap().is_bypassed ^= true,
            7 if self.graph.nodes.len() > 4 => self.graph.remove_node(&node),
            8 => drop(self.graph.add_node(third.get::<&str>(&KINDS), [0.0; 2])),
            9 => self.graph.set_scene(third.get::<&str>(&["tile_size", "loop_seconds", "sea_level"]), number),
            10 => {
                write_files(&self.folder, first.index(20) as u8);
                self.compiler = self.compiler.with_library(Arc::new(self.compiler.library().fresh()));
            }
            11 => self.engine.restart(0.0).unwrap(),
            12 => self.look_at_thumbnail(&node),
            _ => self.tick += first.index(4) as i64,
        }
        if self.compiler.check(&self.graph).is_err() {
            self.graph = before;
        } else if which == 0 {
            // As a slider does. The plan that is loaded next must then know what has gone stale.
            self.engine.edit(&before, &self.graph);
        }
    }

    fn look_at_thumbnail(&mut self, node: &str) {
        let of = Values {
            output: PortRef::new(node, "value"),
            column: None,
            laid: Laid::Alone,
            framing: Default::default(),
        };
        if let Ok(plan) = self.compiler.compile(&self.graph, &Target::values([4, 4], of)) {
            self.engine.thumbnail_values(&Arc::new(plan)).unwrap();
        }
    }
}

/// The bits of each value, and whether any state lies behind them. `None` for a node that is bypassed.
fn sample(
    engine: &mut Engine,
    compiler: &mut Compiler,
    graph: &Graph,
    target: &Target,
    tick: i64,
) -> Option<(Vec<u32>, bool)> {
    engine.load(compiler.compile(graph, target).ok()?).unwrap();
    while !engine.advance(tick).unwrap() {}
    let values = engine
        .sample(&target.requests[0], seconds_at(tick), POINTS.map(|[x, z]| [x, z, 0.0, 0.0, 0.0]))
        .unwrap();
    Some((values.into_iter().map(f32::to_bits).collect(), engine.plan().stateful_passes().next().is_some()))
}

proptest! {
    #![proptest_config(Config { cases: 10, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 32, ..Config::default() })]

    #[test]
    fn after_any_edits_a_running_engine_gives_what_a_fresh_one_gives(
        steps in prop::collection::vec((0..15u8, any::<[Index; 3]>(), prop::option::weighted(0.3, any::<Index>())), 24),
    ) {
        let mut session = Session::new();
        let mut shown = "mixed".to_owned();
        let mut compared = 0;
        for (which, picks, newly_shown) in steps {
            session.edit(which, picks);
            if newly_shown.is_some() || !session.graph.nodes.contains_key(&shown) {
                shown = session.node(newly_shown.unwrap_or(picks[0]));
            }
            let target = Target::of([Request::Samples(PortRef::new(&shown, "value"))]);
            let Session { engine, compiler, graph, tick, folder } = &mut session;
            if let Some((running, false)) = sample(engine, compiler, graph, &target, *tick) {
                let library = Project::new(&folder.path("graph.ron"), Vec::new(), Vec::new()).library().unwrap();
                let fresh = sample(&mut Engine::new().unwrap(), &mut Compiler::new(library), graph, &target, *tick);
                prop_assert_eq!(Some((running, false)), fresh, "`{}` of {}", shown, graph);
                compared += 1;
            }
        }
        prop_assert!(compared > 0);
    }
}
