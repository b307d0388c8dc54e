//! Turns the results of the analyses into sentences, reports and graphs.

pub(crate) mod abort;
pub(crate) mod causes;
pub(crate) mod changes;
pub(crate) mod check;
pub(crate) mod cpp;
pub(crate) mod data;
pub(crate) mod diagnostics;
mod edits;
pub(crate) mod fields;
pub(crate) mod functions;
pub(crate) mod gate;
pub(crate) mod graph;
pub(crate) mod limits;
pub(crate) mod line_notes;
pub(crate) mod message;
pub(crate) mod names;
pub(crate) mod panes;
pub(crate) mod provenance;
pub(crate) mod report;
pub(crate) mod source;
pub(crate) mod source_names;
pub(crate) mod stories;
pub(crate) mod timeline;
pub(crate) mod transformations;
pub(crate) mod variables;
pub(crate) mod verdict;
pub(crate) mod wording;
