//! Works out the remedies and the verdict of each release after a run, a little at a time.

use super::reruns::Reruns;
use super::task::{Task, Trial};
use crate::analysis::Analysis;
use crate::analysis::remedies::Remedies;
use crate::hashing::hash;
use crate::protocol::{ReleaseGroup, Survey, Verdict};
use crate::transform::release::{Behaviour, Fix, Release};

pub(crate) struct Surveyor {
    /// `None` where the release makes no difference.
    remedies: Option<Remedies>,
    reruns: Reruns,
    releases: Vec<ReleaseGroup>,
    /// Digests of what the last release did, and of the result that this gave.
    last_run: Option<u64>,
    last_result: Option<u64>,
}

impl Surveyor {
    pub(crate) fn new(task: &Task, analysis: &Analysis) -> Self {
        Self {
            remedies: analysis.history.is_known().then(|| task.remedies(analysis)),
            reruns: Reruns::default(),
            releases: Vec::new(),
            last_run: None,
            last_result: None,
        }
    }

    pub(crate) fn advance(&mut self, task: &Task) -> Survey {
        let Some(remedies) = &mut self.remedies else { return Survey { done: true, ..Survey::default() } };
        let are_known = remedies.advance(|behaviour| self.reruns.symptoms(task, behaviour));
        let remedies = remedies.known().to_vec();
        let done = are_known && self.add_release(task);
        if done {
            self.reruns = Reruns::default();
        }
        Survey { remedies, releases: self.releases.clone(), done, ..Survey::default() }
    }

    /// Runs the next release, which also stands for those after it that have the same fixes. Says whether
    /// that was the last.
    fn add_release(&mut self, task: &Task) -> bool {
        let covered = self.releases.last().map(|group| group.last);
        let mut left = Release::all().filter(|release| Some(release.major()) > covered);
        let Some(first) = left.next() else { return true };
        let fixes = if task.is_test() { Fix::ALL.to_vec() } else { task.fixes() };
        let is_alike =
            |other: &Release| fixes.iter().all(|fix| fix.is_standard_in(first) == fix.is_standard_in(*other));
        let last = left.take_while(is_alike).last().unwrap_or(first).major();
        let behaviour = Behaviour::of(first).with_odr(task.behaviour.odr);
        let Some(run) = self.reruns.run(task, behaviour) else { return true };
        let digest = Some(run.digest());
        // The verdict on a test also depends on its `RUN:` lines.
        if std::mem::replace(&mut self.last_run, digest) != digest || task.is_test() {
            self.note_result(task, &run.judge(), behaviour);
        }
        self.releases.last_mut().into_iter().for_each(|group| group.last = last);
        last == Release::NEWEST.major()
    }

    /// Starts a group at this release, unless its result is that of the last group.
    fn note_result(&mut self, task: &Task, trial: &Trial, behaviour: Behaviour) {
        let (Verdict { tone, headline, .. }, analysis) = (task.verdict(trial, behaviour), &trial.analysis);
        let counts = analysis.diff.counts().occurring();
        let result =
            hash((analysis.diff.after.text_digest(), &trial.printed, counts, analysis.symptoms(), &headline));
        if self.last_result.replace(result) != Some(result) {
            let first = behaviour.release.major();
            self.releases.push(ReleaseGroup { first, last: first, tone, headline });
        }
    }
}
