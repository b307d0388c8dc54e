//! The answer to a run: what is wrong with the texts, the verdict, and the two panes.

use super::{Fate, NodeKey, Prose, Side, Tone};
use crate::analysis::finding::Gravity;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub tone: Tone,
    /// One short sentence: "The clone has 2 duplicated nodes."
    pub headline: String,
    pub detail: Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub side: Side,
    pub line: u32,
    /// The bytes of that line to underline, counted from 0. The range may be empty, or overrun.
    pub bytes: std::ops::Range<u32>,
    /// Code stands between backticks, here and in the help.
    pub message: String,
    /// How to correct it, or a similar name that may have been meant.
    pub help: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// What made the result: "CloneModule, LLVM 6".
    pub title: String,
    pub input: Pane,
    pub result: Pane,
    /// The lines to show side by side, in ascending order on both sides. The page pads the gaps between them
    /// with spacers, and folds long stretches that are unmarked on both sides.
    pub aligned: Vec<Aligned>,
    /// How many nodes met each fate, for the fates that occur.
    pub fates: Vec<(Fate, u32)>,
    /// One finding for each root cause, and at most 200. Errors and faults come first, then losses, and last
    /// the errors that the input already had.
    pub findings: Vec<ListedFinding>,
    /// How many more there are.
    pub unlisted_findings: u32,
    /// How many steps the replay has; 0 for an operation that leaves no trace.
    pub steps: u32,
    /// The line at which each pane should open: that of the first finding, or else of the function in focus,
    /// of a function that changed, or of the user's `main`.
    pub opening: [Option<u32>; 2],
    /// The symbol of the function that fates, findings and graph are narrowed to. It is `None` if
    /// neither side defines the one that the settings name.
    pub focus: Option<String>,
    /// Whether [`Request::Reduce`](crate::protocol::Request::Reduce) takes these findings.
    pub is_reducible: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pane {
    /// The text to show if it is not the user's own: the printed result, or either module of a pass in a log.
    #[serde(with = "serde_bytes")]
    pub text: Option<Vec<u8>>,
    /// One [`Mark`] per line, as a byte. Lines past the end are unmarked.
    #[serde(with = "serde_bytes")]
    pub marks: Vec<u8>,
}

/// How a line is tinted. A line that differs only in numbering or spelling has no mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    None = 0,
    Copied = 1,
    Changed = 2,
    Added = 3,
    Removed = 4,
    Duplicated = 5,
    /// An input node that nothing refers to, which printing drops.
    Unreachable = 6,
}

/// A run of consecutive lines that correspond one to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aligned {
    /// The run's first line in the input.
    pub input: u32,
    /// The run's first line in the result.
    pub result: u32,
    pub lines: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedFinding {
    /// One sentence: "Subprogram “area” exists twice."
    pub title: Prose,
    /// The node that the finding starts from.
    pub node: Option<NodeKey>,
    pub gravity: Gravity,
    /// The input already had this fault.
    pub inherited: bool,
}
