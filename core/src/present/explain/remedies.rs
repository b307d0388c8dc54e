//! Which fix removes a finding. It is found out by running again, never looked up.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::present::data::{Prose, marked_up};
use crate::protocol::Remedy;
use crate::transform::release::{Behaviour, Fix, Release};

/// The search for the remedies of one run's findings, which can be done a re-run at a time. A
/// finding is a list of marks, of any type that means the same from run to run.
pub struct Remedies<M> {
    behaviour: Behaviour,
    findings: Vec<Vec<M>>,
    /// The fixes that the operation consults, the oldest first.
    fixes: Vec<Fix>,
    /// The marks of all findings under each behaviour that has been tried.
    runs: HashMap<Behaviour, HashSet<M>>,
    known: Vec<Remedy>,
}

/// The answer needs a run under this behaviour.
struct Untried(Behaviour);

impl<M: Copy + Eq + Hash> Remedies<M> {
    pub fn new(behaviour: Behaviour, findings: Vec<Vec<M>>, mut fixes: Vec<Fix>) -> Self {
        fixes.sort_by_key(|fix| fix.since());
        let runs = HashMap::from_iter([(behaviour, findings.iter().flatten().copied().collect())]);
        Self { behaviour, findings, fixes, runs, known: Vec::new() }
    }

    /// One for each finding, as far as they are known.
    pub fn known(&self) -> &[Remedy] {
        &self.known
    }

    /// Goes on until it has called `run` once, and says whether all remedies are known. `run`
    /// gives the marks of all findings under a behaviour.
    pub fn advance(&mut self, run: impl FnOnce(Behaviour) -> Vec<M>) -> bool {
        while let Some(marks) = self.findings.get(self.known.len()) {
            match self.remedy(marks) {
                Ok(remedy) => self.known.push(remedy),
                Err(Untried(behaviour)) => {
                    self.runs.insert(behaviour, run(behaviour).into_iter().collect());
                    return false;
                }
            }
        }
        true
    }

    /// The oldest fix that removes the marks; or two, if the first brings a fault that the second
    /// takes away again.
    fn remedy(&self, marks: &[M]) -> Result<Remedy, Untried> {
        if marks.is_empty() {
            return Ok(Remedy::None);
        }
        let tried = |behaviour| self.runs.get(&behaviour).ok_or(Untried(behaviour));
        let cures = |behaviour| tried(behaviour).map(|run| marks.iter().all(|mark| !run.contains(mark)));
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

pub fn remedy_sentence(remedy: &Remedy) -> Prose {
    let named = |name: &String| match Fix::from_word(name.as_bytes()).and_then(Fix::since) {
        Some(release) => format!("`{name}` (LLVM {release})"),
        None => format!("`{name}`"),
    };
    marked_up(&match remedy {
        Remedy::Fixes(fixes) if fixes.len() == 1 => {
            let summary = Fix::from_word(fixes[0].as_bytes()).map_or("", Fix::summary);
            format!("The fix {} removes it. {summary}", named(&fixes[0]))
        }
        Remedy::Fixes(fixes) => format!(
            "The fixes {} remove it together.",
            fixes.iter().map(named).collect::<Vec<_>>().join(" and ")
        ),
        Remedy::Release(release) => format!("No one fix removes it, but LLVM {release} is free of it."),
        Remedy::None => format!("No fix in any release up to {} removes it.", Release::NEWEST),
    })
}
