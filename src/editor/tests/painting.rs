//! The brush, and what becomes of a painting.

use super::*;

const EYE: [f32; 3] = [0.0, 40.0, 50.0];

/// The backdrop is red while the origin is masked.
fn paints(folder: &Folder) -> Artist {
    write_backdrop(folder);
    let nodes = r#""my foam": (kind: "paint"), "view": (kind: "backdrop", wires: {"red": "my foam.mask"})"#;
    let mut artist = Artist::opens(folder, &folder.graph(r#""camera_position": (0, 40, 50)"#, nodes));
    artist.waits_for([0, 0, 255]);
    artist.selects("my foam");
    artist
}

impl Artist {
    fn strokes(&mut self, [from, to]: [[f32; 2]; 2]) {
        self.drags(self.sees_point(EYE, [from[0], 0.0, from[1]]), self.sees_point(EYE, [to[0], 0.0, to[1]]));
    }

    fn sets_brush(&mut self, name: &str, text: &str) {
        let number = self.0.get_by_role_and_label(Role::SpinButton, name).rect().center();
        self.clicks_at(number);
        self.types(text);
    }

    fn saves(&mut self) {
        self.presses(Modifiers::COMMAND, Key::S);
    }
}

#[track_caller]
fn assert_saved(graph: &Path, output: &str, points: &[[f32; 2]], expected: &[f32]) {
    let samples =
        crate::Ocean::open(graph, &[]).unwrap().sample(&format!("my foam.{output}"), 0.0, points).unwrap();
    let is_near = samples.values.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02);
    assert!(is_near && samples.values.len() == expected.len(), "{:?} is not {expected:?}", samples.values);
}

const ALONG_X: [[f32; 2]; 2] = [[-10.0, 0.0], [10.0, 0.0]];

#[test]
fn a_stroke_has_its_size_softness_and_strength_is_one_step_and_makes_no_plan() {
    let folder = Folder::new();
    let (mut artist, file) = (paints(&folder), folder.path("graph.ron"));
    let plan = artist.editor().preview.status().plan.clone();
    artist.sets_brush("Brush size", "8");
    artist.sets_brush("Brush softness", "0.5");
    artist.strokes(ALONG_X);
    artist.waits_for([255, 0, 255]);
    assert!(std::sync::Arc::ptr_eq(&plan, &artist.editor().preview.status().plan));
    artist.undoes();
    artist.waits_for([0, 0, 255]);
    artist.in_one_step(|artist| artist.strokes(ALONG_X));
    artist.waits_for([255, 0, 255]);

    artist.clicks("Flow");
    artist.in_one_step(|artist| artist.strokes([[-5.0, 8.0], [-5.0, -8.0]]));
    artist.clicks("Mask");
    artist.clicks("Eraser");
    artist.sets_brush("Brush strength", "0.75");
    artist.in_one_step(|artist| artist.strokes([[8.0, 0.0], [8.0, 0.0]]));
    artist.saves();
    assert_eq!(artist.graph().nodes["my foam"].values["file"], Value::Text("graph.my_foam.png".into()));
    assert_saved(
        &file,
        "mask",
        &[[0.0, 1.9], [0.0, 3.0], [0.0, 4.1], [-13.0, 0.0], [8.0, 0.0]],
        &[1.0, 0.5, 0.0, 0.5, 0.25],
    );
    assert_saved(&file, "flow", &[[-5.0, 0.0], [5.0, 0.0]], &[0.0, -1.0, 0.0, 0.0]);
    assert!(artist.0.query_by_label("Keep the view").is_none(), "no stroke has moved the camera");
}

#[test]
fn a_painting_is_recovered_undone_past_a_save_and_goes_along_with_save_as() {
    let (folder, far) = (Folder::new(), Folder::new());
    let theirs = folder.write("graph.my_foam.png", "not ours");
    let mut artist = paints(&folder);
    artist.strokes(ALONG_X);
    drop(artist);
    let mut artist = Artist::opens(&folder, &folder.path("graph.ron"));
    artist.clicks("Recover them");
    artist.saves();
    assert_eq!(fs::read_to_string(theirs).unwrap(), "not ours");
    let (file, points) = (folder.path("graph.ron"), [[0.0, 0.0], [0.0, 10.0]]);
    assert_saved(&file, "mask", &points, &[1.0, 0.0]);

    artist.selects("my foam");
    artist.strokes([[-10.0, 10.0], [10.0, 10.0]]);
    artist.saves();
    assert_saved(&file, "mask", &points, &[1.0, 1.0]);
    artist.undoes();
    artist.saves();
    assert_saved(&file, "mask", &points, &[1.0, 0.0]);

    artist.chooses("File", "Save as…");
    artist.types(far.path("moved.ron").to_str().unwrap());
    fs::remove_file(folder.path("graph.my_foam_2.png")).unwrap();
    assert_saved(&far.path("moved.ron"), "mask", &points, &[1.0, 0.0]);
}
