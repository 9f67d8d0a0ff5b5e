//! The ways in which each system ends a program, or starts one, that the window's toolkit does not pass on.

// These few calls have no safe wrapper.
#![cfg_attr(any(windows, target_os = "macos"), allow(unsafe_code))]

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// The system's wishes, which come outside any frame.
#[derive(Default)]
pub(super) struct Requests {
    /// The user has chosen Quit, and can be asked.
    quit: AtomicBool,
    /// The process is to end now: a logout, or Ctrl+C in its terminal.
    stop: AtomicBool,
    has_work_to_lose: AtomicBool,
    context: OnceLock<egui::Context>,
}

static REQUESTS: OnceLock<Requests> = OnceLock::new();

impl Requests {
    /// Starts to listen, for the one editor of this process.
    pub fn listen(context: &egui::Context) -> &'static Self {
        let requests = REQUESTS.get_or_init(Self::default);
        requests.context.get_or_init(|| context.clone());
        #[cfg(unix)]
        requests.catch_signals();
        #[cfg(target_os = "macos")]
        macos::ask_before_terminating();
        requests
    }

    pub fn take_quit(&self) -> bool {
        self.quit.swap(false, Ordering::Relaxed)
    }

    pub fn must_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn set_has_work_to_lose(&self, has_work: bool) {
        self.has_work_to_lose.store(has_work, Ordering::Relaxed);
    }

    #[cfg(unix)]
    fn raise(&self, request: &AtomicBool) {
        request.store(true, Ordering::Relaxed);
        if let Some(context) = self.context.get() {
            context.request_repaint();
        }
    }

    /// The first signal lets the autosave finish. A second ends the process at once.
    /// SIGHUP is left alone, since catching it would undo `nohup`.
    #[cfg(unix)]
    fn catch_signals(&'static self) {
        use signal_hook::consts::{SIGINT, SIGTERM};
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                if self.must_stop() {
                    let _never_returns = signal_hook::low_level::emulate_default_handler(signal);
                }
                self.raise(&self.stop);
            }
        });
    }
}

/// Cmd+Q, the menu bar and the Dock all call `-[NSApplication terminate:]`, which closes no window first. It asks the
/// application's delegate `applicationShouldTerminate:`, and winit's has no such method, so one is added.
#[cfg(target_os = "macos")]
mod macos {
    use std::ffi::{c_char, c_void};
    use std::sync::atomic::Ordering;

    type Object = *const c_void;
    type ShouldTerminate = extern "C" fn(Object, Object, Object) -> usize;

    /// `NSApplicationTerminateReply`.
    const TERMINATE_CANCEL: usize = 0;
    const TERMINATE_NOW: usize = 1;

    #[link(name = "objc")]
    unsafe extern "C" {
        fn objc_getClass(name: *const c_char) -> Object;
        fn sel_registerName(name: *const c_char) -> Object;
        fn class_addMethod(
            class: Object,
            selector: Object,
            method: ShouldTerminate,
            types: *const c_char,
        ) -> i8;
    }

    extern "C" fn should_terminate(_delegate: Object, _selector: Object, _application: Object) -> usize {
        match super::REQUESTS.get() {
            Some(requests) if requests.has_work_to_lose.load(Ordering::Relaxed) => {
                requests.raise(&requests.quit);
                TERMINATE_CANCEL
            }
            _ => TERMINATE_NOW,
        }
    }

    pub fn ask_before_terminating() {
        // SAFETY: the strings end in NUL and live for ever, the class is not null, and "Q@:@" is the method's
        // signature: it returns an NSUInteger, and takes the receiver, the selector and one object.
        unsafe {
            let delegate = objc_getClass(c"WinitApplicationDelegate".as_ptr());
            if !delegate.is_null() {
                let selector = sel_registerName(c"applicationShouldTerminate:".as_ptr());
                class_addMethod(delegate, selector, should_terminate, c"Q@:@".as_ptr());
            }
        }
    }
}

/// Windows opens a console for a program that is started from the desktop. Closing that would kill the editor unasked.
/// A terminal's own console is shared with its shell, and is kept. The commands need it, so this is no GUI-only program.
#[cfg(windows)]
pub(super) fn close_own_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(processes: *mut u32, capacity: u32) -> u32;
        fn FreeConsole() -> i32;
    }
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as it is said to, and `FreeConsole` takes nothing.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}
