//! The natural loops of a function, and how they nest.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;

use super::{BlockId, Body, Dominators};

/// A loop is identified by its header.
pub(crate) struct Loops {
    pub dominators: Dominators,
    innermost: SecondaryMap<BlockId, Option<BlockId>>,
    /// These three are keyed by a loop's header.
    parents: SecondaryMap<BlockId, Option<BlockId>>,
    latches: SecondaryMap<BlockId, Option<BlockId>>,
    depths: SecondaryMap<BlockId, u32>,
}

impl Loops {
    /// Inner loops are found first, and each then stands for all its blocks, so no block is walked twice.
    pub fn of(body: &Body) -> Self {
        let dominators = Dominators::of(body);
        let (innermost, parents, latches, depths) = Default::default();
        let mut loops = Self { dominators, innermost, parents, latches, depths };
        let mut blocks = body.layout.clone();
        blocks.retain(|&block| loops.dominators.is_reachable(block));
        blocks.sort_by_key(|&block| Reverse(loops.dominators.place(block)));
        let mut absorbed = SecondaryMap::new();
        blocks.iter().for_each(|&header| loops.gather(header, &mut absorbed));
        for &header in blocks.iter().rev().filter(|&&header| loops.latches[header].is_some()) {
            loops.depths[header] = loops.parents[header].map_or(0, |parent| loops.depths[parent]) + 1;
        }
        loops
    }

    /// `absorbed` leads from a block to the header of the outermost loop around it that is known.
    fn gather(&mut self, header: BlockId, absorbed: &mut SecondaryMap<BlockId, Option<BlockId>>) {
        let dominators = &self.dominators;
        let reachable_before = |block| {
            dominators.predecessors(block).iter().copied().filter(|&from| dominators.is_reachable(from))
        };
        let mut work: Vec<BlockId> =
            reachable_before(header).filter(|&from| dominators.dominates(header, from)).collect();
        let Some(&latch) = work.last() else { return };
        (self.latches[header], self.innermost[header]) = (Some(latch), Some(header));
        while let Some(mut block) = work.pop() {
            while let Some(outer) = absorbed[block].replace(header).filter(|_| block != header) {
                block = outer;
            }
            absorbed[header] = None;
            if block != header {
                match self.innermost[block] {
                    Some(_) => self.parents[block] = Some(header),
                    None => self.innermost[block] = Some(header),
                }
                work.extend(reachable_before(block));
            }
        }
    }

    /// The innermost loop that holds a block.
    pub fn around(&self, block: BlockId) -> Option<BlockId> {
        self.innermost[block]
    }

    pub fn parent(&self, header: BlockId) -> Option<BlockId> {
        self.parents[header]
    }

    /// A block that jumps back to the header.
    pub fn latch(&self, header: BlockId) -> BlockId {
        self.latches[header].unwrap_or(header)
    }

    /// How many loops hold a block.
    pub fn depth(&self, block: BlockId) -> u32 {
        self.around(block).map_or(0, |header| self.depths[header])
    }
}
