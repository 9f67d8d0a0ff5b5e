//! The Camera node: keyed, following, and from a file that Blender wrote.

use crate::engines::{numbers_after, tool};
use crate::support::*;

fn vector(sea: &mut Sea, output: &str, seconds: f64) -> [f64; 3] {
    sea.columns(output, ["value_0", "value_1", "value_2"], seconds, ORIGIN).map(|column| column[0])
}

#[test]
fn a_camera_rolls_swings_round_what_it_follows_and_is_what_every_node_sees() {
    let nodes = r#""course": (kind: "path", values: {"points": [(5, 0), (5, 100)], "closed": false, "speed": 2}),
        "chase": (kind: "camera", wires: {"origin": "course.position", "origin_rotation": "course.rotation"},
            values: {"position": (-10, 0, 0), "target": (3, 0, 0), "roll": 30}),
        "a reader": (kind: "scene")"#;
    let mut sea = Sea::new(r#""camera": "chase", "camera_follow": "course""#, nodes);
    assert_all_near(&vector(&mut sea, "a reader.camera_position", 4.0), &[5.0, 0.0, -2.0], 1e-3, "the eye");
    assert_all_near(&vector(&mut sea, "a reader.camera_target", 4.0), &[5.0, 0.0, 11.0], 1e-3, "the target");
    // Looking along +Z, the right is -X.
    assert_all_near(&vector(&mut sea, "chase.up", 4.0), &[-0.5, 0.75f64.sqrt(), 0.0], 1e-3, "its top");
}

#[test]
fn a_camera_that_is_none_or_cannot_be_read_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("empty.gltf", r#"{"asset": {"version": "2.0"}, "nodes": [{}]}"#);
    let one = |lens: &str| {
        format!(
            r#"{{"asset": {{"version": "2.0"}}, "nodes": [{{"camera": 0, "name": "Wide"}}], "cameras": [{{{lens}}}]}}"#
        )
    };
    folder.write("flat.gltf", one(r#""type": "orthographic", "orthographic": {}"#));
    folder.write("wide.gltf", one(r#""type": "perspective", "perspective": {"yfov": 1.0}"#));
    for (camera, values, phrases) in [
        ("nobody", "", ["scene setting `camera`", "no node `nobody`"]),
        ("sum", "", ["scene setting `camera`", "no output `position`"]),
        ("eye", r#""file": "empty.gltf""#, ["empty.gltf", "has no camera"]),
        ("eye", r#""file": "flat.gltf""#, ["flat.gltf", "orthographic"]),
        ("eye", r#""file": "wide.gltf", "name": "Long""#, ["no camera `Long`", "`Wide`"]),
    ] {
        let nodes = format!(r#""sum": (kind: "add"), "eye": (kind: "camera", values: {{{values}}})"#);
        folder.graph(&format!(r#""camera": "{camera}""#), &nodes);
        folder.run("sample graph.ron eye.fov").fails(1, &phrases);
    }
}

/// A lens of 28 mm on a crane, which rolls as it goes. The marker is at (3, 2, -4) in our axes.
const MAKE_CAMERA: &str = r#"
import bpy, numpy
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
numpy.bool = bool
scene, camera = bpy.context.scene, bpy.data.objects["Camera"]
scene.render.resolution_x, scene.render.resolution_y, scene.render.fps = 160, 90, 24
camera.data.lens = 28
crane = bpy.data.objects.new("Crane", None)
scene.collection.objects.link(crane)
camera.parent = crane
for frame, place, angles, swing in [(0, (2, -16, 7), (1.2, 0.1, 0.2), 0.0), (48, (-3, -12, 12), (0.9, -0.3, -0.3), 0.5)]:
    camera.location, camera.rotation_euler, crane.rotation_euler = place, angles, (0, 0, swing)
    camera.keyframe_insert("location", frame=frame)
    camera.keyframe_insert("rotation_euler", frame=frame)
    crane.keyframe_insert("rotation_euler", frame=frame)
scene.frame_start, scene.frame_end = 0, 48
for frame in (0, 18, 36):
    scene.frame_set(frame)
    seen = world_to_camera_view(scene, camera, Vector((3, 4, 2)))
    print(f"frame {frame}:", 160 * seen.x, 90 * (1 - seen.y))
scene.frame_set(0)
bpy.ops.export_scene.gltf(filepath="shot.glb", export_cameras=True)
"#;

#[test]
fn a_camera_from_blender_puts_a_marker_on_the_pixel_where_blender_does() {
    let folder = Folder::new();
    folder.write("make.py", MAKE_CAMERA);
    let said =
        tool(&folder, "blender", &["-b", "--factory-startup", "--python-exit-code", "1", "-P", "make.py"]);
    let nodes = r#""eye": (kind: "camera", values: {"file": "shot.glb", "name": "Camera"}),
        "marker": (kind: "sphere", values: {"radius": 0.6, "position": (3, 2, -4)}),
        "water": (kind: "toon_material", wires: {"bodies": "marker.bodies"})"#;
    folder.graph(r#""camera": "eye""#, nodes);
    folder
        .run("render graph.ron -o ####.exr --size 160x90 --layers --samples 16 --frames 3 --fps 1.333333333")
        .succeeds();
    for number in 0..3 {
        let matte = &folder.exr(&format!("{number:04}.exr")).channels["bodies"];
        let middle = |along: fn(usize) -> usize| {
            matte.iter().enumerate().map(|(pixel, share)| share * (along(pixel) as f64 + 0.5)).sum::<f64>()
                / matte.iter().sum::<f64>()
        };
        let expected = numbers_after(&format!("frame {}:", 18 * number), &said);
        assert_all_near(
            &[middle(|pixel| pixel % 160), middle(|pixel| pixel / 160)],
            &expected,
            0.15,
            "the marker",
        );
    }
}

#[test]
fn whitewater_in_a_fixed_region_does_not_depend_on_the_camera() {
    let folder = Folder::new();
    let nodes = r#""sea": (kind: "gerstner", values: {"count": 1, "wavelength": 8, "amplitude": 1.2}),
        "spray": (kind: "whitewater", wires: {"waves": "sea.waves"}, values: {"size": 12, "resolution": 32, "max_particles": 20000})"#;
    folder.graph("", nodes);
    // The focus stands for where a camera looks.
    let particles = |follow: &str, focus: [f32; 2]| {
        let mut sea = Sea::of(Ocean::open(folder.path("graph.ron"), &[]).unwrap());
        sea.set("spray.follow", follow).ocean.set_focus(Some(focus)).unwrap();
        sea.items("spray.particles", 0.3)
    };
    let fixed = particles("point", [0.0; 2]);
    assert!(fixed.len() > 20, "{}", fixed.len());
    assert!(fixed == particles("point", [40.0, 7.0]) && fixed != particles("camera", [40.0, 7.0]));
}
