//! Bakes in the real Godot, under both of its renderers.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::*;
use crate::bake::{TILE, TOON, bake, lopsided};

pub const RENDERERS: [&str; 2] = ["forward_plus", "gl_compatibility"];

pub struct Project(pub Folder);

impl Project {
    pub fn new() -> Self {
        let folder = Folder::new();
        for file in ["project.godot", "shoot.gd"] {
            folder.write(file, text_of(Path::new(HOSTS), file));
        }
        Self(folder)
    }

    fn with(scene: &Scene) -> Self {
        let project = Self::new();
        copy_into(&project.0, "sea", &scene.baked("godot"));
        project.import()
    }

    #[track_caller]
    fn godot(&self, arguments: &str) {
        let mut command = Command::new(installed("GODOT"));
        let run = Run::of(command.current_dir(self.0.path("")).args(arguments.split(' ')));
        let is_faulty = ["SCRIPT ERROR", "SHADER ERROR"].iter().any(|it| run.errors.contains(it));
        assert!(run.status == Some(0) && !is_faulty, "{}", run.errors);
    }

    pub fn import(self) -> Self {
        self.godot("--headless --import --path .");
        self
    }

    /// Each job is named by its key, and `shoot.gd` says what it may ask for.
    pub fn run(&self, renderer: &str, jobs: Value) -> Value {
        let filled = jobs.as_object().unwrap().iter().map(|(name, own)| {
            let mut job = json!({"name": name, "bake": "sea", "time": SECONDS, "size": SIZE});
            job.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
            job
        });
        self.0.write("job.json", Value::from_iter(filled).to_string());
        let _ = fs::remove_file(self.0.path("result.json"));
        self.godot(&format!(
            "--path . --audio-driver Dummy --quit-after 20000 --rendering-method {renderer} --script shoot.gd"
        ));
        serde_json::from_str(&text_of(&self.0.path(""), "result.json")).unwrap()
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path(&format!("{name}.png"))).unwrap().into_rgb8()
    }
}

/// Markers 2 cm above `height_at` are all seen, and those 2 cm below it are all hidden.
#[track_caller]
fn assert_heights_are_drawn(result: &Value) {
    assert_eq!([&result["seen_above"], &result["seen_below"]], [25, 0]);
}

fn share_of(picture: &RgbImage, is_counted: impl Fn([u8; 3]) -> bool) -> f64 {
    picture.pixels().filter(|pixel| is_counted(pixel.0)).count() as f64 / picture.pixels().len() as f64
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_godot_shows_a_storm_with_its_parameters_its_heights_and_a_float() {
    let project = Project::with(&STORM);
    let jobs = json!({
        "usual": {"heights_round": [3, 0, 5], "floats": true},
        "glowing": {"parameters": {"graph_Glow": [3, 0, 0, 1]}},
    });
    STORM.assert_shown(&RENDERERS.map(|renderer| {
        let result = &project.run(renderer, jobs.clone())["usual"];
        assert_heights_are_drawn(result);
        assert_within(result["draft"].as_f64().unwrap(), 0.3, 0.05, "the float's draft");
        let [usual, glowing] = ["usual", "glowing"]
            .map(|name| share_of(&project.picture(name), |[red, green, _]| red > green.saturating_add(40)));
        assert!(usual == 0.0 && glowing > 0.05, "{usual} and {glowing} of the pictures are red");
        (renderer, project.picture("usual"))
    }));
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_godot_shows_a_beach_and_its_heights() {
    let project = Project::with(&BEACH);
    BEACH.assert_shown(&RENDERERS.map(|renderer| {
        let jobs = json!({"usual": {"heights_round": [-13, 0, 2]}, "seam": {"heights_round": [-45, 0, 2]}});
        project.run(renderer, jobs).as_object().unwrap().values().for_each(assert_heights_are_drawn);
        (renderer, project.picture("usual"))
    }));
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_godot_shows_a_toon_shore_and_foams_round_the_scenes_own_objects() {
    let project = Project::with(&TOON_SHORE);
    TOON_SHORE.assert_shown(&RENDERERS.map(|renderer| {
        let offshore = json!({"eye": [-60, 9, 7], "target": [-60, 0, 0]});
        let mut with_post = offshore.clone();
        with_post["post"] = json!([-60, -1, 0]);
        project.run(renderer, json!({"usual": {}, "empty": offshore, "post": with_post}));
        let [empty, post] = ["empty", "post"]
            .map(|name| share_of(&project.picture(name), |color| color.iter().all(|&part| part > 200)));
        assert!(empty == 0.0 && post > 0.01, "{empty} and {post} of the pictures are foam");
        (renderer, project.picture("usual"))
    }));
}

#[test]
#[ignore = "scripts/test-bakes runs it"]
fn hosts_godot_gives_a_bake_nodes_heights_beyond_0_and_1() {
    let (project, points) = (Project::new(), line(-9.0, 1.3, 14));
    let nodes = lopsided("") + r#""level": (kind: "water_height", wires: {"waves": "wave.waves"}),"#;
    let expected = Sea::new(TILE, &nodes).values("level.height", 1.0, &points);
    assert!(greatest(&expected) > 1.0 && expected.iter().any(|&height| height < -1.0));
    for layout in ["grid", "frames"] {
        let (folder, values) = (Folder::new(), format!(r#""frames": 4, "layout": "{layout}""#));
        bake(&folder, TILE, &(lopsided(&values) + TOON), "--target godot --set sea.resolution=128")
            .succeeds();
        copy_into(&project.0, layout, &folder.path("out"));
    }
    let project = project.import();
    let job = |layout: &str| json!({"bake": layout, "time": 1, "places": points});
    for renderer in RENDERERS {
        let results = project.run(renderer, json!({"grid": job("grid"), "frames": job("frames")}));
        for result in results.as_object().unwrap().values() {
            assert_all_near(&numbers_in(&result["heights"]), &expected, 0.02, renderer);
        }
    }
}
