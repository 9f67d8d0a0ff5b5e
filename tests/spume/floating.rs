//! Bodies with `floating: dynamic`, against hydrostatics and the model in `docs/floating.md`; and the wet line.

use std::f64::consts::{PI, TAU};

use crate::support::*;

const DENSITY: f64 = 1025.0;

/// One body on one wave, over a plane bed. Every case only sets its parameters, so that few shaders are built.
struct Tank {
    sea: Sea,
    defaults: &'static str,
}

impl Tank {
    fn new(kind: &str, defaults: &'static str) -> Self {
        let nodes = format!(
            r#""sea": (kind: "gerstner", values: {{"count": 1}}),
            "ground": (kind: "expression", values: {{"code": "a + b * p.world.x"}}),
            "body": (kind: "{kind}", values: {{"floating": "dynamic"}}, wires: {{"float_on": "sea.waves", "bed": "ground.value"}})"#
        );
        Self { sea: Sea::new("", &nodes), defaults }
    }

    fn of_box() -> Self {
        Self::new("box", "body.size=6,1,2 body.draft=0.5")
    }

    /// Starts again on still, deep water, with settings as `--set` takes them.
    fn start(&mut self, settings: &str) -> &mut Sea {
        let still = "sea_level=0 sea.amplitude=0 ground.a=-1000 ground.b=0 body.position=0,0,0 body.rotation=0,0,0 \
            body.velocity=0,0,0 body.mass=0 body.mass_offset=0,0,0";
        for setting in [still, self.defaults, settings].into_iter().flat_map(str::split_whitespace) {
            let (name, value) = setting.split_once('=').unwrap();
            self.sea.set(name, value);
        }
        self.sea.ocean.restart(0.0);
        &mut self.sea
    }
}

fn at<const N: usize>(sea: &mut Sea, columns: [&str; N], seconds: f64) -> [f64; N] {
    sea.columns("body.bodies", columns, seconds, &[]).map(|column| column[0])
}

/// A column at every `ticks`th tick from 0.
fn history(sea: &mut Sea, column: &str, ticks: u32, count: u32) -> Vec<f64> {
    (0..count).map(|index| at(sea, [column], tick(index * ticks))[0]).collect()
}

fn amplitude(values: &[f64]) -> f64 {
    0.5 * (greatest(values) - values.iter().copied().fold(f64::MAX, f64::min))
}

/// From the first crossing of zero to the third, in samples.
fn period(values: &[f64]) -> f64 {
    let crossings = values.windows(2).enumerate().filter(|(_, pair)| pair[0] * pair[1] < 0.0);
    let crossings: Vec<_> =
        crossings.map(|(index, pair)| index as f64 + pair[0] / (pair[0] - pair[1])).collect();
    crossings[2] - crossings[0]
}

#[test]
fn a_box_settles_at_the_draft_that_its_mass_gives() {
    let mut tank = Tank::of_box();
    for draft in [0.1, 0.45, 0.8] {
        let mass = DENSITY * 6.0 * 2.0 * draft;
        // Dropped in, so that the water must find the draft, and not the launch.
        let sea = tank.start(&format!("body.mass={mass} sea_level=2 body.position=0,2.6,0"));
        assert_within(at(sea, ["y"], 0.0)[0], 2.6, 1e-6, "where it is dropped from");
        assert_within(2.5 - at(sea, ["y"], 10.0)[0], draft, 0.02, "the draft");
    }
    let sea = tank.start("body.draft=0.3 body.position=0,-7,0");
    assert_all_near(
        &history(sea, "y", 30, 4),
        &[0.2; 4],
        1e-3,
        "with no mass it starts and stays at `draft`",
    );
}

#[test]
fn heave_and_roll_have_the_periods_of_hydrostatics() {
    let mut tank = Tank::of_box();
    for [length, height, beam, draft] in [[6.0, 1.0, 2.0, 0.5], [4.0, 2.0, 4.0, 0.6_f64]] {
        let shape = format!("body.size={length},{height},{beam} body.draft={draft}");
        // Masses are in m³ of water.
        let (area, mass) = (length * beam, length * beam * draft);
        let layer = 0.25 * area * area / length.hypot(beam);
        let heave = TAU * ((1.5 * mass + layer) / (GRAVITY * area)).sqrt();

        // The sea level steps up under it.
        let sea = tank.start(&shape);
        let rest = at(sea, ["y"], 0.0)[0] + 0.03;
        let heights: Vec<_> =
            history(sea.set("sea_level", 0.03), "y", 6, 48).iter().map(|y| y - rest).collect();
        assert_within(period(&heights) * tick(6), heave, 0.05, "the period of heave");

        let above_buoyancy = 0.5 * (height - draft);
        let metacentric_height = beam * beam / (12.0 * draft) - above_buoyancy;
        let share = 0.375 + 0.625 * beam * beam / (length * length + beam * beam);
        let inertia = mass * (beam * beam + height * height) / 12.0
            + mass * ((beam * beam + draft * draft) / 24.0 + above_buoyancy * above_buoyancy / 3.0)
            + share * layer * beam * beam / 12.0;
        let roll = TAU * (inertia / (GRAVITY * mass * metacentric_height)).sqrt();
        let rolls = history(tank.start(&format!("{shape} body.rotation=30,0,5")), "roll", 6, 64);
        assert_within(period(&rolls) * tick(6), roll, 0.05, "the period of roll");
    }
}

#[test]
fn a_long_hull_ignores_short_waves_and_follows_long_ones() {
    let mut tank = Tank::of_box();
    let hull = "body.size=100,16,20 body.draft=5 sea.amplitude=0.5";
    let short = history(tank.start(&format!("{hull} sea.wavelength=33")), "y", 20, 30);
    assert_all_near(&short, &[3.0; 30], 0.05 * 0.5, "in 33 m waves");
    // The mean of the wave along the hull.
    let phase = PI * 100.0 / 600.0;
    let long = history(tank.start(&format!("{hull} sea.wavelength=600")), "y", 30, 40);
    assert_within(amplitude(&long), 0.5 * phase.sin() / phase, 0.03, "in 600 m waves");
}

#[test]
fn a_tall_narrow_box_capsizes_and_a_wide_or_ballasted_one_rights_itself() {
    let mut tank = Tank::of_box();
    let tall = "body.size=4,4,1 body.draft=2";
    assert_within(at(tank.start(tall), ["roll"], 13.0)[0].abs(), 90.0, 0.02, "a tall box");
    for stable in ["body.size=4,1,4", &format!("{tall} body.mass_offset=0,-1.6,0")] {
        let rolls = history(tank.start(&format!("{stable} body.rotation=0,0,30")), "roll", 30, 27);
        assert!(rolls[20..].iter().all(|roll| roll.abs() < 15.0), "{stable}: {rolls:?}");
    }
    let upturned = at(tank.start("body.rotation=0,0,170 body.draft=0.3"), ["y", "roll"], 13.0);
    assert_all_near(&[upturned[0], upturned[1].abs() / 180.0], &[0.2, 1.0], 0.005, "upside down");
}

#[test]
fn motion_is_the_same_at_any_frame_rate_and_far_from_the_origin() {
    let mut tank = Tank::of_box();
    let mut pose = |fps: u32, x: f64| {
        let sea = tank.start(&format!(
            "sea.amplitude=0.4 sea.wavelength=16 body.rotation=40,0,0 body.position={x},0,0"
        ));
        let frames = (0..=2 * fps)
            .map(|frame| at(sea, ["y", "vx", "pitch", "roll"], f64::from(frame) / f64::from(fps)));
        frames.last().unwrap()
    };
    let once = pose(1, 0.0);
    assert!(once[2].abs() > 1.0, "it pitches: {once:?}");
    assert_eq!([pose(24, 0.0), pose(77, 0.0)], [once; 2]);
    assert_all_near(&pose(1, 4096.0), &once, 0.02, "256 waves away");
}

#[test]
fn a_cork_a_light_sheet_and_a_tanker_are_stable() {
    let mut tank = Tank::of_box();
    let sea = tank.start("body.size=0.05,0.02,0.03 body.draft=0.005 sea.amplitude=0.1 sea.wavelength=5");
    let omega = (GRAVITY * TAU / 5.0).sqrt();
    let orbit: Vec<_> = (0..12).map(|index| 0.005 + 0.1 * (omega * tick(10 * index)).cos()).collect();
    assert_all_near(&history(sea, "y", 10, 12), &orbit, 0.004, "a cork goes round with its water");

    let sea = tank.start("body.size=1,0.01,1 body.mass=0.5 body.position=0,1,0 body.rotation=0,10,20");
    assert_all_near(&at(sea, ["y", "vy"], 5.0), &[0.005 - 0.5 / DENSITY, 0.0], 2e-4, "a sheet of foam");

    let rolls = history(tank.start("body.size=300,30,50 body.draft=20 body.rotation=0,0,5"), "roll", 60, 12);
    assert!(rolls.iter().all(|roll| roll.abs() <= 5.0) && rolls[9] < -2.0, "{rolls:?}");
}

#[test]
fn a_heavy_box_sinks_and_rests_and_slides_only_on_a_steep_slope() {
    let mut tank = Tank::of_box();
    let sea = tank.start("body.size=2,1,1 body.mass=5000 body.rotation=0,0,10 ground.a=-5 ground.b=0.3");
    let columns = ["x", "y", "pitch", "vx", "vy", "vz"];
    let rest = at(sea, columns, 5.0);
    assert_eq!(at(sea, columns, 7.0), rest);
    assert_eq!(rest[3..], [0.0; 3]);
    assert_within(rest[1] + 5.0 - 0.3 * rest[0], 0.5 * 0.3_f64.hypot(1.0), 0.01, "its height over the bed");
    assert_within(rest[2], 0.3_f64.atan().to_degrees(), 0.02, "its pitch");

    let sea = tank
        .start("body.size=2,0.5,2 body.position=0,50.4,0 body.rotation=0,36.87,0 ground.a=50 ground.b=0.75");
    let [early, late] = [1.0, 2.0].map(|seconds| at(sea, ["vy"], seconds)[0]);
    assert_within(
        (early - late) / 0.6,
        GRAVITY * (0.6 - 0.6 * 0.8),
        0.02,
        "g (sin θ - μ cos θ), on dry land",
    );
}

#[test]
fn a_ball_floats_at_its_cap_and_a_heavy_one_rests_on_a_gentle_slope() {
    let mut tank = Tank::new("sphere", "body.radius=0.3");
    for (draft, tolerance) in [(0.012, 0.1), (0.2, 0.02)] {
        let mass = DENSITY * PI * draft * draft * (0.3 - draft / 3.0);
        let sea = tank.start(&format!("body.mass={mass} body.position=0,2,0"));
        assert_within(0.3 - at(sea, ["y"], 6.0)[0], draft, tolerance, "the draft");
    }
    let sea = tank.start("body.mass=800 ground.a=-3 ground.b=0.08");
    assert_all_near(&at(sea, ["y", "vx", "vy"], 3.0), &[-2.7, 0.0, 0.0], 0.005, "on the bed");
}

#[test]
fn debris_takes_up_a_current_and_is_left_on_a_beach() {
    let mut sea = Sea::new(
        r#""camera_follow": "body", "camera_position": (0, 5, 2)"#,
        r#""a scene": (kind: "scene"), "ground": (kind: "expression", values: {"code": "a + b * p.world.x", "a": -2}),
        "river": (kind: "shallow_water", wires: {"bed": "ground.value"}, values: {"size": (24, 2), "resolution": 48, "order": 1,
            "max_substeps": 1, "manning": 0, "initial_velocity": (1.5, 0), "edge_z_min": "wall", "edge_z_max": "wall"}),
        "body": (kind: "box", wires: {"float_on": "river.waves", "bed": "ground.value"},
            values: {"floating": "dynamic", "size": (0.4, 0.1, 0.3), "draft": 0.05, "position": (-1, 0.1, 0)})"#,
    );
    // It is dropped in at rest. The ends of the channel are not felt in the middle so soon.
    let [x, speed] = at(&mut sea, ["x", "vx"], 1.5);
    assert!((1.0..1.5).contains(&speed) && x > 0.0, "{speed} m/s at {x}");
    let eye = sea.columns("a scene.camera_position", ["value_0", "value_1"], 1.5, ORIGIN).concat();
    assert_all_near(&eye, &[x, 5.0], 1e-4, "the camera that follows it");

    sea.set("body.position", "-1,0,0").ocean.restart(0.0);
    assert_all_near(&at(&mut sea, ["x", "vx"], 1.0), &[0.5, 1.5], 0.02, "afloat from the start");

    // The same current runs up a beach whose waterline is at 0, and drains back. It floats a grounded crate.
    sea.set("body.size", "0.6,0.2,0.6").set("body.draft", 0.1);
    sea.set("ground.a", 0).set("ground.b", 0.05).set("river.manning", 0.02).ocean.restart(0.0);
    let [x, y, speed] = at(&mut sea, ["x", "y", "vx"], 10.0);
    assert!(x > 1.0 && speed == 0.0, "{speed} m/s at {x}");
    assert_within(y - 0.05 * x, 0.1, 0.03, "its height over the sand");
}

#[test]
fn a_steered_boat_keeps_its_track_banks_lifts_its_bow_and_survives_a_jump() {
    let mut sea = Sea::new(
        "",
        r#""sea": (kind: "gerstner", values: {"count": 1, "amplitude": 0, "wavelength": 20, "direction": 150}),
        "path": (kind: "path", values: {"points": [(0, 0), (100, 0), (100, 5000)], "closed": false, "speed": 0, "rounding": 40, "bank": 1}),
        "body": (kind: "boat", values: {"floating": "dynamic"},
            wires: {"float_on": "sea.waves", "position": "path.position", "rotation": "path.rotation"})"#,
    );
    assert_all_near(
        &at(&mut sea, ["y", "pitch", "roll"], 2.0),
        &[0.65 - 0.32, 0.0, 0.0],
        0.01,
        "level at its draft",
    );

    sea.set("path.speed", 20).ocean.restart(0.0);
    let [x, y, z, heading, pitch, roll] = at(&mut sea, ["x", "y", "z", "heading", "pitch", "roll"], 4.99);
    let vector =
        |sea: &mut Sea, output| sea.columns(output, ["value_0", "value_1", "value_2"], 4.99, ORIGIN).concat();
    let [track, angles, origin] =
        ["path.position", "path.rotation", "body.position"].map(|it| vector(&mut sea, it));
    assert_all_near(&[x, z, heading], &[track[0], track[2], angles[0]], 0.01, "the track");
    assert_all_near(&origin, &[x, y, z], 0.003, "its output `position`");
    assert!(angles[2] > 30.0 && (roll - angles[2]).abs() < 1.0, "{roll} for a bank of {}", angles[2]);
    assert!((1.5..4.0).contains(&pitch), "{pitch}");

    sea.set("path.speed", 25).set("path.start", 200).set("sea.amplitude", 0.5).ocean.restart(0.0);
    for index in 1..60 {
        if index == 30 {
            sea.set("path.start", 1003);
        }
        let [y, speed, pitch, roll] = at(&mut sea, ["y", "vz", "pitch", "roll"], tick(index * 10));
        assert!(y.abs() < 2.0 && pitch.abs() < 25.0 && roll.abs() < 35.0, "{index}: {y}, {pitch}, {roll}");
        assert_within(speed, 25.0, 0.01, "its speed");
    }
}

#[test]
fn an_open_tub_floats_as_a_decked_one_does() {
    let folder = Folder::new();
    let corners = "v -2 0 -1\nv 2 0 -1\nv 2 1 -1\nv -2 1 -1\nv -2 0 1\nv 2 0 1\nv 2 1 1\nv -2 1 1\n";
    let open = format!("{corners}f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 4 1 5 8\n");
    folder.write("decked.obj", format!("{open}f 3 4 8 7\n"));
    folder.write("open.obj", open);
    let body =
        r#""body": (kind: "mesh", values: {"floating": "dynamic", "mass": 3280, "rotation": (0, 0, 8)})"#;
    folder.graph("", body);
    let [decked, open] = ["decked", "open"].map(|name| {
        let table = folder
            .run(&format!("sample graph.ron body.bodies --time 1,15 --set body.file={name}.obj"))
            .succeeds();
        let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
        let rows: Vec<_> = table.lines().skip(1).map(numbers).collect();
        // Its middle is 0.5 m above its bottom, and 3,280 kg is 0.4 m of draft.
        assert_within(0.5 - rows[1][2], 0.4, 0.02, name);
        assert_all_near(&rows[1][8..10], &[0.0; 2], 0.3, "its pitch and roll");
        rows[0][9]
    });
    assert_within(open, decked, 0.1, "its roll after a second");
}

#[test]
fn a_hull_is_wet_as_high_as_the_water_has_been_and_then_dries() {
    let folder = Folder::new();
    folder.write("shaders/bodies/shapes.wgsl", include_str!("../../shaders/bodies/shapes.wgsl"));
    folder.write("shaders/bodies/box.wgsl", include_str!("../../shaders/bodies/box.wgsl"));
    // A point's X is along the first body's side, and its Z is up that side.
    folder.node(
        "side",
        r#"inputs: [(name: "bodies", type: "Bodies")], outputs: [(name: "value", type: "Float")], body: Function("side.wgsl")"#,
        "import package::bodies::shapes::wetness_at;
        fn out_value(p: Point) -> f32 { return wetness_at(input::bodies::body(0u), vec3f(p.rest, 1.0)); }",
    );
    let mut sea = folder.open(
        "",
        r#""sea": (kind: "gerstner", values: {"count": 1, "amplitude": 0}), "side": (kind: "side", wires: {"bodies": "body.bodies"}),
        "body": (kind: "box", values: {"size": (4, 2, 2), "draft": 1.5}, wires: {"float_on": "sea.waves"}), "none": (kind: "side")"#,
    );
    let wet_height = |sea: &mut Sea, output: &str, x: f32, seconds: f64| {
        let points: Vec<_> = (0..200).map(|index| [x, 0.01 * index as f32 - 0.995]).collect();
        2.0 * mean(&sea.values(output, seconds, &points))
    };
    assert_within(wet_height(&mut sea, "side.value", 0.0, 0.0), 1.5, 0.03, "at rest");
    sea.set("body.draft", 0.5);
    assert_within(wet_height(&mut sea, "side.value", 0.0, 5.0), 0.5 + (-1.0_f64).exp(), 0.04, "drying");
    sea.set("body.draft", 1.2);
    assert_within(wet_height(&mut sea, "side.value", 0.0, 5.1), 1.2, 0.03, "wetted at once");
    sea.set("body.velocity", "2,0,0").ocean.restart(0.0);
    let [stern, bow] = [-2.0, 2.0].map(|x| wet_height(&mut sea, "side.value", x, 0.1));
    assert!(bow > stern + 0.05, "{bow} at the bow and {stern} at the stern");
    assert_eq!(wet_height(&mut sea, "none.value", 0.0, 0.0), 0.0);
}
