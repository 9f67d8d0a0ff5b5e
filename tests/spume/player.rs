//! `spume-runtime` as a game uses it: on the game's device and encoder, with its clock, bodies, camera and scene.

use half::f16;
use spume_runtime::{Body, BodyShape, Camera, DepthRange, Error, MAX_TICKS_A_FRAME, Picture, Scene, Sun};

use crate::game::*;
use crate::support::*;

fn counter() -> (Folder, spume_runtime::Export) {
    let folder = Folder::new();
    folder.graph("", &format!("{COUNTER}{WAVE}"));
    let export = folder.export("--output total.value --output wave.waves");
    (folder, export)
}

#[test]
fn ticks_follow_the_clock_at_any_frame_rate_and_a_long_frame_drops_time() {
    let mut game = Gpu::new().play(&counter().1);
    let first = game.catch_up(0.0).values("total.value", ORIGIN)[0];
    for frame in 1..=72 {
        let advance = game.run(|player, encoder| player.encode(encoder, f64::from(frame) / 144.0)).unwrap();
        assert!(advance.ticks <= 1 && advance.dropped_seconds == 0.0);
    }
    assert_eq!(game.values("total.value", ORIGIN), [first + 30.0]);

    let advance = game.run(|player, encoder| player.encode(encoder, 10.5)).unwrap();
    assert_eq!(advance.ticks, MAX_TICKS_A_FRAME);
    assert_within(advance.dropped_seconds, 10.0 - tick(MAX_TICKS_A_FRAME), 1e-9, "the time dropped");
    assert_eq!(game.values("total.value", ORIGIN), [first + 30.0 + f64::from(MAX_TICKS_A_FRAME)]);
    assert_all_near(
        &game.values("wave.waves", ORIGIN),
        &[0.5 * phase(0.0, 10.5).cos()],
        1e-4,
        "waves keep the clock's time",
    );
}

#[test]
fn queries_in_one_encoder_each_hold_for_their_own_points_time_and_parameters() {
    let mut game = Gpu::new().play(&counter().1);
    let many = line(0.0, 0.001, 70_000);
    let mut encoder = game.gpu.device.create_command_encoder(&Default::default());
    let mut asked = Vec::new();
    for (seconds, amplitude, points) in
        [(0.01, 0.5, &many[..3]), (0.02, 0.25, &many[..]), (0.1, 0.4, &many[100..200]), (0.1, 0.4, &[][..])]
    {
        game.player.set("wave.amplitude", amplitude).unwrap();
        game.player.encode(&mut encoder, seconds).unwrap();
        asked.push((
            seconds,
            amplitude,
            points,
            game.player.query(&mut encoder, "wave.waves", points).unwrap(),
        ));
    }
    assert_eq!(asked[0].3.try_take().unwrap(), None, "nothing has been submitted");
    game.gpu.queue.submit([encoder.finish()]);
    game.gpu.run(|_| {});
    for (seconds, amplitude, points, mut query) in asked {
        let answer = query.try_take().unwrap().unwrap();
        assert_eq!(answer.seconds(), seconds);
        assert_all_near(
            &column(&answer, "dy"),
            &exact(points, |x, _| amplitude * phase(x, seconds).cos()),
            1e-4,
            "the wave",
        );
    }
}

#[test]
fn heights_are_over_fixed_points_and_a_map_holds_the_columns() {
    let folder = Folder::new();
    folder.write(
        "graph.ron",
        format!(r#"(version: 1, output: "wave", scene: {{"sea_level": 2.0}}, nodes: {{{WAVE}}})"#),
    );
    let mut game = Gpu::new().play(&folder.export(""));
    game.catch_up(1.5);
    // Gerstner's water that rests at x lies at x - a sin(phase).
    let rest = line(-16.0, 1.0, 32);
    let fixed: Vec<_> = rest.iter().map(|&[x, z]| [x - 0.5 * phase(x.into(), 1.5).sin() as f32, z]).collect();
    let answer = game.ask(|player, encoder| player.heights(encoder, &fixed));
    assert_all_near(
        &column(&answer, "height"),
        &exact(&rest, |x, _| 2.0 + 0.5 * phase(x, 1.5).cos()),
        1e-3,
        "height",
    );
    let frequency = -phase(0.0, 1.0);
    assert_all_near(
        &column(&answer, "vy"),
        &exact(&rest, |x, _| 0.5 * frequency * phase(x, 1.5).sin()),
        1e-3,
        "vy",
    );
    let steepness = 0.5 * phase(1.0, 0.0);
    let slope = |x, _| -steepness * phase(x, 1.5).sin() / (1.0 - steepness * phase(x, 1.5).cos());
    assert_all_near(
        &combine(&column(&answer, "nx"), &column(&answer, "ny"), |x, y| -x / y),
        &exact(&rest, slope),
        1e-3,
        "slope",
    );

    let map = game.player.create_map("wave.waves", 64, 2).unwrap();
    game.run(|player, encoder| player.encode_map(encoder, &map, [10.0, 0.0], [16.0, 0.5])).unwrap();
    let texels: Vec<[f16; 4]> = bytemuck::pod_collect_to_vec(&game.gpu.download(map.texture()));
    let channel = |column: usize| {
        Vec::from_iter(texels[128 * (column / 4)..][..64].iter().map(|it| f64::from(it[column % 4])))
    };
    let centres = line(2.125, 0.25, 64);
    assert_eq!([&map.columns()[1], &map.columns()[9]], ["dy", "jacobian"]);
    assert_all_near(
        &channel(1),
        &exact(&centres, |x, _| 0.5 * phase(x, 1.5).cos()),
        2e-3,
        "the map's height",
    );
    assert_all_near(
        &channel(9),
        &exact(&centres, |x, _| 1.0 - steepness * phase(x, 1.5).cos()),
        2e-3,
        "the map's Jacobian",
    );
}

#[test]
fn two_players_share_a_device_and_an_encoder() {
    let (gpu, (_, export)) = (Gpu::new(), counter());
    let (mut slow, mut fast) = (gpu.play(&export), gpu.play(&export));
    fast.player.set("step.b", 3.0).unwrap();
    let [first_slow, first_fast] =
        [&mut slow, &mut fast].map(|game| game.catch_up(0.0).values("total.value", ORIGIN)[0]);
    for frame in 1..=10 {
        gpu.run(|encoder| {
            slow.player.encode(encoder, tick(frame)).unwrap();
            fast.player.encode(encoder, tick(2 * frame)).unwrap();
        });
    }
    assert_eq!(slow.values("total.value", ORIGIN), [first_slow + 10.0]);
    drop(slow);
    assert_eq!(fast.values("total.value", ORIGIN), [first_fast + 60.0]);
}

#[test]
fn a_refused_call_names_its_cause_and_the_player_runs_on_as_it_was() {
    let mut game = Gpu::new().play(&counter().1);
    let before = game.catch_up(0.2).values("wave.waves", ORIGIN);
    let total = game.values("total.value", ORIGIN)[0];
    let ball = Body::new(BodyShape::Sphere { radius: 1.0 }, [0.0; 3]);
    let camera = Camera { position: [1.0; 3], target: [0.0; 3], up: [0.0, 1.0, 0.0], fov: 500.0 };
    let refusals = game.run(|player, encoder| {
        [
            (player.set("wave.amplitud", 1.0), "there is no parameter `wave.amplitud`"),
            (player.set("total.resolution", 32), "there is no parameter `total.resolution`"),
            (player.set("wave.amplitude", f32::NAN), "`wave.amplitude`: NaN is not finite"),
            (player.set("wave.amplitude", 1e60), "not finite"),
            (player.set("wave.wavelength", -1.0), "outside the limits"),
            (player.set("wave.amplitude", [1.0, 2.0]), "expected a number, found 2"),
            (player.set("wave.seed", 1.5), "a whole number"),
            (player.set_camera(&camera), "`camera_fov`: 500 is outside the limits"),
            (player.set_viewport(0, 10), "no pixels"),
            (player.set_focus(Some([f32::INFINITY, 0.0])), "not finite"),
            (player.set_sun(Some(Sun { direction: [0.0; 3], irradiance: None })), "no length"),
            (player.set_depth_range(DepthRange { near: 2.0, far: 1.0, is_reversed: false }), "near < far"),
            (player.set_bodies(0.0, &[ball; 65]), "over the limit of 64"),
            (player.set_bodies(0.0, &[Body { shape: BodyShape::Hull(0), ..ball }]), "there is no hull 0"),
            (player.set_bodies(0.0, &[Body { velocity: [f32::NAN; 3], ..ball }]), "velocity"),
            (player.encode(encoder, f64::NAN).map(drop), "outside the limit"),
            (player.catch_up(encoder, 0.0).map(drop), "before the state's"),
            (player.query(encoder, "step.value", ORIGIN).map(drop), "it has `total.value`, `wave.waves`"),
            (player.query(encoder, "wave.waves", &[[f32::NAN, 0.0]]).map(drop), "not finite"),
            (player.create_map("wave.waves", 0, 100_000).map(drop), "map of wave.waves"),
        ]
    });
    assert!(matches!(refusals[0].0, Err(Error::UnknownParameter(_))));
    for (outcome, cause) in refusals {
        let message = outcome.expect_err(cause).to_string();
        assert!(message.contains(cause), "no `{cause}` in: {message}");
    }
    assert_eq!(game.player.get("camera_position").unwrap(), [0.0, 6.0, 25.0]);
    assert_eq!(game.values("wave.waves", ORIGIN), before);
    assert_eq!(game.catch_up(0.3).values("total.value", ORIGIN), [total + 6.0]);
}

#[test]
fn a_parameter_restarts_the_simulations_that_it_names_and_no_others() {
    let folder = Folder::new();
    folder.graph("", &format!("{COUNTER}{}", COUNTER.replace("total", "other").replace("step", "stride")));
    let mut game = Gpu::new().play(&folder.export("--output total.value --output other.value"));
    let restarts =
        |name: &str| game.player.parameters().iter().find(|it| it.name == name).unwrap().restarts.concat();
    assert_eq!([restarts("total.size"), restarts("step.b")], ["total", ""]);
    let first = game.catch_up(0.0).values("total.value", ORIGIN)[0];
    game.catch_up(tick(20)).player.set("total.size", [50.0, 50.0]).unwrap();
    game.catch_up(tick(25));
    assert_eq!(
        [game.values("total.value", ORIGIN)[0], game.values("other.value", ORIGIN)[0]],
        [first + 5.0, first + 25.0]
    );
}

const RIPPLES: &str = r#""ripples": (kind: "interaction", values: {"size": 16.0, "resolution": 64}, wires: {"bodies": "b.bodies"}),"#;

#[test]
fn a_fed_sphere_makes_the_wake_of_a_sphere_node_at_30_and_144_frames_a_second() {
    let points = square([0.0, 0.0], 8.0, 24);
    let node = r#""b": (kind: "sphere", values: {"radius": 0.7, "position": (-2.0, 0.0, 0.0), "velocity": (3.0, 0.0, 0.5)}),"#;
    let expected = Sea::new("", &format!("{RIPPLES}{node}")).values("ripples.height", 1.0, &points);
    assert!(rms(&expected) > 0.01, "there is a wake");

    let folder = Folder::new();
    folder.graph("", &format!(r#"{RIPPLES} "b": (kind: "host_bodies")"#));
    let mut game = Gpu::new().play(&folder.export("--output ripples.height --output b.bodies"));
    for rate in [30, 144] {
        game.player.restart(0.0).unwrap();
        for frame in 0..=rate {
            let seconds = f64::from(frame) / f64::from(rate);
            let ball = Body::new(
                BodyShape::Sphere { radius: 0.7 },
                [-2.0 + 3.0 * seconds as f32, 0.0, 0.5 * seconds as f32],
            );
            game.player.set_bodies(seconds, &[Body { velocity: [3.0, 0.0, 0.5], ..ball }]).unwrap();
            game.run(|player, encoder| player.encode(encoder, seconds)).unwrap();
        }
        let error = relative_error(&game.values("ripples.height", &points), &expected);
        assert!(error < 2e-3, "at {rate} frames a second it is off by {error}");
    }
    game.player.set_bodies(1.0, &[]).unwrap();
    assert_eq!(game.ask(|player, encoder| player.query_list(encoder, "b.bodies", 0)).total_rows(), 0);
}

#[test]
fn fed_bodies_turn_by_their_spin_and_floats_ride_waves_without_their_wakes() {
    let folder = Folder::new();
    let nodes = r#""ripples": (kind: "interaction", values: {"size": 16.0, "resolution": 64}, wires: {"waves": "wave.waves", "bodies": "b.bodies"}),
        "skiff": (kind: "boat"), "barge": (kind: "box", wires: {"bodies": "skiff.bodies"}),
        "b": (kind: "host_bodies", wires: {"hulls": "barge.bodies"})"#;
    folder.write("graph.ron", format!(r#"(version: 1, output: "ripples", nodes: {{{WAVE}{nodes}}})"#));
    let mut game = Gpu::new().play(&folder.export("--output b.bodies"));
    assert_eq!(game.player.hulls(), ["skiff", "barge"]);
    // A quarter turn about +Y takes a bow from +X to -Z, which is a heading of -90°.
    let half_angle = std::f32::consts::FRAC_PI_4;
    let rotation = [0.0, half_angle.sin(), 0.0, half_angle.cos()];
    let boat = Body {
        rotation,
        velocity: [0.0, 0.0, -3.0],
        angular_velocity: [0.0, -1.0, 0.0],
        ..Body::new(BodyShape::Hull(0), [0.0; 3])
    };
    game.player.set_bodies(0.0, &[boat]).unwrap();
    let bodies = game.catch_up(0.5).ask(|player, encoder| player.query_list(encoder, "b.bodies", 0));
    assert_all_near(&column(&bodies, "heading"), &[-90.0 + 0.5f64.to_degrees()], 1e-2, "the heading");
    assert_all_near(&column(&bodies, "z"), &[-1.5], 1e-4, "z");

    let points = square([0.0, 0.0], 6.0, 8);
    let calm =
        Sea::new("", &format!(r#"{WAVE} "over": (kind: "water_height", wires: {{"waves": "wave.waves"}})"#))
            .values("over.height", 0.5, &points);
    let without =
        column(&game.ask(|player, encoder| player.heights_without_wakes(encoder, &points)), "height");
    let with = column(&game.ask(|player, encoder| player.heights(encoder, &points)), "height");
    assert_all_near(&without, &calm, 1e-5, "the waves alone");
    assert!(rms(&combine(&with, &calm, |a, b| a - b)) > 0.01, "the drawn waves have the wake");
}

/// A texture of one row, whose left half holds one texel and whose right half another.
pub fn halves(gpu: &Gpu, left: [f32; 4], right: [f32; 4]) -> wgpu::TextureView {
    use wgpu::util::DeviceExt;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 2, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texels = [left, right];
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytemuck::cast_slice(&texels))
        .create_view(&Default::default())
}

#[test]
fn the_hosts_scene_hides_the_water_or_shows_through_it_and_depth_comes_back() {
    let folder = Folder::new();
    folder.graph("", r#""water": (kind: "material", values: {"glare": 0.0})"#);
    let mut game = Gpu::new().play(&folder.export(""));
    // Straight down from 10 m, so that flat water is 10 m ahead in every pixel.
    game.player
        .set_camera(&Camera { position: [0.0, 10.0, 0.0], target: [0.0; 3], up: [0.0, 0.0, -1.0], fov: 30.0 })
        .unwrap();
    game.player.set_viewport(16, 8).unwrap();
    let [left, right] = [4 * 16 + 2, 4 * 16 + 13];
    let floats = |game: &mut Game, picture| bytemuck::pod_collect_to_vec::<u8, f32>(&game.picture(picture));
    let alone = floats(&mut game, Picture::Linear);

    let finite = DepthRange { near: 0.5, far: 100.0, is_reversed: false };
    let depth_in_finite: fn(f32) -> f32 = |metres| 100.0 * (metres - 0.5) / (metres * 99.5);
    for (range, depth_at) in [(finite, depth_in_finite), (DepthRange::default(), |metres| 0.05 / metres)] {
        // A green deck 2 m over the water, and a red floor 0.3 m under it.
        let color = halves(&game.gpu, [0.0, 2.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0]);
        let depth = halves(&game.gpu, [depth_at(8.0); 4], [depth_at(10.3); 4]);
        game.player.set_depth_range(range).unwrap();
        game.player.set("water.contact_foam", 0.0).unwrap();
        game.player.set_scene(Some(&Scene { color, depth })).unwrap();
        let (light, depth) = (floats(&mut game, Picture::Linear), floats(&mut game, Picture::Depth));
        assert_eq!(light[4 * left..][..3], [0.0, 2.0, 0.0], "the deck hides the water");
        let red = light[4 * right] - alone[4 * right];
        assert!(red > 0.2 && red < 0.95, "the floor shows through, dimmed: {red}");
        for (pixel, metres) in [(left, 8.0), (right, 10.0)] {
            let (near, far) = (depth_at(metres * 0.998), depth_at(metres * 1.002));
            assert!(
                (near.min(far)..near.max(far)).contains(&depth[pixel]),
                "{} is not {metres} m",
                depth[pixel]
            );
        }
    }
    game.player.set_scene(None).unwrap();
    assert_eq!(floats(&mut game, Picture::Linear), alone);

    game.player.set_sun(Some(Sun { direction: [0.0, 1.0, 0.0], irradiance: None })).unwrap();
    let middle = 4 * (4 * 16 + 8);
    assert!(
        floats(&mut game, Picture::Linear)[middle] > 3.0 * alone[middle],
        "a sun overhead glints straight below"
    );
    assert!(game.player.set_viewport(20_000, 8).unwrap_err().to_string().contains("over the limit of 8192"));
    assert_eq!(game.picture(Picture::Display).len(), 16 * 8 * 4);
}

#[test]
fn a_restored_player_runs_on_bit_for_bit_and_takes_the_snapshots_parameters() {
    let (gpu, (_, export)) = (Gpu::new(), counter());
    let mut first = gpu.play(&export);
    first.player.set("step.b", 0.37).unwrap();
    let pending = first.catch_up(0.5).run(|player, encoder| player.encode_snapshot(encoder)).unwrap();
    let bytes = pending.try_take().unwrap().unwrap().as_bytes().to_vec();
    let snapshot = spume_runtime::Snapshot::from_bytes(bytes).unwrap();

    let mut late = gpu.play(&export);
    late.run(|player, encoder| player.restore(encoder, &snapshot)).unwrap();
    assert_eq!(late.player.seconds(), 0.5);
    assert_eq!(
        late.catch_up(0.7).values("total.value", ORIGIN),
        first.catch_up(0.7).values("total.value", ORIGIN)
    );

    let folder = Folder::new();
    folder.graph("", &COUNTER.replace("16", "32"));
    let mut other = gpu.play(&folder.export("--output total.value"));
    let refusal = other.run(|player, encoder| player.restore(encoder, &snapshot)).unwrap_err();
    assert!(refusal.to_string().contains("another graph"), "{refusal}");
}
