//! Instructions, apart from calls and accesses to memory. Each function pushes the operands that it
//! reads, in the order that the IR has them.

use super::fault::{Fault, Step, narrow, require};
use super::record::{Record, signed};
use super::{Reader, operators};
use crate::ir::{Detail, Flags, Inst, Opcode, TypeId, Value};

const BINARY: u64 = 2;
const CAST: u64 = 3;
const COMPARISON: u64 = 28;
const UNARY: u64 = 56;

pub(super) const RMW_WITHOUT_TYPE: u64 = 38;
pub(super) const ATOMIC_LOAD: u64 = 41;
pub(super) const ATOMIC_STORE: u64 = 45;
pub(super) const DEBUG_VALUE_UNWRAPPED: u64 = 64;

/// The four codes above whose records name the opcode are not here.
fn opcode(code: u64) -> Step<Opcode> {
    use Opcode::*;
    Ok(match code {
        6 => ExtractElement,
        7 => InsertElement,
        8 => ShuffleVector,
        10 => Ret,
        11 => Br,
        12 => Switch,
        13 => Invoke,
        15 => Unreachable,
        16 => Phi,
        19 => Alloca,
        20 | ATOMIC_LOAD => Load,
        23 => VaArg,
        26 => ExtractValue,
        27 => InsertValue,
        29 => Select,
        31 => IndirectBr,
        34 => Call,
        36 => Fence,
        39 => Resume,
        43 => GetElementPtr,
        44 | ATOMIC_STORE => Store,
        46 => CmpXchg,
        47 => LandingPad,
        48 => CleanupRet,
        49 => CatchRet,
        50 => CatchPad,
        51 => CleanupPad,
        52 => CatchSwitch,
        57 => CallBr,
        58 => Freeze,
        59 | RMW_WITHOUT_TYPE => AtomicRmw,
        61 | DEBUG_VALUE_UNWRAPPED => DbgValue,
        62 => DbgDeclare,
        63 => DbgAssign,
        65 => DbgLabel,
        66 => DbgDeclareValue,
        _ => return Err(Fault::unknown("an instruction", code)),
    })
}

impl Reader<'_> {
    #[inline]
    pub(super) fn instruction(&mut self, record: &mut Record) -> Step<Inst> {
        use Opcode::*;
        if let BINARY | CAST | COMPARISON | UNARY = record.code {
            return self.operator(record);
        }
        let mut inst = Inst::new(opcode(record.code)?, TypeId::VOID);
        inst.ty = match inst.opcode {
            Call | Invoke | CallBr => self.call(&mut inst, record)?,
            DbgValue | DbgDeclare | DbgDeclareValue | DbgAssign | DbgLabel => {
                self.debug_record(&mut inst, record)?
            }
            Alloca | Load | Store | Fence | CmpXchg | AtomicRmw => {
                self.memory_instruction(&mut inst, record)?
            }
            Phi => self.phi(&mut inst, record)?,
            Freeze => self.operand(record)?,
            VaArg => {
                self.ty(record).and_then(|list| self.operand_of(list, record))?;
                self.ty(record)?
            }
            LandingPad => self.landing_pad(&mut inst, record)?,
            CatchPad | CleanupPad | CatchSwitch => self.pad(&mut inst, record)?,
            opcode if opcode.is_terminator() => self.terminator(&mut inst, record).map(|()| TypeId::VOID)?,
            _ => self.operation(&mut inst, record)?,
        };
        Ok(inst)
    }

    /// The operands, the number of the operator, and perhaps its flags.
    fn operator(&mut self, record: &mut Record) -> Step<Inst> {
        let first = self.operand(record)?;
        let (mut written, mut detail) = (TypeId::VOID, Detail::None);
        let opcode = match record.code {
            UNARY => operators::unary(record.next()?)?,
            CAST => {
                written = self.ty(record)?;
                operators::cast(record.next()?)?
            }
            BINARY => {
                self.operand_of(first, record)?;
                operators::binary(&self.ctx.types, first, record.next()?)?
            }
            _ => {
                self.operand_of(first, record)?;
                let (opcode, predicate) = operators::comparison(record.next()?)?;
                detail = Detail::Predicate(predicate);
                opcode
            }
        };
        let mut inst = Inst::new(opcode, self.result_type(opcode, written)?);
        (inst.flags, inst.detail) = (operators::flags(opcode, record.or_zero())?, detail);
        Ok(inst)
    }

    /// The other instructions that also have a constant form.
    fn operation(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        let opcode = inst.opcode;
        if opcode == Opcode::GetElementPtr {
            inst.flags = operators::flags(opcode, record.next()?)?;
            let source = self.ty(record)?;
            inst.detail = Detail::Type(source);
            while record.left() > 0 {
                self.operand(record)?;
            }
            return self.result_type(opcode, source);
        }
        let first = self.operand(record)?;
        match opcode {
            Opcode::Select => {
                self.operand_of(first, record)?;
                self.operand(record)?;
                // The condition is written last.
                self.function.operands.rotate_right(1);
                inst.flags = operators::flags(opcode, record.or_zero())?;
            }
            Opcode::InsertElement | Opcode::ShuffleVector => {
                let is_insert = opcode == Opcode::InsertElement;
                self.operand_of(if is_insert { self.ctx.types.scalar(first) } else { first }, record)?;
                self.operand(record)?;
            }
            Opcode::ExtractElement | Opcode::InsertValue => _ = self.operand(record)?,
            _ => {}
        }
        if self.function.operands.len() == opcode.first_index() {
            for &index in record.take_rest() {
                let index = self.ctx.int(TypeId::I32, narrow::<u32>(index)?.into());
                self.function.operands.push(Value::Const(index));
            }
        }
        self.result_type(opcode, TypeId::VOID)
    }

    #[inline]
    fn result_type(&mut self, opcode: Opcode, written: TypeId) -> Step<TypeId> {
        let result = self.ctx.result_type(&self.function.body, opcode, written, &self.function.operands);
        result.map_err(|rule| Fault::damaged(&format!("a `{opcode}` {rule}")))
    }

    /// A type, then a value and a block for each edge, then perhaps flags.
    fn phi(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        let ty = self.ty(record)?;
        while record.left() >= 2 {
            let value = self.value_at(self.relative(signed(record.next()?) as u64), ty)?;
            self.function.operands.push(value);
            self.label(record)?;
        }
        inst.flags = operators::flags(Opcode::Phi, record.or_zero())?;
        Ok(ty)
    }

    fn terminator(&mut self, inst: &mut Inst, record: &mut Record) -> Step {
        match inst.opcode {
            Opcode::Ret if record.left() == 0 => Ok(()),
            Opcode::Ret | Opcode::Resume => self.operand(record).map(drop),
            Opcode::Br if record.left() == 1 => self.label(record),
            Opcode::Br => {
                self.label(record)?;
                self.label(record)?;
                self.operand_of(TypeId::I1, record)?;
                self.function.operands.rotate_right(1);
                Ok(())
            }
            Opcode::Switch => {
                let ty = self.ty(record)?;
                self.operand_of(ty, record)?;
                self.label(record)?;
                while record.left() > 0 {
                    let case = self.constant(record.next()?)?;
                    require(self.ctx.const_type(case) == ty, "a case of a `switch` has another type")?;
                    self.function.operands.push(Value::Const(case));
                    self.label(record)?;
                }
                Ok(())
            }
            Opcode::IndirectBr => {
                self.ty(record).and_then(|address| self.operand_of(address, record))?;
                (0..record.left()).try_for_each(|_| self.label(record))
            }
            Opcode::CatchRet => self.operand_of(TypeId::TOKEN, record).and_then(|()| self.label(record)),
            Opcode::CleanupRet => {
                self.operand_of(TypeId::TOKEN, record)?;
                self.unwind_destination(inst, record)
            }
            _ => Ok(()),
        }
    }

    fn unwind_destination(&mut self, inst: &mut Inst, record: &mut Record) -> Step {
        if record.left() == 0 {
            return Ok(());
        }
        inst.flags |= Flags::UNWIND;
        self.label(record)
    }

    /// Each clause has a number for `catch` or `filter`, which its type also shows.
    fn landing_pad(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        let ty = self.ty(record)?;
        inst.flags.set(Flags::CLEANUP, record.flag()?);
        for _ in 0..record.next()? {
            record.next()?;
            let clause = self.constant(self.relative(record.next()?).into())?;
            self.function.operands.push(Value::Const(clause));
        }
        Ok(ty)
    }

    fn pad(&mut self, inst: &mut Inst, record: &mut Record) -> Step<TypeId> {
        self.operand_of(TypeId::TOKEN, record)?;
        let count = record.next()?;
        if inst.opcode == Opcode::CatchSwitch {
            (0..count).try_for_each(|_| self.label(record))?;
            self.unwind_destination(inst, record)?;
        } else {
            (0..count).try_for_each(|_| self.operand(record).map(drop))?;
        }
        Ok(TypeId::TOKEN)
    }
}
