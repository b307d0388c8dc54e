//! The numbers of the operators and flags that instructions and constant expressions share.

use super::fault::{Fault, Step, at, meaning};
use crate::ir::Opcode::{self, *};
use crate::ir::{Flags, Predicate, TypeId, Types};

/// One code stands for an integer operator and for the corresponding floating-point one.
pub(super) fn binary(types: &Types, operand: TypeId, number: u64) -> Step<Opcode> {
    let on_integers = [Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor];
    let on_floats = types.float_bits(types.scalar(operand)).is_some();
    Ok(match meaning(&on_integers, number, "a binary operator")? {
        Add if on_floats => FAdd,
        Sub if on_floats => FSub,
        Mul if on_floats => FMul,
        SDiv if on_floats => FDiv,
        SRem if on_floats => FRem,
        opcode => opcode,
    })
}

pub(super) fn unary(number: u64) -> Step<Opcode> {
    meaning(&[FNeg], number, "a unary operator")
}

pub(super) fn cast(number: u64) -> Step<Opcode> {
    #[rustfmt::skip]
    const CASTS: [Opcode; 14] = [
        Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt, PtrToInt, IntToPtr, BitCast,
        AddrSpaceCast, PtrToAddr,
    ];
    meaning(&CASTS, number, "a cast")
}

pub(super) fn comparison(number: u64) -> Step<(Opcode, Predicate)> {
    use Predicate::*;
    const FIRST_OF_INTEGERS: u64 = 32;
    const OF_INTEGERS: [Predicate; 10] = [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle];
    const OF_FLOATS: [Predicate; 16] =
        [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True];
    match at(&OF_INTEGERS, number.wrapping_sub(FIRST_OF_INTEGERS)) {
        Some(predicate) => Ok((ICmp, predicate)),
        None => Ok((FCmp, meaning(&OF_FLOATS, number, "a predicate")?)),
    }
}

/// What each bit means depends on the opcode.
#[inline]
pub(super) fn flags(opcode: Opcode, bits: u64) -> Step<Flags> {
    if bits == 0 { Ok(Flags::empty()) } else { some_flags(opcode, bits) }
}

fn some_flags(opcode: Opcode, bits: u64) -> Step<Flags> {
    #[rustfmt::skip]
    const FAST_MATH: [Flags; 8] = [
        Flags::FAST, Flags::NNAN, Flags::NINF, Flags::NSZ, Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::REASSOC,
    ];
    let by_bit: &[Flags] = match opcode {
        Add | Sub | Mul | Shl | Trunc => &[Flags::NUW, Flags::NSW],
        GetElementPtr => &[Flags::INBOUNDS, Flags::NUSW, Flags::NUW],
        UDiv | SDiv | LShr | AShr | Or | ZExt | UiToFp | ICmp => &[opcode.flags()],
        _ if opcode.flags() == Flags::FAST_MATH => &FAST_MATH,
        _ => &[],
    };
    let mut flags = set_bits(by_bit, bits)?;
    // LLVM writes `inbounds` without the `nusw` that it implies, and `fast` for all the others.
    if flags.contains(Flags::INBOUNDS) {
        flags -= Flags::NUSW;
    }
    Ok(if flags.contains(Flags::FAST) || flags == Flags::FAST_MATH - Flags::FAST {
        Flags::FAST
    } else {
        flags
    })
}

/// The flags whose positions in `by_bit` are set in `bits`.
pub(super) fn set_bits(by_bit: &[Flags], bits: u64) -> Step<Flags> {
    if bits >> by_bit.len() != 0 {
        return Err(Fault::unknown("a flag of an instruction", bits.ilog2().into()));
    }
    Ok(by_bit.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, &flag)| flag).collect())
}
