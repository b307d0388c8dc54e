//! What a lesson's task lets the reader change. Goals that are met by changing anything else do not count.

use super::{ChallengeKind, Step};
use crate::protocol::{Operation, Settings};
use std::collections::BTreeSet;

impl Step {
    /// A sentence on what the reader has changed that the task did not ask for.
    pub fn objection(&self, settings: &Settings, has_other_text: bool) -> Option<&'static str> {
        let start = &self.settings;
        let solution = match &self.challenge.as_ref()?.kind {
            ChallengeKind::Switch(_) if has_other_text => {
                return Some("This task is about the step’s own input, which you have edited.");
            }
            ChallengeKind::Switch(solution) => solution,
            ChallengeKind::Edit(_) => start,
            ChallengeKind::Choose | ChallengeKind::Tick => return None,
        };
        let is_another_operation = match solution.operation == start.operation {
            true => settings.operation != start.operation,
            false => subject(&settings.operation) != subject(&start.operation),
        };
        if is_another_operation || settings.odr != start.odr {
            Some("This task is about the step’s own operation, which you have changed.")
        } else if settings.llvm != start.llvm && solution.llvm == start.llvm {
            Some("This task is about the step’s own release, and you have chosen another.")
        } else if !switched(settings, start).is_subset(&switched(solution, start)) {
            Some("You have switched a fix that this task is not about.")
        } else {
            None
        }
    }

    /// The input and settings that meet the step's task, given the text of its file.
    pub fn solution(&self, input: &str) -> (String, Settings) {
        match self.challenge.as_ref().map(|challenge| &challenge.kind) {
            Some(ChallengeKind::Edit(replacements)) => (replaced(input, replacements), self.settings.clone()),
            Some(ChallengeKind::Switch(settings)) => (input.into(), settings.clone()),
            _ => (input.into(), self.settings.clone()),
        }
    }

    /// The inputs and settings that the author lists as wrong, which must not meet the task.
    pub fn wrong_solutions(&self, input: &str) -> Vec<(String, Settings)> {
        let wrong = self.challenge.iter().flat_map(|challenge| &challenge.wrong);
        wrong.map(|(replacements, settings)| (replaced(input, replacements), settings.clone())).collect()
    }
}

fn replaced(input: &str, replacements: &[(String, String)]) -> String {
    replacements.iter().fold(input.into(), |text, (old, new)| text.replacen(old, new, 1))
}

/// The operation, without the pass of a log or the caller's part in a clone.
fn subject(operation: &Operation) -> Operation {
    let mut subject = operation.clone();
    match &mut subject {
        Operation::PassLog { pass } => *pass = 0,
        Operation::CloneFunction { caller, .. } => *caller = Default::default(),
        _ => {}
    }
    subject
}

/// The fixes that only one of the two switches.
fn switched<'a>(one: &'a Settings, other: &'a Settings) -> BTreeSet<&'a String> {
    let [one, other] =
        [one, other].map(|settings| settings.with.iter().chain(&settings.without).collect::<BTreeSet<_>>());
    &one ^ &other
}
