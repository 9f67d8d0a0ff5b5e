//! Heightmaps, as the programs that artists use write them.

use image::{ImageBuffer, Luma, Rgb};

use crate::bad_input::assert_refused;
use crate::support::*;

const SIZE: [u32; 2] = [7, 5];

/// Neighbours differ in their last bit.
fn word(x: u32, y: u32) -> u16 {
    (30_000 + x + 300 * y) as u16
}

fn words([width, height]: [u32; 2]) -> impl Iterator<Item = u16> {
    (0..width * height).map(move |index| word(index % width, index / width))
}

fn metres(word: u16) -> f32 {
    (f32::from(word) - 30_500.0) / 7.0
}

/// The heights at the pixels' centres.
fn read(folder: &Folder, file: &str, [width, height]: [u32; 2], values: &str) -> Vec<f64> {
    let node = format!(
        r#""map": (kind: "heightmap", values: {{"file": "{file}", "size": ({width}, {height}), "center": ({}, {}), {values}}})"#,
        f64::from(width - 1) / 2.0,
        f64::from(height - 1) / 2.0
    );
    let points: Vec<_> =
        (0..width * height).map(|index| [(index % width) as f32, (index / width) as f32]).collect();
    folder.open("", &node).values("map.height", 0.0, &points)
}

#[test]
fn sixteen_bit_files_keep_every_bit() {
    let folder = Folder::new();
    for file in ["grey.png", "colour.PNG"] {
        let grey =
            image::DynamicImage::from(ImageBuffer::from_fn(SIZE[0], SIZE[1], |x, y| Luma([word(x, y)])));
        let picture = if file == "grey.png" { grey } else { grey.to_rgba16().into() };
        picture.save_with_format(folder.path(file), image::ImageFormat::Png).unwrap();
    }
    let mut tiff =
        tiff::encoder::TiffEncoder::new(std::fs::File::create(folder.path("grey.tif")).unwrap()).unwrap();
    tiff.write_image::<tiff::encoder::colortype::Gray16>(SIZE[0], SIZE[1], &words(SIZE).collect::<Vec<_>>())
        .unwrap();
    folder.write("oblong.r16", words(SIZE).flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("little.raw", words([9, 9]).flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("big.raw", words([9, 9]).flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    for (file, size, values) in [
        ("grey.png", SIZE, ""),
        ("colour.PNG", SIZE, ""),
        ("grey.tif", SIZE, ""),
        ("oblong.r16", SIZE, r#""raw_width": 7"#),
        ("little.raw", [9, 9], ""),
        ("big.raw", [9, 9], ""),
    ] {
        let expected: Vec<_> = words(size).map(|word| f64::from(word) - 100.0).collect();
        assert_all_near(
            &read(&folder, file, size, &format!(r#""low": -100, "high": 65435, {values}"#)),
            &expected,
            0.02,
            file,
        );
    }
}

#[test]
fn float_files_are_not_clamped_and_their_holes_are_filled() {
    let folder = Folder::new();
    let mut heights: Vec<_> = words(SIZE).map(metres).collect();
    (heights[3], heights[20]) = (-32768.0, f32::NAN);
    let mut tiff =
        tiff::encoder::TiffEncoder::new(std::fs::File::create(folder.path("survey.tiff")).unwrap()).unwrap();
    tiff.write_image::<tiff::encoder::colortype::Gray32Float>(SIZE[0], SIZE[1], &heights).unwrap();
    exr::prelude::write_rgb_file(folder.path("gaea.exr"), 7, 5, |x, y| (heights[7 * y + x], 0.0f32, 0.0f32))
        .unwrap();
    folder.write("floats.r32", heights.iter().flat_map(|height| height.to_le_bytes()).collect::<Vec<_>>());
    (heights[3], heights[20]) = (-9.0, -9.0);
    let expected: Vec<_> = heights.into_iter().map(f64::from).collect();
    for file in ["survey.tiff", "gaea.exr", "floats.r32"] {
        assert_all_near(
            &read(&folder, file, SIZE, r#""outside": -9, "raw_width": 7"#),
            &expected,
            1e-3,
            file,
        );
    }
    folder.run("sample graph.ron map.height").fails(0, &["7 × 5 pixels", "from -71.4 to 101"]);
}

#[test]
fn a_heightmap_is_turned_flipped_and_left_for_its_outside_height() {
    let folder = Folder::new();
    ImageBuffer::from_fn(2, 2, |x, y| Rgb([[[0u8, 51], [102, 255]][y as usize][x as usize]; 3]))
        .save(folder.path("map.png"))
        .unwrap();
    let mut sea =
        folder.open("", r#""map": (kind: "heightmap", values: {"file": "map.png", "size": 4, "high": 10})"#);
    let points = [[1.0, -1.0], [-1.0, 1.0], [0.0, 0.0], [3.0, 0.0]];
    assert_all_near(&sea.values("map.height", 0.0, &points), &[2.0, 4.0, 4.0, -20.0], 1e-4, "plain");
    assert_all_near(
        &sea.set("map.rotation", 90).values("map.height", 0.0, &points[..2]),
        &[0.0, 10.0],
        1e-4,
        "turned",
    );
    assert_all_near(
        &sea.set("map.rotation", 0).set("map.flip_z", true).values("map.height", 0.0, &points[..2]),
        &[10.0, 0.0],
        1e-4,
        "flipped",
    );
    folder.run("check graph.ron").fails(0, &["node `map`", "8 bits"]);
}

#[test]
fn a_truncated_or_ambiguous_heightmap_says_what_to_do() {
    let folder = Folder::new();
    folder.write("cut.r16", vec![0; 2 * 64 * 64 - 10]);
    folder.write("either.raw", vec![0; 64 * 64]);
    for (file, phrases) in [
        ("cut.r16", &["truncated"][..]),
        ("either.raw", &["64 × 64 of u8", "32 × 32 of f32", "`raw_width`", "`raw_type`"]),
    ] {
        let node = format!(r#""map": (kind: "heightmap", values: {{"file": "{file}"}})"#);
        assert_refused(&folder, &node, &[&["node `map`", file], phrases].concat());
    }
}

#[test]
fn the_shipped_beds_have_land_and_water_where_they_say() {
    let mut sea = Sea::new(
        r#""sea_level": 50"#,
        r#""beach": (kind: "beach_bed"), "island": (kind: "island_bed"), "river": (kind: "river_bed")"#,
    );
    for (output, [land, water]) in [
        ("beach.bed", [[40.0, 0.0], [-40.0, 0.0]]),
        ("island.bed", [[0.0, 0.0], [0.0, 110.0]]),
        ("river.bed", [[0.0, 15.0], [44.0, 0.0]]),
    ] {
        let heights = sea.values(output, 0.0, &[land, water]);
        assert!(heights[0] > 50.5 && (35.0..50.0).contains(&heights[1]), "{output}: {heights:?}");
    }
}
