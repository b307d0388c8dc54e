//! The commands that judge a clone or a run of passes.

use super::{Execution, Format, Refusal, Status};
use crate::analysis::diff::Entity;
use crate::analysis::finding::Finding;
use crate::present::limits;
use crate::present::report::{ExplainDocument, Story, write_json};
use crate::present::stories::Narrator;
use crate::protocol::{Operation, Severity, Side};
use crate::session::reduction::{self, Reducing};
use crate::session::reruns::Reruns;
use crate::session::task::Trial;

impl Execution<'_> {
    fn trial(&mut self) -> Result<Trial, Refusal> {
        let (ctx, parsed) = self.task.read()?;
        self.point(Side::Input, &parsed.notes);
        let mut trial = self.task.run_on((ctx, parsed))?;
        self.task.narrow(&mut trial.analysis)?;
        for clause in limits::clauses(&trial.analysis.history.trace, &trial.analysis.diff.after.ctx) {
            self.say(Severity::Warning, clause);
        }
        Ok(trial)
    }

    pub(super) fn explain(&mut self, node: Option<u32>, format: Format) -> Result<Status, Refusal> {
        let Trial { mut analysis, title, .. } = self.trial()?;
        let status = Status::found_if(analysis.findings.iter().any(Finding::is_fault));
        let (name, input) = (self.sources[0].name.clone(), self.task.input.clone());
        let story = node.map(|number| {
            let node = analysis.diff.before.source_map().find_number(number);
            let node = node.ok_or_else(|| Refusal::Settings(format!("{name} has no node `!{number}`")))?;
            Ok(Story::from(Narrator::new(&analysis).story(Entity::Node(node).on(Side::Input))))
        });
        let story = match story.transpose()? {
            Some(story) if format == Format::Text => {
                self.write(move |out| story.write_text(out));
                return Ok(status);
            }
            story => story,
        };
        let (mut remedies, mut reruns, mut runs) = (self.task.remedies(&analysis), Reruns::default(), 0);
        while !remedies.advance(|behaviour| reruns.symptoms(&self.task, behaviour)) {
            runs += 1;
            (self.progress)(&format!("looking for fixes: run {runs}"));
        }
        analysis.set_remedies(remedies.known());
        self.write(move |out| {
            let document = ExplainDocument::new(&analysis, &title, &name, &input, story.clone());
            if format == Format::Json { write_json(out, &document) } else { document.write_text(out) }
        });
        Ok(status)
    }

    pub(super) fn reduce(&mut self, finding: usize, test: bool) -> Result<Status, Refusal> {
        let analysis = match self.task.operation {
            Operation::Compare | Operation::PassLog { .. } => self.compared()?.analysis,
            _ => self.trial()?.analysis,
        };
        let Some(wanted) = analysis.findings.get(finding) else {
            let which = if finding == 0 { String::new() } else { format!(" {}", finding + 1) };
            self.say(Severity::Note, format!("there is no finding{which}, so there is nothing to reduce"));
            return Ok(Status::Found);
        };
        if test && !reduction::has_remedy(&analysis, wanted) {
            let reason = "only the fault of a clone or of passes makes a test; leave out `--test`";
            return Err(Refusal::Settings(reason.into()));
        }
        let mut reducing = Reducing::start(self.task.clone(), &analysis, wanted)?;
        drop(analysis);
        let reduced = loop {
            let reduction = reducing.advance();
            (self.progress)(&format!("{} lines after {} trials", reduction.lines, reduction.trials));
            if let Some(reduced) = reduction.result {
                break reduced;
            }
        };
        if test && reduced.test.is_empty() {
            let reason = "the test that was made does not pass where it should; leave out `--test` for the module alone";
            return Err(Refusal::Settings(reason.into()));
        }
        self.write(move |out| match &reduced.second {
            // As LLVM's `split-file` takes them apart.
            Some(second) => write!(out, ";--- before.ll\n{};--- after.ll\n{second}", reduced.module),
            None => out.write_all(if test { &reduced.test } else { &reduced.module }.as_bytes()),
        });
        Ok(Status::Clean)
    }
}
