//! Root causes: which duplicate the others follow from, and why nothing kept it from being copied.

use foldhash::HashMap;

use super::Explainer;
use crate::ir::{GlobalId, MdId};
use crate::transform::trace::{Decision, Unpinned, Via};

/// Nothing for a uniqued node.
pub type Cause = Option<Unpinned>;

impl Explainer<'_> {
    /// The node whose image is the reason why `node` was rebuilt.
    fn changed_operand(&self, node: MdId) -> Option<MdId> {
        match self.history.meeting(node)?.decision {
            Decision::Rebuilt { slot } | Decision::FoundAgain { slot } => {
                self.subject.ctx.meta.slots(node)[slot as usize].as_node()
            }
            _ => None,
        }
    }

    /// The function from which the mapper came by `root`, if that is where it started.
    pub(super) fn function_of(&self, root: Via) -> Option<GlobalId> {
        match root {
            Via::Attachment { global, .. } | Via::Operand { function: global, .. } => {
                self.history.episode(global).map(|_| global)
            }
            Via::Named(_) | Via::Slot { .. } => None,
        }
    }

    pub(super) fn cause(&self, node: MdId) -> Cause {
        match self.history.meeting(node)?.decision {
            Decision::Copied(why) => Some(why),
            _ => None,
        }
    }
}

/// Traces nodes back to the duplicate that they follow from. Its answers are remembered, so that
/// all of them together take linear time.
pub(super) struct Roots<'a, 'b> {
    explainer: &'a Explainer<'b>,
    /// For each node on the mapper's paths: the first copied duplicate on its path, and its start.
    above: HashMap<MdId, (Option<MdId>, Via)>,
    /// For each rebuilt node: the last duplicate along its changed operands.
    below: HashMap<MdId, Option<MdId>>,
}

impl<'a, 'b> Roots<'a, 'b> {
    pub fn new(explainer: &'a Explainer<'b>) -> Self {
        Self { explainer, above: HashMap::default(), below: HashMap::default() }
    }

    /// The duplicate that the copy of the input's `node` follows from, if there is one. Copying
    /// spreads up from a distinct node to its uniqued users, and down to distinct operands.
    pub fn of(&mut self, node: MdId) -> Option<MdId> {
        let last = self.last_below(node)?;
        let is_distinct = self.explainer.subject.ctx.meta.is_distinct(last);
        Some(self.above(last).and_then(|(first, _)| first).filter(|_| is_distinct).unwrap_or(last))
    }

    pub fn cause(&mut self, root: MdId) -> Cause {
        self.explainer.cause(root)
    }

    fn last_below(&mut self, node: MdId) -> Option<MdId> {
        let chain = std::iter::successors(Some(node), |&node| self.explainer.changed_operand(node));
        let unknown: Vec<MdId> = chain.take_while(|node| !self.below.contains_key(node)).collect();
        for &node in unknown.iter().rev() {
            let further = self.explainer.changed_operand(node).and_then(|operand| self.below[&operand]);
            self.below.insert(node, further.or(self.explainer.is_duplicated(node).then_some(node)));
        }
        self.below[&node]
    }

    fn above(&mut self, node: MdId) -> Option<(Option<MdId>, Via)> {
        let history = &self.explainer.history;
        let chain = std::iter::successors(Some(node), |&node| history.parent(node));
        let unknown: Vec<MdId> = chain.take_while(|node| !self.above.contains_key(node)).collect();
        for &node in unknown.iter().rev() {
            let meeting = history.meeting(node)?;
            let (first, start) =
                history.parent(node).map_or((None, meeting.via), |parent| self.above[&parent]);
            let is_copied_duplicate =
                matches!(meeting.decision, Decision::Copied(_)) && self.explainer.is_duplicated(node);
            self.above.insert(node, (first.or(is_copied_duplicate.then_some(node)), start));
        }
        self.above.get(&node).copied()
    }
}
