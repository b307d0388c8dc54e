//! Detects a `DIAssignID` that is used in two functions.

use foldhash::{HashMap, HashSet};

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Culprit, Rule};
use crate::hashing::{IndexMap, grouped};
use crate::ir::{Body, GlobalId, InstId, Kind, MdId, Metadata};
use crate::transform::repair::Mend;

/// How one function uses an ID.
#[derive(Clone, Copy)]
struct Usage {
    first: InstId,
    on_instruction: bool,
    in_record: bool,
    /// The ID of the record that follows the ID's instruction.
    next: Option<MdId>,
}

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let shared = case.grouped(&[Rule::AssignId], |case, problem| {
        problem.related().next().filter(|&id| case.meta.kind(id) == Kind::AssignId)
    });
    if shared.is_empty() {
        return Vec::new();
    }
    let mut users = HashMap::<MdId, IndexMap<GlobalId, Usage>>::default();
    for &function in &case.module.functions {
        case.ctx.globals[function]
            .body()
            .into_iter()
            .for_each(|body| note_uses(case, function, body, &mut users));
    }
    let (mut by_function, mut relinked) = (IndexMap::<GlobalId, Mistake>::default(), HashSet::default());
    for (id, problems) in shared {
        let Some(functions) = users.get(&id) else { continue };
        let whole = functions.values().position(|usage| usage.on_instruction && usage.in_record);
        let Some((&keeper, _)) = functions.get_index(whole.unwrap_or(0)) else { continue };
        let mut problems = grouped(problems, |problem| problem.culprit.global());
        for (&function, usage) in functions.iter().filter(|(function, _)| **function != keeper) {
            let mistake = by_function.entry(function).or_insert_with(|| {
                let clue = Clue::AssignIds { function, keeper, count: 0 };
                Mistake::new(&[Cause::AssignIdsNotRenewed], clue, Culprit::Inst(function, usage.first))
            });
            // If only the record got a new ID, it is no longer linked to its instruction. The repair links it
            // again.
            let is_orphan = |next: &MdId| users[next].len() == 1 && !users[next][0].on_instruction;
            let to = usage.next.filter(|next| !usage.in_record && is_orphan(next) && relinked.insert(*next));
            mistake.mends.push(Mend::RenewAssignId { function, id, to });
            // Of the two functions, the verifier blames whichever comes later.
            let blamed =
                [function, keeper].map(|either| problems.swap_remove(&Some(either)).unwrap_or_default());
            mistake.problems.extend(blamed.into_iter().flatten().cloned());
            if let Clue::AssignIds { count, .. } = &mut mistake.clue {
                *count += 1;
            }
        }
    }
    by_function.into_values().collect()
}

fn note_uses(
    case: &Case,
    function: GlobalId,
    body: &Body,
    users: &mut HashMap<MdId, IndexMap<GlobalId, Usage>>,
) {
    let mut previous = None;
    for inst in body.walk() {
        let Some(id) = assign_id(case.meta, body, inst) else { continue };
        let is_record = case.ctx.debug_use(body, inst).is_some();
        let fresh = Usage { first: inst, on_instruction: false, in_record: false, next: None };
        let usage = users.entry(id).or_default().entry(function).or_insert(fresh);
        *(if is_record { &mut usage.in_record } else { &mut usage.on_instruction }) = true;
        match std::mem::replace(&mut previous, (!is_record).then_some(id)) {
            Some(stored) if is_record => users.entry(stored).or_default()[&function].next = Some(id),
            _ => {}
        }
    }
}

fn assign_id(meta: &Metadata, body: &Body, inst: InstId) -> Option<MdId> {
    body.nodes(inst).find(|&node| meta.kind(node) == Kind::AssignId)
}
