//! Recognises what another module brought when it was linked in. Each compile unit has types and static
//! functions of its own, so one that equals one of the input's is neither a clone nor a duplicate.

use cranelift_entity::EntitySet;
use foldhash::HashSet;

use super::{Entity, Signatures, Version, content, references};
use crate::hashing::IndexSet;
use crate::ir::{AttachKind, COMPILE_UNITS, Enclosing, GlobalId, Key, MdId};

/// The parts of the result that came from another module.
#[derive(Default)]
pub(crate) struct Linked {
    /// The units of other files that are listed in addition to all of the input's.
    pub units: IndexSet<MdId>,
    pub globals: EntitySet<GlobalId>,
    /// The nodes that only these units and globals lead to.
    pub nodes: EntitySet<MdId>,
}

impl Linked {
    pub(super) fn of(sides: &[Signatures; 2]) -> Self {
        let [old, new] =
            sides.each_ref().map(|side| side.version.module.named(&side.version.ctx, COMPILE_UNITS));
        let [had, has] = [(0, old), (1, new)]
            .map(|(side, units)| HashSet::from_iter(units.iter().map(|&unit| sides[side].deep[unit])));
        if !had.is_subset(&has) || had.len() == has.len() {
            return Self::default();
        }
        // A unit that the input only failed to list is not new.
        let known: HashSet<u64> = sides[0].version.nodes().map(|node| sides[0].deep[node]).collect();
        let units: IndexSet<MdId> =
            new.iter().copied().filter(|&unit| !known.contains(&sides[1].deep[unit])).collect();
        let (after, meta) = (sides[1].version, &sides[1].version.ctx.meta);
        let mut owned: HashSet<MdId> =
            units.iter().flat_map(|&unit| meta.list(unit, Key::Globals).chain([unit])).collect();
        owned.extend(
            after
                .nodes()
                .filter(|&node| meta.child(node, Key::Unit).is_some_and(|unit| units.contains(&unit))),
        );
        let is_owned = |&global: &GlobalId| {
            after.ctx.globals[global].attachment(AttachKind::DBG).is_some_and(|node| owned.contains(&node))
        };
        let mut linked = Self { units, ..Self::default() };
        linked.globals.extend(after.module.globals().filter(is_owned));
        let native = linked.reached_without(after, &owned);
        linked.nodes.extend(after.nodes().filter(|&node| !native.contains(node)));
        linked
    }

    /// The nodes that the other roots reach without passing a node that is `owned` or is in the scope of one.
    fn reached_without(&self, version: &Version, owned: &HashSet<MdId>) -> EntitySet<MdId> {
        let (ctx, mut enclosing, mut reached) = (&*version.ctx, Enclosing::default(), EntitySet::new());
        let roots = version
            .roots()
            .filter(|&root| !matches!(root, Entity::Global(global) if self.globals.contains(global)));
        let mut work: Vec<MdId> =
            roots.flat_map(|root| references::all(version, root)).map(|(_, node)| node).collect();
        while let Some(node) = work.pop() {
            let is_owned = owned.contains(&node)
                || enclosing.owner(&ctx.meta, node).is_some_and(|owner| owned.contains(&owner));
            if !is_owned && !content::is_value(ctx, node) && reached.insert(node) {
                work.extend(ctx.meta.children(node));
            }
        }
        reached
    }
}
