//! Opens a file in the artist's text editor, and finds out whether that worked.

use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use crate::diagnostic::Diagnostic;
use crate::threads::lock;

#[derive(Default)]
pub(super) struct TextEditor {
    failures: Arc<Mutex<Vec<Diagnostic>>>,
}

impl TextEditor {
    /// A blank `program` leaves it to the desktop. That says only by its exit status that it has nothing to open the
    /// file with, and otherwise may not return until the file is closed, so a thread waits for it.
    pub fn open(&self, file: &Path, program: &str, context: &egui::Context) {
        let (file, program) = (file.to_owned(), program.trim().to_owned());
        let (failures, context) = (self.failures.clone(), context.clone());
        std::thread::spawn(move || {
            let commands = if program.is_empty() {
                open::commands(&file)
            } else {
                vec![open::with_command(&file, program)]
            };
            for mut command in commands {
                command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
                // Or else Ctrl+C in Spume's terminal would end the text editor too, with whatever is unsaved there.
                #[cfg(unix)]
                std::os::unix::process::CommandExt::process_group(&mut command, 0);
                match command.status() {
                    Ok(status) if status.success() => return,
                    Ok(_) => break,
                    Err(_) => continue,
                }
            }
            let diagnostic = Diagnostic::new(format!("no program opened {}", file.display()));
            lock(&failures)
                .push(diagnostic.help("open it yourself, or name your text editor in the inspector"));
            context.request_repaint();
        });
    }

    /// Those since it was last asked.
    pub fn failures(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut lock(&self.failures))
    }
}
