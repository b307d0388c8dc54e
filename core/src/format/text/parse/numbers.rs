//! Numeric literals: counts, integers of any width, and floats in each format.

use half::{bf16, f16};
use num_bigint::BigInt;

use super::{Parser, Step};
use crate::format::text::{Span, TokenKind};
use crate::ir::builder::wrapped;
use crate::ir::{Align, ConstId, ConstKind, Primitive, Type, TypeId};
use crate::limits;

/// No run of this many decimal digits overflows an `i64`.
const SAFE_DIGITS: usize = 18;
const LARGEST_ALIGNMENT: u64 = 1 << 32;

pub(super) enum Integer {
    Small(i64),
    Large(BigInt),
}

impl Integer {
    pub(crate) fn to_i128(&self) -> Option<i128> {
        match self {
            Self::Small(value) => Some((*value).into()),
            Self::Large(value) => value.try_into().ok(),
        }
    }
}

#[inline]
fn decimal(digits: &[u8]) -> Option<i64> {
    (digits.len() <= SAFE_DIGITS)
        .then(|| digits.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0')))
}

impl Parser<'_> {
    /// The number in the current token, which is a name such as `!7`.
    #[inline]
    pub(super) fn digits(&mut self, digits: &[u8]) -> Step<u32> {
        let number = decimal(digits).and_then(|number| u32::try_from(number).ok());
        number.ok_or_else(|| {
            self.error(self.token.span, format!("this number is too large; the limit is {}", u32::MAX))
        })
    }

    /// Takes a token that is a sign such as `!` or `#`, and a number.
    #[inline]
    pub(super) fn numbered(&mut self) -> Step<u32> {
        let number = self.digits(&self.bytes()[1..])?;
        self.advance();
        Ok(number)
    }

    pub(super) fn at_integer(&self) -> bool {
        self.token.kind == TokenKind::Int || matches!(self.word(), [b'u' | b's', b'0', b'x', _, ..])
    }

    /// `-12`, `u0xFF` or `s0xFF`
    pub(super) fn integer(&mut self) -> Step<Integer> {
        let small = match (self.token.kind, self.bytes()) {
            (TokenKind::Int, [b'-', digits @ ..]) => decimal(digits).map(|value| -value),
            (TokenKind::Int, digits) => decimal(digits),
            _ => None,
        };
        let integer = match small {
            Some(value) => Integer::Small(value),
            None => Integer::Large(self.large_integer()?),
        };
        self.advance();
        Ok(integer)
    }

    #[cold]
    fn large_integer(&mut self) -> Step<BigInt> {
        if self.at_integer() && self.bytes().len() > limits::INTEGER_DIGITS {
            let message =
                format!("this integer is longer than the limit of {} digits", limits::INTEGER_DIGITS);
            return Err(self.error(self.token.span, message));
        }
        let value = match self.bytes() {
            _ if !self.at_integer() => None,
            [b'u', _, _, hex @ ..] => BigInt::parse_bytes(hex, 16),
            // LLVM takes the highest set bit for the sign.
            [b's', _, _, hex @ ..] => {
                BigInt::parse_bytes(hex, 16).map(|value| wrapped(value.clone(), value.bits().max(1)))
            }
            digits => BigInt::parse_bytes(digits, 10),
        };
        value.ok_or_else(|| self.expected("an integer"))
    }

    /// An integer from `min` to `max`.
    #[inline]
    pub(super) fn integer_within(&mut self, min: i128, max: i128) -> Step<i128> {
        match self.token.number.map(i128::from) {
            Some(value) if (min..=max).contains(&value) && self.eat_kind(TokenKind::Int) => Ok(value),
            _ => self.any_integer_within(min, max),
        }
    }

    #[inline(never)]
    fn any_integer_within(&mut self, min: i128, max: i128) -> Step<i128> {
        match self.integer()?.to_i128() {
            Some(value) if min <= value && value <= max => Ok(value),
            _ => {
                let message =
                    format!("{} is out of range: it must be from {min} to {max}", self.quote(self.previous));
                Err(self.error(self.previous, message))
            }
        }
    }

    pub(super) fn u64(&mut self) -> Step<u64> {
        Ok(self.integer_within(0, u64::MAX.into())? as u64)
    }

    pub(super) fn u32(&mut self) -> Step<u32> {
        Ok(self.integer_within(0, u32::MAX.into())? as u32)
    }

    /// The `8` of `align 8`.
    pub(super) fn alignment(&mut self) -> Step<Align> {
        let bytes = self.u64()?;
        self.require(bytes.is_power_of_two(), self.previous, "an alignment must be a power of two")?;
        self.require(bytes <= LARGEST_ALIGNMENT, self.previous, "an alignment cannot be above 4294967296")?;
        Ok(Align::new(bytes))
    }

    /// An integer, wrapped to the width of `ty`.
    pub(super) fn int_constant(&mut self, ty: TypeId) -> Step<ConstId> {
        let Some(bits) = self.ctx.types.int_bits(ty) else { return Err(self.unsuited(self.token.span, ty)) };
        Ok(match self.integer()? {
            Integer::Small(value) => self.ctx.int(ty, value),
            Integer::Large(value) => self.ctx.wide_int(ty, wrapped(value, bits.into())),
        })
    }

    /// `1.5`, `0x3FF8000000000000`, or `0xH3E00` and its like.
    pub(super) fn float_constant(&mut self, ty: TypeId) -> Step<ConstId> {
        let (span, literal) = (self.token.span, self.bytes());
        let Type::Primitive(format) = self.ctx.types[ty] else { return Err(self.unsuited(span, ty)) };
        let Some((high, low)) = float_bits(literal, format) else { return Err(self.inexact(span, ty)) };
        self.advance();
        Ok(self.ctx.consts.intern(ty, ConstKind::Float { high, low }, &[]))
    }

    fn inexact(&mut self, span: Span, ty: TypeId) -> super::Stop {
        let message = format!("{} is not exactly a value of type {}", self.quote(span), self.type_name(ty));
        self.error(span, message)
    }
}

fn float_bits(literal: &[u8], format: Primitive) -> Option<(u64, u64)> {
    let hex = |digits: &[u8]| match digits {
        [] => Some(0),
        _ => u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok(),
    };
    let halves = |digits: &[u8], high_digits: usize| {
        let (high, low) = digits.split_at(high_digits.min(digits.len()));
        hex(high).zip(hex(low))
    };
    let double = match (literal, format) {
        ([b'0', b'x', b'H', digits @ ..], Primitive::Half)
        | ([b'0', b'x', b'R', digits @ ..], Primitive::BFloat) => {
            return Some((0, u16::try_from(hex(digits)?).ok()?.into()));
        }
        ([b'0', b'x', b'K', digits @ ..], Primitive::X86Fp80) => return halves(digits, 4),
        ([b'0', b'x', b'L', digits @ ..], Primitive::Fp128)
        | ([b'0', b'x', b'M', digits @ ..], Primitive::PpcFp128) => {
            return halves(digits, if digits.len() < 16 { 0 } else { 16 });
        }
        ([b'0', b'x', digits @ ..], _) if !digits.is_empty() => f64::from_bits(hex(digits)?),
        _ => str::from_utf8(literal).ok()?.parse().ok()?,
    };
    // A NaN fits a narrower format if its payload does.
    let fits = |narrowed: f64, mantissa_bits: u32| match double.is_nan() {
        true => double.to_bits().trailing_zeros() >= 52 - mantissa_bits,
        false => narrowed == double,
    };
    let low = match format {
        Primitive::Double => double.to_bits(),
        Primitive::Float if fits((double as f32).into(), 23) => double.to_bits(),
        Primitive::Half if fits(f16::from_f64(double).into(), 10) => f16::from_f64(double).to_bits().into(),
        Primitive::BFloat if fits(bf16::from_f64(double).into(), 7) => {
            bf16::from_f64(double).to_bits().into()
        }
        _ => return None,
    };
    Some((0, low))
}
