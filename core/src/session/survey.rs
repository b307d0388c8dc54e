//! The work that trails a run, a slice at a time: remedies, the release strip, and a log's timeline.

use super::task::Task;
use super::timeline::Timeline;
use crate::analysis::Analysis;
use crate::analysis::remedies::Remedies;
use crate::hashing::hash;
use crate::protocol::{LoggedPass, ReleaseGroup, Survey};
use crate::transform::release::{Behaviour, Fix, Release};

/// How much of a log one slice reads, unless a single pass is more.
const LOG_BYTES: usize = 2 << 20;

pub(crate) struct Surveyor {
    /// Nothing where the release makes no difference.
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

    /// Runs the next release, which also stands for those after it that have the same fixes. It
    /// says whether that was the last.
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

/// A log, and its passes as far as they have been judged.
pub(crate) struct JudgedLog {
    pub(crate) timeline: Timeline,
    pub(crate) passes: Vec<LoggedPass>,
}

impl JudgedLog {
    pub(crate) fn new(timeline: Timeline) -> Self {
        Self { timeline, passes: Vec::new() }
    }

    /// Judges a slice of the passes, and says whether any are left.
    pub(crate) fn judge_more(&mut self, task: &Task) -> bool {
        let mut read = 0;
        while read < LOG_BYTES && self.passes.len() < self.timeline.pass_count() {
            let pass = self.passes.len();
            read += self.timeline.cost(&task.input, pass);
            self.passes.push(self.timeline.judge(&task.input, pass, task.parse_options()));
        }
        self.passes.len() < self.timeline.pass_count()
    }

    pub(crate) fn advance(&mut self, task: &Task) -> Survey {
        let done = !self.judge_more(task);
        Survey {
            timeline: self.passes.clone(),
            log_ending: self.timeline.ending(&task.input),
            done,
            ..Survey::default()
        }
    }
}
