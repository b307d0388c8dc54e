//! Words and pictures, made from what the analyses found.

pub mod abort;
pub mod data;
pub(crate) mod edits;
pub mod explain;
mod fault_stories;
mod fields;
pub(crate) mod graph;
pub(crate) mod limits;
pub(crate) mod names;
pub(crate) mod panes;
pub mod provenance;
pub mod report;
mod summary;
pub mod timeline;
pub(crate) mod wording;
