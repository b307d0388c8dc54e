//! Runs one clone or pipeline again under other fixes or releases.
//!
//! The input is read and verified once for all runs, and under the task's own release, so that releases do
//! not differ merely in spelling. Most fixes change nothing on a given module, and a run that does the same
//! as an earlier one is not judged again.

use std::rc::Rc;

use foldhash::HashMap;

use super::task::{Task, Trial};
use super::transformed::Transformed;
use crate::analysis::diff::Version;
use crate::analysis::finding::Symptom;
use crate::ir::Context;
use crate::transform::release::Behaviour;

/// Every call must be given the same task.
#[derive(Default)]
pub(super) struct Reruns {
    input: Option<Rc<Version>>,
    /// By the digest of a run.
    symptoms: HashMap<u64, Vec<Symptom>>,
}

/// A run that has not been judged yet.
pub(super) struct Rerun {
    input: Rc<Version>,
    transformed: Transformed,
}

impl Reruns {
    /// Nothing if the task is refused.
    pub(super) fn run(&mut self, task: &Task, behaviour: Behaviour) -> Option<Rerun> {
        if self.input.is_none() {
            self.input = Version::read(&task.input, task.parse_options()).ok();
        }
        let input = self.input.clone()?;
        let transformed =
            task.transform(Context::clone(&input.ctx), &input.module, input.source_map(), behaviour).ok()?;
        Some(Rerun { input, transformed })
    }

    /// The symptoms of all findings in focus.
    pub(super) fn symptoms(&mut self, task: &Task, behaviour: Behaviour) -> Vec<Symptom> {
        let Some(run) = self.run(task, behaviour) else { return Vec::new() };
        let known = self.symptoms.entry(run.digest()).or_insert_with(|| {
            let mut analysis = run.judge().analysis;
            _ = task.narrow(&mut analysis);
            analysis.symptoms().concat()
        });
        known.clone()
    }
}

impl Rerun {
    pub(super) fn digest(&self) -> u64 {
        self.transformed.digest()
    }

    pub(super) fn judge(self) -> Trial {
        self.transformed.judge(self.input)
    }
}
