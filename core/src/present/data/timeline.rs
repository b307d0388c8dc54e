//! The passes of a log.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Tone;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoggedPass {
    /// `SROAPass`. Where the log cannot tell which pass made a difference, it names all that may have.
    pub name: String,
    /// What it ran on: `main`, `[module]`.
    pub unit: String,
    /// Good only if it is known that debug info was left alone, and bad only for an error or a fault.
    pub tone: Tone,
    pub effect: PassEffect,
    /// A few words: "2 variables lost their location".
    pub summary: String,
    /// Since the last dump, passes that the log leaves out have changed other functions.
    pub follows_gap: bool,
    /// The effect is unknown because a dump is cut short or is not a module.
    pub is_unreadable: bool,
    /// The bytes of the file that hold the module before and after it. A first dump is both.
    pub dumps: [Range<u64>; 2],
    /// The names of the variables that lost a value, each once, the user's own first.
    pub lost_variables: Vec<String>,
}

/// What a pass did to debug info.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PassEffect {
    #[default]
    None,
    Changed,
    Damaged,
    Unknown,
}
