//! What `spume render` delivers: video, JPEG, motion blur, and layers for compositing.

use std::fs;
use std::process::Command;

use glam::{DMat4, DVec2, Mat4};

use crate::engines::tool;
use crate::support::*;

/// Broad bands of strong colour that slide along, since a wrong matrix or range shows most in those.
const BANDS: &str = r#""bands": (kind: "expression", values: {"result": "vec3",
    "code": "pow(0.5 + 0.5 * cos(0.15 * p.rest.x + 9.0 * seconds() + vec3f(0.0, 2.1, 4.2)), vec3f(2.2))"})"#;

fn showing(output: &str, scene: &str, nodes: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "graph.ron",
        format!(r#"(version: 1, output: "{output}", scene: {{{scene}}}, nodes: {{{nodes}}})"#),
    );
    folder
}

fn probe(folder: &Folder, file: &str) -> serde_json::Value {
    let report =
        tool(folder, "ffprobe", &["-count_frames", "-show_streams", "-of", "json", &format!("file:{file}")]);
    serde_json::from_str::<serde_json::Value>(&report).unwrap()["streams"][0].take()
}

/// In levels of 255, over the size of the first.
fn mean_difference(folder: &Folder, names: [&str; 2]) -> f64 {
    let [a, b] = names.map(|name| image::open(folder.path(name)).unwrap().into_rgb8());
    let pixels = a.enumerate_pixels().flat_map(|(x, y, pixel)| pixel.0.into_iter().zip(b.get_pixel(x, y).0));
    mean(&Vec::from_iter(pixels.map(|(a, b)| f64::from(a.abs_diff(b)))))
}

#[test]
fn a_video_has_its_frames_rate_and_colour_tags_and_decodes_to_the_pictures() {
    let folder = showing("bands", "", BANDS);
    let render = |arguments: &str| {
        folder.run(&format!("render graph.ron --size 161x91 --frames 7 --fps 25 {arguments}"))
    };
    render("-o ####.png").succeeds();
    // An odd size, and a name that ffmpeg would take for an option or a protocol.
    for (file, size) in [("-y:a%d;$b.mp4", [162, 92]), ("pipe:1.WebM", [161, 91])] {
        let run = render(&format!("--output={file}"));
        assert_eq!(run.errors.contains("162 × 92"), size[0] == 162, "{}", run.errors);
        run.succeeds();
        let stream = probe(&folder, file);
        let tags = [
            "nb_read_frames",
            "r_frame_rate",
            "pix_fmt",
            "color_range",
            "color_space",
            "color_primaries",
            "color_transfer",
        ];
        assert_eq!(
            tags.map(|tag| &stream[tag]),
            ["7", "25/1", "yuv420p", "tv", "bt709", "bt709", "iec61966-2-1"],
            "{file}"
        );
        assert_eq!([&stream["width"], &stream["height"]], size);

        let filter = "select=eq(n\\,4),scale=flags=accurate_rnd+full_chroma_int";
        tool(
            &folder,
            "ffmpeg",
            &["-y", "-i", &format!("file:{file}"), "-vf", filter, "-frames:v", "1", "decoded.png"],
        );
        let [own, next] =
            ["0004.png", "0005.png"].map(|name| mean_difference(&folder, [name, "decoded.png"]));
        // BT.601's matrix under these tags gives 10.
        assert!(own < 1.5 && next > 20.0, "{file}: {own} from its frame, and {next} from the next");
    }
    render("--range 4..5 -o still.JPEG").succeeds();
    assert!(mean_difference(&folder, ["0004.png", "still.JPEG"]) < 1.5);
}

#[cfg(unix)]
#[test]
fn a_video_that_fails_or_is_cancelled_leaves_the_old_one_and_nothing_else() {
    let folder = showing("bands", "", BANDS);
    folder.write("out/sea.mp4", "the old one");
    fs::create_dir(folder.path("tmp")).unwrap();
    let real = tool(&folder, "sh", &["-c", "command -v ffmpeg"]).trim().to_owned();
    let render = |stand_in: Option<&str>, frames: u32| {
        if let Some(script) = stand_in {
            let text =
                format!("#!/bin/sh\ncase \"$*\" in *-encoders*) exec {real} \"$@\";; esac\n{script}\n");
            let program = folder.write("bin/ffmpeg", text);
            tool(&folder, "chmod", &["+x", program.to_str().unwrap()]);
        }
        let mut command =
            folder.command(&format!("render graph.ron --size 320x180 --frames {frames} -o out/sea.mp4"));
        command.env("PATH", folder.path("bin")).env("TMPDIR", folder.path("tmp"));
        command
    };
    let is_untouched = || {
        assert_eq!(fs::read_to_string(folder.path("out/sea.mp4")).unwrap(), "the old one");
        assert_eq!(["out", "tmp"].map(|name| fs::read_dir(folder.path(name)).unwrap().count()), [1, 0]);
    };

    // With no driver it could render nothing, so this shows that it has not tried.
    let mut missing = render(None, 30);
    Run::of(missing.env("WGPU_BACKEND", "dx12")).fails(1, &["needs ffmpeg", "winget", "brew", "apt-get"]);
    is_untouched();
    Run::of(&mut render(Some("/usr/bin/head -c 300000 >video; kill -9 $$"), 30))
        .fails(1, &["ffmpeg failed", "SIGKILL"]);
    is_untouched();
    if cfg!(target_os = "linux") {
        let full = format!("/bin/ln -s /dev/full video; exec {real} -y \"$@\"");
        Run::of(&mut render(Some(&full), 3)).fails(1, &["ffmpeg failed", "No space left"]);
        is_untouched();
    }

    let started = folder.path("started");
    let slow = format!(": >'{}'; exec {real} \"$@\"", started.display());
    let mut endless = render(Some(&slow), 1_000_000).stderr(std::process::Stdio::null()).spawn().unwrap();
    eventually("the encoder has started", || started.exists());
    assert!(Command::new("kill").arg(endless.id().to_string()).status().unwrap().success());
    assert_eq!(endless.wait().unwrap().code(), Some(1));
    is_untouched();
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    let folder = showing("bands", "", BANDS);
    for (arguments, phrase) in [
        ("-o a.png --layers", "only an .exr"),
        ("-o a.gif", ".mp4"),
        ("-o a.jpg --frames 2", "####"),
        ("-o a.png --shutter 180", "from 0 to 1"),
        ("-o a.png --shutter 0.5 --samples 1", "--samples"),
    ] {
        folder.run(&format!("render graph.ron {arguments}")).fails(2, &[phrase]);
    }
    folder.run("render graph.ron -o a.exr --layers").fails(1, &["has no layers"]);
}

#[test]
fn motion_blur_is_the_mean_over_the_open_shutter() {
    let folder = showing("n", "", &formula("n", "pow(10.0 * seconds(), 2.0)"));
    folder
        .run("render graph.ron -o ####.exr --size 2x2 --frames 3 --fps 10 --shutter 0.5 --samples 64")
        .succeeds();
    // The mean of x² from 2 to 2.5.
    assert_within(
        folder.exr("0002.exr").channels["G"][0],
        (2.5f64.powi(3) - 8.0) / 1.5,
        1e-4,
        "the last frame",
    );
}

const SIZE: [usize; 2] = [64, 48];
const FOV: f64 = 50.0;

/// The ray through the middle of a pixel, for a level camera.
fn ray(eye: DVec3, target: DVec3, pixel: usize) -> DVec3 {
    let forward = (target - eye).normalize();
    let right = forward.cross(DVec3::Y).normalize();
    let aside = (pixel_middle(pixel) - DVec2::new(32.0, 24.0)) / 24.0 * (FOV / 2.0).to_radians().tan();
    (forward + aside.x * right - aside.y * right.cross(forward)).normalize()
}

fn pixel_middle(pixel: usize) -> DVec2 {
    DVec2::new((pixel % SIZE[0]) as f64, (pixel / SIZE[0]) as f64) + 0.5
}

/// Where a frame's header says that a point is seen.
fn seen_by(frame: &Exr, point: DVec3) -> DVec2 {
    let to_ndc: DMat4 = Mat4::from_cols_array(&frame.header.world_to_normalized_device.unwrap()).as_dmat4();
    to_ndc.project_point3(point).truncate() * DVec2::new(64.0, 48.0)
}

fn check_layers(material: &str) {
    let nodes = format!(
        r#""dolly": (kind: "keyframes", values: {{"points": [(0, 0), (1, 12)], "y_points": [(0, 8), (1, 11)], "z_points": [(0, 25)]}}),
        "eye": (kind: "camera", wires: {{"position": "dolly.xyz"}}, values: {{"fov": {FOV}}}),
        "ball": (kind: "sphere", values: {{"radius": 3, "position": (-6, 4, 0), "velocity": (0, 0, 9)}}),
        {}{} "water": (kind: {material}, "bodies": "ball.bodies"}})"#,
        formula("east", "4.0 * f32(p.world.x > 0.0)"),
        formula("blank", "0.0")
    );
    let folder = showing("water", r#""camera": "eye""#, &nodes);
    folder.run("render graph.ron -o ####.exr --size 64x48 --layers --frames 2 --fps 10").succeeds();
    let (now, next) = (folder.exr("0000.exr"), folder.exr("0001.exr"));
    let names = [
        "A", "B", "G", "N.X", "N.Y", "N.Z", "R", "Z", "bodies", "foam", "motion.X", "motion.Y", "spray",
        "water",
    ];
    assert!(now.channels.keys().eq(names), "{:?}", now.channels.keys());

    let (eye, ball) = (dvec3(0.0, 8.0, 25.0), dvec3(-6.0, 4.0, 0.0));
    let (mut counts, mut foam) = ([0; 3], [Vec::new(), Vec::new()]);
    for pixel in 0..SIZE[0] * SIZE[1] {
        let (direction, at) = (ray(eye, DVec3::ZERO, pixel), |name: &str| now.channels[name][pixel]);
        let nearest = (ball - eye).dot(direction);
        let miss = (eye + nearest * direction).distance(ball);
        if (miss - 3.0).abs() < 0.1 || direction.y.abs() < 0.03 {
            continue;
        }
        let (kind, range) = match (miss < 3.0, direction.y < 0.0) {
            (true, _) => (0, nearest - (9.0 - miss * miss).sqrt()),
            (_, true) => (1, -eye.y / direction.y),
            _ => (2, 1e9),
        };
        let point = eye + range * direction;
        let normal = [(point - ball) / 3.0, DVec3::Y, DVec3::ZERO][kind];
        let what = format!("pixel {pixel} of {material}");
        counts[kind] += 1;
        assert_within(at("Z"), range, 2e-3, &what);
        assert_all_near(&["N.X", "N.Y", "N.Z"].map(at), &normal.to_array(), 2e-3, &what);
        assert_eq!(
            ["bodies", "water", "spray"].map(at),
            [kind == 0, kind == 1, false].map(f64::from),
            "{what}"
        );
        assert_all_near(&seen_by(&now, point).to_array(), &pixel_middle(pixel).to_array(), 1e-3, &what);
        let moved = seen_by(&next, point + if kind == 0 { dvec3(0.0, 0.0, 0.9) } else { DVec3::ZERO })
            - pixel_middle(pixel);
        assert_all_near(&["motion.X", "motion.Y"].map(at), &moved.to_array(), 0.01, &what);
        if kind == 1 && point.x.abs() > 2.0 && range < 40.0 {
            foam[usize::from(point.x > 0.0)].push(at("foam"));
        }
    }
    assert!(counts.iter().all(|&count| count > 80), "{counts:?}");
    assert!(
        greatest(&foam[0]) < 0.01 && mean(&foam[1]) > 0.7,
        "{} and {}",
        greatest(&foam[0]),
        mean(&foam[1])
    );

    // The next frame's camera is where its keys put it, in OpenEXR's own axes.
    let to_camera = Mat4::from_cols_array(&next.header.world_to_camera.unwrap()).as_dmat4();
    let moved_eye = dvec3(1.2, 8.3, 25.0);
    assert_all_near(
        &to_camera.transform_point3(DVec3::ZERO).to_array(),
        &[0.0, 0.0, moved_eye.length()],
        1e-4,
        "the target",
    );
    assert_all_near(&to_camera.transform_point3(moved_eye).to_array(), &[0.0; 3], 1e-4, "the eye");
    let report = tool(&folder, "oiiotool", &["--info", "-v", "0001.exr"]).to_lowercase();
    assert!(report.contains("worldtocamera") && report.contains("worldtondc"), "{report}");
}

#[test]
fn the_materials_layers_match_geometry_and_a_moving_camera() {
    check_layers(r#""material", wires: {"custom_foam": "east.value""#);
}

#[test]
fn the_toon_materials_layers_do_too() {
    check_layers(r#""toon_material", wires: {"foam": "east.value", "foam_pattern": "blank.value""#);
}
