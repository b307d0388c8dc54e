//! The workers' latest answers. Each stays on screen until the next replaces it.

use super::align::Correspondence;
use super::drawing::Drawing;
use clonescope::protocol::*;
use std::mem::take;
use std::rc::Rc;

#[derive(Default)]
pub struct Answers {
    /// The last run, with its outcome moved out.
    pub run: Option<Rc<Run>>,
    /// The last run had no outcome, so the fields below are out of date.
    pub is_stale: bool,
    /// With its texts and lines moved to the next two fields.
    pub outcome: Option<Outcome>,
    /// For each side, the text that the engine printed, unless the outcome is about the user's own.
    pub printed: [Option<Rc<Vec<u8>>>; 2],
    /// It follows the user's edits.
    pub lines: Rc<Correspondence>,
    pub graph: Option<Rc<Graph>>,
    pub drawing: Option<Rc<Drawing>>,
    pub selection: Option<Selection>,
    /// What the lines on screen mean.
    pub notes: Option<Rc<[Vec<LineNote>; 2]>>,
    pub source_lines: Option<Rc<SourceLines>>,
    pub survey: Survey,
    pub variables: Option<Box<VariableTable>>,
    pub replay: Option<Replay>,
    pub test: Option<Rc<TestReport>>,
    pub reducing: Option<Reducing>,
}

/// The search for a small module with the same finding.
pub enum Reducing {
    /// For the finding with this index.
    Starting(u32),
    Reached(Reduction),
    Refused,
}

impl Answers {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.run.as_ref().map_or(&[], |run| &run.diagnostics)
    }

    pub fn functions(&self) -> &[FunctionChoice] {
        self.run.as_ref().map_or(&[], |run| &run.choices.functions)
    }

    pub fn diagnoses(&self) -> &[Diagnosis] {
        self.run.as_ref().map_or(&[], |run| &run.diagnoses)
    }

    pub fn reduced(&self) -> Option<&Reduced> {
        match &self.reducing {
            Some(Reducing::Reached(reduction)) => reduction.result.as_ref(),
            _ => None,
        }
    }

    pub fn set_outcome(&mut self, mut outcome: Outcome) {
        let panes = [take(&mut outcome.input), take(&mut outcome.result)];
        let [(input, input_marks), (result, result_marks)] =
            panes.map(|Pane { text, marks }| (text.map(Rc::new), marks));
        self.printed = [input, result];
        self.lines = Rc::new(Correspondence::new(take(&mut outcome.aligned), [input_marks, result_marks]));
        self.outcome = Some(outcome);
    }

    /// Drops the answers that do not apply to the new texts or panes. The run is kept for its choices.
    pub fn forget_outcome(&mut self) {
        *self = Answers { run: self.run.take(), ..Answers::default() };
    }
}

/// What the page calls it, which is its CSS class too.
pub fn status_name(status: TestStatus) -> &'static str {
    match status {
        TestStatus::Passed => "passed",
        TestStatus::Failed => "failed",
        TestStatus::Unsupported => "unsupported",
        TestStatus::Skipped => "skipped",
    }
}
