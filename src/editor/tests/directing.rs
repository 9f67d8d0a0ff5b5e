//! Handles in the preview, picking, flying and framing, and the wipe.

use super::*;

const EYE: [f32; 3] = [0.0, 40.0, 50.0];
/// In metres or degrees.
const NEAR: f64 = 0.02;

/// `wires` are the backdrop's.
fn directs(folder: &Folder, nodes: &str, wires: &str) -> Artist {
    write_backdrop(folder);
    let nodes = format!(r#"{nodes}, "view": (kind: "backdrop", wires: {{{wires}}})"#);
    let mut artist = Artist::opens(folder, &folder.graph(r#""camera_position": (0, 40, 50)"#, &nodes));
    artist.waits_for([0, 0, 255]);
    artist.taps(Key::Space);
    artist
}

impl Artist {
    #[track_caller]
    fn drags_grip_to(&mut self, label: &str, point: [f32; 3]) {
        let (grip, to) = (self.finds(label), self.sees_point(EYE, point));
        self.in_one_step(|artist| artist.drags(grip, to));
    }
}

#[test]
fn a_place_is_moved_turned_stretched_and_scaled_and_a_users_node_and_a_group_have_handles_too() {
    let folder = Folder::new();
    let manifest = r#"inputs: [(name: "spot", type: "Vec2")], handles: [Place((position: "spot"))],
        outputs: [(name: "value", type: "Float")], body: Function("mine.wgsl")"#;
    folder.node("mine", manifest, "fn out_value(p: Point) -> f32 { return 0.0; }");
    let nodes = r#""patch": (kind: "shape", values: {"size": (40, 30)}), "own": (kind: "mine"), "island": (kind: "island_bed")"#;
    let mut artist = directs(&folder, nodes, "");
    artist.selects("patch");
    artist.drags_grip_to("Move patch.center", [5.0, 0.0, -3.0]);
    artist.has("patch.center", &[5.0, -3.0], NEAR);
    artist.drags_grip_to("Turn patch.rotation", [5.0, 0.0, 9.0]);
    artist.has("patch.rotation", &[90.0], NEAR);
    // Its own +Z is now the world's -X.
    artist.drags_grip_to("Stretch +Z of patch.size", [-15.0, 0.0, 2.0]);
    artist.has("patch.size", &[40.0, 40.0], NEAR);

    let (grip, middle) = (artist.finds("Scale patch.size"), artist.finds("Move patch.center"));
    let lens = artist.editor().preview.lens(&artist.editor().session, artist.place_of("Preview picture"));
    let [from, center] = [grip, middle].map(|at| lens.on_water(at).unwrap());
    artist.drags_grip_to("Scale patch.size", center.lerp(from, 1.5).into());
    artist.has("patch.size", &[60.0, 60.0], NEAR);

    for (node, input) in [("own", "own.spot"), ("island", "island.center")] {
        artist.selects(node);
        artist.drags_grip_to(&format!("Move {input}"), [-8.0, 0.0, 6.0]);
        artist.has(input, &[-8.0, 6.0], NEAR);
    }
    assert!(artist.0.query_by_label("Keep the view").is_none(), "no handle has moved the camera");
}

#[test]
fn a_click_selects_a_body_where_it_is_now_and_it_is_lifted_and_framed() {
    let folder = Folder::new();
    let nodes = r#""course": (kind: "path", values: {"points": [(-15, 0), (-15, 50)], "speed": 0}),
        "crate": (kind: "box", wires: {"position": "course.position"}, values: {"size": (4, 4, 4)}),
        "buoy": (kind: "sphere", wires: {"bodies": "crate.bodies"}, values: {"position": (10, 0, 0), "radius": 2})"#;
    let mut artist = directs(&folder, nodes, r#""bodies": "buoy.bodies""#);
    for (point, selection) in
        [([12.5, 0.0, 0.0], &[][..]), ([-15.0, 1.0, 1.0], &["crate"]), ([11.0, 0.0, 0.0], &["buoy"])]
    {
        artist.clicks_at(artist.sees_point(EYE, point));
        assert_eq!(artist.selection(), selection);
        // A wire steers the crate.
        assert!(artist.0.query_by_label("Move crate.position").is_none());
    }
    let lens = artist.editor().preview.lens(&artist.editor().session, artist.place_of("Preview picture"));
    let height = 52.0 * lens.scale_at(glam::vec3(10.0, 0.0, 0.0));
    artist.drags_grip_to("Lift buoy.position", [10.0, height + 3.0, 0.0]);
    artist.has("buoy.position", &[10.0, 3.0, 0.0], NEAR);

    artist.waits_until("the buoy is drawn there", |it| {
        it.editor().preview.stage.as_ref().unwrap().bodies[1].to_world.translation.y > 2.9
    });
    artist.does([Event::PointerMoved(artist.place_of("Preview picture").left_center() + vec2(30.0, 0.0))]);
    artist.taps(Key::F);
    assert!(artist.finds("Move buoy.position").distance(artist.place_of("Preview picture").center()) < 1.0);
    assert!(artist.finds("Lift buoy.position").y < artist.finds("Move buoy.position").y);
}

#[test]
fn the_wind_and_the_sun_are_aimed() {
    let folder = Folder::new();
    let mut artist = directs(&folder, r#""sea": (kind: "spectrum"), "sky": (kind: "sky")"#, "");
    artist.selects("sea");
    let picture = artist.place_of("Preview picture");
    let (tip, center) = (artist.finds("Turn sea.wind_direction"), picture.lerp_inside(vec2(0.5, 0.72)));
    artist.in_one_step(|artist| artist.drags(tip, center - vec2(0.0, 60.0)));
    artist.has("sea.wind_direction", &[-90.0], NEAR);

    // The dial has the way ahead, which is -Z, at its top, and the horizon 44 points from its middle.
    artist.selects("sky");
    let (sun, zenith) = (artist.finds("Dial the sun of sky"), picture.right_top() + vec2(-60.0, 60.0));
    artist.in_one_step(|artist| artist.drags(sun, zenith - vec2(22.0, 0.0)));
    artist.has("sky.sun_direction", &[180.0], NEAR);
    artist.has("sky.sun_elevation", &[45.0], NEAR);

    artist
        .0
        .state_mut()
        .session
        .document_mut()
        .graph
        .set_scene("camera_target", Value::from_f32s(&[-50.0, 90.0, 50.0]));
    let sun = artist.finds("Aim the sun of sky");
    assert!(sun.distance(picture.center()) < 1.0);
    artist.in_one_step(|artist| artist.drags(sun, sun + vec2(0.0, picture.height() / 4.0)));
    artist.has("sky.sun_elevation", &[45.0 - (0.5 * 22.5f64.to_radians().tan()).atan().to_degrees()], NEAR);
}

#[test]
fn points_are_dragged_added_and_removed_with_no_new_plan() {
    let folder = Folder::new();
    let nodes = r#""line": (kind: "spline", values: {"points": [(-20, 10), (20, 10)], "rounded": false, "softness": 0})"#;
    let mut artist = directs(&folder, nodes, r#""red": "line.mask""#);
    artist.selects("line");
    // While it plays, nothing but an edit makes a new plan.
    artist.taps(Key::Space);
    let plan = artist.editor().preview.status().plan.clone();
    let (grip, to) = (artist.finds("Point 2 of line"), artist.sees_point(EYE, [20.0, 0.0, -10.0]));
    artist.drags(grip, to);
    artist.has("line.points", &[-20.0, 10.0, 20.0, -10.0], NEAR);
    artist.waits_for([255, 0, 255]);
    artist.in_one_step(|artist| artist.clicks_at(artist.sees_point(EYE, [25.0, 0.0, 8.0])));
    artist.in_one_step(|artist| artist.clicks_at(artist.sees_point(EYE, [10.0, 0.0, -5.0])));
    artist.has("line.points", &[-20.0, 10.0, 10.0, -5.0, 20.0, -10.0, 25.0, 8.0], NEAR);
    let first = artist.finds("Point 1 of line");
    artist.in_one_step(|artist| artist.drags_with(PointerButton::Secondary, first, first));
    artist.has("line.points", &[10.0, -5.0, 20.0, -10.0, 25.0, 8.0], NEAR);
    artist.waits_for([0, 0, 255]);
    assert!(std::sync::Arc::ptr_eq(&plan, &artist.editor().preview.status().plan));
}

#[test]
fn keys_fly_the_camera_while_the_pointer_is_over_the_picture() {
    let folder = Folder::new();
    let mut artist = directs(&folder, r#""sum": (kind: "add")"#, "");
    artist.selects("sum");
    artist.does([Event::PointerMoved(artist.place_of("Preview picture").center())]);
    for key in [Key::D, Key::E] {
        artist.0.key_down(key);
        artist.0.run_steps(10);
        artist.0.key_up(key);
        artist.0.step();
    }
    assert!(!artist.editor().session.is_modified(), "E has not copied the node's shader");
    artist.clicks("Keep the view");
    let [eye, target] =
        ["camera_position", "camera_target"].map(|name| crate::library::scene_numbers(artist.graph(), name));
    // Ten frames of 0.02 s, at 0.6 of its 64 m from its target a second.
    let flown = 0.2 * 0.6 * 40f32.hypot(50.0);
    assert!(glam::Vec3::from_slice(&target).abs_diff_eq(glam::vec3(flown, flown, 0.0), 0.01), "{target:?}");
    assert!(glam::Vec3::from_slice(&eye).abs_diff_eq(glam::vec3(flown, 40.0 + flown, 50.0), 0.01), "{eye:?}");
}

#[test]
fn a_wipe_shows_the_version_that_was_held_at_the_same_time() {
    let folder = Folder::new();
    write_counter(&folder, "0.0");
    let mut artist = Artist::opens(&folder, &graph_showing(&folder, "n", r#""n": (kind: "counter")"#));
    artist.waits_for([255, 0, 0]);
    artist.taps(Key::Space);
    artist.clicks("Compare");
    artist.selects("n");
    artist.enters("Blue", "1");
    artist.waits_for([255, 0, 255]);
    let before = |it: &Artist| Some(it.editor().preview.wipe.as_ref()?.image.as_ref()?.pixels[0].to_array());
    artist.waits_until("it has caught up", |it| before(it) == Some([255, 0, 0, 255]));
    artist.0.state_mut().preview.seek(0);
    artist.waits_until("it has gone back too", |it| before(it) == Some([0, 0, 0, 255]));

    let (line, picture) = (artist.finds("Wipe"), artist.place_of("Preview picture"));
    artist.drags(line, picture.lerp_inside(vec2(0.2, 0.5)));
    assert!((artist.editor().preview.wipe.as_ref().unwrap().share - 0.2).abs() < 1e-3);
    artist.in_one_step(|artist| artist.clicks("Go back to before"));
    assert!(!artist.editor().session.is_modified());
}
