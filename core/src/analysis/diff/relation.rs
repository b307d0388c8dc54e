//! Compares partners field by field. A reference counts as unchanged if it points to the partner of its old
//! target, even if that target changed. So one edit shows as one changed node.

use super::{Basis, Diff, Entity, Fate, Item};
use crate::analysis::matching::content;
use crate::analysis::matching::references::{self, Zipper};
use crate::ir::{Md, MdId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Relation {
    Same,
    /// The reference points to an extra version of its old target.
    Copy,
    Different,
}

impl Diff {
    pub(crate) fn is_regrouped(&self, before: MdId, after: MdId) -> bool {
        self.nodes.are_regrouped([&self.before, &self.after], before, after)
    }

    /// Compares two references that stand in the same field of two partners.
    pub(crate) fn relation(&self, before: Option<MdId>, after: Option<MdId>) -> Relation {
        let Some((before, after)) = before.zip(after) else {
            return if before == after { Relation::Same } else { Relation::Different };
        };
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let is_same = match content::is_value(left, before) {
            true => content::value(left, before.into()) == content::value(right, after.into()),
            false => self.nodes.image(before) == Some(after) || self.is_regrouped(before, after),
        };
        if is_same {
            Relation::Same
        } else if self.nodes.origin(after) == Some(before) {
            Relation::Copy
        } else {
            Relation::Different
        }
    }

    pub(crate) fn slot_relation(&self, before: MdId, after: MdId, slot: usize) -> Relation {
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let Some((&old, &new)) = left.meta.slots(before).get(slot).zip(right.meta.slots(after).get(slot))
        else {
            return Relation::Different;
        };
        if self.basis != Basis::Structure && before == after {
            // A node that a clone changed in place.
            return if old == new { Relation::Same } else { Relation::Different };
        }
        match content::slot(left, before, slot) == content::slot(right, after, slot)
            && self.keeps_unnamed_globals(old, new)
        {
            true => self.relation(content::target(left, old), content::target(right, new)),
            false => Relation::Different,
        }
    }

    /// Whether two constants that are otherwise equal refer to corresponding unnamed globals.
    pub(super) fn keeps_unnamed_globals(&self, before: Md, after: Md) -> bool {
        let old = content::unnamed_globals(&self.before.ctx, before).into_iter().map(Some);
        old.eq(content::unnamed_globals(&self.after.ctx, after)
            .into_iter()
            .map(|new| self.globals.origin(new)))
    }

    /// Compares two partners, without looking at the instructions of functions.
    pub(crate) fn compare(&self, before: Entity, after: Entity) -> Relation {
        let worst = match (before, after) {
            (Entity::Node(before), Entity::Node(after)) => {
                let (left, right) = (&self.before.ctx.meta, &self.after.ctx.meta);
                if left.is_distinct(before) != right.is_distinct(after) {
                    return Relation::Different;
                }
                let slots = left.slots(before).len().max(right.slots(after).len());
                (0..slots).map(|slot| self.slot_relation(before, after, slot)).max()
            }
            _ => Zipper::default()
                .zip(references::own(&self.before, before), references::own(&self.after, after))
                .map(|(_, before, after)| self.relation(before, after))
                .max(),
        };
        worst.unwrap_or(Relation::Same)
    }

    /// The names of the fields in which a changed node differs, without printing their values.
    pub(crate) fn changed_fields(&self, item: Item) -> Vec<&'static str> {
        let [Some(Entity::Node(before)), Some(Entity::Node(after))] = self.both(item) else {
            return Vec::new();
        };
        if self.fate(item) != Some(Fate::Changed) {
            return Vec::new();
        }
        let (left, right) = (&self.before.ctx.meta, &self.after.ctx.meta);
        let slots = 0..left.slots(before).len().max(right.slots(after).len());
        let differing = slots.filter(|&slot| self.slot_relation(before, after, slot) != Relation::Same);
        let mut names: Vec<_> = differing
            .map(|slot| right.kind(after).field_at(slot).map_or("members", |field| field.key.word()))
            .collect();
        names.dedup();
        names.extend((left.is_distinct(before) != right.is_distinct(after)).then_some("distinct"));
        names
    }
}
