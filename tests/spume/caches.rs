//! Particle files as other programs write them.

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
