//! Lessons: reading their Markdown, and judging their claims. docs/lessons.md gives the format.
//!
//! A lesson never supplies the answer that the reader is held to. Each choice and goal is a
//! claim, and the judge rules on it from a run.

mod claim;
mod judge;
mod options;
mod read;
mod task;

pub use claim::settings_of;
pub(crate) use judge::{Observation, Sighting, judge};
pub use read::read;

use super::markdown::{Block, Inline};
use crate::link::{OtherModule, Source, SourceOptions, View};
use crate::protocol::{Exam, NodeKey, Settings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    /// Its `#` heading, if it has one.
    pub title: String,
    pub steps: Vec<Step>,
    /// The names and texts of the files that stand in the lesson itself.
    pub files: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub title: String,
    /// What the reader sees first.
    pub text: Vec<Block>,
    /// The file for the left pane.
    pub input: String,
    pub source: Option<StepSource>,
    /// The file to compare it with.
    pub second: Option<String>,
    /// The files to link it with.
    pub others: Vec<String>,
    pub settings: Settings,
    /// The name of the side panel's tab to open.
    pub tab: String,
    /// The name of the tab to open below the texts.
    pub figure: String,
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
pub struct StepSource {
    pub options: SourceOptions,
    /// The input differs from what clang makes of the source.
    pub is_detached: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub kind: ChallengeKind,
    pub prompt: Vec<Inline>,
    /// The choices of a prediction, or the goals of a task.
    pub items: Vec<Item>,
    wrong: Vec<(Vec<Replacement>, Settings)>,
}

/// A text, and the replacement for its first occurrence.
type Replacement = (String, String);

#[derive(Clone, Debug, PartialEq)]
pub enum ChallengeKind {
    /// Predict which one choice holds.
    Choose,
    /// Predict which choices hold.
    Tick,
    /// Edit the input until the goals hold. These replacements are one solution.
    Edit(Vec<Replacement>),
    /// Change the options until the goals hold. These settings are one solution.
    Switch(Settings),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub label: Vec<Inline>,
    pub claim: String,
    /// The answer that the explanation assumes. Only tests read it.
    pub expected: bool,
    /// What to tell a reader who has it wrong.
    pub hint: Vec<Inline>,
}

impl ChallengeKind {
    pub fn is_prediction(&self) -> bool {
        matches!(self, Self::Choose | Self::Tick)
    }
}

impl Step {
    pub fn files(&self) -> impl Iterator<Item = &String> {
        let source = self.source.iter().map(|source| &source.options.name);
        [&self.input].into_iter().chain(source).chain(&self.second).chain(&self.others)
    }

    /// What the step opens with, given the names and texts of its files.
    pub fn view(&self, files: &[(String, String)]) -> Result<View, String> {
        let text = |name: &String| {
            let file = files.iter().find(|(listed, _)| listed == name);
            file.map(|(_, text)| text.clone())
                .ok_or(format!("step “{}”: the lesson has no file `{name}`", self.title))
        };
        let source = |StepSource { options, is_detached }: &StepSource| {
            Ok::<_, String>(Source {
                text: text(&options.name)?,
                options: options.clone(),
                detached: *is_detached,
                changed: false,
            })
        };
        let other = |name: &String| Ok(OtherModule { name: name.clone(), text: text(name)? });
        Ok(View {
            name: self.input.clone(),
            input: text(&self.input)?,
            second_name: self.second.clone().unwrap_or_default(),
            second: self.second.as_ref().map(text).transpose()?.unwrap_or_default(),
            source: self.source.as_ref().map(source).transpose()?,
            others: self.others.iter().map(other).collect::<Result<_, String>>()?,
            settings: self.settings.clone(),
            tab: self.tab.clone(),
            figure: self.figure.clone(),
            ..View::default()
        })
    }

    /// What to ask the engine while the reader has these settings, given what the step opened with.
    pub fn exam(&self, opening: &View, settings: &Settings) -> Exam {
        let items = self.challenge.iter().flat_map(|challenge| &challenge.items);
        let is_prediction = self.challenge.as_ref().is_some_and(|challenge| challenge.kind.is_prediction());
        Exam {
            settings: settings.clone(),
            claims: items.map(|item| item.claim.clone()).collect(),
            opening: [opening.input.clone(), opening.second.clone()],
            predicted: is_prediction.then(|| self.settings.clone()),
            nodes: self.nodes.clone(),
            marks: self.marks.clone(),
        }
    }
}
