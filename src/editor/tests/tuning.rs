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
