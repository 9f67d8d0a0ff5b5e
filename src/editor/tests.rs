//! The editor, driven by pointer and keyboard events.

use std::fs;

use egui::{Event, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::graph::Value;
use crate::test_support::{Folder, eventually};

struct Artist(Harness<'static, Editor>);

impl Artist {
    fn opens(graph: &Path) -> Self {
        let document = Document::open(Project::new(graph, Vec::new(), Vec::new())).unwrap();
        let builder = Harness::builder().with_size([1200.0, 900.0]).with_step_dt(0.02);
        let mut artist = Self(builder.build_eframe(|creation| Editor::new(&creation.egui_ctx, document)));
        artist.0.run_steps(3);
        artist
    }

    fn graph(&self) -> &crate::graph::Graph {
        &self.0.state().document.graph
    }

    fn clicks(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }

    fn types(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.presses(Modifiers::NONE, Key::Enter);
    }

    fn drags(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut events = vec![Event::PointerMoved(from), button(from, true)];
        events.extend([0.3, 0.6, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share))));
        for event in events.into_iter().chain([button(to, false)]) {
            self.0.event(event);
            self.0.step();
        }
        self.0.run_steps(2);
    }

    /// `label` is `input NODE.PORT` or `output NODE.PORT`. A socket lies just outside its row.
    fn socket(&self, label: &str) -> Pos2 {
        let row = self.0.get_by_label(label).rect();
        let margin = vec2(row.width() * 15.0 / 170.0, 0.0);
        if label.starts_with("input") { row.left_center() - margin } else { row.right_center() + margin }
    }

    fn wires(&mut self, output: &str, input: &str) {
        self.drags(self.socket(&format!("output {output}")), self.socket(&format!("input {input}")));
    }

    fn selects(&mut self, output: &str) {
        let title = self.0.get_by_label(&format!("output {output}")).rect().left_center();
        self.drags(title, title);
    }

    #[track_caller]
    fn waits_until(&mut self, what: &str, has_happened: impl Fn(&Editor) -> bool) {
        eventually(what, || {
            self.0.step();
            has_happened(self.0.state())
        });
    }
}

const TWO_NODES: &str = r#""first": (kind: "add", at: (0, 0)), "second": (kind: "multiply", at: (400, 50))"#;

#[test]
fn wire_two_nodes_save_and_reopen() {
    let folder = Folder::new();
    let path = folder.graph("", TWO_NODES);
    let mut artist = Artist::opens(&path);
    artist.wires("first.value", "second.b");
    assert!(artist.0.state().title.contains('*'));
    artist.presses(Modifiers::COMMAND, Key::S);
    assert!(!artist.0.state().title.contains('*'));

    let mut artist = Artist::opens(&folder.write("other.ron", "(version: 1, nodes: {})"));
    artist.clicks("Open");
    artist.types(path.to_str().unwrap());
    assert_eq!(artist.graph().nodes["second"].wires["b"], "first.value");
    assert_eq!(artist.graph().nodes["second"].values["a"], Value::Number(1.0), "every value is written");

    artist.wires("second.value", "first.a");
    assert!(artist.graph().nodes["first"].wires.is_empty());
    artist.0.get_by_label_contains("would make a cycle");
    let socket = artist.socket("input second.b");
    artist.drags(socket, socket + vec2(-60.0, 120.0));
    assert!(artist.graph().nodes["second"].wires.is_empty());
}

#[test]
fn add_edit_and_delete_a_node() {
    let folder = Folder::new();
    let mut artist = Artist::opens(&folder.graph("", ""));
    artist.clicks("Add node");
    artist.clicks("Maximum");
    artist.selects("maximum.value");
    artist.0.get_all_by_role(egui::accesskit::Role::SpinButton).last().unwrap().click();
    artist.0.run_steps(3);
    artist.types("7.5");
    assert_eq!(artist.graph().nodes["maximum"].values["b"], Value::Number(7.5));
    artist.presses(Modifiers::NONE, Key::Delete);
    assert!(artist.graph().nodes.is_empty());
}

#[test]
fn a_missing_kind_is_saved_as_it_was_and_a_failed_save_keeps_the_edits() {
    let folder = Folder::new();
    let lost = r#""lost": (kind: "gone", at: (0, 200), values: {"v": [1, 2]}, wires: {"x": "first.value"})"#;
    let mut artist = Artist::opens(&folder.graph("", &format!("{TWO_NODES}, {lost}")));
    let before = artist.graph().nodes["lost"].clone();
    artist.wires("first.value", "second.a");
    artist.clicks("Save as");
    artist.types(folder.path("graph.ron/copy.ron").to_str().unwrap());
    artist.0.get_by_label_contains("cannot write");
    artist.clicks("Cancel");
    assert!(artist.0.state().document.is_modified());
    artist.clicks("Save");
    assert_eq!(Artist::opens(&folder.path("graph.ron")).graph().nodes["lost"], before);
}

#[test]
fn orbiting_keeps_the_distance_and_is_no_edit() {
    let folder = Folder::new();
    let mut artist = Artist::opens(&folder.graph(r#""camera_position": (0, 30, 40)"#, TWO_NODES));
    let middle = artist.0.get_by_label("Preview").rect().center();
    artist.drags(middle, middle + vec2(120.0, 0.0));
    let eye = artist.graph().scene["camera_position"].numbers().unwrap();
    assert!(eye[0] < -10.0 && (eye[0].hypot(eye[2]) - 40.0).abs() < 0.01, "{eye:?}");
    assert!(!artist.0.state().document.is_modified());
}

/// Its picture is red once it has counted 30 ticks, and as green as its shader says.
fn counter_shader(green: &str) -> String {
    format!(
        "@compute @workgroup_size(1) fn count() {{ write::ticks += 1u; }}\n\
         fn out_color(p: Point) -> vec3f {{ return vec3f(f32(read::ticks >= 30u), {green}, 0.0); }}"
    )
}

#[test]
fn a_saved_shader_reaches_the_preview_and_a_broken_one_leaves_it_be() {
    let folder = Folder::new();
    let manifest = r#"outputs: [(name: "color", type: "Vec3")], body: Passes(shader: "counter.wgsl",
        buffers: {"ticks": (element: "u32")}, tick: [Dispatch(entry: "count", threads: 1)])"#;
    folder.node("counter", manifest, &counter_shader("0.0"));
    let graph = folder.write("graph.ron", r#"(version: 1, output: "n", nodes: {"n": (kind: "counter")})"#);
    let shows = |red: u8, green: u8| move |editor: &Editor| editor.preview.corner == Some([red, green]);
    let mut artist = Artist::opens(&graph);
    artist.waits_until("it has counted", shows(255, 0));
    artist.clicks("Pause");

    // Paused, it could not count again, so red shows that its state was kept.
    fs::write(folder.path("shaders/counter.wgsl"), counter_shader("1.0")).unwrap();
    artist.waits_until("the new shader shows", shows(255, 255));

    fs::write(folder.path("shaders/counter.wgsl"), counter_shader("oops")).unwrap();
    artist.waits_until("the fault shows", |editor| !editor.preview.faults().is_empty());
    artist.0.run_steps(2);
    artist.0.get_by_label_contains("counter.wgsl:2:73");
    assert!(shows(255, 255)(artist.0.state()));

    fs::write(folder.path("shaders/counter.wgsl"), counter_shader("0.0")).unwrap();
    artist.waits_until("it is mended", |editor| shows(255, 0)(editor) && editor.preview.faults().is_empty());
    artist.clicks("Reset");
    artist.waits_until("it has started again", shows(0, 0));

    fs::write(&graph, r#"(version: 1, output: "n", nodes: {"n": (kind: "add", values: {"a": (0, 1, 0)})})"#)
        .unwrap();
    artist.waits_until("the graph's file is read again", shows(0, 255));
}

#[test]
fn dragging_in_the_preview_stirs_the_water_and_leaves_the_camera_be() {
    let folder = Folder::new();
    let graph = r#"(version: 1, output: "dip", nodes: {
        "ripples": (kind: "interaction", values: {"resolution": 64, "size": 16, "damping": 0}),
        "origin": (kind: "transform", wires: {"value": "ripples.height"}, values: {"scale": 1e6}),
        "dip": (kind: "expression", wires: {"a": "origin.value"}, values: {"code": "f32(abs(a) > 0.002)"})})"#;
    let mut artist = Artist::opens(&folder.write("graph.ron", graph));
    artist.waits_until("still water shows", |editor| {
        editor.preview.can_be_stirred() && editor.preview.corner == Some([0, 0])
    });
    let middle = artist.0.get_by_label("Preview").rect().center();
    let press = Event::PointerButton {
        pos: middle - vec2(20.0, 0.0),
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    };
    for event in [Event::PointerMoved(middle - vec2(20.0, 0.0)), press, Event::PointerMoved(middle)] {
        artist.0.event(event);
        artist.0.step();
    }
    artist
        .waits_until("the water under the pointer moves", |editor| editor.preview.corner == Some([255, 255]));
    assert!(artist.graph().scene.is_empty());
}

#[test]
fn the_bake_window_writes_beside_the_graph() {
    let folder = Folder::new();
    let mut artist =
        Artist::opens(&folder.graph("", r#""mask": (kind: "bake_map", values: {"resolution": 16})"#));
    for label in ["Bake…", "Unreal", "Start baking"] {
        artist.clicks(label);
    }
    artist.waits_until("it has baked", |_| folder.path("graph_bake/bake.json").exists());
    assert!(
        fs::read_to_string(folder.path("graph_bake/bake.json")).unwrap().contains(r#""target": "unreal""#)
    );
}
