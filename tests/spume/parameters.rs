//! Values that change while a graph runs, and outputs that share one state.

use spume_runtime::ParameterKind;

use crate::game::{COUNTER, Game, Gpu};
use crate::library::manifests;
use crate::support::*;

const EVERY_KIND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released_samples/every_kind.ron");

/// The compiler's own tests show, input by input, that nothing else of a plan follows a parameter's value.
#[test]
fn setting_every_parameter_of_every_kind_equals_compiling_with_those_values() {
    let folder = Folder::new();
    let mut outputs = Vec::new();
    for manifest in manifests(&folder) {
        let sampled = manifest["outputs"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["type"] != "Sky" && it["type"] != "View");
        outputs
            .extend(sampled.map(|it| {
                format!("{}.{}", manifest["kind"].as_str().unwrap(), it["name"].as_str().unwrap())
            }));
    }
    folder.run(&format!("export {EVERY_KIND} -o sea --output {}", outputs.join(" --output "))).succeeds();
    let mut game = Gpu::new().play(&spume_runtime::Export::open(folder.path("sea")).unwrap());
    // The graph's warm-up begins at -0.5 s.
    let (points, seconds) = ([[3.0, 2.0], [-3.0, -2.0]], -0.4);
    game.player.set_focus(Some([0.0, 0.0])).unwrap();
    let sorted = |mut values: Vec<f32>| {
        values.sort_by(f32::total_cmp);
        Vec::from_iter(values.into_iter().map(f32::to_bits))
    };
    let played = |game: &mut Game, output: &String| {
        let answer = game.ask(|player, encoder| {
            player.query(encoder, output, &points).or_else(|_| player.query_list(encoder, output, 0))
        });
        sorted(answer.rows().flatten().copied().collect())
    };
    game.catch_up(seconds);
    let before: Vec<_> = outputs.iter().map(|output| played(&mut game, output)).collect();

    // Nothing has been compiled for this one yet, so it compiles with all of them.
    let mut compiled = Sea::of(Ocean::open(EVERY_KIND, &[]).unwrap());
    let mut parameters = game.player.parameters().to_vec();
    // A switch that is off, or a loop or a tile of a few centimetres, would hide the rest.
    parameters.retain(|it| {
        it.kind != ParameterKind::Bool
            && it.choices.is_empty()
            && !["loop_seconds", "tile_size", "warm_up"].contains(&&*it.name)
    });
    assert!(parameters.len() > 300);
    for parameter in parameters {
        let [low, high] = parameter.limits.unwrap_or([f64::MIN, f64::MAX]);
        let changed = |&number: &f64| {
            if parameter.kind == ParameterKind::Int { number + 1.0 } else { 0.9 * number + 0.03 }
        };
        let value: Vec<_> = parameter.value.iter().map(|number| changed(number).clamp(low, high)).collect();
        game.player.set(&parameter.name, value.as_slice()).unwrap();
        compiled.set(&parameter.name, Vec::from_iter(value.iter().map(f64::to_string)).join(","));
    }
    game.player.restart(0.0).unwrap();
    game.catch_up(seconds);
    let mut changed = 0;
    for (output, before) in outputs.iter().zip(before) {
        compiled.ocean.restart(0.0);
        let samples = compiled.ocean.sample(output, seconds, &points).unwrap();
        let expected =
            sorted(samples.columns().iter().flat_map(|name| samples.column(name).unwrap()).collect());
        assert_eq!(played(&mut game, output), expected, "{output}");
        changed += usize::from(before != expected);
    }
    assert!(changed > outputs.len() / 2, "only {changed} outputs changed");
}

#[test]
fn changing_what_is_sampled_or_shown_drops_no_state() {
    let other = COUNTER.replace("total", "other").replace("step", "stride");
    let folder = Folder::new();
    let path = folder.write(
        "graph.ron",
        format!(r#"(version: 1, output: "still", nodes: {{{COUNTER}{other} "still": (kind: "add")}})"#),
    );
    let mut sea = Sea::of(Ocean::open(path, &[]).unwrap());
    sea.values("other.value", 0.0, ORIGIN);
    let first = sea.values("total.value", tick(10), ORIGIN)[0];
    // A run from the start would have the new step all along.
    sea.set("step.b", 3);
    sea.values("still.value", 100.0, ORIGIN);
    sea.values("other.value", tick(15), ORIGIN);
    sea.ocean.render(tick(16), 4, 4).unwrap();
    assert_eq!(sea.values("total.value", tick(20), ORIGIN), [first + 1.0 + 9.0 * 3.0]);
}

#[test]
fn with_a_fixed_focus_a_moving_sample_runs_on_from_the_last() {
    let mut sea = Sea::new("", &COUNTER.replace(r#""domain": "region""#, r#""domain": "window""#));
    sea.ocean.set_focus(Some([0.0, 0.0])).unwrap();
    let first = sea.values("total.value", tick(10), &[[1.0, 0.0]])[0];
    sea.set("step.b", 3);
    assert_all_near(
        &sea.values("total.value", tick(20), &[[2.0, 1.0]]),
        &[first + 28.0],
        1e-3,
        "at another point",
    );
    sea.ocean.set_focus(Some([4.0, 0.0])).unwrap();
    assert_all_near(
        &sea.values("total.value", tick(21), &[[3.0, 1.0]]),
        &[first + 31.0],
        1e-3,
        "with the focus moved",
    );
    sea.ocean.set_focus(None).unwrap();
    assert_all_near(
        &sea.values("total.value", tick(21), &[[9.0, 1.0]]),
        &[3.0 * (first + 11.0)],
        1e-3,
        "from the start",
    );
    assert!(sea.ocean.set_focus(Some([f32::NAN, 0.0])).is_err());
}

#[test]
fn a_parameter_reaches_into_subgraphs_wakes_what_stood_still_and_follows_until_it_is_set() {
    let folder = Folder::new();
    folder.write(
        "graphs/drift.ron",
        r#"(version: 1, nodes: {
            "speed": (kind: "graph_input"), "x": (kind: "expression", values: {"code": "p.rest.x"}),
            "moved": (kind: "transform", wires: {"value": "x.value", "velocity": "speed.value"}),
            "kept": (kind: "cache", values: {"domain": "region", "resolution": 16}, wires: {"value": "moved.value"}),
            "value": (kind: "graph_output", wires: {"value": "kept.value"})})"#,
    );
    let mut sea = folder.open("", r#""g": (kind: "drift"), "flat": (kind: "height_waves")"#);
    assert_all_near(&sea.values("g.value", 1.0, ORIGIN), &[0.0], 1e-2, "at rest");
    sea.set("g.speed", "2,0");
    for seconds in [1.0, 2.0] {
        assert_all_near(&sea.values("g.value", seconds, ORIGIN), &[-2.0 * seconds], 1e-2, "drifting");
    }
    assert_eq!(sea.values("flat.waves", 0.0, ORIGIN), [0.0]);
    assert_eq!(sea.set("sea_level", 3).values("flat.waves", 0.0, ORIGIN), [0.0]);
    assert_eq!(sea.set("flat.height", 4).set("sea_level", 1).values("flat.waves", 0.0, ORIGIN), [3.0]);
}
