//! Reduce in a session: what it means for a smaller module to have the same finding.

use std::rc::Rc;

use foldhash::HashSet;

use super::task::Task;
use super::{choices, equivalent, exported_test};
use crate::analysis::Analysis;
use crate::analysis::finding::{CopyReason, Finding, FindingKind, Sort};
use crate::analysis::reduce::Reducer;
use crate::format::text::Parsed;
use crate::ir::{Context, Kind};
use crate::protocol::{Choices, Reduced, Reduction, Remedy};

/// How much text one slice of the search goes through, unless a single trial is more.
const SLICE_BYTES: usize = 1 << 20;

pub(crate) struct Reducing {
    reducer: Reducer,
    goal: Goal,
    trials: u32,
}

struct Goal {
    task: Task,
    /// What must stand above a module for the task to mean the same, which is the merging pass's flags.
    heading: String,
    wanted: Fingerprint,
    remedy: Remedy,
    /// The sorts of fault that the input has. A candidate may have no other.
    sorts: HashSet<(Sort, Option<CopyReason>)>,
}

/// What a finding is, in terms that hold for another input too.
#[derive(Clone, PartialEq)]
struct Fingerprint {
    sort: Sort,
    cause: Option<CopyReason>,
    /// For duplicates, the kind and name of one at the root.
    root: Option<(Kind, Vec<u8>)>,
}

impl Reducing {
    /// Nothing unless the operation has made that finding, and it is no mere loss.
    pub(crate) fn start(mut task: Task, analysis: &Analysis, index: usize) -> Option<Self> {
        let finding = analysis
            .findings
            .get(index)
            .filter(|finding| finding.is_fault() && analysis.history.is_known())?;
        let mut choices = Choices::default();
        let (ctx, parsed) = choices::read_input(&task, &mut choices).ok()?;
        // The first function of a smaller module may be another.
        task.operation = equivalent::named(&task.operation, &choices);
        let reducer = Reducer::new(ctx, parsed.module, task.parse_options());
        let goal = Goal {
            heading: exported_test::heading(&task),
            wanted: fingerprints(analysis, finding).swap_remove(0),
            remedy: finding.cure.clone().unwrap_or_else(|| remedy(&task, analysis, index, &mut 0)),
            sorts: faults(analysis).map(|finding| (finding.sort(), finding.cause)).collect(),
            task,
        };
        Some(Self { reducer, goal, trials: 0 })
    }

    pub(crate) fn advance(&mut self) -> Reduction {
        let mut read = 0;
        while read < SLICE_BYTES && !self.reducer.is_done() {
            read += self.reducer.text().len() + 1;
            self.trials += 1;
            self.reducer.step(|text, ctx, parsed| self.goal.is_met(text, (ctx, parsed), &mut read));
        }
        let text = self.reducer.text();
        let result = self.reducer.is_done().then(|| self.goal.reduced(text));
        Reduction { trials: self.trials, lines: memchr::memchr_iter(b'\n', text).count() as u32, result }
    }
}

impl Goal {
    fn task_on(&self, module: &[u8]) -> Task {
        Task { input: Rc::new([self.heading.as_bytes(), module].concat()), ..self.task.clone() }
    }

    fn find(&self, analysis: &Analysis) -> Option<usize> {
        analysis
            .findings
            .iter()
            .position(|finding| finding.is_fault() && fingerprints(analysis, finding).contains(&self.wanted))
    }

    /// The remedy is the last thing to be tried, since it takes many runs. They count as `read`.
    fn is_met(&self, module: &[u8], input: (Context, Parsed), read: &mut usize) -> bool {
        let task = self.task_on(module);
        let Ok(trial) = task.run_on(input, task.behaviour) else { return false };
        let analysis = &trial.analysis;
        faults(analysis).all(|finding| self.sorts.contains(&(finding.sort(), finding.cause)))
            && self.find(analysis).is_some_and(|index| remedy(&task, analysis, index, read) == self.remedy)
    }

    fn reduced(&self, module: &[u8]) -> Reduced {
        // The printer escapes all that is not ASCII.
        let module = String::from_utf8_lossy(module).trim_start().to_owned();
        let task = self.task_on(module.as_bytes());
        let test = task.run_under(task.behaviour).ok().and_then(|trial| {
            exported_test::with_checks(&task, &module, &trial, self.find(&trial.analysis)?, &self.remedy)
        });
        Reduced { module: self.heading.clone() + &module, test: test.unwrap_or_default() }
    }
}

fn faults(analysis: &Analysis) -> impl Iterator<Item = &Finding> {
    analysis.findings.iter().filter(|finding| finding.is_fault())
}

/// One for each of a finding's roots.
fn fingerprints(Analysis { diff, .. }: &Analysis, finding: &Finding) -> Vec<Fingerprint> {
    let fingerprint = |root| Fingerprint { sort: finding.sort(), cause: finding.cause, root };
    let FindingKind::Duplicated { roots } = finding.kind else { return vec![fingerprint(None)] };
    let root = |&item| diff.kind(item).map(|kind| (kind, diff.after.name(item.entity).to_vec()));
    finding.subjects[..roots].iter().map(root).map(fingerprint).collect()
}

fn remedy(task: &Task, analysis: &Analysis, finding: usize, read: &mut usize) -> Remedy {
    let mut search = task.remedies(analysis).only(finding);
    while !search.advance(|behaviour| task.symptoms_under(behaviour)) {
        *read += task.input.len();
    }
    search.known()[0].clone()
}
