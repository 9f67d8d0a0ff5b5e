//! The triangles of each format, against what Blender shows and against shapes that are known exactly.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use glam::{Mat4, Vec3, vec3};
use serde_json::{Value, json};

use super::super::triangles::{Triangle, area_vector};
use super::{read_mesh, read_up_to};
use crate::test_support::Folder;

/// Together these tell a mesh from one that is moved, scaled, inside out or wrongly triangulated.
#[derive(Debug, serde::Deserialize)]
struct Measures {
    low: [f32; 3],
    high: [f32; 3],
    area: f32,
    volume: f32,
    /// Of the surface.
    centroid: [f32; 3],
}

impl Measures {
    fn of(mesh: &[Triangle]) -> Self {
        let area_of = |&triangle: &Triangle| area_vector(triangle).length() as f32;
        let area = mesh.iter().map(area_of).sum();
        let moment: Vec3 =
            mesh.iter().map(|triangle| area_of(triangle) * triangle.iter().sum::<Vec3>() / 3.0).sum();
        Self {
            low: mesh.as_flattened().iter().copied().fold(Vec3::MAX, Vec3::min).into(),
            high: mesh.as_flattened().iter().copied().fold(Vec3::MIN, Vec3::max).into(),
            area,
            volume: mesh.iter().map(|&[a, b, c]| a.dot(b.cross(c)) / 6.0).sum(),
            centroid: (moment / area).into(),
        }
    }

    #[track_caller]
    fn assert_near(&self, expected: &Self, what: &str) {
        let numbers = |it: &Self| [&it.low[..], &it.high, &it.centroid, &[it.area, it.volume]].concat();
        for (actual, wanted) in numbers(self).into_iter().zip(numbers(expected)) {
            assert!(
                (actual - wanted).abs() <= 1e-4 * wanted.abs().max(1.0),
                "{what}: {self:?} is not {expected:?}"
            );
        }
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/meshes").join(name)
}

fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Vec<Triangle>, String> {
    let folder = Folder::new();
    read_mesh(&folder.write(name, contents), &read_up_to, false)
        .map(|mesh| mesh.triangles)
        .map_err(|diagnostic| diagnostic.message)
}

#[test]
fn meshes_have_the_size_and_pose_that_blender_shows() {
    let shown: BTreeMap<String, Measures> =
        serde_json::from_slice(&std::fs::read(fixture("shown.json")).unwrap()).unwrap();
    assert_eq!(shown.len(), 9);
    for (name, expected) in shown {
        Measures::of(&read_mesh(&fixture(&name), &read_up_to, false).unwrap().triangles)
            .assert_near(&expected, &name);
    }
}

const SQUARE_CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const SQUARE: [Triangle; 2] =
    [[Vec3::ZERO, Vec3::X, vec3(1.0, 1.0, 0.0)], [Vec3::ZERO, vec3(1.0, 1.0, 0.0), Vec3::Y]];

#[test]
fn an_obj_is_read_however_it_is_written() {
    let texts = [
        format!("{SQUARE_CORNERS}f 1 2 \\\n 3\\\r\n4\n"),
        format!("vn -1.#IND00 -1.#IND00 -1.#IND00\nvt nan\nvt\n{SQUARE_CORNERS}f 1/9/9 2//7 3/0 4/\n"),
        format!(
            "mtllib\nusemtl\n# C:\\ships\\\n{SQUARE_CORNERS}g hull\\\nf -4 -3 -2 -1 # the deck\nl 1 99\np 1\ns x\n"
        ),
        format!("f 1 2 3 4\no later\n{SQUARE_CORNERS}"),
        format!("{SQUARE_CORNERS}f 1 2 3 4").replace('\n', "\r").replace(' ', "\t"),
        "v 0 0 0 1\n  v +1 0 0 0.5 0.5 0.5\nv 1. 1E0 0#white\nv 0 \\\n1 0\nf 1 2 3 4\n".to_owned(),
    ];
    for text in texts {
        assert_eq!(read("it.obj", &text), Ok(SQUARE.into()), "{text}");
    }
}

#[test]
fn a_convex_face_is_a_fan_from_its_first_corner_even_if_it_is_bent() {
    let mesh = read("it.obj", "v 0 0 0\nv 1 0 1\nv 1 1 0\nv 0.5 1 0.5\nv 0 1 1\nf 1 2 3 4 5\n").unwrap();
    assert_eq!(Vec::from_iter(mesh.iter().map(|triangle| triangle[0])), [Vec3::ZERO; 3]);
}

#[test]
fn a_face_with_a_keyhole_keeps_its_hole_and_the_way_that_it_faces() {
    let corners = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n";
    for (face, facing) in [("f 1 2 3 4 1 5 6 7 8 5", 1.0), ("f 5 8 7 6 5 1 4 3 2 1", -1.0)] {
        let mesh = read("it.obj", format!("{corners}{face}")).unwrap();
        assert_eq!(Measures::of(&mesh).area, 8.0);
        assert!(mesh.iter().all(|&triangle| area_vector(triangle).z * facing > 0.0));
    }
}

#[test]
fn a_mesh_too_small_or_too_large_for_a_grid_is_refused() {
    for (size, cause) in [("1e-44", "under the limit"), ("1e30", "over the limit")] {
        let message = read("it.obj", format!("v 0 0 0\nv {size} 0 0\nv 0 {size} 0\nf 1 2 3\n")).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_stl_is_read_however_it_is_written() {
    let facet = |triangle: Triangle| {
        let vertices = triangle.map(|at| format!("vertex {:e} {} {}\n", at.x, at.y, at.z)).concat();
        format!("facet normal -1.#IND nan 0\nouter loop\n{vertices}endloop\nendfacet\n")
    };
    let solids =
        SQUARE.map(|triangle| format!("solid facet vertex\n{}endsolid facet\n", facet(triangle))).concat();
    let upper_case = format!("\u{feff} SOLID\n{}ENDSOLID", SQUARE.map(facet).concat().to_uppercase());
    let binary = |count: u32, tail: &[u8]| {
        let rows = SQUARE.map(|triangle| {
            [&[0xff; 12], bytemuck::bytes_of(&triangle.map(|at| at.to_array())), &[7; 2]].concat()
        });
        [
            format!("{:80}", "solid from a CAD program\n").as_bytes(),
            &count.to_le_bytes(),
            &rows.concat(),
            tail,
        ]
        .concat()
    };
    for bytes in [solids.into(), upper_case.into(), binary(2, b""), binary(2, b"\r\n"), binary(0, b"")] {
        assert_eq!(read("it.STL", &bytes), Ok(SQUARE.into()), "{}", bytes.escape_ascii());
    }
    assert!(read("it.stl", binary(3, b"")).unwrap_err().contains("truncated"));
    assert!(read("it.stl", binary(1, b"")).unwrap_err().contains("understates"));
}

#[test]
fn a_ply_mesh_may_have_its_faces_first_or_be_strips() {
    let vertices = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
    let rows = SQUARE_CORNERS.replace("v ", "");
    let faces = "element face 1\nproperty list uchar float texcoord\nproperty list uchar int vertex_index\n";
    let faces_first =
        |face: &str| format!("ply\nformat ascii 1.0\n{faces}{vertices}end_header\n1 0.5 {face}\n{rows}");
    assert_eq!(read("it.ply", faces_first("4 0 1 2 3")), Ok(SQUARE.into()));
    assert!(read("it.ply", faces_first("3 0 1 -1")).unwrap_err().contains("face 0: it names vertex -1"));
    let strips = "element tristrips 1\nproperty list int int vertex_indices\n";
    let mesh = read(
        "it.ply",
        format!("ply\nformat ascii 1.0\n{vertices}{strips}end_header\n{rows}7 1 2 0 3 -1 0 1\n"),
    )
    .unwrap();
    assert_eq!(Vec::from_iter(mesh.into_iter().map(|triangle| area_vector(triangle).z)), [0.5, 0.5]);
}

#[test]
fn a_broken_normal_does_not_refuse_a_ply() {
    let columns = ["x", "y", "z", "nx", "ny", "nz"].map(|name| format!("property float {name}\n")).concat();
    let rows = SQUARE_CORNERS.replace("v ", "").replace('\n', " -1.#IND -nan(ind) 1\n");
    let faces = "element face 1\nproperty list uchar int vertex_indices\n";
    let text =
        format!("ply\nformat ascii 1.0\nelement vertex 4\n{columns}{faces}end_header\n{rows}4 0 1 2 3\n");
    assert_eq!(read("it.ply", text), Ok(SQUARE.into()));
}

/// One triangle from the origin along X and Y, whose buffer is followed by `more`, as buffer view 1.
fn gltf(more: &[u8]) -> Value {
    let bytes = [bytemuck::bytes_of(&[[0f32; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]), more].concat();
    let uri = format!(
        "data:application/gltf-buffer;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(&bytes)
    );
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {}, {}, {}, {}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": more.len()}],
        "buffers": [{"uri": uri, "byteLength": bytes.len()}, {"uri": "missing.bin", "byteLength": 4}],
    })
}

#[track_caller]
fn assert_gltf_gives(document: &Value, expected: &[Triangle]) {
    assert_eq!(read("it.gltf", document.to_string()), Ok(expected.into()));
}

const TRIANGLE: Triangle = [Vec3::ZERO, Vec3::X, Vec3::Y];

#[test]
fn what_has_no_bearing_on_triangles_does_not_refuse_a_gltf() {
    let mut document = gltf(&[]);
    document["extensionsRequired"] = json!([
        "KHR_lights_punctual",
        "KHR_texture_basisu",
        "KHR_materials_unlit",
        "KHR_animation_pointer",
        "ACME_paint"
    ]);
    document["images"] = json!([{"uri": "missing.ktx2"}]);
    document["textures"] = json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}]);
    document["animations"] = json!([{"channels": [{"target": {"path": "pointer"}}]}]);
    document["scenes"] = json!([{}, {"nodes": [0]}]);
    document["scene"] = json!(1);
    document["meshes"][0]["primitives"] = json!([
        {"attributes": {"POSITION": 0, "NORMAL": 99}, "material": 99},
        {"attributes": {"POSITION": 0}, "mode": 1},
        {"attributes": {}},
    ]);
    assert_gltf_gives(&document, &[TRIANGLE]);
}

#[test]
fn a_gltf_with_no_scene_shows_all_that_is_not_hidden() {
    let mut document = gltf(&[]);
    document["scenes"] = json!([]);
    document["nodes"] = json!([
        {"mesh": 0},
        {"children": [0], "translation": [0, 0, 2]},
        {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"mesh": 0},
    ]);
    assert_gltf_gives(&document, &[TRIANGLE.map(|at| at + 2.0 * Vec3::Z)]);
    document["nodes"] = json!([]);
    assert_gltf_gives(&document, &[TRIANGLE]);
}

#[test]
fn quantised_positions_are_whole_numbers_or_shares() {
    let padded: [[i16; 4]; 3] = [[0, 0, 0, 9], [i16::MAX, 0, 0, 9], [0, i16::MIN, 0, 9]];
    let mut document = gltf(bytemuck::bytes_of(&padded));
    document["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    document["bufferViews"][1]["byteStride"] = json!(8);
    document["accessors"][0] = json!({"bufferView": 1, "componentType": 5122, "count": 3, "type": "VEC3"});
    assert_gltf_gives(&document, &[[Vec3::ZERO, 32767.0 * Vec3::X, -32768.0 * Vec3::Y]]);
    document["accessors"][0]["normalized"] = json!(true);
    assert_gltf_gives(&document, &[[Vec3::ZERO, Vec3::X, -Vec3::Y]]);
}

#[test]
fn a_sparse_morph_target_takes_the_weight_of_its_node_before_that_of_its_mesh() {
    let mut document = gltf(&[bytemuck::bytes_of(&[0f32, 0.0, 4.0]), &[2]].concat());
    let sparse = json!({
        "count": 1,
        "values": {"bufferView": 1},
        "indices": {"bufferView": 1, "byteOffset": 12, "componentType": 5121},
    });
    document["accessors"][1] = json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse});
    document["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 1}]);
    document["meshes"][0]["weights"] = json!([0.5]);
    assert_gltf_gives(&document, &[[Vec3::ZERO, Vec3::X, vec3(0.0, 1.0, 2.0)]]);
    document["nodes"][0]["weights"] = json!([0.25]);
    assert_gltf_gives(&document, &[[Vec3::ZERO, Vec3::X, vec3(0.0, 1.0, 1.0)]]);
}

#[test]
fn a_skin_takes_every_set_of_joints_and_not_the_transform_of_its_node() {
    // Joint 0 in the first set and joint 1 in the second, with weights that sum to less than 1.
    let mut document = gltf(&[[0; 12], [1; 12], [10; 12]].concat());
    for index in 0..3 {
        document["accessors"][index + 1] = json!({
            "bufferView": 1, "byteOffset": 12 * index, "componentType": 5121, "count": 3, "type": "VEC4",
        });
    }
    document["meshes"][0]["primitives"][0]["attributes"] =
        json!({"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 3});
    document["skins"] = json!([{"joints": [1, 2]}]);
    document["nodes"] = json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {}, {"translation": [0, 0, 4]}]);
    assert_gltf_gives(&document, &[TRIANGLE.map(|at| at + 2.0 * Vec3::Z)]);
}

#[test]
fn a_broken_gltf_names_what_is_wrong() {
    let cases = [
        ("/bufferViews/0/buffer", json!(1), "cannot read its buffer missing.bin"),
        ("/bufferViews/0/byteLength", json!(99), "buffer 0 is truncated"),
        ("/accessors/0/count", json!(4), "accessor 0: it runs past its buffer view"),
        ("/accessors/0/count", json!(4_000_000_000u32), "over the limit"),
        ("/nodes/0", json!({"children": [0]}), "contain themselves"),
        ("/nodes/0/mesh", json!(3), "it names mesh 3, but there are 1"),
    ];
    for (pointer, value, cause) in cases {
        let mut document = gltf(&[]);
        *document.pointer_mut(pointer).unwrap() = value;
        let message = read("it.gltf", document.to_string()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn textures_that_share_an_image_are_read_once() {
    let mut document = gltf(&[]);
    let primitive = |at: usize| json!({"attributes": {"POSITION": 0}, "material": at});
    let material = |at: usize| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": at}}});
    document["meshes"][0]["primitives"] = json!([0, 1, 2].map(primitive));
    document["materials"] = json!([0, 1, 2].map(material));
    document["textures"] = json!([{"source": 0}, {"source": 0}, {"source": 0, "sampler": 0}]);
    document["samplers"] = json!([{"wrapS": 33071}]);
    document["images"] = json!([{"bufferView": 0}]);
    let folder = Folder::new();
    let mesh = read_mesh(&folder.write("it.gltf", document.to_string()), &read_up_to, false).unwrap();
    let maps = Vec::from_iter(mesh.materials.materials.iter().map(|material| material.color_map));
    assert_eq!(maps, [Some(0), Some(0), Some(1)]);
}

#[test]
fn keys_of_size_leave_a_body_as_it_is() {
    let mut document = gltf(bytemuck::bytes_of(&[0f32, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]));
    document["accessors"][1] = json!({"bufferView": 1, "componentType": 5126, "count": 2, "type": "SCALAR"});
    document["accessors"][2] =
        json!({"bufferView": 1, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"});
    let channels =
        ["translation", "scale"].map(|path| json!({"sampler": 0, "target": {"node": 0, "path": path}}));
    document["animations"] = json!([{"channels": channels, "samplers": [{"input": 1, "output": 2}]}]);
    let folder = Folder::new();
    let mesh = read_mesh(&folder.write("it.gltf", document.to_string()), &read_up_to, true).unwrap();
    assert_eq!(mesh.motion.first(), Some(&Mat4::IDENTITY));
    assert_eq!(mesh.motion.last(), Some(&Mat4::from_translation(Vec3::ONE)));
}
