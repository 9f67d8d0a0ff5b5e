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
