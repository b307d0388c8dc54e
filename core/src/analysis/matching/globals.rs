//! Partners for functions and variables: by name, and for a new name by what it holds.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Entity, NamedId, Partners, Signatures, Version, content};
use crate::hashing::{hash, hash_all};
use crate::ir::{AttachKind, GlobalId, Key};

type Likeness = fn(&Signatures, GlobalId) -> Option<u64>;

pub fn partners(sides: &[Signatures; 2]) -> Partners<GlobalId> {
    let mut partners = Partners::default();
    let [before, after] = sides;
    // Unnamed globals go by their order.
    let name =
        |side: &Signatures, global| hash((side.version.name(Entity::Global(global)), sort(side, global)));
    let mut by_name = HashMap::<u64, VecDeque<GlobalId>>::default();
    for global in before.version.module.globals() {
        by_name.entry(name(before, global)).or_default().push_back(global);
    }
    for global in after.version.module.globals() {
        let origin = by_name.get_mut(&name(after, global)).and_then(VecDeque::pop_front);
        origin.inspect(|&origin| partners.link(origin, global));
    }
    // A global that is gone may have been renamed. Only then may one that is still there have been cloned.
    for likeness in [debug_node as Likeness, declared_at, code, stem] {
        link_alike(sides, &mut partners, likeness, false);
    }
    for likeness in [debug_node as Likeness, stem, declared_at] {
        link_alike(sides, &mut partners, likeness, true);
    }
    partners
}

/// Named metadata goes by its name alone.
pub fn named_partners(before: &Version, after: &Version) -> Partners<NamedId> {
    let mut named = Partners::default();
    let by_name: HashMap<_, _> = before.named().map(|id| (before.name(Entity::Named(id)), id)).collect();
    for id in after.named() {
        by_name.get(after.name(Entity::Named(id))).inspect(|&&origin| named.link(origin, id));
    }
    named
}

/// Gives each global without an origin the one global of the input that it is like, if just one is.
fn link_alike(sides: &[Signatures; 2], partners: &mut Partners<GlobalId>, likeness: Likeness, cloned: bool) {
    let [before, after] = sides;
    let is_defined = |side: &Signatures, global| !side.version.ctx.globals[global].is_declaration();
    let new = after.version.module.globals();
    let new: Vec<_> =
        new.filter(|&global| partners.origin(global).is_none() && is_defined(after, global)).collect();
    if new.is_empty() {
        return;
    }
    let look = |side, global| likeness(side, global).map(|look| (look, sort(side, global)));
    let mut candidates = HashMap::default();
    for global in before.version.module.globals() {
        let may_be_origin =
            if cloned { before.version.defines(global) } else { partners.image(global).is_none() };
        if let Some(look) =
            (may_be_origin && is_defined(before, global)).then(|| look(before, global)).flatten()
        {
            candidates.entry(look).and_modify(|only| *only = None).or_insert(Some(global));
        }
    }
    for global in new {
        let origin = look(after, global).and_then(|look| *candidates.get(&look)?);
        if let Some(origin) = origin.filter(|&origin| cloned || partners.image(origin).is_none()) {
            partners.link(origin, global);
        }
    }
}

fn sort(side: &Signatures, global: GlobalId) -> u64 {
    hash(std::mem::discriminant(&side.version.ctx.globals[global].definition))
}

fn debug_node(side: &Signatures, global: GlobalId) -> Option<u64> {
    Some(side.deep[side.version.ctx.globals[global].attachment(AttachKind::DBG)?])
}

/// The source name and line, which outlast a new linkage name.
fn declared_at(side: &Signatures, global: GlobalId) -> Option<u64> {
    let ctx = &side.version.ctx;
    let subprogram = ctx.subprogram(global)?;
    Some(hash([Key::Name, Key::Line].map(|key| content::value(ctx, ctx.meta.get(subprogram, key)))))
}

fn code(side: &Signatures, global: GlobalId) -> Option<u64> {
    let ctx = &side.version.ctx;
    let body = ctx.globals[global].body()?;
    Some(hash_all((), body.walk().map(|inst| content::instruction(ctx, body, inst))))
}

/// The name up to a suffix such as `.1` or `.specialized.2`. Private names such as `.str.1` have none.
fn stem(side: &Signatures, global: GlobalId) -> Option<u64> {
    let stem = side.version.name(Entity::Global(global)).split(|&byte| byte == b'.').next()?;
    (!stem.is_empty()).then(|| hash(stem))
}
