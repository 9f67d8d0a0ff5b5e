//! The Wake node, Interaction's `vessels` and the Ship Wake group.

use std::f64::consts::TAU;

use spume_runtime::{Body, BodyShape};

use crate::game::*;
use crate::support::*;

/// A box of 8 m by 2 m with 0.4 m under water, whose waterline is known exactly.
const LENGTH: f32 = 8.0;
const BEAM: f32 = 2.0;
const BARGE: &str = r#""size": (8, 1.2, 2), "position": (0, 0.2, 0)"#;

/// It has been under way for ten minutes at time 0, when its middle is at the origin.
fn barge(speed: f32) -> Sea {
    let nodes = format!(
        r#""barge": (kind: "box", values: {{{BARGE}, "velocity": (4, 0, 0)}}),
        "wake": (kind: "wake", wires: {{"bodies": "barge.bodies"}}, values: {{"lead_in": 600}})"#
    );
    let mut sea = Sea::new("", &nodes);
    restart_at(&mut sea, speed);
    sea
}

fn restart_at(sea: &mut Sea, speed: f32) {
    sea.set("barge.velocity", format!("{speed},0,0")).ocean.restart(0.0);
}

/// `count` points along Z, centred on the track.
fn across(x: f32, width: f32, count: usize) -> Vec<[f32; 2]> {
    (0..count).map(|at| [x, width * ((at as f32 + 0.5) / count as f32 - 0.5)]).collect()
}

#[test]
fn kelvin_waves_have_his_half_angle_and_his_wavelength() {
    let mut sea = barge(2.0);
    for speed in [2.0, 3.0f32] {
        restart_at(&mut sea, speed);
        let mut along_ray = |degrees: f32| {
            let slope = degrees.to_radians().tan();
            let points = Vec::from_iter(line(-70.0, 0.1, 300).iter().map(|&[x, _]| [x, -x * slope]));
            rms(&sea.values("wake.waves", 0.0, &points))
        };
        let angles = Vec::from_iter((20..=64u8).map(|step| 0.5 * f32::from(step)));
        let heights = Vec::from_iter(angles.iter().map(|&angle| along_ray(angle)));
        let highest = heights.iter().position(|&height| height == greatest(&heights)).unwrap();
        eprintln!("at {speed} m/s the waves are highest at {}°", angles[highest]);
        assert!((angles[highest] - 19.47).abs() < 2.0, "the arms lie at {}°", angles[highest]);
        assert!(heights[highest] > 0.005 && heights[heights.len() - 1] < 0.01 * heights[highest]);

        // Astern of the boils, where only the transverse waves are left.
        let behind = sea.values("wake.waves", 0.0, &line(-25.0 * speed - 20.0, 0.02, 1000));
        let crossings = Vec::from_iter((1..1000).filter(|&at| (behind[at] > 0.0) != (behind[at - 1] > 0.0)));
        let wavelength =
            0.04 * (crossings[crossings.len() - 1] - crossings[0]) as f64 / (crossings.len() - 1) as f64;
        assert_within(
            wavelength,
            TAU * f64::from(speed * speed) / GRAVITY,
            0.02,
            "the transverse wavelength",
        );
    }
}

#[test]
fn the_surface_has_the_slopes_and_the_vertical_speed_of_its_own_heights() {
    const STEP: f32 = 0.01;
    let mut sea = barge(3.0);
    // On an arm, clear of the hull and of the wash.
    let points = square([-30.0, 9.0], 6.0, 16);
    let [nx, ny, vy] = sea.columns("wake.waves", ["nx", "ny", "vy"], 0.0, &points);
    let [ahead, behind] =
        [STEP, -STEP].map(|step| sea.values("wake.waves", 0.0, &moved(&points, [step, 0.0])));
    let slopes = combine(&ahead, &behind, |a, b| (a - b) / f64::from(2.0 * STEP));
    assert!(relative_error(&combine(&nx, &ny, |x, y| -x / y), &slopes) < 0.2);
    // The pattern travels with the hull.
    assert!(relative_error(&vy, &Vec::from_iter(slopes.iter().map(|slope| -3.0 * slope))) < 0.2);
}

#[test]
fn the_trail_is_there_a_kilometre_astern_and_there_is_foam_from_1_to_25_metres_a_second() {
    let mut sea = barge(1.0);
    sea.set("wake.lead_in", 1500);
    for speed in [1.0, 6.0, 25.0] {
        restart_at(&mut sea, speed);
        let at_stern = mean(&sea.values("wake.foam", 0.0, &square([-0.5 * LENGTH - 1.0, 0.0], 1.0, 6)));
        assert!(at_stern > 0.35, "at {speed} m/s the wash covers {at_stern}");
        // At 1 m/s that water is 17 minutes old, and only the slick is left.
        let bands = [("wake.slick", 0.4), ("wake.bubbles", 0.05), ("wake.foam", 0.01)];
        for &(output, least) in &bands[..if speed > 1.0 { 3 } else { 1 }] {
            let [on, beside] =
                [0.0, 30.0].map(|z| mean(&sea.values(output, 0.0, &square([-1000.0, z], 6.0, 8))));
            assert!(on > least && beside == 0.0, "{output} at {speed} m/s: {on} and {beside}");
        }
        // It ends at `trail_length`, and nothing lies ahead of the bow.
        assert_eq!(sea.values("wake.slick", 0.0, &[[-2050.0, 0.0], [LENGTH, 0.0]]), [0.0; 2]);
    }
}

#[test]
fn bubbles_spread_as_zilman_found() {
    let mut sea = barge(6.0);
    for astern in [50.0, 250.0, 1000.0f32] {
        let points = Vec::from_iter(
            (-20..20i8).flat_map(|step| across(-astern - 0.5 * (LENGTH + f32::from(step)), 30.0, 150)),
        );
        let bubbles = sea.values("wake.bubbles", 0.0, &points);
        let profile = Vec::from_iter((0..150).map(|at| bubbles.iter().skip(at).step_by(150).sum::<f64>()));
        // The width of a band that held as much, and was all as pale as its middle.
        let width = 30.0 * mean(&profile) / mean(&profile[65..85]);
        assert_within(width, (1.9 * BEAM.powf(0.8) * astern.powf(0.2)).into(), 0.15, "the width");
    }
}

#[test]
fn the_bow_wave_climbs_the_stem_by_a_share_of_the_stagnation_head_and_curls_outwards() {
    let mut sea = barge(1.0);
    sea.set("wake.kelvin_waves", 0);
    for speed in [1.0, 2.0] {
        restart_at(&mut sea, speed);
        let at_stem = mean(&sea.values("wake.waves", 0.0, &across(0.5 * LENGTH, BEAM, 20)));
        let share = at_stem / (f64::from(speed * speed) / (2.0 * GRAVITY));
        assert!((0.5..=1.0).contains(&share), "at {speed} m/s it climbs by {share} of the head");
    }
    let points = across(0.5 * LENGTH - 0.5, 4.0, 80);
    let [dz] = sea.columns("wake.waves", ["dz"], 0.0, &points);
    let outwards = combine(&dz, &exact(&points, |_, z| z.signum()), |dz, side| dz * side);
    assert!(greatest(&outwards[..40]) > 0.05 && greatest(&outwards[40..]) > 0.05);
    assert!(outwards.iter().all(|&metres| metres >= 0.0));

    // Its lip overhangs: some water lies further out than lower water that rests outside it.
    let points = across(0.5 * LENGTH - 0.25, 4.0, 400).split_off(200);
    let [dy, dz] = sea.columns("wake.waves", ["dy", "dz"], 0.0, &points);
    let aside = combine(&dz, &exact(&points, |_, z| z), |dz, z| z + dz);
    let overhangs = (0..200).flat_map(|lip| (lip..200).map(move |foot| (lip, foot)));
    let overhangs =
        overhangs.filter(|&(lip, foot)| dy[lip] > dy[foot]).map(|(lip, foot)| aside[lip] - aside[foot]);
    let overhang = greatest(&Vec::from_iter(overhangs));
    assert!(overhang > 0.1 * greatest(&dy), "it overhangs by {overhang} m, and is {} m high", greatest(&dy));
}

#[test]
fn two_boats_each_leave_a_trail_that_follows_its_turns() {
    const RADIUS: f32 = 20.0;
    // A circle at 10 m/s, anticlockwise from +X, and a straight line that crosses it.
    let nodes = format!(
        r#""place": (kind: "expression", values: {{"result": "vec3", "code": "vec3f(20.0 * cos(0.5 * seconds()), 0.2, 20.0 * sin(0.5 * seconds()))"}}),
        "heading": (kind: "expression", values: {{"result": "vec3", "code": "vec3f(90.0 + degrees(0.5 * seconds()), 0.0, 0.0)"}}),
        "circling": (kind: "box", values: {{"size": (4, 1.2, 1.5)}}, wires: {{"position": "place.value", "rotation": "heading.value"}}),
        "pier": (kind: "box", values: {{"size": (6, 4, 3), "position": (-5, 0, 10)}}, wires: {{"bodies": "circling.bodies"}}),
        "barge": (kind: "box", values: {{{BARGE}, "velocity": (0, 0, -8), "rotation": (-90, 0, 0)}}, wires: {{"bodies": "pier.bodies"}}),
        "wake": (kind: "wake", wires: {{"bodies": "barge.bodies"}})"#
    );
    let mut sea = Sea::new("", &nodes);
    let mut slick = |points: &[[f32; 2]]| sea.values("wake.slick", 8.0, points);
    let arc = |radius: f32, angles: [f32; 2]| {
        let along = (0..40u8).map(|step| angles[0] + (angles[1] - angles[0]) * f32::from(step) / 39.0);
        Vec::from_iter(along.map(|angle| [radius * angle.cos(), radius * angle.sin()]))
    };
    assert!(slick(&arc(RADIUS, [0.5, 3.7])).iter().all(|&value| value > 0.9), "it has no gap");
    let clear = [
        arc(RADIUS - 6.0, [0.0, 4.0]),
        arc(RADIUS + 6.0, [0.0, 4.0]),
        arc(RADIUS, [5.2, 6.2]),
        square([-5.0, 10.0], 5.0, 6),
    ];
    assert_eq!(greatest(&slick(&clear.concat())), 0.0);
    assert!(slick(&moved(&across(0.0, 40.0, 40), [0.0, -32.0])).iter().all(|&value| value > 0.9));
}

#[test]
fn wash_follows_thrust_and_not_speed() {
    // Each passes the origin at 3 m/s after 3 s. The last slows faster than its drag would slow it.
    let nodes = r#""place": (kind: "expression", values: {"result": "vec3", "a": 0.0, "code": "vec3f((3.0 + 0.5 * a * (seconds() - 3.0)) * (seconds() - 3.0), 0.2, 0.0)"}),
        "barge": (kind: "box", values: {"size": (8, 1.2, 2)}, wires: {"position": "place.value"}),
        "wake": (kind: "wake", wires: {"bodies": "barge.bodies"})"#;
    let mut sea = Sea::new("", nodes);
    let mut wash = |acceleration: f32, propeller: f32| {
        sea.set("place.a", acceleration).set("wake.propeller", propeller).ocean.restart(0.0);
        mean(&sea.values("wake.foam", 3.0, &square([-0.5 * LENGTH - 0.5, 0.0], 0.8, 6)))
    };
    let [speeding, steady, coasting, towed] =
        [wash(0.5, 1.0), wash(0.0, 1.0), wash(-0.5, 1.0), wash(0.0, 0.0)];
    eprintln!("{speeding} {steady} {coasting} {towed}");
    assert!(speeding > 1.1 * steady && steady > 1.3 * coasting && steady > 1.3 * towed && towed > 0.1);
}

#[test]
fn a_slick_calms_short_waves_and_leaves_long_ones() {
    let nodes = format!(
        r#""sea": (kind: "gerstner", values: {{"count": 1, "amplitude": 0.01, "wavelength": 0.6}}),
        "barge": (kind: "box", values: {{{BARGE}, "velocity": (7, 0, 0)}}),
        "wake": (kind: "wake", wires: {{"waves": "sea.waves", "bodies": "barge.bodies"}}, values: {{"lead_in": 100, "kelvin_waves": 0}})"#
    );
    let mut sea = Sea::new("", &nodes);
    let mut kept = |wavelength: f32, z: f32| {
        let points = moved(&line(-500.0, wavelength / 16.0, 32), [0.0, z]);
        sea.set("sea.wavelength", wavelength);
        rms(&sea.values("wake.waves", 0.0, &points)) / rms(&sea.values("sea.waves", 0.0, &points))
    };
    assert!(kept(0.6, 0.0) < 0.2 && kept(20.0, 0.0) > 0.95 && kept(0.6, 40.0) == 1.0);
}

#[test]
fn a_games_boat_gets_the_same_wake_as_indices_shift_and_none_across_a_jump() {
    let points = square([0.0; 2], 24.0, 48);
    let mut sea = barge(4.0);
    sea.set("wake.lead_in", 0).ocean.restart(0.0);

    let folder = Folder::new();
    folder.graph(
        "",
        r#""game": (kind: "host_bodies"), "wake": (kind: "wake", wires: {"bodies": "game.bodies"})"#,
    );
    let mut game = Gpu::new().play(&folder.export("--output wake.waves --output wake.foam"));
    let barge_at = |x: f32| Body {
        velocity: [4.0, 0.0, 0.0],
        ..Body::new(BodyShape::Box { size: [LENGTH, 1.2, BEAM] }, [x, 0.2, 0.0])
    };
    let ball =
        Body { velocity: [0.0, 0.0, 3.0], ..Body::new(BodyShape::Sphere { radius: 0.7 }, [0.0, 0.0, 80.0]) };
    let play = |game: &mut Game, frames: std::ops::RangeInclusive<u8>, jump: f32| {
        for frame in frames {
            let seconds = f64::from(frame) / 30.0;
            let bodies = [ball, barge_at(4.0 * seconds as f32 + jump)];
            // The ball comes and goes ahead of it in the list.
            game.player.set_bodies(seconds, &bodies[usize::from(frame / 10 % 2)..]).unwrap();
            game.run(|player, encoder| player.encode(encoder, seconds)).unwrap();
        }
    };
    play(&mut game, 0..=75, 0.0);
    for output in ["wake.waves", "wake.foam"] {
        let error = relative_error(&game.values(output, &points), &sea.values(output, 2.5, &points));
        assert!(error < 0.01, "{output} is off by {error}");
    }
    play(&mut game, 76..=135, 100.0);
    let [old, gap, new] =
        [6.0, 60.0, 113.5].map(|x| mean(&game.values("wake.foam", &square([x, 0.0], 1.0, 6))));
    assert!(old > 0.2 && gap == 0.0 && new > 0.5, "{old} {gap} {new}");
}

/// A 5 m boat on flat water, in a window that follows it.
fn solved_wake(boat: &str, values: &str) -> String {
    format!(
        r#""flat": (kind: "gerstner", values: {{"amplitude": 0}}), "boat": ({boat}, wires: {{"float_on": "flat.waves"}}),
        "wake": (kind: "interaction", wires: {{"bodies": "boat.bodies"}}, values: {{"follow": "body", "vessels": true, {values}}})"#
    )
}

#[test]
fn a_vessels_foam_has_the_same_area_in_any_window_and_is_there_at_any_speed() {
    let mut sea = Sea::new(
        "",
        &solved_wake(r#"kind: "boat", values: {"velocity": (8, 0, 0)}"#, r#""resolution": 128"#),
    );
    // The square metres that are over some coverage, after a second.
    let mut area = |speed: f32, size: f32, coverage: f64| {
        sea.set("boat.velocity", format!("{speed},0,0")).set("wake.size", size).ocean.restart(0.0);
        let foam = sea.values("wake.foam", 1.0, &square([speed - 5.0, 0.0], 20.0, 80));
        foam.iter().filter(|&&value| value > coverage).count() as f64 / 16.0
    };
    let areas = [64.0, 128.0, 256.0].map(|size| area(8.0, size, 0.5));
    eprintln!("{areas:?} m²");
    // The boat has swept a strip 8 m longer than itself, and 1.9 m wide.
    assert!(areas[0] > 12.0 * 1.9);
    for other in &areas[1..] {
        assert_within(*other, areas[0], 0.25, "the area of foam");
    }
    assert!(area(1.0, 64.0, 0.25) > 8.0 && area(25.0, 64.0, 0.5) > 20.0);
}

#[test]
fn a_hull_at_rest_in_a_swell_makes_small_ripples_and_no_foam() {
    let nodes = r#""sea": (kind: "gerstner", values: {"count": 4, "amplitude": 0.25, "wavelength": 18.0, "direction": 30.0}),
        "ship": (kind: "boat", wires: {"float_on": "sea.waves"}, values: {"size": (30, 6, 7), "draft": 1.8}),
        "wake": (kind: "interaction", wires: {"waves": "sea.waves", "bodies": "ship.bodies"},
            values: {"vessels": true, "size": 96, "resolution": 64, "damping": 0.03})"#;
    let mut sea = Sea::new("", nodes);
    let points = square([0.0; 2], 50.0, 40);
    let [swell, ripples, foam] =
        ["sea.waves", "wake.height", "wake.foam"].map(|output| sea.values(output, 8.0, &points));
    let highest = greatest(&Vec::from_iter(ripples.iter().map(|height| height.abs())));
    eprintln!("ripples of {highest} m on a swell of {} m", greatest(&swell));
    assert!(highest > 1e-4 && highest < 0.2 * greatest(&swell));
    assert_eq!(greatest(&foam), 0.0);
}

/// An OBJ of a tub 5 m by 1 m by 2 m: decked over, or open with walls 8 cm thick.
fn tub(is_open: bool) -> String {
    let shell = |wall: f32| {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0f32)];
        let level = |y: f32| {
            corners.map(|(x, z)| format!("v {} {y} {}\n", x * (2.5 - wall), z * (1.0 - wall))).concat()
        };
        level(wall) + &level(1.0)
    };
    let outside = shell(0.0) + "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";
    let inside = "f 12 11 10 9\nf 10 14 13 9\nf 11 15 14 10\nf 12 16 15 11\nf 9 13 16 12\n";
    let rim = "f 5 13 14 6\nf 6 14 15 7\nf 7 15 16 8\nf 8 16 13 5\n";
    if is_open { outside + &shell(0.08) + inside + rim } else { outside + "f 8 7 6 5\n" }
}

#[test]
fn an_open_hull_makes_the_waves_of_a_decked_one() {
    let boat = r#"kind: "mesh", values: {"file": "tub.obj", "velocity": (4, 0, 0)}"#;
    let [plain, decked, open] = [(false, false), (false, true), (true, true)].map(|(is_open, vessels)| {
        let folder = Folder::new();
        folder.write("tub.obj", tub(is_open));
        folder.graph("", &solved_wake(boat, r#""size": 32, "resolution": 64"#));
        let sample = "sample graph.ron wake.height --time 2 --region=0,-8,16,8 --size 32x32";
        let table = folder.run(&format!("{sample} --set wake.vessels={vessels}")).succeeds();
        Vec::from_iter(
            table.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse::<f64>().unwrap()),
        )
    });
    let troughs = [&plain, &decked, &open].map(|heights| heights.iter().copied().fold(0.0, f64::min));
    assert_all_near(&troughs, &[-0.533; 3], 0.01, "the troughs, with and without `vessels`");
    assert!(rms(&decked) > 0.03 && relative_error(&open, &decked) < 0.05);
}

#[test]
fn the_group_follows_the_boat_and_not_the_pier_and_throws_spray_outwards() {
    let nodes = r#""flat": (kind: "gerstner", values: {"amplitude": 0}),
        "boat": (kind: "boat", wires: {"float_on": "flat.waves"}, values: {"position": (300, 0, 0), "velocity": (10, 0, 0)}),
        "pier": (kind: "box", wires: {"bodies": "boat.bodies"}, values: {"size": (40, 4, 3)}),
        "wake": (kind: "ship_wake", wires: {"bodies": "pier.bodies"}, values: {"resolution": 64, "max_particles": 50000})"#;
    let mut sea = Sea::new("", nodes);
    let spray = Vec::from_iter(sea.items("wake.particles", 1.0).into_iter().filter(|drop| drop.tier == 0));
    assert!(spray.len() > 1000 && spray.iter().all(|drop| (drop.at.x - 305.0).abs() < 10.0));
    let outwards = mean(&Vec::from_iter(spray.iter().map(|drop| drop.velocity.z * drop.at.z.signum())));
    assert!(outwards > 1.0, "it leaves at {outwards} m/s");
    assert!(mean(&sea.values("wake.foam", 1.0, &square([307.0, 0.0], 1.0, 6))) > 0.6);
    assert_eq!(greatest(&sea.values("wake.foam", 1.0, &square([0.0; 2], 50.0, 30))), 0.0);
}

#[test]
fn a_bow_that_slams_throws_spray_higher_than_one_in_calm_water() {
    let nodes = format!(
        r#""sea": (kind: "gerstner", values: {{"count": 1, "amplitude": 0.0, "wavelength": 12.0, "direction": 180.0}}),
        "barge": (kind: "box", values: {{{BARGE}, "velocity": (2, 0, 0)}}),
        "wake": (kind: "wake", wires: {{"waves": "sea.waves", "bodies": "barge.bodies"}}, values: {{"lead_in": 10}})"#
    );
    let mut sea = Sea::new("", &nodes);
    let [calm, head_sea] = [0.0, 0.3].map(|amplitude| {
        sea.set("sea.amplitude", amplitude).ocean.restart(0.0);
        let highest = |step: u8| {
            let points = square([0.5 * LENGTH + 0.4 * f32::from(step), 0.0], 4.0, 40);
            greatest(&sea.values("wake.splash", 0.2 * f64::from(step), &points))
        };
        Vec::from_iter((1..12).map(highest))
    });
    let least = head_sea.iter().copied().fold(f64::MAX, f64::min);
    assert!(
        greatest(&head_sea) > 4.0 * greatest(&calm) && least < 0.3 * greatest(&head_sea),
        "{calm:?} {head_sea:?}"
    );
}
