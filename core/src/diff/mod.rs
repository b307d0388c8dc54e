//! Two versions of a module, which thing of one is which thing of the other, and the fate of each.
//!
//! A clone knows its [lineage](Diff::of_clone). After a pass, or between two texts, partners are
//! [matched by structure](Diff::by_structure). Everything else here reads only the partners, so
//! one graph, one alignment of lines and one report serve them all.

mod census;
mod fault_stories;
mod faults;
mod fields;
mod graph;
mod lineage;
mod lines;
mod names;
pub mod report;
mod structure;
mod summary;
mod usage;
mod variables;
mod version;

pub use faults::{Fault, by_importance};
pub use graph::{Emphasis, Overlay};
pub use lines::{Layout, Site};
pub use usage::RootChange;
pub use variables::Loss;
pub use version::Version;

use std::rc::Rc;

use cranelift_entity::{SecondaryMap, entity_impl};

use crate::analysis::matching::{Code, Partners, named_partners};
use crate::ir::{GlobalId, InstId, MdId};
use crate::protocol::{Fate, Side};

pub struct Diff {
    pub before: Rc<Version>,
    pub after: Rc<Version>,
    nodes: Partners<MdId>,
    globals: Partners<GlobalId>,
    named: Partners<NamedId>,
    /// By the function's id in the result. A cloned body keeps its ids, and has no entry.
    code: SecondaryMap<GlobalId, Option<Code>>,
    /// Of the result's nodes.
    fates: SecondaryMap<MdId, Option<Fate>>,
    basis: Basis,
    /// The functions, variables and named metadata whose use of metadata differs.
    pub roots: Vec<RootChange>,
}

/// Where the partners come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    Structure,
    Lineage,
    /// A clone of some of the input. What it leaves behind is not lost.
    PartialLineage,
}

/// A position in a module's list of named metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedId(u32);
entity_impl!(NamedId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Node(MdId),
    Global(GlobalId),
    Named(NamedId),
}

/// A thing of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub side: Side,
    pub thing: Thing,
}

impl Thing {
    pub fn on(self, side: Side) -> Item {
        Item { side, thing: self }
    }

    pub fn as_node(self) -> Option<MdId> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }
}

pub(crate) const SIDES: [Side; 2] = [Side::Input, Side::Result];

/// The fates from the most telling to the least.
const FATES: [Fate; 6] =
    [Fate::Duplicated, Fate::Changed, Fate::Removed, Fate::Added, Fate::Copied, Fate::Shared];

impl Diff {
    fn new(before: Rc<Version>, after: Rc<Version>, basis: Basis) -> Self {
        let named = named_partners(&before, &after);
        let (nodes, globals, code, fates, roots) = Default::default();
        Self { before, after, nodes, globals, named, code, fates, basis, roots }
    }

    pub fn version(&self, side: Side) -> &Version {
        match side {
            Side::Input => &self.before,
            Side::Result => &self.after,
        }
    }

    /// What a thing of the result comes from, or what a thing of the input has become.
    pub fn partner(&self, item: Item) -> Option<Thing> {
        match item.thing {
            Thing::Node(node) => self.nodes.partner(item.side, node).map(Thing::Node),
            Thing::Global(global) => self.globals.partner(item.side, global).map(Thing::Global),
            Thing::Named(named) => self.named.partner(item.side, named).map(Thing::Named),
        }
    }

    /// The thing as the input has it and as the result has it.
    pub fn both(&self, item: Item) -> [Option<Thing>; 2] {
        match item.side {
            Side::Input => [Some(item.thing), self.partner(item)],
            Side::Result => [self.partner(item), Some(item.thing)],
        }
    }

    /// The item that stands for both partners: the result's, if there is one.
    pub fn canonical(&self, item: Item) -> Item {
        match item.side {
            Side::Input => self.partner(item).map_or(item, |image| image.on(Side::Result)),
            Side::Result => item,
        }
    }

    /// For an extra version, the image of the same origin.
    pub fn twin(&self, item: Item) -> Option<Item> {
        let origin = self.partner(item).filter(|_| item.side == Side::Result)?;
        Some(self.canonical(origin.on(Side::Input))).filter(|&image| image != item)
    }

    /// The item, and then the extra versions that are its twins.
    pub fn versions(&self, item: Item) -> impl Iterator<Item = Item> {
        let item = self.canonical(item);
        let things = self.after.roots().chain(self.after.nodes().map(Thing::Node));
        let twins =
            things.map(|thing| thing.on(Side::Result)).filter(move |&other| self.twin(other) == Some(item));
        std::iter::once(item).chain(twins)
    }

    /// Nothing for a root that is on both sides, for a node that nothing refers to, and for what
    /// a clone of a part leaves behind.
    pub fn fate(&self, item: Item) -> Option<Fate> {
        let item = self.canonical(item);
        match (item.side, item.thing) {
            (Side::Input, Thing::Node(node)) if !self.before.reaches(node) => None,
            (Side::Input, _) => (self.basis != Basis::PartialLineage).then_some(Fate::Removed),
            (Side::Result, Thing::Node(node)) => self.fates[node],
            (Side::Result, _) if self.partner(item).is_none() => Some(Fate::Added),
            (Side::Result, _) => self.twin(item).map(|_| Fate::Copied),
        }
    }

    /// Each node once: those of the result, then those that were removed.
    pub fn node_fates(&self) -> impl Iterator<Item = (Item, Fate)> {
        let gone = self.before.nodes().filter(|&node| self.nodes.image(node).is_none());
        let kept = self.after.nodes().map(|node| Thing::Node(node).on(Side::Result));
        let items = kept.chain(gone.map(|node| Thing::Node(node).on(Side::Input)));
        items.filter_map(|item| Some((item, self.fate(item)?)))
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

    /// The instruction that one in a function of the result comes from.
    pub fn inst_origin(&self, function: GlobalId, inst: InstId) -> Option<InstId> {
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
