//! The dam break, and the whitewater that it makes, live and from a cache.

use crate::support::*;

/// 1,200 particles: 1 × 1.2 × 1 m.
const DAM: &str = r#""dam": (kind: "liquid", values: {"particle_radius": 0.05, "water_size": (1, 1.2, 1), "water_center": (-1.1, 0.6, 0)}"#;
const SPRAY: &str = r#""spray": (kind: "whitewater", wires: {"liquid": "dam.liquid"}, values: {"max_particles": 50000, "resolution": 32, "size": 5})"#;

#[test]
fn the_dam_break_runs_out_and_settles_to_its_true_level() {
    let mut sea = Sea::new("", &format!("{DAM})"));
    let front =
        greatest(&sea.items("dam.liquid", 0.4).iter().map(|drop| drop.at.x + 1.6).collect::<Vec<_>>());
    assert_within(front, 2.2, 0.1, "the front");
    let levels =
        (32..48).map(|step| {
            let drops = sea.items("dam.liquid", 0.25 * f64::from(step));
            assert!(
                drops.len() == 1200
                    && drops.iter().all(|drop| drop.at.abs().cmple(dvec3(1.6, 3.0, 0.5)).all()
                        && drop.velocity.length() < 3.0)
            );
            2.0 * mean(&drops.iter().map(|drop| drop.at.y).collect::<Vec<_>>())
        });
    assert_within(mean(&levels.collect::<Vec<_>>()), 1.2 / 3.2, 0.1, "the level");
}

#[test]
fn a_liquid_is_held_back_by_a_body_and_is_drawn() {
    let wall = r#""wall": (kind: "box", values: {"size": (0.2, 8, 3), "visible": false}),
        "water": (kind: "material", wires: {"liquid": "dam.liquid"}, values: {"bed": 0, "land_color": (1, 0, 0), "absorption": 9})"#;
    let scene = r#""sea_level": -1, "camera_position": (0, 20, 0), "camera_fov": 9"#;
    let mut sea = Sea::new(scene, &format!(r#"{DAM}, wires: {{"bodies": "wall.bodies"}}), {wall}"#));
    let drops = sea.items("dam.liquid", 2.0);
    assert!(drops.iter().all(|drop| drop.at.x < -0.1) && drops.iter().any(|drop| drop.at.x > -0.25));
    let pixels = sea.ocean.render(2.0, 16, 16).unwrap();
    let is_red = |x: usize| pixels[4 * (8 * 16 + x)] > pixels[4 * (8 * 16 + x) + 2];
    assert!(!is_red(4) && is_red(12));
}

#[test]
fn runs_repeat_and_caches_play_back_both_the_liquid_and_its_whitewater() {
    let folder = Folder::new();
    let mut live = folder.open("", &format!("{DAM}), {SPRAY}"));
    let splash = live.items("spray.particles", 1.5);
    assert!(
        [0, 1, 2].iter().all(|&tier| splash.iter().any(|particle| particle.tier == tier))
            && splash.len() > 1000,
        "{}",
        splash.len()
    );
    assert!(splash.is_sorted_by(|a, b| a.id < b.id));
    folder.run("sample graph.ron dam.liquid -o liquid/f_####.ply --frames 47").succeeds();
    folder.run("sample graph.ron spray.particles -o spray/f_####.ply --frames 47 --range 45..47").succeeds();
    assert!(
        folder
            .run("sample graph.ron spray.particles")
            .succeeds()
            .starts_with("time,x,y,z,vx,vy,vz,tier,size,age,id\n")
    );

    let caches = r#""dam": (kind: "liquid_cache", values: {"file": "liquid/f_####.ply", "particle_radius": 0.05}),
        "saved": (kind: "particle_cache", values: {"file": "spray/f_####.ply"}),"#;
    let mut cached = folder.open("", &format!("{caches} {SPRAY}"));
    assert_eq!(cached.items("saved.particles", 0.0), splash);
    assert_within(
        cached.items("spray.particles", 1.5).len() as f64,
        splash.len() as f64,
        0.15,
        "the count from a cache",
    );
}

#[test]
fn too_few_substeps_run_slow_and_say_so() {
    let folder = Folder::new();
    folder.graph("", &format!("{DAM})"));
    folder
        .run("sample graph.ron dam.liquid --set dam.max_substeps=3")
        .fails(0, &["50% of real time", "max_substeps to 6"]);
}
