//! Hands frames to threads that write them, while the next are rendered.

use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, OnceLock};

use crate::diagnostic::{Diagnostic, Result};
use crate::threads::lock;

/// It ends at the first failure of either side, once what is under way has been written.
///
/// The threads are not rayon's. Those must never wait for a frame, since the compiler needs them to make one.
pub(crate) fn write_all<T: Send>(
    frames: impl Iterator<Item = Result<T>>,
    threads: usize,
    write: impl Fn(T) -> Result<(), Diagnostic> + Sync,
) -> Result<()> {
    let (sender, receiver) = sync_channel(1);
    let (receiver, failure) = (Mutex::new(receiver), OnceLock::new());
    let next = || lock(&receiver).recv().ok();
    std::thread::scope(|scope| -> Result<()> {
        let sender = sender;
        for _ in 0..threads {
            scope.spawn(|| {
                for frame in std::iter::from_fn(next).filter(|_| failure.get().is_none()) {
                    if let Err(diagnostic) = write(frame) {
                        failure.get_or_init(|| diagnostic);
                    }
                }
            });
        }
        for frame in frames {
            if sender.send(frame?).is_err() || failure.get().is_some() {
                break;
            }
        }
        Ok(())
    })?;
    failure.into_inner().map_or(Ok(()), |diagnostic| Err(diagnostic.into()))
}
