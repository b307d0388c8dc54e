//! `instcombine-sink`: the part of InstCombine that moves an instruction down to the one block that
//! uses it. It also removes dead instructions, and folds the casts that would hide such a use.

mod blocks;
mod debug_users;
mod effects;
mod folds;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::Env;
use super::edit::Editor;
use super::salvage::Salvager;
use crate::ir::{AttrKind, BlockId, DataLayout, InstId, Module, Opcode, Value};
use crate::limits;
use crate::transform::release::Fix;
use crate::transform::trace::PassLimit;
use blocks::Blocks;
use effects::Effects;

pub(super) fn run(env: &mut Env, module: &Module) {
    let mut layout = DataLayout::of(env.ctx, module);
    for &function in &module.functions {
        if !env.ctx.function_has(function, AttrKind::OptimizeNone) {
            env.edit(function, |editor| Sinker::new(editor, &mut layout).run());
        }
    }
}

struct Sinker<'a, 'e> {
    editor: &'a mut Editor<'e>,
    salvager: Salvager<'a>,
    blocks: Blocks,
    work: Vec<InstId>,
    queued: EntitySet<InstId>,
    moves: SecondaryMap<InstId, u32>,
}

impl<'a, 'e> Sinker<'a, 'e> {
    fn new(editor: &'a mut Editor<'e>, layout: &'a mut DataLayout) -> Self {
        let (blocks, salvager) = (Blocks::of(editor), Salvager::new(editor, layout));
        Self {
            editor,
            salvager,
            blocks,
            work: Vec::new(),
            queued: EntitySet::new(),
            moves: SecondaryMap::new(),
        }
    }

    /// The order of work is LLVM's, since it decides the order in which sunk instructions land.
    fn run(mut self) {
        let insts: Vec<InstId> =
            self.blocks.order.iter().flat_map(|&block| self.editor.insts(block)).collect();
        let unused: Vec<bool> = insts.iter().map(|&inst| self.editor.uses.count(inst) == 0).collect();
        for (inst, was_unused) in insts.into_iter().zip(unused).rev() {
            match self.is_dead(inst) {
                true if was_unused => self.salvager.erase(self.editor, inst, Fix::KillUnsalvaged),
                true => self.salvager.erase(self.editor, inst, Fix::KillUnsalvagedOperands),
                false => self.queue(inst),
            }
        }
        while let Some(inst) = self.work.pop() {
            self.queued.remove(inst);
            if self.editor.block_of(inst).is_none() {
                continue;
            } else if self.is_dead(inst) {
                self.erase(inst);
                continue;
            }
            if let Some(target) = self.target(inst) {
                self.sink(inst, target);
                self.queue_operands(inst);
            }
            self.fold(inst);
        }
    }

    fn queue(&mut self, inst: InstId) {
        let is_reachable = self.editor.block_of(inst).is_some_and(|block| self.blocks.is_reachable(block));
        if is_reachable && self.queued.insert(inst) {
            self.work.push(inst);
        }
    }

    fn queue_operands(&mut self, inst: InstId) {
        for position in 0..self.editor.body.operands(inst).len() {
            if let Value::Local(operand) = self.editor.body.operands(inst)[position] {
                self.queue(operand);
            }
        }
    }

    fn erase(&mut self, inst: InstId) {
        self.queue_operands(inst);
        self.salvager.erase(self.editor, inst, Fix::KillUnsalvagedOperands);
    }

    fn is_dead(&self, inst: InstId) -> bool {
        let editor = &*self.editor;
        editor.uses.count(inst) == 0 && editor.block_of(inst).is_some() && !is_anchored(editor, inst) && {
            let Effects { writes, throws, may_not_return, .. } = Effects::of(editor, inst);
            !(writes || throws || (may_not_return && editor.has(Fix::KeepEndlessCalls)))
        }
    }

    /// The block that an instruction may move to.
    fn target(&mut self, inst: InstId) -> Option<BlockId> {
        let (source, target) = (self.editor.block_of(inst)?, self.using_block(inst)?);
        let follows_directly = self.blocks.only_predecessor(target) == Some(source);
        let is_exit = self.editor.successors(target).next().is_none();
        let is_open = target != source
            && self.blocks.is_reachable(target)
            && (follows_directly || (is_exit && self.editor.has(Fix::SinkIntoExits)))
            && self.editor.last(target).is_some_and(|last| self.editor.opcode(last) != Opcode::CatchSwitch);
        let stays = matches!(self.editor.opcode(inst), Opcode::Phi | Opcode::Alloca)
            || is_anchored(self.editor, inst);
        if !is_open || stays {
            return None;
        }
        let effects = Effects::of(self.editor, inst);
        let is_held = effects.throws
            || effects.is_convergent
            || (effects.may_not_return && self.editor.has(Fix::SinkOnlyReturningCalls))
            || (effects.writes && !effects::writes_only_dead_local(self.editor, inst))
            || (effects.reads
                && (!follows_directly || self.blocks.has_later_write(self.editor, source, inst)));
        let is_tired = self.moves[inst] >= limits::SINK_MOVES;
        if is_tired && !is_held {
            self.editor.meet_limit(PassLimit::SinkMoves);
        }
        (!is_held && !is_tired).then_some(target)
    }

    /// The one block that has all uses, if there are few enough. A phi uses a value at the end of
    /// the block that it comes from.
    fn using_block(&mut self, inst: InstId) -> Option<BlockId> {
        let editor = &mut *self.editor;
        let allows_many = editor.has(Fix::SinkWithManyUsers);
        let most = if allows_many || editor.has(Fix::SinkWithOneUser) { limits::SINK_USES } else { 1 };
        if editor.uses.count(inst) > most {
            return None;
        }
        let uses = editor.uses.real(inst);
        let mut blocks = uses.iter().map(|each| match editor.opcode(each.user) {
            _ if !allows_many && each.user != uses[0].user => None,
            Opcode::Phi => editor.body.operands(each.user).get(each.position + 1)?.as_block(),
            _ => editor.block_of(each.user),
        });
        let first = blocks.next()?;
        first.filter(|_| blocks.all(|block| block == first))
    }

    fn sink(&mut self, inst: InstId, target: BlockId) {
        let Some(source) = self.editor.block_of(inst) else { return };
        self.moves[inst] += 1;
        let followers = self.split_debug_users(inst, source, target);
        for &each in followers.iter().rev().chain([&inst]) {
            self.blocks.put_first(self.editor, each, target);
        }
    }
}

/// Whether an instruction is part of the function's structure, or is debug info.
fn is_anchored(editor: &Editor, inst: InstId) -> bool {
    let opcode = editor.opcode(inst);
    opcode.is_terminator() || opcode.is_pad() || editor.ctx.debug_use(&editor.body, inst).is_some()
}
