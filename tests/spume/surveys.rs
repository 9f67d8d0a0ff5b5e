//! Heights from GIS programs, map tiles and text: in metres, upright, and with their holes found.

use crate::bad_input::assert_refused;
use crate::image_files::*;
use crate::support::*;

const OUTSIDE: f64 = -50.0;

/// The ground that `make.py` gives most of its files.
const GROUND: [f64; 15] = [3., 4., 5., 6., 7., 10., 12., 14., 13., 15., 17., 20., 20., 20., 23.];
const GROUND_SIZE: [usize; 2] = [5, 3];

fn heightmap(folder: &Folder) -> Viewer<'_> {
    Viewer::of_heights(folder, OUTSIDE)
}

/// `expected` is NaN at a hole.
#[track_caller]
fn assert_heights(viewer: &mut Viewer, file: &str, size: [usize; 2], expected: &[f64]) {
    let heights = viewer.heights(file, size);
    let expected: Vec<_> =
        expected.iter().map(|height| if height.is_nan() { OUTSIDE } else { *height }).collect();
    // Tells a US survey foot from a foot in the samples that reach 2,000 m.
    assert_all_near(&heights, &expected, 1e-3, file);
}

fn remarks(folder: &Folder, file: &str, values: &str) -> String {
    remarks_on(folder, "heightmap", &format!(r#""file": "{file}", {values}"#))
}

#[test]
fn surveys_have_the_heights_that_gdal_reads() {
    let folder = folder_of_samples();
    let mut viewer = heightmap(&folder);
    let samples = recorded(include_str!("../files/images/heights.txt"));
    assert!(samples.len() > 40);
    for Recorded { file, size, values } in samples {
        assert_heights(&mut viewer, file, size, &values);
    }
    let mut holed = GROUND;
    holed[1] = f64::NAN;
    holed[13] = f64::NAN;
    assert_heights(&mut viewer, "half_holed.tif", GROUND_SIZE, &holed);
}

#[test]
fn a_graph_that_sets_its_own_scale_or_flip_does_not_get_the_files_as_well() {
    let folder = folder_of_samples();
    let mut viewer = heightmap(&folder);
    assert_heights(viewer.set("n.high", 65_535), "u16.tif", GROUND_SIZE, &GROUND);
    assert_heights(viewer.set("n.high", 0.3048), "feet.tif", GROUND_SIZE, &GROUND.map(|it| it * 30.48));
    assert_no_warning(&remarks(&folder, "feet.tif", r#""high": 0.3048"#));

    assert_heights(viewer.set("n.high", 0.5), "feet.tif", GROUND_SIZE, &GROUND.map(|it| it * 50.0));
    assert_says(
        &remarks(&folder, "feet.tif", r#""high": 0.5"#),
        "warning",
        "in feet, but `low` and `high` are set",
    );
    assert_heights(viewer.set("n.units", "metres"), "feet.tif", GROUND_SIZE, &GROUND.map(|it| it * 15.24));
    viewer.set("n.high", 1).set("n.units", "stored");
    assert_heights(&mut viewer, "centimetres.tif", GROUND_SIZE, &GROUND.map(|it| it * 100.0));

    let upside_down: Vec<f64> = GROUND.chunks(5).rev().flatten().copied().collect();
    assert_heights(viewer.set("n.flip_z", true), "south_up.tif", GROUND_SIZE, &upside_down);
    assert_heights(&mut viewer, "degrees.tif", GROUND_SIZE, &upside_down);
}

#[test]
fn the_ground_that_a_survey_covers_is_given_in_metres() {
    let folder = folder_of_samples();
    for (file, size) in [
        ("u16.tif", "10 × 9 m of ground"),
        ("transposed.tif", "6 × 15 m"),
        ("survey_feet.tif", "3.05 × 2.74 m"),
        ("esri.asc", "3.05 × 2.74 m"),
        ("survey.png", "10 × 9 m"),
        // At 60° north, a degree is 55,800 m across and 111,412 m up.
        ("degrees.tif", "279 × 334.24 m"),
        ("mercator.tif", "250.63 × 150.13 m"),
        ("points.xyz", "10 × 9 m of ground, if its coordinates are metres"),
    ] {
        let said = remarks(&folder, file, "");
        assert_says(&said, "note", &format!("it covers {size}"));
        assert_no_warning(&said);
    }
}

#[test]
fn what_was_guessed_about_a_survey_is_said() {
    let folder = folder_of_samples();
    for (file, severity, phrase) in [
        ("u16.tif", "note", "whole numbers were taken as metres"),
        ("stretched.tif", "warning", "reach 46000, so they were taken as shades"),
        ("map_in_feet.tif", "warning", "its map is in US survey feet"),
        ("turned.tif", "warning", "a rotation of 30°"),
        ("six_bands.tif", "note", "the first of its 6 bands"),
        ("south_up.tif", "note", "north at the top"),
        ("mask.tif", "note", "holes make up 2 of its 15 pixels"),
    ] {
        assert_says(&remarks(&folder, file, ""), severity, phrase);
    }
    assert_no_warning(&remarks(&folder, "stretched.tif", r#""high": 400"#));
    assert_heights(
        &mut heightmap(&folder),
        "stretched.tif",
        GROUND_SIZE,
        &GROUND.map(|it| it * 2000.0 / 65_535.0),
    );
}

#[test]
fn where_gdal_departs_from_the_standard_it_is_followed_with_a_warning() {
    use tiff::tags::Tag;
    let folder = Folder::new();
    let mut viewer = heightmap(&folder);
    for (file, pixel_scale, orientation, phrase) in [
        ("z_scale.tif", [2.0, 2.0, 0.5], 1u16, "Z scale of 0.5"),
        ("negative.tif", [2.0, -2.0, 0.0], 1, "negative height"),
        ("oriented.tif", [2.0, 2.0, 0.0], 4, "Orientation tag"),
    ] {
        let mut encoder =
            tiff::encoder::TiffEncoder::new(std::fs::File::create(folder.path(file)).unwrap()).unwrap();
        let mut image = encoder.new_image::<tiff::encoder::colortype::Gray32Float>(5, 3).unwrap();
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &pixel_scale[..]).unwrap();
        image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 5e5, 4e6, 0.0][..]).unwrap();
        image.encoder().write_tag(Tag::Orientation, orientation).unwrap();
        image.write_data(&GROUND.map(|height| height as f32)).unwrap();
        assert_heights(&mut viewer, file, GROUND_SIZE, &GROUND);
        assert_says(&remarks(&folder, file, ""), "warning", phrase);
    }
}

#[test]
fn map_tiles_are_decoded_and_red_alone_is_warned_of() {
    const METRES: [f64; 4] = [-412.5, 0.0, 1500.5, f64::NAN];
    let folder = Folder::new();
    let mut viewer = heightmap(&folder);
    for (encoding, zero, steps_per_metre) in [("terrain_rgb", 10_000.0, 10.0), ("terrarium", 32_768.0, 256.0)]
    {
        let pixel = |x: u32, _| {
            let metres = METRES[x as usize];
            let [_, red, green, blue] = (((metres + zero) * steps_per_metre) as u32).to_be_bytes();
            image::Rgba([red, green, blue, if metres.is_nan() { 0 } else { 255 }])
        };
        let file = format!("{encoding}.png");
        image::RgbaImage::from_fn(4, 1, pixel).save(folder.path(&file)).unwrap();
        assert_heights(viewer.set("n.encoding", encoding), &file, [4, 1], &METRES);
        assert_no_warning(&remarks(&folder, &file, &format!(r#""encoding": "{encoding}""#)));
        assert_says(&remarks(&folder, &file, ""), "warning", "channels differ, and only red was read");
    }
    assert_says(
        &remarks(&folder, "terrarium.png", r#""encoding": "terrain_rgb""#),
        "warning",
        "the other encoding",
    );
    folder.write("grey.r8", [0; 4]);
    let node = r#""n": (kind: "heightmap", values: {"file": "grey.r8", "encoding": "terrarium"})"#;
    assert_refused(&folder, node, &["red, green and blue of 8 bits"]);
}

#[test]
fn an_srtm_tile_has_its_voids_found_and_its_size_from_its_name() {
    let folder = Folder::new();
    let bytes = [-3i16, 258, -32_768, 8000].map(i16::to_be_bytes).concat();
    folder.write("s01E010.HGT", &bytes);
    let mut viewer = heightmap(&folder);
    assert_heights(viewer.set("n.no_data", 0), "s01E010.HGT", [2, 2], &[-3.0, 258.0, f64::NAN, 8000.0]);
    assert_says(&remarks(&folder, "s01E010.HGT", ""), "note", "it covers 222630.");
    folder.write("cut.hgt", &bytes[..6]);
    assert_refused(&folder, r#""n": (kind: "heightmap", values: {"file": "cut.hgt"})"#, &["truncated"]);
}

#[test]
fn a_grid_in_text_is_read_however_it_was_saved() {
    let folder = Folder::new();
    let mut viewer = heightmap(&folder);
    for (file, text) in [
        ("spaces.txt", "  1.5  -2   9\n  4   nan   6\n\n"),
        ("numpy.txt", "# depth of the bay\n1.5e+00 -2.0e+00 9\n4 NaN 6"),
        ("commas.csv", "\u{feff}1.5,-2,9\r\n4,,6\r\n"),
        ("old_mac.csv", "1.5, -2, 9,\r4, NA, 6,\r"),
        ("german.csv", "Bucht;;\n;;\n1,5;-2;9\n4;#N/A;6\n;;\n"),
        ("quoted.csv", "\"1,5\",\"-2\",\"9\"\n\"4\",\"\",\"6\"\n"),
        ("tabs.tsv", "a\tb\tc\n1,5\t-2\t9\n4\t\t6\n"),
        ("pandas.csv", ",0,1,2\n0,1.5,-2,9\n1,4,,6\n"),
        ("pandas_no_index.csv", "0,1,2\n1.5,-2,9\n4,,6\n"),
        ("r.csv", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,-2,9\n\"2\",4,NA,6\n"),
        ("unmarked.txt", "1.5 -2 9\n4 -9999 6\n"),
        (
            "wrapped.grd",
            "NCOLS 3\r\nNROWS 2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 0,5\r\nNODATA_VALUE 7\r\n1,5 -2\r\n9 4 7\r\n6",
        ),
        ("any_order.xyz", "12 20 6\n10 21 1.5\n10 20 4\n12 21 9\n11 21 -2\n"),
        ("named.csv", "id,Elevation (m),Y,X\n1,6,20,12\n2,1.5,21,10\n3,4,20,10\n4,9,21,12\n5,-2,21,11\n"),
        ("units.csv", "x,y,z,by\nm,m,m,\n12,20,6,Ann\n10,21,1.5,Bo\n10,20,4,Bo\n12,21,9,Bo\n11,21,-2,Bo\n"),
        ("sampled.csv", "time,x,z,value\n0,0,0,1.5\n0,1,0,-2\n0,2,0,9\n0,0,1,4\n0,2,1,6\n"),
    ] {
        folder.write(file, text);
        assert_heights(&mut viewer, file, [3, 2], &[1.5, -2.0, 9.0, 4.0, f64::NAN, 6.0]);
    }
    assert_says(&remarks(&folder, "unmarked.txt", ""), "note", "-9999 was taken to mark its holes");
    assert_says(&remarks(&folder, "pandas_no_index.csv", ""), "warning", "counts the columns");
    folder.write("thousands.csv", "1,250;980\n1,300;990\n");
    assert_says(&remarks(&folder, "thousands.csv", ""), "warning", "if it parts thousands");
}

#[test]
fn a_bad_grid_in_text_is_refused_with_its_line_and_cause() {
    const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    let folder = Folder::new();
    for (file, text, phrases) in [
        ("ragged.csv", "1,2,4\n\n4,5\n".to_owned(), &["line 3", "2 cells"][..]),
        ("typo.txt", "1 2 4\r\n4 5 6\r\n7 8o 9\r\n".to_owned(), &["line 3", "`8o` is not a number"]),
        ("marks.csv", "1.5;2\n1,5;2\n".to_owned(), &["line 2", "one decimal mark"]),
        ("error.csv", "1,2,4\r\r#REF!,5,7\r4,5,9\r".to_owned(), &["line 3", "`#REF!` is not a number"]),
        ("flat.csv", "x,y,z\n0,0,\n1,1,\n".to_owned(), &["a point needs X, Y and Z"]),
        ("gap.csv", "1,2\n,\n3,4\n".to_owned(), &["line 2", "empty"]),
        ("column.txt", "1\n2\n3\n4\n".to_owned(), &["1 × 4"]),
        ("prose.txt", "not a grid\n".to_owned(), &["no rows of numbers"]),
        ("cut.asc", format!("{HEADER}1 2 3\n4"), &["truncated", "4 heights"]),
        ("long.asc", format!("{HEADER}1 2 3 4\n4 5 6 7"), &["8 heights", "3 × 2"]),
        ("typo.asc", format!("{HEADER}1 2 3\n4 x 6"), &["line 7", "`x`"]),
        ("huge.asc", "ncols 4000000000\nnrows 4000000000\n1".to_owned(), &["16,384"]),
        (
            "scattered.xyz",
            "0 0 1\n1.01 7 2\n1 7.003 3\n9 2 4\n".to_owned(),
            &["no regular grid", "gdal_grid"],
        ),
        ("twice.xyz", "0 0 1\n1 1 2\n0 0 3\n".to_owned(), &["two heights at 0, 0"]),
    ] {
        folder.write(file, text);
        let node = format!(r#""n": (kind: "heightmap", values: {{"file": "{file}"}})"#);
        assert_refused(&folder, &node, &[&[file], phrases].concat());
    }
}
