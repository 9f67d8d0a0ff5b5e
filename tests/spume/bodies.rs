//! Bodies: how they move, float and are drawn, and the meshes that they are read from.

use std::f64::consts::TAU;

use crate::bad_input::assert_refused;
use crate::support::*;

const CUBE_CORNERS: &str =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n";

/// From -1 to 1.
pub fn cube_obj() -> String {
    format!(
        "mtllib gone.mtl\n{CUBE_CORNERS}f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5 8\n"
    )
}

#[test]
fn a_body_has_the_speed_of_its_velocity_and_of_its_wire() {
    let mut sea = Sea::new(
        "",
        r#""rise": (kind: "expression", values: {"code": "vec3f(0.0, 3.0 * seconds(), 0.0)", "result": "vec3"}),
        "ball": (kind: "sphere", values: {"velocity": (2, 0, 0)}, wires: {"position": "rise.value"}),
        "crate": (kind: "box", values: {"rotation": (70, -20, 35)}, wires: {"bodies": "ball.bodies"})"#,
    );
    let ball = sea.items("crate.bodies", 1.5).into_iter().find(|body| body.at.x > 0.0).unwrap();
    assert!(
        ball.at.distance(dvec3(3.0, 4.5, 0.0)) < 1e-4 && ball.velocity.distance(dvec3(2.0, 3.0, 0.0)) < 1e-3
    );
    assert_all_near(
        &sea.columns("crate.bodies", ["heading", "pitch", "roll"], 0.0, &[]).map(|both| both[1]),
        &[70.0, -20.0, 35.0],
        0.05,
        "angles",
    );
}

#[test]
fn a_floating_body_rides_and_tilts_on_a_long_wave() {
    let mut sea = Sea::new(
        r#""sea_level": 2"#,
        r#""sea": (kind: "gerstner", values: {"count": 1, "wavelength": 80, "amplitude": 1.5, "choppiness": 0}),
        "boat": (kind: "boat", values: {"position": (13, 99, 0), "draft": 0.25}, wires: {"float_on": "sea.waves"})"#,
    );
    let phase = TAU / 80.0 * 13.0 - (GRAVITY * TAU / 80.0).sqrt() * 2.0;
    let slope = (-1.5 * TAU / 80.0 * phase.sin()).atan().to_degrees();
    let pose = |sea: &mut Sea| sea.columns("boat.bodies", ["y", "pitch", "roll"], 2.0, &[]).concat();
    let height = 2.0 + 1.5 * phase.cos() + 0.65 - 0.25;
    assert_all_near(&pose(&mut sea), &[height, slope, 0.0], 0.03, "along the wave");
    assert_all_near(&pose(sea.set("boat.rotation", "90,0,0")), &[height, 0.0, slope], 0.03, "across it");
}

#[test]
fn floating_on_its_own_ripples_is_a_cycle_that_says_what_to_do() {
    let nodes = r#""boat": (kind: "boat", wires: {"float_on": "wake.waves"}), "wake": (kind: "interaction", wires: {"bodies": "boat.bodies"})"#;
    assert_refused(&Folder::new(), nodes, &["cycle", "`boat.float_on`", "the waves that go into that node"]);
}

#[test]
fn a_path_is_travelled_at_its_speed_and_the_camera_follows() {
    let mut sea = Sea::new(
        r#""camera_follow": "boat", "camera_position": (1, 5, 2)"#,
        r#""a scene": (kind: "scene"), "path": (kind: "path", values: {"points": [(0, 0), (30, 0), (30, 40)], "speed": 5}),
        "boat": (kind: "boat", wires: {"position": "path.position", "rotation": "path.rotation"})"#,
    );
    let pose =
        |sea: &mut Sea, seconds| sea.columns("boat.bodies", ["x", "z", "heading"], seconds, &[]).concat();
    assert_all_near(&pose(&mut sea, 3.0), &[15.0, 0.0, 0.0], 0.01, "the first leg");
    assert_all_near(&pose(&mut sea, 6.0), &[29.0, 1.0, 45.0], 0.01, "the rounded corner");
    assert_all_near(&pose(&mut sea, 34.0), &[30.0, 20.0, 90.0], 0.01, "the second lap");
    let eye =
        sea.columns("a scene.camera_position", ["value_0", "value_1", "value_2"], 34.0, ORIGIN).concat();
    assert_all_near(&eye, &[31.0, 5.0, 22.0], 0.01, "the eye");
    assert_all_near(
        &pose(sea.set("path.closed", false), 34.0),
        &[30.0, 40.0, 90.0],
        0.01,
        "the end of an open path",
    );
    assert!(sea.ocean.set("camera_follow", "bot").unwrap_err().to_string().contains("did you mean `boat`?"));
}

#[test]
fn bodies_are_drawn_and_no_water_shows_inside_a_hull() {
    let folder = Folder::new();
    folder.write("cube.obj", cube_obj());
    for (material, water) in [
        ("material", r#""water_color": (0, 0, 9)"#),
        ("toon_material", r#""fade_start": -2, "fade_end": -1"#),
    ] {
        let nodes = format!(
            r#""boat": (kind: "boat", values: {{"position": (0, 0, -2.5)}}),
            "ball": (kind: "sphere", values: {{"position": (-2.5, 0, 2)}}, wires: {{"bodies": "boat.bodies"}}),
            "ghost": (kind: "box", values: {{"position": (0, 0, 2), "visible": false}}, wires: {{"bodies": "ball.bodies"}}),
            "cube": (kind: "mesh", values: {{"position": (2.5, 0, 2), "file": "cube.obj", "resolution": 16, "color": (1, 0, 0)}}, wires: {{"bodies": "ghost.bodies"}}),
            "water": (kind: "{material}", values: {{{water}}}, wires: {{"bodies": "cube.bodies"}})"#
        );
        // Four pixels a metre.
        let pixels = folder
            .open(r#""camera_position": (0, 50, 0), "camera_fov": 9.148"#, &nodes)
            .ocean
            .render(0.0, 32, 32)
            .unwrap();
        let is_water = |x: f32, z: f32| {
            let pixel = &pixels[4 * (32 * (16.0 + 4.0 * z) as usize + (16.0 + 4.0 * x) as usize)..];
            pixel[2] / 2 > pixel[0]
        };
        assert!(
            is_water(0.0, 2.0) && is_water(3.5, -2.5) && !is_water(-2.5, 2.0) && !is_water(2.5, 2.0),
            "{material}"
        );
        assert!((-7..6i8).all(|x| !is_water(f32::from(x) / 4.0, -2.5)), "{material}");
    }
}

/// The distances of a mesh's field at points at a height.
pub fn field_of(folder: &Folder, values: &str, height: f64, points: &[[f32; 2]]) -> Vec<f64> {
    folder.node(
        "apart",
        r#"inputs: [(name: "bodies", type: "Bodies")], outputs: [(name: "value", type: "Float")], body: Function("apart.wgsl")"#,
        "fn out_value(p: Point) -> f32 { return input::bodies::field(0u, p.world - input::bodies::body(0u).position); }",
    );
    let nodes = format!(
        r#""mesh": (kind: "mesh", values: {{"resolution": 32, {values}}}), "apart": (kind: "apart", wires: {{"bodies": "mesh.bodies"}})"#
    );
    folder.open(&format!(r#""sea_level": {height}"#), &nodes).values("apart.value", 0.0, points)
}

#[test]
fn obj_and_gltf_give_the_distances_of_their_shape() {
    let folder = Folder::new();
    folder.write("cube.OBJ", format!("\u{feff}{}", cube_obj().replace('\n', "\r\n")));
    let far = field_of(&folder, r#""file": "cube.OBJ""#, 0.0, &[[3.0, 0.0]])[0];
    assert!((1.9..=2.0).contains(&far), "beyond its grid, the field never overstates");
    let points = line(-0.9, 0.2, 11);
    let cube = exact(&points, |x, _| x.abs() - 1.0);
    assert_all_near(&field_of(&folder, r#""file": "cube.OBJ""#, 0.0, &points), &cube, 0.04, "a cube");

    // An octahedron, moved 3 along the file's Z by its node.
    let corners = [
        [1.0f32, 0.0, 0.0],
        [-1.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [0.0, -1.0, 0.0],
        [0.0, 0.0, 1.0],
        [0.0, 0.0, -1.0],
    ];
    let faces: [u16; 24] = [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5];
    folder.write("gem.bin", [bytemuck::bytes_of(&corners), bytemuck::bytes_of(&faces)].concat());
    folder.write(
        "gem.gltf",
        r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [0, 0, 3]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}], "buffers": [{"uri": "gem.bin", "byteLength": 120}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}, {"buffer": 0, "byteOffset": 72, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]},
            {"bufferView": 1, "componentType": 5123, "count": 24, "type": "SCALAR"}]}"#,
    );
    let points = moved(&line(0.3, 0.1, 10), [0.0, 0.5]);
    let gem = exact(&points, |x, z| (x + z + 0.5 - 2.0) / 3f64.sqrt());
    assert_all_near(
        &field_of(&folder, r#""file": "gem.gltf", "scale": 2, "up_axis": "z""#, 6.5, &points),
        &gem,
        0.02,
        "a gem",
    );
}

#[test]
fn an_open_mesh_is_still_solid_and_a_degenerate_one_is_refused() {
    let folder = Folder::new();
    folder.write("sheet.obj", format!("{CUBE_CORNERS}f 1 4 8 5\nf 1 1 2\n"));
    let across = field_of(&folder, r#""file": "sheet.obj""#, 0.0, &line(-1.5, 0.01, 100));
    assert!(across.iter().any(|&apart| apart < 0.0) && across[0] > 0.4 && across[99] > 0.4);
    for (text, cause) in [
        ("f 1 1 2\n", "no triangle with any area"),
        ("f 1 2 99\n", "cannot read"),
        ("v nan 0 0\nf 1 2 9\n", "not finite"),
    ] {
        folder.write("bad.obj", format!("{CUBE_CORNERS}{text}"));
        assert_refused(
            &folder,
            r#""m": (kind: "mesh", values: {"file": "bad.obj"})"#,
            &["node `m`", "bad.obj", cause],
        );
    }
}
