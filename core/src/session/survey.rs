//! The work that trails a run, a slice at a time: remedies, the release strip, and a log's timeline.

use super::analysis::{self, Analysis, Mark};
use super::{OpenLog, Task};
use crate::hashing::hash;
use crate::present::explain::Remedies;
use crate::protocol::{Operation, ReleaseGroup, Remedy, Survey};
use crate::transform::release::{Behaviour, Release};

/// How much of a log one slice reads, unless a single pass is more.
const LOG_BYTES: usize = 2 << 20;

pub struct Surveyor {
    task: Task,
    /// Nothing where the release makes no difference.
    remedies: Option<Remedies<Mark>>,
    /// Whether each finding has marks. One without is the input's own, and needs no remedy.
    is_own: Vec<bool>,
    releases: Vec<ReleaseGroup>,
    /// A digest of the result of the last group.
    latest: u64,
}

impl Surveyor {
    pub fn new(task: Task, analysis: &Analysis) -> Self {
        let has_releases = !matches!(task.operation, Operation::Compare | Operation::PassLog { .. });
        let marks = if has_releases { analysis.marks() } else { Vec::new() };
        let is_own = marks.iter().map(|marks| !marks.is_empty()).collect();
        let remedies = has_releases.then(|| remedies(&task, analysis));
        Self { task, remedies, is_own, releases: Vec::new(), latest: 0 }
    }

    pub fn remedy(&self, finding: usize) -> Option<&Remedy> {
        self.remedies.as_ref()?.known().get(finding).filter(|_| self.is_own[finding])
    }

    pub fn advance(&mut self) -> Survey {
        let Some(remedies) = &mut self.remedies else { return Survey { done: true, ..Survey::default() } };
        let marks = |behaviour| marks_under(&self.task, behaviour);
        let (are_known, known) = (remedies.advance(marks), remedies.known().to_vec());
        let done = are_known && self.add_release();
        Survey { remedies: known, releases: self.releases.clone(), done, ..Survey::default() }
    }

    /// Runs the next release, which also stands for those after it that have the same fixes. It
    /// says whether that was the last.
    fn add_release(&mut self) -> bool {
        let covered = self.releases.last().map(|group| group.last);
        let mut left = Release::all().filter(|release| Some(release.major()) > covered);
        let Some(first) = left.next() else { return true };
        let is_alike = |other: &Release| {
            self.task.fixes().iter().all(|fix| fix.is_standard_in(first) == fix.is_standard_in(*other))
        };
        let last = left.take_while(is_alike).last().unwrap_or(first).major();
        let Some(analysis) = again(&self.task, Behaviour::new(first, &[], &[], self.task.behaviour.odr))
        else {
            return true;
        };
        let verdict = analysis.verdict();
        let result = hash((&analysis.texts, analysis.diff.counts().occurring(), analysis.marks()));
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

/// A search among the fixes that the operation consults.
pub fn remedies(task: &Task, analysis: &Analysis) -> Remedies<Mark> {
    Remedies::new(task.behaviour, analysis.marks(), task.fixes())
}

/// The text is read as it was the first time, so that spelling does not tell releases apart.
pub fn again(task: &Task, behaviour: Behaviour) -> Option<Analysis> {
    Analysis::new(task, analysis::read(task).ok()?, behaviour).ok()
}

/// The marks of all findings under another behaviour.
pub fn marks_under(task: &Task, behaviour: Behaviour) -> Vec<Mark> {
    again(task, behaviour).map(|analysis| analysis.marks().concat()).unwrap_or_default()
}

impl OpenLog {
    pub fn advance(&mut self, task: &Task) -> Survey {
        let (mut read, count) = (0, self.timeline.pass_count());
        while read < LOG_BYTES && self.judged.len() < count {
            let pass = self.judged.len();
            read += self.timeline.cost(&task.input, pass);
            self.judged.push(self.timeline.judge(&task.input, pass, task.parse_options()));
        }
        Survey {
            timeline: self.judged.clone(),
            log_ending: self.timeline.ending(&task.input),
            done: self.judged.len() == count,
            ..Survey::default()
        }
    }
}
