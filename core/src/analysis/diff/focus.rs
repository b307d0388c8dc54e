//! Narrowing a diff to one function.

use cranelift_entity::EntitySet;

use super::{Diff, Entity, Item, SIDES, Side};
use crate::analysis::matching::references;
use crate::ir::{GlobalId, Kind, MdId};

/// For each side, the versions of a function and the nodes that they reach.
pub(super) struct Focus {
    function: Item,
    functions: [EntitySet<GlobalId>; 2],
    nodes: [EntitySet<MdId>; 2],
}

impl Diff {
    /// Restricts the fates, duplicates and changed roots to those of this function, its partner, its clones
    /// and the functions that were extracted from it.
    pub(crate) fn narrow(&mut self, function: Item) {
        let origin = self.both(function)[0];
        let is_version = |item: Item, global: GlobalId| {
            let source = self.extractions[global].as_ref().filter(|_| item.side == Side::Result);
            item == function
                || origin.is_some() && self.both(item)[0] == origin
                || source.is_some_and(|extraction| Some(Entity::Global(extraction.source)) == origin)
        };
        let (mut functions, mut nodes) = <([EntitySet<_>; 2], [EntitySet<_>; 2])>::default();
        for side in SIDES {
            let (version, mut work) = (self.version(side), Vec::new());
            for &global in &version.module.functions {
                if is_version(Entity::Global(global).on(side), global) {
                    functions[side as usize].insert(global);
                    work.extend(
                        references::all(version, Entity::Global(global)).into_iter().map(|(_, node)| node),
                    );
                }
            }
            while let Some(node) = work.pop() {
                // A compile unit reaches everything in the module, so the walk stops there.
                if nodes[side as usize].insert(node) && version.ctx.meta.kind(node) != Kind::CompileUnit {
                    work.extend(version.ctx.meta.children(node));
                }
            }
        }
        self.focus = Some(Focus { function, functions, nodes });
        let mut roots = std::mem::take(&mut self.roots);
        roots.retain(|change| self.covers(change.root));
        self.roots = roots;
    }

    /// The function that the diff has been narrowed to.
    pub(crate) fn focus(&self) -> Option<Item> {
        Some(self.focus.as_ref()?.function)
    }

    /// Whether an item is within what the diff has been narrowed to.
    pub(crate) fn covers(&self, item: Item) -> bool {
        let Some(focus) = &self.focus else { return true };
        match item.entity {
            Entity::Node(node) => focus.nodes[item.side as usize].contains(node),
            Entity::Global(global) => focus.functions[item.side as usize].contains(global),
            Entity::Named(_) => false,
        }
    }
}
