//! What holds for any sequence of edits.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::editor::edits::End;
use crate::graph::Frame;

const NAMES: [&str; 5] = ["a.b", "é \"q\"", "x/y", "add", "back\\slash"];

/// Makes the edit that some random numbers pick. One that is refused is as good a case as any.
fn edit(session: &mut Session, [which, first, second, third]: [usize; 4]) {
    let names: Vec<_> = session.graph().nodes.keys().cloned().collect();
    let node = |pick: usize| names.get(pick % names.len().max(1)).cloned().unwrap_or_default();
    let (name, both, at) =
        (node(first), [node(first), node(second)].into(), [(second % 900) as f32, (third % 900) as f32]);
    let (graph, library) = session.editing();
    let port = |name: &str, is_input: bool| {
        let manifest = library.manifest_of(graph, name)?;
        let (inputs, outputs) =
            (manifest.inputs.iter().map(|it| &it.name), manifest.outputs.iter().map(|it| &it.name));
        let ports: Vec<_> = if is_input { inputs.collect() } else { outputs.collect() };
        Some(End { node: name.into(), port: ports.get(third % ports.len().max(1))?.to_string(), is_input })
    };
    let (input, output) = (port(&name, true), port(&node(second), false));
    match (which, input, output) {
        (0, ..) => drop(graph.add_node(&library.kinds()[first % library.kinds().len()], at)),
        (1, ..) => graph.remove_node(&name),
        (2, ..) => drop(graph.rename_node(&name, NAMES[second % NAMES.len()])),
        (3 | 4, Some(input), Some(output)) => drop(edits::join(graph, library, &input, &output)),
        (5, Some(input), _) => graph.set_value(&name, &input.port, Value::from_f32s(&[second as f32 / 7.0])),
        (6, Some(input), _) => drop(edits::insert(graph, library, &node(second), &input)),
        (7, Some(input), _) => drop(edits::expose(graph, library, &name, &input.port)),
        (8, ..) => drop(edits::paste(graph, library, &edits::copy(graph, library, &both), at)),
        (9, ..) => drop(
            graph
                .nodes
                .entry(name)
                .and_modify(|node| (node.is_bypassed, node.is_collapsed) = (second % 2 == 0, third % 2 == 0)),
        ),
        (10, ..) => {
            graph.frames.push(Frame { label: NAMES[first % NAMES.len()].into(), at, size: [200.0, 90.0] })
        }
        (11, ..) => graph.arrange(&names.iter().cloned().collect(), at, canvas::footprint(graph, library)),
        (12, ..) => drop(session.group(&both, &session.free_kind("group"))),
        _ => graph.set_scene("sea_level", Value::Number(third as f64)),
    }
    session.settle(true);
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_undo_to_the_same_bytes_and_every_state_reloads_equal(steps in prop::collection::vec([0..14usize, 0..999, 0..999, 0..999], 1..25)) {
        let folder = Folder::new();
        let nodes = format!(r#"{TWO_NODES}, "grain": (kind: "noise"), "sea": (kind: "gerstner"), "caps": (kind: "jacobian_foam", wires: {{"waves": "sea.waves"}})"#);
        let (mut session, file) = (work_on(&folder, &folder.graph("", &nodes)), folder.path("saved.txt"));
        let saved = |session: &Session| crate::project::save(session.graph(), &session.library, &file).map(|()| fs::read(&file).unwrap()).unwrap();
        let mut states = vec![saved(&session)];
        for step in steps {
            edit(&mut session, step);
            states.push(saved(&session));
            let (reloaded, graph) = (work_on(&folder, &file), session.graph());
            prop_assert_eq!(&saved(&reloaded), &states[states.len() - 1]);
            prop_assert_eq!(&Graph::parse(&crate::diagnostic::Source::new("", &graph.to_string())).unwrap(), graph);
        }
        (0..states.len()).for_each(|_| session.undo());
        prop_assert_eq!(&saved(&session), &states[0]);
        (0..states.len()).for_each(|_| session.redo());
        prop_assert_eq!(&saved(&session), &states[states.len() - 1]);
    }
}

#[test]
fn no_shipped_graph_has_nodes_that_overlap() {
    let folder = Folder::new();
    let mut overlaps = Vec::new();
    for name in work_on(&folder, &folder.graph("", "")).files.graph_names() {
        let session = work_on(&folder, Path::new(&name));
        let footprint = canvas::footprint(session.graph(), &session.library);
        let rect = |(name, node): (&String, &crate::graph::Node)| {
            Rect::from_min_size(node.at.unwrap().into(), vec2(200.0, footprint(name).height))
        };
        let rects: Vec<_> = session.graph().nodes.iter().map(|entry| (entry.0, rect(entry))).collect();
        for (index, (node, rect)) in rects.iter().enumerate() {
            let others = rects[..index].iter().filter(|(_, other)| other.intersects(*rect));
            overlaps.extend(others.map(|other| format!("{name}: {node} {rect:?} and {other:?}")));
        }
    }
    assert!(overlaps.is_empty(), "{overlaps:#?}");
}
