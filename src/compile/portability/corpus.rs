//! A folder of shaders in each language, and the `index.json` that `tests/hosts/check.js` works through.

use std::fs;
use std::path::{Path, PathBuf};

use naga::back::hlsl::ShaderModel;
use serde::Serialize;

use super::{Parsed, hlsl, msl};
use crate::hash::hash_of;

/// One file to compile.
#[derive(Default, Serialize)]
struct Job {
    file: String,
    origin: String,
    /// Only HLSL has this and the profile.
    entry: String,
    profile: String,
}

/// The jobs of each compiler.
#[derive(Default, Serialize)]
struct Index {
    tint: Vec<Job>,
    dxc: Vec<Job>,
    fxc: Vec<Job>,
    clang: Vec<Job>,
}

pub(super) struct Corpus {
    folder: PathBuf,
    index: Index,
}

impl Corpus {
    /// Replaces what was there.
    pub fn new(folder: &Path) -> Self {
        if folder.exists() {
            fs::remove_dir_all(folder).unwrap();
        }
        fs::create_dir_all(folder).unwrap();
        Self { folder: folder.to_owned(), index: Index::default() }
    }

    pub fn add(&mut self, parsed: &Parsed) {
        self.index.tint.push(self.write(parsed, &parsed.shader.source.text, "wgsl"));
        for entry in &parsed.module.entry_points {
            self.index.clang.push(self.write(parsed, &msl::translate(parsed, entry), "metal"));
            // wgpu gives DXC the highest model that the GPU has, and 6.0 is the least that it accepts.
            self.index.dxc.push(self.write_hlsl(parsed, hlsl::translate(parsed, entry, ShaderModel::V6_0)));
            self.index.fxc.push(self.write_hlsl(parsed, hlsl::translate(parsed, entry, ShaderModel::V5_1)));
        }
    }

    pub fn write_index(&self) {
        fs::write(self.folder.join("index.json"), serde_json::to_string_pretty(&self.index).unwrap())
            .unwrap();
    }

    fn write(&self, parsed: &Parsed, text: &str, extension: &str) -> Job {
        let file = format!("{:016x}.{extension}", hash_of(text));
        fs::write(self.folder.join(&file), text).unwrap();
        Job { file, origin: parsed.origin.to_owned(), ..Job::default() }
    }

    fn write_hlsl(&self, parsed: &Parsed, hlsl: hlsl::Hlsl) -> Job {
        Job { entry: hlsl.entry, profile: hlsl.profile, ..self.write(parsed, &hlsl.text, "hlsl") }
    }
}
