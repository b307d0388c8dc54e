//! The plain data that goes through the engine's door, in the page's vocabulary.
//!
//! A session keeps the texts and the last run that had an [`Outcome`]. [`Request::Run`] starts
//! over; every other request asks about that run, so the page fetches only what is on screen.
//! A request that names something the run lacks gets an empty answer, never a panic.
//!
//! Lines count from 1. Byte vectors cross to the page as transferable buffers, and every other
//! list stays short or is cut off, however large the module.

mod flags;
mod graph;
mod lesson;
mod outcome;
mod prose;
mod reduction;
mod selection;
mod settings;
mod survey;
mod test;

pub use flags::*;
pub use graph::*;
pub use lesson::*;
pub use outcome::*;
pub use prose::*;
pub use reduction::*;
pub use selection::*;
pub use settings::*;
pub use survey::*;
pub use test::*;

use serde::{Deserialize, Serialize};

/// A question for the engine. Each is answered by the [`Report`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Run(Job),
    Graph(GraphQuery),
    Select(Target),
    /// Does one more slice of the work that trails a run, about one re-run's worth. The page
    /// repeats it until [`Survey::done`], with its other requests in between.
    Survey,
    /// The state after this many of the [`Outcome::steps`].
    Replay(u32),
    /// Runs the input's `RUN:` lines under the last job's release and fixes. This alone needs
    /// no outcome, since a test may expect its input to be refused.
    Test,
    /// Does one slice of the search for a small module with the same finding. The index of a
    /// finding starts a search, and nothing goes on with it. To cancel, stop asking.
    Reduce(Option<u32>),
    /// Judges a step of a lesson on the last job's texts. It needs no outcome either.
    Lesson(Box<Exam>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Run(Box<Run>),
    Graph(Graph),
    Select(Option<Selection>),
    Survey(Survey),
    Replay(Replay),
    Test(TestReport),
    /// Nothing if the operation has made no such finding, or a new run has ended the search.
    Reduce(Option<Reduction>),
    Lesson(Judgement),
}

/// The texts, as UTF-8, and what to do with them. `None` keeps the text of the job before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    #[serde(with = "serde_bytes")]
    pub input: Option<Vec<u8>>,
    /// The right-hand text of [`Operation::Compare`].
    #[serde(with = "serde_bytes")]
    pub second: Option<Vec<u8>>,
    pub settings: Settings,
}

/// A pane: the input on the left, or on the right the result or second text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Input,
    Result,
}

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

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Fate {
    /// The very same node; between two texts, an equal one.
    Shared,
    Copied,
    Changed,
    Added,
    Removed,
    /// A second version of a node that should be one.
    Duplicated,
}

impl Fate {
    /// What reports and the page call it, which is its CSS class too.
    pub fn word(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Copied => "copied",
            Self::Changed => "changed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Duplicated => "duplicated",
        }
    }
}

/// How good the news is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    /// No findings; between two texts, no differences.
    #[default]
    Good,
    /// Neither right nor wrong: harmless differences, or no debug info to look at.
    Neutral,
    /// There is a finding, LLVM would have aborted, or the job could not be done.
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
