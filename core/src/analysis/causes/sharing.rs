//! Detects one subprogram that is attached to several functions.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::Rule;
use crate::ir::{GlobalId, Key, MdId};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for (subprogram, problems) in
        case.grouped(&[Rule::SharedSubprogram], |_, problem| problem.related().next())
    {
        let later = problems.iter().filter_map(|problem| problem.culprit.global());
        let mut sharers: Vec<GlobalId> = case.holder(subprogram).into_iter().chain(later).collect();
        // The function that the subprogram describes keeps it.
        sharers.sort_by_cached_key(|&function| {
            (
                case.first_home(function).is_some_and(|home| home != subprogram),
                !is_named(case, function, subprogram),
            )
        });
        for (&function, problem) in sharers[1..].iter().zip(problems) {
            let own = case.first_home(function).filter(|&home| is_spare(case, home, subprogram));
            let clue = Clue::Shared { function, keeper: sharers[0], subprogram, own };
            let mend = match own {
                Some(_) => Mend::Attach { function, subprogram: own },
                None => Mend::CopySubprogram { function, unit: None },
            };
            let mistake = Mistake::behind(&[problem], &[Cause::SubprogramNotCloned], clue).mended_by([mend]);
            mistakes.push(Mistake { place: function.into(), ..mistake });
        }
    }
    mistakes
}

fn is_named(case: &Case, function: GlobalId, subprogram: MdId) -> bool {
    case.ctx.symbol(subprogram) == case.ctx.globals[function].name
}

/// Whether `home` is a subprogram definition that is attached to no function.
fn is_spare(case: &mut Case, home: MdId, shared: MdId) -> bool {
    let is_whole = case.meta.is_definition(home) && !case.meta.get(home, Key::Unit).is_null();
    home != shared && is_whole && case.holder(home).is_none()
}
