//! Names what was done to the program, such as inlining or unrolling. A transformation is named only if the
//! two modules allow no other explanation, so one that left no trace is not reported.

mod merging;
mod unrolling;

use foldhash::{HashMap, HashSet};

use super::diff::{Diff, Entity, Item, RootChange, Side};
use super::matching::{Instance, Positions};
use crate::hashing::{IndexMap, grouped};
use crate::ir::{COMPILE_UNITS, GlobalId, Key, MdId};

/// A transformation of one root, which the variants call "it".
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Transformation {
    /// A subprogram of the result was inlined into it, at these call sites.
    Inlined { callee: MdId, sites: Vec<MdId> },
    /// It is a part of this function of the input.
    Extracted { source: GlobalId },
    /// It is a copy of this function of the input.
    Cloned { origin: GlobalId },
    /// Its loop that starts at `start`, a location of the input, now has `copies` copies of its body, if that
    /// number is known.
    Unrolled { start: MdId, copies: Option<u32> },
    /// This function of the result does its work now.
    Merged { into: GlobalId },
    /// It is `llvm.dbg.cu`, and has gained this unit, with this number of functions.
    Linked { unit: MdId, functions: u32 },
}

/// In the order in which a verdict names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum TransformationKind {
    Linked,
    Merged,
    Cloned,
    Extracted,
    Inlined,
    Unrolled,
}

impl Transformation {
    pub fn kind(&self) -> TransformationKind {
        match self {
            Self::Inlined { .. } => TransformationKind::Inlined,
            Self::Extracted { .. } => TransformationKind::Extracted,
            Self::Cloned { .. } => TransformationKind::Cloned,
            Self::Unrolled { .. } => TransformationKind::Unrolled,
            Self::Merged { .. } => TransformationKind::Merged,
            Self::Linked { .. } => TransformationKind::Linked,
        }
    }
}

/// What it takes to name the transformations of one root after another.
pub(super) struct Namer<'a> {
    diff: &'a Diff,
    positions: [Positions<'a>; 2],
    /// Maps each merged function of the input to the function that it was merged into.
    merges: HashMap<Entity, GlobalId>,
    merge_targets: HashSet<GlobalId>,
    linked: IndexMap<MdId, u32>,
}

impl<'a> Namer<'a> {
    pub fn new(diff: &'a Diff) -> Self {
        let mut positions = [&diff.before, &diff.after].map(|version| Positions::new(&version.ctx));
        let merges = merging::merges(diff, &mut positions);
        let merge_targets = merges.values().copied().collect();
        Self { diff, positions, merges, merge_targets, linked: diff.linked_units() }
    }

    pub fn has_linked(&self) -> bool {
        !self.linked.is_empty()
    }

    /// Whether a root is a function that came with a linked unit.
    pub fn is_linked(&self, root: Item) -> bool {
        let (Side::Result, Entity::Global(function)) = (root.side, root.entity) else { return false };
        self.diff.unit_of(function).is_some_and(|unit| self.linked.contains_key(&unit))
    }

    pub fn of(&mut self, change: &RootChange) -> Vec<Transformation> {
        let (diff, root) = (self.diff, change.root);
        let origin = diff.both(root)[0].filter(|_| diff.twin(root).is_none());
        match (root.side, root.entity) {
            _ if let Some(&into) = origin.and_then(|origin| self.merges.get(&origin)) => {
                vec![Transformation::Merged { into }]
            }
            (Side::Result, Entity::Named(_)) if diff.after.name(root.entity) == COMPILE_UNITS.as_bytes() => {
                self.linked
                    .iter()
                    .map(|(&unit, &functions)| Transformation::Linked { unit, functions })
                    .collect()
            }
            (Side::Result, Entity::Global(function)) if !self.is_linked(root) => {
                let making = diff.extraction(function).or_else(|| diff.cloning(function));
                let mut all = Vec::from_iter(making.filter(|_| !self.merge_targets.contains(&function)));
                all.extend(diff.inlined_into(function));
                if change.added > 0 {
                    all.extend(unrolling::unrolled(diff, function, &mut self.positions));
                }
                all
            }
            _ => Vec::new(),
        }
    }
}

impl Diff {
    /// Each transformation with its root, sorted by kind. Within a kind, the user's own functions come first.
    pub(crate) fn transformations(&self) -> Vec<(Item, &Transformation)> {
        let all = self
            .roots
            .iter()
            .flat_map(|change| change.transformations.iter().map(|each| (change.root, each)));
        let mut all: Vec<_> = all.collect();
        all.sort_by_cached_key(|&(root, transformation)| (transformation.kind(), !self.is_own(root)));
        all
    }

    fn inlined_into(&self, function: GlobalId) -> impl Iterator<Item = Transformation> {
        let instances = self.inlinings.get(&function).into_iter().flat_map(|inlining| &inlining.instances);
        grouped(instances, |instance| instance.callee).into_iter().map(|(callee, instances)| {
            Transformation::Inlined {
                callee,
                sites: instances.iter().map(|&&Instance { site, .. }| site).collect(),
            }
        })
    }

    /// A few lines and columns can agree by chance, so most of the new function must have moved there.
    fn extraction(&self, function: GlobalId) -> Option<Transformation> {
        let (extraction, body) =
            (self.extractions[function].as_ref()?, self.after.ctx.globals[function].body()?);
        // The extractor gives its own branches a line too.
        let has_line = |&inst: &_| {
            !body.insts[inst].opcode.is_terminator()
                && body.insts[inst]
                    .location
                    .as_node()
                    .is_some_and(|at| self.after.ctx.meta.number(at, Key::Line) != 0)
        };
        let moved = extraction.moved.iter().map(|pair| pair.1).filter(has_line).count();
        (2 * moved > body.walk().filter(has_line).count())
            .then_some(Transformation::Extracted { source: extraction.source })
    }

    /// A similar name is no proof of cloning: the subprogram must be a version of the other's, or the code
    /// must be the same.
    pub(super) fn cloning(&self, function: GlobalId) -> Option<Transformation> {
        let origin = self.globals.origin(function).filter(|_| self.globals.is_extra(function))?;
        let ([before, after], (left, right)) =
            (self.bodies(function)?, (&*self.before.ctx, &*self.after.ctx));
        let is_copy = match left.subprogram(origin).zip(right.subprogram(function)) {
            Some((old, new)) => {
                let is_named_after = self
                    .after
                    .name(Entity::Global(function))
                    .starts_with(self.before.name(Entity::Global(origin)));
                self.nodes.origin(new) == Some(old)
                    && left.meta.number(old, Key::Line) == right.meta.number(new, Key::Line)
                    && (is_named_after || Positions::new(left).names(old) == Positions::new(right).names(new))
            }
            None => merging::shape(left, before) == merging::shape(right, after),
        };
        is_copy.then_some(Transformation::Cloned { origin })
    }

    fn unit_of(&self, function: GlobalId) -> Option<MdId> {
        self.after.ctx.meta.child(self.after.ctx.subprogram(function)?, Key::Unit)
    }

    /// The units that were linked in, with how many new definitions of functions each has.
    fn linked_units(&self) -> IndexMap<MdId, u32> {
        // For each unit, its functions that the input lacks and those that it defines.
        let mut units: IndexMap<MdId, [u32; 2]> =
            self.linked.units.iter().map(|&unit| (unit, [0; 2])).collect();
        for function in self.linked.globals.iter() {
            if let Some(counts) = self.unit_of(function).and_then(|unit| units.get_mut(&unit)) {
                counts[usize::from(self.bodies(function).is_some())] += 1;
            }
        }
        // A unit that describes only functions that were already there has been synthesised, as by debugify.
        let had_units = !self.before.module.named(&self.before.ctx, COMPILE_UNITS).is_empty();
        units.retain(|&unit, &mut [gained, kept]| {
            self.nodes.origin(unit).is_none() && (gained > 0 || kept == 0 && had_units)
        });
        units.into_iter().map(|(unit, [gained, _])| (unit, gained)).collect()
    }
}
