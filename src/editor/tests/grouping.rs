//! Making kinds of one's own: groups, and copies of shaders.

use super::*;

#[test]
fn a_group_is_made_entered_given_an_input_and_saved_to_the_library_without_a_restart() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let nodes = r#""tint": (kind: "add"), "n": (kind: "counter", wires: {"blue": "tint.value"}), "shown": (kind: "add", wires: {"a": "n.color"})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "shown", nodes));
    artist.waits_for([255, 0, 0]);
    // From here on it can't count, so red shows that its state has been kept.
    artist.clicks("Pause");
    artist.selects("n");
    artist.taps(Key::F2);
    artist.types("clock");
    artist.waits_until("the new name runs", |it| {
        it.editor().preview.status().plan.reset_keys.contains_key("clock")
    });
    artist.presses(Modifiers::COMMAND, Key::A);
    artist.0.state_mut().canvas.selection.remove("tint");
    artist.presses(Modifiers::COMMAND, Key::G);
    artist.types("noise");
    artist.sees("there is already a `noise`");
    artist.types("My Clock");
    assert_eq!(
        (artist.names(), artist.wire_into("my_clock.tint")),
        (vec!["my_clock", "tint"], Some("tint.value"))
    );
    artist.selects("tint");
    artist.enters("A", "1");
    artist.waits_for([255, 0, 255]);

    artist.selects("my_clock");
    artist.taps(Key::I);
    artist.selects("shown");
    artist.enters("B", "-1");
    artist.waits_for([0, 0, 0]);
    artist.clicks("Expose B");
    artist.taps(Key::U);
    artist.enters("B", "0");
    artist.waits_for([255, 0, 255]);

    artist.chooses("Node", "Save to my library");
    let far = Folder::new();
    let user = graph_showing(&far, "n", r#""n": (kind: "my_clock", values: {"b": 1})"#);
    Artist::opens(&folder, &user).waits_for([255, 255, 255]);
}

#[test]
fn editing_a_shader_copies_it_for_that_node_alone_and_opens_it() {
    let folder = Folder::new();
    let nodes = r#""mine": (kind: "add", values: {"a": (0, 1, 0)}), "theirs": (kind: "add", wires: {"a": "mine.value"})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "theirs", nodes));
    // A text editor that makes its one change and leaves.
    let program = folder.write("edit", "#!/bin/sh\nsed -i 's/in.a + in.b/in.a + 1.0/' \"$1\"\n");
    assert!(std::process::Command::new("chmod").arg("+x").arg(&program).status().unwrap().success());
    artist.0.state_mut().settings.text_editor = program.display().to_string();
    artist.selects("mine");
    artist.clicks("Edit shader");
    artist.waits_for([255, 255, 255]);
    assert_eq!(["mine", "theirs"].map(|node| artist.graph().nodes[node].kind.as_str()), ["my_add", "add"]);
    assert!(artist.0.query_by_label("overrides built-in").is_none());

    fs::copy(folder.path("nodes/my_add.ron"), folder.path("nodes/add.ron")).unwrap();
    artist.waits_to_see("overrides built-in");
    artist.clicks("Generated WGSL");
    artist.sees("fn ");

    let far = Folder::new();
    artist.chooses("File", "Save as…");
    artist.types(far.path("moved.ron").to_str().unwrap());
    assert!(far.path("shaders/my_add.wgsl").exists(), "its own kinds go with it");
}

fn write_part(folder: &Folder, file: &str, value: u32) {
    let out = format!(r#""out": (kind: "graph_output", values: {{"value": {value}}})"#);
    folder.write(file, format!("(version: 1, nodes: {{{out}}})"));
}

#[test]
fn a_namesake_is_neither_taken_nor_replaced_in_silence() {
    let (folder, far) = (Folder::new(), Folder::new());
    write_part(&folder, "graphs/part.ron", 1);
    write_part(&far, "graphs/part.ron", 2);
    let mut session = Session::open(
        Project::new(&folder.graph("", r#""n": (kind: "part")"#), Vec::new(), Vec::new()),
        far.path(""),
    )
    .unwrap();
    assert!(
        session.save_as(&far.path("moved.ron")).unwrap_err().to_string().contains("`part` is another node")
    );
    assert!(!far.path("moved.ron").exists());
    assert_eq!(session.replaced_in_library(&"part".into()), ["part"]);
}

#[test]
fn a_renamed_port_keeps_its_wires_and_a_group_its_history_and_an_output() {
    let folder = Folder::new();
    write_part(&folder, "graphs/part.ron", 1);
    let mut artist =
        Artist::with(&folder, r#""n": (kind: "part"), "sum": (kind: "add", wires: {"a": "n.out"})"#);
    artist.selects("n");
    artist.taps(Key::I);
    artist.selects("out");
    artist.taps(Key::F2);
    artist.types("foam");
    artist.taps(Key::Delete);
    artist.presses(Modifiers::COMMAND, Key::S);
    artist.sees("it has no Graph Output");
    artist.undoes();
    artist.taps(Key::U);
    artist.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(artist.wire_into("sum.a"), Some("n.foam"));
    artist.undoes();
    assert_eq!(artist.names(), ["out"]);
    artist.taps(Key::U);
    assert_eq!(artist.wire_into("sum.a"), Some("n.out"));
}

#[test]
fn one_history_crosses_groups_whose_edits_stay_in_force_until_they_are_saved_or_recovered() {
    let folder = Folder::new();
    let nodes = r#""sum": (kind: "add", values: {"a": (0, 0, 1)}), "out": (kind: "graph_output", wires: {"value": "sum.value"})"#;
    let group = folder.write("graphs/part.ron", format!("(version: 1, nodes: {{{nodes}}})"));
    let file = graph_showing(&folder, "n", r#""n": (kind: "part")"#);
    let mut artist = Artist::opens(&folder, &file);
    artist.moves("n", vec2(40.0, 0.0));
    artist.taps(Key::I);
    artist.selects("sum");
    artist.enters("B", "1");
    artist.taps(Key::U);
    artist.moves("n", vec2(40.0, 0.0));
    artist.waits_for([255; 3]);

    let levels = [1, 2, 1].map(|_| {
        artist.undoes();
        artist.editor().session.documents.len()
    });
    assert_eq!(levels, [1, 2, 1], "each step is undone where it was made");
    assert!(!artist.editor().session.is_modified());
    artist.waits_for([0, 0, 255]);
    (0..3).for_each(|_| artist.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    drop(artist);

    let mut artist = Artist::opens(&folder, &file);
    artist.clicks("Recover them");
    assert_eq!(artist.names(), ["n"]);
    artist.presses(Modifiers::COMMAND, Key::S);
    assert!(
        fs::read_to_string(group).unwrap().contains(r#""b": 1.0"#) && !artist.editor().session.is_modified()
    );
}

#[test]
fn ungrouping_is_one_step_and_changes_no_sample() {
    let folder = Folder::new();
    let nodes = r#""hills": (kind: "expression", values: {"code": "45.0 + 0.1 * p.rest.x"}),
        "island": (kind: "island_bed", wires: {"radius": "hills.value"}, values: {"center": (9, -4), "seed": 5}),
        "shown": (kind: "add", wires: {"a": "island.bed"})"#;
    let file = graph_showing(&folder, "island", nodes);
    let sample = || {
        crate::Ocean::open(&file, &[])
            .unwrap()
            .sample("shown.value", 0.0, &[[3.0, 7.0], [50.0, -20.0]])
            .unwrap()
    };
    let (grouped, mut artist) = (sample(), Artist::opens(&folder, &file));
    artist.selects("island");
    artist.in_one_step(|artist| artist.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::G));
    assert_eq!(
        artist.names(),
        ["hills", "hills_2", "in its place", "inland", "outline", "sand", "shown", "with hills"]
    );
    assert_eq!(artist.graph().output.as_deref(), Some("in its place"));
    artist.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(sample(), grouped);
}

#[test]
fn every_shipped_group_ungroups_into_a_sound_graph() {
    let library = std::sync::Arc::new(crate::library::Library::built_in());
    let mut compiler = crate::compile::Compiler::new(library.clone());
    for manifest in library.manifests().filter(|it| matches!(it.role, crate::library::Role::Group(_))) {
        let mut graph = Graph::default();
        let name = graph.add_node(&manifest.kind, [0.0; 2]);
        edits::ungroup(&mut graph, &library, &name).unwrap();
        assert!(!graph.nodes.is_empty() && graph.nodes.values().all(|node| !node.kind.starts_with("graph_")));
        compiler.check(&graph).unwrap_or_else(|error| panic!("{}: {error}", manifest.kind));
    }
}

#[test]
fn a_group_is_saved_over_its_own_copy() {
    let folder = Folder::new();
    let group = |value: u32| {
        format!(
            r#"(version: 1, nodes: {{"a": (kind: "add", values: {{"a": {value}}}), "out": (kind: "graph_output", wires: {{"value": "a.value"}})}})"#
        )
    };
    folder.write("graphs/mine.ron", group(7));
    let kept = folder.write("home/graphs/mine.ron", group(3));
    let mut session = Session::open(
        Project::new(&folder.graph("", r#""n": (kind: "mine")"#), Vec::new(), Vec::new()),
        folder.path("home"),
    )
    .unwrap();
    session.save_to_library(&"mine".into()).unwrap();
    assert!(fs::read_to_string(kept).unwrap().contains(r#""a": 7.0"#));

    // A graph with no file keeps its groups in the library, and may then be saved there itself.
    let mut session = work_on(&folder, Path::new("open_ocean"));
    session.group(&["sky".to_owned()].into(), "weather").unwrap();
    session.save_as(&folder.path("home/sea.ron")).unwrap();
}
