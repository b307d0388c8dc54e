//! Finding partners with no value map to go by: first the globals, then their instructions, then
//! the nodes that these hold. Hashes only propose partners. Fates come from comparing partners
//! field by field, so a poor match can overstate a difference but cannot hide one.

mod code;
mod globals;
mod nodes;
mod signature;

use std::rc::Rc;

use super::fields::Relation;
use super::{Basis, Diff, Thing, Version};
use crate::ir::{Enclosing, Kind, MdId};
use crate::protocol::Fate;
use cranelift_entity::EntitySet;
use signature::Signatures;

impl Diff {
    pub fn by_structure(before: Rc<Version>, after: Rc<Version>) -> Self {
        let mut diff = Self::new(before.clone(), after.clone(), Basis::Structure);
        let signatures = [Signatures::of(&before), Signatures::of(&after)];
        diff.globals = globals::partners(&signatures);
        for &function in after.module.functions.iter().filter(|&&function| after.defines(function)) {
            let origin = diff.globals.origin(function).and_then(|origin| before.ctx.globals[origin].body());
            if let Some(bodies) = origin.zip(after.ctx.globals[function].body()) {
                diff.code[function] = Some(code::partners(&signatures, bodies.into()));
            }
        }
        let of_cloned_functions;
        (diff.nodes, of_cloned_functions) = nodes::partners(&diff, &signatures);
        diff.judge(&of_cloned_functions);
        diff.compare_usage();
        diff
    }

    fn judge(&mut self, of_cloned_functions: &EntitySet<MdId>) {
        let after = self.after.clone();
        let meta = &after.ctx.meta;
        let mut attached = EntitySet::new();
        attached.extend(after.module.functions.iter().filter_map(|&function| after.ctx.subprogram(function)));
        let mut enclosing = Enclosing::default();
        // Whether there should be only one of a node, of which `node` is an extra version.
        let mut should_be_one = |diff: &Self, node: MdId| match meta.kind(node) {
            Kind::CompositeType => true,
            _ if !meta.is_distinct(node) => false,
            Kind::Location | Kind::AssignId => false,
            Kind::Tuple => !of_cloned_functions.contains(node) && !meta.children(node).any(|own| own == node),
            Kind::Subprogram => !attached.contains(node),
            Kind::GlobalVariable => true,
            _ => !enclosing
                .owner(meta, node)
                .is_some_and(|own| attached.contains(own) && diff.nodes.is_extra(own)),
        };
        for node in after.nodes() {
            let relation = |origin| self.compare(Thing::Node(origin), Thing::Node(node));
            self.fates[node] = Some(match self.nodes.origin(node) {
                None => Fate::Added,
                Some(origin) if self.nodes.is_extra(node) => {
                    if self.is_regrouped(origin, node) {
                        Fate::Shared
                    } else if should_be_one(self, node) {
                        Fate::Duplicated
                    } else {
                        Fate::Copied
                    }
                }
                Some(origin) => match relation(origin) {
                    Relation::Same => Fate::Shared,
                    Relation::Copy if !meta.is_distinct(node) => Fate::Copied,
                    _ => Fate::Changed,
                },
            });
        }
    }
}
