//! The body of a function. Its ids are local to it, and all operands are in one pool, so copying a body takes
//! a few block moves and keeps every id.

use std::ops::Range;

use cranelift_entity::{PrimaryMap, entity_impl};

use super::{Attachment, Call, Context, Detail, GlobalId, Inst, MdId, Sym, TypeId, Value};

/// An instruction, debug record or parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstId(u32);
entity_impl!(InstId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(u32);
entity_impl!(BlockId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallId(u32);
entity_impl!(CallId);

/// A range of entries in a pool.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Stretch {
    start: u32,
    len: u32,
}

impl Stretch {
    pub(crate) fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Self { start, len: items.len() as u32 }
    }

    /// Appends a copy of this stretch.
    pub(crate) fn repeat<T: Copy>(self, pool: &mut Vec<T>) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_within(self.range());
        Self { start, ..self }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Block {
    pub name: Sym,
    pub insts: Vec<InstId>,
}

/// The tables only grow, so they can hold removed entries. The function consists of what `params`, `layout`
/// and the blocks list.
#[derive(Clone, Debug, Default, Hash)]
pub struct Body {
    pub(crate) params: Vec<InstId>,
    /// The blocks in order, the entry first.
    pub layout: Vec<BlockId>,
    pub blocks: PrimaryMap<BlockId, Block>,
    pub insts: PrimaryMap<InstId, Inst>,
    pub calls: PrimaryMap<CallId, Call>,
    pub(crate) operand_pool: Vec<Value>,
    pub(crate) attachment_pool: Vec<Attachment>,
}

impl Body {
    /// Empties the body and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.params.clear();
        self.layout.clear();
        self.blocks.clear();
        self.insts.clear();
        self.calls.clear();
        self.operand_pool.clear();
        self.attachment_pool.clear();
    }

    /// A copy whose tables have no room to spare. The blocks move into it.
    pub(crate) fn take(&mut self) -> Self {
        let blocks = std::mem::take(&mut self.blocks);
        Self { blocks, ..self.clone() }
    }

    /// The instructions and debug records of all blocks, in order.
    pub fn walk(&self) -> impl Iterator<Item = InstId> {
        self.layout.iter().flat_map(|&block| self.blocks[block].insts.iter().copied())
    }

    /// Whether the body has been emptied, as the inliner leaves a function for some time before deleting it.
    pub(crate) fn is_emptied(&self) -> bool {
        self.walk().all(|inst| self.insts[inst].opcode == super::Opcode::Unreachable)
    }

    /// Each instruction with the debug records that stand before it, which LLVM visits after it.
    pub(crate) fn with_records(&self) -> impl Iterator<Item = (InstId, &[InstId])> {
        let groups = |&block: &BlockId| {
            self.blocks[block].insts.split_inclusive(|&id| !self.insts[id].opcode.is_debug_record())
        };
        self.layout
            .iter()
            .flat_map(groups)
            .filter_map(|group| group.split_last().map(|(&inst, records)| (inst, records)))
    }

    #[inline]
    pub(crate) fn operands(&self, id: InstId) -> &[Value] {
        &self.operand_pool[self.insts[id].operands.range()]
    }

    pub(crate) fn operands_mut(&mut self, id: InstId) -> &mut [Value] {
        &mut self.operand_pool[self.insts[id].operands.range()]
    }

    /// Replaces each operand by its image, and in an argument list each member.
    #[inline]
    pub(crate) fn update_operands(&mut self, id: InstId, mut image: impl FnMut(Value) -> Value) {
        for index in self.insts[id].operands.range() {
            let members = match self.operand_pool[index] {
                Value::ArgList { start, len } => Stretch { start, len: len.into() }.range(),
                _ => index..index + 1,
            };
            self.operand_pool[members].iter_mut().for_each(|value| *value = image(*value));
        }
    }

    pub fn set_operands(&mut self, id: InstId, operands: &[Value]) {
        self.insts[id].operands = Stretch::append(&mut self.operand_pool, operands);
    }

    /// The attachments other than `!dbg`, in the order of their kinds.
    pub(crate) fn attachments(&self, id: InstId) -> &[Attachment] {
        &self.attachment_pool[self.insts[id].attachments.range()]
    }

    pub(crate) fn attachments_mut(&mut self, id: InstId) -> &mut [Attachment] {
        &mut self.attachment_pool[self.insts[id].attachments.range()]
    }

    pub(crate) fn set_attachments(&mut self, id: InstId, attachments: &[Attachment]) {
        self.insts[id].attachments = Stretch::append(&mut self.attachment_pool, attachments);
    }

    /// The nodes that an instruction refers to, in the order in which LLVM numbers them: operands,
    /// the location, then the other attachments.
    pub(crate) fn nodes(&self, id: InstId) -> impl Iterator<Item = MdId> {
        let operands = self.operands(id).iter().filter_map(|value| value.as_node());
        let attachments = self.attachments(id).iter().map(|attachment| attachment.node);
        operands.chain(self.insts[id].location.as_node()).chain(attachments)
    }

    /// A `DIArgList` of at most [`crate::limits::ARG_LIST_VALUES`] values.
    pub(crate) fn new_arg_list(&mut self, values: &[Value]) -> Value {
        let Stretch { start, len } = Stretch::append(&mut self.operand_pool, values);
        Value::ArgList { start, len: len as u16 }
    }

    /// The members of an argument list, or any other value alone.
    pub(crate) fn members<'a>(&'a self, value: &'a Value) -> &'a [Value] {
        match *value {
            Value::ArgList { start, len } => &self.operand_pool[Stretch { start, len: len.into() }.range()],
            _ => std::slice::from_ref(value),
        }
    }

    /// The [members](Self::members) of one operand of an instruction.
    pub(crate) fn members_mut(&mut self, id: InstId, position: usize) -> &mut [Value] {
        match self.operands(id)[position] {
            Value::ArgList { start, len } => {
                &mut self.operand_pool[Stretch { start, len: len.into() }.range()]
            }
            _ => &mut self.operands_mut(id)[position..=position],
        }
    }

    /// A copy of an instruction that shares no storage with it and stands in no block yet.
    pub(crate) fn duplicate(&mut self, id: InstId) -> InstId {
        let copy = self.insts.push(self.insts[id]);
        let mut operands = self.operands(id).to_vec();
        for operand in operands.iter_mut().filter(|value| matches!(value, Value::ArgList { .. })) {
            let members = self.members(operand).to_vec();
            *operand = self.new_arg_list(&members);
        }
        self.set_operands(copy, &operands);
        self.insts[copy].attachments = self.insts[id].attachments.repeat(&mut self.attachment_pool);
        if let Some(call) = self.call(id).cloned() {
            self.insts[copy].detail = Detail::Call(self.calls.push(call));
        }
        copy
    }

    pub(crate) fn call(&self, id: InstId) -> Option<&Call> {
        match self.insts[id].detail {
            Detail::Call(call) => Some(&self.calls[call]),
            _ => None,
        }
    }

    /// The arguments of a call, and nothing for another instruction.
    pub(crate) fn arguments(&self, id: InstId) -> &[Value] {
        &self.operands(id)[..self.call(id).map_or(0, |call| call.argument_count as usize)]
    }

    pub(crate) fn callee(&self, id: InstId) -> Option<Value> {
        self.call(id).and(self.operands(id).last().copied())
    }

    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        let last = self.blocks[block].insts.last().copied();
        last.filter(|&id| self.insts[id].opcode.is_terminator())
    }

    /// One for each edge, so a block can occur twice.
    pub fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let operands = self.terminator(block).map_or(&[][..], |id| self.operands(id));
        operands.iter().filter_map(|value| value.as_block())
    }
}

impl Context {
    pub(crate) fn value_type(&self, body: &Body, value: Value) -> TypeId {
        match value {
            Value::Const(id) => self.const_type(id),
            Value::Local(id) => body.insts[id].ty,
            Value::Block(_) => TypeId::LABEL,
            Value::Meta(_) | Value::Wrapped(_) | Value::ArgList { .. } => TypeId::METADATA,
        }
    }

    /// Takes the body out of a function, if it has one, while `change` runs, so that both it and the context
    /// can be changed.
    pub(crate) fn with_body(&mut self, function: GlobalId, change: impl FnOnce(&mut Self, &mut Body)) {
        let Some(mut body) = self.globals[function].body_mut().map(std::mem::take) else { return };
        change(self, &mut body);
        if let Some(place) = self.globals[function].body_mut() {
            *place = body;
        }
    }

    /// The type of the local or constant that a metadata operand holds.
    pub(crate) fn wrapped_type(&self, body: &Body, value: Value) -> Option<TypeId> {
        match value {
            Value::Wrapped(local) => Some(body.insts[local].ty),
            Value::Meta(md) => md.as_const().map(|constant| self.const_type(constant)),
            _ => None,
        }
    }

    /// Whether a global is a function that takes `...`.
    pub(crate) fn is_variadic(&self, function: GlobalId) -> bool {
        self.types.signature(self.globals[function].value_type).is_some_and(|signature| signature.variadic)
    }

    /// The global that a call names directly.
    pub(crate) fn called_global(&self, body: &Body, id: InstId) -> Option<GlobalId> {
        self.consts.as_global(body.callee(id)?.as_const()?)
    }
}
