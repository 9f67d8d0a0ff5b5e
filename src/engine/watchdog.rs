//! Waiting for a pass that may never end.
//!
//! A user's loop may have no way out. The system resets a card that drives a screen, but a software driver or a
//! compute card runs on for ever, and nothing can stop it. So such a pass is submitted by itself. That tells which one
//! is stuck, and lets its device be left behind when the program has other things to do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use wgpu::{PollError, PollType};

use super::Gpu;
use crate::compile::plan::Pass;
use crate::diagnostic::Diagnostic;

/// A pass that has run this long is reported. It is still waited for, since it may only be slow.
const PATIENCE: Duration = Duration::from_secs(10);
/// Cancelled work gets this long to end by itself.
const GRACE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(100);

static HAS_LEFT_WORK_RUNNING: AtomicBool = AtomicBool::new(false);

/// Whether a driver is still running a pass. Its exit handlers would then hang or crash.
pub(crate) fn has_left_work_running() -> bool {
    HAS_LEFT_WORK_RUNNING.load(Ordering::Relaxed)
}

/// What to say of a pass if it does not end: of its own node, and of each other node that has a loop in it.
pub(super) fn stall_warnings(pass: &Pass) -> Vec<Diagnostic> {
    let stalled = format!("has run for over {} s, and may never end", PATIENCE.as_secs());
    let mut own = pass.locate(Diagnostic::warning(format!("it {stalled}")));
    let mut others: Vec<Diagnostic> = Vec::new();
    for (node, location) in pass.command.program().iter().flat_map(|program| &program.shader.user_loops) {
        match node.as_deref() {
            Some(node) if others.iter().any(|other| other.node.as_deref() == Some(node)) => {}
            Some(node) if node != &*pass.node => {
                let message =
                    format!("it has a loop in the pass `{}` of `{}`, which {stalled}", pass.name, pass.node);
                others.push(Diagnostic::warning(message).about_node(node).at(location.clone()));
            }
            _ => own = own.at(location.clone()),
        }
    }
    [vec![own], others].concat()
}

/// It is given the warnings of a pass that has stalled, and then none if that ends after all.
pub(crate) type StallHandler = Box<dyn Fn(&[Diagnostic]) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Watchdog {
    /// Another thread sets it when the work is no longer wanted.
    pub is_cancelled: Arc<AtomicBool>,
    /// Stalls are logged in any case.
    pub on_stall: Option<StallHandler>,
    has_given_up: AtomicBool,
}

impl Watchdog {
    pub(super) fn has_given_up(&self) -> bool {
        self.has_given_up.load(Ordering::Relaxed)
    }

    /// Submits a pass once all before it has ended, and waits for it: a driver may hold a later submit up for ever.
    /// Any failure of the device is left for the next wait to find.
    pub(super) fn run(
        &self,
        gpu: &Gpu,
        pass: wgpu::CommandBuffer,
        stall_warnings: &[Diagnostic],
    ) -> Result<(), Diagnostic> {
        drop(gpu.device.poll(PollType::wait_indefinitely()));
        let wait = PollType::Wait { submission_index: Some(gpu.queue.submit([pass])), timeout: Some(POLL) };
        let started = Instant::now();
        let mut is_reported = false;
        while matches!(gpu.device.poll(wait.clone()), Err(PollError::Timeout)) {
            if started.elapsed() > GRACE && self.is_cancelled.load(Ordering::Relaxed) {
                self.has_given_up.store(true, Ordering::Relaxed);
                HAS_LEFT_WORK_RUNNING.store(true, Ordering::Relaxed);
                return Err(Diagnostic::new("cancelled"));
            }
            if started.elapsed() > PATIENCE && !is_reported {
                is_reported = true;
                stall_warnings.iter().for_each(|warning| log::warn!("{warning}"));
                self.tell(stall_warnings);
            }
        }
        if is_reported {
            self.tell(&[]);
        }
        Ok(())
    }

    fn tell(&self, warnings: &[Diagnostic]) {
        if let Some(on_stall) = &self.on_stall {
            on_stall(warnings);
        }
    }
}
