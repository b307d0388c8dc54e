//! The diff of two modules, the *input* and the *result*. The whole engine uses its terms.
//!
//! A *root* is a global value or named metadata. Two roots, nodes or instructions that correspond are
//! *partners*: the one in the input is the *origin*, and the one in the result is its *image*. If several in
//! the result have one origin, all are *versions* of it, and those other than the image are *extra*. A node's
//! [`Fate`] says what became of it.
//!
//! After a clone, the partners are known from its [lineage](Diff::of_clone). After a pass, or between two
//! texts, they are [matched by structure](Diff::by_structure). Everything else here reads only the partners,
//! so one graph, one alignment of lines and one report serve all three cases.

mod census;
mod duplicates;
mod focus;
mod item;
mod lineage;
mod locations;
mod moves;
mod odr;
mod relation;
mod structure;
mod usage;
mod version;

pub(crate) use item::{Entity, Item, NamedId, Site};
pub(crate) use item::{FATES, SIDES};
pub use item::{Fate, Side};
pub(crate) use locations::{LostLine, NoSubprogram};
pub(crate) use moves::Move;
pub(crate) use relation::Relation;
pub(crate) use usage::RootChange;
pub use version::Version;

use std::rc::Rc;

use cranelift_entity::{EntitySet, SecondaryMap};
use foldhash::HashMap;

use crate::analysis::matching::{Code, Extraction, Inlining, Linked, Partners, named_partners};
use crate::hashing::IndexMap;
use crate::ir::{GlobalId, InstId, Kind, MdId};

pub struct Diff {
    pub before: Rc<Version>,
    pub after: Rc<Version>,
    pub(crate) nodes: Partners<MdId>,
    pub(crate) globals: Partners<GlobalId>,
    named: Partners<NamedId>,
    /// The partners of each function's instructions, keyed by its id in the result. A cloned body keeps its
    /// ids, and has no entry.
    pub(crate) code: SecondaryMap<GlobalId, Option<Code>>,
    /// Keyed by the new function.
    pub(crate) extractions: SecondaryMap<GlobalId, Option<Extraction>>,
    pub(crate) linked: Linked,
    /// Keyed by the caller in the result.
    pub(crate) inlinings: IndexMap<GlobalId, Inlining>,
    /// The locations that inlining copied from a callee or a call.
    pub(crate) inlined_locations: EntitySet<MdId>,
    /// The instructions of a cloned block, each with its original.
    second_insts: HashMap<(GlobalId, InstId), InstId>,
    /// The fate of each node of the result.
    fates: SecondaryMap<MdId, Option<Fate>>,
    pub(crate) basis: Basis,
    focus: Option<focus::Focus>,
    /// The functions, variables and named metadata whose use of metadata differs.
    pub roots: Vec<RootChange>,
}

/// Where the partners come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Structure,
    Lineage,
    /// A clone of a part of the input. Whatever it did not clone does not count as removed.
    PartialLineage,
}

impl Diff {
    fn new(before: Rc<Version>, after: Rc<Version>, basis: Basis) -> Self {
        let named = named_partners(&before, &after);
        let (nodes, globals, code, extractions, second_insts, fates, roots) = Default::default();
        let (linked, inlinings, inlined_locations) = Default::default();
        Self {
            before,
            after,
            linked,
            inlinings,
            inlined_locations,
            nodes,
            globals,
            named,
            code,
            extractions,
            second_insts,
            fates,
            basis,
            focus: None,
            roots,
        }
    }

    pub(crate) fn version(&self, side: Side) -> &Version {
        match side {
            Side::Input => &self.before,
            Side::Result => &self.after,
        }
    }

    /// The origin of an item of the result, or the image of an item of the input.
    pub(crate) fn partner(&self, item: Item) -> Option<Entity> {
        match item.entity {
            Entity::Node(node) => self.nodes.partner(item.side, node).map(Entity::Node),
            Entity::Global(global) => self.globals.partner(item.side, global).map(Entity::Global),
            Entity::Named(named) => self.named.partner(item.side, named).map(Entity::Named),
        }
    }

    /// The item and its partner, the input's first.
    pub(crate) fn both(&self, item: Item) -> [Option<Entity>; 2] {
        match item.side {
            Side::Input => [Some(item.entity), self.partner(item)],
            Side::Result => [self.partner(item), Some(item.entity)],
        }
    }

    pub(crate) fn kind(&self, item: Item) -> Option<Kind> {
        Some(self.version(item.side).ctx.meta.kind(item.entity.as_node()?))
    }

    /// The item that represents both partners: the result's, if there is one.
    pub(crate) fn canonical(&self, item: Item) -> Item {
        match item.side {
            Side::Input => self.partner(item).map_or(item, |image| image.on(Side::Result)),
            Side::Result => item,
        }
    }

    /// For an extra version of something, the image of their common origin.
    pub(crate) fn twin(&self, item: Item) -> Option<Item> {
        let origin = self.partner(item).filter(|_| item.side == Side::Result)?;
        Some(self.canonical(origin.on(Side::Input))).filter(|&image| image != item)
    }

    /// The item, and then the extra versions that have the same origin.
    pub(crate) fn versions(&self, item: Item) -> impl Iterator<Item = Item> {
        let item = self.canonical(item);
        let things = self.after.roots().chain(self.after.nodes().map(Entity::Node));
        let twins =
            things.map(|entity| entity.on(Side::Result)).filter(move |&other| self.twin(other) == Some(item));
        std::iter::once(item).chain(twins)
    }

    /// `None` for a root that is on both sides, for a node that nothing refers to, and for whatever a partial
    /// clone did not clone.
    pub(crate) fn fate(&self, item: Item) -> Option<Fate> {
        let item = self.canonical(item);
        match (item.side, item.entity) {
            (Side::Input, Entity::Node(node)) if !self.before.reaches(node) => None,
            (Side::Input, _) => (self.basis != Basis::PartialLineage).then_some(Fate::Removed),
            (Side::Result, Entity::Node(node)) => self.fates[node],
            (Side::Result, _) if self.partner(item).is_none() => Some(Fate::Added),
            (Side::Result, _) => self.twin(item).map(|_| Fate::Copied),
        }
    }

    /// Each node once, with its fate: those of the result, and then those that were removed.
    pub(crate) fn node_fates(&self) -> impl Iterator<Item = (Item, Fate)> {
        let gone = self.before.nodes().filter(|&node| self.nodes.image(node).is_none());
        let kept = self.after.nodes().map(|node| Entity::Node(node).on(Side::Result));
        let items = kept.chain(gone.map(|node| Entity::Node(node).on(Side::Input)));
        items.filter(|&item| self.covers(item)).filter_map(|item| Some((item, self.fate(item)?)))
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        self.node_fates().for_each(|(_, fate)| counts.0[fate as usize] += 1);
        counts
    }

    /// Whether the metadata, or where it is used, differs at all.
    pub fn differs(&self) -> bool {
        !self.roots.is_empty() || self.node_fates().any(|(_, fate)| fate != Fate::Shared)
    }

    /// Pairs of a node of the input and a duplicate of it, in the order of the result.
    pub(crate) fn duplicates(&self) -> impl Iterator<Item = (MdId, MdId)> {
        let duplicates = self.after.nodes().filter(|&node| self.fates[node] == Some(Fate::Duplicated));
        duplicates
            .filter(|&node| self.covers(Entity::Node(node).on(Side::Result)))
            .filter_map(|node| Some((self.nodes.origin(node)?, node)))
    }

    fn mark_duplicates(&mut self) {
        for node in self.find_duplicates() {
            self.fates[node] = Some(Fate::Duplicated);
        }
    }

    /// The site of an instruction in a function that changed.
    pub(crate) fn site(&self, change: &RootChange, (side, inst): (Side, InstId)) -> Option<Site> {
        let Entity::Global(function) = self.both(change.root)[side as usize]? else { return None };
        Some(Site { side, function, inst })
    }

    /// The location that an instruction of a function of the result had in the input.
    pub(crate) fn lost_location(&self, change: &RootChange, lost: &LostLine) -> Option<Item> {
        let Entity::Global(function) = change.root.entity else { return None };
        let location = self.bodies(function)?[0].insts[lost.origin].location;
        Some(Entity::Node(location.as_node()?).on(Side::Input))
    }

    /// Whether a root is the user's own. Only a function of a library is not.
    pub(crate) fn is_own(&self, root: Item) -> bool {
        let ctx = &self.version(root.side).ctx;
        root.entity
            .as_global()
            .and_then(|function| ctx.subprogram(function))
            .is_none_or(|node| ctx.is_own(node))
    }

    /// The subprogram that the origin of a function of the result had.
    pub(crate) fn lost_subprogram(&self, change: &RootChange) -> Option<Item> {
        let Entity::Global(origin) = self.both(change.root)[0]? else { return None };
        Some(Entity::Node(self.before.ctx.subprogram(origin)?).on(Side::Input))
    }

    /// The origin of an instruction of the result, or the instruction that it is a second copy of.
    pub(crate) fn inst_model(&self, function: GlobalId, inst: InstId) -> Option<InstId> {
        self.inst_origin(function, inst).or_else(|| self.second_insts.get(&(function, inst)).copied())
    }

    /// The origin of an instruction in a function of the result.
    pub(crate) fn inst_origin(&self, function: GlobalId, inst: InstId) -> Option<InstId> {
        match &self.code[function] {
            Some(code) => code.insts.origin(inst),
            None => {
                let origin = self.before.ctx.globals[self.globals.origin(function)?].body()?;
                origin.insts.is_valid(inst).then_some(inst)
            }
        }
    }
}

/// How many nodes met each fate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u32; FATES.len()]);

impl Counts {
    pub fn of(self, fate: Fate) -> u32 {
        self.0[fate as usize]
    }

    /// The fates that occur, in the order of their declaration.
    pub fn occurring(self) -> Vec<(Fate, u32)> {
        let mut counts = FATES.map(|fate| (fate, self.of(fate))).to_vec();
        counts.retain(|&(_, count)| count > 0);
        counts.sort();
        counts
    }
}
