//! The diagnosis of a mistake in one module: what is wrong, and how that came about.

use serde::{Deserialize, Serialize};

use super::Prose;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// Its position in [`Outcome::findings`](super::Outcome::findings), if there is an outcome.
    pub finding: Option<u32>,
    /// Whether LLVM's verifier rejects it.
    pub is_error: bool,
    /// One sentence.
    pub title: Prose,
    /// A sentence each.
    pub evidence: Vec<Prose>,
    /// The one cause, if it is proved. Otherwise the possible causes, of which there may be none.
    pub causes: Vec<CauseNote>,
    /// The evidence fits one cause, and its repair made the errors go away. A clash between modules is
    /// seen directly, and needs no such proof.
    pub is_proved: bool,
    /// The errors in LLVM's own words.
    pub llvm_says: Vec<String>,
    /// What the repair did, and where it guessed. It is empty if there was no repair.
    pub repair: Prose,
    /// Ways to get the module out of a tool: when to use each, and the command.
    pub commands: Vec<(Prose, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CauseNote {
    /// Such as `missing-inlined-at`.
    pub name: String,
    /// A heading, without a full stop.
    pub title: Prose,
    /// How this usually comes about.
    pub usually: Prose,
    pub cures: Vec<Cure>,
}

/// A few lines against LLVM's C++ API.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cure {
    /// Such as "LLVM 13 to 22".
    pub releases: String,
    pub code: String,
}
