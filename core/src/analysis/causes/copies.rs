//! Detects distinct nodes that a value mapper copied without need. The evidence is a twin (a node that says
//! the same about the source) that has no owner: a subprogram that is attached to no function, or a compile
//! unit that is not in `llvm.dbg.cu`.

use foldhash::{HashMap, HashSet};

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::ir::{COMPILE_UNITS, GlobalId, Key, Kind, MdId};
use crate::transform::repair::{Mend, are_twins, outline};

const CAUSES: &[Cause] = &[Cause::DistinctNodesCopied];
const RULES: &[Rule] =
    &[Rule::WrongSubprogram, Rule::LoopSubprogram, Rule::VariableSubprogram, Rule::ConflictingArguments];

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let listed = case.module.named(case.ctx, COMPILE_UNITS);
    let is_listed: HashSet<MdId> = listed.iter().copied().collect();
    let (mut mistakes, mut by_unit) = (Vec::new(), HashMap::default());
    let (mut has_code, mut are_alike) = (HashMap::default(), HashMap::default());
    for ((function, pair), problems) in case.grouped(RULES, twins) {
        let units = pair.map(|node| case.meta.child(node, Key::Unit));
        let units = units[0].zip(units[1]).map(<[MdId; 2]>::from).filter(|[one, other]| one != other);
        let is_copy = match units {
            Some([one, other]) => {
                *are_alike.entry([one, other]).or_insert_with(|| are_twin_units(case, one, other))
            }
            None if case.meta.kind(pair[0]) == Kind::LocalVariable => true,
            // A mapper that is told to keep the unit copies only the subprogram. A pass that replaces the
            // subprogram on purpose does so too, but then the instructions are not split between the two.
            None => {
                problems.iter().any(|problem| is_located_in(problem, pair[0]))
                    && case.ctx.subprogram(function) == Some(pair[1])
                    && *has_code.entry(function).or_insert_with(|| has_own_code(case, function))
            }
        };
        if !is_copy {
            continue;
        }
        let is_reversed =
            units.is_some_and(|[one, other]| is_listed.contains(&one) && !is_listed.contains(&other));
        let ordered = |[one, other]: [MdId; 2]| if is_reversed { [other, one] } else { [one, other] };
        let ([copy, original], units) = (ordered(pair), units.map(ordered));
        by_unit.extend(units.map(|[copy, _]| (copy, mistakes.len())));
        let clue = Clue::Copy { function: Some(function), copy, original, units };
        mistakes.push(Mistake::behind(&problems, CAUSES, clue).mended_by([Mend::Merge { copy, original }]));
    }

    let mut by_outline = None;
    for (copy, problems) in case.grouped(&[Rule::UnlistedUnit], |_, problem| problem.related().next()) {
        let by_outline: &HashMap<u64, MdId> = by_outline
            .get_or_insert_with(|| listed.iter().map(|&unit| (outline(case.meta, unit), unit)).collect());
        if let Some(&index) = by_unit.get(&copy) {
            mistakes[index].problems.extend(problems.into_iter().cloned());
        } else if let Some(&original) = by_outline.get(&outline(case.meta, copy))
            && are_twin_units(case, copy, original)
        {
            let clue = Clue::Copy { function: None, copy, original, units: None };
            mistakes
                .push(Mistake::behind(&problems, CAUSES, clue).mended_by([Mend::Merge { copy, original }]));
        }
    }
    mistakes
}

/// The two twins that a problem involves, the superfluous one first.
fn twins(case: &mut Case, problem: &Problem) -> Option<(GlobalId, [MdId; 2])> {
    let (function, meta) = (problem.culprit.global()?, case.meta);
    let mut subprograms = problem.related().filter(|&node| meta.kind(node) == Kind::Subprogram);
    if let Some((one, other)) = subprograms.next().zip(subprograms.next()) {
        let pair = if case.holder(one).is_some() { [other, one] } else { [one, other] };
        return (are_twins(meta, one, other) && case.holder(pair[0]).is_none()).then_some((function, pair));
    }
    let mut variables = problem.related();
    let (one, other) = variables.next().zip(variables.next())?;
    let (one_type, other_type) = meta.child(one, Key::Type).zip(meta.child(other, Key::Type))?;
    let are_copies = are_twins(meta, one, other) && are_twins(meta, one_type, other_type);
    let have_one_scope = meta.get(one, Key::Scope) == meta.get(other, Key::Scope);
    (are_copies && have_one_scope).then_some((function, [one.max(other), one.min(other)]))
}

/// Whether a problem is that of an instruction or record whose location lies in a subprogram.
fn is_located_in(problem: &Problem, subprogram: MdId) -> bool {
    match problem.rule {
        Rule::WrongSubprogram => problem.related().nth(1) == Some(subprogram),
        Rule::VariableSubprogram => problem.related().last() == Some(subprogram),
        _ => false,
    }
}

/// Units from two compilations of one file may differ only in their lists.
fn are_twin_units(case: &Case, one: MdId, other: MdId) -> bool {
    let meta = case.meta;
    are_twins(meta, one, other)
        && meta.children(one).zip(meta.children(other)).all(|(a, b)| are_twins(meta, a, b))
}

fn has_own_code(case: &mut Case, function: GlobalId) -> bool {
    let own = case.ctx.subprogram(function);
    case.ctx.globals[function].body().is_some_and(|body| body.walk().any(|inst| case.home(body, inst) == own))
}
