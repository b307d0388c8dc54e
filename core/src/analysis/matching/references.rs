//! The nodes that an entity refers to, each with the name of the field or attachment that holds it.

use std::fmt;

use cranelift_entity::EntityRef;

use super::{Entity, Version};
use crate::ir::{Attachment, Body, Context, DebugKind, InstId, Key, MdId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place<'a> {
    Attachment(&'a [u8]),
    Operand(&'static str),
    Field(Key),
    /// A member of a tuple or of named metadata.
    Member,
}

pub(crate) const LOCATION: Place = Place::Attachment(b"dbg");

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Attachment(name) => write!(f, "!{}", String::from_utf8_lossy(name)),
            Self::Operand(role) => f.write_str(role),
            Self::Field(key) => key.fmt(f),
            Self::Member => Ok(()),
        }
    }
}

pub(crate) type Reference<'a> = (Place<'a>, MdId);

/// The references of the entity itself, without those of a function's instructions.
pub(crate) fn own(version: &Version, entity: Entity) -> Vec<Reference<'_>> {
    let ctx = &*version.ctx;
    match entity {
        Entity::Global(global) => attached(ctx, &ctx.globals[global].attachments).collect(),
        Entity::Named(named) => {
            let nodes = &version.module.named_metadata[named.index()].nodes;
            nodes.iter().map(|&node| (Place::Member, node)).collect()
        }
        Entity::Node(node) => {
            let field = |slot| ctx.meta.kind(node).field_at(slot);
            let place = |slot| field(slot).map_or(Place::Member, |field| Place::Field(field.key));
            let slots = ctx.meta.slots(node).iter().enumerate();
            slots.filter_map(|(slot, md)| md.as_node().map(|child| (place(slot), child))).collect()
        }
    }
}

/// All its references, including those of a function's instructions.
pub(crate) fn all(version: &Version, entity: Entity) -> Vec<Reference<'_>> {
    let mut references = own(version, entity);
    if let Entity::Global(global) = entity
        && let Some(body) = version.ctx.globals[global].body()
    {
        references.extend(body.walk().flat_map(|inst| of_instruction(&version.ctx, body, inst)));
    }
    references
}

pub(crate) fn of_instruction<'a>(
    ctx: &'a Context,
    body: &'a Body,
    id: InstId,
) -> impl Iterator<Item = Reference<'a>> {
    const ROLES: [&str; 6] =
        ["value", "variable", "expression", "assign ID", "address", "address expression"];
    let debug = ctx.debug_use(body, id);
    let role = move |index: usize| match debug {
        None => "operand",
        Some(debug) if debug.kind == DebugKind::Label => "label",
        Some(debug) => ROLES.get((index + 1).saturating_sub(debug.variable_position())).unwrap_or(&"operand"),
    };
    let operands = body.operands(id).iter().enumerate();
    let operands = operands
        .filter_map(move |(index, value)| value.as_node().map(|node| (Place::Operand(role(index)), node)));
    let location = body.insts[id].location.as_node().map(|node| (LOCATION, node));
    location.into_iter().chain(operands).chain(attached(ctx, body.attachments(id)))
}

fn attached<'a>(ctx: &'a Context, attachments: &'a [Attachment]) -> impl Iterator<Item = Reference<'a>> {
    attachments.iter().map(|each| (Place::Attachment(&ctx.meta.attach_kinds[each.kind]), each.node))
}

/// Pairs the references of two partners by field, and by order within a field.
#[derive(Default)]
pub(crate) struct Zipper<'a> {
    lists: [Vec<Reference<'a>>; 2],
}

impl<'a> Zipper<'a> {
    pub(crate) fn zip(
        &mut self,
        before: impl IntoIterator<Item = Reference<'a>>,
        after: impl IntoIterator<Item = Reference<'a>>,
    ) -> impl Iterator<Item = (Place<'a>, Option<MdId>, Option<MdId>)> {
        let [left, right] = &mut self.lists;
        left.extend(before);
        right.extend(after);
        left.sort_by_key(|reference| reference.0);
        right.sort_by_key(|reference| reference.0);
        let (mut left, mut right) = (left.drain(..).peekable(), right.drain(..).peekable());
        std::iter::from_fn(move || {
            let place = left.peek().into_iter().chain(right.peek()).map(|reference| reference.0).min()?;
            let is_here = |reference: &Reference| reference.0 == place;
            let [before, after] = [left.next_if(is_here), right.next_if(is_here)];
            Some((place, before.map(|reference| reference.1), after.map(|reference| reference.1)))
        })
    }
}
