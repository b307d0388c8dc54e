//! Lessons: reading their Markdown, and judging their claims. docs/lessons.md gives the format.
//!
//! A lesson never supplies the answer that the reader is held to. Each choice and goal is a
//! claim, and the judge rules on it from a run of the texts on screen.

mod claim;
mod judge;
mod markdown;
mod options;
mod read;

pub(crate) use judge::{Observation, Sighting, judge};
pub use read::read;

use crate::protocol::{Exam, NodeKey, Prose, Settings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub title: String,
    /// What the reader sees first.
    pub text: Vec<Block>,
    /// The file for the left pane, in the lessons' folder.
    pub input: String,
    /// The file to compare it with.
    pub second: Option<String>,
    pub settings: Settings,
    /// The name of the side panel's tab to open.
    pub tab: String,
    /// The nodes to highlight.
    pub nodes: Vec<NodeKey>,
    /// Lines that contain one of these are highlighted.
    pub marks: Vec<String>,
    pub challenge: Option<Challenge>,
    /// What the reader sees once the challenge is met.
    pub explanation: Vec<Block>,
    /// What the step's words assert, for tests to check.
    pub claims: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Prose),
    List(Vec<Prose>),
    Code(String),
    /// A link to another lesson.
    Lesson {
        slug: String,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub kind: ChallengeKind,
    pub prompt: Prose,
    /// The choices of a prediction, or the goals of a task.
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChallengeKind {
    /// Predict which one choice holds.
    Choose,
    /// Predict which choices hold.
    Tick,
    /// Edit the input until the goals hold. These replacements are one way.
    Edit(Vec<(String, String)>),
    /// Change the options until the goals hold. These settings are one way.
    Switch(Settings),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub label: Prose,
    pub claim: String,
    /// What the explanation takes for granted. Only tests read it.
    pub expected: bool,
}

impl ChallengeKind {
    pub fn is_prediction(&self) -> bool {
        matches!(self, Self::Choose | Self::Tick)
    }
}

impl Step {
    /// What to ask the engine while the reader has these settings. They count only where the task
    /// is to change them, so that a later release cannot do an edit's work.
    pub fn exam(&self, settings: &Settings) -> Exam {
        let (settings, items) = match &self.challenge {
            Some(Challenge { kind: ChallengeKind::Edit(_), items, .. }) => (&self.settings, &items[..]),
            Some(challenge) => (settings, &challenge.items[..]),
            None => (settings, &[][..]),
        };
        Exam {
            settings: settings.clone(),
            claims: items.iter().map(|item| item.claim.clone()).collect(),
            nodes: self.nodes.clone(),
            marks: self.marks.clone(),
        }
    }

    /// The input and settings that meet the step's task, given the text of its file.
    pub fn solution(&self, input: &str) -> (String, Settings) {
        match self.challenge.as_ref().map(|challenge| &challenge.kind) {
            Some(ChallengeKind::Edit(replacements)) => {
                let replace = |text: String, (old, new): &(String, String)| text.replacen(old, new, 1);
                (replacements.iter().fold(input.into(), replace), self.settings.clone())
            }
            Some(ChallengeKind::Switch(settings)) => (input.into(), settings.clone()),
            _ => (input.into(), self.settings.clone()),
        }
    }
}

/// The key of `!4` or `@area` in the input; nothing for other text.
fn key_of(name: &str) -> Option<NodeKey> {
    match name.split_at_checked(1)? {
        ("!", number) => number.parse::<u32>().ok().map(|number| format!("in:{number}")),
        ("@", global) if !global.is_empty() && !global.contains([' ', '(']) => Some(name.into()),
        _ => None,
    }
}
