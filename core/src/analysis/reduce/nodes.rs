//! The cuts in metadata. They remove references and never nodes, since a node that nothing refers to is not
//! printed.

use cranelift_entity::EntitySet;

use super::{Candidate, Places};
use crate::format::text::Numbering;
use crate::ir::schema::{Field, FieldType};
use crate::ir::{Key, Kind, Md, MdId, Metadata};

/// The fields that tell a reader what a node is, or without which the node makes no sense.
const ESSENTIAL: [Key; 13] = [
    Key::Name,
    Key::Tag,
    Key::Line,
    Key::Column,
    Key::Size,
    Key::Encoding,
    Key::Count,
    Key::Language,
    Key::SourceLanguageName,
    Key::EmissionKind,
    Key::SpFlags,
    Key::IsDefinition,
    Key::Expr,
];

/// Removes the entries of named metadata, and named metadata that is empty.
pub(super) fn named(candidate: &mut Candidate, places: &mut Places) {
    candidate.module.named_metadata.retain_mut(|named| {
        let was_empty = named.nodes.is_empty();
        named.nodes.retain(|_| !places.take());
        !named.nodes.is_empty() || (was_empty && !places.take())
    });
}

/// Calls `value` for each field of each node, and stores the new value if it gives one.
fn each_field(
    Candidate { ctx, module }: &mut Candidate,
    mut value: impl FnMut(&Metadata, &Field, Md) -> Option<Md>,
) {
    for &node in Numbering::of(ctx, module).nodes() {
        let kind = ctx.meta.kind(node);
        let mut slots = ctx.meta.slots(node).to_vec();
        for (field, slot) in kind.fields().iter().filter_map(|field| Some((field, kind.slot(field.key)?))) {
            slots[slot] = value(&ctx.meta, field, slots[slot]).unwrap_or(slots[slot]);
        }
        replace(&mut ctx.meta, node, &slots);
    }
}

fn replace(meta: &mut Metadata, node: MdId, slots: &[Md]) {
    if meta.slots(node) != slots {
        meta.define(node, meta.kind(node), meta.is_distinct(node), slots);
    }
}

fn is_optional(field: &Field, value: Md) -> bool {
    value != field.default && !field.non_null && !ESSENTIAL.contains(&field.key)
}

/// Sets a field that holds metadata to null.
pub(super) fn references(candidate: &mut Candidate, places: &mut Places) {
    each_field(candidate, |_, field, value| {
        (matches!(field.ty, FieldType::Node) && is_optional(field, value) && places.take())
            .then_some(Md::NULL)
    });
}

/// Resets a field that holds no metadata to its default.
pub(super) fn details(candidate: &mut Candidate, places: &mut Places) {
    each_field(candidate, |_, field, value| {
        let is_detail =
            !matches!(field.ty, FieldType::Node) && (!field.required || field.key == Key::Directory);
        (is_detail && is_optional(field, value) && places.take()).then_some(field.default)
    });
}

/// Skips one link of a chain: a scope is replaced by its own scope, or a base type by its own base type.
pub(super) fn detours(candidate: &mut Candidate, places: &mut Places) {
    each_field(candidate, |meta, field, value| {
        let through = if field.key == Key::Type { Key::BaseType } else { field.key };
        let is_chain = matches!(through, Key::Scope | Key::BaseType | Key::InlinedAt);
        let next = value.as_node().filter(|&link| is_chain && meta.kind(link) != Kind::Subprogram);
        next.and_then(|link| meta.child(link, through)).filter(|_| places.take()).map(Md::from)
    });
}

/// Removes members of the tuples that specialised nodes hold. Other tuples must keep their shape.
pub(super) fn members(Candidate { ctx, module }: &mut Candidate, places: &mut Places) {
    let (numbering, meta, mut seen) = (Numbering::of(ctx, module), &mut ctx.meta, EntitySet::new());
    let holders = numbering.nodes().iter().filter(|&&node| meta.kind(node) != Kind::Tuple);
    let lists = holders.flat_map(|&node| meta.children(node)).filter(|&list| meta.kind(list) == Kind::Tuple);
    for list in lists.filter(|&list| seen.insert(list)).collect::<Vec<_>>() {
        let kept: Vec<Md> = meta.slots(list).iter().copied().filter(|_| !places.take()).collect();
        replace(meta, list, &kept);
    }
}
