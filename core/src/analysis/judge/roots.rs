//! Finds the root cause of each duplicate: the duplicate that it follows from, and why that one was copied.

use cranelift_entity::EntitySet;
use foldhash::HashMap;

use crate::analysis::finding::CopyReason;
use crate::analysis::history::History;
use crate::ir::{MdId, Metadata};
use crate::transform::trace::{Decision, Via};

/// Traces nodes of the input back to the duplicate that they follow from. Its answers are
/// remembered, so that all of them together take linear time.
pub(super) struct Roots<'a> {
    meta: &'a Metadata,
    history: &'a History,
    /// The nodes of the input that have a duplicate.
    duplicated: EntitySet<MdId>,
    /// For each node on the mapper's paths: the first copied duplicate on its path, and where the path
    /// starts.
    above: HashMap<MdId, (Option<MdId>, Via)>,
    /// For each rebuilt node: the last duplicate along its changed operands.
    below: HashMap<MdId, Option<MdId>>,
}

impl<'a> Roots<'a> {
    pub(crate) fn new(
        meta: &'a Metadata,
        history: &'a History,
        originals: impl Iterator<Item = MdId>,
    ) -> Self {
        let mut duplicated = EntitySet::new();
        duplicated.extend(originals);
        Self { meta, history, duplicated, above: HashMap::default(), below: HashMap::default() }
    }

    /// The duplicate that the copy of `node` follows from, if there is one. Copying spreads up from
    /// a distinct node to its uniqued users, and down to distinct operands.
    pub(crate) fn of(&mut self, node: MdId) -> Option<MdId> {
        let last = self.last_below(node)?;
        let is_distinct = self.meta.is_distinct(last);
        Some(self.above(last).and_then(|(first, _)| first).filter(|_| is_distinct).unwrap_or(last))
    }

    pub(crate) fn cause(&self, root: MdId) -> Option<CopyReason> {
        match self.history.meeting(root)?.decision {
            Decision::Copied(reason) => Some(CopyReason::Unpinned(reason)),
            Decision::Rebuilt { .. } => Some(CopyReason::RefersToCopy),
            _ => None,
        }
    }

    /// Where the mapper's path to `node` started.
    pub(crate) fn start(&mut self, node: MdId) -> Option<Via> {
        Some(self.above(node)?.1)
    }

    /// The node whose image is the reason why `node` was rebuilt.
    fn changed_operand(&self, node: MdId) -> Option<MdId> {
        match self.history.meeting(node)?.decision {
            Decision::Rebuilt { slot } | Decision::FoundAgain { slot } => {
                self.meta.slots(node)[slot as usize].as_node()
            }
            _ => None,
        }
    }

    fn last_below(&mut self, node: MdId) -> Option<MdId> {
        let chain = std::iter::successors(Some(node), |&node| self.changed_operand(node));
        let unknown: Vec<MdId> = chain.take_while(|node| !self.below.contains_key(node)).collect();
        for &node in unknown.iter().rev() {
            let further = self.changed_operand(node).and_then(|operand| self.below[&operand]);
            self.below.insert(node, further.or(self.duplicated.contains(node).then_some(node)));
        }
        self.below[&node]
    }

    fn above(&mut self, node: MdId) -> Option<(Option<MdId>, Via)> {
        let history = self.history;
        let chain = std::iter::successors(Some(node), |&node| history.parent(node));
        let unknown: Vec<MdId> = chain.take_while(|node| !self.above.contains_key(node)).collect();
        for &node in unknown.iter().rev() {
            let meeting = history.meeting(node)?;
            let (first, start) =
                history.parent(node).map_or((None, meeting.via), |parent| self.above[&parent]);
            let is_copied_duplicate =
                matches!(meeting.decision, Decision::Copied(_)) && self.duplicated.contains(node);
            self.above.insert(node, (first.or(is_copied_duplicate.then_some(node)), start));
        }
        self.above.get(&node).copied()
    }
}
