use std::process::Command;

pub use glam::{DVec3, dvec3};
pub use spume::Ocean;

pub use crate::folder::{Folder, eventually};

pub const GRAVITY: f64 = 9.81;

/// What a run of the binary printed.
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, errors }
    }

    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        self.out
    }

    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.errors);
        for phrase in phrases {
            assert!(self.errors.contains(phrase), "no `{phrase}` in:\n{}", self.errors);
        }
    }
}

impl Folder {
    /// The binary, run in this folder. Arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spume"));
        command.current_dir(self.path("")).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn open(&self, scene: &str, nodes: &str) -> Sea {
        Sea::of(Ocean::open(self.graph(scene, nodes), &[]).unwrap())
    }
}

/// A running graph whose every call is expected to work.
pub struct Sea {
    pub ocean: Ocean,
    _folder: Option<Folder>,
}

impl Sea {
    pub fn of(ocean: Ocean) -> Self {
        Self { ocean, _folder: None }
    }

    pub fn new(scene: &str, nodes: &str) -> Self {
        let folder = Folder::new();
        Self { ocean: folder.open(scene, nodes).ocean, _folder: Some(folder) }
    }

    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl ToString) -> &mut Self {
        self.ocean.set(name, &value.to_string()).unwrap();
        self
    }

    #[track_caller]
    pub fn columns<const N: usize>(
        &mut self,
        output: &str,
        names: [&str; N],
        seconds: f64,
        points: &[[f32; 2]],
    ) -> [Vec<f64>; N] {
        let samples = self.ocean.sample(output, seconds, points).unwrap();
        names.map(|name| samples.column(name).unwrap().into_iter().map(f64::from).collect())
    }

    /// A `Float`, or the height of `Waves`.
    #[track_caller]
    pub fn values(&mut self, output: &str, seconds: f64, points: &[[f32; 2]]) -> Vec<f64> {
        let samples = self.ocean.sample(output, seconds, points).unwrap();
        samples.column("value").or(samples.column("dy")).unwrap().into_iter().map(f64::from).collect()
    }
}

/// The centres of `count` × `count` cells over a square, X fastest.
pub fn square([x, z]: [f32; 2], side: f32, count: usize) -> Vec<[f32; 2]> {
    let along = |cell: usize| side * ((cell as f32 + 0.5) / count as f32 - 0.5);
    (0..count * count).map(|cell| [x + along(cell % count), z + along(cell / count)]).collect()
}

pub fn moved(points: &[[f32; 2]], [x, z]: [f32; 2]) -> Vec<[f32; 2]> {
    points.iter().map(|point| [point[0] + x, point[1] + z]).collect()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn rms(values: &[f64]) -> f64 {
    mean(&combine(values, values, |a, b| a * b)).sqrt()
}

pub fn combine(a: &[f64], b: &[f64], join: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(&a, &b)| join(a, b)).collect()
}

pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(|values| combine(values, &vec![mean(values); values.len()], |x, mean| x - mean));
    mean(&combine(&a, &b, |a, b| a * b)) / (rms(&a) * rms(&b))
}

/// The RMS difference, as a share of the RMS of `expected`.
pub fn relative_error(actual: &[f64], expected: &[f64]) -> f64 {
    rms(&combine(actual, expected, |a, b| a - b)) / rms(expected)
}

#[track_caller]
pub fn assert_within(actual: f64, expected: f64, share: f64, what: &str) {
    let is_near = (actual - expected).abs() <= share * expected.abs();
    assert!(is_near, "{what}: {actual} is not within {}% of {expected}", 100.0 * share);
}

#[track_caller]
pub fn assert_all_near(actual: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((actual - expected).abs() <= tolerance, "{what}: value {index} is {actual}, not {expected}");
    }
}

/// `count` points along X, from `start` and `step` apart.
pub fn line(start: f32, step: f32, count: usize) -> Vec<[f32; 2]> {
    (0..count).map(|index| [start + step * index as f32, 0.0]).collect()
}

/// What a formula of X and Z gives at each point.
pub fn exact(points: &[[f32; 2]], formula: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    points.iter().map(|&[x, z]| formula(x.into(), z.into())).collect()
}

pub fn deviation(values: &[f64]) -> f64 {
    (rms(values).powi(2) - mean(values).powi(2)).sqrt()
}

pub fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

/// The RON of an Expression node that gives a number.
pub fn formula(name: &str, code: &str) -> String {
    format!(r#""{name}": (kind: "expression", values: {{"code": "{code}"}}),"#)
}

pub const ORIGIN: &[[f32; 2]] = &[[0.0; 2]];

/// An item of a list. What its type lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub at: DVec3,
    pub velocity: DVec3,
    pub tier: usize,
    pub size: f64,
    pub id: usize,
}

impl Sea {
    /// Particles or bodies, in the order of their ids.
    #[track_caller]
    pub fn items(&mut self, output: &str, seconds: f64) -> Vec<Item> {
        let samples = self.ocean.sample(output, seconds, &[]).unwrap();
        let [x, y, z, u, v, w, tier, size, id] = ["x", "y", "z", "vx", "vy", "vz", "tier", "size", "id"]
            .map(|name| samples.column(name).unwrap_or_default());
        let item = |index: usize| {
            let part = |column: &[f32]| f64::from(column.get(index).copied().unwrap_or(0.0));
            let (at, velocity) =
                (DVec3::new(part(&x), part(&y), part(&z)), DVec3::new(part(&u), part(&v), part(&w)));
            Item { at, velocity, tier: part(&tier) as usize, size: part(&size), id: part(&id) as usize }
        };
        (0..x.len()).map(item).collect()
    }
}

/// The time of a tick.
pub fn tick(number: u32) -> f64 {
    f64::from(number) / 60.0
}

/// A file of other people's data, which is not part of the project. Tests that read one are named `reference_data_…`
/// and marked `#[ignore]`, and `scripts/test` runs them where the folder is there.
pub fn reference_file(name: &str) -> String {
    format!("{}/../shared/reference/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Has a program use Mesa's software driver, whatever GPU the machine has.
#[cfg(target_os = "linux")]
pub fn on_software_driver(command: &mut Command) -> &mut Command {
    let mut drivers =
        std::fs::read_dir("/usr/share/vulkan/icd.d").unwrap().flatten().map(|entry| entry.path());
    let software = drivers.find(|path| path.to_string_lossy().contains("lvp_icd"));
    let software = software.expect("Mesa's software driver is missing: scripts/test installs it");
    command.env("VK_ICD_FILENAMES", &software).env("VK_DRIVER_FILES", &software).env("WGPU_BACKEND", "vulkan")
}

/// An EXR's channels by name, and its header.
pub struct Exr {
    pub channels: std::collections::BTreeMap<String, Vec<f64>>,
    pub header: exr::prelude::LayerAttributes,
}

impl Folder {
    #[track_caller]
    pub fn exr(&self, name: &str) -> Exr {
        let layer = exr::prelude::read_first_flat_layer_from_file(self.path(name)).unwrap().layer_data;
        let channels = layer.channel_data.list.iter();
        let channels =
            channels.map(|it| (it.name.to_string(), it.sample_data.values_as_f32().map(f64::from).collect()));
        Exr { channels: channels.collect(), header: layer.attributes }
    }
}

/// A program of the Python tools that `scripts/test-pipeline` installs.
pub fn pipeline_tool(name: &str) -> Command {
    Command::new(format!("{}/target/hosts/python/bin/{name}", env!("CARGO_MANIFEST_DIR")))
}
