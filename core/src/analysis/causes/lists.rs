//! Detects mistakes in `llvm.dbg.cu` and in the `Debug Info Version` flag.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Culprit, Problem, Rule};
use crate::ir::{COMPILE_UNITS, DEBUG_INFO_VERSION};
use crate::transform::repair::Mend;

pub(super) fn find_units(case: &mut Case) -> Vec<Mistake> {
    let name = case.ctx.syms.find(COMPILE_UNITS.as_bytes());
    let has_list = case.module.named_metadata.iter().any(|named| Some(named.name) == name);
    let is_empty = case.module.named(case.ctx, COMPILE_UNITS).is_empty();
    let mistake = |problem: &Problem| {
        let (causes, clue, mend): (&[Cause], _, _) = match (problem.rule, problem.culprit) {
            (Rule::UnlistedUnit, Culprit::Node(unit)) => {
                (&[Cause::UnitNotListed], Clue::UnlistedUnit { unit, has_list }, Mend::ListUnit { unit })
            }
            (Rule::MissingVersion, Culprit::Named(list)) if Some(list) == name && is_empty => {
                (&[Cause::EmptyUnitList], Clue::EmptyUnitList, Mend::RemoveUnitList)
            }
            _ => return None,
        };
        Some(Mistake::behind(&[problem], causes, clue).mended_by([mend]))
    };
    case.breaking(&[Rule::UnlistedUnit, Rule::MissingVersion]).filter_map(mistake).collect()
}

pub(super) fn find_version(case: &mut Case) -> Vec<Mistake> {
    let mistake = |problem| {
        let clue = Clue::Version(case.module.flag(case.ctx, DEBUG_INFO_VERSION));
        Mistake::behind(&[problem], &[Cause::MissingVersionFlag], clue).mended_by([Mend::SetVersion])
    };
    case.breaking(&[Rule::MissingVersion]).map(mistake).collect()
}
