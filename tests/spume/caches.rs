//! Particle files as other programs write them.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::bad_input::assert_refused;
use crate::support::*;

/// Positions and velocities.
pub type Drops = Vec<[DVec3; 2]>;

fn ply(format: &str, count: usize, names: &str, body: &[u8]) -> Vec<u8> {
    let properties: String = names.split(' ').map(|name| format!("property float {name}\n")).collect();
    [format!("ply\nformat {format} 1.0\nelement vertex {count}\n{properties}end_header\n").as_bytes(), body]
        .concat()
}

pub fn write_drops(folder: &Folder, name: &str, drops: &Drops) {
    let body: Vec<_> =
        drops.iter().flatten().flat_map(|it| it.as_vec3().to_array()).flat_map(f32::to_le_bytes).collect();
    folder.write(name, ply("binary_little_endian", drops.len(), "x y z vx vy vz", &body));
}

fn played(folder: &Folder, values: &str, seconds: f64) -> Vec<f64> {
    let items = folder
        .open("", &format!(r#""cache": (kind: "liquid_cache", values: {{{values}}})"#))
        .items("cache.liquid", seconds);
    items.iter().flat_map(|item| [item.at.to_array(), item.velocity.to_array()]).flatten().collect()
}

#[test]
fn every_format_and_spelling_gives_the_same_particles() {
    let folder = Folder::new();
    let big = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_be_bytes()).collect::<Vec<_>>();
    let rows = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, -1.0, 0.5, 0.0, 7.0, 8.0, 9.0];
    let (points, velocities) = (big(&[1.0, 2.0, 3.0, -1.0, 0.5, 0.0]), big(&[4.0, 5.0, 6.0, 7.0, 8.0, 9.0]));
    let files: [(&str, Vec<u8>); 5] = [
        ("big.ply", ply("binary_big_endian", 2, "x y z velocity_x velocity_y velocity_z", &big(&rows))),
        (
            "typed.PLY",
            "\u{feff}ply\r\nformat ascii 1.0\r\ncomment é\r\nelement vertex 2\r\nproperty double x\r\nproperty double y\r\nproperty double z\r\n\
            property uchar red\r\nproperty float v_0\r\nproperty float v_1\r\nproperty float v_2\r\nelement face 1\r\n\
            property list uchar int vertex_indices\r\nend_header\r\n1 2 3 255 4 5 6\r\n-1 5e-1 0 0 7 8 9\r\n3 0 1 1\r\n\r\n".into(),
        ),
        (
            "text.vtk",
            "# vtk DataFile Version 5.1\n\nASCII\nDATASET POLYDATA\nPOINTS 2 double\n1 2 3 -1 .5 0\nMETADATA\nINFORMATION 0\n\nVERTICES 3 2\n\
            OFFSETS vtktypeint64\n0 1 2\nCONNECTIVITY vtktypeint64\n0 1\nPOINT_DATA 2\nVECTORS Vel float\n4 5 6\n7 8 9\n".into(),
        ),
        (
            "binary.vtk",
            [
                b"# vtk DataFile Version 4.1\nt\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 2 float\n", &points[..], b"\nCELLS 2 4\n", &[0; 16],
                b"\nPOINT_DATA 2\nSCALARS id unsigned_int 1\nLOOKUP_TABLE t\n", &[10; 8], b"\nFIELD f 1\nvelocity 3 2 float\n", &velocities, b"\n",
            ]
            .concat(),
        ),
        (
            "classic.bgeo",
            [
                b"BgeoV", &[5u32, 2, 0, 0, 0, 1, 0, 0, 0].map(u32::to_be_bytes).concat()[..], b"\0\x01v\0\x03\0\0\0\x05", &[0; 12],
                &big(&[1.0, 2.0, 3.0, 1.0, 4.0, 5.0, 6.0, -1.0, 0.5, 0.0, 1.0, 7.0, 8.0, 9.0]), b"\0\xff",
            ]
            .concat(),
        ),
    ];
    for (name, bytes) in files {
        folder.write(name, &bytes);
        assert_eq!(played(&folder, &format!(r#""file": "{name}""#), 5.0), rows.map(f64::from), "{name}");
        folder.write(name, &bytes[..bytes.len() - 9]);
        assert_refused(
            &folder,
            &format!(r#""c": (kind: "liquid_cache", values: {{"file": "{name}"}})"#),
            &["node `c`", name, "truncated"],
        );
    }
}

#[test]
fn a_sequence_plays_at_its_rate_and_velocities_come_from_ids() {
    let folder = Folder::new();
    folder.write("f_9.ply", ply("ascii", 2, "x y z id", b"0 0 0 7\n5 0 0 3\n"));
    folder.write("f_10.ply", ply("ascii", 2, "x y z id", b"5 0 2 3\n1 0 0 7\n"));
    let values = r#""file": "f_####.ply", "fps": 10, "scale": 2, "up_axis": "z", "offset": (0, 0, 1)"#;
    assert_all_near(
        &played(&folder, values, 0.05),
        &[1., 0., 1., 20., 0., 0., 10., 2., 1., 0., 40., 0.],
        1e-4,
        "between frames",
    );
    assert_all_near(&played(&folder, values, 9.0)[..3], &[2.0, 0.0, 1.0], 1e-4, "after the last");
}

#[test]
fn missing_frames_lying_headers_and_absent_velocities_are_named() {
    let folder = Folder::new();
    let cache = |file: &str| format!(r#""c": (kind: "liquid_cache", values: {{"file": "{file}"}})"#);
    for frame in ["0000", "0001", "0003"] {
        folder.write(&format!("f{frame}.ply"), ply("ascii", 1, "x y z", b"0 0 0\n"));
    }
    assert_refused(&folder, &cache("f####.ply"), &["node `c`", "f0002.ply is missing"]);
    folder.write("f0002.ply", ply("ascii", 5, "x y z", b"0 0 0\n"));
    folder.run("sample graph.ron c.liquid").fails(0, &["no velocities"]);
    folder.run("sample graph.ron c.liquid --time 0.07").fails(1, &["node `c`", "f0002.ply", "overstates"]);
    for (count, cause) in [(1, "understates"), (4_000_000_000, "over the limit")] {
        folder.write("lie.ply", ply("binary_little_endian", count, "x y z", &[1; 36]));
        assert_refused(&folder, &cache("lie.ply"), &["lie.ply", cause]);
    }
    folder.write("lie.vtk", "# vtk DataFile Version 3.0\nt\nASCII\nDATASET POLYDATA\nPOINTS 0 float\nPOINT_DATA 1\nVECTORS v float\nnan 0 0\n");
    assert_refused(&folder, &cache("lie.vtk"), &["lie.vtk", "do not match its count"]);
}

fn cache_node(file: &str) -> String {
    format!(r#""c": (kind: "particle_cache", values: {{"file": "{file}"}})"#)
}

/// The files that VTK and meshio wrote. `make.py`, beside them, has what those programs read back.
fn written_by_others() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/caches");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it.to_str().unwrap().starts_with("vt"))).collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Plays each file in turn, and gives its particles in the order of their ids.
fn play_each(folder: &Folder) -> impl FnMut(&str, &[u8]) -> Vec<Item> {
    let mut sea = folder.open("", &cache_node(""));
    move |name, bytes| {
        let path = folder.write(name, bytes);
        sea.set("c.file", path.display()).items("c.particles", 0.0)
    }
}

fn places(items: &[Item]) -> Vec<[f64; 3]> {
    items.iter().map(|item| item.at.to_array()).collect()
}

#[test]
fn what_vtk_and_meshio_write_gives_the_particles_that_they_read_back() {
    let expected = [
        ([1.0, 2.0, 3.0], [4.0, 5.0, 6.0], 3, 0.5),
        ([-1.0, 0.5, 0.0], [7.0, 8.0, 9.0], 10, 0.25),
        ([0.25, -4.0, 8.0], [-1.0, -2.0, -3.0], 13, 0.125),
        ([6.0, 7.0, -2.5], [0.5, 0.0, 0.0], 32, 1.0),
        ([0.0, 0.0, 1.0], [0.0, 0.0, 10.0], 700, 2.0),
    ]
    .map(|(at, velocity, id, size)| Item { at: at.into(), velocity: velocity.into(), tier: 1, size, id });
    let folder = Folder::new();
    let mut play = play_each(&folder);
    let files = written_by_others();
    assert_eq!(files.len(), 19);
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        let bytes = std::fs::read(&file).unwrap();
        assert_eq!(play(name, &bytes), expected, "{name}");
        assert_eq!(play(&format!("{name}.gz"), &gzipped(&bytes)), expected, "{name}.gz");
    }
}

const VTK_HEADER: &str = "# vtk DataFile Version 5.1\nmade up\nASCII\nDATASET POLYDATA\n";
const TWO_PLACES: [[f64; 3]; 2] = [[0.0, 0.0, 0.0], [1.0, 2.0, 3.0]];

/// Two points with a name each, an id, and after them a primitive.
fn named_bgeo() -> Vec<u8> {
    let integers =
        |numbers: &[i32]| numbers.iter().flat_map(|number| number.to_be_bytes()).collect::<Vec<_>>();
    let floats = |numbers: [f32; 4]| numbers.map(f32::to_be_bytes).concat();
    [
        &b"BgeoV"[..],
        &integers(&[5, 2, 1, 0, 0, 2, 0, 0, 0]),
        b"\0\x04type\0\x01",
        &integers(&[4, 2]),
        b"\0\x05water\0\x03oil",
        b"\0\x02id\0\x01",
        &integers(&[1, 0]),
        &floats([0.0, 0.0, 0.0, 1.0]),
        &integers(&[0, 7]),
        &floats([1.0, 2.0, 3.0, 1.0]),
        &integers(&[0, 9]),
        &integers(&[0x8000, 2]),
        b"\0\0\0\x01\0\xff",
    ]
    .concat()
}

fn vtu(pieces: &[(usize, &str)]) -> String {
    let piece = |(count, numbers): &(usize, &str)| {
        format!(
            "<Piece NumberOfPoints=\"{count}\"><Points>\n<DataArray type=\"Float32\" NumberOfComponents=\"3\" \
             format=\"ascii\">{numbers}</DataArray></Points><Cells><DataArray type=\"UInt8\" Name=\"types\"/></Cells></Piece>"
        )
    };
    let pieces: String = pieces.iter().map(piece).collect();
    format!("<VTKFile type=\"UnstructuredGrid\"><UnstructuredGrid>{pieces}</UnstructuredGrid></VTKFile>")
}

#[test]
fn what_is_not_needed_is_skipped() {
    let points = "POINTS 2 float\n0 0 0 1 2 3\nPOINT_DATA 2\n";
    let texts = [
        ("bytes.vtk", format!("{VTK_HEADER}{points}FIELD FieldData 2\nNULL_ARRAY\nflag 1 2 vtktypeuint8\n1 1\n")),
        ("strings.vtk", format!("{VTK_HEADER}FIELD FieldData 1\ncase 1 1 string\ndam\n\n{points}")),
        ("bad_normals.vtk", format!("{VTK_HEADER}{points}NORMALS n float\n-1.#IND 0 0 0 0 0\nSCALARS x float\n8 8\n")),
        ("run_on.vtk", format!("{VTK_HEADER}POINTS 2 float 0 0 0 1 2 3 POINT_DATA 2 FIELD f 1 time 1 1 double 0.5")),
        ("old_mac.vtk", format!("{VTK_HEADER}{points}").replace('\n', "\r")),
        ("pieces.vtu", vtu(&[(1, "0 0 0"), (0, ""), (1, "1 2 3")])),
        (
            "faces_first.ply",
            "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_indices\nelement nothing 4\n\
             element vertex 2\nproperty int64 z\nproperty list uchar float size\nproperty float my own\n\
             property short x\nproperty uint8 y\nelement camera 1\nproperty float x\nend_header\n\
             3 0 1 1\n0 0 1.#QNAN 0 0\n3 2 5 5 0 1 2\n9\n"
                .into(),
        ),
    ];
    let folder = Folder::new();
    let mut play = play_each(&folder);
    for (name, text) in texts {
        assert_eq!(places(&play(name, text.as_bytes())), TWO_PLACES, "{name}");
    }
    for (name, bytes) in [
        ("named.bgeo", named_bgeo()),
        ("named.bhclassic", named_bgeo()),
        ("named.bgeo.gz", gzipped(&named_bgeo())),
    ] {
        let items = play(name, &bytes);
        assert_eq!(places(&items), TWO_PLACES, "{name}");
        assert_eq!([items[0].id, items[1].id, items[0].tier], [7, 9, 1], "a string called `type` is no tier");
    }
}

#[test]
fn the_count_of_particles_is_the_true_one_whatever_comes_before_it() {
    let folder = Folder::new();
    let mut play = play_each(&folder);
    let titled = "# vtk DataFile Version 3.0\nPOINTS 1 of the dam\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n0 0 0 1 2 3\n";
    assert_eq!(places(&play("titled.vtk", titled.as_bytes())), TWO_PLACES);
    // The head of a file is looked at first, and here it ends at each place in and around the count.
    let points = format!("\nPOINTS 12 float\n{}", "0 0 0\n".repeat(12));
    for head_bytes in [4 << 10, 16 << 10] {
        for cut in 7..13 {
            let field = format!("{VTK_HEADER}FIELD f 1\nnote 1 1 string\n");
            let text = format!("{field}{}{points}", "x".repeat(head_bytes - cut - field.len()));
            assert_eq!(play(&format!("cut_{head_bytes}_{cut}.vtk"), text.as_bytes()).len(), 12);
        }
    }
    let far_piece = format!("0 0 0{}", " ".repeat(20_000));
    assert_eq!(places(&play("far.vtu", vtu(&[(1, &far_piece), (1, "1 2 3")]).as_bytes())), TWO_PLACES);
}

#[test]
fn a_cache_that_is_not_read_says_why_and_what_to_export() {
    let folder = Folder::new();
    let ply_row = |row: &str| ply("ascii", 1, "x y z", row.as_bytes());
    let cases: [(&str, Vec<u8>, &[&str]); 15] = [
        ("f.bgeo.sc", b"scf1\0\0\0\0".into(), &["Blosc", ".bhclassic"]),
        ("json.bgeo", b"\x7fNSJb[".into(), &["JSON", ".bhclassic"]),
        ("json.bgeo.gz", gzipped(b"\x7fNSJb["), &["JSON", ".bhclassic"]),
        ("f.abc", b"Ogawa\xff".into(), &["Alembic", "export the points as PLY"]),
        ("f.vdb", b" BDV\0\0\0\0".into(), &["OpenVDB", "export the points as PLY"]),
        ("f.csv", b"x,y,z\n".into(), &["export the points as PLY"]),
        ("f.pvd", b"<VTKFile type=\"Collection\"/>".into(), &["only lists other files"]),
        (
            "grid.vtk",
            VTK_HEADER.replace("POLYDATA", "STRUCTURED_POINTS").into(),
            &["line 4", "lists no points"],
        ),
        ("lfs.ply", b"version https://git-lfs.github.com/spec/v1\n".into(), &["git lfs pull"]),
        ("comma.ply", ply_row("1,5 0 0\n"), &["line 8", "`1,5` has a decimal comma"]),
        ("huge.ply", ply_row("1e300 0 0\n"), &["position of particle 0 is not finite"]),
        ("word.vtu", vtu(&[(1, "0 zero 0")]).into(), &["line 2", "`zero` is not a number"]),
        ("long.vtu", vtu(&[(1, "0 0 0 1 2 3")]).into(), &["understates"]),
        ("cut.vtu", vtu(&[(1, "0 0 0")])[..140].into(), &["truncated"]),
        ("cut.bgeo.gz", gzipped(&named_bgeo())[..40].into(), &["truncated"]),
    ];
    for (name, bytes, phrases) in cases {
        folder.write(name, bytes);
        assert_refused(&folder, &cache_node(name), &[&["node `c`", name], phrases].concat());
    }
}

#[test]
fn a_size_that_is_not_finite_is_the_default_with_a_warning() {
    let folder = Folder::new();
    let items = play_each(&folder)("f.ply", &ply("ascii", 2, "x y z size", b"0 0 0 2\n1 2 3 nan\n"));
    assert_all_near(&[items[0].size, items[1].size], &[2.0, 0.3 * 0.025], 1e-6, "sizes");
    folder.graph("", &cache_node("f.ply"));
    folder.run("check graph.ron").fails(0, &["warning: node `c`, input `file`", "size of particle 1"]);
}

#[test]
fn a_number_sign_in_a_name_is_not_a_frame_number() {
    let folder = Folder::new();
    for (name, x) in
        [("splash #2", 1), ("splash 12", 2), ("a#b", 3), ("a1b", 4), ("take #2/v#1_5", 5), ("f_0007", 6)]
    {
        folder.write(&format!("{name}.ply"), ply("ascii", 1, "x y z", format!("{x} 0 0").as_bytes()));
    }
    folder.write("f_7.ply", ply("ascii", 1, "x y z", b"7 0 0"));
    for (pattern, x) in
        [("splash #2", 1.0), ("a#b", 3.0), ("take #2/v#1_#", 5.0), ("f_####", 6.0), ("f_#", 7.0)]
    {
        assert_eq!(played(&folder, &format!(r#""file": "{pattern}.ply""#), 0.0)[0], x, "{pattern}");
    }
    std::fs::remove_file(folder.path("splash #2.ply")).unwrap();
    assert_refused(&folder, &cache_node("splash #2.ply"), &["cannot read", "splash #2.ply"]);
}

#[test]
fn only_the_name_of_an_output_is_numbered() {
    let folder = Folder::new();
    folder.graph("", &formula("clock", "seconds()"));
    let sample =
        |output: &str| Run::of(folder.command("sample graph.ron clock.value --frames 2 -o").arg(output));
    sample("take #####/f #1_####.csv").succeeds();
    assert!(folder.path("take #####/f #1_0001.csv").is_file());
    sample("take ####/all.csv").succeeds();
    assert_eq!(std::fs::read_to_string(folder.path("take ####/all.csv")).unwrap().lines().count(), 3);
    sample("take ####/f.ply").fails(2, &["#### in the file's name"]);
}
