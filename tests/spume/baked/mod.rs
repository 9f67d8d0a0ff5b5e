//! Baked pictures and exported functions, in the engines that can be run here and in the compilers of those that cannot.
//!
//! The tests that are named `hosts_…` need other programs, which `scripts/test-bakes` installs.

mod blender;
mod files;
mod functions;
mod godot;
mod hlsl;
mod unity;
mod unreal;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use image::RgbImage;
use serde_json::Value;

use crate::support::*;

const HOSTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/hosts/bakes");
const SIZE: [u32; 2] = [240, 135];
const SECONDS: f64 = 1.3;

/// A graph in `tests/hosts/bakes`.
struct Scene {
    name: &'static str,
    /// The input and the value that take all its foam away.
    without_foam: [&'static str; 2],
    /// A bake's open sea has the graph's kind of waves, but not the same ones. So pictures are compared by the mean colours of a
    /// grid of blocks, which has this many columns and rows.
    blocks: [u32; 2],
}

const STORM: Scene = Scene { name: "storm", without_foam: ["water.foam_opacity", "0"], blocks: [1, 3] };
const BEACH: Scene = Scene { name: "beach", without_foam: ["water.foam_opacity", "0"], blocks: [8, 5] };
const TOON_SHORE: Scene =
    Scene { name: "toon_shore", without_foam: ["water.light_foam_color", "#40c0d0"], blocks: [8, 5] };

impl Scene {
    fn path(&self) -> String {
        format!("{HOSTS}/{}.ron", self.name)
    }

    /// The folder of its bake for a phone, which is made once for all tests.
    fn baked(&self, target: &str) -> PathBuf {
        static BAKES: Mutex<BTreeMap<String, Arc<OnceLock<PathBuf>>>> = Mutex::new(BTreeMap::new());
        let name = format!("{}_{target}", self.name);
        let cell = BAKES.lock().unwrap().entry(name.clone()).or_default().clone();
        let bake = || {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bakes").join(name);
            let _ = fs::remove_dir_all(&path);
            let flags = format!("bake --quality phone --target {target} -o");
            Run::of(Folder::new().command(&flags).arg(&path).arg(self.path())).succeeds();
            path
        };
        cell.get_or_init(bake).clone()
    }

    /// What `spume render` draws, with its foam and without.
    fn rendered(&self) -> [RgbImage; 2] {
        let mut sea = Sea::of(Ocean::open(self.path(), &[]).unwrap());
        let usual = picture_of(&mut sea);
        [usual, picture_of(sea.set(self.without_foam[0], self.without_foam[1]))]
    }

    /// The root of the mean square over the blocks, in levels of 255.
    fn difference(&self, a: &RgbImage, b: &RgbImage) -> f64 {
        let [columns, rows] = self.blocks;
        let means = |picture: &RgbImage| {
            let mut sums = vec![0.0; (3 * columns * rows) as usize];
            for (x, y, pixel) in picture.enumerate_pixels() {
                let block = (y * rows / picture.height() * columns + x * columns / picture.width()) as usize;
                for channel in 0..3 {
                    sums[3 * block + channel] += f64::from(pixel[channel]);
                }
            }
            let count = f64::from(picture.width() * picture.height() / (columns * rows));
            Vec::from_iter(sums.into_iter().map(|sum| sum / count))
        };
        rms(&combine(&means(a), &means(b), |a, b| a - b))
    }

    /// An engine's picture may be off by half of what a missing foam layer would put it off by.
    #[track_caller]
    fn assert_shown(&self, pictures: &[(&str, RgbImage)]) {
        let [usual, bare] = self.rendered();
        let tolerance = 0.5 * self.difference(&usual, &bare);
        let keep = |engine: &str, picture: &RgbImage| {
            let path = format!("{}/{}_{engine}.png", env!("CARGO_TARGET_TMPDIR"), self.name);
            picture.save(&path).unwrap();
            path
        };
        keep("spume", &usual);
        for (engine, picture) in pictures {
            let (path, difference) = (keep(engine, picture), self.difference(picture, &usual));
            eprintln!("{path}: off by {difference:.1} levels, of {tolerance:.1}");
            assert!(difference < tolerance, "{path} is off by {difference:.1} levels, of {tolerance:.1}");
        }
    }
}

fn picture_of(sea: &mut Sea) -> RgbImage {
    let pixels = sea.ocean.render(SECONDS, SIZE[0], SIZE[1]).unwrap();
    image::DynamicImage::from(image::RgbaImage::from_raw(SIZE[0], SIZE[1], pixels).unwrap()).into_rgb8()
}

fn text_of(bake: &Path, file: &str) -> String {
    fs::read_to_string(bake.join(file)).unwrap()
}

fn description_of(bake: &Path) -> Value {
    serde_json::from_str(&text_of(bake, "bake.json")).unwrap()
}

fn numbers_in(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

/// Copies the files of a folder into one of the project's.
fn copy_into(folder: &Folder, name: &str, source: &Path) {
    for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
        folder.write(&format!("{name}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
}

/// A variable that `scripts/test-bakes` sets.
fn installed(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("${name} is not set: run scripts/test-bakes"))
}
