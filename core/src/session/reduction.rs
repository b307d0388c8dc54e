//! Reduce in a session: what it means for a smaller module to have the same finding.

use std::rc::Rc;

use foldhash::HashSet;

use super::analysis::{self, Analysis, Essence};
use super::{Task, exported_test};
use crate::analysis::reduce::Reducer;
use crate::protocol::{Operation, Reduced, Reduction};
use crate::transform::clone::function_names;

/// How much text one slice of the search goes through, unless a single trial is more.
const SLICE_BYTES: usize = 1 << 20;

pub struct Reducing {
    task: Task,
    reducer: Reducer,
    wanted: Essence,
    /// The sorts of finding that the input has. A candidate may have no other.
    sorts: HashSet<u64>,
    trials: u32,
}

impl Reducing {
    /// Nothing unless the operation has made that finding.
    pub fn start(mut task: Task, analysis: &Analysis, finding: usize) -> Option<Self> {
        let essences = analysis.essences();
        let wanted = *essences.get(finding)?.first()?;
        let (ctx, parsed) = analysis::read(&task).ok()?;
        // The first function of a smaller module may be another.
        if let Operation::CloneFunction { function, .. } | Operation::CloneBlock { function, .. } =
            &mut task.operation
        {
            *function =
                function.take().or_else(|| Some(function_names(&ctx, &parsed.module).into_iter().next()?.1));
        }
        let reducer = Reducer::new(ctx, parsed.module, task.parse_options());
        Some(Self {
            task,
            reducer,
            wanted,
            sorts: essences.concat().iter().map(|essence| essence.sort).collect(),
            trials: 0,
        })
    }

    pub fn advance(&mut self) -> Reduction {
        let mut read = 0;
        while read < SLICE_BYTES && !self.reducer.is_done() {
            read += self.reducer.text().len() + 1;
            self.trials += 1;
            self.reducer.step(|text, ctx, parsed| {
                let task = Task { input: Rc::new(text.to_vec()), ..self.task.clone() };
                let found = Analysis::new(&task, (ctx, parsed), task.behaviour)
                    .map(|analysis| analysis.essences().concat());
                found.is_ok_and(|found| {
                    found.contains(&self.wanted) && found.iter().all(|each| self.sorts.contains(&each.sort))
                })
            });
        }
        let text = self.reducer.text();
        let result = self.reducer.is_done().then(|| {
            // The printer escapes all that is not ASCII.
            let module = String::from_utf8_lossy(text).trim_start().to_owned();
            let task = Task { input: Rc::new(module.clone().into()), ..self.task.clone() };
            Reduced { test: exported_test::with_checks(&task, &module, self.wanted), module }
        });
        Reduction { trials: self.trials, lines: memchr::memchr_iter(b'\n', text).count() as u32, result }
    }
}
