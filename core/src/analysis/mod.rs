//! The analyses of one module or of a pair: verifying, diagnosing, matching, diffing and judging.

pub mod causes;
pub(crate) mod clashes;
pub mod diff;
pub(crate) mod finding;
pub(crate) mod history;
mod judge;
pub(crate) mod matching;
pub(crate) mod reduce;
pub(crate) mod remedies;
pub(crate) mod transformations;
pub(crate) mod variables;
pub mod verify;

use crate::transform::trace::Trace;
use causes::Examination;
use diff::{Diff, Item};
use finding::Remedy;
use finding::{Finding, Symptom};
use history::History;

/// A pair of modules, what is known of how one became the other, and the findings.
pub(crate) struct Analysis {
    pub(crate) diff: Diff,
    pub(crate) history: History,
    /// The gravest first, and last the errors that the input had.
    pub(crate) findings: Vec<Finding>,
    /// Set if the result is the repaired input. The findings are then those of the input.
    pub(crate) examination: Option<Examination>,
}

impl Analysis {
    /// Between two texts the trace is empty.
    pub(crate) fn new(diff: Diff, trace: Trace) -> Self {
        let history = History::new(trace);
        Self { findings: judge::findings(&diff, &history), diff, history, examination: None }
    }

    pub(crate) fn of_repair(diff: Diff, examination: Examination) -> Self {
        let (findings, history) =
            (judge::mistakes::findings(&diff, &examination), History::new(Trace::default()));
        Self { diff, history, findings, examination: Some(examination) }
    }

    /// Keeps only what concerns one function, or the module as a whole.
    pub(crate) fn narrow(&mut self, function: Item) {
        self.diff.narrow(function);
        match self.examination {
            Some(_) => self.findings.retain(|finding| judge::is_covered(&self.diff, finding)),
            None => self.findings = judge::findings(&self.diff, &self.history),
        }
    }

    /// The findings, without the errors that the input already had.
    pub(crate) fn own_findings(&self) -> &[Finding] {
        &self.findings[..self.findings.partition_point(|finding| !finding.inherited)]
    }

    /// The symptoms of each finding.
    pub(crate) fn symptoms(&self) -> Vec<Vec<Symptom>> {
        self.findings.iter().map(|finding| finding.symptoms(&self.diff)).collect()
    }

    /// Records the remedies, of which there is one for each finding as far as they are known.
    pub(crate) fn set_remedies(&mut self, remedies: &[Remedy]) {
        for (finding, remedy) in
            self.findings.iter_mut().zip(remedies).filter(|(finding, _)| finding.is_fault())
        {
            finding.remedy = Some(remedy.clone());
        }
    }

    /// Whether there is anything to report between the two sides.
    pub(crate) fn differs(&self) -> bool {
        self.diff.differs() || !self.own_findings().is_empty()
    }
}
