//! A Mesh as it was modelled: its triangles, materials, hull and animation.

use crate::bodies::cube_obj;
use crate::support::*;

fn fixture(name: &str) -> String {
    format!("{}/tests/files/meshes/{name}", env!("CARGO_MANIFEST_DIR")).replace('\\', "/")
}

const PROBE: &str = "
fn down(p: Point) -> spume::bodies::TriangleHit {
    return input::bodies::intersect(0u, local(p), vec3f(0.0, -1.0, 0.0), 1e30, false);
}
fn local(p: Point) -> vec3f { return p.world - input::bodies::body(0u).position; }
fn paint(p: Point) -> spume::bodies::Paint {
    return input::bodies::paint(0u, down(p).triangle, local(p) - vec3f(0.0, down(p).range, 0.0), vec3f(0.0, 1.0, 0.0), 0.0);
}
fn out_range(p: Point) -> f32 { return min(down(p).range, 100.0); }
fn out_albedo(p: Point) -> vec4f { return select(vec4f(), vec4f(paint(p).albedo, paint(p).roughness), down(p).range < 100.0); }
fn out_normal(p: Point) -> vec3f { return paint(p).normal; }
fn out_hull(p: Point) -> f32 { return input::bodies::hull(0u, local(p)); }
fn out_field(p: Point) -> f32 { return input::bodies::field(0u, local(p)); }";

/// A node `probe` that looks down on a mesh from the sea level.
fn probed(folder: &Folder, level: f64, values: &str) -> Sea {
    let ports =
        [("range", "Float"), ("albedo", "Color"), ("normal", "Vec3"), ("hull", "Float"), ("field", "Float")];
    let outputs = ports.map(|(name, kind)| format!(r#"(name: "{name}", type: "{kind}")"#)).join(", ");
    let manifest = format!(
        r#"inputs: [(name: "bodies", type: "Bodies")], outputs: [{outputs}], body: Function("probe.wgsl")"#
    );
    folder.node("probe", &manifest, PROBE);
    let nodes = format!(
        r#""mesh": (kind: "mesh", values: {{"resolution": 16, {values}}}), "probe": (kind: "probe", wires: {{"bodies": "mesh.bodies"}})"#
    );
    folder.open(&format!(r#""sea_level": {level}"#), &nodes)
}

const COLOR: [&str; 4] = ["value_0", "value_1", "value_2", "value_3"];

/// A sheet of `count` × `count` quads, whose two parameters run from 0 to 1.
fn sheet_obj(count: usize, place: impl Fn(f64, f64) -> [f64; 3]) -> String {
    let share = |index: usize| index as f64 / count as f64;
    let side = count + 1;
    let vertices = (0..side * side).map(|at| place(share(at % side), share(at / side)));
    let first = |quad: usize| quad / count * side + quad % count + 1;
    let faces = (0..count * count)
        .map(first)
        .map(|at| format!("f {at} {} {} {}\n", at + side, at + side + 1, at + 1));
    vertices.map(|[x, y, z]| format!("v {x} {y} {z}\n")).chain(faces).collect()
}

#[test]
fn rays_find_a_dome_where_it_is_with_no_cracks_and_smooth_normals() {
    let folder = Folder::new();
    let height = |x: f64, z: f64| (9.0 - x * x - z * z).sqrt();
    folder.write(
        "dome.obj",
        sheet_obj(32, |u, v| [4.0 * u - 2.0, height(4.0 * u - 2.0, 4.0 * v - 2.0), 4.0 * v - 2.0]),
    );
    let mut sea = probed(&folder, 10.0, r#""file": "dome.obj""#);
    // Half of these rays run along edges.
    let points = moved(&square([0.0; 2], 3.0, 48), [0.03125; 2]);
    let ranges = exact(&points, |x, z| 10.0 - height(x, z));
    assert_all_near(&sea.values("probe.range", 0.0, &points), &ranges, 0.005, "the range");
    let [along_x] = sea.columns("probe.normal", ["value_0"], 0.0, &points);
    assert_all_near(&along_x, &exact(&points, |x, _| x / 3.0), 0.003, "the normal");
    assert_eq!(sea.values("probe.range", 0.0, &[[2.01, 0.0]]), [100.0]);
}

#[test]
fn blenders_texture_lies_the_right_way_round_with_its_hole_and_its_roughness() {
    let quarters = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]];
    // Half of white on a display is 0.216 of its light.
    let expected = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.216, 0.0], [0.3, 0.3, 0.3, 0.0]];
    for name in ["painted.glb", "painted.obj"] {
        let folder = Folder::new();
        let mut sea =
            probed(&folder, 1.0, &format!(r#""file": "{}", "color": (0.5, 0.5, 0.5)"#, fixture(name)));
        assert_all_near(
            &sea.columns("probe.albedo", COLOR, 0.0, &quarters).concat(),
            expected.as_flattened(),
            0.005,
            name,
        );
        let [red, ..] = sea.set("mesh.file_colors", false).columns("probe.albedo", COLOR, 0.0, &quarters);
        assert_eq!(red, [0.5, 0.5, 0.5, 0.0], "{name}");
        // The red quarter was towards -Z, and a bow that pointed that way now points along +X.
        let [red, ..] = sea.set("mesh.file_colors", true).set("mesh.bow", "minus_z").columns(
            "probe.albedo",
            COLOR,
            0.0,
            &quarters,
        );
        assert_eq!(red, [0.0, 1.0, 0.0, 0.0], "{name}");
    }
}

#[test]
fn materials_are_read_as_people_save_them_and_a_missing_texture_is_a_warning() {
    let folder = Folder::new();
    let sheet = std::fs::read_to_string(fixture("painted.obj")).unwrap();
    folder.write("sheet.obj", sheet.replace("painted.mtl", "my paint.mtl"));
    let materials = "\u{feff}newmtl sail_cloth\r\n\tKd 0 0 0\r\n\tmap_Kd -s 1 1 1 -clamp on C:\\Users\\me\\red sail.png\r\n";
    folder.write("my paint.mtl", materials);
    let red = || {
        probed(&folder, 1.0, r#""file": "sheet.obj""#).columns("probe.albedo", COLOR, 0.0, &[[-0.5, -0.5]])[0]
            [0]
    };
    assert_eq!(red(), 0.0);
    folder
        .run("check graph.ron")
        .fails(0, &["warning", "node `mesh`", "without its texture", "red sail.png"]);
    folder.write("red sail.png", std::fs::read(fixture("painted.png")).unwrap());
    assert_eq!(red(), 1.0);
    assert_eq!(folder.run("check graph.ron").errors, "");
}

#[test]
fn the_colours_of_vertices_are_blended_across_a_face() {
    let folder = Folder::new();
    folder.write("it.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 0 1 0 0 1\nf 1 2 3\n");
    let properties = "property float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue";
    let faces = "element face 1\nproperty list uchar int vertex_indices";
    let rows = "0 0 0 255 0 0\n1 0 0 0 255 0\n0 0 1 0 0 255\n3 0 1 2";
    folder.write(
        "it.ply",
        format!("ply\nformat ascii 1.0\nelement vertex 3\n{properties}\n{faces}\nend_header\n{rows}\n"),
    );
    for name in ["it.obj", "it.ply"] {
        let color = probed(&folder, 1.0, &format!(r#""file": "{name}""#)).columns(
            "probe.albedo",
            COLOR,
            0.0,
            &[[0.3, 0.2]],
        );
        assert_all_near(&color.concat()[..3], &[0.5, 0.3, 0.2], 0.005, name);
    }
}

#[test]
fn an_open_hull_is_filled_to_its_rim_and_another_file_may_stand_in_for_it() {
    let folder = Folder::new();
    folder.write("tub.obj", cube_obj().replace("f 3 4 8 7\n", ""));
    folder.write("cube.obj", cube_obj());
    folder.write("sail.obj", sheet_obj(1, |u, v| [u, 3.0, v]));
    let points = line(-1.15, 0.1, 24);
    let outside = exact(&points, |x, _| (x.abs() - 1.0).max(-0.06));
    let near =
        |distances: Vec<f64>| Vec::from_iter(distances.into_iter().map(|distance| distance.max(-0.06)));
    let mut tub = probed(&folder, 0.5, r#""file": "tub.obj""#);
    assert_all_near(&near(tub.values("probe.hull", 0.0, &points)), &outside, 0.01, "the tub");
    assert!(tub.set("sea_level", 1.15).values("probe.hull", 0.0, ORIGIN)[0] > 0.0);

    let mut sail = probed(&folder, 0.5, r#""file": "sail.obj", "hull_file": "cube.obj""#);
    assert_all_near(&near(sail.values("probe.field", 0.0, &points)), &outside, 0.01, "the hull");
    assert_all_near(
        &sail.set("sea_level", 5).values("probe.range", 0.0, &[[0.5, 0.5], [-0.5, 0.5]]),
        &[2.0, 100.0],
        1e-4,
        "the sail",
    );
}

#[test]
fn a_sail_thinner_than_a_cell_is_drawn_whole_and_casts_its_shadow_and_its_reflection() {
    let folder = Folder::new();
    folder
        .write("sail.obj", sheet_obj(6, |u, v| [8.0 * u - 4.0, 8.0 * v, (3.0 * u).sin() * (3.0 * v).sin()]));
    let nodes = r#""sail": (kind: "mesh", values: {"file": "sail.obj", "resolution": 4, "color": (1, 0, 0)}),
        "sky": (kind: "sky", values: {"sun_direction": 90, "sun_elevation": 45, "clouds": 0}),
        "water": (kind: "material", values: {"water_color": (0, 0.2, 0), "roughness": 0}, wires: {"bodies": "sail.bodies", "sky": "sky.sky"})"#;
    // Two pixels a metre at the sail, in both views.
    let mut sea = folder
        .open(r#""camera_position": (0, 4, 60), "camera_target": (0, 0, 0), "camera_fov": 15.19"#, nodes);
    let pixel = |pixels: &[u8], x: usize, y: usize| {
        [0, 1, 2].map(|channel| f64::from(pixels[4 * (32 * y + x) + channel]))
    };
    let ahead = sea.ocean.render(0.0, 32, 32).unwrap();
    for (x, y) in (9..23).flat_map(|x| (1..15).map(move |y| (x, y))) {
        let [red, green, blue] = pixel(&ahead, x, y);
        assert!(red > green.max(blue), "the sail at {x}, {y}");
    }
    let redness = |[red, _, blue]: [f64; 3]| red / blue;
    assert!(redness(pixel(&ahead, 16, 20)) > 1.5 * redness(pixel(&ahead, 2, 20)), "the reflection");
    let unmirrored = sea.set("water.body_reflections", false).ocean.render(0.0, 32, 32).unwrap();
    assert_eq!(pixel(&unmirrored, 16, 8), pixel(&ahead, 16, 8), "the sail, with no reflection");
    assert!(redness(pixel(&unmirrored, 16, 20)) < 1.1 * redness(pixel(&ahead, 2, 20)), "no reflection");
    sea.set("water.body_reflections", true);
    let above = sea.set("camera_position", "0,60,0").ocean.render(0.0, 32, 32).unwrap();
    assert!(pixel(&above, 16, 8)[1] < 0.8 * pixel(&above, 2, 8)[1], "the shadow");
}

#[test]
fn a_ship_in_centimetres_or_on_its_side_gets_a_hint() {
    let folder = Folder::new();
    // A trough with a bow, 30 long, with Z up.
    let trough =
        |u: f64, v: f64| [3000.0 * u, 800.0 * (v - 0.5) * (1.0 - u * u), 300.0 * (2.0 * v - 1.0).powi(4)];
    folder.write("ship.obj", sheet_obj(8, trough));
    folder.graph("", r#""ship": (kind: "mesh", values: {"file": "ship.obj", "resolution": 16})"#);
    folder.run("check graph.ron").fails(0, &["node `ship`", "set `scale` to 0.01", "set `up_axis` to z"]);
    assert_eq!(folder.run("check graph.ron --set ship.scale=0.01 --set ship.up_axis=z").errors, "");
}

#[test]
fn a_body_follows_its_animation_as_blender_shows_it() {
    let shown: Vec<std::collections::BTreeMap<String, f64>> =
        serde_json::from_slice(&std::fs::read(fixture("sailing.json")).unwrap()).unwrap();
    let ship = format!(
        r#""ship": (kind: "mesh", values: {{"file": "{}", "resolution": 8, "animation": "repeat"}})"#,
        fixture("sailing.glb")
    );
    let mut sea = Sea::new("", &ship);
    for lap in [0.0, 2.0] {
        for pose in &shown {
            for name in ["x", "y", "z", "heading", "roll"] {
                let [found] = sea.columns("ship.bodies", [name], lap + pose["seconds"], &[]);
                assert_all_near(&found, &[pose[name]], 0.01, &format!("{name} at {}", lap + pose["seconds"]));
            }
        }
    }
    let [last_z, speed] = sea.set("ship.animation", "once").columns("ship.bodies", ["z", "vz"], 3.0, &[]);
    assert_all_near(&[last_z[0], speed[0]], &[-20.0, 0.0], 1e-3, "at its end");
}

#[test]
fn a_separate_hull_stays_with_an_animated_model() {
    let file = fixture("sailing.glb");
    let [own, separate] = ["", &file].map(|hull| {
        let values =
            format!(r#""file": "{file}", "hull_file": "{hull}", "resolution": 8, "animation": "once""#);
        let mut sea = Sea::new("", &format!(r#""ship": (kind: "mesh", values: {{{values}}})"#));
        sea.columns("ship.bodies", ["x", "y", "z", "heading"], 1.0, &[]).concat()
    });
    assert_all_near(&separate, &own, 1e-3, "the hull's place");
}

const GROW: &str = "fn out_bodies_count() -> u32 { return input::bodies::count(); }
fn out_bodies_body(index: u32) -> spume::bodies::Body {
    var body = input::bodies::body(index);
    body.half_size *= 4.0;
    return body;
}
fn out_bodies_field(index: u32, local: vec3f) -> f32 { return input::bodies::field(index, local); }
fn out_bodies_skin(index: u32, local: vec3f) -> vec4f { return input::bodies::skin(index, local); }";

#[test]
fn a_body_that_a_node_enlarges_is_drawn_whole() {
    let folder = Folder::new();
    let manifest = r#"inputs: [(name: "bodies", type: "Bodies")], outputs: [(name: "bodies", type: "Bodies")], body: Function("grow.wgsl")"#;
    folder.node("grow", manifest, GROW);
    let [grown, large] = [(1, "grow"), (4, "ball")].map(|(radius, shown)| {
        let nodes = format!(
            r#""ball": (kind: "sphere", values: {{"radius": {radius}, "color": (1, 0, 0)}}),
            "grow": (kind: "grow", wires: {{"bodies": "ball.bodies"}}),
            "water": (kind: "material", wires: {{"bodies": "{shown}.bodies"}})"#
        );
        let mut sea = folder.open(r#""camera_position": (0, 10, 10), "camera_target": (0, 0, 0)"#, &nodes);
        sea.ocean.render(0.0, 32, 32).unwrap().chunks(4).filter(|pixel| pixel[0] > pixel[2]).count()
    });
    assert!(large > 100 && grown.abs_diff(large) < large / 20, "{grown} red pixels, and not {large}");
}

#[test]
fn a_model_that_is_built_in_is_found_from_a_copy_of_its_graph() {
    let folder = Folder::new();
    folder.run("new graph shots/mine.ron --from harbour").succeeds();
    folder.run("new graph again.ron --from shots/mine.ron").succeeds();
    assert_eq!(folder.run("check again.ron").errors, "");
}
