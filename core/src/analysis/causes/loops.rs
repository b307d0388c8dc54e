//! Detects loop IDs whose locations kept their old scopes when the loop's instructions got new ones.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let mistake = |(function, problems): (_, Vec<&Problem>)| {
        let clue = Clue::Loops { function, foreign: problems[0].related().nth(1)? };
        let mistake = Mistake::behind(&problems, &[Cause::LoopLocationsNotUpdated], clue);
        Some(mistake.mended_by([Mend::UpdateLoops { function }]))
    };
    case.by_function(&[Rule::LoopSubprogram]).into_iter().filter_map(mistake).collect()
}
