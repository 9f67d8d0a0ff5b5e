//! Mesh files as users meet them. The triangles that each format gives are tested beside its reader.

use crate::bad_input::assert_refused;
use crate::bodies::{cube_obj, field_of};
use crate::support::*;

fn mesh_node(file: &str) -> String {
    format!(r#""m": (kind: "mesh", values: {{"file": "{file}", "resolution": 16}})"#)
}

#[test]
fn the_middle_of_a_u_shaped_dock_is_open() {
    let outline = [(3, -2), (-2, -2), (-2, 2), (3, 2), (3, 3), (-3, 3), (-3, -3), (3, -3)];
    let mut text = String::new();
    for y in [-1, 1] {
        text.extend(outline.map(|(x, z)| format!("v {x} {y} {z}\n")));
    }
    text += "f 8 7 6 5 4 3 2 1\nf 9 10 11 12 13 14 15 16\n";
    text.extend((1..=8).map(|at| format!("f {at} {} {} {}\n", at % 8 + 1, at % 8 + 9, at + 8)));
    let folder = Folder::new();
    folder.write("dock.obj", text);
    let distances = field_of(&folder, r#""file": "dock.obj""#, 0.9, &[[0.5, 0.5], [-2.5, 0.0]]);
    assert_all_near(&distances, &[1.5, -0.1], 0.01, "in the berth, and under the deck");
}

#[test]
fn a_mesh_that_is_lost_in_its_grid_is_a_warning() {
    let folder = Folder::new();
    let second_cube = cube_obj().replace("v -1", "v 999").replace("v 1", "v 1001");
    let second_cube: String =
        second_cube.lines().filter(|line| line.starts_with("v ")).map(|line| format!("{line}\n")).collect();
    let cases = [
        ("a stray triangle", "v 1000 0 0\nv 1000 0.1 0\nv 1000 0 0.1\nf 9 10 11\n".to_owned(), true),
        ("a stray vertex", "v 1000 0 0\nf 1 2 9\nf 2 3 9\n".to_owned(), true),
        (
            "a plane for the sea",
            "v -99 0 -99\nv 99 0 -99\nv 99 0 99\nv -99 0 99\nf 9 10 11 12\n".to_owned(),
            true,
        ),
        ("a second ship", format!("{second_cube}f 12 11 10 9\nf 13 14 15 16\nf 9 10 14 13\n"), true),
        (
            "a fitting with many triangles",
            format!("v 0 1 0\nv 0.1 1 0\nv 0 1.1 0\n{}", "f 9 10 11\n".repeat(99)),
            false,
        ),
        (
            "a solid for the sea",
            format!("v 99 0 0\nv 0 99 0\nv 0 0 99\nf 1 9 10\nf 1 10 11\n{}", "f 1 2 3 4\n".repeat(20)),
            true,
        ),
        ("nothing more", String::new(), false),
    ];
    for (what, more, is_lost) in cases {
        folder.write("hull.obj", cube_obj() + &more);
        folder.graph("", &mesh_node("hull.obj"));
        let run = folder.run("check graph.ron");
        assert_eq!(run.status, Some(0), "{what}: {}", run.errors);
        let warning = "warning: node `m`, input `file`: the bulk of the mesh is lost";
        assert_eq!(run.errors.contains(warning), is_lost, "{what}: {}", run.errors);
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let folder = Folder::new();
    let facet =
        |vertex: &str| format!("solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex {vertex}\n");
    let cases: [(&str, String, &[&str]); 11] = [
        ("comma.obj", "# Hull\r\nv 1,5 0,0 0,0\r\n".into(), &["line 2", "`1,5` has a decimal comma"]),
        ("short.obj", "v 0 \\\n0 0\nv 1 2\n".into(), &["line 3", "three numbers"]),
        ("windows.obj", "v 0 -1.#IND00 0\n".into(), &["line 1", "`-1.#IND00` is not a number"]),
        ("joined.obj", "v-1 0 0\n".into(), &["line 1", "needs a space"]),
        ("word.obj", cube_obj() + "f 1 2 x\n", &["line 16", "`x`"]),
        ("zero.obj", cube_obj() + "f 0 1 2\n", &["line 16", "count from 1"]),
        ("past.obj", cube_obj() + "f 1 2 99\n", &["line 16", "vertex 99, but there are 8"]),
        ("before.obj", cube_obj() + "f 1 2 -9\n", &["line 16", "only 8 come before"]),
        (
            "lfs.obj",
            "version https://git-lfs.github.com/spec/v1\nsize 1\n".into(),
            &["line 1", "Git LFS pointer"],
        ),
        ("comma.stl", facet("1,5 0 0"), &["line 5", "decimal comma"]),
        ("cut.stl", facet("1 0 0"), &["truncated"]),
    ];
    for (name, text, phrases) in cases {
        folder.write(name, text);
        assert_refused(&folder, &mesh_node(name), &[&["node `m`", name], phrases].concat());
    }
}

#[test]
fn a_format_that_is_not_read_says_what_to_export() {
    let folder = Folder::new();
    let requiring = |extension: &str| {
        format!(r#"{{"asset": {{"version": "2.0"}}, "extensionsRequired": ["{extension}"]}}"#)
    };
    let points = "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    let cases: [(&str, String, &[&str]); 12] = [
        ("ship.FBX", "Kaydara FBX Binary".into(), &["an FBX file", "export it as glTF"]),
        ("renamed.obj", "Kaydara FBX Binary".into(), &["an FBX file", "export it as glTF"]),
        ("ship.blend", "BLENDER-v304".into(), &["a Blender file", "export it as glTF"]),
        ("ship.usdz", "PK".into(), &["a USD file", "export it as glTF"]),
        ("ship.abc", "Ogawa".into(), &["an Alembic file", "export it as glTF"]),
        ("ship.dae", "<COLLADA/>".into(), &["a Collada file", "export it as glTF"]),
        ("ship.lwo", "FORM".into(), &["export it as glTF"]),
        ("nurbs.obj", "v 0 0 0\nsurf 0 1 0 1 1\n".into(), &["export them as polygons"]),
        ("draco.gltf", requiring("KHR_draco_mesh_compression"), &["export it without Draco compression"]),
        ("packed.gltf", requiring("EXT_meshopt_compression"), &["export it without meshopt compression"]),
        ("old.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#.into(), &["export it as glTF 2.0"]),
        ("points.ply", points.into(), &["no faces", "Liquid Cache"]),
    ];
    for (name, text, phrases) in cases {
        folder.write(name, text);
        assert_refused(&folder, &mesh_node(name), &[&["node `m`", name], phrases].concat());
    }
}
