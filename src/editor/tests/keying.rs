//! Keys: in the inspector, on the timeline and for the camera; and the shot that they make.

use super::*;
use crate::editor::keys::Track;

impl Artist {
    fn goes_to(&mut self, seconds: i64) {
        let preview = &mut self.0.state_mut().preview;
        preview.settings.is_playing = false;
        preview.seek(60 * seconds);
        self.0.run_steps(2);
    }

    fn chooses_for_key(&mut self, key: &str, item: &str) {
        let at = self.finds(key);
        self.drags_with(PointerButton::Secondary, at, at);
        self.clicks(item);
        self.taps(Key::Escape);
    }
}

#[test]
fn an_input_is_keyed_and_its_keys_are_moved_eased_and_removed() {
    let folder = Folder::new();
    write_backdrop(&folder);
    let mut artist = Artist::with(&folder, r#""view": (kind: "backdrop")"#);
    artist.selects("view");
    artist.goes_to(1);
    artist.in_one_step(|artist| artist.clicks("Key Red"));
    assert_eq!(
        (artist.wire_into("view.red"), &*artist.graph().nodes["view red"].kind),
        (Some("view red.value"), "keyframes")
    );
    artist.goes_to(3);
    artist.in_one_step(|artist| artist.enters("Red", "1"));
    artist.has("view red.points", &[1.0, 0.0, 3.0, 1.0], 0.0);
    artist.waits_for([255, 0, 255]);

    let [first, second] = ["Key 1 of view red", "Key 2 of view red"].map(|key| artist.finds(key));
    artist.in_one_step(|artist| artist.drags(second, second + (second - first)));
    artist.has("view red.points", &[1.0, 0.0, 5.0, 1.0], 0.0);
    artist.in_one_step(|artist| artist.chooses_for_key("Key 2 of view red", "Ease in and out"));
    artist.has("view red.eases", &[5.0, 1.0], 0.0);
    // A key stops a tick short of its neighbour, and its ease goes with it.
    let second = artist.finds("Key 2 of view red");
    artist.drags(second, first - vec2(50.0, 0.0));
    artist.has("view red.eases", &[1.0167, 1.0], 1e-6);
    artist.undoes();
    artist.clicks_at(first);
    artist.waits_for([0, 0, 255]);

    artist.in_one_step(|artist| artist.clicks("Remove this key of Red"));
    artist.in_one_step(|artist| artist.chooses_for_key("Key 1 of view red", "Remove this key"));
    assert_eq!(artist.names(), ["view"]);
    artist.has("view.red", &[1.0], 0.0);
}

#[test]
fn the_inspector_shows_what_the_shader_gives_between_keys() {
    let folder = Folder::new();
    let keys = r#""points": [(0.5, 1), (1, 4), (2.5, 5), (3, -2)], "y_points": [(0, 2), (2, 0)], "eases": [(1, 0.6), (3, 1)]"#;
    let nodes = format!(
        r#""straight": (kind: "keyframes", values: {{{keys}}}),
        "round": (kind: "keyframes", values: {{{keys}, "interpolation": "smooth", "repeat": true}})"#
    );
    let file = folder.graph("", &nodes);
    let (session, mut ocean) = (work_on(&folder, &file), crate::Ocean::open(&file, &[]).unwrap());
    for (node, step) in
        ["straight", "round"].into_iter().flat_map(|node| (0..20).map(move |step| (node, step)))
    {
        let (track, seconds) =
            (Track::of(session.graph(), &session.library, node).unwrap(), 0.23 * f64::from(step));
        let sampled = ocean.sample(&format!("{node}.xy"), seconds, &[[0.0; 2]]).unwrap().values;
        let [shown, sampled] = [track.value_at(seconds), sampled].map(|it| glam::Vec2::from_slice(&it));
        assert!(shown.abs_diff_eq(sampled, 1e-4), "{node} at {seconds}: {shown} and {sampled}");
    }
}

#[test]
fn views_become_keys_of_a_camera_node_and_the_dialog_renders_them_as_a_video() {
    let folder = Folder::new();
    write_backdrop(&folder);
    let mut artist = Artist::with(&folder, r#""view": (kind: "backdrop")"#);
    let eye = |it: &Artist| it.editor().preview.stage.as_ref().map(|stage| stage.camera.eye);
    artist.goes_to(0);
    artist.in_one_step(|artist| artist.clicks("Key the camera"));
    assert_eq!(artist.graph().camera(), Some("camera"));

    artist.goes_to(1);
    artist.waits_until("the camera runs", |it| {
        it.editor().preview.status().plan.reset_keys.contains_key("camera") && eye(it).is_some()
    });
    let middle = artist.place_of("Preview picture").center();
    artist.drags(middle, middle - vec2(std::f32::consts::FRAC_PI_2 / 0.006, 0.0));
    artist
        .waits_until("the view is free", |it| eye(it).unwrap().abs_diff_eq(glam::vec3(25.0, 6.0, 0.0), 0.01));
    artist.in_one_step(|artist| artist.clicks("Key the camera"));
    artist.has("camera position.points", &[0.0, 0.0, 1.0, 25.0], 0.01);
    artist.has("camera position.z_points", &[0.0, 25.0, 1.0, 0.0], 0.01);
    artist.0.state_mut().preview.seek(30);
    artist
        .waits_until("it is half way", |it| eye(it).unwrap().abs_diff_eq(glam::vec3(12.5, 6.0, 12.5), 0.01));

    artist.chooses("File", "Render…");
    for (side, pixels) in [("Width", "64"), ("Height", "36")] {
        let number = artist.0.get_by_role_and_label(Role::SpinButton, side).rect().center();
        artist.clicks_at(number);
        artist.types(pixels);
    }
    artist.clicks("Motion blur");
    artist.clicks("Render the shot");
    artist.waits_to_see("written to");
    let mut ffprobe = std::process::Command::new("ffprobe");
    ffprobe.args(["-show_entries", "stream=width,nb_frames", "-of", "csv"]).arg(folder.path("graph.mp4"));
    assert_eq!(String::from_utf8(ffprobe.output().unwrap().stdout).unwrap().trim(), "stream,64,30");
}
