//! Seeded property tests: sound files are damaged at random, and their readers must answer without a panic or a hang.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::compile::{Compiler, Target};
use crate::diagnostic::{Result, Source};
use crate::formats::mesh::{read_mesh, read_up_to};
use crate::formats::particles::Particles;
use crate::graph::Graph;
use crate::library::Library;
use crate::test_support::Folder;

const WORDS: [&str; 22] = [
    "",
    "0",
    "-1",
    "0.5",
    "1e38",
    "1e-45",
    "4294967295",
    "18446744073709551616",
    "NaN",
    "é",
    "\u{feff}",
    "\r\n",
    "[]",
    "(1, 2)",
    "true",
    "value",
    "size",
    "::",
    "/",
    "\\",
    "\"",
    "\0",
];

#[derive(Clone, Debug)]
enum Damage {
    Byte(u8),
    Cut(usize),
    End,
    /// A word of the file becomes this, or else another of the file's.
    Word(&'static str),
    Swap(Index),
}

fn damages() -> impl Strategy<Value = Vec<(Index, Damage)>> {
    let damage = prop_oneof![
        2 => any::<u8>().prop_map(Damage::Byte),
        1 => (1..40usize).prop_map(Damage::Cut),
        1 => Just(Damage::End),
        8 => select(&WORDS[..]).prop_map(Damage::Word),
        8 => any::<Index>().prop_map(Damage::Swap),
    ];
    prop::collection::vec((any::<Index>(), damage), 1..3)
}

fn damaged(sound: &[u8], damages: &[(Index, Damage)]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for (place, damage) in damages {
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        let mut words: Vec<_> = bytes.chunk_by(|a, b| in_word(a) && in_word(b)).collect();
        let whole: Vec<_> = (0..words.len()).filter(|&index| in_word(&words[index][0])).collect();
        if whole.is_empty() {
            break;
        }
        let at = place.index(bytes.len());
        match damage {
            Damage::Byte(byte) => bytes[at] = *byte,
            Damage::Cut(length) => drop(bytes.drain(at..(at + length).min(bytes.len()))),
            Damage::End => bytes.truncate(at),
            Damage::Word(word) => {
                words[*place.get(&whole)] = word.as_bytes();
                bytes = words.concat();
            }
            Damage::Swap(other) => {
                words[*place.get(&whole)] = words[*other.get(&whole)];
                bytes = words.concat();
            }
        }
    }
    bytes
}

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::new(&[], None).unwrap()));

/// A refusal must also print.
fn answer(library: &Arc<Library>, text: &[u8]) -> String {
    let plan = || -> Result<_> {
        let graph = Graph::parse(&Source::new("graph.ron", &String::from_utf8_lossy(text)))?;
        Compiler::new(library.clone()).compile(&graph, &Target::picture(Target::FULL_HD))
    };
    plan().map_or_else(|error| error.to_string(), |plan| plan.to_text())
}

const GRAPH: &str = r#"(version: 1, output: "sum", scene: {"tile_size": 32, "camera_follow": "route"}, nodes: {
    "route": (kind: "path", values: {"points": [(0, 0), (4, 1, 2)], "closed": true}, at: (0, 0)),
    "bend": (kind: "curve", wires: {"x": "old.value"}, values: {"points": [(0, 1), (2, 3)], "interpolation": "smooth"}),
    "old": (kind: "trail", wires: {"source": "code.value"}, values: {"resolution": 16, "size": (8, 4)}, bypass: false),
    "code": (kind: "expression", values: {"code": "sin(p.rest.x) * a", "a": 2.5}, collapsed: true),
    "sum": (kind: "add", wires: {"a": "bend.value"}, values: {"b": (1, 0, 0)}),
}, frames: [(label: "All", at: (0, 0), size: (9, 9))])"#;

const MANIFEST: &str = r#"(version: 1, inputs: [
        (name: "size", type: "Int", varies: Static, default: 16, choices: [16, 32], limits: (1, 64)),
        (name: "value", type: "Any", default: 0.5, range: (0, 1), sampled: true), (name: "mode", type: "Choice", choices: ["a", "b"])],
    outputs: [(name: "value", type: "Float")], presets: [(name: "Big", values: {"size": 32})],
    body: Passes(shader: "own.wgsl", constants: {"AREA": "size * size", "HALF": "max(AREA / 2, 1)"},
        textures: {"map": (format: r32float, size: ("size", 8), mips: true, levels: 3, paired: true)},
        buffers: {"sums": (element: "vec2f", count: "HALF")},
        tick: [Repeat(2, [When("mode == mode::a", [Dispatch(entry: "step", threads: ("size", 8)), Swap("map")])]), Mips("map"), Clear("sums")],
        reports: [(buffer: "sums", text: "{0}")]))"#;

const SHADER: &str = "import spume::math::{TAU, pcg};
@compute @workgroup_size(8, 8)
fn step(@builtin(global_invocation_id) id: vec3u) { textureStore(write::map, id.xy, vec4f(input::value(point_at(vec2f(id.xy), TAU)))); }
@if(size > 8 && !wired::value)
fn out_value(p: Point) -> f32 { return textureLoad(read::map, vec2u(node::HALF), 0).x + read::sums[pcg(1u)].x; }";

fn caches() -> Vec<(&'static str, Vec<u8>)> {
    let numbers = |count: u16| (1..=count).flat_map(|it| f32::from(it).to_be_bytes()).collect::<Vec<_>>();
    let ply = |format: &str| {
        let properties =
            ["x", "y", "z", "vx", "vy", "vz"].map(|name| format!("property float {name}\n")).concat();
        format!("ply\nformat {format} 1.0\nelement vertex 2\n{properties}element face 1\nproperty list uchar int at\nend_header\n").into_bytes()
    };
    let counts = [5u32, 2, 0, 0, 0, 1, 0, 0, 0].map(u32::to_be_bytes).concat();
    vec![
        ("ply", [&ply("ascii")[..], b"1 2 3 4 5 6\n7 8 9 1 2 3\n1 0\n"].concat()),
        ("ply", [ply("binary_big_endian"), numbers(12), vec![1, 0, 0, 0, 0]].concat()),
        ("vtk", b"# vtk DataFile Version 5.1\n\nASCII\nDATASET POLYDATA\nPOINTS 2 double\n1 2 3 4 5 6\nVERTICES 3 2\nOFFSETS vtktypeint64\n0 1 2\nCONNECTIVITY vtktypeint64\n0 1\nPOINT_DATA 2\nSCALARS id int 1\nLOOKUP_TABLE t\n1 2\nVECTORS v float\n4 5 6\n7 8 9\n".to_vec()),
        ("vtk", [b"# vtk DataFile Version 4.1\nt\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 2 float\n", &numbers(6)[..], b"\nPOINT_DATA 2\nFIELD f 1\nvelocity 3 2 float\n", &numbers(6), b"\n"].concat()),
        ("bgeo", [b"BgeoV", &counts[..], b"\0\x01v\0\x03\0\0\0\x05", &[0; 12], &numbers(14), b"\0\xff"].concat()),
        ("obj", b"o it\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nvn 0 0 1\nf 1//1 2//1 3//1 4//1\nf -1 -2 -3\n".to_vec()),
        ("vtk", include_bytes!("../tests/files/caches/vtk_51_binary.vtk").to_vec()),
        ("vtp", include_bytes!("../tests/files/caches/vtk_text.vtp").to_vec()),
        ("vtu", include_bytes!("../tests/files/caches/vtk_inline_lz4.vtu").to_vec()),
        ("vtu", include_bytes!("../tests/files/caches/vtk_raw_lzma.vtu").to_vec()),
        ("stl", include_bytes!("../tests/files/meshes/fleet_text.stl").to_vec()),
        ("glb", include_bytes!("../tests/files/meshes/rigged.glb").to_vec()),
    ]
}

fn cache_answer(extension: &str, bytes: &[u8]) -> Result<usize, String> {
    let folder = Folder::new();
    let path = folder.write(&format!("file.{extension}"), bytes);
    let count = match extension {
        "obj" | "stl" | "glb" => read_mesh(&path, &read_up_to, false).map(|mesh| mesh.triangles.len()),
        _ => Particles::count_in(&path).and(Particles::read(&path)).map(|it| it.positions.len()),
    };
    count.map_err(|diagnostic| diagnostic.to_string())
}

fn node_answer(manifest: &[u8], shader: &[u8]) -> String {
    let folder = Folder::new();
    folder.write("nodes/own.ron", manifest);
    folder.write("shaders/own.wgsl", shader);
    answer(
        &Arc::new(Library::new(&[folder.path("")], None).unwrap()),
        br#"(version: 1, output: "n", nodes: {"n": (kind: "own")})"#,
    )
}

#[test]
fn the_files_are_sound_before_they_are_damaged() {
    for plan in [answer(&LIBRARY, GRAPH.as_bytes()), node_answer(MANIFEST.as_bytes(), SHADER.as_bytes())] {
        assert!(plan.starts_with("rate"), "{plan}");
    }
    assert_eq!(
        Vec::from_iter(caches().iter().map(|(extension, bytes)| cache_answer(extension, bytes))),
        [2, 2, 2, 2, 2, 3, 5, 5, 5, 5, 24, 6].map(Ok)
    );
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_graph_is_planned_or_refused(damages in damages()) {
        let answer = answer(&LIBRARY, &damaged(GRAPH.as_bytes(), &damages));
        prop_assert!(answer.starts_with("rate") || answer.starts_with("error"), "{answer}");
    }

    #[test]
    fn a_node_is_planned_or_refused(damages in damages(), in_shader: bool) {
        let [manifest, shader] = [(MANIFEST, !in_shader), (SHADER, in_shader)].map(|(text, is_hit)| damaged(text.as_bytes(), if is_hit { &damages } else { &[] }));
        let answer = node_answer(&manifest, &shader);
        prop_assert!(answer.starts_with("rate") || answer.starts_with("error"), "{answer}");
    }

    #[test]
    fn a_cache_is_read_or_refused_by_name((extension, sound) in select(caches()), damages in damages()) {
        let answer = cache_answer(extension, &damaged(&sound, &damages));
        prop_assert!(answer.as_ref().map_or_else(|message| message.contains("file."), |count| *count < sound.len()), "{answer:?}");
    }
}
