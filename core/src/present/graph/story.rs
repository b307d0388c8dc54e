//! The boxes that show a transformation: for inlining, the chain from the caller through the
//! copied locations and their call site to the callee.

use super::fold::Folded;
use super::{Family, Vertex};
use crate::analysis::diff::{Entity, Fate, Item, Side};
use crate::analysis::transformations::Transformation;
use crate::ir::{GlobalId, Key, MdId};
use crate::present::names;

/// No further transformation or call site is started once there are this many boxes.
const ROOM: usize = 10;

impl Folded<'_> {
    /// Shows the transformations, one of each kind first, and says whether there were any.
    pub(super) fn show_transformations(&mut self) -> bool {
        let all = self.diff.transformations();
        let kinds = || all.chunk_by(|one, next| one.1.kind() == next.1.kind());
        for &(root, transformation) in kinds().map(|kind| &kind[0]).chain(kinds().flat_map(|kind| &kind[1..]))
        {
            if self.box_count() < ROOM {
                self.show_transformation(root, transformation);
            }
        }
        !all.is_empty()
    }

    fn show_transformation(&mut self, root: Item, transformation: &Transformation) {
        self.show_with_subprogram(root);
        let function = |id: GlobalId, side| Entity::Global(id).on(side);
        match *transformation {
            Transformation::Inlined { callee, ref sites } => {
                self.show_node(callee);
                for &site in sites {
                    if self.box_count() < ROOM {
                        self.show_instance(site);
                    }
                }
            }
            Transformation::Extracted { source: other } | Transformation::Cloned { origin: other } => {
                self.show_with_subprogram(function(other, Side::Input));
                self.show_own_locations(root);
            }
            Transformation::Unrolled { .. } => self.show_own_locations(root),
            Transformation::Merged { into } => self.show_with_subprogram(function(into, Side::Result)),
            Transformation::Linked { unit, .. } => self.show_node(unit),
        }
    }

    fn show_item(&mut self, item: Item) {
        self.overlay.vertex(self.diff, item).into_iter().for_each(|vertex| self.show(vertex));
    }

    pub(super) fn show_node(&mut self, node: MdId) {
        self.show_item(Entity::Node(node).on(Side::Result));
    }

    pub(super) fn show_with_subprogram(&mut self, root: Item) {
        self.show_item(root);
        if let Entity::Global(function) = root.entity
            && let Some(subprogram) = self.diff.version(root.side).ctx.subprogram(function)
        {
            self.show_item(Entity::Node(subprogram).on(root.side));
        }
    }

    /// A call site, and as one group the locations that were inlined there.
    fn show_instance(&mut self, site: MdId) {
        let (diff, overlay, item) = (self.diff, self.overlay, Entity::Node(site).on(Side::Result));
        let is_inside = |vertex: Vertex| match overlay.item(vertex) {
            Item { side: Side::Result, entity: Entity::Node(node) } => {
                diff.after.ctx.meta.child(node, Key::InlinedAt) == Some(site)
            }
            _ => false,
        };
        self.show_item(item);
        self.group(format!("group:inlined:{}", names::key(diff, item)), self.loose(is_inside));
    }

    /// Shows the locations that a function is the first to use, and that are new or changed.
    fn show_own_locations(&mut self, root: Item) {
        let (overlay, owner) = (self.overlay, self.overlay.vertex(self.diff, root));
        let is_own = |vertex: Vertex| {
            let facts = overlay.facts(vertex);
            facts.family == Family::Location && Some(facts.owner) == owner && facts.fate != Some(Fate::Shared)
        };
        self.group_by_kind(&names::key(self.diff, root), self.loose(is_own));
    }
}
