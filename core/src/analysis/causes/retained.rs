//! Detects a subprogram whose `retainedNodes:` has the variables of another subprogram.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let mistake = |problem: &Problem| {
        let [subprogram, node, owner] = *problem.related().collect::<Vec<_>>() else { return None };
        let mistake = Mistake::behind(
            &[problem],
            &[Cause::RetainedNodesShared],
            Clue::Retained { subprogram, node, owner },
        );
        Some(mistake.mended_by([Mend::OwnRetainedNodes { subprogram }]))
    };
    case.breaking(&[Rule::RetainedNode]).filter_map(mistake).collect()
}
