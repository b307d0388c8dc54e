//! Two hashes for each node: a shallow one of its own fields, and a deep one of everything that it reaches.
//!
//! The deep hash stops at nodes that have an identity, such as a subprogram with its name and line. That cuts
//! nearly every cycle in debug info, and keeps one edit from changing every hash.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{Version, content};
use crate::hashing::hash_all;
use crate::ir::{Context, Key, Kind, MdId};

pub(crate) struct Signatures<'a> {
    pub(crate) version: &'a Version,
    pub(crate) own: SecondaryMap<MdId, u64>,
    pub(crate) deep: SecondaryMap<MdId, u64>,
}

impl<'a> Signatures<'a> {
    pub(crate) fn of(version: &'a Version) -> Self {
        let ctx = &*version.ctx;
        let (mut own, mut deep) = (SecondaryMap::new(), SecondaryMap::new());
        let (mut entered, mut settled) = (EntitySet::new(), EntitySet::new());
        for node in version.nodes() {
            own[node] = content::node(ctx, node);
            deep[node] = own[node];
            if let Some(identity) = identity(ctx, node) {
                deep[node] = identity;
                entered.insert(node);
                settled.insert(node);
            }
        }
        // A node that reaches a cycle keeps its shallow hash, wherever the walk entered that cycle. A
        // reference to itself, as in a loop ID, does not count as a cycle. Of a variable's operands only the
        // scope counts, since it is still the same variable if its type changes.
        let children = |node| {
            let count = if ctx.meta.kind(node) == Kind::LocalVariable { 1 } else { usize::MAX };
            ctx.meta
                .children(node)
                .take(count)
                .filter(move |&child| child != node && !content::is_value(ctx, child))
        };
        let mut work: Vec<(MdId, bool)> = version.nodes().map(|node| (node, false)).collect();
        while let Some((node, is_leaving)) = work.pop() {
            if is_leaving && children(node).all(|child| settled.contains(child)) {
                deep[node] = hash_all(own[node], children(node).map(|child| deep[child]));
                settled.insert(node);
            } else if entered.insert(node) {
                work.push((node, true));
                work.extend(
                    children(node).filter(|&child| !entered.contains(child)).map(|child| (child, false)),
                );
            }
        }
        Self { version, own, deep }
    }
}

/// A hash that tells a unit, subprogram, composite type or global variable from the others of its kind.
fn identity(ctx: &Context, node: MdId) -> Option<u64> {
    let kind = ctx.meta.kind(node);
    let (holder, keys): (MdId, &[Key]) = match kind {
        Kind::CompileUnit => (ctx.meta.child(node, Key::File)?, &[Key::Filename, Key::Directory]),
        Kind::Subprogram | Kind::GlobalVariable => (node, &[Key::Name, Key::LinkageName, Key::Line]),
        Kind::CompositeType
            if ctx.meta.child(node, Key::BaseType).is_some()
                && ctx.meta.get(node, Key::Line).is_null()
                && ctx.meta.get(node, Key::Name).is_null() =>
        {
            // An array is told from others only by what it holds.
            return None;
        }
        Kind::CompositeType => (node, &[Key::Tag, Key::Name, Key::Identifier, Key::Line]),
        _ => return None,
    };
    let fields = keys.iter().map(|&key| content::value(ctx, ctx.meta.get(holder, key)));
    Some(hash_all((kind, ctx.meta.is_distinct(node)), fields))
}
