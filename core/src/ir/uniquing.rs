//! Uniquing: there is one uniqued node for each kind and row of slots.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};

use super::body::Stretch;
use super::metadata::Node;
use super::{Key, Kind, Md, MdId, Metadata};

/// The nodes that turned out to equal another, and so must no longer be referred to.
#[derive(Default)]
pub(crate) struct Merges(SecondaryMap<MdId, PackedOption<MdId>>);

impl Merges {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn insert(&mut self, node: MdId, survivor: MdId) {
        self.0[node] = survivor.into();
    }

    pub(crate) fn survivor(&self, mut node: MdId) -> MdId {
        while let Some(next) = self.0[node].expand() {
            node = next;
        }
        node
    }

    pub(crate) fn apply(&self, md: Md) -> Md {
        md.as_node().map_or(md, |node| self.survivor(node).into())
    }
}

impl Metadata {
    /// The uniqued node with these slots.
    pub(crate) fn intern(&mut self, kind: Kind, slots: &[Md]) -> MdId {
        let hash = self.hash(kind, slots);
        self.find(hash, kind, slots).unwrap_or_else(|| {
            let slots = Stretch::append(&mut self.pool, slots);
            let node = self.nodes.push(Node { kind, distinct: false, slots });
            self.uniqued.insert(hash, node.index());
            node
        })
    }

    /// Takes a node out of uniquing, so that it can be changed in place.
    pub(crate) fn make_distinct(&mut self, node: MdId) {
        if !std::mem::replace(&mut self.nodes[node].distinct, true) {
            self.uniqued.remove(self.hash(self.kind(node), self.slots(node)), node.index());
        }
    }

    /// Changes one field in place. The node is distinct afterwards.
    pub(crate) fn set(&mut self, node: MdId, key: Key, value: Md) {
        if let Some(slot) = self.kind(node).slot(key) {
            self.make_distinct(node);
            self.set_slot(node, slot, value);
        }
    }

    /// Enters a uniqued node that was [defined](Self::define), or finds the one that it equals.
    pub(crate) fn enter(&mut self, node: MdId) -> MdId {
        let (kind, slots) = (self.kind(node), self.slots(node));
        let hash = self.hash(kind, slots);
        self.find(hash, kind, slots).unwrap_or_else(|| {
            self.uniqued.insert(hash, node.index());
            node
        })
    }

    /// Uniques all nodes from index `first` on, which were defined in any order and with cycles.
    /// As in LLVM, nodes merge when their operands are the *same*, so two cycles of one shape stay
    /// apart, and a node that is its own operand becomes distinct. `merges` are made in any case.
    pub(crate) fn unique_from(&mut self, first: usize, mut merges: Merges) -> Merges {
        let all = || (first..self.count()).map(MdId::new);
        let mut queue: VecDeque<MdId> = all().filter(|&node| !self.is_distinct(node)).collect();
        // A clone can make as many again.
        self.uniqued.reserve(2 * queue.len());
        // Compilers print no repeats, so who uses a node is worked out only once one is met.
        let mut revisit = (!merges.is_empty()).then(|| Revisit::new(self, first, &queue, &merges));
        while let Some(node) = queue.pop_front().or_else(|| self.withdraw_next(revisit.as_mut()?)) {
            if let Some(revisit) = &mut revisit {
                revisit.queued[node] = false;
                self.redirect(node, &merges);
            }
            if self.operands(node).contains(&node.into()) {
                self.nodes[node].distinct = true;
                continue;
            }
            let equal = self.enter(node);
            if equal != node {
                let revisit = revisit.get_or_insert_with(|| Revisit::new(self, first, &queue, &merges));
                merges.insert(node, equal);
                let is_live = |user: MdId| !self.is_distinct(user) && merges.survivor(user) == user;
                for user in revisit.hand_over(node, equal) {
                    if is_live(user) && !std::mem::replace(&mut revisit.queued[user], true) {
                        revisit.again.push(Reverse((self.slots(user).len(), user)));
                    }
                }
            }
        }
        if !merges.is_empty() {
            (first..self.count()).for_each(|index| self.redirect(MdId::new(index), &merges));
        }
        merges
    }

    /// The next node to revisit. It leaves the table, since its operands are about to change.
    fn withdraw_next(&mut self, revisit: &mut Revisit) -> Option<MdId> {
        let Reverse((_, node)) = revisit.again.pop()?;
        self.uniqued.remove(self.hash(self.kind(node), self.slots(node)), node.index());
        Some(node)
    }

    fn redirect(&mut self, node: MdId, merges: &Merges) {
        for slot in &mut self.pool[self.nodes[node].slots.range()] {
            *slot = merges.apply(*slot);
        }
    }

    #[inline]
    fn hash(&self, kind: Kind, slots: &[Md]) -> u32 {
        self.uniqued.hash((kind as u8, bytemuck::cast_slice::<Md, u8>(kind.compared(slots))))
    }

    fn find(&self, hash: u32, kind: Kind, slots: &[Md]) -> Option<MdId> {
        let is_it = |node| self.kind(node) == kind && kind.compared(self.slots(node)) == kind.compared(slots);
        self.uniqued.find(hash, |index| is_it(MdId::new(index))).map(MdId::new)
    }
}

/// The state for revisiting the users of a node that has been merged with another.
struct Revisit {
    /// The users of each node, as a linked list: one more than the index of the first entry.
    first_use: SecondaryMap<MdId, u32>,
    /// A user, and the link to the next.
    uses: Vec<(MdId, u32)>,
    /// Not a set, which searches for its new greatest member at a removal.
    queued: SecondaryMap<MdId, bool>,
    /// The shortest first, so that a long list waits until its members have settled.
    again: BinaryHeap<Reverse<(usize, MdId)>>,
}

impl Revisit {
    fn new(meta: &Metadata, first: usize, queue: &VecDeque<MdId>, merges: &Merges) -> Self {
        let (mut first_use, mut uses) = (SecondaryMap::new(), Vec::new());
        first_use.resize(meta.count());
        for user in (first..meta.count()).map(MdId::new).filter(|&node| !meta.is_distinct(node)) {
            for child in meta
                .children(user)
                .map(|child| merges.survivor(child))
                .filter(|&child| !meta.is_distinct(child))
            {
                let link = uses.len() as u32 + 1;
                uses.push((user, std::mem::replace(&mut first_use[child], link)));
            }
        }
        let mut queued = SecondaryMap::with_capacity(meta.count());
        queue.iter().for_each(|&node| queued[node] = true);
        Self { first_use, uses, queued, again: BinaryHeap::new() }
    }

    /// Makes the users of `node` those of `survivor`, and gives them.
    fn hand_over(&mut self, node: MdId, survivor: MdId) -> Vec<MdId> {
        let (mut users, mut link) = (Vec::new(), std::mem::take(&mut self.first_use[node]));
        while let Some((user, next)) = link.checked_sub(1).map(|index| &mut self.uses[index as usize]) {
            users.push(*user);
            link = std::mem::replace(next, std::mem::replace(&mut self.first_use[survivor], link));
        }
        users
    }
}
