//! The instructions that allocate or access memory.

use super::Reader;
use super::fault::{Fault, Step, meaning, narrow, require};
use super::instructions::{ATOMIC_LOAD, ATOMIC_STORE, RMW_WITHOUT_TYPE};
use super::record::{Record, alignment};
use crate::ir::{Atomic, Detail, Flags, Inst, MemoryOrder, Opcode, RmwOperation, Type, TypeId, Value};

#[rustfmt::skip]
const RMW_OPERATIONS: [RmwOperation; 21] = {
    use RmwOperation::*;
    [
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, UIncWrap, UDecWrap,
        USubCond, USubSat, FMaximum, FMinimum,
    ]
};

impl Reader<'_> {
    pub(super) fn memory_instruction(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        match inst.opcode {
            Opcode::Alloca => return self.alloca(inst, record),
            Opcode::Fence => {
                return self
                    .atomic(record)
                    .map(|atomic| inst.detail = Detail::Atomic(atomic))
                    .map(|()| TypeId::VOID);
            }
            _ => {}
        }
        let pointer = self.operand(record)?;
        let Type::Pointer { pointee, .. } = self.ctx.types[pointer] else {
            return Err(Fault::damaged("memory is accessed through what is no pointer"));
        };
        let ty = match inst.opcode {
            Opcode::Load => self.ty(record)?,
            Opcode::Store => {
                self.operand(record)?;
                self.function.operands.swap(0, 1);
                TypeId::VOID
            }
            _ => return self.exchange(inst, pointee, record),
        };
        inst.align = alignment(record.next()?)?;
        inst.flags.set(Flags::VOLATILE, record.flag()?);
        if let ATOMIC_LOAD | ATOMIC_STORE = record.code {
            inst.flags |= Flags::ATOMIC;
            inst.detail = Detail::Atomic(self.atomic(record)?);
        }
        Ok(ty)
    }

    /// What follows the pointer of a `cmpxchg` or `atomicrmw`. Up to LLVM 12 they have no alignment.
    fn exchange(&mut self, inst: &mut Inst, pointee: Option<TypeId>, record: &mut Record) -> Step<TypeId> {
        let mut ty = match pointee.filter(|_| record.code == RMW_WITHOUT_TYPE) {
            Some(ty) => self.operand_of(ty, record).map(|()| ty)?,
            None => self.operand(record)?,
        };
        let operation = match inst.opcode {
            Opcode::AtomicRmw => {
                Some(meaning(&RMW_OPERATIONS, record.next()?, "an operation of `atomicrmw`")?)
            }
            _ => self.operand_of(ty, record).map(|()| None)?,
        };
        inst.flags.set(Flags::VOLATILE, record.flag()?);
        let mut atomic = Atomic { operation, ..self.atomic(record)? };
        if inst.opcode == Opcode::CmpXchg {
            atomic.failure_order = Some(order(record.next()?)?);
            inst.flags.set(Flags::WEAK, record.flag()?);
            ty = self.ctx.types.structure(&[ty, TypeId::I1], false);
        }
        (inst.detail, inst.align) = (Detail::Atomic(atomic), alignment(record.or_zero())?);
        Ok(ty)
    }

    /// The type, the count with its type, a word of bits, and perhaps an address space.
    fn alloca(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        let (allocated, count_type) = (self.ty(record)?, self.ty(record)?);
        let count = self.value_at(narrow(record.next()?)?, count_type)?;
        if count != Value::Const(self.ctx.int(TypeId::I32, 1)) {
            self.function.operands.push(count);
        }
        let bits = record.next()?;
        require(bits & 1 << 6 != 0, "an `alloca` lacks its type")?;
        inst.align = alignment(bits & 31 | bits >> 8 << 5)?;
        inst.flags.set(Flags::INALLOCA, bits & 1 << 5 != 0);
        inst.flags.set(Flags::SWIFTERROR, bits & 1 << 7 != 0);
        inst.detail = Detail::Type(allocated);
        let space = record.optional().map_or(Ok(self.function.stack_space), narrow)?;
        Ok(self.module.pointer_to(self.ctx, allocated, space))
    }

    fn atomic(&mut self, record: &mut Record) -> Step<Atomic> {
        let order = order(record.next()?)?;
        let scope = self.listed_name(|reader| &reader.sync_scopes, record.next()?, "a `syncscope`")?;
        Ok(Atomic { scope, order, failure_order: None, operation: None })
    }
}

fn order(number: u64) -> Step<MemoryOrder> {
    use MemoryOrder::*;
    let orders =
        [None, Some(Unordered), Some(Monotonic), Some(Acquire), Some(Release), Some(AcqRel), Some(SeqCst)];
    meaning(&orders, number, "an ordering")?
        .ok_or_else(|| Fault::damaged("an atomic instruction has no ordering"))
}
