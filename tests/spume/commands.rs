//! Each command and flag, through the binary.

use serde_json::Value;

use crate::support::*;

const RAMP: &str = r#""ramp": (kind: "expression", values: {"code": "a * p.rest.x + 10.0 * p.rest.y + 100.0 * seconds()", "a": 1})"#;

fn project(nodes: &str) -> Folder {
    let folder = Folder::new();
    folder.graph("", nodes);
    folder
}

pub fn exr_channels(path: std::path::PathBuf) -> Vec<(String, Vec<f64>)> {
    let image = exr::prelude::read_first_flat_layer_from_file(path).unwrap();
    let channels = image.layer_data.channel_data.list.into_iter();
    channels
        .map(|channel| {
            (channel.name.to_string(), channel.sample_data.values_as_f32().map(f64::from).collect())
        })
        .collect()
}

#[test]
fn sample_prints_a_row_for_each_time_and_point() {
    let folder = project(RAMP);
    let csv =
        folder.run("sample graph.ron ramp.value --time 0,-0.5 --at -1,2 --at 3,0 --set ramp.a=-2").succeeds();
    assert_eq!(csv, "time,x,z,value\n0,-1,2,22\n0,3,0,-6\n-0.5,-1,2,-28\n-0.5,3,0,-56\n");
    let csv = folder.run("sample graph.ron ramp.value --region -2,0,2,4 --size 2x2").succeeds();
    assert_eq!(csv, "time,x,z,value\n0,-1,1,9\n0,1,1,11\n0,-1,3,29\n0,1,3,31\n");
    let csv = folder.run("sample graph.ron ramp.value --start 1 --frames 4 --fps 2 --range 1..3").succeeds();
    assert_eq!(csv, "time,x,z,value\n1.5,0,0,150\n2,0,0,200\n");
}

#[test]
fn sample_on_waves_reads_where_they_have_moved_the_point() {
    let folder = project(
        r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 1}),
        "here": (kind: "expression", values: {"code": "p.world", "result": "vec3"})"#,
    );
    let row = |arguments: &str| {
        let csv = folder.run(&format!("sample graph.ron {arguments} --at 5,7 --set sea_level=2")).succeeds();
        let (header, row) = csv.trim().split_once('\n').unwrap();
        (header.to_owned(), row.split(',').skip(3).map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>())
    };
    assert_eq!(row("here.value"), ("time,x,z,value_0,value_1,value_2".into(), vec![5.0, 2.0, 7.0]));
    let (header, waves) = row("sea.waves");
    assert_eq!(header, "time,x,z,dx,dy,dz,vx,vy,vz,nx,ny,nz,jacobian");
    assert!(waves[1].abs() > 0.01);
    assert_all_near(
        &row("here.value --on sea.waves").1,
        &[5.0 + waves[0], 2.0 + waves[1], 7.0 + waves[2]],
        1e-5,
        "world",
    );
}

#[test]
fn sample_writes_each_format_by_its_extension() {
    let folder = project(RAMP);
    let sample = |file: &str| {
        folder.run(&format!("sample graph.ron ramp.value --region -0.5,0,1.5,0.05 --size 2x1 -o {file}"))
    };
    sample("out/a.EXR").succeeds();
    assert_eq!(exr_channels(folder.path("out/a.EXR"))[2], ("R".into(), vec![0.25, 1.25]));
    let run = sample("a.png");
    assert!(run.errors.contains("clamped"));
    assert_eq!(image::open(folder.path("a.png")).unwrap().into_luma16().into_raw(), [16_384, 65_535]);
    sample("a.ply").succeeds();
    let ply = std::fs::read(folder.path("a.ply")).unwrap();
    let (header, body) = ply.split_at(ply.len() - 32);
    assert!(header.ends_with(b"property float value\nend_header\n"));
    assert_eq!(bytemuck::pod_collect_to_vec::<u8, f32>(body), [0.0, 0.0, 0.025, 0.25, 1.0, 0.0, 0.025, 1.25]);
    assert_eq!(sample("a.csv").succeeds(), "");
    assert!(std::fs::read_to_string(folder.path("a.csv")).unwrap().ends_with("0,1,0.025,1.25\n"));
}

#[test]
fn a_range_of_frames_is_those_files_of_the_whole_run() {
    let folder = Folder::new();
    folder.write(
        "graph.ron",
        r#"(version: 1, output: "foam", nodes: {"sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 3}),
        "foam": (kind: "jacobian_foam", values: {"resolution": 64, "size": 32, "coverage": 0.2}, wires: {"waves": "sea.waves"})})"#,
    );
    folder.run("render graph.ron --size 32x16 --frames 4 --fps 10 -o whole/####.png").succeeds();
    folder.run("render graph.ron --size 32x16 --frames 4 --fps 10 --range 2..4 -o part/####.png").succeeds();
    let read = |name: &str| std::fs::read(folder.path(name)).ok();
    assert_eq!(read("part/0001.png"), None);
    assert_eq!(read("part/0003.png").unwrap(), read("whole/0003.png").unwrap());
    assert_ne!(read("whole/0002.png"), read("whole/0003.png"));
    assert_eq!(image::image_dimensions(folder.path("whole/0000.png")).unwrap(), (32, 16));
}

#[test]
fn check_plan_and_nodes_need_no_gpu() {
    let folder = Folder::new();
    let run = |arguments: &str| Run::of(folder.command(arguments).env("WGPU_BACKEND", "noop"));
    let json = |arguments: &str| serde_json::from_str::<Value>(&run(arguments).succeeds()).unwrap();
    assert_eq!(run("check open_ocean").succeeds(), "open_ocean: ok\n");

    let plan = json("plan open_ocean --format json");
    let passes = plan["passes"].as_array().unwrap();
    let position = |node: &str, name: &str| {
        passes.iter().position(|pass| pass["node"] == node && pass["name"] == name).unwrap()
    };
    assert!(position("sea", "surface_rows") < position("whitecaps", "update_history"));
    assert_eq!(passes[position("water", "shade_surface")]["rate"], "frame");
    assert!((10_000_000..512_000_000).contains(&plan["memory_bytes"].as_u64().unwrap()));
    assert!(run("plan open_ocean").succeeds().contains("culled  sea: velocity_rows"));
    assert!(run("plan open_ocean --format dot").succeeds().starts_with("digraph"));

    assert!(
        json("nodes --format json").as_array().unwrap().iter().any(|manifest| manifest["kind"] == "spectrum")
    );
    assert!(run("nodes Spectrum").succeeds().contains("wind_speed"));
    for needs_one in
        ["render open_ocean -o a.png", "sample open_ocean sea.waves", "bench open_ocean", "open_ocean"]
    {
        run(needs_one).fails(1, &["no GPU was found", "mesa-vulkan-drivers"]);
    }
}

#[test]
fn bench_reports_each_node() {
    let folder = project(r#""sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 1})"#);
    folder.write(
        "graph.ron",
        std::fs::read_to_string(folder.path("graph.ron"))
            .unwrap()
            .replace("version: 1,", r#"version: 1, output: "sea","#),
    );
    let report: Value =
        serde_json::from_str(&folder.run("bench graph.ron --size 16x16 --format json").succeeds()).unwrap();
    assert!(!report["adapter"].as_str().unwrap().is_empty());
    assert!(report["memory_bytes"].as_u64().unwrap() > 64 * 64 * 16);
    assert!(
        (1e-3..=report["frame_us"].as_f64().unwrap()).contains(&report["nodes"]["sea"].as_f64().unwrap())
    );
}

#[test]
fn a_graph_with_no_output_is_neither_rendered_nor_timed() {
    let folder = Folder::new();
    folder.graph("", r#""a": (kind: "add")"#);
    for command in ["render graph.ron -o out.png", "bench graph.ron"] {
        folder.run(command).fails(1, &["the graph has nothing to show"]);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = project(RAMP);
    for (arguments, phrase) in [
        ("rendr", "did you mean `render`"),
        ("render graph.ron", "--output"),
        ("render graph.ron -o a.bmp", ".png, .jpg, .exr"),
        ("render graph.ron -o a.png --frames 2", "####"),
        ("render graph.ron -o a.png --size 20000x1", "16384"),
        ("render graph.ron -o a.png --time nan", "finite"),
        ("sample graph.ron ramp.value --at 1", "2 numbers"),
        ("sample graph.ron ramp.value -o a.png", "--region"),
        ("sample graph.ron ramp.value --frames 3 --range 5..6", "3 frames"),
        ("check graph.ron --set wind", "NAME=VALUE"),
    ] {
        folder.run(arguments).fails(2, &[phrase]);
    }
}

#[test]
fn awkward_files_and_names_give_the_same_result_as_clean_ones() {
    let folder = Folder::new();
    crate::own_nodes::write_fade(&folder);
    let graph = r#"(version: 1, nodes: {
        "NAME": (kind: "fade", values: {"foam": 2}),
    })"#;
    let sample = |file: &str, name: &str| {
        Run::of(folder.command("sample --at 10,0").args([file, &format!("{name}.foam")])).succeeds()
    };
    folder.write("clean.ron", graph.replace("NAME", "a"));
    let clean = sample("clean.ron", "a");

    let as_saved_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for file in ["nodes/fade.ron", "shaders/fade.wgsl"] {
        folder.write(file, as_saved_on_windows(&std::fs::read_to_string(folder.path(file)).unwrap()));
    }
    let name = "écume v1.2 */ fn {";
    folder.write("mer agitée/Brouillon 2.RON", as_saved_on_windows(&graph.replace("NAME", name)));
    assert_eq!(sample("mer agitée/Brouillon 2.RON", name), clean);
}

#[test]
fn code_on_the_command_line_needs_no_quotes() {
    let mut sea = Sea::new("", &formula("e", "a"));
    assert_eq!(sea.set("e.code", "pow(2, 3)").values("e.value", 0.0, ORIGIN), [8.0]);
}

#[test]
fn a_frame_number_fills_all_of_its_marks() {
    let folder = Folder::new();
    folder.graph("", r#""a": (kind: "add")"#);
    folder.run("sample graph.ron a.value --frames 2 -o take#1_#####.csv").succeeds();
    assert!(folder.path("take#1_00001.csv").exists());
    folder.run("sample graph.ron a.value --frames 2 -o one.png").fails(2, &["Usage: spume sample"]);
}

#[test]
fn the_doctor_describes_the_machine_and_says_what_is_missing() {
    let folder = Folder::new();
    let report = folder.run("doctor").succeeds();
    for phrase in [
        "Adapter",
        "Shader compiler",
        "Largest texture",
        "writes MP4",
        "an FFT is right",
        "a picture is right",
    ] {
        assert!(report.contains(phrase), "{report}");
    }
    let bare = Run::of(folder.command("doctor").env("PATH", "").env("WGPU_BACKEND", "noop"));
    bare.fails(1, &["no GPU was found", "help"]);
    assert!(bare.out.contains("none on the PATH"), "{}", bare.out);
}
