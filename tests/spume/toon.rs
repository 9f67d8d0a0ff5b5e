//! The Toon Material, seen from straight above: 64 pixels span 32 m.

use crate::fields::write_png;
use crate::support::*;

const FROM_ABOVE: &str = r#""camera_position": (0, 100, 0), "camera_fov": 18.1806"#;
const COLORS: &str = r#""water_color": (0, 0, 1), "dark_foam_color": (0, 1, 0), "light_foam_color": (1, 0, 0),
    "fade_start": 500, "fade_end": 600, "foam_scale": 16"#;

fn toon(folder: &Folder, others: &str, wires: &str) -> Sea {
    folder.open(
        FROM_ABOVE,
        &format!(
            r#"{others} "sky": (kind: "sky", values: {{"sun_elevation": 50, "visibility_km": 1e5}}),
            "water": (kind: "toon_material", values: {{{COLORS}}}, wires: {{"sky": "sky.sky", {wires}}})"#
        ),
    )
}

/// How much of each pixel is light foam, dark foam and water, as the screen shows it.
fn layers(sea: &mut Sea, seconds: f64) -> [Vec<f64>; 3] {
    let pixels = sea.ocean.render(seconds, 64, 64).unwrap();
    [0, 1, 2].map(|channel| pixels.chunks(4).map(|pixel| f64::from(pixel[channel]) / 255.0).collect())
}

fn square_pattern(folder: &Folder, sea: &mut Sea) {
    write_png(folder, "foam.png", [64, 64], |x, y| [255 * u8::from(x < 16 && y < 16); 3]);
    sea.set("water.foam_pattern", folder.path("foam.png").display()).set("water.distortion_strength", 0);
}

#[test]
fn the_pattern_is_drawn_in_light_foam_and_half_a_tile_away_in_dark() {
    let folder = Folder::new();
    let mut sea = toon(&folder, "", "");
    square_pattern(&folder, &mut sea);
    let at = |layers: &[Vec<f64>; 3], x: usize, z: usize| {
        layers.each_ref().map(|layer| layer[(32 + 2 * z) * 64 + 32 + 2 * x])
    };
    let still = layers(&mut sea, 0.0);
    assert_all_near(
        &[at(&still, 2, 2), at(&still, 10, 10), at(&still, 10, 2)].concat(),
        &[1., 0., 0., 0., 1., 0., 0., 0., 1.],
        0.02,
        "flat colours",
    );

    // Pure red pushes the lookup along +X and -Z, so the foam is seen the other way.
    write_png(&folder, "push.png", [1, 1], |_, _| [255, 0, 0]);
    sea.set("water.distortion_pattern", folder.path("push.png").display())
        .set("water.distortion_strength", 2);
    let pushed = layers(&mut sea, 0.0);
    assert!(at(&pushed, 15, 5)[0] > 0.98 && at(&pushed, 7, 13)[1] > 0.98);
    let apart =
        layers(sea.set("water.separate_distortion", true).set("water.dark_distortion_strength", 0), 0.0);
    assert_eq!((&apart[0], &apart[1]), (&pushed[0], &still[1]));
}

#[test]
fn our_own_pattern_is_seamless_wiggles_and_fades_with_distance() {
    let folder = Folder::new();
    let mut sea = toon(&folder, "", "");
    let [first, later] = [0.0, 3.0].map(|seconds| layers(&mut sea, seconds)[0].clone());
    assert!(relative_error(&first, &later) > 0.3);
    let [light, ..] = layers(sea.set("water.distortion_strength", 0).set("water.foam_scale", 32), 0.0);
    assert!((0.1..0.4).contains(&mean(&light)));
    let [next_tile, ..] = layers(sea.set("camera_position", "32,100,0").set("camera_target", "32,0,0"), 3.0);
    assert!(relative_error(&light, &next_tile) < 0.02);
    let [faded, ..] = layers(sea.set("water.fade_start", 6).set("water.fade_end", 8), 0.0);
    assert!(greatest(&faded[..64 * 15]) < 0.02 && greatest(&faded) > 0.9);
}

#[test]
fn soft_foam_that_is_wired_in_comes_out_crisp() {
    let folder = Folder::new();
    let others = formula("soft", "saturate(0.5 + p.rest.x / 32.0)")
        + r#""blank": (kind: "constant", values: {"value": 0}),"#;
    let [light, ..] =
        layers(&mut toon(&folder, &others, r#""foam": "soft.value", "foam_pattern": "blank.value""#), 0.0);
    let row = &light[64 * 20..][..64];
    assert!(row[10] < 0.02 && row[60] > 0.98);
    assert!(row.iter().filter(|white| (0.02..0.98).contains(*white)).count() <= 2, "{row:?}");
}

#[test]
fn slopes_dusk_and_fog_come_from_the_sky() {
    let folder = Folder::new();
    let others = r#""sea": (kind: "sine_waves", values: {"amplitude": 2}), "blank": (kind: "constant", values: {"value": 0}),"#;
    let mut sea = toon(&folder, others, r#""waves": "sea.waves", "foam_pattern": "blank.value""#);
    sea.set("water.water_color", "0,0,0.4").set("sky.sun_direction", 0).set("sky.sun_elevation", 25);
    let [.., lit] = layers(&mut sea, 0.0);
    let [facing] = sea.columns("sea.waves", ["nx"], 0.0, &square([0.0; 2], 32.0, 64));
    assert!(correlation(&lit, &facing) > 0.9);
    assert!(mean(&layers(sea.set("sky.sun_elevation", -4), 0.0)[2]) < 0.7 * mean(&lit));
    assert!(mean(&layers(sea.set("sky.sun_elevation", 25).set("sky.visibility_km", 0.1), 0.0)[0]) > 0.5);
}
