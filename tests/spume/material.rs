//! Each of the Material's settings, by what it does to a picture from above: 32 pixels span 32 m.

use crate::commands::exr_channels;
use crate::fields::write_png;
use crate::support::*;

const FROM_ABOVE: &str = r#""camera_position": (0, 100, 0), "camera_fov": 18.1806"#;

fn water(folder: &Folder, others: &str, values: &str, wires: &str) -> Sea {
    folder.open(
        FROM_ABOVE,
        &format!(r#"{others} "water": (kind: "material", values: {{{values}}}, wires: {{{wires}}})"#),
    )
}

fn picture(sea: &mut Sea, seconds: f64) -> [Vec<f64>; 3] {
    let pixels = sea.ocean.render(seconds, 32, 32).unwrap();
    [0, 1, 2].map(|channel| pixels.chunks(4).map(|pixel| f64::from(pixel[channel]) / 255.0).collect())
}

fn mean_color(sea: &mut Sea) -> [f64; 3] {
    picture(sea, 0.0).map(|channel| mean(&channel))
}

#[test]
fn every_source_has_its_gain_and_they_blend_fit_and_bend() {
    let folder = Folder::new();
    let mut sea = water(&folder, "", r#""show": "foam_sources""#, "");
    let coverage = |sea: &mut Sea| sea.values("water.coverage", 0.0, ORIGIN)[0];
    let sources =
        ["whitecaps", "shore_foam", "flow_foam", "interaction_foam", "particle_foam", "custom_foam"];
    let colors = [[1., 0., 0.], [1., 1., 0.], [0., 1., 0.], [0., 1., 1.], [0., 0., 1.], [1., 0., 1.]];
    for source in sources {
        sea.set(&format!("water.{source}"), 0.1);
    }
    for (source, color) in sources.into_iter().zip(colors) {
        sea.set(&format!("water.{source}_gain"), 8);
        assert_within(coverage(&mut sea), 1.0 - 0.2 * 0.9f64.powi(5), 1e-5, source);
        assert_eq!(mean_color(&mut sea).map(f64::round), color, "{source}");
        sea.set(&format!("water.{source}_gain"), 1);
    }
    assert_within(coverage(sea.set("water.foam_blend", "max")), 0.1, 1e-5, "max");
    assert_within(coverage(sea.set("water.foam_blend", "add")), 0.6, 1e-5, "add");
    assert_within(coverage(sea.set("water.mask_fit", "0.5,0.9")), 0.25, 1e-4, "fit");
    assert_within(coverage(sea.set("water.mask_power", 0.5)), 0.5, 1e-4, "power");
}

#[test]
fn the_cubic_mask_is_a_b_spline() {
    let folder = Folder::new();
    let spot = formula("spot", "step(length(p.rest), 0.1)");
    let mut sea =
        water(&folder, &spot, r#""cubic_mask": true, "cubic_size": 1"#, r#""custom_foam": "spot.value""#);
    let expected = [2.0 / 3.0, 23.0 / 48.0, 1.0 / 6.0, 1.0 / 48.0, 0.0].map(|weight| weight * 2.0 / 3.0);
    assert_all_near(&sea.values("water.coverage", 0.0, &line(0.0, 0.5, 5)), &expected, 1e-5, "coverage");
}

#[test]
fn a_switch_that_is_off_removes_its_code_and_its_producers() {
    let folder = Folder::new();
    let plan = |flags: &str| folder.run(&format!("plan open_ocean --format json {flags}")).succeeds();
    let has = |plan: &str, pass: &str| plan.contains(&format!(r#""name": "{pass}""#));
    let [with, without] = ["", "--set water.support_foam=false"].map(plan);
    assert!(["update_history", "weave_foam"].iter().all(|pass| has(&with, pass) && !has(&without, pass)));
    let off = mean_color(&mut water(&folder, "", r#""custom_foam": 1, "support_foam": false"#, ""));
    assert_eq!(off, mean_color(&mut water(&folder, "", "", "")));
}

#[test]
fn a_material_without_particles_has_the_passes_of_one_with_none_wired() {
    let folder = Folder::new();
    for kind in ["material", "toon_material"] {
        let plan_of = |wires: &str, is_supported: bool| {
            let water = format!(
                r#""drops": (kind: "whitewater"),
                "water": (kind: "{kind}", wires: {{{wires}}}, values: {{"support_particles": {is_supported}}})"#
            );
            folder.graph("", &water);
            folder.run("plan graph.ron").succeeds()
        };
        let wired = r#""particles": "drops.particles""#;
        let kept = |plan: String| plan.split("culled").next().unwrap().to_owned();
        assert!(kept(plan_of(wired, true)).contains("advance_particles"), "{kind}");
        assert_eq!(kept(plan_of(wired, false)), kept(plan_of("", true)), "{kind}");
    }
}

/// What a change does to the mean red, green and blue: -1, 0 or 1 each.
#[test]
fn each_setting_changes_the_picture_as_it_says() {
    let folder = Folder::new();
    let sky = r#""sky": (kind: "sky", values: {"sun_elevation": 60, "sun_intensity": 0.3, "clouds": 0}),"#;
    let (foam, shallows, land) = (r#""custom_foam": 0.5"#, r#""bed": -1.5"#, r#""bed": 1"#);
    for (start, input, value, expected) in [
        (foam, "custom_foam_gain", "1.6", [1, 1, 1]),
        (foam, "foam_opacity", "0.3", [-1, -1, -1]),
        (foam, "foam_color", "0.85,0.2,0.9", [0, -1, 0]),
        (foam, "foam_emissive", "0,0,0.5", [0, 0, 1]),
        (r#""custom_foam": 1, "foam_color": 0.1"#, "foam_roughness", "0.55", [1, 1, 1]),
        (foam, "foam_scattering", "3", [1, 1, 1]),
        (foam, "foam_scattering_color", "0.8,0.14,0.16", [1, 0, 0]),
        ("", "foam_emissive", "1,1,1", [0, 0, 0]),
        ("", "water_color", "0.2,0.03,0.066", [1, 0, 0]),
        ("", "shallow_color", "1,1,1", [0, 0, 0]),
        (r#""shallow_color": (0.003, 0.3, 0.066)"#, "optical_mask", "1", [0, 1, 0]),
        (r#""glow_color": (0, 0, 9)"#, "glow", "3", [0, 0, 1]),
        ("", "bed", "-1.5", [1, 1, 1]),
        (shallows, "absorption", "0.45,1,0.15", [0, -1, 0]),
        (shallows, "land_color", "0.52,0.4,0.9", [0, 0, 1]),
        (shallows, "stranded_foam", "1", [0, 0, 0]),
        (land, "land_color", "0.1,0.4,0.25", [-1, 0, 0]),
        (land, "wetness", "0.5", [-1, -1, -1]),
        (land, "stranded_foam", "0.8", [1, 1, 1]),
        (land, "whitecaps", "1", [0, 0, 0]),
        (land, "water_color", "1,1,1", [0, 0, 0]),
    ] {
        let mut sea = water(&folder, sky, start, r#""sky": "sky.sky""#);
        let [before, after] = [mean_color(&mut sea), mean_color(sea.set(&format!("water.{input}"), value))];
        let change =
            [0, 1, 2].map(|channel| ((after[channel] - before[channel]) / 0.001).clamp(-1.0, 1.0) as i32);
        assert_eq!(change, expected, "{input} = {value} from {start}: {before:?} to {after:?}");
    }
}

#[test]
fn the_bed_fades_with_depth_by_beer_and_lamberts_law() {
    let folder = Folder::new();
    water(&folder, "", r#""absorption": (0.4, 0.2, 0), "land_color": 1, "water_color": 0, "glow": 0"#, "");
    let bed_light = |depth: f64| {
        let [shallow, deep] = [-depth, -1000.0].map(|bed| {
            folder.run(&format!("render graph.ron -o out.exr --size 1x1 --set water.bed={bed}")).succeeds();
            exr_channels(folder.path("out.exr"))
        });
        ["R", "G", "B"].map(|name| {
            combine(
                &[&shallow, &deep].map(|file| file.iter().find(|it| it.0 == name).unwrap().1[0]),
                &[1.0, -1.0],
                |a, b| a * b,
            )
            .iter()
            .sum::<f64>()
        })
    };
    let [near, far] = [1.0, 2.0].map(bed_light);
    // Down with the sun, and back up.
    let expected = [0.4, 0.2, 0.0].map(|absorption: f64| (-2.2 * absorption).exp());
    assert_all_near(&combine(&far, &near, |far, near| far / near), &expected, 0.02, "one more metre");
}

#[test]
fn a_pattern_gives_dense_medium_and_sparse_foam_at_its_scale_and_flows() {
    let folder = Folder::new();
    // Stripes of 4 m in each 16: dense, medium, sparse and none.
    write_png(&folder, "foam.png", [64, 1], |x, _| {
        [0, 1, 2].map(|channel| 255 * u8::from(x / 16 == channel))
    });
    let mut sea =
        water(&folder, "", r#""foam_pattern": "foam.png", "foam_scale": 16, "foam_scattering": 0"#, "");
    for (coverage, white) in [(1.0, 0), (2.0 / 3.0, 1), (1.0 / 3.0, 2)] {
        let [red, ..] = picture(sea.set("water.custom_foam", coverage), 0.0);
        assert_eq!(
            [0, 1, 2, 3].map(|stripe| red[2 + 4 * stripe] > 0.5),
            [0, 1, 2, 3].map(|stripe| stripe == white)
        );
    }
    assert_eq!(picture(&mut sea, 0.0), picture(&mut sea, 0.5));
    sea.set("water.flow", "8,0").set("water.flow_period", 20).set("water.custom_foam", 1);
    let [now, later] = [3.0, 3.25].map(|seconds| picture(&mut sea, seconds)[0].clone());
    assert!(correlation(&now[..30], &later[2..32]) > 0.98 && correlation(&now[..32], &later[..32]) < 0.8);
}

#[test]
fn eight_regions_each_have_their_own_pattern_and_normals() {
    let folder = Folder::new();
    let mut regions = String::new();
    for index in 0..8u8 {
        write_png(&folder, &format!("foam{index}.png"), [2, 2], |_, _| [30 * index; 3]);
        write_png(&folder, &format!("normal{index}.png"), [2, 2], |_, _| [128 + 10 * index, 200, 220]);
        let before = index
            .checked_sub(1)
            .map(|before| format!(r#""regions": "r{before}.regions""#))
            .unwrap_or_default();
        regions += &format!(
            r#""r{index}": (kind: "foam_region", wires: {{{before}}}, values: {{"center": ({}, 0), "size": (4, 16), "edge_width": 0,
                "pattern": "foam{index}.png", "normal": "normal{index}.png", "resolution": 64}}),"#,
            4 * i32::from(index) - 14
        );
    }
    let others = regions + r#""sea": (kind: "spectrum", values: {"resolution": 64, "wind_speed": 0}),"#;
    let mut sea =
        water(&folder, &others, r#""custom_foam": 1"#, r#""regions": "r7.regions", "waves": "sea.waves""#);
    let across = |channel: &[f64]| (0..8).map(|index| channel[16 * 32 + 2 + 4 * index]).collect::<Vec<_>>();
    let [red, ..] = picture(&mut sea, 0.0);
    assert!(
        across(&red).is_sorted_by(|a, b| a < b) && red[2] > 0.6,
        "outside them is the Material's own lace"
    );
    let [x, z, _] = picture(sea.set("water.show", "normals"), 0.0);
    assert!(across(&x).is_sorted_by(|a, b| a < b), "red leans towards +X");
    assert!(across(&z).iter().all(|&leaning| leaning < z[2] - 0.1), "green leans up the image, towards -Z");
}

#[test]
fn an_hdr_sky_is_seen_reflected_and_gives_its_sun() {
    let folder = Folder::new();
    // A sun of 4 pixels, 45° up along +Z, in a sky that is red along +X and blue behind.
    let light = |x: usize, y: usize| match (x, y) {
        (383 | 384, 63 | 64) => (10_000.0f32, 10_000.0f32, 10_000.0f32),
        (128..384, _) => (1.0, 0.25, 0.0),
        _ => (0.0, 0.25, 1.0),
    };
    exr::prelude::write_rgb_file(folder.path("sky.exr"), 512, 256, light).unwrap();
    folder.node(
        "light",
        r#"inputs: [(name: "sky", type: "Sky")], outputs: [(name: "value", type: "Color")], body: Function("light.wgsl")"#,
        "fn out_value(p: Point) -> vec4f { return vec4f(input::sky::sun().direction.xy, input::sky::sun().irradiance.g, input::sky::ambient().g); }",
    );
    let others = r#""sky": (kind: "sky", values: {"image": "sky.exr"}), "light": (kind: "light", wires: {"sky": "sky.sky"}),"#;
    let mut sea = water(&folder, others, r#""water_color": 0, "glow": 0"#, r#""sky": "sky.sky""#);
    let root_half = 0.5f64.sqrt();
    let irradiance = 4e4 * root_half * (std::f64::consts::PI / 256.0).powi(2);
    let light = |sea: &mut Sea| {
        sea.columns("light.value", ["value_0", "value_1", "value_2", "value_3"], 0.0, ORIGIN).concat()
    };
    assert_all_near(&light(&mut sea), &[0.0, root_half, irradiance, 0.25], 0.02, "the sun and the sky");
    let [red, _, blue] = picture(sea.set("camera_position", "-10,2,0").set("camera_target", "0,2,0"), 0.0);
    assert!([4 * 32, 20 * 32].iter().all(|&pixel| red[pixel] > 0.5 && blue[pixel] < 0.05));
    assert_within(light(sea.set("sky.image_rotation", 90))[0], -root_half, 0.01, "turned");
}

#[test]
fn the_toon_material_draws_land_and_shallows() {
    let folder = Folder::new();
    let toon = r#""water": (kind: "toon_material", wires: {"bed": "bed.value"}, values: {"land_color": (1, 0, 0), "shading": 0,
        "shallow_color": (0, 1, 0), "water_color": (0, 0, 1), "shallow_depth": 6, "fade_start": -2, "fade_end": -1})"#;
    let layers =
        picture(&mut folder.open(FROM_ABOVE, &(formula("bed", "0.4 * (p.world.x - 6.0)") + toon)), 0.0);
    let at = |x: usize| layers.each_ref().map(|channel| channel[16 * 32 + x].round());
    assert_eq!([at(28), at(20), at(2)], [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
}

#[test]
fn glare_adds_its_share_of_what_is_brighter_than_white() {
    let folder = Folder::new();
    water(&folder, "", r#""custom_foam": 1, "foam_emissive": 6"#, "");
    let [plain, glaring] = [0.0, 0.5].map(|glare| {
        folder.run(&format!("render graph.ron -o out.exr --size 1x1 --set water.glare={glare}")).succeeds();
        exr_channels(folder.path("out.exr")).into_iter().find(|it| it.0 == "G").unwrap().1[0]
    });
    assert_within(glaring - plain, 0.5 * (plain - 1.5), 0.01, "the halo");
}

/// Flicker is the second difference in time. Sixteen samples a pixel leave only that of the water's own motion.
#[test]
fn moving_water_flickers_little_more_than_it_does_supersampled() {
    let nodes = r#""sea": (kind: "spectrum", values: {"resolution": 64}), "water": (kind: "material", wires: {"waves": "sea.waves"})"#;
    let [plain, fine] = [1, 4].map(|samples| {
        let mut sea = Sea::new("", nodes);
        sea.set("water.supersampling", samples);
        let [first, second, third] = [0, 1, 2].map(|frame| {
            Vec::from_iter(
                sea.ocean.render(tick(frame), 160, 90).unwrap().chunks(4).map(|pixel| f64::from(pixel[1])),
            )
        });
        mean(&combine(&combine(&first, &third, |a, b| a + b), &second, |ends, middle| {
            (ends - 2.0 * middle).abs()
        }))
    });
    eprintln!("{plain} against {fine}");
    assert!(fine > 0.1 && plain < 1.25 * fine);
}
