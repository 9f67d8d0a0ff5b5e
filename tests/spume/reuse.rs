//! Graphs used as nodes, and `spume new`.

use crate::bad_input::assert_refused;
use crate::fields::write_png;
use crate::support::*;

fn write_graph(folder: &Folder, name: &str, nodes: &str) {
    folder.write(name, format!("(version: 1, nodes: {{{nodes}}})"));
}

fn foam(name: &str, waves: &str, decay: f64) -> String {
    format!(
        r#""{name}": (kind: "jacobian_foam", wires: {{"waves": "{waves}"}}, values: {{"foam_decay": {decay}, "resolution": 32, "size": 30, "coverage": 0.2}}),"#
    )
}

#[test]
fn nested_subgraphs_equal_their_inlined_copy_and_each_use_has_its_own_state() {
    let folder = Folder::new();
    write_graph(
        &folder,
        "graphs/caps.ron",
        r#""waves": (kind: "graph_input"), "decay": (kind: "graph_input", values: {"value": 1}), "resolution": (kind: "graph_input"),
        "foam": (kind: "jacobian_foam", values: {"size": 30, "coverage": 0.2},
            wires: {"waves": "waves.value", "foam_decay": "decay.value", "resolution": "resolution.value"}),
        "out": (kind: "graph_output", values: {"name": "foam"}, wires: {"value": "foam.foam"})"#,
    );
    write_graph(
        &folder,
        "two_caps.ron",
        r#""sea": (kind: "gerstner"), "waves": (kind: "graph_output", wires: {"value": "sea.waves"}),
        "slow": (kind: "caps", wires: {"waves": "sea.waves"}, values: {"resolution": 32}),
        "fast": (kind: "caps", wires: {"waves": "sea.waves"}, values: {"resolution": 32, "decay": 4}),
        "gap": (kind: "subtract", wires: {"a": "slow.foam", "b": "fast.foam"}),
        "value": (kind: "graph_output", wires: {"value": "gap.value"})"#,
    );
    let inlined = foam("slow", "sea.waves", 1.0)
        + &foam("fast", "sea.waves", 4.0)
        + r#""sea": (kind: "gerstner"), "gap": (kind: "subtract", wires: {"a": "slow.foam", "b": "fast.foam"}),"#;
    let mut sea = folder.open("", &(inlined + r#""both": (kind: "two_caps")"#));
    let points = square([0.0; 2], 20.0, 20);
    let expected = sea.values("gap.value", 1.0, &points);
    assert!(rms(&expected) > 0.05);
    assert_eq!(sea.values("both.value", 1.0, &points), expected);
    assert_eq!(sea.values("both.waves", 1.0, &points), sea.values("sea.waves", 1.0, &points));
    assert_refused(
        &folder,
        r#""c": (kind: "caps", values: {"decay": -1})"#,
        &["node `c`, input `decay`", "limits"],
    );
}

#[test]
fn a_subgraphs_paths_are_its_own_and_a_moved_project_still_loads() {
    let folder = Folder::new();
    write_png(&folder, "old/graphs/map.png", [1, 1], |_, _| [255; 3]);
    write_png(&folder, "old/scenes/map.png", [1, 1], |_, _| [0; 3]);
    write_graph(
        &folder,
        "old/graphs/stamp.ron",
        r#""file": (kind: "graph_input", values: {"value": "map.png"}), "map": (kind: "image", wires: {"file": "file.value"}),
        "value": (kind: "graph_output", wires: {"value": "map.value"})"#,
    );
    write_graph(
        &folder,
        "old/scenes/a.ron",
        r#""own": (kind: "stamp"), "given": (kind: "stamp", values: {"file": "map.png"})"#,
    );
    std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
    assert!(folder.run("sample new/scenes/a.ron own.value").succeeds().ends_with(",1\n"));
    assert!(folder.run("sample new/scenes/a.ron given.value").succeeds().ends_with(",0\n"));
    assert!(
        folder
            .run("sample new/scenes/a.ron given.value --set given.file=new/graphs/map.png")
            .succeeds()
            .ends_with(",1\n")
    );

    // A copy that is saved elsewhere still finds the same files.
    folder.run("new graph new/other/b.ron --from new/scenes/a.ron").succeeds();
    assert!(folder.run("sample new/other/b.ron given.value").succeeds().ends_with(",0\n"));
    assert!(folder.run("sample new/other/b.ron own.value").succeeds().ends_with(",1\n"));
    folder.run("new node seal --from stamp --library new").succeeds();
    folder.graph("", r#""own": (kind: "seal")"#);
    assert!(folder.run("sample graph.ron own.value").succeeds().ends_with(",1\n"));
}

#[test]
fn graphs_that_include_themselves_are_refused() {
    let folder = Folder::new();
    let out = r#""value": (kind: "graph_output"),"#;
    write_graph(&folder, "hen.ron", &format!(r#"{out} "e": (kind: "egg")"#));
    write_graph(&folder, "egg.ron", &format!(r#"{out} "h": (kind: "hen")"#));
    assert_refused(&folder, r#""n": (kind: "hen")"#, &["node `n`", "`hen` uses `egg` uses `hen`"]);
}

#[test]
fn new_gives_working_starting_points_and_replaces_nothing() {
    let folder = Folder::new();
    folder.run("new graph mine").succeeds();
    folder.run("check mine.ron").succeeds();
    folder.run("new graph mine.ron --from storm").fails(1, &["already exists"]);
    folder.run("new node my_fade").succeeds();
    folder.run("new node other --from my_fade --into lib").succeeds();
    folder.graph("", r#""n": (kind: "my_fade")"#);
    folder.run("new graph far/off/copy --from graph.ron").fails(0, &["warning", "`my_fade`"]);
    folder.run("new node ../up").fails(2, &["must be a letter"]);

    let kinds = crate::library::manifests(&folder);
    let kinds: Vec<_> = kinds.iter().map(|manifest| manifest["kind"].as_str().unwrap()).collect();
    for kind in &kinds {
        folder.run(&format!("new node own_{kind} --from {kind}")).succeeds();
    }
    let nodes: String = kinds
        .iter()
        .map(|kind| format!(r#""{kind}": (kind: "{kind}"), "own_{kind}": (kind: "own_{kind}"),"#))
        .collect();
    let (mut sea, points) = (folder.open("", &nodes), square([0.0; 2], 9.0, 3));
    for output in ["spectrum.waves", "noise.value", "wind_streaks.foam"] {
        assert_eq!(sea.values(&format!("own_{output}"), 1.0, &points), sea.values(output, 1.0, &points));
    }
}

/// The manual's examples are taken from its page, so that they cannot go stale.
pub fn write_the_manuals_nodes(folder: &Folder) {
    for block in include_str!("../../docs/writing-nodes.md").split("```").skip(1).step_by(2) {
        if let Some(path) = block
            .lines()
            .nth(1)
            .and_then(|first| first.strip_prefix("// "))
            .filter(|path| !path.contains(' '))
        {
            folder.write(path, block.split_once('\n').unwrap().1);
        }
    }
}

#[test]
fn the_reaction_diffusion_node_in_the_manual_grows_spots() {
    let folder = Folder::new();
    write_the_manuals_nodes(&folder);
    let mut sea = folder.open(
        "",
        r#""suds": (kind: "suds", values: {"resolution": 64, "size": 16}), "fade": (kind: "fade")"#,
    );
    let points = square([0.0; 2], 16.0, 64);
    let [first, grown] = [0.0, 4.0].map(|seconds| sea.values("suds.foam", seconds, &points));
    assert!(
        mean(&grown) > 2.0 * mean(&first) && deviation(&grown) > 0.2,
        "{} {} {}",
        mean(&first),
        mean(&grown),
        deviation(&grown)
    );
}
