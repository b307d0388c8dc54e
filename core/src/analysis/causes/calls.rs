//! Detects inlinable calls without a `!dbg`, which the inliner needs for `inlinedAt:`.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let calls = case.grouped(&[Rule::MissingLocation], |case, problem| {
        let (function, body, inst) = case.blamed(problem)?;
        case.ctx.debug_use(body, inst).is_none().then_some(function)
    });
    let mistake = |(function, problems): (_, Vec<&Problem>)| {
        let (_, body, first) = case.blamed(problems[0])?;
        let clue =
            Clue::Calls { function, callee: case.ctx.called_global(body, first)?, count: problems.len() };
        let mends = problems
            .iter()
            .filter_map(|problem| Some(Mend::Locate { function, inst: case.blamed(problem)?.2 }));
        Some(Mistake::behind(&problems, &[Cause::CallWithoutLocation], clue).mended_by(mends))
    };
    calls.into_iter().filter_map(mistake).collect()
}
