//! Paths, typed or chosen in the desktop's own file picker.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use egui::Ui;

#[derive(Clone, Copy)]
pub(in crate::editor) enum Picking {
    File,
    NewFile,
    Folder,
}

/// It only fills the text in, so a picker that was left open can never choose a file to be written.
pub(in crate::editor) fn browse(ui: &mut Ui, text: &mut String, picking: Picking) {
    if let Some(path) = picked(ui, "Browse…", picking) {
        *text = path.display().to_string();
    }
}

pub(in crate::editor) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    path.strip_prefix("~")
        .ok()
        .zip(std::env::home_dir())
        .map_or_else(|| path.into(), |(within, home)| home.join(within))
}

/// Returns the path in some later frame. The picker is made on this thread, as macOS requires, and awaited on another.
pub(super) fn picked(ui: &mut Ui, label: &str, picking: Picking) -> Option<PathBuf> {
    let (id, context) = (ui.id().with("picked"), ui.ctx().clone());
    if ui.button(label).clicked() {
        let picker = rfd::AsyncFileDialog::new();
        let picked: Pin<Box<dyn Future<Output = _> + Send>> = match picking {
            Picking::File => Box::pin(picker.pick_file()),
            Picking::NewFile => Box::pin(picker.save_file()),
            Picking::Folder => Box::pin(picker.pick_folder()),
        };
        std::thread::spawn(move || {
            if let Some(file) = pollster::block_on(picked) {
                context.data_mut(|data| data.insert_temp(id, PathBuf::from(file)));
                context.request_repaint();
            }
        });
    }
    ui.data_mut(|data| data.remove_temp(id))
}
