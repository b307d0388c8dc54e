//! Moving blocks, variables and labels to another subprogram, which may have its own versions already.

use super::Repairer;
use crate::ir::{Key, Kind, MdId};

impl Repairer<'_> {
    /// The version in `subprogram` of a local scope, or of a node in such a scope.
    pub(super) fn moved_to(&mut self, node: MdId, subprogram: MdId) -> MdId {
        let meta = &self.ctx.meta;
        if meta.kind(node) == Kind::Subprogram {
            return subprogram;
        } else if self.enclosing.owner(meta, node).is_none_or(|owner| owner == subprogram) {
            return node;
        }
        let (mut path, mut at) = (Vec::new(), node);
        let mut image = loop {
            if let Some(&known) = self.moved.get(&(at, subprogram)) {
                break known;
            }
            path.push(at);
            match meta.child(at, Key::Scope).filter(|&scope| meta.kind(scope).is_block()) {
                Some(block) => at = block,
                None => break subprogram,
            }
        };
        for inner in path.into_iter().rev() {
            let twin = self.twins.as_ref().and_then(|twins| twins.within(&self.ctx.meta, inner, image));
            image = twin.unwrap_or_else(|| self.with(inner, Key::Scope, image));
            self.moved.insert((inner, subprogram), image);
        }
        image
    }

    pub(super) fn own_retained_nodes(&mut self, subprogram: MdId) {
        let Some(list) = self.ctx.meta.child(subprogram, Key::RetainedNodes) else { return };
        self.find_twins();
        let mut members = self.ctx.meta.slots(list).to_vec();
        for member in &mut members {
            let local = member.as_node().filter(|&node| !self.ctx.meta.kind(node).is_scope());
            *member = local.map_or(*member, |node| self.moved_to(node, subprogram).into());
        }
        let list = self.like(list, &members);
        self.change(subprogram, Key::RetainedNodes, list.into());
    }
}
