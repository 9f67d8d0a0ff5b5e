//! `spume farm`, whose job is run by Open Job Description's own `openjd`.

use std::fs;

use crate::support::*;

const NODES: &str = r#""sea {{1}}": (kind: "spectrum", values: {"resolution": 64, "cascades": 1}),
    "caps": (kind: "jacobian_foam", wires: {"waves": "sea {{1}}.waves"}, values: {"mode": "threshold", "bias": 1.1, "resolution": 64}),
    "tint": (kind: "image"),
    "shown": (kind: "multiply", wires: {"a": "caps.foam", "b": "tint.color"})"#;
const GRAPH: &str = "-it's {{Param.Spume}} $HOME.ron";

fn project() -> Folder {
    let folder = Folder::new();
    folder.write(
        GRAPH,
        format!(r#"(version: 1, output: "shown", scene: {{"warm_up": 0.1}}, nodes: {{{NODES}}})"#),
    );
    image::RgbImage::from_pixel(1, 1, [255, 200, 90].into()).save(folder.path("tint.png")).unwrap();
    folder
}

fn run(folder: &Folder, arguments: &str) -> Run {
    let mut command = folder.command(arguments);
    Run::of(command.args(["--set", "sea {{1}}.wind_speed=19", "--set", "tint.file=tint.png", "--", GRAPH]))
}

#[test]
#[ignore = "scripts/test-pipeline installs what it needs, and runs it"]
fn pipeline_a_farms_frames_equal_one_whole_runs() {
    let folder = project();
    let shot =
        "--size 48x32 --frames 8 --fps 23.976 --range 1..8 --start 2 --time 2.1 --shutter 0.5 --samples 2";
    run(&folder, &format!("render {shot} -o whole/####.exr")).succeeds();
    let written =
        run(&folder, &format!("farm {shot} -o job.yaml --frames-a-task 3 --frames-to {{{{x}}}}/####.exr"));
    assert_eq!(written.errors, "");

    // The job is run from elsewhere, after its folder has moved.
    let far = Folder::new();
    fs::rename(folder.path(""), far.path("moved")).unwrap();
    let mut openjd = pipeline_tool("openjd");
    openjd
        .arg("run")
        .arg(far.path("moved/job.yaml"))
        .args(["-p", concat!("Spume=", env!("CARGO_BIN_EXE_spume"))]);
    let ran = Run::of(openjd.current_dir(far.path("")));
    assert!(ran.status == Some(0) && !ran.out.contains("was not used"), "{}{}", ran.out, ran.errors);

    let names = |name: &str| {
        Vec::from_iter(fs::read_dir(far.path(name)).unwrap().map(|file| file.unwrap().file_name()))
    };
    assert_eq!([names("moved/{{x}}").len(), names("moved/job_snapshots").len()], [7, 3]);
    for name in names("moved/whole") {
        let [whole, shared] =
            ["moved/whole", "moved/{{x}}"].map(|it| fs::read(far.path(it).join(&name)).unwrap());
        assert!(whole == shared, "{name:?}");
    }
    assert!(far.exr("moved/whole/0006.exr").channels["R"] != far.exr("moved/whole/0007.exr").channels["R"]);
}

#[test]
fn a_job_that_could_not_run_is_refused_and_no_other_file_is_replaced() {
    let folder = project();
    run(&folder, "farm -o job.yaml --frames 9 --frames-to a.mp4").fails(2, &["numbered images"]);
    run(&folder, "farm -o job.yaml --frames 9 --frames-to a.png").fails(2, &["####"]);
    run(&folder, "farm -o job.yaml --frames 99999 --frames-to ####.png").fails(2, &["limit of 1024"]);
    run(&folder, "farm -o job.yaml --frames 9 --frames-to ####.png --set caps.gian=2").fails(1, &["gain"]);
    run(&folder, "farm -o tint.png --frames 9 --frames-to ####.png").fails(1, &["would be lost"]);
    assert!(!folder.path("job.yaml").exists());
    for _ in 0..2 {
        let written = run(&folder, "farm -o jobs/job.yaml --frames 9 --frames-to jobs/####.png");
        written.fails(0, &["outside the job's folder"]);
    }
}
