//! Works out the remedies and the verdict of each release after a run, a little at a time.

use super::task::Task;

use crate::analysis::Analysis;
use crate::analysis::remedies::Remedies;
use crate::hashing::hash;
use crate::protocol::{ReleaseGroup, Survey};
use crate::transform::release::{Behaviour, Fix, Release};

pub(crate) struct Surveyor {
    /// `None` where the release makes no difference.
    remedies: Option<Remedies>,
    releases: Vec<ReleaseGroup>,
    /// A digest of the result of the last group.
    latest: u64,
}

impl Surveyor {
    pub(crate) fn new(task: &Task, analysis: &Analysis) -> Self {
        Self {
            remedies: analysis.history.is_known().then(|| task.remedies(analysis)),
            releases: Vec::new(),
            latest: 0,
        }
    }

    pub(crate) fn advance(&mut self, task: &Task) -> Survey {
        let Some(remedies) = &mut self.remedies else { return Survey { done: true, ..Survey::default() } };
        let are_known = remedies.advance(|behaviour| task.symptoms_under(behaviour));
        let remedies = remedies.known().to_vec();
        let done = are_known && self.add_release(task);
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
        let Ok(trial) = task.run_under(behaviour) else { return true };
        let (verdict, analysis) = (task.verdict(&trial, behaviour), &trial.analysis);
        let counts = analysis.diff.counts().occurring();
        let result =
            hash((trial.result_text(), &trial.printed, counts, analysis.symptoms(), &verdict.headline));
        match self.releases.last_mut().filter(|_| self.latest == result) {
            Some(group) => group.last = last,
            None => self.releases.push(ReleaseGroup {
                first: first.major(),
                last,
                tone: verdict.tone,
                headline: verdict.headline,
            }),
        }
        self.latest = result;
        last == Release::NEWEST.major()
    }
}
