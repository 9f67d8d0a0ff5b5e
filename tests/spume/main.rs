//! Spume as its users meet it: through the library and the binary. One binary, since each costs a link.

mod bad_input;
mod commands;
mod fft;
#[path = "../../src/test_support.rs"]
mod folder;
mod jacobian_foam;
mod own_nodes;
mod picture;
mod spectrum;
mod support;
mod time;
mod watch;
#[cfg(target_os = "linux")]
mod window;
