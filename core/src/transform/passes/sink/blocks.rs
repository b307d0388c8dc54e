//! The facts about blocks that sinking needs, kept up to date so that no query has to scan a block.

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::effects::Effects;
use crate::ir::{BlockId, InstId, Opcode};
use crate::transform::passes::edit::{At, Editor};

#[derive(Default)]
pub(super) struct Blocks {
    /// The reachable blocks, in reverse post-order.
    pub(crate) order: Vec<BlockId>,
    reachable: EntitySet<BlockId>,
    facts: SecondaryMap<BlockId, Facts>,
    /// Rises along each block, once past its phis.
    ranks: SecondaryMap<InstId, i64>,
    lowest_rank: i64,
}

/// The lists may still hold instructions that have left the block.
#[derive(Clone, Default)]
struct Facts {
    first_predecessor: Option<BlockId>,
    has_other_predecessors: bool,
    /// The phis and the pad, which nothing can be put before.
    leaders: Vec<InstId>,
    writers: VecDeque<InstId>,
}

impl Blocks {
    pub(crate) fn of(editor: &Editor) -> Self {
        let mut blocks = Self::default();
        for block in editor.layout() {
            for successor in editor.successors(block) {
                let facts = &mut blocks.facts[successor];
                facts.has_other_predecessors |= *facts.first_predecessor.get_or_insert(block) != block;
            }
            for (inst, rank) in editor.insts(block).zip(0..) {
                blocks.ranks[inst] = rank;
                if editor.opcode(inst) == Opcode::Phi || editor.opcode(inst).is_pad() {
                    blocks.facts[block].leaders.push(inst);
                }
                if Effects::of(editor, inst).writes {
                    blocks.facts[block].writers.push_back(inst);
                }
            }
        }
        let mut path = Vec::new();
        let mut next = editor.layout().next();
        loop {
            if let Some(block) = next.filter(|&block| blocks.reachable.insert(block)) {
                path.push((block, editor.successors(block)));
            }
            let Some((block, successors)) = path.last_mut() else { break };
            next = successors.next();
            if next.is_none() {
                blocks.order.push(*block);
                path.pop();
            }
        }
        blocks.order.reverse();
        blocks
    }

    pub(crate) fn is_reachable(&self, block: BlockId) -> bool {
        self.reachable.contains(block)
    }

    pub(crate) fn only_predecessor(&self, block: BlockId) -> Option<BlockId> {
        self.facts[block].first_predecessor.filter(|_| !self.facts[block].has_other_predecessors)
    }

    pub(crate) fn rank(&self, inst: InstId) -> i64 {
        self.ranks[inst]
    }

    /// Whether something after `inst` in its block may write to memory.
    pub(crate) fn has_later_write(&mut self, editor: &Editor, block: BlockId, inst: InstId) -> bool {
        let writers = &mut self.facts[block].writers;
        while writers.pop_back_if(|writer| editor.block_of(*writer) != Some(block)).is_some() {}
        writers.back().is_some_and(|&writer| self.ranks[writer] > self.ranks[inst])
    }

    /// Moves an instruction to the first place in a block where it may stand.
    pub(crate) fn put_first(&mut self, editor: &mut Editor, inst: InstId, block: BlockId) {
        let Facts { leaders, writers, .. } = &mut self.facts[block];
        while leaders.pop_if(|leader| editor.block_of(*leader).is_none()).is_some() {}
        editor.put(inst, leaders.last().map_or(At::Start(block), |&leader| At::After(leader)));
        if Effects::of(editor, inst).writes {
            writers.push_front(inst);
        }
        self.lowest_rank -= 1;
        self.ranks[inst] = self.lowest_rank;
    }
}
