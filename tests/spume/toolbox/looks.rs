//! The foam looks, which are built of the other nodes.

use super::*;

#[test]
fn each_look_hides_its_coverage_near_and_far_and_repeats() {
    const LOOKS: &str =
        "sea_lace suds_foam gale_foam cel_foam ink_foam woodcut_foam brush_foam halftone_foam";
    let nodes = LOOKS.split(' ').map(|kind| {
        node(kind, kind, "coverage=share.value", "")
            + &node(&format!("seen_{kind}"), "seen", &format!("value={kind}.foam"), "")
    });
    let mut bench = Bench::new(&[node("share", "constant", "", ""), nodes.collect()]);
    // A grid of points would beat with the halftone's.
    let points = spiral(5000, |index| 2.5 * index.sqrt());
    for kind in LOOKS.split(' ') {
        let (output, pixel) = (format!("seen_{kind}.value"), format!("seen_{kind}.pixel"));
        for coverage in [0.0, 0.2, 0.5, 0.8] {
            for metres in [0.0, 0.05, 0.2, 5.0] {
                bench.sea.set("share.value", coverage).set(&pixel, metres);
                let what = format!("{kind} at {metres} m");
                assert_within(bench.mean(&output, &points), coverage, 0.15, &what);
            }
        }
        bench.sea.set("share.value", 0.5).set(&pixel, 0.05);
        bench.expect_repeats(&output, 0.03);
    }
}

#[test]
fn a_looks_pattern_undoes_the_materials_fade_of_sparse_foam() {
    let mut bench = Bench::new(&[node("look", "foam_look", "coverage=x.value", r#""foam": 0.6"#)]);
    let points = line(-0.15, 0.1, 12);
    bench.expect("look.foam", &points, 0.0, |x, _| one_if(x > 0.0) * f64::from(0.6_f32));
    bench.expect("look.pattern", &points, 0.01, |x, _| one_if(x > 0.0) * 0.6 / (3.0 * x).min(1.0));
}

#[test]
fn the_graph_in_the_manual_checks() {
    let example = include_str!("../../../docs/foam-toolbox.md").split("```").nth(1).unwrap();
    let folder = Folder::new();
    folder.write("example.ron", example.strip_prefix("ron").unwrap());
    let run = folder.run("check example.ron");
    assert_eq!((run.status, run.errors.as_str()), (Some(0), ""));
}
