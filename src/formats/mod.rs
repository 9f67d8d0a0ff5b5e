//! Pictures and tables, as other programs read them.

pub(crate) mod images;
pub(crate) mod picture;
mod raw;
pub(crate) mod tables;
