//! Reads `call`, `invoke` and `callbr`, their operand bundles, and debug records.

use super::fault::{Fault, Step, require};
use super::instructions::DEBUG_VALUE_UNWRAPPED;
use super::record::Record;
use super::{Reader, operators};
use crate::ir::{Call, Detail, Flags, Inst, Opcode, TypeId, Value};

const CONVENTION: u64 = 0x3ff;

/// The bits beside the convention of a `call` or `callbr`.
const TAIL: u64 = 1;
const MUST_TAIL: u64 = 1 << 14;
const NO_TAIL: u64 = 1 << 16;
const HAS_FAST_MATH: u64 = 1 << 17;

/// Stands in a bundle before an operand that is metadata.
const METADATA_FOLLOWS: u64 = 0x8000_0000;

impl Reader<'_> {
    /// Attributes, convention, successors, type, callee and arguments.
    pub(super) fn call(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        let (mut attrs, bits) = (self.attrs(record.next()?)?, record.next()?);
        let mut successors = Vec::new();
        match inst.opcode {
            Opcode::Invoke => successors.extend([self.block(record)?, self.block(record)?]),
            Opcode::CallBr => {
                successors.push(self.block(record)?);
                (0..record.next()?)
                    .try_for_each(|_| self.block(record).map(|block| successors.push(block)))?;
            }
            _ => {
                inst.flags = operators::flags(
                    Opcode::Call,
                    if bits & HAS_FAST_MATH != 0 { record.next()? } else { 0 },
                )?;
                // A call that must be a tail call has both bits.
                let kinds = [(MUST_TAIL, Flags::MUSTTAIL), (TAIL, Flags::TAIL), (NO_TAIL, Flags::NOTAIL)];
                inst.flags.extend(kinds.into_iter().find(|(bit, _)| bits & bit != 0).map(|(_, kind)| kind));
            }
        }
        let number = if inst.opcode == Opcode::Invoke { bits } else { bits >> 1 } & CONVENTION;
        let convention = self.dialect.convention(number as u16);

        let function_type = self.ty(record)?;
        let signature = self.ctx.types.signature(function_type);
        let signature = signature.ok_or_else(|| Fault::damaged("a call's type is not that of a function"))?;
        let callee = self.typed_value(record)?;
        require(self.ctx.types.pointer_space(self.value_type(callee)).is_some(), "a callee is no pointer")?;
        for index in 0..self.ctx.types.lists[signature.params].len() {
            self.operand_of(self.ctx.types.lists[signature.params][index], record)?;
        }
        if signature.variadic {
            self.budget.ty(self.ctx, function_type)?;
            while record.left() > 0 {
                self.operand(record)?;
            }
        }

        let argument =
            |reader: &Self, index: usize| Some(reader.value_type(*reader.function.operands.get(index)?));
        attrs.params = self.complete_params(attrs.params, argument);

        let function = &mut self.function;
        let argument_count = function.operands.len() as u32;
        function.operands.append(&mut function.bundled);
        function.operands.extend(successors);
        function.operands.push(callee);
        let bundles = function.bundles.drain(..).collect();
        inst.detail = Detail::Call(function.body.calls.push(Call {
            function_type,
            convention,
            attrs,
            argument_count,
            bundles,
        }));
        Ok(signature.result)
    }

    /// A bundle's record comes before that of its call.
    pub(super) fn bundle(&mut self, record: &mut Record) -> Step {
        let tag =
            self.listed_name(|reader| &reader.bundle_tags, record.next()?, "a tag of an operand bundle")?;
        while record.left() > 0 {
            match record.eat(METADATA_FOLLOWS) {
                true => self.operand_of(TypeId::METADATA, record)?,
                false => _ = self.operand(record)?,
            }
        }
        let function = &mut self.function;
        function.bundles.push((tag, function.operands.len() as u32));
        function.bundled.append(&mut function.operands);
        self.budget.spend(super::budget::LINE)
    }

    /// The location, then a label, or a variable, its expression and its value. An assignment goes
    /// on with its ID, the expression of its address, and that address.
    pub(super) fn debug_record(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        inst.location = self.used_node(record.next()?)?.into();
        self.node_operand(record)?;
        if inst.opcode != Opcode::DbgLabel {
            self.described_value(record)?;
        }
        if inst.opcode == Opcode::DbgAssign {
            self.node_operand(record)?;
            self.described_value(record)?;
            // The text has the ID before the address.
            self.function.operands.swap(3, 4);
        }
        Ok(TypeId::VOID)
    }

    /// Pushes an expression, and puts the value that follows it before the last two operands.
    fn described_value(&mut self, record: &mut Record) -> Step {
        self.node_operand(record)?;
        let value = match record.code {
            DEBUG_VALUE_UNWRAPPED => match self.typed_value(record)? {
                Value::Local(local) => Value::Wrapped(local),
                Value::Const(constant) => Value::Meta(constant.into()),
                other => other,
            },
            _ => self.own_metadata_operand(record.next()?)?,
        };
        self.function.operands.insert(self.function.operands.len() - 2, value);
        Ok(())
    }

    fn node_operand(&mut self, record: &mut Record) -> Step {
        self.metadata_at(record.next()?).map(|md| self.function.operands.push(Value::Meta(md)))
    }
}
