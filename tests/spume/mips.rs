//! The `Mips` step, against box filters worked out on the CPU.

use crate::support::*;

/// A texel's value: uneven along both axes and between layers, and exact in a half float.
fn texel(x: usize, y: usize, layer: usize) -> f64 {
    ((x * 7 + y * 13 + x * y + layer * 5) % 32 + 64 * usize::from(x < 3) + 128 * usize::from(y == 0)) as f64
}

const SHADER: &str = "
@compute @workgroup_size(8, 8)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    let value = (id.x * 7 + id.y * 13 + id.x * id.y + id.z * 5) % 32 + 64 * u32(id.x < 3) + 128 * u32(id.y == 0);
    if all(id.xy < textureDimensions(write::map)) {
        textureStore(write::map, id.xy, id.z, vec4f(f32(value)));
    }
}

// The point is a level and a texel's number in it.
fn out_value(p: Point) -> f32 {
    let level = u32(p.rest.x);
    let width = textureDimensions(read::map, level).x;
    return textureLoad(read::map, vec2u(u32(p.rest.y) % width, u32(p.rest.y) / width), 1, level).x;
}";

/// Each new texel is the mean of the stretch of the row that it covers.
fn halve_row(row: &[f64]) -> Vec<f64> {
    let count = (row.len() / 2).max(1);
    let span = row.len() as f64 / count as f64;
    let mean = |index: usize| {
        let (start, end) = (index as f64 * span, (index + 1) as f64 * span);
        let overlap = |at: usize| (end.min(at as f64 + 1.0) - start.max(at as f64)).max(0.0);
        row.iter().enumerate().map(|(at, value)| overlap(at) * value).sum::<f64>() / span
    };
    (0..count).map(mean).collect()
}

fn halve(rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let halve_and_turn = |rows: &[Vec<f64>]| -> Vec<Vec<f64>> {
        let halved: Vec<_> = rows.iter().map(|row| halve_row(row)).collect();
        (0..halved[0].len()).map(|column| halved.iter().map(|row| row[column]).collect()).collect()
    };
    halve_and_turn(&halve_and_turn(rows))
}

#[test]
fn every_level_is_the_box_filter_of_the_last_at_odd_and_oblong_sizes() {
    let sizes =
        [[64, 64], [64, 2], [1, 64], [128, 8], [4, 256], [2048, 2], [37, 21], [96, 3], [5, 100], [66, 1]];
    // Half floats round to 1/8 at these values, once a dispatch.
    for (format, tolerance) in [("r32float", 1e-3), ("rgba16float", 0.5)] {
        let folder = Folder::new();
        let manifest = format!(
            r#"inputs: [(name: "size", type: "Vec2", varies: Static, default: 1)], outputs: [(name: "value", type: "Float")],
            body: Passes(shader: "own.wgsl", textures: {{"map": (format: {format}, size: ("size::x", "size::y"), layers: 2, mips: true)}},
                derive: [Dispatch(entry: "fill", threads: ("size::x", "size::y", 2)), Mips("map")])"#
        );
        folder.node("own", &manifest, SHADER);
        let mut sea = folder.open("", r#""n": (kind: "own")"#);
        for [width, height] in sizes {
            sea.set("n.size", format!("{width},{height}"));
            let mut rows: Vec<Vec<_>> =
                (0..height).map(|y| (0..width).map(|x| texel(x, y, 1)).collect()).collect();
            let whole_mean = mean(&rows.concat());
            for level in 1..=width.max(height).ilog2() {
                rows = halve(&rows);
                let points: Vec<_> =
                    (0..rows.concat().len()).map(|index| [level as f32, index as f32]).collect();
                let what = format!("level {level} of {width} × {height} in {format}");
                assert_all_near(&sea.values("n.value", 0.0, &points), &rows.concat(), tolerance, &what);
            }
            assert_all_near(&rows.concat(), &[whole_mean], 1e-9, "the twin's own mean");
        }
    }
}

/// The point is a level, and a texel's number within the top left 16 × 16 texels of the first level or the bottom right ones.
const CORNERS_SHADER: &str = "
fn out_value(p: Point) -> f32 {
    let level = u32(p.rest.x);
    let side = 16u >> level;
    let number = u32(p.rest.y);
    let corner = number / (side * side) * (textureDimensions(read::surface, level) - side);
    return textureLoad(read::surface, corner + vec2u(number, number / side) % side, 1, level).w;
}";

#[test]
fn the_mips_that_spectrum_writes_itself_are_box_filters_too() {
    let folder = Folder::new();
    folder.run("new node own --from spectrum").succeeds();
    let spectrum = std::fs::read_to_string(folder.path("nodes/own.ron")).unwrap();
    let outputs = spectrum.find("outputs: [").unwrap()..spectrum.find("handles: [").unwrap();
    let manifest = spectrum.replace(&spectrum[outputs], r#"outputs: [(name: "value", type: "Float")],"#);
    folder.write("nodes/own.ron", manifest);
    folder.write("shaders/own/spectrum/outputs.wgsl", CORNERS_SHADER);
    // A workgroup takes 16, 4, 2 and 1 rows at a time.
    for resolution in [64, 256, 512, 1024] {
        let mut sea = folder.open(
            "",
            &format!(r#""n": (kind: "own", values: {{"cascades": 1, "resolution": {resolution}}})"#),
        );
        let mut texels = |level: u32| {
            let count = 2 * (16 >> level) * (16 >> level);
            sea.values(
                "n.value",
                0.0,
                &Vec::from_iter((0..count).map(|number| [level as f32, number as f32])),
            )
        };
        let first = texels(0);
        // A half float has 11 bits, and each level is rounded at most twice more than the twin.
        let tolerance = first.iter().fold(0.0, |most, it| it.abs().max(most)) / 512.0;
        assert!(deviation(&first) > 50.0 * tolerance);
        let mut rows = Vec::from_iter(first.chunks(16).map(<[f64]>::to_vec));
        for level in 1..=4 {
            rows = halve(&rows);
            assert_all_near(
                &texels(level),
                &rows.concat(),
                tolerance,
                &format!("level {level} at {resolution}"),
            );
        }
    }
}

#[test]
fn a_level_that_cannot_be_written_is_refused() {
    for (fields, level, cause) in [
        ("size: 8, layers: 1", "level_1", "only the first level of `map`"),
        ("size: 8, written_levels: 2", "level_1", "only the first level of `map`"),
        (r#"size: "viewport_width", layers: 1, written_levels: 2"#, "level_1", "of a fixed size"),
        ("size: 8, layers: 1, written_levels: 2", "level_4", "it has 4 levels"),
        ("size: 8, layers: 1, written_levels: 2", "second", "has no `second`"),
    ] {
        let folder = Folder::new();
        let body = format!(
            r#"body: Passes(shader: "own.wgsl", textures: {{"map": (format: r32float, mips: true, {fields})}},
                derive: [Dispatch(entry: "fill", threads: 1), Mips("map")])"#
        );
        let store = format!("textureStore(write::map::{level}, vec2u(), 0, vec4f());");
        folder.node("own", &body, &format!("@compute @workgroup_size(1) fn fill() {{ {store} }}"));
        folder.graph("", r#""n": (kind: "own")"#);
        folder.run("check graph.ron").fails(1, &["own.wgsl", cause]);
    }
}
