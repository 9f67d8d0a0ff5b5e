//! Breakers, bodies in the flow, the Surf group, and what a dispersive Shallow Water survives.

use crate::flume::*;
use crate::shallow_water::WALLS;
use crate::support::*;

const ROCKS: &str =
    "-3.0 + 5.0 * step(0.6, fract(43.7 * sin(dot(floor(p.world.xz / 3.0), vec2f(12.9, 78.2)))))";
const BASIN: Tank = Tank { cell: 1.0, columns: 24, rows: 16 };

fn top_speed(sea: &mut Sea, seconds: f64, points: &[[f32; 2]]) -> f64 {
    let [x, z] = sea.columns("water.velocity", ["value_0", "value_1"], seconds, points);
    assert!(x.iter().chain(&z).all(|speed| speed.is_finite()));
    greatest(&combine(&x, &z, f64::hypot))
}

fn block(position: &str, size: &str, velocity: &str) -> String {
    format!(
        r#""block": (kind: "box", values: {{"position": ({position}), "size": ({size}), "velocity": ({velocity})}}),"#
    )
}

const WITH_BLOCK: &str = r#""bodies": "block.bodies""#;

fn lake_at_rest(seconds: f64) {
    let mut sea = BASIN.open(
        ROCKS,
        &block("12, 0, 0", "5, 2, 3", "0, 0, 0"),
        WITH_BLOCK,
        r#""edge_x_max": "wall", "max_substeps": 1"#,
    );
    let speed = top_speed(&mut sea, seconds, &BASIN.cells());
    let mut table = Table::default();
    table.row(
        &format!("A lake at rest round rocks and a hull, after {seconds} s"),
        format!("{speed:.0e} m/s"),
        "1e-4 m/s",
        speed < 1e-4,
    );
    table.assert_met();
}

#[test]
fn a_lake_stays_at_rest_round_rocks_and_a_hull() {
    lake_at_rest(5.0);
}

fn closed_basin(seconds: f64) {
    let values = format!(r#"{WALLS} "max_substeps": 2"#);
    let mut sea = BASIN.open(
        ROCKS,
        &formula("hump", "0.5 * cos(0.3 * p.world.x)"),
        r#""initial_level": "hump.value""#,
        &values,
    );
    let (cells, mut volumes, mut energies) = (BASIN.cells(), Vec::new(), Vec::new());
    let bed = sea.values("bed.value", 0.0, &cells);
    for step in 0..=5 {
        let time = seconds * f64::from(step) / 5.0;
        let depths = sea.values("water.depth", time, &cells);
        let [x, z] = sea.columns("water.velocity", ["value_0", "value_1"], time, &cells);
        let potential =
            combine(&depths, &bed, |h, bed| 0.5 * GRAVITY * ((h + bed).powi(2) - bed.max(0.0).powi(2)));
        let kinetic = combine(&depths, &combine(&x, &z, f64::hypot), |h, speed| 0.5 * h * speed * speed);
        volumes.push(mean(&depths));
        energies.push(mean(&potential) + mean(&kinetic));
    }
    let (mut table, drift) = (Table::default(), (volumes[5] / volumes[0] - 1.0).abs());
    table.row(
        &format!("Volume lost in a closed basin in {seconds} s"),
        format!("{drift:.0e}"),
        "1e-5",
        drift < 1e-5,
    );
    let gain =
        greatest(&energies.windows(2).map(|pair| (pair[1] - pair[0]) / energies[0]).collect::<Vec<_>>());
    table.row("The most energy that it gained between readings", format!("{gain:.0e}"), "None", gain < 1e-6);
    table.assert_met();
}

#[test]
fn a_closed_basin_keeps_its_water_and_only_loses_energy() {
    closed_basin(10.0);
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_ten_minutes_of_a_lake_and_a_basin() {
    lake_at_rest(600.0);
    closed_basin(600.0);
}

fn bad_input(seconds: f64) {
    let sea = |amplitude: f64| {
        format!(
            r#""sea": (kind: "gerstner", values: {{"count": 6, "wavelength": 20, "amplitude": {amplitude}}}),"#
        )
    };
    let holes = "select(-2.0, sqrt(-1.0 - p.world.x), fract(0.37 * p.world.x + 0.21 * p.world.z) < 0.2) - 300.0 * f32(distance(p.world.xz, vec2f(15.0, 2.0)) < 1.5)";
    let tide = formula("tide", &format!("-4.0 * sin(min(seconds() * {:?}, 3.14))", 4.0 / seconds));
    let cases = [
        ("A cliff", "select(-4.0, 200.0, p.world.x > 15.0)", sea(0.8), ""),
        ("A bed with holes", holes, sea(0.4), ""),
        ("A sea too high for the depth", "-1.0", sea(6.0), ""),
        ("A tide that dries the grid", "-2.0", sea(0.3) + &tide, r#""edge_level": "tide.value""#),
        (
            "A body dropped into the band",
            "-3.0",
            sea(0.4) + &block("3, 8, 0", "5, 12, 5", "0, -6, 0"),
            WITH_BLOCK,
        ),
        ("A rough sea over rocks", ROCKS, sea(0.7), ""),
    ];
    let mut table = Table::default();
    for (case, bed, nodes, wires) in cases {
        let mut sea = BASIN.open(
            bed,
            &nodes,
            &format!(r#""waves": "sea.waves", {wires}"#),
            r#""max_substeps": 2, "blend_width": 6"#,
        );
        let mut fastest = 0.0;
        for step in 1..=10 {
            let time = seconds * f64::from(step) / 10.0;
            let shown = sea.columns("water.waves", ["dx", "dy", "ny"], time, &BASIN.cells());
            assert!(shown.concat().iter().all(|value| value.is_finite()), "{case}");
            fastest = top_speed(&mut sea, time, &BASIN.cells()).max(fastest);
        }
        // The solver clamps at 200 m/s, so a blow-up would still be finite.
        table.row(
            &format!("{case}: top speed in {seconds} s"),
            format!("{fastest:.1} m/s"),
            "25 m/s",
            fastest < 25.0,
        );
    }
    table.assert_met();
}

#[test]
fn cliffs_holes_high_seas_tides_and_falling_bodies_stay_finite() {
    bad_input(4.0);
}

#[test]
#[ignore = "scripts/validate-surf runs it"]
fn validation_ten_minutes_of_bad_input() {
    bad_input(600.0);
}

#[test]
fn a_body_that_moves_pushes_the_water_aside_and_loses_none() {
    for dispersion in [false, true] {
        let values = format!(r#"{WALLS} "max_substeps": 2"#);
        let mut sea = BASIN.open("-2.0", &block("6, 0, 0", "4, 8, 6", "1.5, 0, 0"), WITH_BLOCK, &values);
        sea.set("water.dispersion", dispersion);
        let before = sea.values("water.depth", 0.0, &BASIN.cells());
        assert_within(mean(&before), 2.0 * (1.0 - 24.0 / 384.0), 1e-4, "the water round it");
        let ends = [BASIN.snap(11.5, 0.0), BASIN.snap(5.5, 0.0)];
        let [ahead, behind] = sea.values("water.depth", 1.5, &ends)[..] else { unreachable!() };
        assert!(ahead > 2.1 && behind < 1.9, "{ahead} m ahead of it and {behind} m behind");
        let after = sea.values("water.depth", 6.0, &BASIN.cells());
        assert_within(mean(&after), mean(&before), 1e-5, "the water afterwards");
        let places = [BASIN.snap(14.5, 0.0), BASIN.snap(6.0, 0.0), BASIN.snap(6.0, 5.0)];
        let [inside, where_it_was, beside_that] = sea.values("water.depth", 6.0, &places)[..] else {
            unreachable!()
        };
        assert!(inside < 0.01, "{inside} m inside it");
        assert_within(where_it_was, beside_that, 0.1, "the depth where it was");
    }
}

#[test]
fn a_floating_body_displaces_its_draft() {
    let mut sea = BASIN.open("-2.0", &block("12, 0.25, 0", "4, 2, 6", "0, 0, 0"), WITH_BLOCK, WALLS);
    assert_all_near(&sea.values("water.depth", 0.5, &[BASIN.snap(12.0, 0.0)]), &[1.25], 1e-3, "under it");
    assert_all_near(&sea.values("water.waves", 0.5, &BASIN.cells()), &[0.0; 384], 1e-4, "the surface");
}

#[test]
fn a_wall_on_a_footing_lets_nothing_through() {
    let footing = r#""block": (kind: "box", wires: {"bodies": "wall.bodies"}, values: {"position": (12, -3, 0), "size": (6, 2, 6)}),"#;
    let nodes = block("12, 0, 0", "2, 4, 6", "0, 0, 0").replace("block", "wall") + footing;
    let places = [BASIN.snap(12.0, 0.0), BASIN.snap(14.0, 0.0)];
    let depths = BASIN.open("-4.0", &nodes, WITH_BLOCK, WALLS).values("water.depth", 0.0, &places);
    assert_all_near(&depths, &[0.0, 2.0], 1e-4, "at the wall, and on the footing");
}

#[test]
fn dispersion_leaves_a_rivers_outlet_as_it_was() {
    let river = format!(r#"{SIDE_WALLS} "edge_x_min": "inflow", "initial_level": 6, "max_substeps": 1"#);
    let tank = Tank::flume(30.0, 1.0);
    let mut sea = tank.open("5.0", "", "", &river);
    let dispersive = sea.values("water.depth", 10.0, &tank.cells());
    sea.set("water.dispersion", false).ocean.restart(0.0);
    assert_all_near(&dispersive, &sea.values("water.depth", 10.0, &tank.cells()), 0.1, "depths");
}

#[test]
fn a_swell_that_carries_a_tide_comes_in_at_its_height() {
    let (wave, tank) = (Wave::of_length(12.0, 1.0), Tank::flume(48.0, 0.6));
    let nodes = wave.node(0.05, 0.0).replace("sea", "swell")
        + r#""tide": (kind: "height_waves", values: {"height": 0.5}),
        "sea": (kind: "add_waves", wires: {"a": "swell.waves", "b": "tide.waves"}),"#;
    let values = format!(r#"{SIDE_WALLS} "initial_waves": true"#);
    let mut sea = tank.driven(&format!("{:?}", 0.5 - wave.depth), wave, &nodes, &values);
    let record = Record::of(&mut sea, &tank.row(12.0, 24.0, 0.0), 3.0 * wave.period(), wave.period(), 12);
    assert_within(mean_size(&record.amplitudes(wave.omega)), 0.05, 0.05, "the swell");
    assert_within(mean(&record.levels.concat()), 0.5, 0.01, "the tide");
}

#[test]
fn a_rock_behind_a_breaker_is_not_taken_for_its_crest() {
    let (wave, tank) = (Wave::of_period(6.0, 3.0), Tank::basin(64.0, 8.0, 1.0));
    let [low, high] = [4.0, 30.0].map(|rock| {
        let bed = format!("select(clamp(0.1 * (p.world.x - 62.0), -3.0, -0.8), {rock:?}, all(abs(p.world.xz - vec2f(50.0, 0.0)) < vec2f(1.0)))");
        let values = format!(r#"{SIDE_WALLS} {END_WALL} "initial_waves": true"#);
        let mut sea = tank.driven(&bed, wave, &wave.node(0.7, 0.0), &values);
        let beside = [tank.row(52.0, 60.0, 0.0), tank.row(46.0, 60.0, 2.0)].concat();
        (0..40).flat_map(|step| sea.values("water.splash", 6.0 + 0.15 * f64::from(step), &beside)).collect::<Vec<_>>()
    });
    assert!(greatest(&low) > 0.1);
    assert_within(greatest(&high), greatest(&low), 0.1, "the highest splash");
}

#[test]
fn a_pier_turns_a_river_and_collects_foam() {
    let river = format!(
        r#"{SIDE_WALLS} "edge_x_min": "inflow", "inflow": 2, "initial_velocity": (1, 0), "compression_gain": 0, "shallow_gain": 0, "max_substeps": 1"#
    );
    // It is thinner than a cell, and lies between two columns of them.
    let mut sea = BASIN.open("-2.0", &block("10, 0, 0", "0.05, 8, 6", "0, 0, 0"), WITH_BLOCK, &river);
    sea.set("water.dispersion", false);
    let places = [BASIN.snap(11.5, 0.0), BASIN.snap(10.0, 5.5), BASIN.snap(8.5, 2.5), BASIN.snap(2.0, 0.0)];
    let [along, across] = sea.columns("water.velocity", ["value_0", "value_1"], 5.0, &places);
    assert!(along[0].abs() < 0.2 && along[1] > 1.2 && across[2] > 0.3, "{along:?} and {across:?}");
    let foam = sea.values("water.foam", 5.0, &places);
    assert!(foam[2] > 0.1 && foam[3] < 0.01, "{foam:?}");
}

#[test]
fn an_open_edge_lets_no_waves_into_the_lee_of_a_breakwater_that_crosses_it() {
    let wave = Wave::of_length(12.0, 1.0);
    let tank = Tank::basin(48.0, 6.0, 1.0);
    let bed = format!("select({:?}, 2.0, abs(p.world.x - 20.5) < 0.4)", -wave.depth);
    let mut sea = tank.driven(&bed, wave, &wave.node(0.05, 0.0), END_WALL);
    let heights =
        Record::of(&mut sea, &tank.row(12.0, 48.0, 0.0), 6.0 * wave.period(), wave.period(), 12).heights();
    assert!(greatest(&heights[..8]) > 0.1 && greatest(&heights[9..]) < 1e-3, "{heights:?}");
}

/// What happens over one period along a line across the surf.
#[derive(Debug, Default)]
struct Breakers {
    /// The furthest that any water lies ahead of water which rests ahead of it, in metres.
    overhang: f64,
    /// The foam on the face under such a lip when that has grown to a metre, and the most anywhere.
    foam_under_lip: Option<f64>,
    foam: f64,
    /// How many times such a lip grows.
    lips: usize,
    splash: f64,
}

fn breakers(sea: &mut Sea, points: &[[f32; 2]], start: f64, period: f64) -> Breakers {
    let mut found = Breakers::default();
    let mut last_overhang = f64::MAX;
    for step in 0..=60 {
        let time = start + period * f64::from(step) / 60.0;
        let [forward] = sea.columns("water.waves", ["dx"], time, points);
        let places = combine(&forward, &exact(points, |x, _| x), |dx, x| x + dx);
        let foam = sea.values("water.foam", time, points);
        let mut furthest = f64::MIN;
        let behind_tip: Vec<_> = places
            .iter()
            .map(|&place| {
                furthest = furthest.max(place);
                furthest - place
            })
            .collect();
        let overhang = greatest(&behind_tip);
        if overhang > 1.0 && last_overhang <= 1.0 {
            found.lips += 1;
            found.foam_under_lip = behind_tip.iter().position(|&own| own == overhang).map(|at| foam[at]);
        }
        last_overhang = overhang;
        found.overhang = found.overhang.max(overhang);
        found.foam = found.foam.max(greatest(&foam));
        found.splash = found.splash.max(greatest(&sea.values("water.splash", time, points)));
    }
    found
}

/// Both take the bed's slope. `lean` is the overhang that there is with no lip.
fn assert_slope_decides(on_slope: impl Fn(f64) -> Breakers, lean: impl Fn(f64) -> f64) {
    let [steep, gentle] = [1.0 / 9.0, 1.0 / 45.0];
    let [plunging, spilling] = [steep, gentle].map(on_slope);
    assert!(plunging.overhang > lean(steep) + 1.0 && plunging.foam > 0.7, "{plunging:?}");
    assert!(plunging.lips == 1 && plunging.foam_under_lip.is_some_and(|foam| foam < 0.2), "{plunging:?}");
    assert!(spilling.overhang == lean(gentle) && spilling.foam > 0.7, "{spilling:?}");
    assert!(
        plunging.splash > 2.0 * spilling.splash && spilling.splash > 0.1,
        "{plunging:?} and {spilling:?}"
    );
}

#[test]
fn a_simulated_wave_throws_a_clear_lip_on_a_steep_bed_and_spills_on_a_gentle_one() {
    assert_slope_decides(
        |slope| {
            let wave = Wave::of_period(9.0, 5.0);
            let shore = wave.length() + 5.0 / slope;
            let bed = format!("clamp({slope:?} * (p.world.x - {shore:?}), -5.0, -0.8)");
            let values = format!(r#"{SIDE_WALLS} "initial_waves": true, "foam_decay": 1.5"#);
            let mut sea =
                Tank::flume(shore + wave.length(), 0.7).driven(&bed, wave, &wave.node(0.8, 0.0), &values);
            let start = shore - 4.5 / slope;
            let found = breakers(
                &mut sea,
                &line(start as f32, 0.1, (10.0 * (shore - start)) as usize),
                14.0,
                wave.period(),
            );
            let marks = sea.values("water.breaking", 23.0, &line(0.0, 0.5, 2 * shore as usize));
            assert!(greatest(&marks[..2 * wave.length() as usize]) == 0.0 && greatest(&marks) <= 1.0);
            found
        },
        |_| 0.0,
    );
}

#[test]
fn so_does_a_breaker_profile_once_its_lip_is_on() {
    let painted = |slope: f64, lip: u32| {
        let nodes = formula("bed", &format!("{slope:?} * p.world.x"))
            + r#""water": (kind: "breaker_profile", wires: {"bed": "bed.value"}, values: {"strength": 1.5, "period": 9,
                "variation": 0, "directionality": 0, "surf_width": 300, "size": 400, "resolution": 256, "foam_width": 0})"#;
        let start = -4.0 / slope;
        breakers(
            Sea::new("", &nodes).set("water.lip", lip),
            &line(start as f32, 0.1, (-8.5 * start) as usize),
            0.0,
            9.0,
        )
    };
    assert_slope_decides(|slope| painted(slope, 1), |slope| painted(slope, 0).overhang);
}

#[test]
fn whitewater_throws_spray_as_high_as_the_splash_and_only_there() {
    let nodes = formula("splash", "2.0 * f32(length(p.world.xz) < 1.0)")
        + r#""flat": (kind: "gerstner", values: {"amplitude": 0}),
        "white": (kind: "whitewater", wires: {"waves": "flat.waves", "splash": "splash.value"},
            values: {"size": 16, "resolution": 32, "max_particles": 100000, "spray_drag": 0})"#;
    let particles = Sea::new("", &nodes).items("white.particles", 1.0);
    let top = greatest(&particles.iter().map(|particle| particle.at.y).collect::<Vec<_>>());
    assert!((1.8..3.0).contains(&top), "{top}");
    assert!(particles.iter().all(|particle| particle.at.x.hypot(particle.at.z) < 3.5));
}

#[test]
fn a_gerstner_wave_travels_at_its_speed_in_its_depth() {
    let wave = Wave::of_length(30.0, 0.7);
    let heights = Sea::new("", &wave.node(0.5, 0.0)).values("sea.waves", 3.0, &line(0.0, 1.0, 30));
    assert_all_near(
        &heights,
        &exact(&line(0.0, 1.0, 30), |x, _| 0.5 * (wave.k * x - 3.0 * wave.omega).cos()),
        1e-4,
        "heights",
    );
}

#[test]
fn the_sea_state_is_that_of_the_waves_in_the_deepest_water_round_the_area() {
    let wave = Wave::of_period(7.0, 12.0);
    let nodes = wave.node(0.5, 0.0)
        + &formula("bed", "max(0.1 * p.world.x, -4.0)")
        + r#""state": (kind: "sea_state", wires: {"waves": "sea.waves", "bed": "bed.value"})"#;
    let mut sea = Sea::new("", &nodes);
    for (output, expected) in
        [("height", 2f64.sqrt()), ("period", 7.0), ("wavelength", wave.at_depth(4.0).length())]
    {
        assert_within(sea.values(&format!("state.{output}"), 1.0, ORIGIN)[0], expected, 1e-3, output);
    }
}

#[test]
fn the_surf_group_breaks_a_sea_on_a_beach_with_nothing_tuned_and_says_when_its_grid_is_too_coarse() {
    let folder = Folder::new();
    let nodes = formula("bed", "max(0.07 * (p.world.x - 28.0), -3.0)")
        + r#""sea": (kind: "gerstner", values: {"count": 1, "wavelength": 25, "amplitude": 0.4}),
        "surf": (kind: "surf", wires: {"waves": "sea.waves", "bed": "bed.value"}, values: {"size": (80, 24), "resolution": 80, "max_substeps": 2})"#;
    let (mut sea, shore) = (folder.open("", &nodes), line(-10.0, 1.0, 45));
    let foam = sea.values("surf.foam", 12.0, &shore);
    assert!(greatest(&foam[..12]) < 0.02 && greatest(&foam[22..]) > 0.5, "{foam:?}");
    assert_eq!(sea.values("surf.wetness", 12.0, &[[27.0, 0.0], [38.0, 0.0]]), [1.0, 0.0]);

    let run = |flags: &str| folder.run(&format!("sample graph.ron surf.foam --time 0.1 {flags}"));
    assert_eq!(run("").errors, "");
    run("--set surf.resolution=24").fails(0, &["too coarse", "raise the resolution"]);
    run("--set surf.size=12,12 --set sea.amplitude=0.1").fails(0, &["raise max_substeps"]);
}
