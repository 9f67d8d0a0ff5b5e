//! Valid WGSL that compilers stumble on, and code that is too deep for them.

use crate::bad_input::assert_refused;
use crate::support::*;

const ONE_OUTPUT: &str = r#"outputs: [(name: "value", type: "Float")], body: Function("own.wgsl")"#;

fn value_of(shader: &str) -> f64 {
    let folder = Folder::new();
    folder.node("own", ONE_OUTPUT, shader);
    folder.open("", r#""n": (kind: "own")"#).values("n.value", 0.0, &[[3.0, 0.0]])[0]
}

#[test]
fn an_empty_vector_inside_a_longer_one_is_zero_however_it_is_spelled() {
    let spellings =
        ["vec3f( )", "vec3f /* none */ ()", "vec3 < f32 > (\n)", "vec3()", "vec3<Any>()", "Three()"];
    let terms = spellings.map(|empty| format!("dot(vec4f({empty}, 2.0), vec4f(p.rest.x))")).join(" + ");
    let shader = format!("alias Three = vec3f;\nfn out_value(p: Point) -> f32 {{ return {terms}; }}");
    assert_eq!(value_of(&shader), 6.0 * spellings.len() as f64);

    let folder = Folder::new();
    let part = "struct S { v: vec3f }\nfn out_value(p: Point) -> f32 { return dot(vec4f(S().v, 2.0), p.rest.xxxx); }";
    folder.node("own", ONE_OUTPUT, part);
    assert_refused(&folder, r#""n": (kind: "own")"#, &["own.wgsl:2:", "write that part's zero out"]);
}

#[test]
fn aliases_work_as_their_types_and_faulty_ones_are_placed() {
    let shader = "alias Number = f32; alias Row = array<Number, 2>; // two
        alias Rows = array<Row, 2>; alias Truth = bool;
        const NEITHER = vec2<Truth>();
        fn out_value(p: Point) -> Number {
            var plain: array<f32, 2> = Row(p.rest.x, 4.0);
            var rows: Rows= Rows(plain, Row());
            return rows[0][0] * rows[0][1] + rows[1][1] + Number();
        }";
    assert_eq!(value_of(shader), 12.0);

    let folder = Folder::new();
    let user = "fn out_value(p: Point) -> f32 { let a = A(); return 0.0; }";
    for (aliases, phrase) in
        [("alias A = array<B, 2>; alias B = A;", "recursive"), ("alias A = flaot;", "flaot")]
    {
        folder.node("own", ONE_OUTPUT, &format!("{aliases}\n{user}"));
        assert_refused(&folder, r#""n": (kind: "own")"#, &["own.wgsl:1:", phrase]);
    }
}

fn returning(expression: String) -> String {
    format!("fn out_value(p: Point) -> f32 {{ let x = p.rest.x; return {expression}; }}")
}

fn branching(count: usize) -> String {
    let branches: String =
        (1..count).map(|index| format!(" else if x == {index}.0 {{ y = {index}.0; }}")).collect();
    format!(
        "fn out_value(p: Point) -> f32 {{ let x = p.rest.x; var y = 0.0; if x == 0.0 {{}}{branches} return y; }}"
    )
}

#[test]
fn the_deepest_code_that_is_allowed_runs() {
    assert_eq!(value_of(&returning(vec!["x"; 9_990].join("+"))), 3.0 * 9_990.0);
    assert_eq!(value_of(&branching(990)), 3.0);
    let separate = "if false {} else {} ".repeat(1_100);
    assert_eq!(value_of(&format!("fn out_value(p: Point) -> f32 {{ {separate} return 1.0; }}")), 1.0);
    let constants: String = (0..20_000).map(|index| format!("const C{index} = C{};\n", index + 1)).collect();
    assert_eq!(value_of(&format!("{constants}const C20000 = 5.0;\n{}", returning("C0".into()))), 5.0);
}

#[test]
fn deeper_code_is_refused_on_its_node() {
    let folder = Folder::new();
    let nested = |depth: usize, inside: &str| format!("{}{inside}{}", "(".repeat(depth), ")".repeat(depth));
    let half = vec!["x"; 6_000].join("+");
    for (shader, phrase) in [
        (returning(vec!["x"; 100_000].join("+")), "10000 operators"),
        (returning(format!("({half})+{half}")), "10000 operators"),
        (returning("- ".repeat(100_000) + "x"), "10000 operators"),
        (returning(format!("p.rest{}.x", ".xy".repeat(100_000))), "10000 operators"),
        (branching(5_000), "1000 branches"),
        (returning(nested(3_000, "x")), "200 deep"),
    ] {
        folder.node("own", ONE_OUTPUT, &shader);
        assert_refused(&folder, r#""n": (kind: "own")"#, &["own.wgsl:1:", phrase]);
    }
    // naga's own limit comes a little sooner, and has no place.
    for depth in [199, 3_000] {
        assert_refused(&folder, &formula("deep", &nested(depth, "a")), &["node `deep`"]);
    }
}

#[test]
fn nodes_share_a_function_that_comes_out_the_same_but_never_a_variable() {
    let folder = Folder::new();
    let manifest =
        format!(r#"inputs: [(name: "step", type: "Int", varies: Static, default: 1)], {ONE_OUTPUT}"#);
    let shader = "var<private> total = f32(input::step);
        fn stepped(x: f32) -> f32 { return x + f32(input::step); }
        fn out_value(p: Point) -> f32 { total = stepped(total); return total; }";
    folder.node("own", &manifest, shader);
    let nodes = r#""a": (kind: "own"), "b": (kind: "own"), "c": (kind: "own", values: {"step": 10}),
        "ab": (kind: "add", wires: {"a": "a.value", "b": "b.value"}), "abc": (kind: "add", wires: {"a": "ab.value", "b": "c.value"})"#;
    assert_eq!(folder.open("", nodes).values("abc.value", 0.0, ORIGIN), [2.0 + 2.0 + 20.0]);

    folder.write("graph.ron", format!(r#"(version: 1, output: "abc", nodes: {{{nodes}}})"#));
    let listing = folder.run("plan graph.ron --format wgsl").succeeds();
    let count = |text| listing.matches(text).count();
    assert!(
        count("fn stepped") > 0 && 3 * count("fn stepped") == 2 * count("var<private> total"),
        "{listing}"
    );
}
