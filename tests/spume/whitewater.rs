//! Whitewater's emission, tiers and collisions, on liquids that the tests write as caches.

use crate::bodies::cube_obj;
use crate::caches::{Drops, write_drops};
use crate::support::*;

const SPRAY: usize = 0;
const FOAM: usize = 1;
const BUBBLE: usize = 2;

fn noise(index: usize) -> DVec3 {
    DVec3::from_array(
        [12.9898, 78.233, 37.719]
            .map(|step| ((index as f64 * step).sin() * 43758.5453).rem_euclid(1.0) - 0.5),
    )
}

/// A cube of particles about the origin.
fn block(side: usize, spacing: f64, velocity: impl Fn(usize) -> DVec3) -> Drops {
    let site = |index: usize| {
        dvec3((index % side) as f64, (index / side % side) as f64, (index / side / side) as f64)
    };
    (0..side.pow(3))
        .map(|index| {
            [spacing * (site(index) - (side - 1) as f64 / 2.0 + 0.05 * noise(index)), velocity(index)]
        })
        .collect()
}

/// A liquid of one frame a tick, the last of which holds.
fn whitewater(folder: &Folder, frames: &[Drops], others: &str, values: &str) -> Sea {
    frames
        .iter()
        .enumerate()
        .for_each(|(number, drops)| write_drops(folder, &format!("f{number}.ply"), drops));
    let bodies = if others.is_empty() { "" } else { r#""bodies": "body.bodies""# };
    let nodes = format!(
        r#"{others} "liquid": (kind: "liquid_cache", values: {{"file": "f#.ply", "fps": 60}}),
        "white": (kind: "whitewater", wires: {{"liquid": "liquid.liquid", {bodies}}}, values: {{"max_particles": 50000, "resolution": 32, {values}}})"#
    );
    folder.open("", &nodes)
}

/// A knot that seethes for the first tick and is then replaced. A far particle keeps the floor out of the way.
fn burst(folder: &Folder, velocity: DVec3, mut after: Drops, others: &str, values: &str) -> Sea {
    let knot = block(3, 0.04, |index| velocity + 8.0 * noise(index + 1));
    after.push([dvec3(0.0, -500.0, 0.0), DVec3::ZERO]);
    whitewater(folder, &[knot.clone(), knot, after], others, values)
}

/// Neighbours, trapped air, wave crest, and the rates from the two (Ihmsen et al. 2012), by brute force.
fn plain_potentials(drops: &Drops) -> Vec<[f64; 5]> {
    let near = |i: usize| {
        let others = (0..drops.len()).filter(move |&j| j != i).map(move |j| (j, drops[i][0] - drops[j][0]));
        others
            .filter(|(_, apart)| apart.length() < 0.1)
            .map(|(j, apart)| (j, apart.normalize(), 1.0 - apart.length() / 0.1))
    };
    let normal = |i: usize| {
        let sum: DVec3 = near(i).map(|(_, away, weight)| away * weight).sum();
        (sum.length() > 0.3 * near(i).map(|(.., weight)| weight).sum::<f64>()).then(|| sum.normalize())
    };
    let normals: Vec<_> = (0..drops.len()).map(normal).collect();
    let ramp = |x: f64, low: f64, high: f64| ((x - low) / (high - low)).clamp(0.0, 1.0);
    let potentials = (0..drops.len()).map(|i| {
        let velocity = drops[i][1];
        let air: f64 = near(i)
            .map(|(j, away, weight)| {
                ((velocity - drops[j][1]).length() - (velocity - drops[j][1]).dot(away)) * weight
            })
            .sum();
        let crest =
            normals[i].filter(|normal| velocity.normalize().dot(*normal) >= 0.6).map_or(0.0, |normal| {
                let behind = near(i).filter(|(_, away, _)| away.dot(normal) > 0.0);
                behind.filter_map(|(j, _, weight)| Some((1.0 - normal.dot(normals[j]?)) * weight)).sum()
            });
        let (count, energy) = (near(i).count() as f64, 300.0 * ramp(velocity.length_squared(), 0.25, 9.0));
        let energy = if count < 6.0 { 0.0 } else { energy };
        [count, air, crest, energy * ramp(air, 3.0, 12.0), energy * ramp(crest, 1.0, 4.0)]
    });
    potentials.collect()
}

const POTENTIALS: [&str; 5] = ["neighbours", "trapped_air", "wave_crest", "air_rate", "crest_rate"];

fn seething() -> Drops {
    block(7, 0.03, |index| dvec3(0.0, 1.5, 0.0) + 1.2 * noise(index + 1))
}

#[test]
fn the_potentials_are_those_of_a_plain_sum() {
    let folder = Folder::new();
    let expected = plain_potentials(&seething());
    let columns =
        whitewater(&folder, &[seething()], "", "").columns("white.potentials", POTENTIALS, 0.0, &[]);
    for (index, name) in POTENTIALS.into_iter().enumerate() {
        let expected: Vec<_> = expected.iter().map(|row| row[index]).collect();
        assert!(greatest(&expected) > 1.0, "{name}");
        assert_all_near(&columns[index], &expected, 1e-3 * greatest(&expected), name);
    }
}

#[test]
#[ignore = "needs ../shared/reference"]
fn reference_data_the_potentials_of_real_frames_match_their_published_figures() {
    let frames = [
        ("double_dam_break_frame_26_4732_particles.vtk", [173.0, 1043.0, 1.424, 9.78, 11_463.0, 67.0]),
        ("dam_break_frame_9_6859_particles.bgeo", [41.0, 5927.0, 3.226, 16.71, 72_755.0, 923.0]),
    ];
    for (name, expected) in frames {
        let path = reference_file(&format!("liquid/{name}"));
        let nodes = format!(
            r#""liquid": (kind: "liquid_cache", values: {{"file": {path:?}}}), "white": (kind: "whitewater", wires: {{"liquid": "liquid.liquid"}})"#
        );
        let [neighbours, air, _, air_rates, crest_rates] =
            Sea::new("", &nodes).columns("white.potentials", POTENTIALS, 0.0, &[]);
        let count = |test: fn(f64) -> bool| neighbours.iter().filter(|&&count| test(count)).count() as f64;
        let found = [
            count(|n| n < 6.0),
            count(|n| n > 20.0),
            mean(&air),
            greatest(&air),
            air_rates.iter().sum(),
            crest_rates.iter().sum(),
        ];
        for (index, share) in [0.01, 0.01, 0.02, 0.02, 0.02, 0.02].into_iter().enumerate() {
            assert_within(found[index], expected[index], share, &format!("figure {index} of {name}"));
        }
    }
}

#[test]
fn emission_follows_the_rates_and_the_amount_and_calm_or_slow_liquid_makes_none() {
    let folder = Folder::new();
    let rate: f64 = plain_potentials(&seething()).iter().map(|row| row[3] + row[4]).sum();
    let born = |drops: Drops, values: &str| {
        whitewater(&folder, &[drops], "", values).items("white.particles", tick(4)).len() as f64
    };
    assert_within(born(seething(), ""), rate * tick(4), 0.05, "the count");
    assert_within(born(seething(), r#""amount": 3"#), 3.0 * rate * tick(4), 0.05, "three times the amount");
    for values in [r#""min_speed": 2.5"#, r#""enabled": false"#, r#""emission_mask": 0"#] {
        assert_eq!(born(seething(), values), 0.0, "{values}");
    }
    assert_eq!(born(block(7, 0.05, |_| DVec3::ZERO), ""), 0.0);
}

#[test]
fn a_full_pool_stops_emitting_and_says_so_and_a_particle_takes_under_48_bytes() {
    let folder = Folder::new();
    whitewater(&folder, &[seething()], "", "");
    let run = folder.run("sample graph.ron white.particles --time 0.1 --set white.max_particles=100");
    run.fails(0, &["node `white`", "pool of 100 was full"]);
    assert_eq!(run.out.lines().count(), 101);
    let plan: serde_json::Value =
        serde_json::from_str(&folder.run("plan storm --format json").succeeds()).unwrap();
    let own = plan["resources"].as_array().unwrap().iter().filter(|resource| resource["node"] == "spray");
    assert!(
        (32.0..48.0).contains(&(own.map(|resource| resource["bytes"].as_f64().unwrap()).sum::<f64>() / 2e6))
    );
}

/// Each particle of a burst, against where a steady pull and a drag towards a flow would take it in half a second.
fn assert_motion(sea: &mut Sea, tier: usize, flow: DVec3, rate: f64, pull: f64) {
    let (born, later) = (sea.items("white.particles", tick(1)), sea.items("white.particles", tick(31)));
    assert!(born.len() > 20 && later.len() == born.len());
    for (born, later) in born.iter().zip(later) {
        let terminal = flow + dvec3(0.0, pull / rate, 0.0);
        let (excess, left) = (born.velocity - terminal, (-rate * 0.5).exp());
        let expected = born.at + 0.5 * terminal + excess * (1.0 - left) / rate;
        assert!(
            later.tier == tier
                && later.at.distance(expected) < 1e-3
                && later.velocity.distance(terminal + excess * left) < 1e-3,
            "{later:?} {expected}"
        );
    }
}

#[test]
fn each_tier_moves_by_its_closed_form() {
    let folder = Folder::new();
    let mut sea = burst(&folder, dvec3(2.0, 3.0, 0.0), Vec::new(), "", r#""wind": (5, -2)"#);
    assert_motion(&mut sea, SPRAY, dvec3(5.0, 0.0, -2.0), 0.4, -GRAVITY);
    let flow = dvec3(0.3, -0.1, 0.2);
    // About 12 neighbours, and then about 46.
    let mut sea = burst(&folder, DVec3::ZERO, block(16, 0.069, |_| flow), "", "");
    assert_motion(&mut sea, FOAM, flow, 1e9, 0.0);
    let mut sea = burst(&folder, DVec3::ZERO, block(24, 0.045, |_| flow), "", "");
    assert_motion(&mut sea, BUBBLE, flow, 60.0 * 2f64.ln(), 2.0 * GRAVITY);
}

#[test]
fn bubbles_surface_as_foam_which_shrinks_and_dies_in_its_lifetime() {
    let folder = Folder::new();
    let mut sea = burst(
        &folder,
        DVec3::ZERO,
        block(14, 0.05, |_| DVec3::ZERO),
        "",
        r#""foam_lifetime": 2, "size": 2, "size_variation": 0"#,
    );
    let [young, risen, old] = [0.1, 1.2, 1.8].map(|seconds| sea.items("white.particles", seconds));
    assert!(young.iter().all(|it| it.tier == BUBBLE && (it.size - 0.3 * 0.025).abs() < 1e-6));
    assert!(
        old.len() == young.len() && risen.iter().all(|it| it.tier == FOAM && (0.25..0.4).contains(&it.at.y))
    );
    assert!(old.iter().zip(&risen).all(|(old, risen)| old.size < risen.size));
    let tint = sea.values("white.foam", 1.8, &[[0.0, 0.0], [0.5, 0.0], [-0.5, 0.0]]);
    assert!(tint[0] > 0.1 && tint[1] == 0.0, "{tint:?}");
    assert_eq!(sea.set("white.foam_display", "particles").values("white.foam", 1.8, ORIGIN), [0.0]);
    assert!(sea.items("white.particles", 3.6).is_empty());
}

#[test]
fn spray_lands_as_foam_and_dies_on_a_dry_floor() {
    let folder = Folder::new();
    let sheet = (0..3200).map(|index| {
        [
            0.05 * dvec3(
                f64::from(index % 40),
                f64::from(index / 1600) - 12.0,
                f64::from(index / 40 % 40) - 20.0,
            ),
            DVec3::ZERO,
        ]
    });
    let mut sea =
        burst(&folder, DVec3::ZERO, sheet.collect(), "", r#""bed": -0.7, "spray_drag": 4, "buoyancy": 9"#);
    let [flying, landed] = [0.05, 2.0].map(|seconds| sea.items("white.particles", seconds));
    assert!(
        flying.iter().all(|it| it.tier == SPRAY) && landed.iter().all(|it| it.tier == FOAM && it.at.x > -0.1)
    );
    assert!((0.2..0.8).contains(&(landed.len() as f64 / flying.len() as f64)));
}

#[test]
fn a_droplet_at_40_metres_a_second_crosses_no_thin_wall_and_no_mesh() {
    let folder = Folder::new();
    folder.write("cube.obj", cube_obj());
    folder.write("sheet.obj", "v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4\n");
    for (kind, values) in [
        ("box", r#""position": (2.005, 0, 0), "size": (0.01, 9, 9)"#),
        ("plane", r#""position": (2, 0, 0), "rotation": (0, 90, 0)"#),
        ("sphere", r#""position": (52, 0, 0), "radius": 50"#),
        ("mesh", r#""position": (5, 0, 0), "scale": 3, "file": "cube.obj", "resolution": 32"#),
        ("mesh", r#""position": (2, 0, 0), "scale": 3, "file": "sheet.obj", "resolution": 32"#),
    ] {
        let body =
            format!(r#""body": (kind: "{kind}", values: {{"bounciness": 0.5, "friction": 0, {values}}}),"#);
        let mut sea =
            burst(&folder, dvec3(40.0, 0.0, 0.0), Vec::new(), &body, r#""stickiness": 0, "spray_drag": 0"#);
        let [born, after] = [1, 8].map(|number| sea.items("white.particles", tick(number)));
        assert!(born.len() > 20 && after.len() == born.len());
        for (born, after) in born.iter().zip(after) {
            assert!(after.at.x < 2.0, "{kind}: {after:?}");
            assert_within(after.velocity.x, -0.5 * born.velocity.x, 0.02, kind);
        }
        sea.set("white.collide", false).ocean.restart(0.0);
        assert!(sea.items("white.particles", tick(8)).iter().all(|it| it.at.x > 3.0));
    }
}

#[test]
fn a_moving_box_carries_what_clings_to_it_and_sweeps_what_lies_in_its_way() {
    let folder = Folder::new();
    let lift = r#""body": (kind: "box", values: {"position": (0, -1, 0), "size": (40, 0.01, 40), "velocity": (3, 20, 0)}),"#;
    let mut sea = burst(&folder, DVec3::ZERO, Vec::new(), lift, r#""stickiness": 1, "spray_drag": 0"#);
    let carried = sea.items("white.particles", 0.5);
    assert!(carried.len() > 20);
    assert!(
        carried
            .iter()
            .all(|it| (9.0..9.03).contains(&it.at.y) && it.velocity.distance(dvec3(3.0, 20.0, 0.0)) < 0.05),
        "{carried:?}"
    );
}

#[test]
fn a_surface_throws_spray_from_steep_crests_and_bows_and_it_lands_as_foam() {
    let nodes = r#""sea": (kind: "gerstner", values: {"count": 1, "wavelength": 12, "amplitude": 0.3}),
        "bow": (kind: "sphere", values: {"position": (0, 50, 0)}),
        "white": (kind: "whitewater", wires: {"waves": "sea.waves", "bodies": "bow.bodies"},
            values: {"size": 16, "resolution": 64, "amount": 0.05, "max_particles": 50000}),
        "level": (kind: "water_height", wires: {"waves": "sea.waves"}),
        "water": (kind: "material", wires: {"particles": "white.particles"})"#;
    let mut sea = Sea::new("", nodes);
    assert!(sea.items("white.particles", 0.5).is_empty(), "a gentle swell");
    let clear = sea.ocean.render(0.5, 48, 32).unwrap();
    sea.set("sea.amplitude", 1.2).set("sea.choppiness", 1.5).ocean.restart(0.0);
    let particles = sea.items("white.particles", 1.2);
    let places: Vec<_> = particles.iter().map(|it| [it.at.x as f32, it.at.z as f32]).collect();
    let levels = sea.values("level.height", 1.2, &places);
    let above = |tier: usize| {
        let heights = particles
            .iter()
            .zip(&levels)
            .filter(|(it, _)| it.tier == tier)
            .map(|(it, level)| it.at.y - level);
        mean(&heights.collect::<Vec<_>>())
    };
    assert!(
        above(SPRAY) > 0.1 && above(FOAM).abs() < 0.1 && above(BUBBLE) < -0.1,
        "{:?}",
        [0, 1, 2].map(above)
    );
    let brightness = |pixels: &[u8]| pixels.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    assert!(brightness(&sea.ocean.render(1.2, 48, 32).unwrap()) > brightness(&clear) + 200, "it is drawn");

    sea.set("sea.amplitude", 0).set("bow.position", "0,0,0").set("bow.velocity", "5,0,0").ocean.restart(0.0);
    let thrown = sea.items("white.particles", 0.1);
    assert!(
        thrown.len() > 10
            && thrown.iter().filter(|it| it.tier == SPRAY).all(|it| it.at.x > 0.0 && it.velocity.x > 0.0)
    );
}
