//! Matches metadata nodes. Two nodes in the same field of two partners are a *proposal*, and accepting a
//! proposal proposes the nodes' operands in turn. So identical nodes are told apart by their users. Surer
//! proposals go first, and each node is accepted once, so the walk ends on cycles.

use std::collections::VecDeque;

use cranelift_entity::EntitySet;
use foldhash::HashMap;

use super::references::{self, Zipper};
use super::sequence::align;
use super::{Entity, Matching, Partners, SIDES, Signatures, content};
use crate::analysis::diff::Side;
use crate::hashing::hash;
use crate::ir::{Body, GlobalId, InstId, Key, Kind, Md, MdId};

type Pair = (MdId, MdId);

/// How alike the nodes of a proposal are, the surest first.
#[derive(Clone, Copy)]
enum Likeness {
    /// They are equal, and so is everything that they reach.
    Deep,
    /// Their own fields are equal.
    Own,
    /// They have the same kind, and neither has a better match in sight.
    Kind,
    Doubtful,
}

/// How the subprograms and blocks around some code relate to those that it had in the input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scopes {
    Copied,
    New,
}

pub(crate) fn partners(roots: &Matching, sides: &[Signatures; 2]) -> Partners<MdId> {
    let (partners, proposals, rivals, elsewhere) = Default::default();
    let mut matcher = Matcher {
        sides,
        reserved: &roots.inlined_locations,
        linked: &roots.linked.nodes,
        partners,
        proposals,
        rivals,
        elsewhere,
    };
    let (clones, kept): (Vec<_>, Vec<_>) = sides[1]
        .version
        .roots()
        .partition(|&root| matches!(root, Entity::Global(global) if roots.globals.is_extra(global)));
    // The node that a root holds directly becomes the image, even if its instructions reach another version.
    kept.iter().for_each(|&root| held(roots, sides, root).into_iter().for_each(|pair| matcher.propose(pair)));
    matcher.accept(Likeness::Deep);
    for root in kept {
        if let Entity::Global(function) = root {
            used(roots, sides, function, |pair| matcher.propose(pair));
            matcher.accept(Likeness::Deep);
        }
    }
    matcher.look_elsewhere();
    matcher.pair_across(|before, after| before == 1 && after == 1);
    matcher.accept(Likeness::Kind);
    matcher.pair_across(|_, _| true);
    matcher.accept(Likeness::Doubtful);

    let mut in_clones = Vec::new();
    for &root in &clones {
        if let Entity::Global(function) = root {
            used(roots, sides, function, |pair| in_clones.push(pair));
        }
    }
    in_clones.extend(clones.into_iter().flat_map(|root| held(roots, sides, root)));
    matcher.link_versions(in_clones, Scopes::Copied);
    matcher.link_versions(extracted(roots, sides), Scopes::New);
    matcher.link_rivals();
    matcher.partners
}

/// Pairs of nodes in the same attachment or position of a root of the result and of its origin.
fn held(roots: &Matching, sides: &[Signatures; 2], root: Entity) -> Vec<Pair> {
    let origin = match root {
        Entity::Global(global) => roots.globals.origin(global).map(Entity::Global),
        Entity::Named(named) => roots.named.origin(named).map(Entity::Named),
        Entity::Node(_) => None,
    };
    let Some(origin) = origin else { return Vec::new() };
    let lists = [references::own(sides[0].version, origin), references::own(sides[1].version, root)];
    if let Entity::Named(_) = root {
        let [before, after] =
            lists.map(|list| list.into_iter().map(|(_, node)| node.into()).collect::<Vec<Md>>());
        return members(sides, [&before, &after]);
    }
    let [before, after] = lists;
    Zipper::default().zip(before, after).filter_map(|(_, before, after)| before.zip(after)).collect()
}

/// Pairs of nodes in the same places of a function's instructions and of their origins.
fn used(roots: &Matching, sides: &[Signatures; 2], function: GlobalId, each: impl FnMut(Pair)) {
    if let Some((origin, code)) = roots.globals.origin(function).zip(roots.code[function].as_ref()) {
        let insts = sides[1].version.ctx.globals[function].body().into_iter().flat_map(Body::walk);
        let pairs = insts.filter_map(|inst| Some((code.insts.origin(inst)?, inst)));
        used_by(sides, [origin, function], pairs, each);
    }
}

/// Like [`used`], for all instructions that moved to an extracted function.
fn extracted(roots: &Matching, sides: &[Signatures; 2]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (function, extraction) in roots.extractions.iter().filter_map(|(id, each)| Some((id, each.as_ref()?)))
    {
        used_by(sides, [extraction.source, function], extraction.moved.iter().copied(), |pair| {
            pairs.push(pair)
        });
    }
    pairs
}

fn used_by(
    sides: &[Signatures; 2],
    functions: [GlobalId; 2],
    insts: impl Iterator<Item = (InstId, InstId)>,
    mut each: impl FnMut(Pair),
) {
    let [left, right] = sides.each_ref().map(|side| &*side.version.ctx);
    let Some((before, after)) = left.globals[functions[0]].body().zip(right.globals[functions[1]].body())
    else {
        return;
    };
    let mut zipper = Zipper::default();
    for (origin, inst) in insts {
        let places = zipper.zip(
            references::of_instruction(left, before, origin),
            references::of_instruction(right, after, inst),
        );
        places.filter_map(|(_, before, after)| before.zip(after)).for_each(&mut each);
    }
}

/// The nodes in the same places of two rows of slots, which may differ in length.
fn members(sides: &[Signatures; 2], rows: [&[Md]; 2]) -> Vec<Pair> {
    let nodes = |(before, after): (usize, usize)| rows[0][before].as_node().zip(rows[1][after].as_node());
    if rows[0].len() == rows[1].len() {
        return (0..rows[0].len()).filter_map(|index| nodes((index, index))).collect();
    }
    let node = |side: Side, index: usize| rows[side as usize][index].as_node();
    let deep = |side: Side, index| Some(sides[side as usize].deep[node(side, index)?]);
    let own = |side: Side, index| Some(sides[side as usize].own[node(side, index)?]);
    let name =
        |side: Side, index| Some(hash(sides[side as usize].version.name(Entity::Node(node(side, index)?))));
    align(0..rows[0].len(), 0..rows[1].len(), &[&deep, &own, &name]).into_iter().filter_map(nodes).collect()
}

struct Matcher<'a> {
    sides: &'a [Signatures<'a>; 2],
    /// Nodes of the result whose origins are known. They are linked last, so that none becomes an image.
    reserved: &'a EntitySet<MdId>,
    /// Nodes of the result that another module brought, and that are therefore not copies.
    linked: &'a EntitySet<MdId>,
    partners: Partners<MdId>,
    /// One queue for each [`Likeness`].
    proposals: [VecDeque<Pair>; 4],
    /// Proposals of equal nodes, one of which already had another partner.
    rivals: Vec<Pair>,
    /// The nodes of each side that the first walk left unmatched, keyed by their deep hash.
    elsewhere: HashMap<u64, [Vec<MdId>; 2]>,
}

impl Matcher<'_> {
    fn propose(&mut self, pair @ (before, after): Pair) {
        let [left, right] = self.sides;
        let kind = left.version.ctx.meta.kind(before);
        if self.partners.image(before) == Some(after)
            || self.reserved.contains(after)
            || kind != right.version.ctx.meta.kind(after)
            || content::is_value(&left.version.ctx, before)
        {
            return;
        }
        let likeness = if left.deep[before] == right.deep[after] {
            Likeness::Deep
        } else if left.own[before] == right.own[after] {
            Likeness::Own
        } else {
            Likeness::Kind
        };
        self.proposals[likeness as usize].push_back(pair);
    }

    /// Accepts the proposals that are at least this sure.
    fn accept(&mut self, least: Likeness) {
        let [left, right] = self.sides;
        while let Some((queue, pair @ (before, after))) =
            (0..=least as usize).find_map(|queue| Some((queue, self.proposals[queue].pop_front()?)))
        {
            if !self.partners.are_free(before, after) {
                if self.partners.image(before) != Some(after) && left.own[before] == right.own[after] {
                    self.rivals.push(pair);
                }
            } else if queue == Likeness::Kind as usize && self.has_equal_elsewhere(pair) {
                self.proposals[Likeness::Doubtful as usize].push_back(pair);
            } else if queue <= Likeness::Own as usize || self.may_be_an_edit(pair) {
                self.partners.link(before, after);
                self.operands(pair).into_iter().for_each(|pair| self.propose(pair));
            }
        }
    }

    fn operands(&self, (before, after): Pair) -> Vec<Pair> {
        let [left, right] = self.sides;
        members(self.sides, [left.version.ctx.meta.slots(before), right.version.ctx.meta.slots(after)])
    }

    /// Whether one node of the pair can expect an equal partner elsewhere on the other side.
    fn has_equal_elsewhere(&self, (before, after): Pair) -> bool {
        let has = |side: usize, node| {
            let free = self.elsewhere.get(&self.sides[side].deep[node]);
            free.is_some_and(|free| free[1 - side].len() >= free[side].len().max(1))
        };
        has(0, before) || has(1, after)
    }

    /// Whether one node can be an edit of the other. It cannot if both its name and its line differ.
    fn may_be_an_edit(&self, (before, after): Pair) -> bool {
        let [left, right] = self.sides.each_ref().map(|side| &*side.version.ctx);
        let keeps = |key| {
            content::value(left, left.meta.get(before, key))
                == content::value(right, right.meta.get(after, key))
        };
        keeps(Key::Name) || keeps(Key::Line)
    }

    fn free(&self, side: usize) -> Vec<MdId> {
        self.sides[side]
            .version
            .nodes()
            .filter(|&node| self.partners.partner(SIDES[side], node).is_none())
            .filter(|&node| side == 0 || !self.reserved.contains(node))
            .collect()
    }

    fn look_elsewhere(&mut self) {
        for side in 0..2 {
            for node in self.free(side) {
                self.elsewhere.entry(self.sides[side].deep[node]).or_default()[side].push(node);
            }
        }
    }

    /// Pairs equal nodes in order, wherever they stand, if `allows` accepts their counts on the two sides.
    fn pair_across(&mut self, allows: impl Fn(usize, usize) -> bool) {
        for after in self.free(1) {
            let Some([left, right]) = self.elsewhere.get_mut(&self.sides[1].deep[after]) else { continue };
            if self.partners.origin(after).is_none() && allows(left.len(), right.len()) {
                // The lists are used up from the front, which is at the end once they are reversed.
                if !right.is_empty() {
                    right.clear();
                    left.reverse();
                }
                if let Some(before) =
                    std::iter::from_fn(|| left.pop()).find(|&node| self.partners.image(node).is_none())
                {
                    self.propose((before, after));
                    self.accept(Likeness::Deep);
                }
            }
        }
    }

    /// Makes each unmatched node in `work`, last first, a version of the node that it is paired with there,
    /// and does the same for their operands.
    fn link_versions(&mut self, mut work: Vec<Pair>, scopes: Scopes) {
        let [left, right] = self.sides;

        while let Some(pair @ (before, after)) = work.pop() {
            let ctx = &right.version.ctx;
            let kind = ctx.meta.kind(after);
            let is_version = match scopes {
                _ if left.version.ctx.meta.kind(before) != kind => false,
                _ if self.linked.contains(after) || self.reserved.contains(after) => false,
                Scopes::New if kind.is_local_scope() => false,
                _ if left.own[before] == right.own[after] => true,
                // The subprogram of a cloned function often gets a name of its own.
                Scopes::Copied => kind == Kind::Subprogram && self.may_be_an_edit(pair),
                // An extracted parameter is a plain variable.
                Scopes::New => kind == Kind::LocalVariable,
            };
            if is_version && self.partners.origin(after).is_none() && !content::is_value(ctx, after) {
                self.partners.link(before, after);

                work.extend(self.operands(pair));
            }
        }
    }

    /// Finds origins for the unmatched nodes of the result: the node that stood in the same place, or an
    /// equal node that has enough content to be recognised.
    fn link_rivals(&mut self) {
        let [left, right] = self.sides;
        let mut rivals = std::mem::take(&mut self.rivals);
        let equal = rivals.iter().copied().filter(|&(before, after)| left.deep[before] == right.deep[after]);
        self.link_versions(equal.rev().collect(), Scopes::Copied);
        let is_anonymous =
            |node| matches!(right.version.ctx.meta.kind(node), Kind::Tuple | Kind::AssignId | Kind::Location);
        let mut free = self.free(1);
        free.retain(|&node| !is_anonymous(node));
        if !free.is_empty() {
            let known: HashMap<_, _> =
                left.version.nodes().map(|node| ((left.own[node], left.deep[node]), node)).collect();
            let equal = |node| Some((*known.get(&(right.own[node], right.deep[node]))?, node));
            self.link_versions(free.into_iter().rev().filter_map(equal).collect(), Scopes::Copied);
        }
        // A copy of code, as in an unrolled loop, gets new atom groups.
        let regrouped =
            self.free(1).into_iter().filter(|&node| right.version.ctx.meta.number(node, Key::AtomGroup) != 0);
        let mut originals = None;
        for after in regrouped.collect::<Vec<_>>() {
            let originals = originals.get_or_insert_with(|| {
                left.version.nodes().map(|node| (left.deep[node], node)).collect::<HashMap<_, _>>()
            });
            rivals.extend(originals.get(&right.deep[after]).map(|&before| (before, after)));
        }
        // Locations that differed only in their atom groups can have become one.
        for (before, after) in rivals {
            if self.partners.are_regrouped([left.version, right.version], before, after) {
                self.partners.link(before, after);
            }
        }
    }
}
