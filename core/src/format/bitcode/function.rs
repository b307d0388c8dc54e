//! Reads the body of a function: its blocks, the numbering of its values, and the records that add to an
//! earlier instruction. A local gets its id when it is first mentioned, as in the text parser.

use cranelift_entity::EntityRef;
use foldhash::HashMap;

use super::budget::LINE;
use super::fault::{Fault, Step, at, entry, narrow, require, undefined};
use super::record::Record;
use super::{Reader, block_id, stream};
use crate::ir::{
    AttachKind, Attachment, Block, BlockId, Body, ConstId, Detail, GlobalId, Inst, InstId, Md, Opcode, Sym,
    TypeId, Value, builder,
};

const BLOCK_COUNT: u64 = 1;
const SAME_LOCATION: u64 = 33;
const LOCATION: u64 = 35;
const BUNDLE: u64 = 55;
const BLOCK_ADDRESS_USERS: u64 = 60;

const NAME_OF_VALUE: u64 = 1;
const NAME_OF_BLOCK: u64 = 2;

#[derive(Default)]
pub(super) struct FunctionState {
    /// Its tables are reused from one function to the next.
    pub(crate) body: Body,
    current: Option<GlobalId>,
    /// The operands of the instruction that is being read.
    pub(crate) operands: Vec<Value>,
    /// Of the next call: each bundle's tag and count, and all their operands.
    pub(crate) bundles: Vec<(Sym, u32)>,
    pub(crate) bundled: Vec<Value>,
    /// The locals that are used before their instruction, by their positions among the values.
    awaited: HashMap<u32, InstId>,
    /// The instructions as attachment records count them, and a second list that includes the debug records.
    instructions: Vec<InstId>,
    with_records: Vec<InstId>,
    location: Md,
    pub(crate) stack_space: u32,
    /// The function and block of every `blockaddress` in the module.
    pub(crate) addressed: Vec<(ConstId, BlockId)>,
}

impl Reader<'_> {
    pub(super) fn function_body(&mut self, block: stream::Block) -> Step {
        let global =
            self.globals.bodies.pop_front().ok_or_else(|| Fault::damaged("a body has no function"))?;
        let outside = (self.values.len(), self.metadata.entries.len());
        (self.function.current, self.function.location) = (Some(global), Md::NULL);
        let types = &self.ctx.types;
        for ty in types.parts(self.ctx.globals[global].value_type).skip(1) {
            let param = self.function.body.insts.push(Inst::new(Opcode::Argument, ty));
            self.function.body.params.push(param);
            self.values.push(Value::Local(param));
        }
        self.walk(block, Self::function_block, Self::function_record)?;
        self.fill_blocks()?;
        self.budget.local_names(self.ctx, &self.function.body)?;

        let function = &mut self.function;
        require(function.awaited.is_empty(), "a function uses a value that it does not define")?;
        require(function.bundles.is_empty(), "an operand bundle has no call")?;
        if let Some(defined) = self.ctx.globals[global].function_mut() {
            defined.body = Some(function.body.take());
        }
        function.body.clear();
        function.current = None;
        function.instructions.clear();
        function.with_records.clear();
        self.values.truncate(outside.0);
        self.metadata.entries.truncate(outside.1);
        Ok(())
    }

    fn function_block(&mut self, block: stream::Block) -> Step {
        match block.id {
            block_id::CONSTANTS => self.constants(block),
            block_id::METADATA => self.metadata_block(block),
            block_id::ATTACHMENTS => self.records(block, Self::attachments),
            block_id::LOCAL_NAMES => self.records(block, Self::local_name),
            _ => self.skip(block),
        }
    }

    #[inline]
    fn function_record(&mut self, record: &mut Record) -> Step {
        self.function.operands.clear();
        match record.code {
            LOCATION | SAME_LOCATION => {
                if record.code == LOCATION {
                    self.function.location = self.location(record)?;
                }
                let last = self.last_instruction()?;
                self.function.body.insts[last].location = self.function.location;
                self.budget.metadata(self.ctx, self.function.location)
            }
            BLOCK_COUNT => {
                let count: usize = narrow(record.next()?)?;
                self.budget.spend(count.saturating_mul(size_of::<Block>() + LINE))?;
                let body = &mut self.function.body;
                body.layout.extend((0..count).map(|_| body.blocks.push(Block::default())));
                Ok(())
            }
            BUNDLE => self.bundle(record),
            BLOCK_ADDRESS_USERS => {
                record.take_rest();
                Ok(())
            }
            _ => self.instruction(record).and_then(|inst| self.add_instruction(inst)),
        }
    }

    /// Adds an instruction, with the operands that were pushed for it.
    #[inline]
    fn add_instruction(&mut self, inst: Inst) -> Step {
        let (function, is_record) = (&mut self.function, inst.opcode.is_debug_record());
        self.budget.spend(LINE)?;
        self.budget.ty(self.ctx, inst.ty)?;
        if let Detail::Type(ty) = inst.detail {
            self.budget.ty(self.ctx, ty)?;
        }
        function
            .operands
            .iter()
            .try_for_each(|&operand| self.budget.value(self.ctx, &function.body, operand))?;

        let has_result = inst.ty != TypeId::VOID;
        let is_awaited = has_result && !function.awaited.is_empty();
        let id = match is_awaited.then(|| function.awaited.remove(&(self.values.len() as u32))).flatten() {
            Some(id) => {
                let used_as = std::mem::replace(&mut function.body.insts[id], inst).ty;
                require(
                    self.ctx.types.agree(used_as, inst.ty),
                    "a value is used with another type than it has",
                )?;
                id
            }
            None => function.body.insts.push(inst),
        };
        function.body.set_operands(id, &function.operands);
        self.values.extend(has_result.then_some(Value::Local(id)));
        if is_record {
            // A debug record is written after the instruction that it stands before.
            self.last_instruction()?;
            self.function.with_records.insert(self.function.with_records.len() - 1, id);
        } else {
            function.instructions.push(id);
            function.with_records.push(id);
        }
        Ok(())
    }

    fn last_instruction(&self) -> Step<InstId> {
        self.function
            .instructions
            .last()
            .copied()
            .ok_or_else(|| Fault::damaged("debug info follows no instruction"))
    }

    /// Each terminator ends a block.
    fn fill_blocks(&mut self) -> Step {
        let FunctionState { body: Body { blocks, insts, .. }, with_records, .. } = &mut self.function;
        let ends_block = |&id: &InstId| insts[id].opcode.is_terminator();
        let mut runs = with_records.split_inclusive(ends_block);
        blocks.values_mut().zip(&mut runs).for_each(|(block, run)| block.insts = run.to_vec());
        let is_whole =
            blocks.values().next_back().and_then(|block| block.insts.last()).is_some_and(ends_block);
        require(is_whole && runs.next().is_none(), "a function has more or fewer blocks than it says")
    }

    /// Pairs of a kind and a node, after the number of an instruction unless they are the function's.
    fn attachments(&mut self, record: &mut Record) -> Step {
        let owner = match record.left() % 2 {
            0 => None,
            _ => Some(entry(&self.function.instructions, record.next()?, "an instruction")?),
        };
        let mut attachments =
            (0..record.left() / 2).map(|_| self.attachment(record)).collect::<Step<Vec<Attachment>>>()?;
        if let Some(inst) = owner {
            require(
                attachments.iter().all(|each| each.kind != AttachKind::DBG),
                "a location is written as an attachment",
            )?;
            builder::settle_attachments(&mut attachments);
            self.function.body.set_attachments(inst, &attachments);
        } else if let Some(function) = self.function.current {
            self.ctx.globals[function].attachments.append(&mut attachments);
        }
        Ok(())
    }

    fn local_name(&mut self, record: &mut Record) -> Step {
        let (position, name) = (record.next()?, self.text(record.take_rest()));
        match (record.code, at(&self.values, position)) {
            (NAME_OF_VALUE, Some(Value::Local(local))) => self.function.body.insts[local].name = name,
            (NAME_OF_VALUE, _) => return Err(undefined("a local value")),
            (NAME_OF_BLOCK, _) => {
                let block = entry(&self.function.body.layout, position, "a block")?;
                self.function.body.blocks[block].name = name;
            }
            (code, _) => return Err(Fault::unknown("a kind of name", code)),
        }
        Ok(())
    }

    pub(super) fn check_block_addresses(&mut self) -> Step {
        let mut longest_name = 0;
        for &(function, block) in &self.function.addressed {
            let body =
                self.ctx.consts.as_global(function).and_then(|function| self.ctx.globals[function].body());
            let block = body.and_then(|body| body.blocks.get(block)).ok_or_else(|| undefined("a block"))?;
            longest_name = longest_name.max(self.ctx.syms[block.name].len());
        }
        self.budget.addressed_blocks(longest_name)
    }

    /// The value of type `ty` with this index, which may be that of an instruction that has not been read
    /// yet.
    #[inline]
    pub(super) fn value_at(&mut self, position: u32, ty: TypeId) -> Step<Value> {
        let value = at(&self.values, position.into()).map_or_else(|| self.awaited_value(position, ty), Ok)?;
        let fits = self.ctx.types.agree(self.value_type(value), ty);
        require(fits, "a value is used with another type than it has").map(|()| value)
    }

    fn awaited_value(&mut self, position: u32, ty: TypeId) -> Step<Value> {
        let FunctionState { awaited, body, current, .. } = &mut self.function;
        if current.is_none() {
            return Err(undefined("a constant"));
        }
        Ok(Value::Local(
            *awaited.entry(position).or_insert_with(|| body.insts.push(Inst::new(Opcode::Argument, ty))),
        ))
    }

    #[inline]
    pub(super) fn value_type(&self, value: Value) -> TypeId {
        self.ctx.value_type(&self.function.body, value)
    }

    /// Most operands are encoded as a 32-bit distance back from the instruction.
    #[inline]
    pub(super) fn relative(&self, distance: u64) -> u32 {
        (self.values.len() as u32).wrapping_sub(distance as u32)
    }

    /// Reads a value, and its type too if it is a forward reference.
    #[inline]
    pub(super) fn typed_value(&mut self, record: &mut Record) -> Step<Value> {
        let position = self.relative(record.next()?);
        at(&self.values, position.into())
            .map_or_else(|| self.ty(record).and_then(|ty| self.value_at(position, ty)), Ok)
    }

    /// Pushes a [typed value](Self::typed_value), and gives its type.
    #[inline]
    pub(super) fn operand(&mut self, record: &mut Record) -> Step<TypeId> {
        let value = self.typed_value(record)?;
        self.function.operands.push(value);
        Ok(self.value_type(value))
    }

    /// Pushes a value whose type is known, and may be `metadata` or `label`.
    #[inline]
    pub(super) fn operand_of(&mut self, ty: TypeId, record: &mut Record) -> Step {
        let value = match ty {
            TypeId::LABEL => return self.label(record),
            TypeId::METADATA => self.own_metadata_operand(self.relative(record.next()?).into())?,
            _ => self.value_at(self.relative(record.next()?), ty)?,
        };
        self.function.operands.push(value);
        Ok(())
    }

    /// Each use of an argument list has its own members, since they are changed in place.
    pub(super) fn own_metadata_operand(&mut self, position: u64) -> Step<Value> {
        let value = self.metadata_operand(position)?;
        let Value::ArgList { .. } = value else { return Ok(value) };
        let members = self.function.body.members(&value).to_vec();
        self.budget.spend(size_of_val(&members[..]))?;
        Ok(self.function.body.new_arg_list(&members))
    }

    pub(super) fn block(&self, record: &mut Record) -> Step<Value> {
        let number: usize = narrow(record.next()?)?;
        let is_defined = number < self.function.body.blocks.len();
        is_defined.then(|| Value::Block(BlockId::new(number))).ok_or_else(|| undefined("a block"))
    }

    /// Pushes a block.
    pub(super) fn label(&mut self, record: &mut Record) -> Step {
        self.block(record).map(|block| self.function.operands.push(block))
    }
}
