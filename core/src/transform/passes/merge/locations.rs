//! The locations of instructions that move into a function with another subprogram.

use crate::ir::{Key, Kind, Md, MdId, Metadata};
use crate::limits;

/// A partner's location, as if the partner had been inlined at `site`. `None` if it has too many call sites.
pub(super) fn inlined_at(meta: &mut Metadata, location: Md, site: Md) -> Option<Md> {
    let is_location = |&node: &MdId| meta.kind(node) == Kind::Location;
    let outwards = |&node: &MdId| meta.child(node, Key::InlinedAt).filter(is_location);
    let chain: Vec<MdId> = std::iter::successors(location.as_node().filter(is_location), outwards)
        .take(limits::NESTING)
        .collect();
    if site.is_null() {
        return Some(site);
    } else if chain.len() == limits::NESTING {
        return None;
    }
    let location = chain.into_iter().rev().fold(site, |outer, node| {
        let slots = meta.slots_with(node, Key::InlinedAt, outer);
        match meta.is_distinct(node) {
            true => meta.new_distinct(Kind::Location, &slots).into(),
            false => meta.intern(Kind::Location, &slots).into(),
        }
    });
    Some(location)
}

/// In a function with a subprogram, a call that could be inlined must have a location.
pub(super) fn or_line_zero(meta: &mut Metadata, location: Md, subprogram: Option<MdId>) -> Md {
    let (Some(subprogram), Some(scope), true) =
        (subprogram, Kind::Location.slot(Key::Scope), location.is_null())
    else {
        return location;
    };
    let mut slots = Kind::Location.default_slots().to_vec();
    slots[scope] = subprogram.into();
    meta.intern(Kind::Location, &slots).into()
}
