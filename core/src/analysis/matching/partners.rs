//! The tables that say which node, global or instruction of one side corresponds to which of the other.

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::{Version, content};
use crate::analysis::diff::Side;
use crate::ir::{InstId, Kind, MdId};

/// Each id of the result has at most one *origin* in the input. An id of the input can have several versions
/// in the result: the first to be linked is its *image*, and the others are *extra*.
#[derive(Clone)]
pub(crate) struct Partners<Id: EntityRef + ReservedValue> {
    images: SecondaryMap<Id, PackedOption<Id>>,
    origins: SecondaryMap<Id, PackedOption<Id>>,
}

impl<Id: EntityRef + ReservedValue> Default for Partners<Id> {
    fn default() -> Self {
        Self { images: SecondaryMap::new(), origins: SecondaryMap::new() }
    }
}

impl<Id: EntityRef + ReservedValue> Partners<Id> {
    pub(crate) fn image(&self, before: Id) -> Option<Id> {
        self.images[before].expand()
    }

    pub(crate) fn origin(&self, after: Id) -> Option<Id> {
        self.origins[after].expand()
    }

    pub(crate) fn partner(&self, side: Side, id: Id) -> Option<Id> {
        if side == Side::Input { self.image(id) } else { self.origin(id) }
    }

    pub(crate) fn are_free(&self, before: Id, after: Id) -> bool {
        self.image(before).is_none() && self.origin(after).is_none()
    }

    pub(crate) fn is_extra(&self, after: Id) -> bool {
        self.origin(after).is_some_and(|origin| self.image(origin) != Some(after))
    }

    /// Records a pair as origin and image. A direction that is already set is kept.
    pub(crate) fn link(&mut self, before: Id, after: Id) {
        self.images[before] = self.image(before).unwrap_or(after).into();
        self.origins[after] = self.origin(after).unwrap_or(before).into();
    }
}

impl Partners<MdId> {
    /// Whether two uniqued locations differ at most in the number of their atom group.
    pub(crate) fn are_regrouped(&self, [left, right]: [&Version; 2], before: MdId, after: MdId) -> bool {
        let (old, new) = (&left.ctx.meta, &right.ctx.meta);
        old.kind(before) == Kind::Location
            && !old.is_distinct(before)
            && content::node(&left.ctx, before) == content::node(&right.ctx, after)
            && old.children(before).map(|child| self.image(child)).eq(new.children(after).map(Some))
    }
}

/// The partners among the instructions of two functions that are partners.
#[derive(Clone, Default)]
pub(crate) struct Code {
    pub(crate) insts: Partners<InstId>,
    /// The instructions of the result that differ from their origin.
    pub(crate) changed: EntitySet<InstId>,
    /// The instructions of the input that are now in an extracted function.
    pub(crate) moved_out: EntitySet<InstId>,
}

impl Code {
    pub(crate) fn is_free(&self, side: Side, inst: InstId) -> bool {
        self.insts.partner(side, inst).is_none() && !(side == Side::Input && self.moved_out.contains(inst))
    }
}
