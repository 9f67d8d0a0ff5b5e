//! Waiting for the files behind a library to change.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Debouncer, RecommendedCache, new_debouncer};

use super::Library;

/// Long enough for an editor's write and rename to arrive together.
const SETTLE: Duration = Duration::from_millis(5);

/// Network shares send no events, and nor does a folder that does not exist yet.
const POLL: Duration = Duration::from_millis(500);

/// Watches folders, because a watch on a file dies at the first save by rename.
pub(crate) struct Watcher {
    debouncer: Option<Debouncer<RecommendedWatcher, RecommendedCache>>,
    events: Receiver<()>,
    // Keeps `events` open when there is no debouncer.
    _sender: mpsc::Sender<()>,
    watched: BTreeSet<PathBuf>,
    has_changed: bool,
}

impl Watcher {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let wake = sender.clone();
        let debouncer = new_debouncer(SETTLE, None, move |_| wake.send(()).unwrap_or_default())
            .inspect_err(|cause| log::warn!("file events are unavailable, so polling instead: {cause}"))
            .ok();
        Self { debouncer, events, _sender: sender, watched: BTreeSet::new(), has_changed: false }
    }

    /// Waits a moment at most, and says whether anything that `library` has read now differs.
    pub fn poll(&mut self, library: &Library) -> bool {
        if self.has_changed {
            // A folder that was deleted and made again needs a new watch.
            self.follow(BTreeSet::new());
        }
        self.follow(library.disk.folders());
        let _event_or_timeout = self.events.recv_timeout(POLL);
        self.events.try_iter().for_each(drop);
        self.has_changed = library.has_changed();
        self.has_changed
    }

    fn follow(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(debouncer) = &mut self.debouncer else { return };
        for folder in self.watched.extract_if(.., |folder| !folders.contains(folder)) {
            debouncer.unwatch(folder).unwrap_or_default();
        }
        for folder in folders {
            if !self.watched.contains(&folder)
                && debouncer.watch(&folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.watched.insert(folder);
            }
        }
    }
}
