//! The files of the web and Godot players. They are the same for every graph, so no graph's text is ever in code.

use std::fs;

use crate::diagnostic::Diagnostic;
use crate::library::{ENGINE_FILES, Library};

/// Names and texts.
pub(super) type Files = Vec<(String, String)>;

/// What is directly inside a folder of `engines/`, in order of name.
pub(super) fn files_in(library: &Library, folder: &str) -> Result<Files, Diagnostic> {
    let mut files = Files::new();
    if let Some(checkout) = library.built_in_folder() {
        let folder = checkout.join("engines").join(folder);
        let unreadable = |cause| Diagnostic::new(format!("cannot read {}: {cause}", folder.display()));
        for entry in folder.read_dir().map_err(unreadable)?.flatten().filter(|entry| entry.path().is_file()) {
            files.push((
                entry.file_name().display().to_string(),
                fs::read_to_string(entry.path()).map_err(unreadable)?,
            ));
        }
    } else {
        for file in ENGINE_FILES.get_dir(folder).into_iter().flat_map(|folder| folder.files()) {
            let name = file.path().file_name().unwrap_or_default().display().to_string();
            files.push((name, file.contents_utf8().unwrap_or_default().to_owned()));
        }
    }
    files.retain(|(name, _)| !name.starts_with('.'));
    files.sort();
    // They may have been checked out with either ending.
    Ok(files.into_iter().map(|(name, text)| (name, text.replace("\r\n", "\n"))).collect())
}
