//! Sharing state and work between threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use spume_runtime::tool::shader_stack_bytes;

use crate::diagnostic::Diagnostic;

/// What these locks guard is whole between any two statements, so poison means nothing here.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Long work calls this between its steps. Another thread, or Ctrl+C, sets the flag.
pub(crate) fn require_wanted(is_cancelled: &AtomicBool) -> Result<(), Diagnostic> {
    if is_cancelled.load(Ordering::Relaxed) { Err(Diagnostic::new("cancelled")) } else { Ok(()) }
}

/// Runs work that compiles a shader. The caller's own stack may be as small as 1 MiB.
pub(crate) fn with_deep_stack<T: Send>(
    shader: &str,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Diagnostic> {
    let builder = std::thread::Builder::new().stack_size(shader_stack_bytes(shader));
    std::thread::scope(|scope| match builder.spawn_scoped(scope, work) {
        Ok(thread) => Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        Err(cause) => Err(Diagnostic::new(format!("cannot start a thread to compile a shader: {cause}"))),
    })
}

/// A thread that takes messages. Dropping it hangs up, and waits for the thread to finish.
pub(crate) struct Worker<Message>(Option<(Sender<Message>, JoinHandle<()>)>);

impl<Message: Send + 'static> Worker<Message> {
    pub fn spawn(work: impl FnOnce(Receiver<Message>) + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        Self(Some((sender, std::thread::spawn(move || work(messages)))))
    }

    pub fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.0 {
            sender.send(message).unwrap_or_default();
        }
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(|(_, thread)| thread.is_finished())
    }
}

impl<Message> Drop for Worker<Message> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            thread.join().unwrap_or_default();
        }
    }
}
