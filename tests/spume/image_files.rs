//! Pictures as other programs save them. `tests/files/images/make.py` wrote the samples, and recorded what
//! OpenImageIO and GDAL read from them.

use std::path::Path;

use crate::bad_input::assert_refused;
use crate::support::*;

/// A line of `heights.txt` or `colours.txt`.
pub struct Recorded {
    pub file: &'static str,
    pub size: [usize; 2],
    pub values: Vec<f64>,
}

pub fn recorded(text: &'static str) -> Vec<Recorded> {
    let parse = |line: &'static str| {
        let mut words = line.split(' ');
        let file = words.next().unwrap();
        let size = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        Recorded { file, size, values: words.map(|word| word.parse().unwrap()).collect() }
    };
    text.lines().map(parse).collect()
}

pub fn folder_of_samples() -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/images")).unwrap()
    {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

fn pixel_centres([width, height]: [usize; 2]) -> Vec<[f32; 2]> {
    let along = |pixel: usize, count: usize| (pixel as f32 + 0.5) / count as f32 - 0.5;
    (0..width * height).map(|index| [along(index % width, width), along(index / width, height)]).collect()
}

/// What `spume check` says about a node named `n`, which it must accept.
#[track_caller]
pub fn remarks_on(folder: &Folder, kind: &str, values: &str) -> String {
    folder.graph("", &format!(r#""n": (kind: "{kind}", values: {{{values}}})"#));
    let run = folder.run("check graph.ron");
    assert_eq!(run.status, Some(0), "{}", run.errors);
    run.errors
}

#[track_caller]
pub fn assert_says(remarks: &str, severity: &str, phrase: &str) {
    let is_said = remarks
        .lines()
        .any(|line| line.trim_start_matches([' ', '=', '|']).starts_with(severity) && line.contains(phrase));
    assert!(is_said, "no {severity} with `{phrase}` in:\n{remarks}");
}

#[track_caller]
pub fn assert_no_warning(remarks: &str) {
    assert!(!remarks.contains("warning"), "{remarks}");
}

/// A running node that lays the files of a folder, one after another, over one square metre round the origin.
pub struct Viewer<'a> {
    folder: &'a Folder,
    sea: Sea,
}

impl<'a> Viewer<'a> {
    fn of_colours(folder: &'a Folder) -> Self {
        let node = r#""n": (kind: "image", values: {"size": 1, "color_space": "linear"})"#;
        Self { folder, sea: folder.open("", node) }
    }

    pub fn of_heights(folder: &'a Folder, outside: f64) -> Self {
        let node = format!(r#""n": (kind: "heightmap", values: {{"size": 1, "outside": {outside}}})"#);
        Self { folder, sea: folder.open("", &node) }
    }

    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl ToString) -> &mut Self {
        self.sea.set(name, value);
        self
    }

    #[track_caller]
    pub fn heights(&mut self, file: &str, size: [usize; 2]) -> Vec<f64> {
        self.sea.set("n.file", self.folder.path(file).display()).values("n.height", 0.0, &pixel_centres(size))
    }

    /// RGBA, pixel by pixel.
    #[track_caller]
    fn colours(&mut self, file: &str, size: [usize; 2]) -> Vec<f64> {
        self.sea.set("n.file", self.folder.path(file).display());
        let names = ["value_0", "value_1", "value_2", "value_3"];
        let channels = self.sea.columns("n.color", names, 0.0, &pixel_centres(size));
        (0..size[0] * size[1]).flat_map(|pixel| channels.each_ref().map(|channel| channel[pixel])).collect()
    }
}

#[test]
fn pictures_have_the_colours_that_openimageio_and_gdal_read() {
    let folder = folder_of_samples();
    let mut viewer = Viewer::of_colours(&folder);
    let samples = recorded(include_str!("../files/images/colours.txt"));
    assert!(samples.len() > 20);
    for Recorded { file, size, values } in samples {
        // Decoders of lossy formats may round differently. The rest lose only what half floats do.
        let is_lossy = file.ends_with(".jpg") || ["lossy.webp", "bc1.dds", "bc3.dds"].contains(&file);
        let tolerance = if is_lossy { 2.5 / 255.0 } else { 1e-3 * greatest(&values) };
        assert_all_near(&viewer.colours(file, size), &values, tolerance, file);
    }
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused_even_with_an_end_marker() {
    let folder = folder_of_samples();
    let whole = std::fs::read(folder.path("baseline.jpg")).unwrap();
    let cut = &whole[..whole.len() - 40];
    folder.write("cut.jpg", cut);
    folder.write("closed.jpg", [cut, b"\xff\xd9"].concat());
    for file in ["cut.jpg", "closed.jpg"] {
        assert_refused(
            &folder,
            &format!(r#""n": (kind: "image", values: {{"file": "{file}"}})"#),
            &[file, "truncated"],
        );
    }

    // Phones put a video after the picture, and some cameras pad it.
    let (scan, end) = whole.split_at(whole.len() - 2);
    folder.write("trailer.jpg", [&whole[..], b"more data"].concat());
    folder.write("padded.jpg", [scan, &[0; 9], end].concat());
    let mut viewer = Viewer::of_colours(&folder);
    let expected = viewer.colours("baseline.jpg", [4, 3]);
    for file in ["trailer.jpg", "padded.jpg"] {
        assert_eq!(viewer.colours(file, [4, 3]), expected, "{file}");
    }
}

#[test]
fn a_radiance_picture_may_have_either_signature_and_any_orientation() {
    let folder = Folder::new();
    // With an exponent of 136, a byte of RGBE is its own value.
    let scanlines: Vec<u8> = (11..=16).flat_map(|red| [red, 0, 0, 136]).collect();
    let mut viewer = Viewer::of_colours(&folder);
    for (index, (resolution, size, expected)) in [
        ("-Y 2 +X 3", [3, 2], [11, 12, 13, 14, 15, 16]),
        ("+Y 2 +X 3", [3, 2], [14, 15, 16, 11, 12, 13]),
        ("-Y 2 -X 3", [3, 2], [13, 12, 11, 16, 15, 14]),
        ("+X 2 -Y 3", [2, 3], [11, 14, 12, 15, 13, 16]),
        ("+X 2 +Y 3", [2, 3], [13, 16, 12, 15, 11, 14]),
        ("-X 2 -Y 3", [2, 3], [14, 11, 15, 12, 16, 13]),
    ]
    .into_iter()
    .enumerate()
    {
        let file = format!("{index}.hdr");
        let header = format!("#?RGBE\n# A comment\nFORMAT=32-bit_rle_rgbe\n\n{resolution}\n");
        folder.write(&file, [header.as_bytes(), &scanlines].concat());
        let reds: Vec<_> = viewer.colours(&file, size).into_iter().step_by(4).collect();
        assert_all_near(&reds, &expected.map(f64::from), 0.02, resolution);
    }
}

#[test]
fn an_exr_gives_its_unnamed_layer_or_the_one_that_is_named() {
    let folder = folder_of_samples();
    let mut viewer = Viewer::of_heights(&folder, 0.0);
    for (file, layer, expected) in [
        ("layers.exr", "", 2.0),
        ("layers.exr", "AO", 7.0),
        ("layers.exr", "N.Z", 5.0),
        ("no_unnamed_layer.exr", "", 2.0),
        ("no_unnamed_layer.exr", "View.AO", 7.0),
        ("no_unnamed_layer.exr", "depth", 9.0),
        ("parts.exr", "", 7.0),
        ("parts.exr", "height", 2.0),
    ] {
        let height = viewer.set("n.layer", layer).heights(file, [1, 1]);
        assert_eq!(height, [expected], "`{layer}` of {file}");
    }
    assert_eq!(
        Viewer::of_colours(&folder).set("n.layer", "N").colours("layers.exr", [1, 1]),
        [3.0, 4.0, 5.0, 1.0]
    );
}

#[test]
fn a_doubtful_choice_of_layer_is_reported() {
    let folder = folder_of_samples();
    let remarks = |values: &str| remarks_on(&folder, "heightmap", values);
    assert_no_warning(&remarks(r#""file": "layers.exr""#));
    assert_no_warning(&remarks(r#""file": "parts.exr", "layer": "height""#));
    assert_says(
        &remarks(r#""file": "parts.exr""#),
        "warning",
        "of its layers `mask`, `height`, `mask` was read",
    );
    assert_says(&remarks(r#""file": "no_unnamed_layer.exr""#), "help", "`layer`");
    assert_says(&remarks(r#""file": "layers.exr", "layer": "N""#), "warning", "`N.Y` was read");
    assert_says(&remarks(r#""file": "u16.tif", "layer": "N""#), "warning", "only an EXR has layers");
    let node = r#""n": (kind: "image", values: {"file": "layers.exr", "layer": "Diffuse"})"#;
    assert_refused(&folder, node, &["no layer `Diffuse`", "`AO`, `N`"]);
}

#[test]
fn an_exr_is_framed_by_its_display_window() {
    let folder = folder_of_samples();
    let mut viewer = Viewer::of_heights(&folder, 0.0);
    let mut heights = |file: &str| viewer.heights(file, [4, 3]);
    let cropped = [0, 0, 0, 0, 0, 2, 2, 0, 0, 2, 2, 0].map(f64::from);
    assert_all_near(&heights("cropped.exr"), &cropped, 1e-5, "cropped");
    assert_all_near(&heights("overscan.exr"), &[2.0; 12], 1e-5, "overscanned");
}

#[test]
fn a_sun_past_the_range_of_half_floats_keeps_its_strength() {
    const SUN: f32 = 300_000.0;
    let folder = Folder::new();
    // Four pixels, 45° up.
    let light = |x: usize, y: usize| {
        if matches!((x, y), (383 | 384, 63 | 64)) { (SUN, SUN, SUN) } else { (0.5, 0.5, 0.5) }
    };
    exr::prelude::write_rgb_file(folder.path("sky.exr"), 512, 256, light).unwrap();
    folder.node(
        "light",
        r#"inputs: [(name: "sky", type: "Sky")], outputs: [(name: "value", type: "Vec2")], body: Function("light.wgsl")"#,
        "fn out_value(p: Point) -> vec2f { return vec2f(input::sky::sun().irradiance.g, input::sky::ambient().g); }",
    );
    let nodes = r#""sky": (kind: "sky", values: {"image": "sky.exr"}), "light": (kind: "light", wires: {"sky": "sky.sky"})"#;
    let [sun, ambient] = folder.open("", nodes).columns("light.value", ["value_0", "value_1"], 0.0, ORIGIN);
    let solid_angle = 4.0 * 0.5f64.sqrt() * (std::f64::consts::PI / 256.0).powi(2);
    assert_within(sun[0], f64::from(SUN) * solid_angle, 0.005, "the sun");
    // The sun's pixels stay in the sky, at 12 times the image's mean.
    let mean = 0.5 + 4.0 * f64::from(SUN) / (512.0 * 256.0);
    let left_of_the_sun = 12.0 * mean * solid_angle * 0.5f64.sqrt() / std::f64::consts::PI;
    assert_within(ambient[0], 0.5 + left_of_the_sun, 0.005, "the sky");
    assert_no_warning(&remarks_on(&folder, "sky", r#""image": "sky.exr""#));
    assert_says(
        &remarks_on(&folder, "foam_region", r#""pattern": "sky.exr""#),
        "warning",
        "65,504 are clamped",
    );
}

#[test]
fn an_image_keeps_values_past_half_floats_and_warns_of_those_that_are_not_finite() {
    let folder = Folder::new();
    let pixel = |_, _| (2e6f32, 0.125f32, f32::NAN, 0.5f32);
    exr::prelude::write_rgba_file(folder.path("bright.exr"), 1, 1, pixel).unwrap();
    let read = Viewer::of_colours(&folder).colours("bright.exr", [1, 1]);
    assert_within(read[0], 2e6, 1e-3, "red");
    assert_eq!(read[1..], [0.125, 0.0, 0.5]);
    assert_says(&remarks_on(&folder, "image", r#""file": "bright.exr""#), "warning", "not finite");
}

#[test]
fn a_format_that_is_left_out_is_named_with_what_to_export_instead() {
    let folder = folder_of_samples();
    let files: [(&str, &[u8], &[&str]); 13] = [
        ("art.psd", b"8BPS\0\x01", &["Photoshop", "export it as a PNG"]),
        ("renamed.png", b"GIF89a\x01\0", &["a GIF", "export it as a PNG"]),
        ("photo.jpg", b"\0\0\0\x18ftypheic", &["HEIC"]),
        ("texture.ktx2", b"\xabKTX 20\xbb", &["KTX"]),
        ("dem.jp2", b"\0\0\0\x0cjP  \r\n", &["JPEG 2000", "GeoTIFF"]),
        ("gebco.grd", b"CDF\x01\0\0", &["NetCDF", "gdal_translate"]),
        ("dem.img", b"EHFA_HEADER_TAG\0", &["ERDAS", "GeoTIFF"]),
        ("dem.flt", &[7; 64], &["FLT", "GeoTIFF"]),
        ("grass.asc", b"north: 4\nsouth: 0\n", &["GRASS"]),
        ("N37W123.hgt.zip", b"PK\x03\x04", &["unpack it"]),
        ("pointer.r16", b"version https://git-lfs.github.com/spec/v1\n", &["git lfs pull"]),
        ("nothing.png", b"", &["it is empty"]),
        ("mystery.bin", &[7; 64], &["PNG, JPEG, TIFF", ".asc"]),
    ];
    let node = |file: &str| format!(r#""n": (kind: "heightmap", values: {{"file": "{file}"}})"#);
    for (file, bytes, phrases) in files {
        folder.write(file, bytes);
        assert_refused(&folder, &node(file), &[&["node `n`", file], phrases].concat());
    }
    assert_refused(&folder, &node("lzma.tif"), &["LZMA", "export it with Deflate"]);
}

#[test]
fn a_manifest_that_misuses_an_image_option_is_refused() {
    let folder = Folder::new();
    let heights = r#"heights: (encoding: "mode", units: "mode", low: "level", high: "level", flip: "level")"#;
    for (format, option, value, phrase) in [
        ("rgba16float", r#"layer: "level""#, "0.0", "`level` must have the type Text"),
        ("r32float", "scaled: true", "0.0", "must be rgba16float"),
        ("r32float", heights, "0.0", "`mode` must be a Choice among auto, metres, stored"),
        ("rgba16float", "scaled: true", "file::mop::scale()", "`mop` is not a texture from a file"),
    ] {
        let manifest = format!(
            r#"inputs: [(name: "file", type: "Image"), (name: "level", type: "Float", default: 0.0),
                (name: "mode", type: "Choice", choices: ["plain"])],
            outputs: [(name: "value", type: "Float")],
            body: Passes(shader: "own.wgsl", textures: {{"map": (format: {format}, image: (input: "file", {option}))}})"#
        );
        folder.node("own", &manifest, &format!("fn out_value(p: Point) -> f32 {{ return {value}; }}"));
        assert_refused(&folder, r#""n": (kind: "own")"#, &[phrase]);
    }
}
