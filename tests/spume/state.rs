//! Cache and Feedback, and the graphs that are built from them.

use crate::support::*;

#[test]
fn a_cache_holds_its_field_on_each_kind_of_domain() {
    let cache = r#""cache": (kind: "cache", wires: {"value": "f.value"},
        values: {"center": (10, 0), "size": (32, 16), "resolution": 32, "outside": -7, "domain": "region"})"#;
    let mut sea = Sea::new("", &(formula("f", "1000.0 + p.rest.x + 2.0 * p.rest.y + seconds()") + cache));
    let points = [[-3.3, 1.7], [20.1, -6.0], [42.0, 0.0]];
    assert_all_near(&sea.values("cache.value", 1.0, &points), &[1001.1, 1009.1, -7.0], 1e-3, "a region");
    assert_all_near(
        &sea.set("cache.domain", "tile").values("cache.value", 2.0, &points),
        &[1002.1, 1010.1, 1012.0],
        1e-3,
        "a tile",
    );
    sea.set("cache.domain", "window").set("cache.center", "0,0");
    assert_all_near(
        &sea.values("cache.value", 0.0, &line(460.0, 40.0, 3)),
        &[-7.0, 1500.0, -7.0],
        1e-3,
        "a window",
    );
}

#[test]
fn a_cache_in_either_space_gives_the_field_back_on_moving_water() {
    let folder = Folder::new();
    let nodes = formula("f", "p.world.x - 0.5 * p.rest.x + p.world.y")
        + r#""sea": (kind: "gerstner", values: {"count": 1, "amplitude": 2}),
        "cache": (kind: "cache", wires: {"value": "f.value", "waves": "sea.waves"}, values: {"size": 40})"#;
    folder.graph("", &nodes);
    let riding = |output: &str| -> Vec<f64> {
        let csv = folder
            .run(&format!("sample graph.ron {output} --on sea.waves --region -10,0,10,1 --size 20x1"))
            .succeeds();
        csv.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect()
    };
    for space in ["rest", "world"] {
        assert_all_near(
            &riding(&format!("cache.value --set cache.space={space}")),
            &riding("f.value"),
            0.01,
            space,
        );
    }
}

const LOOP: &str = r#""last": (kind: "feedback", wires: {"value": "next.value"}, values: {"resolution": 16, "size": 16, "initial": 5}),"#;

#[test]
fn feedback_is_one_tick_behind_and_its_loop_takes_the_widest_type() {
    let next = r#""next": (kind: "add", values: {"b": (1, 2)}, wires: {"a": "last.value"})"#;
    let mut sea = Sea::new("", &format!("{LOOP}{next}"));
    for (seconds, ticks) in [(0.0, 0.0), (0.02, 1.0), (1.0, 60.0), (0.5, 30.0)] {
        let kept = sea.columns("last.value", ["value_0", "value_1"], seconds, ORIGIN).concat();
        assert_eq!(kept, [5.0 + ticks, 5.0 + 2.0 * ticks], "at {seconds} s");
    }
}

#[test]
fn a_nan_that_reaches_feedback_is_reported_and_does_not_outlive_its_cause() {
    let folder = Folder::new();
    let next = r#""next": (kind: "expression", wires: {"a": "last.value"},
        values: {"code": "0.5 * a + sqrt(select(1.0, -1.0, abs(seconds() - 0.5) < 0.01))"})"#;
    folder.graph("", &format!("{LOOP}{next}"));
    assert_eq!(folder.run("sample graph.ron last.value --time 0.4").errors, "");
    let run = folder.run("sample graph.ron last.value --time 0.52,2");
    run.fails(0, &["node `last`, input `value`", "NaN"]);
    assert!(run.out.ends_with("0.52,0,0,0\n2,0,0,2\n"), "{}", run.out);
}

#[test]
fn a_trail_halves_in_its_half_life() {
    let trail = r#""trail": (kind: "trail", wires: {"source": "flash.value"}, values: {"half_life": 0.5, "resolution": 16})"#;
    let mut sea = Sea::new("", &(formula("flash", "select(0.0, 0.8, seconds() == 0.0)") + trail));
    let kept = [0.0, 0.5, 1.0].map(|seconds| sea.values("trail.value", seconds, ORIGIN)[0]);
    assert_all_near(&kept, &[0.8, 0.4, 0.2], 1e-4, "the trail");
}

#[test]
fn advect_carries_a_puff_at_the_speed_of_the_current_and_loses_only_its_half_life() {
    let advect = r#""foam": (kind: "advect", wires: {"source": "puff.value"},
        values: {"half_life": 2, "velocity": (3, -1), "resolution": 64, "size": 32})"#;
    let mut sea = Sea::new(
        "",
        &(formula("puff", "select(0.0, 60.0, seconds() == 0.0) * exp(-dot(p.rest, p.rest))") + advect),
    );
    let points = square([0.0; 2], 24.0, 48);
    let foam = sea.values("foam.value", 121.0 / 60.0, &points);
    assert_within(mean(&foam) * 24.0 * 24.0, 0.5 * std::f64::consts::PI, 0.01, "the amount");
    let centre = [0, 1].map(|axis| {
        mean(&combine(&foam, &exact(&points, |x, z| [x, z][axis]), |foam, at| foam * at)) / mean(&foam)
    });
    assert_all_near(&centre, &[6.0, -2.0], 0.02, "its centre");
}
