//! `diff`, of two modules or of a log.

use super::{Execution, Format, Refusal, Status};
use crate::analysis::diff::SIDES;
use crate::present::panes::Layout;
use crate::present::report::DiffReport;
use crate::present::timeline;
use crate::protocol::{Operation, PassEffect, Severity};

use crate::session::task::{Task, Trial};

impl Execution<'_> {
    /// The two texts, or the two dumps of a pass.
    pub(super) fn compared(&mut self) -> Result<Trial, Refusal> {
        let mut trial = match self.task.operation {
            Operation::PassLog { pass } => self.logged_pass(pass as usize)?,
            _ => {
                Task { operation: Operation::Compare, ..self.task.clone() }.run_under(self.task.behaviour)?
            }
        };
        self.task.narrow(&mut trial.analysis)?;
        match trial.doubt.take() {
            Some(doubt) if doubt.is_total => return Err(Refusal::Settings(doubt.clause)),
            Some(doubt) => self.say(Severity::Warning, doubt.clause),
            None => {}
        }
        Ok(trial)
    }

    pub(super) fn diff(&mut self, format: Format, all: bool) -> Result<Status, Refusal> {
        let Trial { analysis, maker, dumps, .. } = self.compared()?;
        let (layout, names) = match dumps {
            Some(dumps) => (
                Layout::within(dumps.texts.each_ref().map(|text| &**text), dumps.lines_above),
                [0; 2].map(|side| self.sources[side].name.clone()),
            ),
            None => {
                SIDES.into_iter().for_each(|side| self.point(side, &analysis.diff.version(side).notes));
                (
                    Layout::new([&self.task.input, &self.task.second]),
                    self.sources.each_ref().map(|source| source.name.clone()),
                )
            }
        };
        let status = Status::found_if(analysis.differs());
        self.write(move |out| {
            let report = DiffReport::new(&analysis, maker, [&names[0], &names[1]], &layout);
            match format {
                Format::Text => report.write_text(out, all),
                Format::Json => report.write_json(out),
                Format::Dot => report.write_dot(out),
                Format::Sarif => report.write_sarif(out),
            }
        });
        Ok(status)
    }

    pub(super) fn timeline(&mut self, format: Format, all: bool) -> Result<Status, Refusal> {
        if self.task.focus.is_some() {
            return Err(Refusal::Settings(
                "`--focus` narrows the diff of one pass; choose it with `--pass N`".into(),
            ));
        }
        let log = self.read_log(&mut |_, _| {})?;
        let (ending, passes) = (log.ending(), log.passes().to_vec());
        let has_changes = passes
            .iter()
            .any(|pass| pass.follows_gap || matches!(pass.effect, PassEffect::Changed | PassEffect::Damaged));
        let is_unreadable = !has_changes && passes.iter().any(|pass| pass.is_unreadable);
        self.write(move |out| match format {
            Format::Json => timeline::write_json(out, &passes, ending.as_deref()),
            _ => timeline::write_text(out, &passes, ending.as_deref(), all),
        });
        Ok(if is_unreadable { Status::Refused } else { Status::found_if(has_changes) })
    }
}
