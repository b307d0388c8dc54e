//! The *survey*: the answers that take many runs, and so arrive after the main result.

use super::{LoggedPass, Remedy, Tone};
use serde::{Deserialize, Serialize};

/// All that is known so far. Remedies are worked out first, then releases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// One per finding, in their order, as far as they are known.
    pub remedies: Vec<Remedy>,
    /// The *release strip*: the verdicts of all releases, oldest first. Each release runs as it shipped,
    /// without the user's switches. It is empty where the release makes no difference: Compare and pass logs.
    pub releases: Vec<ReleaseGroup>,
    /// The passes of a log, in order. It is kept while only the chosen pass changes.
    pub timeline: Vec<LoggedPass>,
    /// A sentence about the end of a log, if the verifier stopped the compiler there.
    pub log_ending: Option<String>,
    pub done: bool,
}

/// Neighbouring releases that give the same result on this input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReleaseGroup {
    pub first: u8,
    pub last: u8,
    pub tone: Tone,
    /// The headline of their verdict.
    pub headline: String,
}
