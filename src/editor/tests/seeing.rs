//! The preview: its views, its camera, its time, and what it says of the nodes.

use super::*;

const SMALL_SEA: &str = r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 1})"#;

fn has_thumbnail(artist: &Artist, output: &str) -> Option<bool> {
    artist.editor().preview.thumbnail(&output.into()).map(|texture| texture.is_some())
}

#[test]
fn thumbnails_start_no_simulation_and_a_paused_editor_then_rests() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let nodes = r#""used": (kind: "counter"), "idle": (kind: "counter"), "reader": (kind: "add", wires: {"a": "idle.color"}), "grain": (kind: "noise")"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "used", nodes));
    artist.waits_for([255, 0, 0]);
    let all = |it: &Artist| {
        ["used.color", "grain.value", "idle.color", "reader.value"].map(|output| has_thumbnail(it, output))
    };
    artist.taps(Key::Space);
    artist.waits_until("each has had its turn", |it| all(it) == [true, true, false, false].map(Some));
    assert!(artist.editor().preview.status().plan.passes.iter().all(|pass| &*pass.node != "idle"));

    let mut quiet = 0;
    eventually("nothing asks to be drawn", || {
        artist.0.step();
        quiet = if artist.0.ctx.has_requested_repaint() { 0 } else { quiet + 1 };
        quiet > 75
    });
}

#[test]
fn an_output_is_shown_on_the_water_and_as_a_map_with_its_value_under_the_cursor() {
    let folder = Folder::new();
    let nodes = r#""ramp": (kind: "expression", values: {"code": "round(p.world.x / 100.0) + 3.0"}), "water": (kind: "toon_material")"#;
    let mut artist = Artist::opens(
        &folder,
        &folder.graph(r#""camera_position": (400, 20, 20), "camera_target": (400, 0, 0)"#, nodes),
    );
    artist.selects("ramp");
    artist.taps(Key::V);
    for view in ["On the water", "As a map"] {
        artist.clicks(view);
        artist.does([Event::PointerMoved(artist.place_of("Preview picture").center())]);
        artist.waits_to_see("= 7");
    }
    artist.sees("m across");
    assert!(!artist.editor().session.is_modified());
}

#[test]
fn a_click_on_foam_selects_the_node_that_made_it() {
    let folder = Folder::new();
    let nodes = r#""west": (kind: "expression", values: {"code": "f32(p.world.x < 0.0)"}), "east": (kind: "expression", values: {"code": "f32(p.world.x > 0.0)"}),
        "water": (kind: "material", wires: {"whitecaps": "west.value", "flow_foam": "east.value"})"#;
    let mut artist = Artist::opens(&folder, &folder.graph(r#""camera_position": (0, 20, 5)"#, nodes));
    artist.clicks("Foam sources");
    artist.sees("Flow foam: east");
    artist.waits_for([255, 0, 0]);
    for (aside, node) in [(100.0, "east"), (-100.0, "west")] {
        let at = artist.place_of("Preview picture").center() + vec2(aside, 60.0);
        artist.drags(at, at);
        assert_eq!(artist.selection(), [node]);
    }
}

#[test]
fn spectrum_shows_its_curve_and_the_pass_list_its_cost() {
    let folder = Folder::new();
    let mut artist = Artist::opens(
        &folder,
        &graph_showing(&folder, "sea", &SMALL_SEA.replace('}', r#", "model": "pierson_moskowitz"}"#)),
    );
    artist.selects("sea");
    artist.waits_to_see("peak period 7.49 s");
    artist.sees("Energy in m²/Hz");
    // Pierson and Moskowitz's variance is 0.0081 g² / (5 ω⁴), at a peak of 0.855 g / U.
    let points = artist.editor().preview.status().plots[0].points.clone();
    let variance: f32 = points.iter().map(|point| point[1] * points[0][0]).sum();
    assert!(
        (variance / (0.0081 * 9.81f32.powi(2) / (5.0 * (0.855 * 0.981f32).powi(4))) - 1.0).abs() < 0.01,
        "{variance}"
    );

    artist.clicks("Passes");
    artist.waits_until("the sea is timed", |it| {
        it.editor().preview.status().timings.as_ref().is_some_and(|it| it.nodes["sea"] > 0.0)
    });
    artist.waits_to_see(" ms");
    artist.sees(" MB");
}

#[test]
fn a_selected_window_is_outlined_where_it_lies() {
    let folder = Folder::new();
    let nodes = r#""kept": (kind: "cache", values: {"size": (32, 16), "center": (2, 0), "resolution": 16})"#;
    let mut artist = Artist::opens(&folder, &folder.graph(r#""camera_target": (10.3, 0, -7)"#, nodes));
    artist.selects("kept");
    artist.waits_until("its area is read", |it| {
        it.editor().preview.figures.get(&"kept.area".into()) == Some(&[12.0, -7.0, 32.0, 16.0])
    });
}

#[test]
fn the_timeline_seeks_both_ways_and_steps() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "n", r#""n": (kind: "counter")"#));
    artist.clicks("Pause");
    for (seconds, red) in [("3", 255), ("0.49", 0)] {
        artist.enters("Step", seconds);
        artist.waits_for([red, 0, 0]);
    }
    artist.waits_until("it is there", |it| it.editor().preview.status().tick == 29);
    artist.clicks("Step");
    artist.waits_for([255, 0, 0]);
}

#[test]
fn orbiting_is_no_edit_until_the_view_is_kept() {
    let folder = Folder::new();
    let mut artist = Artist::opens(&folder, &folder.graph(r#""camera_position": (0, 30, 40)"#, TWO_NODES));
    let middle = artist.place_of("Preview picture").center();
    artist.drags(middle, middle + vec2(120.0, 0.0));
    assert!(!artist.editor().session.is_modified());
    artist.clicks("Keep the view");
    let eye = artist.graph().scene["camera_position"].numbers().unwrap();
    assert!(eye[0] < -10.0 && (eye[0].hypot(eye[2]) - 40.0).abs() < 0.01, "{eye:?}");
}

#[test]
fn dragging_in_the_preview_stirs_the_water_and_leaves_the_camera_be() {
    let folder = Folder::new();
    let nodes = r#""ripples": (kind: "interaction", values: {"resolution": 64, "size": 16, "damping": 0}),
        "origin": (kind: "transform", wires: {"value": "ripples.height"}, values: {"scale": 1e6}),
        "dip": (kind: "expression", wires: {"a": "origin.value"}, values: {"code": "f32(abs(a) > 0.002)"})"#;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "dip", nodes));
    artist.waits_for([0; 3]);
    let middle = artist.place_of("Preview picture").center();
    let pos = middle - vec2(20.0, 0.0);
    let press = Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    };
    artist.does([Event::PointerMoved(pos), press, Event::PointerMoved(middle)]);
    artist.waits_for([255; 3]);
    assert!(artist.0.query_by_label("Keep the view").is_none());
}

#[test]
fn a_picture_and_a_bake_are_the_files_that_the_commands_write() {
    let folder = Folder::new();
    let nodes = r#""grain": (kind: "noise"), "mask": (kind: "bake_map", wires: {"value": "grain.value"}, values: {"resolution": 16})"#;
    let path = graph_showing(&folder, "grain", nodes);
    let mut artist = Artist::opens(&folder, &path);
    artist.chooses("File", "Save a picture…");
    artist.clicks("Save the picture");
    artist.waits_to_see("written to");
    let pixels = crate::Ocean::open(&path, &[]).unwrap().render(0.0, 1920, 1080).unwrap();
    assert!(image::open(folder.path("graph.png")).unwrap().into_rgba8().into_raw() == pixels);

    artist.presses(Modifiers::COMMAND, Key::B);
    for label in ["Unreal", "Start baking"] {
        artist.clicks(label);
    }
    artist.waits_to_see("written to");
    let arguments = ["spume", "bake", path.to_str().unwrap(), "--target", "unreal", "-o"].map(Into::into);
    assert_eq!(
        crate::cli::run(arguments.into_iter().chain([folder.path("typed").into_os_string()])),
        std::process::ExitCode::SUCCESS
    );
    for file in fs::read_dir(folder.path("typed")).unwrap().map(Result::unwrap) {
        assert!(
            fs::read(file.path()).unwrap()
                == fs::read(folder.path("graph_bake").join(file.file_name())).unwrap(),
            "{file:?}"
        );
    }
}

#[test]
fn a_bake_is_previewed_beside_the_live_graph_and_leaves_no_files() {
    let folder = Folder::new();
    let nodes = r##""grain": (kind: "noise"), "sea": (kind: "sine_waves"),
        "tint": (kind: "color_ramp", wires: {"x": "grain.value"}, values: {"stops": [(0.0, "#ff0000"), (1.0, "#a00000")]}),
        "water": (kind: "toon_material", wires: {"waves": "sea.waves", "water_color": "tint.color"})"##;
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "water", nodes));
    artist.presses(Modifiers::COMMAND, Key::B);
    for label in ["Phone", "Preview the bake"] {
        artist.clicks(label);
    }
    artist.waits_to_see("of a budget of 16");
    artist.waits_until("the bake is shown in its wired colour", |it| {
        let image = it.editor().preview.wipe.as_ref().and_then(|wipe| wipe.image.clone());
        image.is_some_and(|it| {
            it.pixels.iter().filter(|pixel| pixel.r() / 2 > pixel.b()).count() > it.pixels.len() / 5
        })
    });
    assert!(!folder.path("graph_bake").exists());
}

#[test]
fn the_gallery_opens_a_shipped_graph() {
    let folder = Folder::new();
    let mut artist = Artist::with(&folder, "");
    artist.chooses("File", "Gallery…");
    artist.clicks("Toon Ocean");
    assert!(artist.editor().title.starts_with("toon_ocean") && artist.names().contains(&"water"));
}

#[test]
fn a_thumbnail_fits_its_nodes_region_and_range() {
    let folder = Folder::new();
    let nodes = r#""far": (kind: "shape", values: {"center": (900, 0), "size": (10, 10)}),
        "deep": (kind: "expression", values: {"code": "-20.0 + 0.01 * p.rest.x"})"#;
    let session = work_on(&folder, &folder.graph("", nodes));
    let mut engine = crate::engine::Engine::new().unwrap();
    let mut image = |node: &str| {
        let of = Preview::thumbnail_of(&session, node).unwrap();
        let target = crate::compile::Target::values([160, 48], of.clone());
        let plan =
            crate::compile::Compiler::new(session.library.clone()).compile(session.graph(), &target).unwrap();
        let floats = engine.thumbnail_values(&plan.into()).unwrap().unwrap();
        runner::Field::new(&floats, [160, 48], &crate::library::PortType::Float, &of).fitted().image(None)
    };
    let is_white = |color: egui::Color32| color.r() > 250;
    let far = image("far");
    assert_eq!(
        [(80, 24), (80, 9), (80, 0), (10, 24)].map(|at| is_white(far[at])),
        [true, true, false, false]
    );
    let deep = image("deep");
    assert!(is_white(deep[(159, 0)]) && deep[(0, 0)].b() < 40);
}

#[test]
fn the_preview_can_take_a_tier_without_changing_the_graph() {
    let folder = Folder::new();
    let graph = r#"(version: 1, output: "n", tiers: {"low": {"n.value": 0}}, nodes: {"n": (kind: "constant", values: {"value": 1})})"#;
    let mut artist = Artist::opens(&folder, &folder.write("graph.ron", graph));
    for (tier, level) in [(Tier::Low, 0), (Tier::High, 255)] {
        artist.0.state_mut().settings.tier = Some(tier);
        artist.waits_for([level; 3]);
    }
    // `--tier` holds for one run, and the settings are what the next one starts with.
    artist.0.state_mut().tier_of_command = Some(Tier::Low);
    artist.waits_for([0; 3]);
    artist.waits_to_see("Previewing the low tier");
    assert_eq!(artist.editor().settings.tier, Some(Tier::High));
    assert!(!artist.editor().session.is_modified());
}

#[test]
fn the_first_start_offers_the_gallery_and_the_tutorial() {
    let folder = Folder::new();
    let mut artist = Artist::opens(&folder, std::path::Path::new(crate::library::USUAL_GRAPH));
    let context = artist.0.ctx.clone();
    artist.0.state_mut().welcome(&context);
    artist.0.run_steps(4);
    artist.finds("Toon Ocean");
    artist.clicks("Follow the first tutorial");
    artist.waits_to_see("Your first foam");
}
