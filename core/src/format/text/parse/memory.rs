//! The instructions that allocate or access memory.

use super::{Parser, Step};
use crate::format::text::Span;
use crate::ir::{Atomic, Detail, Flags, Inst, MemoryOrder, Opcode, RmwOperation, Sym, TypeId, Value};
use crate::strings::did_you_mean;

impl Parser<'_> {
    /// What follows the opcode and its flags.
    pub(super) fn memory_instruction(&mut self, inst: &mut Inst, start: Span) -> Step<TypeId> {
        let mut operation = None;
        let accessed = match inst.opcode {
            Opcode::Alloca => return self.alloca(inst),
            Opcode::Fence => None,
            // `i32, ptr %p`
            Opcode::Load => {
                let ty = self.ty()?;
                self.punct(b',')?;
                self.pointer_operand().map(|()| Some(ty))?
            }
            // `i32 %x, ptr %p`
            Opcode::Store => {
                let ty = self.operand()?;
                self.punct(b',')?;
                self.pointer_operand().map(|()| Some(ty))?
            }
            // `add ptr %p, i32 1` or `ptr %p, i32 %old, i32 %new`
            opcode => {
                if opcode == Opcode::AtomicRmw {
                    operation = Some(self.rmw_operation()?);
                }
                self.pointer_operand()?;
                self.punct(b',')?;
                let ty = self.operand()?;
                if opcode == Opcode::CmpXchg {
                    self.punct(b',')?;
                    let new = self.token.span;
                    let new_type = self.operand()?;
                    self.check_type(self.since(new), new_type, ty)?;
                }
                Some(ty)
            }
        };
        if inst.flags.contains(Flags::ATOMIC) || !matches!(inst.opcode, Opcode::Load | Opcode::Store) {
            inst.detail = Detail::Atomic(self.atomic(inst.opcode, operation)?);
        }
        let Some(accessed) = accessed else { return Ok(TypeId::VOID) };
        self.check_sized(self.since(start), accessed)?;
        if let Some(operation) = operation {
            self.check_rmw_type(operation, accessed, self.since(start))?;
        }
        if self.eat_operand_comma() {
            self.keyword("align")?;
            inst.align = self.alignment()?;
        }
        let lacks_alignment = inst.flags.contains(Flags::ATOMIC) && inst.align.bytes().is_none();
        self.require(!lacks_alignment, self.since(start), "an atomic `load` or `store` needs an `align`")?;
        Ok(match inst.opcode {
            Opcode::Store => TypeId::VOID,
            Opcode::CmpXchg => self.ctx.types.structure(&[accessed, TypeId::I1], false),
            _ => accessed,
        })
    }

    /// `i32, i64 %count, align 4, addrspace(5)`
    fn alloca(&mut self, inst: &mut Inst) -> Step<TypeId> {
        let start = self.token.span;
        let allocated = self.ty()?;
        self.check_sized(self.since(start), allocated)?;
        inst.detail = Detail::Type(allocated);
        let mut space = 0;
        while self.eat_operand_comma() {
            let start = self.token.span;
            if self.eat_word("align") {
                inst.align = self.alignment()?;
            } else if let Some(written) = self.address_space()? {
                space = written;
                break;
            } else {
                let count = self.typed_value()?;
                let fits = self.function.operands.is_empty()
                    && self.ctx.types.int_bits(self.value_type(count)).is_some();
                self.require(fits, self.since(start), "`alloca` takes one count, which is an integer")?;
                if count != Value::Const(self.ctx.int(TypeId::I32, 1)) {
                    self.function.operands.push(count);
                }
            }
        }
        Ok(self.module.pointer_to(self.ctx, allocated, space))
    }

    pub(super) fn pointer_operand(&mut self) -> Step {
        let start = self.token.span;
        let ty = self.operand()?;
        self.require(self.ctx.types.pointer_space(ty).is_some(), self.since(start), "this must be a pointer")
    }

    fn rmw_operation(&mut self) -> Step<RmwOperation> {
        self.eat_keyword(RmwOperation::from_word).ok_or_else(|| {
            let help = did_you_mean(self.word(), RmwOperation::ALL.iter().map(|operation| operation.word()));
            self.expected_with_help("an operation of `atomicrmw`", help)
        })
    }

    fn check_rmw_type(&mut self, operation: RmwOperation, ty: TypeId, span: Span) -> Step {
        let types = &self.ctx.types;
        let (fits, needed) = match operation {
            RmwOperation::Xchg => (
                types.int_bits(ty).or(types.float_bits(ty)).or(types.pointer_space(ty)).is_some(),
                "an integer, float or pointer",
            ),
            _ if operation >= RmwOperation::FAdd => {
                (types.float_bits(types.scalar(ty)).is_some(), "a floating-point value")
            }
            _ => (types.int_bits(ty).is_some(), "an integer"),
        };
        if fits { Ok(()) } else { Err(self.error(span, format!("`atomicrmw {operation}` needs {needed}"))) }
    }

    /// `syncscope("agent") acq_rel monotonic`
    fn atomic(&mut self, opcode: Opcode, operation: Option<RmwOperation>) -> Step<Atomic> {
        use MemoryOrder::*;
        let scope = if self.eat_word("syncscope") { self.in_parentheses(Self::string)? } else { Sym::EMPTY };
        let order = self.memory_order(match opcode {
            Opcode::Load => &[Release, AcqRel],
            Opcode::Store => &[Acquire, AcqRel],
            Opcode::Fence => &[Unordered, Monotonic],
            _ => &[Unordered],
        })?;
        let failure_order = if opcode == Opcode::CmpXchg {
            Some(self.memory_order(&[Unordered, Release, AcqRel])?)
        } else {
            None
        };
        Ok(Atomic { scope, order, failure_order, operation })
    }

    fn memory_order(&mut self, barred: &[MemoryOrder]) -> Step<MemoryOrder> {
        let order = self
            .eat_keyword(MemoryOrder::from_word)
            .ok_or_else(|| self.expected("an ordering, such as `seq_cst`"))?;
        if barred.contains(&order) {
            return Err(self.error(self.previous, format!("the ordering `{order}` is not allowed here")));
        }
        Ok(order)
    }
}
