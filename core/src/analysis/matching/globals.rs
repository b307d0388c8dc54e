//! Matches functions and variables by name, or by their content if the name is new.

use std::collections::VecDeque;

use cranelift_entity::EntitySet;
use foldhash::HashMap;

use super::{Entity, NamedId, Partners, Signatures, Version, content};
use crate::hashing::{hash, hash_all};
use crate::ir::{AttachKind, GlobalId, Key};

type Likeness = fn(&Signatures, GlobalId) -> Option<u64>;

/// Globals that were `linked` in are matched by name alone.
pub(super) fn partners(sides: &[Signatures; 2], linked: &EntitySet<GlobalId>) -> Partners<GlobalId> {
    let mut partners = Partners::default();
    // Unnamed globals are matched by their content, and then by their order.
    link_in_order(sides, &mut partners, |side, global| match name(side, global) {
        [] => hash_all(
            (),
            side.version.ctx.globals[global].operands().map(|own| content::constant(&side.version.ctx, own)),
        ),
        name => hash(name),
    });
    link_in_order(sides, &mut partners, |side, global| hash(name(side, global)));
    // A global that is gone may have been renamed. That is tried before taking a new one for a clone.
    for likeness in [debug_node as Likeness, declared_at, code, stem] {
        link_alike(sides, &mut partners, linked, likeness, false);
    }
    for likeness in [debug_node as Likeness, stem, declared_at] {
        link_alike(sides, &mut partners, linked, likeness, true);
    }
    partners
}

/// Pairs the unmatched globals that have the same key, the first with the first and so on.
fn link_in_order(
    [before, after]: &[Signatures; 2],
    partners: &mut Partners<GlobalId>,
    key: fn(&Signatures, GlobalId) -> u64,
) {
    let key = |side, global| (key(side, global), sort(side, global));
    let mut by_key = HashMap::<_, VecDeque<GlobalId>>::default();
    for global in before.version.module.globals().filter(|&global| partners.image(global).is_none()) {
        by_key.entry(key(before, global)).or_default().push_back(global);
    }
    for global in after.version.module.globals() {
        if partners.origin(global).is_none()
            && let Some(origin) = by_key.get_mut(&key(after, global)).and_then(VecDeque::pop_front)
        {
            partners.link(origin, global);
        }
    }
}

/// Named metadata is matched by name alone.
pub(crate) fn named_partners(before: &Version, after: &Version) -> Partners<NamedId> {
    let mut named = Partners::default();
    let by_name: HashMap<_, _> = before.named().map(|id| (before.name(Entity::Named(id)), id)).collect();
    for id in after.named() {
        by_name.get(after.name(Entity::Named(id))).inspect(|&&origin| named.link(origin, id));
    }
    named
}

/// Gives each global that has no origin the global of the input that it resembles, if there is exactly one.
fn link_alike(
    sides: &[Signatures; 2],
    partners: &mut Partners<GlobalId>,
    linked: &EntitySet<GlobalId>,
    likeness: Likeness,
    cloned: bool,
) {
    let [before, after] = sides;
    let is_defined = |side: &Signatures, global| !side.version.ctx.globals[global].is_declaration();
    let new = after.version.module.globals();
    let new: Vec<_> = new
        .filter(|&global| {
            partners.origin(global).is_none() && is_defined(after, global) && !linked.contains(global)
        })
        .collect();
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
        let origin = origin.filter(|&origin| !is_part_of(sides, origin, global));
        if let Some(origin) = origin.filter(|&origin| cloned || partners.image(origin).is_none()) {
            partners.link(origin, global);
        }
    }
}

fn name<'a>(side: &Signatures<'a>, global: GlobalId) -> &'a [u8] {
    side.version.name(Entity::Global(global))
}

fn sort(side: &Signatures, global: GlobalId) -> u64 {
    hash(std::mem::discriminant(&side.version.ctx.globals[global].definition))
}

fn debug_node(side: &Signatures, global: GlobalId) -> Option<u64> {
    Some(side.deep[side.version.ctx.globals[global].attachment(AttachKind::DBG)?])
}

/// The source name and line, which stay the same when the linkage name changes.
fn declared_at(side: &Signatures, global: GlobalId) -> Option<u64> {
    let ctx = &side.version.ctx;
    let subprogram = ctx.subprogram(global)?;
    Some(hash([Key::Name, Key::Line].map(|key| content::value(ctx, ctx.meta.get(subprogram, key)))))
}

/// Whether a global is an outlined part of another. Such a part is named after its source, but has other
/// code, and begins on another line or has no scope.
fn is_part_of([before, after]: &[Signatures; 2], source: GlobalId, function: GlobalId) -> bool {
    let [old, new] = [(before, source), (after, function)].map(|(side, global)| {
        let ctx = &side.version.ctx;
        let subprogram = ctx.subprogram(global)?;
        let place = (ctx.meta.number(subprogram, Key::Line), ctx.meta.get(subprogram, Key::Scope).is_null());
        Some((place, ctx.globals[global].body()?.insts.len()))
    });
    old.zip(new).is_some_and(|(old, new)| old.0 != new.0 && old.1 != new.1)
}

fn code(side: &Signatures, global: GlobalId) -> Option<u64> {
    let ctx = &side.version.ctx;
    let body = ctx.globals[global].body()?;
    Some(hash_all((), body.walk().map(|inst| content::instruction(ctx, body, inst))))
}

/// The name up to a suffix such as `.1` or `.specialized.2`. Private names such as `.str.1` have none.
fn stem(side: &Signatures, global: GlobalId) -> Option<u64> {
    let stem = name(side, global).split(|&byte| byte == b'.').next()?;
    (!stem.is_empty()).then(|| hash(stem))
}
