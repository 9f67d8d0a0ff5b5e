//! The inspector, and files dropped on the window.

use super::*;

#[test]
fn values_are_typed_within_limits_reset_and_set_by_presets() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, r#""sea": (kind: "spectrum"), "caps": (kind: "jacobian_foam")"#);
    artist.selects("sea");
    for (typed, kept) in [("45", 45.0), ("4500", 100.0)] {
        artist.enters("Wind speed", typed);
        assert_eq!(artist.graph().nodes["sea"].values["wind_speed"], Value::Number(kept));
    }
    artist.clicks("Reset Wind speed");
    assert!(artist.graph().nodes["sea"].values.is_empty());
    artist.selects("caps");
    artist.clicks("Gerstner");
    assert_eq!(artist.graph().nodes["caps"].values["history"], Value::Bool(false));
    artist.undoes();
    assert!(!artist.editor().session.is_modified());
}

#[test]
fn code_and_curves_have_widgets_and_half_typed_code_keeps_the_picture() {
    let folder = Folder::new();
    let nodes = r#""white": (kind: "expression", values: {"code": "1.0"}), "bend": (kind: "curve", values: {"points": [(0, 0), (1, 1)]})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "white", nodes));
    artist.waits_for([255; 3]);
    artist.selects("white");
    let end = artist.0.get_by_role(Role::MultilineTextInput).rect().right_bottom() - vec2(8.0, 8.0);
    artist.drags(end, end);
    artist.does([Event::Text(" - (".into())]);
    artist.waits_until("the fault is on its node", |it| {
        it.editor().diagnostics.iter().any(|diagnostic| diagnostic.node.as_deref() == Some("white"))
    });
    artist.waits_for([255; 3]);
    artist.does([Event::Text("1.0)".into())]);
    artist.waits_for([0; 3]);

    artist.selects("bend");
    artist.clicks("Add a point");
    assert_eq!(
        artist.graph().nodes["bend"].values["points"].to_string(),
        "[(0.0, 0.0), (1.0, 1.0), (2.0, 1.0)]"
    );
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

#[test]
fn a_dropped_image_becomes_a_node_even_in_a_graph_with_no_file() {
    let folder = Folder::new();
    let file = folder.path("Red Tile.PNG");
    image::RgbImage::from_pixel(2, 2, [255, 0, 0].into())
        .save_with_format(&file, image::ImageFormat::Png)
        .unwrap();
    for graph in [folder.graph("", ""), "trail".into()] {
        let home = Folder::new();
        let mut artist = Artist::opens(&home, &graph);
        artist.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file.clone())));
        artist.0.run_steps(4);
        assert_eq!(artist.selection(), ["Red Tile"]);
        artist.clicks("Make it the output");
        artist.waits_for([255, 0, 0]);
    }
}

#[test]
fn a_file_that_is_dropped_may_go_to_the_node_that_is_there() {
    let folder = Folder::new();
    let file = folder.write("hull.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    let mut artist = Artist::with(&folder, r#""ship": (kind: "mesh")"#);
    for answer in ["Use it in ship", "Add a node for it"] {
        artist.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file.clone())));
        artist.0.run_steps(4);
        artist.in_one_step(|artist| artist.clicks(answer));
    }
    let files = ["ship", "hull"].map(|node| artist.graph().nodes[node].values["file"].clone());
    assert_eq!(files, [(); 2].map(|()| Value::Text("hull.obj".into())));
}

#[test]
fn a_preset_of_ones_own_is_kept_in_the_library_for_every_graph() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, r#""sea": (kind: "spectrum", values: {"swell": 0.7})"#);
    artist.selects("sea");
    artist.in_one_step(|artist| artist.clicks("Beaufort 8"));
    // A gale is from 17.2 to 20.7 m/s.
    artist.has("sea.wind_speed", &[18.95], 0.1);
    artist.clicks("New…");
    artist.types("../My gale");
    assert!(folder.path("home/presets/spectrum/___my_gale.ron").exists());

    folder
        .write("home/presets/spectrum/typed.ron", r#"(version: 1, name: "Typed", values: {"wind_sped": 3})"#);
    let far = Folder::new();
    let mut artist = Artist::opens(&folder, &far.graph("", r#""other": (kind: "spectrum")"#));
    artist.selects("other");
    artist.sees("has no input `wind_sped`");
    artist.in_one_step(|artist| artist.clicks("../My gale"));
    artist.has("other.swell", &[0.7], 0.0);
    artist.has("other.wind_speed", &[18.95], 0.1);
}

#[test]
fn a_narrow_inspector_keeps_every_widget_in_view() {
    let folder = Folder::new();
    let mut artist =
        Artist::with(&folder, r#""hull": (kind: "boat"), "sea": (kind: "spectrum"), "sky": (kind: "sky")"#);
    for window in [1300.0, 1080.0, 760.0] {
        artist.0.set_size(vec2(window, 2400.0));
        for node in ["hull", "sea", "sky"] {
            artist.0.state_mut().canvas.select([node.to_owned()]);
            artist.0.run_steps(4);
            for role in [Role::SpinButton, Role::Slider, Role::ComboBox, Role::TextInput] {
                let furthest =
                    artist.0.query_all_by_role(role).map(|it| it.rect().right()).fold(0.0, f32::max);
                assert!(furthest <= window, "a {role:?} of {node} reaches {furthest} in {window}");
            }
        }
    }
}
