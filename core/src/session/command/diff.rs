//! `diff`, of two modules or of a log.

use super::gate::Criteria;
use super::{Execution, Format, Refusal, Status};
use crate::analysis::diff::{Diff, SIDES};
use crate::analysis::variables::{Coverage, Histories};
use crate::present::gate::{self, GateReport};
use crate::present::panes::Layout;
use crate::present::report::DiffReport;
use crate::present::timeline;
use crate::present::variables::function_title;
use crate::protocol::{Operation, PassEffect, Severity};

use crate::session::focus;
use crate::session::task::{Task, Trial};

impl Execution<'_> {
    /// The two texts, or the two dumps of a pass.
    pub(super) fn compared(&mut self) -> Result<Trial, Refusal> {
        let mut trial = match self.task.operation {
            Operation::PassLog { pass } => self.logged_pass(pass as usize)?,
            _ => Task { operation: Operation::Compare, ..self.task.clone() }.run()?,
        };
        self.task.narrow(&mut trial.analysis)?;
        match trial.doubt.take() {
            Some(doubt) if doubt.is_total => return Err(Refusal::Settings(doubt.clause)),
            Some(doubt) => self.say(Severity::Warning, doubt.clause),
            None => {}
        }
        Ok(trial)
    }

    pub(super) fn diff(
        &mut self,
        format: Format,
        all: bool,
        criteria: Option<Criteria>,
    ) -> Result<Status, Refusal> {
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
        let gate = criteria
            .map(|criteria| criteria.report(gate::entries(&analysis, None), coverage(&analysis.diff), 0));
        if let Some(gate) = gate.as_ref().filter(|gate| gate.is_for_baseline) {
            return Ok(self.print_baseline(gate.clone()));
        }
        let status =
            Status::found_if(gate.as_ref().map_or(analysis.differs(), |gate| !gate.failures.is_empty()));
        self.write(move |out| {
            let report = DiffReport::new(&analysis, maker, [&names[0], &names[1]], &layout);
            match format {
                Format::Text => report
                    .write_text(out, all)
                    .and_then(|()| gate.iter().try_for_each(|gate| gate.write_text(out, all))),
                Format::Json => report.write_json(out, gate.clone()),
                Format::Dot => report.write_dot(out),
                Format::Sarif => report.write_sarif(out),
            }
        });
        Ok(status)
    }

    pub(super) fn timeline(
        &mut self,
        format: Format,
        all: bool,
        criteria: Option<Criteria>,
    ) -> Result<Status, Refusal> {
        let mut entries = Vec::new();
        let log = self.read_log_in_focus(&mut |pass, analysis| {
            if let Some(criteria) = &criteria {
                entries.extend(
                    gate::entries(analysis, Some(&pass.name))
                        .into_iter()
                        .filter(|entry| criteria.wants(entry)),
                );
            }
        })?;
        let (ending, passes) = (log.ending(), log.passes().to_vec());
        let unknown = passes.iter().filter(|pass| pass.effect == PassEffect::Unknown).count();
        let gate = criteria.map(|criteria| criteria.report(entries, log.coverage(), unknown));
        if let Some(gate) = gate.as_ref().filter(|gate| gate.is_for_baseline) {
            return Ok(self.print_baseline(gate.clone()));
        }
        let has_found = match &gate {
            Some(gate) => !gate.failures.is_empty(),
            None => passes.iter().any(|pass| {
                pass.follows_gap || matches!(pass.effect, PassEffect::Changed | PassEffect::Damaged)
            }),
        };
        // A gate must not pass a run that LLVM's verifier stopped.
        let is_unreadable = !has_found
            && (passes.iter().any(|pass| pass.is_unreadable) || gate.is_some() && ending.is_some());
        let gate = gate.map(|gate| GateReport { is_undecided: is_unreadable, ..gate });
        self.write(move |out| match format {
            Format::Json => timeline::write_json(out, &passes, ending.as_deref(), gate.clone()),
            _ => timeline::write_text(out, &passes, ending.as_deref(), all)
                .and_then(|()| gate.iter().try_for_each(|gate| gate.write_text(out, all))),
        });
        Ok(if is_unreadable { Status::Refused } else { Status::found_if(has_found) })
    }
}

fn coverage(diff: &Diff) -> [Coverage; 2] {
    let symbols = diff.focus().map(|_| focus::symbols(diff));
    Histories::of_pair(diff, function_title)
        .coverage(|row| symbols.as_ref().is_none_or(|symbols| symbols.contains(&*row.symbol)))
}
