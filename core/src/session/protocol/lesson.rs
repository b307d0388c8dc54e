//! What a step of a lesson asks the engine, and the engine's answers.

use super::{Prose, Settings};
use serde::{Deserialize, Serialize};

/// Questions about the last job's texts, in the words of docs/lessons.md.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exam {
    pub settings: Settings,
    /// Each gets one [`Ruling`].
    pub claims: Vec<String>,
    /// The input and the second text that the step opened with.
    pub opening: [String; 2],
    /// For a prediction, the step's settings. The claims are then about those and the opening
    /// texts, whatever the reader has changed.
    pub predicted: Option<Settings>,
    /// The nodes to find the lines of, by their keys.
    pub nodes: Vec<String>,
    /// Texts to find the lines of.
    pub marks: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub rulings: Vec<Ruling>,
    /// For the input and for the result, the lines of the exam's nodes and marks.
    pub lines: [Vec<u32>; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub holds: bool,
    /// What the engine saw: "`!4` is copied." It is empty where that would only repeat the claim.
    pub fact: Prose,
}
