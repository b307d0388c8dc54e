//! Finds the fix that removes a finding, by running the operation again with other fixes switched on.

use foldhash::{HashMap, HashSet};

use super::finding::{Remedy, Symptom};
use crate::transform::release::{Behaviour, Fix, Release};

/// The search for the remedies of one run's findings. It advances by one re-run at a time.
pub(crate) struct Remedies {
    behaviour: Behaviour,
    findings: Vec<Vec<Symptom>>,
    /// The fixes that can affect the operation, the oldest first.
    fixes: Vec<Fix>,
    /// The symptoms of all findings under each behaviour that has been tried.
    runs: HashMap<Behaviour, HashSet<Symptom>>,
    known: Vec<Remedy>,
}

/// The answer needs a run under this behaviour.
struct Untried(Behaviour);

impl Remedies {
    pub(crate) fn new(behaviour: Behaviour, findings: Vec<Vec<Symptom>>, mut fixes: Vec<Fix>) -> Self {
        fixes.sort_by_key(|fix| fix.since());
        let runs = HashMap::from_iter([(behaviour, findings.iter().flatten().copied().collect())]);
        Self { behaviour, findings, fixes, runs, known: Vec::new() }
    }

    /// Looks for the remedy of this finding alone.
    pub(crate) fn only(mut self, finding: usize) -> Self {
        self.findings = vec![self.findings.swap_remove(finding)];
        self
    }

    /// One for each finding, as far as they are known.
    pub(crate) fn known(&self) -> &[Remedy] {
        &self.known
    }

    /// Continues until it has called `run` once, and says whether all remedies are known. `run` gives the
    /// symptoms of all findings under a behaviour.
    pub(crate) fn advance(&mut self, run: impl FnOnce(Behaviour) -> Vec<Symptom>) -> bool {
        while let Some(symptoms) = self.findings.get(self.known.len()) {
            match self.remedy(symptoms) {
                Ok(remedy) => self.known.push(remedy),
                Err(Untried(behaviour)) => {
                    self.runs.insert(behaviour, run(behaviour).into_iter().collect());
                    return false;
                }
            }
        }
        true
    }

    /// The oldest fix that removes the symptoms. It is two fixes if the first causes a fault that the second
    /// removes.
    fn remedy(&self, symptoms: &[Symptom]) -> Result<Remedy, Untried> {
        if symptoms.is_empty() {
            return Ok(Remedy::None);
        }
        let tried = |behaviour| self.runs.get(&behaviour).ok_or(Untried(behaviour));
        let cures =
            |behaviour| tried(behaviour).map(|run| symptoms.iter().all(|symptom| !run.contains(symptom)));
        let is_harmless = |behaviour| tried(behaviour).map(|run| run.is_subset(&self.runs[&self.behaviour]));
        let names = |fixes: &[Fix]| Remedy::Fixes(fixes.iter().map(Fix::to_string).collect());
        for (first, fixed) in self.candidates(self.behaviour) {
            if !cures(fixed)? {
                continue;
            }
            for (second, both) in self.candidates(fixed) {
                if is_harmless(fixed)? {
                    break;
                } else if cures(both)? && is_harmless(both)? && !cures(self.behaviour.switched(second, true))?
                {
                    return Ok(names(&[first, second]));
                }
            }
            return Ok(names(&[first]));
        }
        // It may take several fixes, of which each removes something that the older ones leave.
        let (mut helpful, mut left) = (Vec::new(), self.runs[&self.behaviour].clone());
        for (fix, fixed) in self.candidates(self.behaviour) {
            let (run, count) = (tried(fixed)?, left.len());
            left.retain(|symptom| run.contains(symptom));
            helpful.extend((left.len() < count).then_some(fix));
        }
        let together = helpful.iter().fold(self.behaviour, |behaviour, &fix| behaviour.switched(fix, true));
        if cures(together)? {
            return Ok(names(&helpful));
        }
        for release in Release::all().filter(|&release| release > self.behaviour.release) {
            if cures(Behaviour::new(release, &[], &[], self.behaviour.odr))? {
                return Ok(Remedy::Release(release.major()));
            }
        }
        Ok(Remedy::None)
    }

    /// The fixes that are off and could matter, each with the behaviour that it gives.
    fn candidates(&self, behaviour: Behaviour) -> impl Iterator<Item = (Fix, Behaviour)> {
        let open =
            self.fixes.iter().filter(move |&&fix| !behaviour.has(fix) && behaviour.mootness(fix).is_none());
        open.map(move |&fix| (fix, behaviour.switched(fix, true)))
    }
}
