//! Recognises code that was extracted from its function into a new one, which is called in its place. Its
//! locations get new scopes there, so it is recognised by their lines and columns.

use std::collections::VecDeque;

use cranelift_entity::EntitySet;
use foldhash::HashMap;

use super::{Partners, Signatures, content};
use crate::hashing::{IndexMap, hash};
use crate::ir::{Body, GlobalId, InstId};

/// The code that a new function took from a function of the input.
#[derive(Clone)]
pub(crate) struct Extraction {
    pub(crate) source: GlobalId,
    /// Each instruction of the source that moved, and what it became.
    pub(crate) moved: Vec<(InstId, InstId)>,
}

/// For each function of the result that has an origin, the new functions that it is the first to call,
/// directly or through other new ones.
pub(super) fn new_callees(
    side: &Signatures,
    globals: &Partners<GlobalId>,
) -> IndexMap<GlobalId, Vec<GlobalId>> {
    let (version, ctx) = (side.version, &*side.version.ctx);
    let is_new = |function: GlobalId| globals.origin(function).is_none() && version.defines(function);
    let (new, old): (Vec<&GlobalId>, Vec<_>) =
        version.module.functions.iter().partition(|&&function| is_new(function));
    let mut called = EntitySet::new();
    let mut callees = IndexMap::<_, Vec<_>>::default();
    for &caller in old.into_iter().filter(|_| !new.is_empty()) {
        let mut work = vec![caller];
        while let Some(body) = work.pop().and_then(|function| ctx.globals[function].body()) {
            for callee in body.walk().filter_map(|inst| ctx.called_global(body, inst)) {
                if is_new(callee) && called.insert(callee) {
                    callees.entry(caller).or_default().push(callee);
                    work.push(callee);
                }
            }
        }
    }
    callees
}

/// The instructions of a function that its partner lacks, keyed by their role and source position.
pub(super) struct Missing(HashMap<u64, VecDeque<InstId>>);

impl Missing {
    pub(crate) fn of([left, right]: &[Signatures; 2], [before, after]: [&Body; 2]) -> Self {
        let located = |side: &Signatures, body: &Body, inst: InstId| {
            let location = side.deep[body.insts[inst].location.as_node()?];
            // The call of the new function can have the position of a call that was extracted.
            let ctx = &side.version.ctx;
            Some(hash((content::role(ctx, body, inst), content::callee(ctx, body, inst), location)))
        };
        let mut stayed = HashMap::<u64, usize>::default();
        after
            .walk()
            .filter_map(|inst| located(right, after, inst))
            .for_each(|token| *stayed.entry(token).or_default() += 1);
        let mut missing = HashMap::<_, VecDeque<_>>::default();
        for inst in before.walk() {
            match located(left, before, inst).and_then(|token| stayed.get_mut(&token)) {
                Some(count @ 1..) => *count -= 1,
                _ => {
                    let position = content::position(&left.version.ctx, before, inst);
                    position
                        .into_iter()
                        .for_each(|position| missing.entry(position).or_default().push_back(inst));
                }
            }
        }
        Self(missing)
    }

    /// Removes the missing instructions that `body` has, and pairs them with its instructions.
    pub(crate) fn found_in(&mut self, side: &Signatures, body: &Body) -> Vec<(InstId, InstId)> {
        let origin = |inst| {
            let position = content::position(&side.version.ctx, body, inst)?;
            Some((self.0.get_mut(&position)?.pop_front()?, inst))
        };
        body.walk().filter_map(origin).collect()
    }
}
