//! The diff of two modules that are not related by a clone, so that partners must be found by matching.

use std::rc::Rc;

use super::{Basis, Diff, Entity, Fate, Relation, Version};
use crate::analysis::matching::Matching;

impl Diff {
    pub fn by_structure(before: Rc<Version>, after: Rc<Version>) -> Self {
        let Matching {
            globals, named, code, extractions, linked, inlinings, inlined_locations, nodes, ..
        } = Matching::of(&before, &after);
        let mut diff = Self {
            globals,
            named,
            code,
            extractions,
            linked,
            inlinings,
            inlined_locations,
            nodes,
            ..Self::new(before, after, Basis::Structure)
        };
        diff.assign_fates();
        diff.mark_duplicates();
        diff.compare_usage();
        diff
    }

    fn assign_fates(&mut self) {
        let after = self.after.clone();
        let meta = &after.ctx.meta;
        for node in after.nodes() {
            let relation = |origin| self.compare(Entity::Node(origin), Entity::Node(node));
            self.fates[node] = Some(match self.nodes.origin(node) {
                None => Fate::Added,
                Some(_) if self.inlined_locations.contains(node) => Fate::Copied,
                Some(origin) if self.nodes.is_extra(node) => {
                    if self.is_regrouped(origin, node) {
                        Fate::Shared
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
