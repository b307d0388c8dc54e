//! The requests that the page sends to the engine and the reports that it gets back, all as plain data.
//!
//! A session keeps the texts and the last run that had an [`Outcome`]. [`Request::Run`] starts over; every
//! other request asks about that run, so the page fetches only what is on screen. A request that names
//! something the run lacks gets an empty answer, never a panic.
//!
//! Lines count from 1. Byte vectors cross to the page as transferable buffers, and every other list stays
//! short or is cut off, however large the module.

mod command_line;
mod lesson;
mod log;
mod reduction;
mod settings;
mod survey;
mod upload;

pub use crate::analysis::diff::{Fate, Side};
pub use crate::analysis::finding::Gravity;
pub use crate::analysis::finding::Remedy;
pub use crate::present::data::{ListedFinding as Finding, *};
pub use command_line::*;
pub use lesson::*;
pub use log::*;
pub use reduction::*;
pub use settings::*;
pub use survey::*;
pub use upload::*;

use serde::{Deserialize, Serialize};

use crate::link::LinkError;

/// A question for the engine. Each is answered by the [`Report`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Run(Job),
    Graph(GraphQuery),
    Select(Target),
    /// What these lines of the input and of the result mean. It is meant for the lines on screen.
    Notes([Vec<u32>; 2]),
    /// Continues the search for remedies and the comparison of releases, by about one re-run. The page
    /// repeats this request until [`Survey::done`], with its other requests in between.
    Survey,
    /// The state of the replay after this many of the [`Outcome::steps`].
    Replay(u32),
    /// Runs the input's `RUN:` lines under the last job's release and fixes. It needs no outcome, since a
    /// test may expect its input to be refused.
    Test,
    /// Advances the search for a small module with the same finding. `Some(index)` starts a new search for
    /// the finding with that index, and `None` continues the current search. To cancel, stop asking.
    Reduce(Option<u32>),
    /// Judges a step of a lesson on the last job's texts. It needs no outcome either.
    Lesson(Box<Exam>),
    /// Ties the panes to the source file of this name, or else to the first that the module embeds.
    Source(Option<String>),
    /// Converts a file, which may be bitcode, to text. It leaves the session as it is.
    Open(Upload),
    /// Sets the modules that are linked after the input, in that order. Later runs of
    /// [`Operation::Diagnose`] look for types that clash among them all.
    Others(Vec<NamedText>),
    /// The variables of the last run. Under a log's operations they have the history of the whole
    /// log, as far as it has been read, even if the chosen pass has no outcome.
    Variables(VariableQuery),
    Log(LogPiece),
    /// Makes the fragment of a link from [a view's JSON](crate::link::View::to_json). It leaves the session as
    /// it is.
    Link(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Run(Box<Run>),
    Graph(Graph),
    Select(Option<Selection>),
    Notes([Vec<LineNote>; 2]),
    Survey(Survey),
    Replay(Replay),
    Test(TestReport),
    /// `None` if there is no such finding, it cannot be reduced, or a new run has ended the search.
    Reduce(Option<Reduction>),
    Lesson(Judgement),
    Source(Box<SourceLines>),
    Open(Box<Opened>),
    Others,
    Variables(Box<VariableTable>),
    Log(LogProgress),
    Link(Result<String, LinkError>),
}

/// The texts, as UTF-8, and what to do with them. `None` keeps the text of the previous job. A bitcode file
/// with one module may be given in place of the text that [`Request::Open`] makes of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    #[serde(with = "serde_bytes")]
    pub input: Option<Vec<u8>>,
    /// The right-hand text of [`Operation::Compare`].
    #[serde(with = "serde_bytes")]
    pub second: Option<Vec<u8>>,
    pub settings: Settings,
}

/// The answer to a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Without an outcome, this says why there is none.
    pub verdict: Verdict,
    /// Syntax errors and what `check` says of the user's texts, errors first. Of more
    /// than 200, the last counts the rest.
    pub diagnostics: Vec<Diagnostic>,
    /// The modes, passes and fixes are there even if the input cannot be read.
    pub choices: Choices,
    /// If there is an outcome, the commands that give the same result.
    pub commands: Option<Commands>,
    /// For a clone, the C++ that does the same under the chosen release.
    pub cpp: Option<String>,
    /// The input has `RUN:` lines.
    pub is_test: bool,
    /// The input is a `-print-after-all` log, whatever the operation.
    pub is_log: bool,
    /// The input fails the verifier, has the marks of a broken module's dump, or is only a
    /// verifier's message, whatever the operation.
    pub needs_diagnosis: bool,
    /// Under [`Operation::Diagnose`], one for each mistake, errors first; at most 200.
    pub diagnoses: Vec<Diagnosis>,
    /// `None` if a text cannot be read or the settings do not fit it. The page then dims the
    /// last outcome. Where LLVM would abort there is an outcome, with that as a finding.
    pub outcome: Option<Outcome>,
}
