//! What the editor remembers between runs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::canvas::Scrolling;
use super::exporter::Destination;
use super::panels::{self, Pane};
use crate::files::absolute;
use crate::graph::Tier;

const MOST_RECENT: usize = 10;

#[derive(Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Settings {
    pub panels: egui_tiles::Tree<Pane>,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    pub has_thumbnails: bool,
    /// The preview's. With none, it follows the GPU's speed.
    pub tier: Option<Tier>,
    pub scrolling: Scrolling,
    /// A program. Blank is whatever the desktop opens such files with.
    pub text_editor: String,
    /// By the graph's file.
    pub exports: BTreeMap<PathBuf, Destination>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            panels: panels::usual(),
            recent: Vec::new(),
            has_thumbnails: true,
            tier: None,
            scrolling: Scrolling::default(),
            text_editor: String::new(),
            exports: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn remember(&mut self, file: Option<PathBuf>) {
        if let Some(file) = file.as_deref().map(absolute) {
            self.recent.retain(|known| *known != file);
            self.recent.insert(0, file);
            self.recent.truncate(MOST_RECENT);
        }
    }
}
