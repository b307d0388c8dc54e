//! Finds the mistakes that explain the verifier's errors in one module.
//!
//! Each detector looks for the evidence of one kind of mistake among the verifier's problems, and proposes
//! *mends*: small edits that repair it. The mends are applied, the module is verified again, and the next
//! detector sees what is left. So a cause is proved by its repair, and errors that only follow from one
//! mistake are never taken for another.

mod arguments;
mod assign_ids;
mod attachments;
mod calls;
mod case;
mod cause;
mod copies;
mod fragments;
mod lists;
mod loops;
mod methods;
mod mistake;
pub(crate) mod narrowing;
mod records;
mod retained;
mod sharing;
mod strays;

pub use cause::Cause;
pub(crate) use mistake::{Clue, Mistake, Sign, Strays};

use foldhash::{HashMap, HashSet};

use super::verify::{self, Culprit, Problem, Rule};
use crate::format::text::{DumpMark, MarkKind, Parsed};
use crate::ir::{Context, MdId, Module};
use crate::transform::repair::{Mend, Repaired};
use case::Case;

/// A detector comes before another if its mistakes can cause the errors that the other looks for.
const DETECTORS: &[fn(&mut Case) -> Vec<Mistake>] = &[
    attachments::find,
    sharing::find,
    copies::find,
    strays::find,
    loops::find,
    calls::find,
    records::find,
    retained::find,
    assign_ids::find,
    arguments::find,
    fragments::find,
    methods::find,
    lists::find_units,
    lists::find_version,
];

/// What is wrong with a module. All ids are valid in the repaired context.
#[derive(Default)]
pub(crate) struct Examination {
    /// Errors first.
    pub mistakes: Vec<Mistake>,
    /// The input's problems that no mistake explains.
    pub unexplained: Vec<Problem>,
    pub marks: Vec<DumpMark>,
    /// `None` if there was nothing to mend.
    pub repaired: Option<Repaired>,
    /// The problems of the repaired module.
    pub remaining: Vec<Problem>,
}

/// Identifies a problem both before and after a repair.
type ProblemId = (&'static str, Culprit);

pub(crate) fn examine(ctx: &Context, Parsed { module, marks, .. }: &Parsed) -> Examination {
    let problems = problems_of(ctx, module, marks);
    let mut found =
        Examination { remaining: problems.clone(), marks: marks.clone(), ..Examination::default() };
    found.mend(ctx, module, marks.iter().filter_map(temporary).collect());
    for detect in DETECTORS {
        if found.remaining.is_empty() {
            break;
        }
        let (now, whole) = found.repaired.as_ref().map_or((ctx, module), |made| (&*made.ctx, &made.module));
        let mistakes = detect(&mut Case::new(now, whole, &found.remaining));
        found.mend(ctx, module, mistakes);
    }
    found.settle(problems);
    found
}

fn problems_of(ctx: &Context, module: &Module, marks: &[DumpMark]) -> Vec<Problem> {
    let mut problems = verify::verify(ctx, module);
    if marks.iter().any(|mark| mark.kind == MarkKind::NodeAddress && !mark.hides_body) {
        // The placeholder for a node that was printed as an address suits no field, and such a dump has no
        // module flags.
        problems
            .retain(|problem| !matches!(problem.rule, Rule::Field | Rule::Attachment | Rule::MissingVersion));
    }
    problems
}

fn temporary(mark: &DumpMark) -> Option<Mistake> {
    let node = mark.node.filter(|_| mark.kind == MarkKind::Temporary)?;
    let mistake = Mistake::new(&[Cause::TemporaryNotReplaced], Clue::Temporary { node }, node);
    Some(mistake.mended_by([Mend::Resolve { node }]))
}

impl Examination {
    /// The node of the input that a node stands for.
    pub fn origin(&self, node: MdId) -> MdId {
        self.repaired.as_ref().map_or(node, |repaired| repaired.origins.of(node))
    }

    /// The culprit as the input has it.
    pub fn in_input(&self, culprit: Culprit) -> Culprit {
        if let Culprit::Node(node) = culprit { self.origin(node).into() } else { culprit }
    }

    /// The problem, with each node that it mentions replaced by its origin in the input.
    pub fn in_terms_of_input(&self, problem: &Problem) -> Problem {
        problem.with_nodes(|node| self.origin(node))
    }

    fn id(&self, problem: &Problem) -> ProblemId {
        (problem.message_id(), self.in_input(problem.culprit))
    }

    fn ids<'a>(&self, problems: impl IntoIterator<Item = &'a Problem>) -> HashSet<ProblemId> {
        problems.into_iter().map(|problem| self.id(problem)).collect()
    }

    /// The function or node that a culprit is part of.
    fn holder(&self, culprit: Culprit) -> Culprit {
        if let Culprit::Inst(function, _) = culprit { function.into() } else { self.in_input(culprit) }
    }

    /// Applies the mends. Other problems that disappear with them are added to these mistakes.
    fn mend(&mut self, ctx: &Context, module: &Module, mut mistakes: Vec<Mistake>) {
        if mistakes.is_empty() {
            return;
        }
        let repaired = self.repaired.get_or_insert_with(|| Repaired::new(ctx.clone(), module.clone()));
        repaired.apply(mistakes.iter().flat_map(|mistake| mistake.mends.iter().copied()));
        let now = problems_of(&repaired.ctx, &repaired.module, &self.marks);
        let before = std::mem::replace(&mut self.remaining, now);

        let left = self.ids(&self.remaining);
        let claimed = self.ids(mistakes.iter().flat_map(|mistake| &mistake.problems));
        let by_holder: HashMap<Culprit, usize> = mistakes
            .iter()
            .enumerate()
            .rev()
            .map(|(index, mistake)| (self.holder(mistake.place), index))
            .collect();
        for mistake in &mut mistakes {
            mistake.is_mended = mistake.problems.iter().all(|problem| !left.contains(&self.id(problem)));
        }
        for problem in before {
            if !left.contains(&self.id(&problem)) && !claimed.contains(&self.id(&problem)) {
                let index = by_holder.get(&self.holder(problem.culprit)).copied().unwrap_or(0);
                mistakes[index].problems.push(problem);
            }
        }
        self.mistakes.append(&mut mistakes);
    }

    /// Records the final result. A mistake is not proved if its repair left a new error in the same place.
    fn settle(&mut self, mut problems: Vec<Problem>) {
        let mut mistakes = std::mem::take(&mut self.mistakes);
        let old = self.ids(&problems);
        let new =
            self.remaining.iter().filter(|problem| problem.is_error() && !old.contains(&self.id(problem)));
        let spoilt: HashSet<Culprit> = new.map(|problem| self.holder(problem.culprit)).collect();
        for mistake in &mut mistakes {
            mistake.is_mended &= !spoilt.contains(&self.holder(mistake.place));
        }
        let claimed = self.ids(mistakes.iter().flat_map(|mistake| &mistake.problems));
        problems.retain(|problem| !claimed.contains(&self.id(problem)));
        mistakes.sort_by_key(|mistake| !mistake.is_error());
        (self.mistakes, self.unexplained) = (mistakes, problems);
    }
}
