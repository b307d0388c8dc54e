//! Detects variables of one function that have the same argument number.

use foldhash::{HashMap, HashSet};

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::hashing::IndexSet;
use crate::ir::{GlobalId, Key, MdId};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let conflicts = case.grouped(&[Rule::ConflictingArguments], |case, problem| {
        let function = problem.culprit.global()?;
        let own = case.ctx.subprogram(function);
        problem.related().all(|variable| case.owner(variable) == own).then_some(function)
    });
    conflicts.into_iter().filter_map(|(function, problems)| mistake(case, function, &problems)).collect()
}

/// Among the variables that share a number, one in the subprogram's `retainedNodes:` keeps it, or else the
/// first does. The others get the lowest numbers that are free.
fn mistake(case: &mut Case, function: GlobalId, problems: &[&Problem]) -> Option<Mistake> {
    let (meta, own, body) = (case.meta, case.ctx.subprogram(function)?, case.ctx.globals[function].body()?);
    let retained: HashSet<MdId> = meta.list(own, Key::RetainedNodes).collect();
    let number = |variable| meta.number(variable, Key::Arg);
    let used = body.walk().filter_map(|inst| case.ctx.debug_use(body, inst)?.variable()).collect::<Vec<_>>();
    let own_variables = used.into_iter().filter(|&variable| case.owner(variable) == Some(own));
    let taken: HashSet<u64> = own_variables.chain(retained.iter().copied()).map(number).collect();
    let mut free = (1..=u16::MAX).filter(|&argument| !taken.contains(&argument.into()));

    let mut rivals: IndexSet<MdId> = problems.iter().flat_map(|problem| problem.related()).collect();
    rivals.sort_by_cached_key(|variable| !retained.contains(variable));
    let (mut keepers, mut clue, mut mends) = (HashMap::default(), None, Vec::new());
    for variable in rivals {
        let kept = *keepers.entry(number(variable)).or_insert(variable);
        if kept != variable {
            clue.get_or_insert(Clue::Arguments { function, kept, renumbered: variable });
            mends.push(Mend::Renumber { variable, argument: free.next().unwrap_or(0) });
        }
    }
    Some(Mistake::behind(problems, &[Cause::ArgumentNumberReused], clue?).mended_by(mends))
}
