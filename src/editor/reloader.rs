//! A thread that swaps in a fresh library whenever a file behind the current one changes.

use std::sync::{Arc, Mutex};

use crate::library::{Library, Watcher, lock};

pub(super) struct Reloader {
    current: Arc<Mutex<Arc<Library>>>,
}

impl Reloader {
    pub fn new(context: egui::Context, library: Arc<Library>) -> Self {
        let current = Arc::new(Mutex::new(library));
        let shared = Arc::downgrade(&current);
        std::thread::spawn(move || {
            let mut watcher = Watcher::new();
            while let Some(current) = shared.upgrade() {
                let watched = lock(&current).clone();
                if watcher.poll(&watched) {
                    let mut current = lock(&current);
                    // Another graph may have been opened meanwhile.
                    if Arc::ptr_eq(&current, &watched) {
                        *current = Arc::new(watched.fresh());
                        context.request_repaint();
                    }
                }
            }
        });
        Self { current }
    }

    pub fn library(&self) -> Arc<Library> {
        lock(&self.current).clone()
    }

    pub fn follow(&self, library: Arc<Library>) {
        *lock(&self.current) = library;
    }
}
