//! The plain data that `present` produces, which [`protocol`](crate::protocol) re-exports.

mod diagnosis;
mod graph;
mod lines;
mod outcome;
mod prose;
mod selection;
mod source;
mod test;
mod timeline;
mod variables;

pub use diagnosis::*;
pub use graph::*;
pub use lines::*;
pub use outcome::*;
pub use prose::*;
pub use selection::*;
pub use source::*;
pub use test::*;
pub use timeline::*;
pub use variables::*;

use serde::{Deserialize, Serialize};

use crate::analysis::diff::{Fate, Side};

/// Names a node or a box of the graph. Keys go by the texts, so they outlast small edits, and
/// permalinks hold them, so these spellings are fixed:
///
/// | Key | Names |
/// |---|---|
/// | `in:4` | `!4` of the input, by its number in the user's text |
/// | `out:7` | `!7` of the result |
/// | `@area` | a function or global, by its name in the result if it is there |
/// | `!llvm.dbg.cu` | named metadata |
///
/// The engine spells the keys of groups and of unnumbered nodes as it likes. It accepts either
/// side's key for a node that is on both, and answers with the `out:` one.
pub type NodeKey = String;

/// Whether a verdict is good, neutral or bad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    /// No findings; between two texts, no differences.
    #[default]
    Good,
    /// Neither right nor wrong: harmless differences, losses, or no debug info to look at.
    Neutral,
    /// There is an error or a fault, LLVM would have aborted, or the job could not be done.
    Bad,
}

/// A sentence or a few, with the spaces inside its spans.
pub type Prose = Vec<Span>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Span {
    Text(String),
    Strong(String),
    Code(String),
    /// Code that selects a node when clicked.
    Node {
        text: String,
        key: NodeKey,
    },
}
