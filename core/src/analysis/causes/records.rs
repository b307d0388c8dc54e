//! Detects debug records whose variable and location are in different subprograms. The variable is the wrong
//! one if the function has no code of the variable's subprogram; otherwise the location is.

use foldhash::{HashMap, HashSet};

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::hashing::grouped;
use crate::ir::{GlobalId, InstId, Key, MdId};
use crate::transform::repair::{Mend, are_twins};

/// A record that the verifier objects to.
#[derive(Clone, Copy)]
struct Mismatch<'a> {
    problem: &'a Problem,
    record: InstId,
    variable: MdId,
    declared_in: MdId,
    location: MdId,
    located_in: MdId,
}

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for (function, problems) in case.by_function(&[Rule::VariableSubprogram]) {
        let mismatches: Vec<Mismatch> =
            problems.iter().filter_map(|problem| mismatch(case, problem)).collect();
        let sites = call_sites(case, function, &mismatches);
        for (declared_in, all) in grouped(mismatches, |mismatch| mismatch.declared_in) {
            let Mismatch { variable, located_in, record, .. } = all[0];
            let is_present =
                case.ctx.subprogram(function) == Some(declared_in) || sites.contains_key(&record);
            let causes: &[Cause] = if are_twins(case.meta, located_in, declared_in) {
                &[Cause::VariablesNotRemapped]
            } else if is_present {
                &[Cause::RecordLocationReplaced]
            } else if case.holder(declared_in).is_none() || all.iter().any(|each| has_moved(case, each)) {
                &[Cause::VariablesNotRemapped]
            } else {
                &[Cause::VariablesNotRemapped, Cause::RecordLocationReplaced]
            };
            let mends = all.iter().map(|&Mismatch { record, .. }| match causes[0] {
                Cause::VariablesNotRemapped => Mend::MoveVariable { function, record },
                _ => Mend::MoveRecord { function, record, site: sites.get(&record).copied() },
            });
            let problems: Vec<&Problem> = all.iter().map(|mismatch| mismatch.problem).collect();
            let clue = Clue::Records { function, variable, declared_in, located_in, count: all.len() };
            mistakes.push(Mistake::behind(&problems, causes, clue).mended_by(mends));
        }
    }
    mistakes
}

fn mismatch<'a>(case: &Case, problem: &'a Problem) -> Option<Mismatch<'a>> {
    let [variable, declared_in, location, located_in] = *problem.related().collect::<Vec<_>>() else {
        return None;
    };
    Some(Mismatch { problem, record: case.blamed(problem)?.2, variable, declared_in, location, located_in })
}

/// Whether the location was made for the variable and later moved without it. The sign is that it is on the
/// variable's line, or in a subprogram that a pass created.
fn has_moved(case: &Case, mismatch: &Mismatch) -> bool {
    let line = |node| case.meta.number(node, Key::Line);
    line(mismatch.location) == line(mismatch.variable)
        || [0, line(mismatch.declared_in)].contains(&line(mismatch.located_in))
}

/// For each record, the `inlinedAt:` of the nearest code from its variable's subprogram: the last such code
/// before the record, or else the first after it. A variable of the function's own subprogram needs none.
fn call_sites(case: &mut Case, function: GlobalId, mismatches: &[Mismatch]) -> HashMap<InstId, MdId> {
    let (mut sites, mut latest, mut first) = (HashMap::default(), HashMap::default(), HashMap::default());
    let Some(body) = case.ctx.globals[function].body() else { return sites };
    let own = case.ctx.subprogram(function);
    let foreign = mismatches.iter().filter(|mismatch| Some(mismatch.declared_in) != own);
    let wanted: HashMap<InstId, MdId> =
        foreign.map(|mismatch| (mismatch.record, mismatch.declared_in)).collect();
    let mut met = HashSet::default();
    for inst in body.walk() {
        if let Some(callee) = wanted.get(&inst) {
            sites.extend(latest.get(callee).map(|&site| (inst, site)));
        }
        // A frame that has been met has had its callers noted.
        let mut frame = case.location(body, inst);
        while let Some(location) = frame.take() {
            if let Some((callee, site)) = case.owner(location).zip(case.meta.child(location, Key::InlinedAt))
            {
                latest.insert(callee, site);
                frame = met.insert(site).then_some(site);
                first.entry(callee).or_insert(site);
            }
        }
    }
    for (record, callee) in wanted {
        first.get(&callee).into_iter().for_each(|&site| _ = sites.entry(record).or_insert(site));
    }
    sites
}
