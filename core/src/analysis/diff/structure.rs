//! The diff of two modules that have no lineage, whose partners come from matching.

use std::rc::Rc;

use cranelift_entity::EntitySet;

use super::{Basis, Diff, Entity, Fate, Relation, Version};
use crate::analysis::matching::Matching;
use crate::ir::{Enclosing, Kind, MdId};

impl Diff {
    pub fn by_structure(before: Rc<Version>, after: Rc<Version>) -> Self {
        let Matching { globals, named, code, extractions, nodes, of_cloned_functions } =
            Matching::of(&before, &after);
        let mut diff =
            Self { globals, named, code, extractions, nodes, ..Self::new(before, after, Basis::Structure) };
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
            let relation = |origin| self.compare(Entity::Node(origin), Entity::Node(node));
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
