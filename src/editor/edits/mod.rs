//! The edits that need to know a node's ports. They change a graph, and nothing else.

mod clipboard;
mod grouping;
mod ungrouping;
mod wiring;

pub(super) use clipboard::{add_file, copy, input_that_opens, paste};
pub(super) use grouping::{conceal, expose, follow_renamed_port, group};
pub(super) use ungrouping::ungroup;
pub(super) use wiring::{End, check_wire, fitting_ports, insert, join};
