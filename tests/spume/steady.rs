//! A steady picture: motion vectors, the filter over frames, stills of many samples, and what the water mirrors.

use glam::{Vec3, vec3};
use spume_runtime::{Camera, Picture};

use crate::game::*;
use crate::support::*;

const SIZE: [usize; 2] = [64, 48];
const FOV: f32 = 40.0;
const WATER: &str = r#""water": (kind: "material", values: {"glare": 0.0}, wires: {"waves": "wave.waves", "bodies": "ball.bodies"}),"#;
const FLAT: &str = r#""wave": (kind: "gerstner", values: {"count": 1, "amplitude": 0.0}),"#;

fn play(nodes: &str) -> Game {
    let folder = Folder::new();
    folder.graph("", nodes);
    let mut game = Gpu::new().play(&folder.export(""));
    game.player.set_viewport(SIZE[0] as u32, SIZE[1] as u32).unwrap();
    game
}

/// From straight above, so that +X is right and +Z is down.
fn from_above(eye: Vec3) -> Camera {
    Camera { position: eye.into(), target: eye.with_y(0.0).into(), up: [0.0, 0.0, -1.0], fov: FOV }
}

/// Where that camera sees a point, in pixels from the middle.
fn project(eye: Vec3, point: Vec3) -> [f64; 2] {
    let pixels_a_metre = 0.5 * SIZE[1] as f32 / ((0.5 * FOV).to_radians().tan() * (eye.y - point.y));
    [point.x - eye.x, point.z - eye.z].map(|metres| f64::from(metres * pixels_a_metre))
}

fn picture_at(game: &mut Game, seconds: f64, picture: Picture) -> Vec<u8> {
    game.run(|player, encoder| player.encode(encoder, seconds)).unwrap();
    game.picture(picture)
}

#[test]
fn a_pixels_motion_vector_is_the_projected_velocity_of_the_water_or_the_body_that_it_shows() {
    let ball = r#""ball": (kind: "box", values: {"size": (4.0, 2.0, 4.0), "position": (0.0, 2.0, 100.0), "velocity": (3.0, 0.0, -2.0)}),"#;
    let mut game = play(&format!("{WAVE}{WATER}{ball}"));
    let (seconds, step) = (1.0, 0.02);
    let wavenumber = std::f64::consts::TAU / 32.0;
    let water = |rest: f64, seconds| {
        let phase = phase(rest, seconds);
        vec3((rest - 0.5 * phase.sin()) as f32, (0.5 * phase.cos()) as f32, 0.0)
    };
    let crest = (GRAVITY / wavenumber).sqrt() * seconds;
    let lid = |seconds: f64| vec3(0.0, 3.0, 100.0) + vec3(3.0, 0.0, -2.0) * seconds as f32;
    let cases =
        [crest, crest + 5.0, crest + 16.0].map(|rest| (water(rest, seconds - step), water(rest, seconds)));
    for (before, now) in cases.into_iter().chain([(lid(seconds - step), lid(seconds))]) {
        for camera_step in [Vec3::ZERO, vec3(0.03, 0.1, 0.05)] {
            let eye = now.with_y(6.0);
            game.player.set_camera(&from_above(eye - camera_step)).unwrap();
            picture_at(&mut game, seconds - step, Picture::Motion);
            game.player.set_camera(&from_above(eye)).unwrap();
            let texels: Vec<half::f16> =
                bytemuck::pod_collect_to_vec(&picture_at(&mut game, seconds, Picture::Motion));
            // The four middle pixels lie evenly round the point.
            let middle = [0, 1, SIZE[0], SIZE[0] + 1]
                .map(|offset| (SIZE[1] / 2 - 1) * SIZE[0] + SIZE[0] / 2 - 1 + offset);
            let found = [0, 1].map(|axis| mean(&middle.map(|pixel| texels[4 * pixel + axis].to_f64())));
            let expected = project(eye - camera_step, before).map(|pixels| -pixels);
            assert!(rms(&expected) > 0.04, "it moves");
            assert_all_near(&found, &expected, 0.01, "pixels moved");
        }
    }
    let paused: Vec<half::f16> =
        bytemuck::pod_collect_to_vec(&picture_at(&mut game, seconds, Picture::Motion));
    assert!(paused.chunks(4).all(|texel| texel[..2].iter().all(|moved| moved.to_f64().abs() < 1e-3)));
}

/// A white box, far larger than the view, whose edge slants across black water.
const EDGE: &str = r#"
    "ball": (kind: "box", values: {"size": (40.0, 2.0, 40.0), "position": (20.0, 0.0, 0.0), "rotation": (3.0, 0.0, 0.0), "color": (1.0, 1.0, 1.0, 1.0)}),"#;
const OVER_THE_EDGE: &str =
    r#""camera_position": (0.0, 6.0, 0.0), "camera_target": (0.0, 0.0, 0.0), "camera_fov": 40.0"#;

/// How far the edge is from a straight line, as the root mean square of its place in each row, in pixels.
fn raggedness(green: &[f64]) -> f64 {
    let place = |row: &[f64]| {
        let row = &row[SIZE[0] / 2 - 6..SIZE[0] / 2 + 6];
        row.iter().map(|level| (level - row[0]) / (row[row.len() - 1] - row[0])).sum::<f64>()
    };
    let places: Vec<_> = green.chunks(SIZE[0]).map(place).collect();
    let rows: Vec<_> = (0..places.len()).map(|row| row as f64).collect();
    deviation(&places) * (1.0 - correlation(&places, &rows).powi(2)).sqrt()
}

#[test]
fn an_outline_is_smoothed_over_frames_and_a_cut_leaves_no_ghost() {
    let mut game = play(&format!("{FLAT}{WATER}{EDGE}"));
    game.player.set_camera(&from_above(vec3(0.0, 6.0, 0.0))).unwrap();
    let green = |game: &mut Game, frame: u32| {
        let light: Vec<f32> = bytemuck::pod_collect_to_vec(&picture_at(game, tick(frame), Picture::Linear));
        Vec::from_iter(light.chunks(4).map(|pixel| f64::from(pixel[1])))
    };
    // Steps of one pixel are off a line by 1/√12 of one.
    let stepped = green(&mut game, 0);
    assert_within(raggedness(&stepped), 12f64.sqrt().recip(), 0.15, "with no filter");
    game.player.set_antialiasing(true);
    let smooth = (1..=24).map(|frame| green(&mut game, frame)).last().unwrap();
    assert!(raggedness(&smooth) < 0.1, "{}", raggedness(&smooth));
    assert_within(mean(&smooth), mean(&stepped), 0.02, "the picture's brightness");

    game.player.set("ball.position", [200.0, 0.0, 0.0]).unwrap();
    let cut = green(&mut game, 25);
    game.player.set_antialiasing(false);
    assert_within(greatest(&cut), greatest(&green(&mut game, 25)), 0.05, "what is left where the box was");
}

#[test]
fn a_still_of_many_samples_is_smooth_and_is_the_same_in_any_range() {
    let folder = Folder::new();
    folder.graph(OVER_THE_EDGE, &format!("{FLAT}{WATER}{EDGE}"));
    folder.run("render graph.ron --size 64x48 --samples 16 -o still.exr").succeeds();
    let still = exr::prelude::read_first_flat_layer_from_file(folder.path("still.exr")).unwrap();
    let green = still.layer_data.channel_data.list.iter().find(|channel| channel.name == *"G").unwrap();
    let off_line = raggedness(&Vec::from_iter(green.sample_data.values_as_f32().map(f64::from)));
    assert!(off_line < 0.05, "{off_line}");

    let waves = "--set wave.amplitude=0.2 --size 32x24 --samples 3 --frames 3 --fps 30";
    folder.run(&format!("render graph.ron {waves} -o all_####.png")).succeeds();
    folder.run(&format!("render graph.ron {waves} --range 2..3 -o one_####.png")).succeeds();
    let [first, all, one] = ["all_0000.png", "all_0002.png", "one_0002.png"]
        .map(|name| std::fs::read(folder.path(name)).unwrap());
    assert!(all == one && all != first);
    folder.run("render graph.ron --samples 0 -o a.png").fails(2, &["--samples"]);
}

#[test]
fn land_is_mirrored_in_its_own_colours_from_far_off_and_roughness_blurs_it() {
    // A ridge 80 m ahead, red on the left and green on the right.
    let nodes = format!(
        r#"{}
        "paint": (kind: "expression", values: {{"code": "vec4f(f32(p.world.x < 0.0), f32(p.world.x >= 0.0), 0.0, 1.0)", "result": "color"}}),
        "wave": (kind: "spectrum", values: {{"resolution": 64, "wind_speed": 3.0, "min_wavelength": 0.0, "max_wavelength": 0.2}}),
        "sky": (kind: "sky", values: {{"sun_direction": 90.0, "sun_elevation": 40.0, "clouds": 0.0}}),
        "water": (kind: "material", values: {{"glare": 0.0, "roughness": 0.0, "supersampling": 1}},
            wires: {{"waves": "wave.waves", "sky": "sky.sky", "bed": "ridge.value", "land_color": "paint.value", "rock_color": "paint.value"}})"#,
        formula("ridge", "clamp(-0.5 * (p.world.z + 80.0), -50.0, 14.0)")
    );
    let mut sea = Sea::new(
        r#""camera_position": (0.0, 2.0, 0.0), "camera_target": (0.0, 2.0, -10.0), "camera_fov": 40.0"#,
        &nodes,
    );
    // By row below the horizon: how much redder the left is than the right.
    let redness = |sea: &mut Sea| {
        let pixels = sea.ocean.render(0.0, 64, 96).unwrap();
        let red = |row: usize, columns: std::ops::Range<usize>| {
            mean(&Vec::from_iter(
                columns.map(|x| &pixels[4 * (row * 64 + x)..]).map(|it| f64::from(it[0]) - f64::from(it[1])),
            ))
        };
        Vec::from_iter((53..96).map(|row| red(row, 0..24) - red(row, 40..64)))
    };
    // The ridge's top is 16 m above the eye's mirror image and 108 m off, which is 19.5 rows below the horizon.
    let skyline = 19.5 + 48.0 - 53.0;
    let first_under =
        |rows: &[f64], share: f64| rows.iter().position(|&row| row < share * rows[0]).unwrap() as f64;
    let fading_rows = |rows: &[f64]| first_under(rows, 0.05) - first_under(rows, 0.75);
    let sharp = redness(&mut sea);
    assert!(sharp[0] > 200.0, "{sharp:?}");
    assert_all_near(&[first_under(&sharp, 0.5)], &[skyline], 1.5, "the row of the skyline");
    let blurred = redness(sea.set("water.roughness", 1));
    assert!(blurred[0] > 100.0 && fading_rows(&blurred) > 1.5 * fading_rows(&sharp), "{sharp:?} {blurred:?}");
}
