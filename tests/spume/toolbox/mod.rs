//! The toolbox for foam, and the bench on which its nodes are tested.

mod filters;
mod looks;
mod maths;
mod patterns;

use crate::support::*;

/// The RON of a node. `wires` is pairs such as `a=x.value`, with spaces between them.
fn node(name: &str, kind: &str, wires: &str, values: &str) -> String {
    let wires = wires.split_whitespace().map(|wire| format!(r#""{}","#, wire.replace('=', r#"": ""#)));
    format!(r#""{name}": (kind: "{kind}", wires: {{{}}}, values: {{{values}}}),"#, String::from_iter(wires))
}

fn vector(name: &str, code: &str) -> String {
    node(name, "expression", "", &format!(r#""code": "{code}", "result": "vec2""#))
}

/// A graph in which `x` is X and `at` the point. It may use the kind `seen`, which reads a field with a footprint.
struct Bench {
    sea: Sea,
    _folder: Folder,
}

impl Bench {
    fn new(nodes: &[String]) -> Self {
        let folder = Folder::new();
        folder.node(
            "seen",
            r#"inputs: [(name: "value", type: "Any", sampled: true, default: 0.0), (name: "pixel", type: "Float", default: 0.0)],
            outputs: [(name: "value", type: "Any")], body: Function("seen.wgsl")"#,
            "fn evaluate(p: Point, in: Inputs) -> Outputs { var q = p; q.footprint = in.pixel; return Outputs(input::value(q)); }",
        );
        let nodes = formula("x", "p.rest.x") + &vector("at", "p.rest") + &nodes.concat();
        Self { sea: folder.open("", &nodes), _folder: folder }
    }

    #[track_caller]
    fn expect(&mut self, output: &str, points: &[[f32; 2]], tolerance: f64, form: impl Fn(f64, f64) -> f64) {
        assert_all_near(&self.sea.values(output, 0.0, points), &exact(points, form), tolerance, output);
    }

    #[track_caller]
    fn expect_vector(
        &mut self,
        output: &str,
        points: &[[f32; 2]],
        tolerance: f64,
        form: impl Fn(f64, f64) -> [f64; 2],
    ) {
        for (axis, column) in self.vectors(output, points).iter().enumerate() {
            assert_all_near(column, &exact(points, |x, z| form(x, z)[axis]), tolerance, output);
        }
    }

    fn vectors(&mut self, output: &str, points: &[[f32; 2]]) -> [Vec<f64>; 2] {
        self.sea.columns(output, ["value_0", "value_1"], 0.0, points)
    }

    fn mean(&mut self, output: &str, points: &[[f32; 2]]) -> f64 {
        mean(&self.sea.values(output, 0.0, points))
    }

    /// In a scene with a tile and a loop, the output varies in place and repeats with the tile, and with the loop.
    #[track_caller]
    fn expect_repeats(&mut self, output: &str, tolerance: f64) {
        const TILE: f32 = 23.0;
        const LOOP: f64 = 7.0;
        let points = square([1.0, -2.0], 11.0, 12);
        let first = self.sea.set("tile_size", TILE).set("loop_seconds", LOOP).values(output, 1.3, &points);
        assert!(deviation(&first) > 0.05, "{output} is flat");
        for (seconds, shift) in [(1.3, [TILE, 0.0]), (1.3, [-TILE, TILE]), (1.3 + LOOP, [0.0, 0.0])] {
            assert_all_near(
                &self.sea.values(output, seconds, &moved(&points, shift)),
                &first,
                tolerance,
                output,
            );
        }
        self.sea.set("tile_size", 0).set("loop_seconds", 0);
    }
}

/// Points a golden angle apart, at a radius that depends on their index.
fn spiral(count: u16, radius: impl Fn(f32) -> f32) -> Vec<[f32; 2]> {
    let point = |index: f32| [f32::cos, f32::sin].map(|part| radius(index) * part(2.399963 * index));
    (0..count).map(f32::from).map(point).collect()
}

fn one_if(is_true: bool) -> f64 {
    f64::from(u8::from(is_true))
}
