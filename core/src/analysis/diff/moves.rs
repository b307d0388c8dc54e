//! Tells whether an instruction was hoisted or sunk, as far as the instructions around it show.

use cranelift_entity::SecondaryMap;

use super::Side;
use super::locations::{LostLine, Pair};
use crate::ir::{BlockId, Body, InstId, Loops};

/// A move after which LLVM's rules for updating debug info have a pass drop or merge a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    Hoisted,
    HoistedFromLoop,
    Sunk,
    /// It does the work of several instructions.
    Merged,
}

/// The positions of instructions, in terms of the input's blocks.
pub(super) struct Moves<'a> {
    after: &'a Body,
    loops: [Loops; 2],
    blocks: [SecondaryMap<InstId, Option<BlockId>>; 2],
    /// For an instruction of the result, the input's blocks of its nearest neighbours before and after it
    /// that have kept their source location.
    neighbours: SecondaryMap<InstId, [Option<BlockId>; 2]>,
}

impl<'a> Moves<'a> {
    pub fn of(pair: &Pair<'a>) -> Self {
        let after = pair.bodies[1];
        let blocks = pair.bodies.map(|body| {
            let mut blocks = SecondaryMap::new();
            body.layout.iter().for_each(|&block| {
                body.blocks[block].insts.iter().for_each(|&inst| blocks[inst] = Some(block))
            });
            blocks
        });
        let anchor = |inst: InstId| {
            let origin =
                pair.code.insts.origin(inst).filter(|_| pair.contexts[1].debug_use(after, inst).is_none())?;
            let line = pair.line(Side::Result, inst);
            blocks[0][origin].filter(|_| line > Some(0) && line == pair.line(Side::Input, origin))
        };
        let mut neighbours = SecondaryMap::<InstId, [Option<BlockId>; 2]>::new();
        for insts in after.layout.iter().map(|&block| &after.blocks[block].insts) {
            let mut nearest = [None; 2];
            for (way, inst) in
                insts.iter().map(|&inst| (0, inst)).chain(insts.iter().rev().map(|&inst| (1, inst)))
            {
                neighbours[inst][way] = nearest[way];
                nearest[way] = anchor(inst).or(nearest[way]);
            }
        }
        Self { after, loops: pair.bodies.map(Loops::of), blocks, neighbours }
    }

    pub fn follows_as_before(&self, lost: &LostLine) -> bool {
        self.neighbours[lost.inst][0] == self.blocks[0][lost.origin]
    }

    pub fn of_line(&self, lost: &LostLine) -> Option<Move> {
        let (was, is) = (self.blocks[0][lost.origin]?, self.blocks[1][lost.inst]?);
        let [old, new] = &self.loops;
        let is_above = |upper, lower| upper != lower && old.dominators.dominates(upper, lower);
        let enters_loop = self.after.successors(is).any(|next| new.depth(next) > new.depth(is));
        let [earlier, later] = self.neighbours[lost.inst];
        let is_after_its_place = earlier.is_some_and(|earlier| old.dominators.dominates(was, earlier));
        match (earlier, later) {
            _ if new.depth(is) < old.depth(was) && enters_loop && !is_after_its_place => {
                Some(Move::HoistedFromLoop)
            }
            (_, Some(later)) if is_above(later, was) => Some(Move::Hoisted),
            // Its block was merged into the one above, so it now runs on both outcomes of that block's
            // branch.
            (Some(earlier), Some(later))
                if is_above(earlier, was) && !old.dominators.dominates(was, later) =>
            {
                Some(Move::Hoisted)
            }
            (None, Some(below)) | (Some(below), _) if is_above(was, below) => Some(Move::Sunk),
            _ => None,
        }
    }
}
