//! The diff of a clone. The cloner recorded where each node came from, so no matching is needed.

use std::rc::Rc;

use super::{Basis, Diff, Fate, Relation, RootChange, Side, Version};
use crate::transform::clone::CloneCall;
use crate::transform::lineage::{Lineage, Origin};

impl Diff {
    /// The diff of a clone. `before` is the input as it was before the clone, with the same ids as in
    /// `after`.
    pub(crate) fn of_clone(
        before: Rc<Version>,
        after: Rc<Version>,
        operation: &CloneCall,
        lineage: &Lineage,
    ) -> Self {
        let is_whole = lineage.within.is_some() || *operation == CloneCall::Module { only: None };
        let basis = if is_whole { Basis::Lineage } else { Basis::PartialLineage };
        let mut diff = Self::new(before.clone(), after.clone(), basis);

        let images = before.module.globals().filter_map(|global| Some((global, lineage.image(global)?)));
        images
            .chain(lineage.bodies.iter().copied())
            .for_each(|(global, image)| diff.globals.link(global, image));

        if let Some((function, copies)) = lineage.within.zip(lineage.block.as_ref()) {
            diff.second_insts.extend(copies.iter().map(|(&original, &copy)| ((function, copy), original)));
        }

        for node in after.nodes().filter(|&node| before.reaches(node)) {
            diff.nodes.link(node, node);
            diff.fates[node] = Some(Fate::Shared);
        }
        for node in after.nodes().filter(|&node| !before.reaches(node)) {
            let origin =
                lineage.origin(node).map(Origin::node).inspect(|origin| diff.nodes.link(*origin, node));
            diff.fates[node] = Some(if origin.is_some() { Fate::Copied } else { Fate::Added });
        }
        diff.mark_duplicates();
        for &node in &lineage.mutated {
            diff.nodes.link(node, node);
            diff.fates[node] = Some(Fate::Changed);
        }

        for root in after.roots().map(|root| root.on(Side::Result)).filter(|_| is_whole) {
            if diff
                .partner(root)
                .is_some_and(|origin| diff.compare(origin, root.entity) == Relation::Different)
            {
                diff.roots.push(RootChange { holds_others: true, ..RootChange::none(root) });
            }
        }
        diff
    }
}
