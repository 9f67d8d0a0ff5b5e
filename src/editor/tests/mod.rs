//! The editor, driven by pointer and keyboard events.

mod building;
mod directing;
mod grouping;
mod keeping;
mod keying;
mod painting;
mod properties;
mod seeing;
mod speed;
mod tuning;

use std::fs;
use std::path::Path;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::graph::{Graph, PortRef, Value};
use crate::test_support::{Folder, eventually};

const TWO_NODES: &str = r#""first": (kind: "add", at: (0, 0)), "second": (kind: "multiply", at: (600, 0))"#;

/// A simulation whose output is red once it has counted 30 ticks, and as green as its shader says.
fn write_counter(folder: &Folder, green: &str) {
    let manifest = r#"inputs: [(name: "blue", type: "Float")], outputs: [(name: "color", type: "Vec3")],
        body: Passes(shader: "counter.wgsl", buffers: {"ticks": (element: "u32")}, tick: [Dispatch(entry: "count", threads: 1)])"#;
    let shader = format!(
        "@compute @workgroup_size(1) fn count() {{ write::ticks += 1u; }}\n\
         fn out_color(p: Point) -> vec3f {{ return vec3f(f32(read::ticks >= 30u), {green}, input::blue(p)); }}"
    );
    folder.node("counter", manifest, &shader);
}

fn graph_showing(folder: &Folder, output: &str, nodes: &str) -> std::path::PathBuf {
    folder.write("graph.ron", format!(r#"(version: 1, output: "{output}", nodes: {{{nodes}}})"#))
}

/// A picture that costs little to build: one colour, and the bodies and the camera that handles need.
fn write_backdrop(folder: &Folder) {
    let manifest = r#"inputs: [(name: "bodies", type: "Bodies"), (name: "red", type: "Float")],
        outputs: [(name: "view", type: "View")], body: Function("backdrop.wgsl")"#;
    let shader = "fn out_view_pixel(at: vec2u) -> vec4f { return vec4f(input::red(point_at(vec2f(), 0.0)), 0.0, 1.0, 1.0); }\n\
                  fn out_view_display(light: vec3f) -> vec3f { return light; }";
    folder.node("backdrop", manifest, shader);
}

/// The user's library is the folder's `home`.
fn work_on(folder: &Folder, graph: &Path) -> Session {
    fs::create_dir_all(folder.path("home")).unwrap();
    Session::open(Project::new(graph, vec![folder.path("home")], Vec::new()), folder.path("home")).unwrap()
}

struct Artist(Harness<'static, Editor>);

impl Artist {
    fn opens(folder: &Folder, graph: &Path) -> Self {
        let session = work_on(folder, graph);
        let builder = Harness::builder().with_size([1300.0, 1000.0]).with_step_dt(0.02);
        let mut artist =
            Self(builder.build_eframe(|creation| Editor::new(&creation.egui_ctx, None, session)));
        artist.0.run_steps(4);
        artist
    }

    fn with(folder: &Folder, nodes: &str) -> Self {
        Self::opens(folder, &folder.graph("", nodes))
    }

    fn editor(&self) -> &Editor {
        self.0.state()
    }

    fn graph(&self) -> &Graph {
        self.editor().session.graph()
    }

    fn names(&self) -> Vec<&str> {
        self.graph().nodes.keys().map(String::as_str).collect()
    }

    fn selection(&self) -> Vec<&str> {
        self.editor().canvas.selection.iter().map(String::as_str).collect()
    }

    fn wire_into(&self, input: &str) -> Option<&str> {
        let (node, input) = input.rsplit_once('.').unwrap();
        self.graph().nodes[node].wires.get(input).map(PortRef::as_str)
    }

    #[track_caller]
    fn place_of(&self, label: &str) -> Rect {
        self.0.get_by_label(label).rect()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        assert!(self.0.query_all_by_label_contains(text).next().is_some(), "nothing says `{text}`");
    }

    #[track_caller]
    fn clicks(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(4);
    }

    /// An item's label ends in its shortcut.
    #[track_caller]
    fn chooses(&mut self, menu: &str, item: &str) {
        self.0.get_by_role_and_label(Role::Button, menu).click();
        self.0.run_steps(4);
        self.0.get_all_by_label_contains(item).last().unwrap().click();
        self.0.run_steps(4);
    }

    fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(4);
    }

    fn taps(&mut self, key: Key) {
        self.presses(Modifiers::NONE, key);
    }

    fn undoes(&mut self) {
        self.presses(Modifiers::COMMAND, Key::Z);
    }

    fn types(&mut self, text: &str) {
        self.does([Event::Text(text.into())]);
        self.taps(Key::Enter);
    }

    fn does(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.0.event(event);
            self.0.step();
        }
        self.0.run_steps(3);
    }

    fn drags_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let moves = [0.3, 0.6, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share)));
        self.does(
            [Event::PointerMoved(from), press(from, true)].into_iter().chain(moves).chain([press(to, false)]),
        );
        // Long enough that the next is no double click.
        self.0.run_steps(16);
    }

    fn clicks_at(&mut self, at: Pos2) {
        self.drags(at, at);
    }

    /// Waits until there is something with that label.
    #[track_caller]
    fn finds(&mut self, label: &str) -> Pos2 {
        self.waits_to_see(label);
        self.place_of(label).center()
    }

    /// Where a point of the world is in the picture, for a level camera with the scene's usual field of view.
    fn sees_point(&self, eye: [f32; 3], point: [f32; 3]) -> Pos2 {
        let picture = self.place_of("Preview picture");
        let forward = -glam::Vec3::from(eye).normalize();
        let (right, offset) =
            (forward.cross(glam::Vec3::Y).normalize(), glam::Vec3::from(point) - glam::Vec3::from(eye));
        let aside = vec2(offset.dot(right), -offset.dot(right.cross(forward))) / offset.dot(forward);
        picture.center() + aside / 22.5f32.to_radians().tan() * picture.height() / 2.0
    }

    /// All the numbers in a node's value, or none if it has no value of its own.
    fn numbers(&self, input: &str) -> Vec<f64> {
        fn all_in(value: &Value) -> Vec<f64> {
            if let Value::List(items) = value {
                items.iter().flat_map(all_in).collect()
            } else {
                value.numbers().unwrap()
            }
        }
        let (node, input) = input.rsplit_once('.').unwrap();
        self.graph().nodes[node].values.get(input).map(all_in).unwrap_or_default()
    }

    #[track_caller]
    fn has(&self, input: &str, expected: &[f64], tolerance: f64) {
        let numbers = self.numbers(input);
        let is_near = numbers.len() == expected.len()
            && numbers.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
        assert!(is_near, "`{input}` is {numbers:?}, and not {expected:?}");
    }

    /// Does something, checks that one undo takes all of it back, and redoes it.
    #[track_caller]
    fn in_one_step(&mut self, gesture: impl FnOnce(&mut Self)) {
        let before = self.graph().clone();
        gesture(self);
        let after = self.graph().clone();
        assert!(after != before, "nothing has changed");
        self.undoes();
        assert_eq!(*self.graph(), before);
        self.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        assert_eq!(*self.graph(), after);
    }

    fn drags(&mut self, from: Pos2, to: Pos2) {
        self.drags_with(PointerButton::Primary, from, to);
    }

    /// `label` is `input NODE.PORT` or `output NODE.PORT`.
    #[track_caller]
    fn socket(&self, label: &str) -> Pos2 {
        let row = self.place_of(label);
        if label.starts_with("input") { row.left_center() } else { row.right_center() }
    }

    #[track_caller]
    fn wires(&mut self, output: &str, input: &str) {
        self.drags(self.socket(&format!("output {output}")), self.socket(&format!("input {input}")));
    }

    #[track_caller]
    fn title_of(&self, node: &str) -> Pos2 {
        self.place_of(&format!("node {node}")).center()
    }

    #[track_caller]
    fn selects(&mut self, node: &str) {
        self.drags(self.title_of(node), self.title_of(node));
    }

    fn moves(&mut self, node: &str, by: Vec2) {
        self.drags(self.title_of(node), self.title_of(node) + by);
    }

    fn empty_spot(&self) -> Pos2 {
        self.place_of("Canvas").center_bottom() - vec2(0.0, 30.0)
    }

    /// The widget of some role in an input's row of the inspector.
    #[track_caller]
    fn widget(&self, input: &str, role: Role) -> Rect {
        let row = self.place_of(input);
        let mut rects = self.0.get_all_by_role(role).map(|node| node.rect());
        rects.find(|rect| rect.y_range().contains(row.center().y) && rect.left() > row.left()).unwrap()
    }

    fn enters(&mut self, input: &str, text: &str) {
        let number = self.widget(input, Role::SpinButton).center();
        self.drags(number, number);
        self.types(text);
    }

    #[track_caller]
    fn waits_until(&mut self, what: &str, has_happened: impl Fn(&Self) -> bool) {
        eventually(what, || {
            self.0.step();
            has_happened(self)
        });
    }

    /// Waits for the picture's first pixel to have a colour.
    #[track_caller]
    fn waits_for(&mut self, color: [u8; 3]) {
        let shows = |it: &Self| {
            it.editor().preview.image.as_ref().is_some_and(|image| image.pixels[0].to_array()[..3] == color)
        };
        self.waits_until(&format!("the preview shows {color:?}"), shows);
    }

    #[track_caller]
    fn waits_to_see(&mut self, text: &str) {
        self.waits_until(&format!("something says `{text}`"), |it| {
            it.0.query_all_by_label_contains(text).next().is_some()
        });
    }
}
