//! `spume snapshot`, and runs that start from one.

use std::fs;

use crate::game::*;
use crate::support::*;

/// Every sort of state: foam history in a window, a solver, ripples, a body's motion and particles.
const NODES: &str = r#"
    "sea": (kind: "gerstner", values: {"count": 3, "amplitude": 0.7, "wavelength": 9.0}),
    "caps": (kind: "jacobian_foam", values: {"resolution": 32, "size": 16.0, "coverage": 0.3}, wires: {"waves": "sea.waves"}),
    "pool": (kind: "shallow_water", values: {"resolution": 24, "size": (16.0, 16.0), "bed": -2.0, "max_substeps": 2}, wires: {"waves": "sea.waves"}),
    "ball": (kind: "sphere", values: {"position": (-2.0, 0.0, 0.0), "velocity": (5.0, 0.0, 0.0)}),
    "ripples": (kind: "interaction", values: {"resolution": 64, "size": 16.0}, wires: {"waves": "sea.waves", "bodies": "ball.bodies"}),
    "spray": (kind: "whitewater", values: {"size": 8.0, "max_particles": 20000, "particle_radius": 0.1},
        wires: {"waves": "ripples.waves", "bodies": "ball.bodies"}),"#;

#[test]
fn a_run_from_a_snapshot_equals_a_run_from_the_start_bit_for_bit() {
    let folder = Folder::new();
    folder.graph(r#""warm_up": 0.1"#, NODES);
    folder.run("snapshot graph.ron --time 0.6,0.3 --focus 0,0 -o s####.snapshot").succeeds();
    for output in ["caps.foam", "pool.waves", "ripples.foam", "spray.particles"] {
        let sample = format!("sample graph.ron {output} --time 0.45,0.7 --region -4,-4,4,4 --size 6x6");
        let from_start = folder.run(&sample).succeeds();
        let values =
            from_start.lines().skip(1).filter_map(|line| line.split(',').nth(4).or(line.rsplit(',').next()));
        assert!(values.filter(|value| *value != "0").count() > 10, "{output} has something in it");
        let run = folder.run(&format!("{sample} --snapshot s0000.snapshot --snapshot s0001.snapshot"));
        assert!(!run.errors.contains("not used"), "{}", run.errors);
        assert!(run.succeeds() == from_start, "{output}");
    }
    let elsewhere = "sample graph.ron caps.foam --time 0.7 --at 30,0";
    let run = folder.run(&format!("{elsewhere} --snapshot s0000.snapshot"));
    assert!(run.errors.contains("`--focus 30,0`"), "{}", run.errors);
    assert_eq!(run.succeeds(), folder.run(elsewhere).succeeds());
}

/// The counter in a snapshot that it could not have run to, so that only a run from that snapshot gives its value.
fn with_planted_snapshot() -> Folder {
    let folder = Folder::new();
    let map = r#""out": (kind: "bake_particles", values: {"name": "b", "frames": 2, "seconds": 1.0}, wires: {"particles": "none.particles"}), "none": (kind: "particle_cache"),"#;
    folder.write("graph.ron", format!(r#"(version: 1, output: "total", nodes: {{{COUNTER}{map}}})"#));
    let mut game = Gpu::new().play(&folder.export("--output total.value"));
    game.player.set("step.b", 0.0).unwrap();
    game.catch_up(1.0).player.set("step.b", 1.0).unwrap();
    let pending = game.run(|player, encoder| player.encode_snapshot(encoder)).unwrap();
    folder.write("planted.snapshot", pending.try_take().unwrap().unwrap().as_bytes());
    folder
}

#[test]
fn commands_start_from_the_latest_snapshot_that_is_not_after_their_time() {
    let folder = with_planted_snapshot();
    let totals = |played: &str| {
        let csv = folder.run(&format!("sample {played} total.value --time 0.5,1,1.5")).succeeds();
        Vec::from_iter(csv.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().to_owned()))
    };
    assert_eq!(totals("graph.ron"), ["30", "60", "90"]);
    assert_eq!(totals("graph.ron --snapshot planted.snapshot"), ["30", "0", "29"]);
    assert_eq!(totals("sea --snapshot planted.snapshot"), ["30", "0", "29"]);
    folder.run("render graph.ron -o a.png --size 4x4 --time 1 --snapshot planted.snapshot").succeeds();
    assert!(image::open(folder.path("a.png")).unwrap().into_rgb8().iter().all(|&level| level == 0));

    let warm = folder.export("--output total.value --snapshot planted.snapshot");
    fs::remove_file(folder.path("planted.snapshot")).unwrap();
    assert_eq!(totals("sea"), ["30", "0", "29"]);
    assert_eq!(totals("sea --set step.b=2"), ["60", "120", "180"], "other values run from the start");
    assert_eq!(Gpu::new().play(&warm).catch_up(1.5).values("total.value", ORIGIN), [29.0]);
}

#[test]
fn a_snapshot_that_is_damaged_or_of_another_run_is_refused() {
    let folder = with_planted_snapshot();
    let bytes = fs::read(folder.path("planted.snapshot")).unwrap();
    let replaced = |from: &str, to: &str| {
        let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
        [&bytes[..at], to.as_bytes(), &bytes[at + from.len()..]].concat()
    };
    for (contents, cause) in [
        (bytes[..bytes.len() - 40].to_vec(), "cut short"),
        (bytes[..12].to_vec(), "cut short"),
        (replaced(r#""tick":60"#, r#""tick":61"#), "changed since it was saved"),
        (replaced(r#""version":1"#, r#""version":2"#), "format version 2, which is newer"),
        (b"(version: 1)".to_vec(), "not a Spume snapshot"),
    ] {
        folder.write("bad.snapshot", contents);
        folder.run("sample graph.ron total.value --snapshot bad.snapshot").fails(1, &["bad.snapshot", cause]);
    }
    for command in ["sample graph.ron total.value", "export graph.ron -o other", "bake graph.ron -o baked"] {
        folder
            .run(&format!("{command} --snapshot planted.snapshot --set total.resolution=32"))
            .fails(1, &["another graph"]);
        folder
            .run(&format!("{command} --snapshot missing.snapshot"))
            .fails(1, &["cannot read missing.snapshot"]);
    }
    for command in ["sample graph.ron total.value", "export graph.ron -o other"] {
        folder
            .run(&format!("{command} --snapshot planted.snapshot --set step.b=2"))
            .fails(1, &["other values"]);
    }
    folder
        .run("sample graph.ron total.value --snapshot planted.snapshot --start -1")
        .fails(1, &["began at 0 s"]);
    folder.run("snapshot graph.ron --time 1,2 -o one.snapshot").fails(2, &["####"]);
}

#[test]
fn a_snapshot_replaces_only_a_snapshot_and_a_warm_start_that_does_not_fit_is_named() {
    let folder = Folder::new();
    let graph = folder.graph("", crate::game::COUNTER);
    let text = std::fs::read(&graph).unwrap();
    folder.run("snapshot graph.ron -o graph.ron").fails(1, &["graph.ron would be lost", "not a snapshot"]);
    assert_eq!(std::fs::read(&graph).unwrap(), text);
    // A folder is something that even root cannot read as a file.
    std::fs::create_dir(graph.with_file_name("kept")).unwrap();
    folder.run("snapshot graph.ron -o kept").fails(1, &["kept would be lost", "cannot be read"]);
    for _ in 0..2 {
        folder.run("snapshot graph.ron --start 0.1 --time 0.2 -o state").succeeds();
    }
    folder.export("--output total.value --snapshot state");
    folder.run("sample sea total.value --time 0.3").fails(0, &["warm start was not used", "began at 0.1 s"]);
}
