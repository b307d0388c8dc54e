//! The mapper's walk over uniqued nodes, whose images depend on those of their operands.

use cranelift_entity::EntitySet;

use super::Mapper;
use crate::ir::dwarf::TAGS;
use crate::ir::{Key, Kind, Md, MdId};
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Decision, Via};

pub(super) struct Walk {
    /// The nodes that have been entered, and those on the way to the current one.
    entered: EntitySet<MdId>,
    path: Vec<Visit>,
    /// Nodes that were left before all their operands had images, since they reach a cycle.
    waiting: Vec<Visit>,
    /// The images of the slots of the node at hand.
    slots: Vec<Md>,
    compares_string_lengths: bool,
}

#[derive(Clone, Copy)]
struct Visit {
    node: MdId,
    via: Via,
    next_slot: u32,
    waits: bool,
}

impl Walk {
    pub(crate) fn new(behaviour: Behaviour) -> Self {
        Self {
            entered: EntitySet::new(),
            path: Vec::new(),
            waiting: Vec::new(),
            slots: Vec::new(),
            compares_string_lengths: behaviour.has(Fix::CompareStringLengths),
        }
    }
}

impl Mapper<'_> {
    /// Maps the uniqued nodes that `root` reaches through uniqued nodes, operands first.
    pub(crate) fn uniqued_graph(&mut self, root: MdId, via: Via) -> MdId {
        self.walk.entered.insert(root);
        let mut visit = Visit { node: root, via, next_slot: 0, waits: false };
        loop {
            let mut rest =
                self.ctx.meta.operands(visit.node)[visit.next_slot as usize..].iter().zip(visit.next_slot..);
            if let Some((operand, slot)) = rest.find_map(|(operand, slot)| Some((operand.as_node()?, slot))) {
                let via = Via::Slot { parent: visit.node, slot };
                visit.next_slot = slot + 1;
                match self.image_at_sight(operand, via) {
                    Some(_) => {}
                    None if self.walk.entered.insert(operand) => {
                        let next = Visit { node: operand, via, next_slot: 0, waits: false };
                        self.walk.path.push(std::mem::replace(&mut visit, next));
                    }
                    None => visit.waits = true,
                }
                continue;
            }
            if visit.waits {
                self.walk.waiting.push(visit);
            } else {
                self.rebuild(visit, None);
            }
            let Some(parent) = self.walk.path.pop() else { break };
            visit = Visit { waits: parent.waits || visit.waits, ..parent };
        }
        if !self.walk.waiting.is_empty() {
            self.cycles();
        }
        self.nodes[root].expand().unwrap_or(root)
    }

    /// Works out the images of a node's slots, and gives the first slot that changes. A node
    /// without an image yet counts as unchanged.
    #[inline]
    fn map_slots(&mut self, node: MdId) -> Option<u32> {
        self.walk.slots.clear();
        self.walk.slots.extend_from_slice(self.ctx.meta.slots(node));
        let mut first_change = None;
        for slot in (0..self.ctx.meta.operands(node).len()).rev() {
            let old = self.walk.slots[slot];
            let new = match old.as_node() {
                Some(operand) => self.nodes[operand].expand().map_or(old, Md::from),
                None => self.leaf(old),
            };
            if new != old {
                self.walk.slots[slot] = new;
                first_change = Some(slot as u32);
            }
        }
        first_change
    }

    /// Makes the image of a uniqued node. `blamed` is the slot to name as the reason, for cases where the
    /// first slot that changes could lead round a cycle.
    #[inline]
    fn rebuild(&mut self, Visit { node, via, .. }: Visit, blamed: Option<u32>) {
        match self.map_slots(node).map(|first| blamed.unwrap_or(first)) {
            None => self.settle(node, node, Decision::Unchanged, via),
            Some(slot) if self.keeps_its_key(node) => {
                self.settle(node, node, Decision::FoundAgain { slot }, via)
            }
            Some(slot) => {
                let image = self.ctx.meta.intern(self.ctx.meta.kind(node), &self.walk.slots);
                self.settle(node, image, Decision::Rebuilt { slot }, via)
            }
        };
    }

    /// Whether the fields by which LLVM uniques a node are unchanged, so that rebuilding it gives the
    /// original back. Some nodes are uniqued by only a few fields, chiefly the members of a type with an ODR
    /// identifier.
    #[inline]
    fn keeps_its_key(&self, node: MdId) -> bool {
        let meta = &self.ctx.meta;
        let kind = meta.kind(node);
        let stays = |key| kind.slot(key).is_none_or(|slot| self.walk.slots[slot] == meta.slots(node)[slot]);
        let is_odr_member = |name| {
            let has_identifier = |scope| !meta.get(scope, Key::Identifier).is_null();
            stays(Key::Scope)
                && !meta.get(node, name).is_null()
                && meta.child(node, Key::Scope).is_some_and(has_identifier)
        };
        match kind {
            Kind::Subprogram => is_odr_member(Key::LinkageName) && stays(Key::TemplateParams),
            Kind::DerivedType => {
                is_odr_member(Key::Name) && meta.number(node, Key::Tag) == const { TAGS.known("member") }
            }
            Kind::StringType => !self.walk.compares_string_lengths,
            _ => false,
        }
    }

    /// Maps the waiting nodes, which come operands first except where an edge closes a cycle.
    /// Such an edge gets an id in advance.
    fn cycles(&mut self) {
        let waiting = std::mem::take(&mut self.walk.waiting);
        let changes = self.spread_changes(&waiting);
        for (visit, _) in waiting.iter().zip(&changes).filter(|(_, change)| change.is_none()) {
            self.settle(visit.node, visit.node, Decision::Unchanged, visit.via);
        }
        for (visit, slot) in
            waiting.into_iter().zip(changes).filter_map(|(visit, change)| Some((visit, change?)))
        {
            for index in 0..self.ctx.meta.operands(visit.node).len() {
                let operand = self.ctx.meta.slots(visit.node)[index].as_node();
                if let Some(ahead) = operand.filter(|&node| self.nodes[node].is_none()) {
                    self.nodes[ahead] = self.ctx.meta.reserve().into();
                }
            }
            let Some(image) = self.nodes[visit.node].expand() else {
                self.rebuild(visit, Some(slot));
                continue;
            };
            self.map_slots(visit.node);
            self.ctx.meta.define(image, self.ctx.meta.kind(visit.node), false, &self.walk.slots);
            self.ctx.meta.enter(image);
            self.settle(visit.node, image, Decision::Rebuilt { slot }, visit.via);
        }
    }

    /// For each node that reaches a change, a slot that leads there. So a cycle is shared whole
    /// or copied whole.
    fn spread_changes(&mut self, waiting: &[Visit]) -> Vec<Option<u32>> {
        let mut changes: Vec<Option<u32>> = waiting.iter().map(|visit| self.map_slots(visit.node)).collect();
        let mut uses = Vec::new();
        for (user, visit) in waiting.iter().enumerate().filter(|&(user, _)| changes[user].is_none()) {
            let operands = self.ctx.meta.slots(visit.node).iter().zip(0_u32..);
            let operands = operands.filter_map(|(operand, slot)| Some((operand.as_node()?, user, slot)));
            uses.extend(operands.filter(|&(operand, ..)| self.nodes[operand].is_none()));
        }
        uses.sort();
        let mut changed: Vec<usize> = (0..waiting.len()).filter(|&index| changes[index].is_some()).collect();
        while let Some(operand) = changed.pop().map(|index| waiting[index].node) {
            let from = &uses[uses.partition_point(|edge| edge.0 < operand)..];
            for &(_, user, slot) in from.iter().take_while(|edge| edge.0 == operand) {
                if changes[user].is_none() {
                    changes[user] = Some(slot);
                    changed.push(user);
                }
            }
        }
        changes
    }
}
