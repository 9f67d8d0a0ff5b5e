//! A scratch project folder, for both the unit tests and the integration tests.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct Folder {
    // The parent of a graph's folder is a library too, so it must be ours as well.
    parent: tempfile::TempDir,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self { parent: tempfile::tempdir().unwrap() };
        fs::create_dir(folder.path("")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.parent.path().join("project").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Writes `graph.ron`, given the RON between the braces of its scene and of its nodes.
    pub fn graph(&self, scene: &str, nodes: &str) -> PathBuf {
        self.write("graph.ron", format!("(version: 1, scene: {{{scene}}}, nodes: {{\n{nodes}\n}})"))
    }

    /// Writes a node kind, given its manifest's fields and its shader.
    pub fn node(&self, kind: &str, manifest: &str, shader: &str) {
        self.write(&format!("nodes/{kind}.ron"), format!("(version: 1, {manifest})"));
        self.write(&format!("shaders/{kind}.wgsl"), shader);
    }
}

/// Waits for another thread or process. The deadline only ends a test that would otherwise hang.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(180), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
