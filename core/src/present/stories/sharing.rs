//! Explains why a node is shared: it was pinned, nothing under it changed, or the mapper stopped at a node
//! above it.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::Narrator;
use crate::analysis::history::{Meeting, Pin};
use crate::ir::MdId;
use crate::present::data::{Prose, marked_up, prose};
use crate::present::wording::{noun, text};
use crate::transform::trace::{Decision, PinReason, Reuse};

impl Narrator<'_> {
    pub(super) fn pinning(&self, node: MdId, Pin { function, reason }: Pin) -> Prose {
        let template = match reason {
            PinReason::OwnSubprogram => {
                "Cloning {} for another module **pins** its subprogram {}, which from now on is mapped to itself."
            }
            PinReason::NoParent => {
                "The clone of {} is in no module yet, which LLVM takes for another module. So it **pins** the subprogram {}, which from now on is mapped to itself."
            }
            PinReason::Caller => {
                "Before {} is cloned, the caller **pins** {} by mapping it to itself in `VMap`."
            }
            PinReason::PartOfSubprogram => {
                "Cloning {} **pins** the unit, type and file of its subprogram, {} among them, by mapping each to itself."
            }
            PinReason::Found => "The search of {} finds {} and **pins** it by mapping it to itself.",
        };
        prose(template, [self.global(function), self.node(node)])
    }

    pub(super) fn sharing(&self, node: MdId) -> Vec<Prose> {
        if let Some(reason) = self.kept(node) {
            return reason;
        } else if let Some(function) = self.history.exemption(node) {
            let found = "The search of {} finds {} and puts it in a set of nodes that stay.";
            let unmet = "The mapper never meets it, so it gets **no entry** in the value map. Whatever is later mapped through that map copies it.";
            return vec![prose(found, [self.global(function), self.node(node)]), marked_up(unmet)];
        } else if let Some((keeper, rest)) = self.shelter(node) {
            let behind =
                "The mapper does not look at the operands of a shared node, so it never meets {}: {}.";
            return [
                self.kept(keeper).unwrap_or_default(),
                vec![prose(behind, [self.node(node), self.chain(keeper, &rest)])],
            ]
            .concat();
        }
        vec![marked_up(match self.history.keeps_all() {
            true => {
                "This clone makes no module-level changes, so the mapper takes every node, even a distinct one, for its own image."
            }
            false => {
                "The clone does not refer to it, so the mapper never meets it. It is in the result because the original is."
            }
        })]
    }

    /// Why the value map maps a node to itself, if it does.
    fn kept(&self, node: MdId) -> Option<Vec<Prose>> {
        match self.history.pin(node) {
            Some(pin) => Some(vec![self.pinning(node, pin)]),
            None => self.kept_on_meeting(node, self.history.meeting(node)?),
        }
    }

    pub(super) fn kept_on_meeting(&self, node: MdId, meeting: Meeting) -> Option<Vec<Prose>> {
        let this = self.node(node);
        let reason = match meeting.decision {
            Decision::Copied(_) | Decision::Rebuilt { .. } => return None,
            Decision::Exempt => prose(
                "The search has put {} in the set of nodes that stay, so the mapper now enters it in the value map as its own image.",
                [this],
            ),
            Decision::Unchanged => {
                prose("{} is **uniqued** and nothing under it changes, so it is its own image.", [this])
            }
            Decision::SharedByKind => {
                let kind = text(noun(self.ctx.meta.kind(node)));
                prose(
                    "{} is a {} that does not belong to the function, and a clone within the module shares those.",
                    [this, kind],
                )
            }
            Decision::FoundAgain { slot } => prose(
                "The {} of {} changes, but LLVM tells such nodes apart without looking there, so rebuilding it gives the original back.",
                [self.slot(node, slot), this],
            ),
            Decision::Reused(Reuse::Flag) => prose(
                "A variable’s attachments are mapped with `RF_ReuseAndMutateDistinctMDs`, so the distinct {} is kept, and its operands are mapped in place.",
                [this],
            ),
            Decision::Reused(Reuse::OdrType) => prose(
                "{} has an ODR identifier, so it is kept although it is distinct, and its operands are mapped in place.",
                [this],
            ),
        };
        Some(vec![self.arrival(&self.history.path(node)), reason])
    }

    /// The nearest node of the result that maps to itself and reaches `node`, and the path between them.
    pub(super) fn shelter(&self, node: MdId) -> Option<(MdId, Vec<(u32, MdId)>)> {
        let is_kept = |&node: &MdId| {
            self.history.pin(node).is_some()
                || self.history.meeting(node).is_some_and(|meeting| meeting.image == node)
        };
        let mut queue: VecDeque<MdId> =
            self.diff.after.numbering().nodes().iter().copied().filter(is_kept).collect();
        let mut holders: HashMap<MdId, Option<(MdId, u32)>> =
            queue.iter().map(|&keeper| (keeper, None)).collect();
        while let Some(holder) = queue.pop_front().filter(|_| !holders.contains_key(&node)) {
            for (content, slot) in self.ctx.meta.slots(holder).iter().zip(0..) {
                if let Some(child) = content.as_node().filter(|child| !holders.contains_key(child)) {
                    holders.insert(child, Some((holder, slot)));
                    queue.push_back(child);
                }
            }
        }
        let (mut at, mut way) = (node, Vec::new());
        while let Some((holder, slot)) = *holders.get(&at)? {
            way.push((slot, at));
            at = holder;
        }
        way.reverse();
        Some((at, way))
    }
}
