//! Reads constants. A constant may refer to one that comes later in its block, so those with operands wait
//! until the block's end, and are then built from the inside out.

use std::ops::Range;

use cranelift_entity::EntityRef;
use num_bigint::BigInt;

use super::fault::{Fault, Step, narrow, require, undefined};
use super::record::{Record, signed, wide};
use super::stream::Block;
use super::{Reader, operators};
use crate::ir::{
    BlockId, ConstId, ConstKind, Detail, Flags, InRange, Opcode, Primitive, Special, Type, TypeId, Value,
    Wrapper,
};

const SET_TYPE: u64 = 1;
const ZERO: u64 = 2;
const UNDEF: u64 = 3;
const INTEGER: u64 = 4;
const WIDE_INTEGER: u64 = 5;
const FLOAT: u64 = 6;
const AGGREGATE: u64 = 7;
const STRING: u64 = 8;
const STRING_WITHOUT_ITS_ZERO: u64 = 9;
const BINARY: u64 = 10;
const CAST: u64 = 11;
const PLAIN_GEP: u64 = 12;
const SELECT: u64 = 13;
const EXTRACT_ELEMENT: u64 = 14;
const INSERT_ELEMENT: u64 = 15;
const SHUFFLE: u64 = 16;
const COMPARISON: u64 = 17;
const RESIZING_SHUFFLE: u64 = 19;
const INBOUNDS_GEP: u64 = 20;
const BLOCK_ADDRESS: u64 = 21;
const NUMBERS: u64 = 22;
const ASM_BEFORE_UNWINDING: u64 = 23;
const GEP_WITH_INRANGE_INDEX: u64 = 24;
const UNARY: u64 = 25;
const POISON: u64 = 26;
const DSO_LOCAL_EQUIVALENT: u64 = 27;
const ASM_WITHOUT_TYPE: u64 = 28;
const NO_CFI: u64 = 29;
const ASM: u64 = 30;
const GEP_WITH_INRANGE: u64 = 31;
const GEP: u64 = 32;
const PTRAUTH: u64 = 33;
const PTRAUTH_WITH_SYMBOL: u64 = 34;

const MISFIT: &str = "a constant does not fit its type";

#[derive(Clone)]
enum State {
    Built(ConstId),
    Waiting(Compound),
    /// Its operands are being built.
    Open(Compound),
}

#[derive(Clone)]
struct Compound {
    ty: TypeId,
    kind: ConstKind,
    /// Where the positions of its operands are in the block's list of them.
    operands: Range<usize>,
}

impl Reader<'_> {
    pub(super) fn constants(&mut self, block: Block) -> Step {
        let (mut ty, mut states, mut operands) = (TypeId::I32, Vec::new(), Vec::new());
        self.records(block, |reader, record| {
            if record.code == SET_TYPE {
                ty = reader.ty(record)?;
                return require(reader.ctx.types.has_values(ty), MISFIT);
            }
            let start = operands.len();
            states.push(match reader.simple_constant(ty, record)? {
                Some(constant) => {
                    reader.budget.constant(reader.ctx, constant).map(|()| State::Built(constant))?
                }
                None => {
                    let kind = reader.compound_kind(ty, record, &mut operands)?;
                    State::Waiting(Compound { ty, kind, operands: start..operands.len() })
                }
            });
            Ok(())
        })?;
        let (first, mut work) = (self.values.len() as u64, Vec::new());
        for root in 0..states.len() {
            work.push(root);
            while let Some(index) = work.pop() {
                match states[index].clone() {
                    State::Built(constant) if work.is_empty() => self.values.push(Value::Const(constant)),
                    State::Built(_) => {}
                    State::Waiting(compound) => {
                        work.push(index);
                        for inner in operands[compound.operands.clone()]
                            .iter()
                            .filter_map(|each| each.checked_sub(first))
                        {
                            let inner = narrow::<usize>(inner)?;
                            work.push(
                                states.get(inner).map(|_| inner).ok_or_else(|| undefined("a constant"))?,
                            );
                        }
                        states[index] = State::Open(compound);
                    }
                    State::Open(Compound { ty, kind, operands: range }) => {
                        let built =
                            operands[range].iter().map(|&position| match position.checked_sub(first) {
                                None => self.constant(position),
                                Some(inner) => match states[inner as usize] {
                                    State::Built(constant) => Ok(constant),
                                    _ => Err(Fault::damaged("a constant holds itself")),
                                },
                            });
                        states[index] =
                            State::Built(self.compound(ty, kind, &built.collect::<Step<Vec<_>>>()?)?);
                        work.push(index);
                    }
                }
            }
        }
        Ok(())
    }

    /// A constant that holds no other value.
    fn simple_constant(&mut self, ty: TypeId, record: &mut Record) -> Step<Option<ConstId>> {
        let element = self.ctx.types.scalar(ty);
        let number = match record.code {
            INTEGER | WIDE_INTEGER | FLOAT => self.number(element, record)?,
            ZERO => return Ok(Some(self.ctx.zero(ty))),
            UNDEF => return Ok(Some(self.ctx.consts.special(ty, Special::Undef))),
            POISON => return Ok(Some(self.ctx.consts.special(ty, Special::Poison))),
            STRING | STRING_WITHOUT_ITS_ZERO => return self.string(ty, record).map(Some),
            NUMBERS => return self.numbers(ty, record).map(Some),
            ASM_BEFORE_UNWINDING | ASM_WITHOUT_TYPE | ASM => return self.inline_asm(ty, record).map(Some),
            _ => return Ok(None),
        };
        Ok(Some(if element == ty { number } else { self.ctx.wrapper(ty, Wrapper::Splat, &[number]) }))
    }

    fn number(&mut self, ty: TypeId, record: &mut Record) -> Step<ConstId> {
        match (record.code, self.ctx.types.int_bits(ty)) {
            (INTEGER, Some(_)) => Ok(self.ctx.int(ty, signed(record.next()?))),
            (WIDE_INTEGER, Some(bits)) => {
                Ok(self.ctx.wide_int(ty, wide(record.take_rest(), Some(bits.into()))?))
            }
            (FLOAT, _) => self.float(ty, record.next()?, record.or_zero()),
            _ => Err(Fault::damaged(MISFIT)),
        }
    }

    fn float(&mut self, ty: TypeId, first: u64, second: u64) -> Step<ConstId> {
        let (high, low) = match self.ctx.types[ty] {
            Type::Primitive(Primitive::Half | Primitive::BFloat) => (0, first & 0xffff),
            Type::Primitive(Primitive::Float) => (0, widened(first as u32)),
            Type::Primitive(Primitive::Double) => (0, first),
            Type::Primitive(Primitive::X86Fp80) => (first >> 48, first << 16 | second & 0xffff),
            Type::Primitive(Primitive::Fp128 | Primitive::PpcFp128) => (first, second),
            _ => return Err(Fault::damaged(MISFIT)),
        };
        Ok(self.ctx.consts.intern(ty, ConstKind::Float { high, low }, &[]))
    }

    fn string(&mut self, ty: TypeId, record: &mut Record) -> Step<ConstId> {
        let mut bytes: Vec<u8> = super::record::bytes(record.take_rest()).collect();
        bytes.extend((record.code == STRING_WITHOUT_ITS_ZERO).then_some(0));
        let text = self.ctx.syms.intern(&bytes);
        let constant = self.ctx.bytes(text);
        require(self.ctx.const_type(constant) == ty, MISFIT).map(|()| constant)
    }

    /// An array or vector of integers or floats, each as its bits.
    fn numbers(&mut self, ty: TypeId, record: &mut Record) -> Step<ConstId> {
        let (Type::Array { element, .. } | Type::Vector { element, .. }) = self.ctx.types[ty] else {
            return Err(Fault::damaged(MISFIT));
        };
        let members = record.take_rest().iter().map(|&bits| match self.ctx.types.int_bits(element) {
            Some(_) => Ok(self.ctx.int(element, bits as i64)),
            None => self.float(element, bits, 0),
        });
        let members = members.collect::<Step<Vec<_>>>()?;
        self.aggregate(ty, &members)
    }

    fn inline_asm(&mut self, ty: TypeId, record: &mut Record) -> Step<ConstId> {
        if record.code == ASM {
            self.ty(record)?;
        }
        let by_bit = [Flags::SIDEEFFECT, Flags::ALIGNSTACK, Flags::INTELDIALECT, Flags::UNWIND];
        let flags = operators::set_bits(&by_bit, record.next()?)?;
        let (text, constraints) = (self.text(record.counted()?), self.text(record.counted()?));
        Ok(self.ctx.consts.intern(ty, ConstKind::InlineAsm { text, constraints, flags }, &[]))
    }

    /// Adds the positions of the constant's operands to `operands`.
    fn compound_kind(&mut self, ty: TypeId, record: &mut Record, operands: &mut Vec<u64>) -> Step<ConstKind> {
        // Some operands have their type before them, which they also have themselves.
        let mut take = |record: &mut Record, are_typed: &[bool]| {
            are_typed.iter().try_for_each(|&is_typed| {
                record.take(is_typed.into())?;
                record.next().map(|position| operands.push(position))
            })
        };
        let mut detail = Detail::None;
        let opcode = match record.code {
            AGGREGATE | PTRAUTH | PTRAUTH_WITH_SYMBOL => {
                operands.extend(record.take_rest());
                let is_aggregate = record.code == AGGREGATE;
                return Ok(if is_aggregate {
                    ConstKind::Aggregate
                } else {
                    ConstKind::Wrapper(Wrapper::PtrAuth)
                });
            }
            DSO_LOCAL_EQUIVALENT => {
                return take(record, &[true]).map(|()| ConstKind::Wrapper(Wrapper::DsoLocalEquivalent));
            }
            NO_CFI => return take(record, &[true]).map(|()| ConstKind::Wrapper(Wrapper::NoCfi)),
            BLOCK_ADDRESS => {
                take(record, &[true])?;
                return Ok(ConstKind::BlockAddress(BlockId::new(narrow::<i32>(record.next()?)? as usize)));
            }
            PLAIN_GEP | INBOUNDS_GEP | GEP_WITH_INRANGE_INDEX | GEP_WITH_INRANGE | GEP => {
                let kind = self.element_pointer_kind(record)?;
                return take(record, &vec![true; record.left().div_ceil(2)]).map(|()| kind);
            }
            BINARY => {
                let opcode = operators::binary(&self.ctx.types, ty, record.next()?)?;
                take(record, &[false, false]).map(|()| opcode)?
            }
            UNARY => {
                operators::unary(record.next()?).and_then(|opcode| take(record, &[false]).map(|()| opcode))?
            }
            CAST => {
                operators::cast(record.next()?).and_then(|opcode| take(record, &[true]).map(|()| opcode))?
            }
            SELECT => take(record, &[false, false, false]).map(|()| Opcode::Select)?,
            EXTRACT_ELEMENT => take(record, &[true, true]).map(|()| Opcode::ExtractElement)?,
            INSERT_ELEMENT => take(record, &[false, false, true]).map(|()| Opcode::InsertElement)?,
            SHUFFLE => take(record, &[false, false, false]).map(|()| Opcode::ShuffleVector)?,
            RESIZING_SHUFFLE => take(record, &[true, false, false]).map(|()| Opcode::ShuffleVector)?,
            COMPARISON => {
                take(record, &[true, false])?;
                let (opcode, predicate) = operators::comparison(record.next()?)?;
                detail = Detail::Predicate(predicate);
                opcode
            }
            code => return Err(Fault::unknown("a constant", code)),
        };
        let flags = operators::flags(opcode, record.or_zero())?;
        Ok(ConstKind::Expression { opcode, flags, detail, in_range: InRange::Anywhere })
    }

    /// What the five records of `getelementptr` have before the operands.
    fn element_pointer_kind(&mut self, record: &mut Record) -> Step<ConstKind> {
        let (opcode, detail) = (Opcode::GetElementPtr, Detail::Type(self.ty(record)?));
        let (bits, in_range) = match record.code {
            PLAIN_GEP | INBOUNDS_GEP => ((record.code == INBOUNDS_GEP).into(), InRange::Anywhere),
            GEP_WITH_INRANGE_INDEX => {
                let bits = record.next()?;
                (bits & 1, InRange::Operand(narrow((bits >> 1) + 1)?))
            }
            GEP_WITH_INRANGE => {
                let (bits, width) = (record.next()?, record.next()?);
                let offsets =
                    record.bounds(width)?.map(|bound: BigInt| self.ctx.wide_int(TypeId::I64, bound));
                (bits, InRange::Offsets(self.ctx.consts.lists.intern(&offsets)))
            }
            _ => (record.next()?, InRange::Anywhere),
        };
        Ok(ConstKind::Expression { opcode, flags: operators::flags(opcode, bits)?, detail, in_range })
    }

    fn compound(&mut self, ty: TypeId, kind: ConstKind, operands: &[ConstId]) -> Step<ConstId> {
        let constant = match kind {
            ConstKind::Aggregate => self.aggregate(ty, operands)?,
            ConstKind::Wrapper(wrapper) => {
                require(wrapper != Wrapper::PtrAuth || operands.len() >= 2, MISFIT)?;
                self.ctx.wrapper(ty, wrapper, operands)
            }
            _ => self.ctx.consts.intern(ty, kind, operands),
        };
        self.budget.constant(self.ctx, constant)?;
        match kind {
            ConstKind::BlockAddress(block) => self.function.addressed.push((operands[0], block)),
            ConstKind::Expression { opcode, detail, .. } => {
                let values: Vec<Value> = operands.iter().copied().map(Value::Const).collect();
                let written = if let Detail::Type(source) = detail { source } else { ty };
                let result = self.ctx.result_type(&self.function.body, opcode, written, &values);
                require(result.is_ok_and(|result| self.ctx.types.agree(result, ty)), MISFIT)?;
            }
            _ => {}
        }
        Ok(constant)
    }

    fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) -> Step<ConstId> {
        let types = &self.ctx.types;
        let len = match types.unnamed(ty) {
            Type::Array { len, .. } => len,
            Type::Vector { len, scalable: false, .. } => len.into(),
            Type::Struct { fields, .. } => types.lists[fields].len() as u64,
            _ => return Err(Fault::damaged(MISFIT)),
        };
        require(len == members.len() as u64, MISFIT)?;
        for (index, &member) in (0..).zip(members) {
            let (wanted, actual) =
                (types.member(ty, index).unwrap_or(types.scalar(ty)), self.ctx.const_type(member));
            require(
                wanted == actual || self.budget.ty(self.ctx, actual).map(|()| types.agree(wanted, actual))?,
                MISFIT,
            )?;
        }
        if let [first, rest @ ..] = members
            && self.dialect.writes_splats()
            && types.lanes(ty).is_some()
            && matches!(
                self.ctx.consts[*first].kind,
                ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float { .. }
            )
            && rest.iter().all(|member| member == first)
        {
            return Ok(self.ctx.wrapper(ty, Wrapper::Splat, &[*first]));
        }
        Ok(self.ctx.aggregate(ty, members))
    }
}

/// The bits of the `double` that equals a `float`. A processor would make a signalling NaN quiet.
fn widened(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => {
            u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29
        }
        value => f64::from(value).to_bits(),
    }
}
