//! Adding, wiring, moving and copying nodes.

use super::*;

#[test]
fn wire_two_nodes_save_and_reopen() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("first.value", "second.b");
    assert!(artist.editor().title.contains('*'));
    artist.presses(Modifiers::COMMAND, Key::S);
    assert!(!artist.editor().title.contains('*'));

    let mut artist = Artist::opens(&folder, &folder.write("other.ron", "(version: 1, nodes: {})"));
    artist.chooses("File", "Open…");
    artist.types(folder.path("graph.ron").to_str().unwrap());
    assert_eq!(artist.wire_into("second.b"), Some("first.value"));
    assert_eq!(artist.graph().nodes["second"].values["a"], Value::Number(1.0), "every value is written");
    artist.drags(artist.socket("input second.b"), artist.empty_spot());
    assert_eq!(artist.wire_into("second.b"), None);
}

#[test]
fn a_refused_wire_says_why() {
    let folder = Folder::new();
    let mut artist =
        Artist::with(&folder, &format!(r#"{TWO_NODES}, "swell": (kind: "sine_waves", at: (300, 170))"#));
    artist.wires("first.value", "second.a");
    let before = artist.graph().clone();
    artist.wires("second.value", "first.a");
    artist.sees("would make a cycle");
    artist.wires("swell.waves", "second.b");
    artist.sees("`second.b`: this input takes Any, but `swell.waves` is Waves");
    assert_eq!(*artist.graph(), before);
}

#[test]
fn after_typing_a_number_tab_adds_a_node_only_over_the_canvas() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    for (is_over_canvas, number, nodes) in [(false, 7.0, 2), (true, 19.0, 3)] {
        artist.selects("first");
        let field = artist.widget("A", Role::SpinButton).center();
        artist.clicks_at(field);
        artist.does([Event::Text(number.to_string())]);
        artist.does([Event::PointerMoved(if is_over_canvas { artist.empty_spot() } else { field })]);
        artist.taps(Key::Tab);
        assert_eq!(artist.editor().canvas.is_busy(), is_over_canvas);
        if is_over_canvas {
            artist.types("noise");
        }
        assert_eq!((artist.numbers("first.a"), artist.names().len()), (vec![number], nodes));
    }
}

#[test]
fn nodes_are_found_by_tab_by_right_click_and_by_a_dropped_wire() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, "");
    let spot = artist.place_of("Canvas").left_top() + vec2(60.0, 40.0);
    artist.does([Event::PointerMoved(spot)]);
    artist.taps(Key::Tab);
    artist.types("gerstn");
    assert!(artist.place_of("node gerstner").distance_to_pos(spot) < 20.0);

    artist.drags(artist.socket("output gerstner.waves"), spot + vec2(330.0, 40.0));
    assert!(artist.0.query_by_label_contains("Maximum").is_none(), "only what takes waves is offered");
    artist.types("water h");
    assert_eq!(artist.wire_into("water_height.waves"), Some("gerstner.waves"));
    artist.undoes();
    assert_eq!(artist.names(), ["gerstner"]);

    artist.drags_with(PointerButton::Secondary, spot + vec2(400.0, 0.0), spot + vec2(400.0, 0.0));
    artist.types("max");
    assert_eq!(artist.selection(), ["maximum"]);
    artist.taps(Key::Delete);
    assert_eq!(artist.names(), ["gerstner"]);
}

#[test]
fn an_input_that_is_not_shown_is_wired_by_dropping_on_its_node_or_by_expanding_that() {
    let folder = Folder::new();
    let mut artist = Artist::with(
        &folder,
        r#""first": (kind: "add", at: (0, 0)), "swell": (kind: "gerstner", at: (400, 0))"#,
    );
    assert!(artist.0.query_by_label("input swell.direction").is_none());
    artist.drags(artist.socket("output first.value"), artist.title_of("swell"));
    artist.types("direction");
    assert_eq!(artist.wire_into("swell.direction"), Some("first.value"));
    artist.0.get_by_label_contains("more inputs of swell").click();
    artist.0.run_steps(4);
    artist.wires("first.value", "swell.wavelength");
    assert_eq!(artist.wire_into("swell.wavelength"), Some("first.value"));
}

#[test]
fn a_node_dropped_on_a_wire_goes_into_it() {
    let folder = Folder::new();
    let mut artist =
        Artist::with(&folder, &format!(r#"{TWO_NODES}, "extra": (kind: "maximum", at: (300, 200))"#));
    artist.wires("first.value", "second.b");
    artist.moves("extra", vec2(0.0, -190.0));
    assert_eq!(
        [artist.wire_into("extra.a"), artist.wire_into("second.b")],
        [Some("first.value"), Some("extra.value")]
    );
    artist.undoes();
    assert_eq!(
        (artist.wire_into("second.b"), artist.graph().nodes["extra"].at),
        (Some("first.value"), Some([300.0, 200.0]))
    );
}

#[test]
fn boxed_nodes_are_duplicated_and_pasted_into_another_window() {
    let folder = Folder::new();
    let nodes =
        format!(r#"{TWO_NODES}, "art": (kind: "image", at: (300, 0), values: {{"file": "art/a.png"}})"#);
    let mut artist = Artist::with(&folder, &nodes);
    artist.wires("first.value", "second.b");
    artist.drags(artist.place_of("Canvas").left_top() + vec2(4.0, 4.0), artist.title_of("second"));
    assert_eq!(artist.selection(), ["art", "first", "second"]);
    artist.presses(Modifiers::COMMAND, Key::D);
    assert_eq!(artist.wire_into("second_2.b"), Some("first_2.value"));

    artist.0.event(Event::Copy);
    artist.0.step();
    let [egui::OutputCommand::CopyText(text)] = artist.0.output().platform_output.commands.as_slice() else {
        panic!("nothing was copied")
    };
    let mut other = Artist::opens(
        &folder,
        &folder.write("deeper/other.ron", r#"(version: 1, nodes: {"first_2": (kind: "time")})"#),
    );
    other.does([Event::Paste(text.clone()), Event::Paste("a shopping list".into())]);
    assert_eq!(other.names(), ["art_2", "first_2", "first_3", "second_2"]);
    assert_eq!(other.wire_into("second_2.b"), Some("first_3.value"));
    let Value::Text(file) = &other.graph().nodes["art_2"].values["file"] else { panic!("a path is text") };
    assert_eq!(Path::new(file), Path::new("../art/a.png"));
    other.sees("the clipboard holds no graph");
}

#[test]
fn bypassing_hands_an_input_on() {
    let folder = Folder::new();
    let nodes = r#""red": (kind: "add", values: {"a": (1, 0, 0)}), "shown": (kind: "add", wires: {"a": "greener.value"}),
        "greener": (kind: "add", wires: {"a": "red.value"}, values: {"b": (0, 1, 0)})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "shown", nodes));
    artist.waits_for([255, 255, 0]);
    artist.selects("greener");
    artist.taps(Key::B);
    artist.waits_for([255, 0, 0]);
    artist.taps(Key::B);
    artist.waits_for([255, 255, 0]);
}

#[test]
fn nodes_are_renamed_collapsed_framed_and_laid_out() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("second.value", "first.a");
    artist.selects("second");
    artist.taps(Key::F2);
    artist.types("first");
    artist.sees("a name of its own");
    artist.taps(Key::F2);
    artist.types("l'écume v1.2");
    assert_eq!(artist.wire_into("first.a"), Some("l'écume v1.2.value"));
    artist.taps(Key::H);
    assert!(artist.0.query_by_label("input l'écume v1.2.a").is_none());

    artist.taps(Key::L);
    let x = |artist: &Artist, node: &str| artist.graph().nodes[node].at.unwrap()[0];
    assert!(x(&artist, "l'écume v1.2") + 200.0 < x(&artist, "first"));
    artist.presses(Modifiers::COMMAND, Key::A);
    artist.taps(Key::J);
    artist.types("Maths");
    artist.taps(Key::F);
    let (before, label) = (x(&artist, "first"), artist.place_of("frame Maths").center());
    artist.drags(label, label + vec2(40.0, 0.0));
    assert_eq!(x(&artist, "first"), before + 40.0);
}

#[test]
fn zooming_keeps_what_is_under_the_cursor_and_changes_no_file() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    let wheel = |unit, delta| Event::MouseWheel {
        unit,
        delta,
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    let (cursor, width) = (artist.title_of("second"), artist.place_of("node second").width());
    artist.does([Event::PointerMoved(cursor), wheel(egui::MouseWheelUnit::Line, vec2(0.0, -3.0))]);
    assert!(
        artist.title_of("second").distance(cursor) < 0.5
            && artist.place_of("node second").width() < 0.7 * width
    );
    artist.does([wheel(egui::MouseWheelUnit::Point, vec2(-30.0, 20.0))]);
    artist.drags_with(PointerButton::Secondary, artist.empty_spot(), artist.empty_spot() - vec2(50.0, 0.0));
    assert!(artist.title_of("second").distance(cursor + vec2(-80.0, 20.0)) < 0.5);

    artist.selects("first");
    artist.taps(Key::F);
    assert!((artist.title_of("first").x - artist.place_of("Canvas").center().x).abs() < 1.0);
    assert!(!artist.editor().session.is_modified() && !artist.editor().session.can_undo());
}

#[test]
fn a_trackpad_that_scrolls_by_lines_pans() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.0.ctx.set_os(egui::os::OperatingSystem::Windows);
    let lines = |lines: f32| Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, lines),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    let before = artist.place_of("node second");
    // A swipe may hold a whole line by chance.
    artist.does([Event::PointerMoved(artist.empty_spot()), lines(0.25), lines(1.0), lines(0.25)]);
    assert_eq!(artist.place_of("node second"), before.translate(vec2(0.0, 60.0)));
    artist.0.run_steps(20);
    artist.does([lines(-1.0)]);
    assert!(artist.place_of("node second").width() < before.width());
}

#[test]
fn a_wire_gets_reroute_points_which_are_moved_saved_and_removed() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, TWO_NODES);
    artist.wires("first.value", "second.a");
    let on_wire = artist.socket("output first.value").lerp(artist.socket("input second.a"), 0.5);
    let press = |pressed| Event::PointerButton {
        pos: on_wire,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    artist.in_one_step(|artist| {
        artist.does([Event::PointerMoved(on_wire), press(true), press(false), press(true), press(false)])
    });
    let via = |artist: &Artist| artist.graph().nodes["second"].via["a"].clone();
    let [x, y] = via(&artist)[0];
    assert_eq!(x, 400.0);
    artist.0.run_steps(30);

    let point = artist.finds("reroute 1 of second.a");
    artist.in_one_step(|artist| artist.drags(point, point + vec2(0.0, 90.0)));
    assert_eq!(via(&artist), [[x, y + 90.0]]);
    artist.presses(Modifiers::COMMAND, Key::A);
    artist.moves("first", vec2(20.0, 0.0));
    artist.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(
        work_on(&folder, &folder.path("graph.ron")).graph().nodes["second"].via["a"],
        [[x + 20.0, y + 90.0]]
    );

    let point = artist.finds("reroute 1 of second.a");
    artist.in_one_step(|artist| artist.drags_with(PointerButton::Secondary, point, point));
    assert!(artist.graph().nodes["second"].via.is_empty() && artist.wire_into("second.a").is_some());
}

#[test]
fn the_search_knows_other_programs_words() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, "");
    for (word, kind) in [
        ("Lerp", "mix"),
        ("voronoi", "cellular_noise"),
        ("fit", "remap"),
        ("panner", "transform"),
        ("sobel", "edge_detect"),
    ] {
        artist.taps(Key::Tab);
        artist.types(word);
        assert_eq!(artist.selection(), [kind]);
    }
}
