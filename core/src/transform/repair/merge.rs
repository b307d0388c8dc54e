//! Replaces one node by another, throughout the module.

use cranelift_entity::EntityRef;

use super::{Repairer, are_twins};
use crate::ir::{GlobalId, MdId};
use crate::transform::mapper::{Locals, Mapper};
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Trace, Via};

impl Repairer<'_> {
    /// Replaces `root` by `original`. Their operands and the nodes in their scopes are paired too, as far as
    /// they are alike.
    pub(super) fn merge(&mut self, root: MdId, original: MdId) {
        self.find_twins();
        let Some(twins) = &self.twins else { return };
        let (meta, mut work) = (&self.ctx.meta, vec![(root, original)]);
        while let Some((copy, original)) = work.pop() {
            let is_settled = |node| self.replacements.contains_key(&node);
            let has_reason = copy != root && twins.is_attached(copy);
            if copy == original
                || has_reason
                || is_settled(copy)
                || is_settled(original)
                || !are_twins(meta, copy, original)
            {
                continue;
            }
            self.replacements.insert(copy, original);
            let inside = twins.inside(copy).iter();
            work.extend(inside.filter_map(|&node| Some((node, twins.within(meta, node, original)?))));
            let operands = meta.operands(copy).iter().zip(meta.operands(original));
            work.extend(operands.filter_map(|(one, other)| one.as_node().zip(other.as_node())));
        }
    }

    /// This is the mapper's work under `RF_ReuseAndMutateDistinctMDs`.
    pub(super) fn replace_everywhere(&mut self) {
        if self.replacements.is_empty() {
            return;
        }
        let (count, mut trace) = (self.ctx.meta.count(), Trace::default());
        let behaviour = Behaviour::default().switched(Fix::RenumberAtomGroups, false);
        let mut mapper = Mapper::new(self.ctx, behaviour, &mut trace);
        mapper.reuses_distinct = true;
        self.replacements.iter().for_each(|(&old, &new)| mapper.nodes[old] = new.into());
        for global in self.module.globals() {
            mapper.attachments(global, global);
            map_body(&mut mapper, global);
        }
        for named in &mut self.module.named_metadata {
            named.nodes.iter_mut().for_each(|node| *node = mapper.node(*node, Via::Named(named.name)));
        }
        let made = mapper.lineage;
        for node in (count..self.ctx.meta.count()).map(MdId::new) {
            made.origin(node).into_iter().for_each(|origin| self.origins.add(node, origin.node()));
        }
    }
}

fn map_body(mapper: &mut Mapper, function: GlobalId) {
    let Some(mut body) = mapper.ctx.globals[function].body_mut().map(std::mem::take) else { return };
    let insts: Vec<_> = body.walk().collect();
    mapper.instructions(function, &mut body, &insts, &insts, &Locals::default());
    if let Some(place) = mapper.ctx.globals[function].body_mut() {
        *place = body;
    }
}
