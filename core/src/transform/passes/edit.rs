//! Edits one function body. While it is open, blocks are linked lists and each local knows its users, so that
//! moving, adding and removing an instruction take constant time.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use foldhash::HashSet;

use super::Env;
use crate::ir::{
    Block, BlockId, Body, Context, GlobalId, Inst, InstId, Md, Opcode, Sym, TypeId, Uses, Value,
};
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Edit, Local, PassLimit, Trace};

pub(super) struct Editor<'a> {
    pub(crate) ctx: &'a mut Context,
    pub(crate) behaviour: Behaviour,
    pub(crate) function: GlobalId,
    /// Its `layout` and the lists in its blocks are out of date until the editor is closed.
    pub(crate) body: Body,
    pub(crate) uses: Uses,
    trace: &'a mut Trace,
    places: SecondaryMap<InstId, Place>,
    blocks: SecondaryMap<BlockId, Ends>,
    /// The local names in use, gathered when a new one is first needed.
    names: Option<HashSet<Sym>>,
    /// As in LLVM, one counter gives the suffixes of all clashing names.
    last_suffix: u64,
}

#[derive(Clone, Copy, Default)]
struct Place {
    block: PackedOption<BlockId>,
    previous: PackedOption<InstId>,
    next: PackedOption<InstId>,
}

#[derive(Clone, Copy, Default)]
struct Ends {
    first: PackedOption<InstId>,
    last: PackedOption<InstId>,
    next_block: PackedOption<BlockId>,
}

/// Where an instruction is to stand.
#[derive(Clone, Copy)]
pub(super) enum At {
    Before(InstId),
    After(InstId),
    Start(BlockId),
    End(BlockId),
}

impl Env<'_> {
    /// Calls `change` with an editor for the body of `function`, if it has one.
    pub(super) fn edit(&mut self, function: GlobalId, change: impl FnOnce(&mut Editor)) {
        let Some(mut body) = self.ctx.globals[function].body_mut().map(std::mem::take) else { return };
        let uses = Uses::of(&body);
        let layout = std::mem::take(&mut body.layout);
        let mut editor = Editor {
            ctx: self.ctx,
            behaviour: self.behaviour,
            function,
            body,
            uses,
            trace: self.trace,
            places: SecondaryMap::new(),
            blocks: SecondaryMap::new(),
            names: None,
            last_suffix: 0,
        };
        editor.places.resize(editor.body.insts.len());
        for (index, &block) in layout.iter().enumerate() {
            editor.blocks[block].next_block = layout.get(index + 1).copied().into();
            for inst in std::mem::take(&mut editor.body.blocks[block].insts) {
                editor.put(inst, At::End(block));
            }
        }
        editor.body.layout.extend(layout.first());
        change(&mut editor);
        editor.close();
    }
}

impl Editor<'_> {
    fn close(mut self) {
        self.body.layout = self.layout().collect();
        for index in 0..self.body.layout.len() {
            let block = self.body.layout[index];
            self.body.blocks[block].insts = self.insts(block).collect();
        }
        if let Some(body) = self.ctx.globals[self.function].body_mut() {
            *body = self.body;
        }
    }

    pub(crate) fn has(&self, fix: Fix) -> bool {
        self.behaviour.has(fix)
    }

    pub(crate) fn layout(&self) -> impl Iterator<Item = BlockId> {
        std::iter::successors(self.body.layout.first().copied(), |&block| {
            self.blocks[block].next_block.expand()
        })
    }

    pub(crate) fn insts(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        self.blocks[block].first.expand().into_iter().flat_map(|first| self.onwards(first))
    }

    /// An instruction, and those after it in its block.
    pub(crate) fn onwards(&self, inst: InstId) -> impl Iterator<Item = InstId> {
        std::iter::successors(Some(inst), |&inst| self.places[inst].next.expand())
    }

    /// `None` for a parameter, or an instruction that has been erased.
    pub(crate) fn block_of(&self, inst: InstId) -> Option<BlockId> {
        self.places[inst].block.expand()
    }

    pub(crate) fn opcode(&self, inst: InstId) -> Opcode {
        self.body.insts[inst].opcode
    }

    pub(crate) fn type_of(&self, value: Value) -> TypeId {
        self.ctx.value_type(&self.body, value)
    }

    pub(crate) fn last(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].last.expand()
    }

    /// One for each edge, so a block can occur twice.
    pub(crate) fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let terminator = self.last(block).filter(|&last| self.opcode(last).is_terminator());
        terminator
            .map_or(&[][..], |inst| self.body.operands(inst))
            .iter()
            .filter_map(|value| value.as_block())
    }

    /// Places an instruction, or moves one.
    pub(crate) fn put(&mut self, inst: InstId, at: At) {
        self.detach(inst);
        let none = PackedOption::default();
        let place = match at {
            At::Before(next) => Place { next: next.into(), ..self.places[next] },
            At::After(previous) => Place { previous: previous.into(), ..self.places[previous] },
            At::Start(block) => Place { block: block.into(), previous: none, next: self.blocks[block].first },
            At::End(block) => Place { block: block.into(), previous: self.blocks[block].last, next: none },
        };
        self.places[inst] = place;
        self.link(place, inst.into(), inst.into());
    }

    fn detach(&mut self, inst: InstId) {
        let place = std::mem::take(&mut self.places[inst]);
        self.link(place, place.next, place.previous);
    }

    /// Tells the two neighbours of a place what now follows and precedes them.
    fn link(&mut self, place: Place, follows: PackedOption<InstId>, precedes: PackedOption<InstId>) {
        let Some(block) = place.block.expand() else { return };
        match place.previous.expand() {
            Some(previous) => self.places[previous].next = follows,
            None => self.blocks[block].first = follows,
        }
        match place.next.expand() {
            Some(next) => self.places[next].previous = precedes,
            None => self.blocks[block].last = precedes,
        }
    }

    pub(crate) fn add(&mut self, inst: Inst, operands: &[Value], at: At) -> InstId {
        let id = self.body.insts.push(inst);
        self.body.set_operands(id, operands);
        self.uses.enter(&self.body, id);
        self.put(id, at);
        id
    }

    /// Adds an instruction with a free name like `name`.
    pub(crate) fn add_named(&mut self, name: &str, mut inst: Inst, operands: &[Value], at: At) -> Value {
        inst.name = self.free_name(name.as_bytes());
        Value::Local(self.add(inst, operands, at))
    }

    /// Appends a parameter. The caller must change the function's type.
    pub(crate) fn add_param(&mut self, name: &str, ty: TypeId) -> Value {
        let mut param = Inst::new(Opcode::Argument, ty);
        param.name = self.free_name(name.as_bytes());
        let id = self.body.insts.push(param);
        self.body.params.push(id);
        Value::Local(id)
    }

    pub(crate) fn add_branch(&mut self, from: BlockId, to: BlockId, location: Md) {
        self.add(Inst::new(Opcode::Br, TypeId::VOID).located(location), &[Value::Block(to)], At::End(from));
    }

    /// A copy that stands in no block yet.
    pub(crate) fn duplicate(&mut self, inst: InstId) -> InstId {
        let copy = self.body.duplicate(inst);
        self.uses.enter(&self.body, copy);
        copy
    }

    /// Removes an instruction that nothing refers to.
    pub(crate) fn erase(&mut self, inst: InstId) {
        self.uses.leave(&self.body, inst);
        self.detach(inst);
    }

    pub(crate) fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        self.uses.leave(&self.body, inst);
        self.body.set_operands(inst, operands);
        self.uses.enter(&self.body, inst);
    }

    pub(crate) fn add_block(&mut self, name: &[u8], after: BlockId) -> BlockId {
        let name = self.free_name(name);
        let block = self.body.blocks.push(Block { name, insts: Vec::new() });
        self.blocks[block].next_block = std::mem::replace(&mut self.blocks[after].next_block, block.into());
        block
    }

    /// Moves what follows `inst` to a new block, and leaves the old one without a terminator.
    pub(crate) fn split_after(&mut self, inst: InstId, block: BlockId, name: &[u8]) -> BlockId {
        let tail = self.add_block(name, block);
        while let Some(next) = self.places[inst].next.expand() {
            self.put(next, At::End(tail));
        }
        for successor in self.successors(tail).collect::<HashSet<_>>() {
            self.retarget_phis(successor, block, tail);
        }
        tail
    }

    /// Makes the phis of `block` take from `new` what they took from `old`.
    pub(crate) fn retarget_phis(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        let phis: Vec<InstId> =
            self.insts(block).take_while(|&inst| self.opcode(inst) == Opcode::Phi).collect();
        for phi in phis {
            self.body.update_operands(phi, |value| {
                if value == Value::Block(old) { Value::Block(new) } else { value }
            });
        }
    }

    fn free_name(&mut self, wanted: &[u8]) -> Sym {
        let body = &self.body;
        let names = self.names.get_or_insert_with(|| {
            body.insts
                .values()
                .map(|inst| inst.name)
                .chain(body.blocks.values().map(|block| block.name))
                .collect()
        });
        let stem = self.ctx.syms.intern(wanted);
        let mut name = stem;
        while !name.is_empty() && !names.insert(name) {
            self.last_suffix += 1;
            name = self.ctx.syms.with_suffix(stem, &self.last_suffix.to_string());
        }
        name
    }

    /// LLVM's counter belongs to the function, so it starts again when the body moves to a new one.
    pub(crate) fn restart_suffixes(&mut self) {
        self.last_suffix = 0;
    }

    /// Records an edit of an instruction. It is about the variable, unless it names another node.
    pub(crate) fn record(&mut self, inst: InstId, edit: impl FnOnce(&Self) -> Edit) {
        if self.trace.is_full() {
            let edit = edit(self).within(self.function);
            let node = edit.node.or_else(|| self.ctx.debug_use(&self.body, inst)?.variable());
            self.trace.record(Edit { inst: Some(inst), node, ..edit });
        }
    }

    pub(crate) fn meet_limit(&mut self, limit: PassLimit) {
        self.trace.meet_limit(limit, self.function);
    }

    pub(crate) fn local(&self, local: InstId) -> Local {
        let position = || self.body.params.iter().position(|&param| param == local).unwrap_or(0) + 1;
        match (self.body.insts[local].name, self.opcode(local)) {
            (name, _) if !name.is_empty() => Local::Named(name),
            (_, Opcode::Argument) => Local::Argument(position() as u32),
            (_, opcode) => Local::Unnamed(opcode),
        }
    }
}
