//! Decides which copies of a node are *duplicates*: further versions of a node that should exist only once,
//! such as a compile unit. Only the result and the origins of its nodes are used, so a clone and the printed
//! text of that clone get the same answer.

use cranelift_entity::EntitySet;
use foldhash::{HashMap, HashSet};

use super::{Diff, Entity};
use crate::analysis::matching::{content, references};
use crate::hashing::grouped;
use crate::ir::{Enclosing, Key, Kind, MdId};

impl Diff {
    /// The nodes of the result that are duplicates.
    pub(super) fn find_duplicates(&self) -> Vec<MdId> {
        let meta = &self.after.ctx.meta;
        let extra = self.after.nodes().filter(|&node| self.nodes.is_extra(node));
        let mut versions = grouped(extra, |&node| self.nodes.origin(node));
        if !versions.values().any(|extra| self.should_be_one(extra[0])) {
            return Vec::new();
        }
        let mut doubled = EntitySet::new();
        for (origin, nodes) in &mut versions {
            nodes.splice(..0, origin.and_then(|origin| self.nodes.image(origin)));
            doubled.extend(nodes.iter().copied());
        }
        let entitled = self.entitled(&doubled);
        let mut rivals: Vec<Vec<MdId>> =
            versions.into_values().filter(|nodes| self.should_be_one(nodes[0])).collect();
        rivals.iter_mut().for_each(|nodes| nodes.retain(|&node| !entitled.contains(node)));
        rivals.retain(|nodes| nodes.len() > 1);
        if !rivals.is_empty() && rivals.iter().all(|nodes| meta.kind(nodes[0]) != Kind::CompileUnit) {
            let in_sight = self.reached_without_odr_members(&doubled);
            rivals.iter_mut().for_each(|nodes| nodes.retain(|&node| in_sight.contains(node)));
        }
        rivals.into_iter().flat_map(|nodes| nodes.into_iter().skip(1)).collect()
    }

    /// Whether a second copy of this kind of node can be a fault. Call sites, loop IDs and assign IDs are
    /// meant to be copied, and most uniqued nodes are copied only because an operand was.
    fn should_be_one(&self, node: MdId) -> bool {
        let meta = &self.after.ctx.meta;
        match meta.kind(node) {
            Kind::CompositeType | Kind::GlobalVariable | Kind::LocalVariable | Kind::Label => true,
            kind => {
                meta.is_distinct(node)
                    && (kind == Kind::CompileUnit || kind.is_local_scope() || kind.is_type())
            }
        }
    }

    /// The copies that are justified: the subprogram of a new function, the nodes in its scope, and the
    /// uniqued nodes that refer to any of these.
    fn entitled(&self, doubled: &EntitySet<MdId>) -> EntitySet<MdId> {
        let (ctx, meta) = (&self.after.ctx, &self.after.ctx.meta);
        let mut dependants = HashMap::<MdId, Vec<MdId>>::default();
        for node in doubled.iter() {
            // However often its function is copied, a static variable has one place in memory.
            let scope = meta.child(node, Key::Scope).filter(|_| meta.kind(node) != Kind::GlobalVariable);
            let operands = meta.children(node).filter(|_| !meta.is_distinct(node));
            for reason in scope.into_iter().chain(operands).filter(|&reason| doubled.contains(reason)) {
                dependants.entry(reason).or_default().push(node);
            }
        }
        let is_new = |&function: &_| {
            self.globals.is_extra(function)
                || self.globals.origin(function).is_none_or(|origin| {
                    self.before.name(Entity::Global(origin)) != self.after.name(Entity::Global(function))
                })
        };
        let new_functions = self.after.module.functions.iter().copied().filter(is_new);
        let mut work: Vec<MdId> = new_functions.filter_map(|function| ctx.subprogram(function)).collect();
        // An extracted function has new lexical blocks, which have no origin in the input.
        let (subprograms, mut enclosing) = (HashSet::from_iter(work.iter().copied()), Enclosing::default());
        let lies_in_one = |&node: &MdId| {
            meta.kind(node) != Kind::GlobalVariable
                && enclosing.owner(meta, node).is_some_and(|owner| subprograms.contains(&owner))
        };
        work.extend(doubled.iter().filter(lies_in_one));
        let mut entitled = EntitySet::new();
        while let Some(node) = work.pop() {
            if entitled.insert(node) {
                work.extend(dependants.remove(&node).into_iter().flatten());
            }
        }
        entitled
    }

    /// The nodes that are reachable without passing a shared member of a type with an ODR identifier. LLVM
    /// uniques such a member by its name alone, so a clone that copies everything can still share it, and the
    /// types behind it. Their identifier makes those one type, so they do harm only if a compile unit is
    /// duplicated with them.
    fn reached_without_odr_members(&self, doubled: &EntitySet<MdId>) -> EntitySet<MdId> {
        let (ctx, meta) = (&self.after.ctx, &self.after.ctx.meta);
        let is_odr_type = |scope| !meta.is_distinct(scope) && !meta.get(scope, Key::Identifier).is_null();
        let is_shared_member = |node| {
            matches!(meta.kind(node), Kind::Subprogram | Kind::DerivedType)
                && !meta.is_distinct(node)
                && !doubled.contains(node)
                && meta.child(node, Key::Scope).is_some_and(is_odr_type)
        };
        let held = self.after.roots().flat_map(|root| references::all(&self.after, root));
        let (mut work, mut reached): (Vec<MdId>, _) =
            (held.map(|(_, node)| node).collect(), EntitySet::new());
        while let Some(node) = work.pop() {
            if !content::is_value(ctx, node) && reached.insert(node) && !is_shared_member(node) {
                work.extend(meta.children(node));
            }
        }
        reached
    }
}
