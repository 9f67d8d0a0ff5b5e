//! A thread that swaps in a fresh library whenever a file behind the current one changes.

use std::sync::{Arc, Mutex};

use crate::library::{Library, Watcher};
use crate::threads::lock;

pub(in crate::editor) struct Reloader {
    /// The last that the editor is known to hold.
    followed: Arc<Library>,
    current: Arc<Mutex<Arc<Library>>>,
}

impl Reloader {
    pub fn new(context: egui::Context, library: Arc<Library>) -> Self {
        let current = Arc::new(Mutex::new(library.clone()));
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
        Self { followed: library, current }
    }

    /// A newer snapshot of the same folders, if a file has changed.
    pub fn newer_than(&mut self, library: &Arc<Library>) -> Option<Arc<Library>> {
        self.follow(library);
        let current = lock(&self.current).clone();
        self.followed = current.clone();
        (!Arc::ptr_eq(&current, library)).then_some(current)
    }

    pub fn follow(&mut self, library: &Arc<Library>) {
        if !Arc::ptr_eq(&self.followed, library) {
            (self.followed, *lock(&self.current)) = (library.clone(), library.clone());
        }
    }
}
