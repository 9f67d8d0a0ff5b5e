//! Work is never lost: undo, saving, files that change, faults and crashes.

use super::*;

#[test]
fn a_drag_is_one_step_to_undo() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    let mut states = vec![artist.graph().clone()];
    artist.moves("first", vec2(30.0, 90.0));
    states.push(artist.graph().clone());
    let slider = artist.widget("B", Role::Slider);
    artist.drags(slider.left_center() + vec2(9.0, 0.0), slider.right_center());
    states.push(artist.graph().clone());
    assert!(states[0] != states[1] && states[1] != states[2]);
    for expected in [1, 0, 0] {
        artist.undoes();
        assert_eq!(*artist.graph(), states[expected]);
    }
    assert!(!artist.editor().session.is_modified());
    artist.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    artist.presses(Modifiers::COMMAND, Key::Y);
    assert_eq!(*artist.graph(), states[2]);
}

#[test]
fn a_crash_is_recovered_from_and_nothing_runs_until_play() {
    let folder = Folder::new();
    let nodes = r#""n": (kind: "add", values: {"a": (0, 1, 0)})"#;
    let path = graph_showing(&folder, "n", nodes);
    let mut artist = Artist::opens(&folder, &path);
    artist.moves("n", vec2(50.0, 0.0));
    let kept = || {
        folder
            .path("home/recovery")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|it| it.path().join("work.ron").exists())
            .count()
    };
    artist.waits_until("it is kept", |_| kept() == 1);
    assert!(Artist::opens(&folder, &path).editor().dialog.is_none(), "a running editor's work is its own");
    let edited = artist.graph().clone();
    drop(artist);

    let mut artist = Artist::opens(&folder, &path);
    artist.clicks("Recover them");
    assert_eq!(*artist.graph(), edited);
    artist.sees("paused in case");
    assert!(artist.editor().session.is_modified() && artist.editor().preview.status().plan.passes.is_empty());
    artist.clicks("Play");
    artist.waits_for([0, 255, 0]);
    artist.presses(Modifiers::COMMAND, Key::S);
    drop(artist);
    assert_eq!(kept(), 0);
}

#[test]
fn unsaved_edits_are_dropped_only_after_asking() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("first.value", "second.a");
    artist.presses(Modifiers::COMMAND, Key::Q);
    artist.clicks("Cancel");
    assert!(!artist.editor().may_close);
    artist.presses(Modifiers::COMMAND, Key::N);
    artist.clicks("Save them");
    assert!(artist.names().is_empty());

    artist.taps(Key::Tab);
    artist.types("noise");
    artist.chooses("File", "Recent");
    artist.clicks(folder.path("graph.ron").to_str().unwrap());
    artist.clicks("Discard them");
    assert_eq!(artist.wire_into("second.a"), Some("first.value"));
}

#[test]
fn a_command_waits_through_each_question_about_saving() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("first.value", "second.a");
    folder.graph("", r#""third": (kind: "add")"#);
    artist.waits_to_see("has changed on disk");
    artist.presses(Modifiers::COMMAND, Key::Q);
    artist.clicks("Save them");
    assert!(!artist.editor().may_close);
    artist.clicks("Overwrite it");
    assert!(artist.editor().may_close);
    assert!(fs::read_to_string(folder.path("graph.ron")).unwrap().contains("first.value"));
}

#[test]
fn a_file_that_changes_is_read_again_or_asked_about() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    folder.graph("", r#""third": (kind: "add")"#);
    artist.waits_until("it is read again", |it| it.names() == ["third"]);
    for (answer, expected) in [("Keep my edits", "third"), ("Load the file", "Load the file")] {
        artist.taps(Key::F);
        artist.moves("third", vec2(20.0, 0.0));
        folder.graph("", &format!(r#""{answer}": (kind: "add")"#));
        artist.waits_to_see("has changed on disk");
        artist.0.run_steps(3);
        artist.clicks(answer);
        assert_eq!(artist.names(), [expected]);
    }
    artist.undoes();
    assert_eq!(artist.names(), ["third"]);
}

#[test]
fn a_missing_kind_leaves_the_rest_running_and_is_saved_as_it_was() {
    let folder = Folder::new();
    let nodes = r#""lost": (kind: "gone", at: (0, 200), values: {"v": [1, 2]}, wires: {"x": "green.value"}),
        "green": (kind: "add", values: {"a": (0, 1, 0)}), "shown": (kind: "add", wires: {"a": "green.value", "b": "lost.y"})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "shown", nodes));
    artist.waits_for([0, 255, 0]);
    artist.waits_to_see("there is no node kind `gone`");
    let before = artist.graph().nodes["lost"].clone();
    artist.moves("green", vec2(10.0, 0.0));
    artist.chooses("File", "Save as…");
    artist.types(folder.path("graph.ron/copy.ron").to_str().unwrap());
    artist.sees("cannot write");
    artist.clicks("Cancel");
    assert!(artist.editor().session.is_modified());
    artist.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(work_on(&folder, &folder.path("graph.ron")).graph().nodes["lost"], before);
}

#[test]
fn a_saved_shader_reaches_the_preview_and_a_broken_one_costs_no_state() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "n", r#""n": (kind: "counter")"#));
    artist.waits_for([255, 0, 0]);
    artist.clicks("Pause");
    // Paused, it could not count again, so red shows that its state was kept.
    write_counter(&folder, "1.0");
    artist.waits_for([255, 255, 0]);
    write_counter(&folder, "oops");
    artist.waits_to_see("counter.wgsl:2:73");
    artist.selects("n");
    artist.enters("Blue", "1");
    artist.waits_for([255, 255, 255]);
    write_counter(&folder, "0.0");
    artist.waits_for([255, 0, 255]);
    artist.waits_until("the error has gone", |it| it.editor().diagnostics.is_empty());
    artist.clicks("Reset");
    artist.waits_for([0, 0, 255]);
}

#[test]
fn a_lost_device_costs_no_edit() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "n", r#""n": (kind: "counter")"#));
    artist.waits_for([255, 0, 0]);
    artist.editor().preview.status().device.clone().unwrap().destroy();
    artist.selects("n");
    artist.enters("Blue", "1");
    artist.waits_to_see("your edits are safe");
    artist.clicks("Play");
    artist.waits_for([255, 0, 255]);
    artist.undoes();
    artist.waits_for([255, 0, 0]);
}

#[derive(Default)]
struct Remembered(std::collections::HashMap<String, String>);

impl eframe::Storage for Remembered {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn panels_and_recent_files_are_remembered() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    let edge = artist.place_of("Canvas").right_center() + vec2(1.5, 0.0);
    artist.drags(edge, edge - vec2(200.0, 0.0));
    assert!(artist.place_of("Canvas").right() < edge.x - 150.0);
    let mut storage = Remembered::default();
    eframe::App::save(artist.0.state_mut(), &mut storage);

    let session = work_on(&folder, &folder.write("other.ron", "(version: 1, nodes: {})"));
    let builder = Harness::builder().with_size([1300.0, 1000.0]);
    let again =
        Artist(builder.build_eframe(|creation| Editor::new(&creation.egui_ctx, Some(&storage), session)));
    assert_eq!(again.place_of("Canvas"), artist.place_of("Canvas"));
    assert_eq!(again.editor().settings.recent, ["other.ron", "graph.ron"].map(|name| folder.path(name)));
}

#[test]
fn what_is_being_typed_is_saved_and_a_changed_file_is_not_overwritten_unasked() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.selects("first");
    let number = artist.widget("B", Role::SpinButton).center();
    artist.drags(number, number);
    artist.does([Event::Text("7".into())]);
    artist.selects("second");
    artist.taps(Key::F2);
    artist.does([Event::Text("product".into())]);
    artist.presses(Modifiers::COMMAND, Key::S);
    let saved = work_on(&folder, &folder.path("graph.ron"));
    assert!(
        saved.graph().nodes.contains_key("product")
            && saved.graph().nodes["first"].values["b"] == Value::Number(7.0)
    );

    folder.write("graph.ron", "(version: 1, nodes: {oops");
    artist.waits_to_see("graph.ron:1");
    artist.presses(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(folder.path("graph.ron")).unwrap().contains("oops"));
    artist.clicks("Overwrite it");
    assert_eq!(work_on(&folder, &folder.path("graph.ron")).graph(), saved.graph());
}

#[test]
fn recovery_outlives_a_lost_group_and_notices_a_changed_file() {
    let folder = Folder::new();
    let group = folder.write("graphs/part.ron", r#"(version: 1, nodes: {"out": (kind: "graph_output")})"#);
    let mut artist = Artist::with(&folder, r#""n": (kind: "part")"#);
    artist.moves("n", vec2(30.0, 0.0));
    artist.taps(Key::I);
    artist.moves("out", vec2(30.0, 0.0));
    let edited = Vec::from_iter(artist.editor().session.documents.iter().map(|it| it.graph.clone()));
    drop(artist);
    fs::remove_file(group).unwrap();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.clicks("Recover them");
    assert!(artist.editor().session.documents.iter().map(|it| &it.graph).eq(&edited));
    artist.sees("has changed on disk");
}

#[test]
fn a_broken_shader_holds_up_no_other() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let own = |value: &str| {
        let shader = format!("fn out_value(p: Point) -> f32 {{ return {value}; }}");
        folder.node(
            "own",
            r#"outputs: [(name: "value", type: "Float")], body: Function("own.wgsl")"#,
            &shader,
        );
    };
    own("1.0");
    let nodes = r#""own": (kind: "own"), "n": (kind: "counter", wires: {"blue": "own.value"})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "n", nodes));
    artist.waits_for([255, 0, 255]);
    own("oops");
    artist.waits_to_see("own.wgsl:1");
    write_counter(&folder, "1.0");
    artist.waits_for([255, 255, 255]);
}

/// What eframe does with a window that is closed while it is minimised: it calls `logic`, and draws nothing.
fn close_while_hidden(artist: &mut Artist) -> Vec<ViewportCommand> {
    let mut input = egui::RawInput::default();
    input.viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    let context = artist.0.ctx.clone();
    let logic =
        |context: &_| eframe::App::logic(artist.0.state_mut(), context, &mut eframe::Frame::_new_kittest());
    context.run_logic(&input, logic).viewport_commands.remove(&egui::ViewportId::ROOT).unwrap_or_default()
}

#[test]
fn closing_a_minimised_window_brings_it_back_to_ask() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("first.value", "second.a");
    let commands = close_while_hidden(&mut artist);
    assert!(
        commands.contains(&ViewportCommand::CancelClose)
            && commands.contains(&ViewportCommand::Minimized(false))
    );
    artist.0.run_steps(4);
    assert!(!artist.editor().may_close);
    artist.clicks("Discard them");
    assert!(artist.editor().may_close);
}

#[test]
fn quitting_asks_about_the_edits_and_then_about_a_bake() {
    let folder = Folder::new();
    let endless = r#""map": (kind: "bake_map", at: (0, 300), values: {"resolution": 2, "frames": 100000, "layout": "frames"}),"#;
    let mut artist = Artist::with(&folder, &(endless.to_owned() + TWO_NODES));
    artist.wires("first.value", "second.a");
    artist.presses(Modifiers::COMMAND, Key::B);
    artist.clicks("Start baking");
    artist.presses(Modifiers::COMMAND, Key::Q);
    artist.clicks("Save them");
    artist.sees("is not finished");
    assert!(!artist.editor().may_close && !artist.editor().session.is_modified());
    artist.clicks("Quit anyway");
    assert!(artist.editor().may_close);
}

#[test]
fn a_bake_asks_before_it_loses_a_file() {
    let folder = Folder::new();
    let mine = folder.write("graph_bake/map.exr", "mine");
    let nodes = r#""map": (kind: "bake_map", values: {"resolution": 4}), "water": (kind: "toon_material")"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "map", nodes));
    artist.presses(Modifiers::COMMAND, Key::B);
    artist.clicks("Start baking");
    artist.waits_to_see("map.exr would be lost");
    assert_eq!(fs::read(&mine).unwrap(), b"mine");
    artist.0.run_steps(3);
    artist.clicks("Bake, and let them go");
    artist.waits_to_see("written to");
    assert_ne!(fs::read(&mine).unwrap(), b"mine");
}

#[test]
fn an_export_follows_each_save_once_it_is_asked_to() {
    let folder = Folder::new();
    write_counter(&folder, "0.25");
    let nodes = format!(r#"{TWO_NODES}, "count": (kind: "counter", at: (0, 400))"#);
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "second", &nodes));
    let mine = folder.write("graph_export/index.html", "mine");
    let exported = || spume_runtime::Export::open(folder.path("graph_export"));
    let has_parameter =
        |name: &str| exported().is_ok_and(|it| it.parameters().iter().any(|it| it.name == name));

    artist.presses(Modifiers::COMMAND, Key::E);
    for label in ["Web", "Further outputs for the game to query (0)"] {
        artist.clicks(label);
    }
    artist.0.run_steps(20);
    for label in ["count.color", "Export again at each save", "Export now"] {
        artist.clicks(label);
    }
    artist.waits_to_see("index.html would be lost");
    assert_eq!(fs::read(&mine).unwrap(), b"mine");
    artist.0.run_steps(3);
    artist.clicks("Export, and let them go");
    artist.waits_to_see("exported to");
    artist.clicks("Close window");

    // An input that has a wire is no parameter.
    artist.wires("first.value", "second.a");
    assert!(has_parameter("second.a"));
    artist.presses(Modifiers::COMMAND, Key::S);
    eventually("the saved graph is exported", || {
        artist.0.step();
        has_parameter("first.a") && !has_parameter("second.a")
    });
    write_counter(&folder, "0.8125");
    eventually("the saved shader is exported", || {
        artist.0.step();
        exported().is_ok_and(|it| it.0.shaders.iter().any(|shader| shader.contains("0.8125")))
    });
}

#[test]
fn a_save_sees_a_change_on_disk_that_the_watcher_has_not() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("first.value", "second.a");
    let path = folder.graph("", r#""theirs": (kind: "add")"#);
    let context = artist.0.ctx.clone();
    artist.0.state_mut().request(Command::Save, &context).unwrap();
    assert!(matches!(artist.editor().dialog, Some(Dialog::Confirm(..))));
    assert!(fs::read_to_string(path).unwrap().contains("theirs"));
}

#[test]
fn a_shader_that_no_program_opens_says_where_it_is() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    // It starts, and fails, as xdg-open does.
    artist.0.state_mut().settings.text_editor = "false".into();
    artist.selects("first");
    artist.taps(Key::E);
    artist.waits_to_see(&format!("no program opened {}", folder.path("shaders/my_add.wgsl").display()));
}

#[test]
fn an_entered_group_is_edited_with_its_own_librarys_kinds() {
    let folder = Folder::new();
    for (library, color) in [("home/", "1.0, 0.0, 0.0"), ("", "0.0, 1.0, 0.0")] {
        let output = if library.is_empty() { "green" } else { "red" };
        let manifest = format!(
            r#"(version: 1, outputs: [(name: "{output}", type: "Vec3")], body: Function("tint.wgsl"))"#
        );
        folder.write(&format!("{library}nodes/tint.ron"), manifest);
        folder.write(
            &format!("{library}shaders/tint.wgsl"),
            format!("fn out_{output}(p: Point) -> vec3f {{ return vec3f({color}); }}"),
        );
    }
    let inner = r#""tint": (kind: "tint", at: (0, 0)), "sum": (kind: "add", at: (300, 0), wires: {"a": "tint.green"}),
        "value": (kind: "graph_output", at: (600, 0), wires: {"value": "sum.value"})"#;
    folder.write("graphs/part.ron", format!("(version: 1, nodes: {{{inner}}})"));
    let mut artist = Artist::opens(
        &folder,
        &graph_showing(&folder, "n", r#""n": (kind: "part"), "other": (kind: "tint")"#),
    );
    artist.waits_for([0, 255, 0]);
    artist.selects("n");
    artist.taps(Key::I);
    artist.wires("tint.green", "sum.b");
    artist.presses(Modifiers::COMMAND, Key::S);
    assert!(!artist.editor().session.is_modified() && artist.editor().notices.is_empty());
}

#[test]
fn the_edits_of_a_graph_near_the_limit_on_size_are_recovered() {
    let folder = Folder::new();
    let text = format!(r#"(version: 1, doc: "{}", nodes: {{}})"#, "x".repeat(9 << 20));
    let mut session = work_on(&folder, &folder.write("graph.ron", text));
    session.editing().0.add_node("add", [0.0; 2]);
    session.settle(true);
    Autosave::new(&session.home).follow(&session);
    let recovered = Abandoned::find(&session.home).unwrap().recover(&session.home).unwrap();
    assert!(recovered.graph() == session.graph());
}
