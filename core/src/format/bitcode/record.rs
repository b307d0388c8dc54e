//! One record, whose operands are consumed from the front, and the ways in which numbers are encoded in it.

use num_bigint::{BigInt, Sign};

use super::fault::{Fault, Step, narrow};
use crate::ir::{Align, builder};
use crate::limits;

pub(super) struct Record<'r> {
    pub(crate) code: u64,
    rest: &'r [u64],
    pub(crate) blob: &'r [u8],
}

impl<'r> Record<'r> {
    pub(crate) fn new(code: u64, numbers: &'r [u64], blob: &'r [u8]) -> Self {
        Self { code, rest: numbers, blob }
    }

    /// How many numbers have not been taken.
    pub(crate) fn left(&self) -> usize {
        self.rest.len()
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Step<u64> {
        self.optional().ok_or_else(too_short)
    }

    /// A number that older releases do not write.
    #[inline]
    pub(crate) fn optional(&mut self) -> Option<u64> {
        self.rest.split_off_first().copied()
    }

    /// Like [`Self::optional`], where a missing number means zero.
    #[inline]
    pub(crate) fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    /// Takes the next number if it is `marker`.
    pub(crate) fn eat(&mut self, marker: u64) -> bool {
        self.rest.first() == Some(&marker) && self.optional().is_some()
    }

    pub(crate) fn flag(&mut self) -> Step<bool> {
        Ok(self.next()? != 0)
    }

    pub(crate) fn take(&mut self, count: u64) -> Step<&'r [u64]> {
        self.rest.split_off(..narrow::<usize>(count)?).ok_or_else(too_short)
    }

    pub(crate) fn take_rest(&mut self) -> &'r [u64] {
        std::mem::take(&mut self.rest)
    }

    /// Takes a length, and then that many numbers.
    pub(crate) fn counted(&mut self) -> Step<&'r [u64]> {
        self.next().and_then(|count| self.take(count))
    }

    /// The numbers before the next zero, which is taken too.
    pub(crate) fn until_zero(&mut self) -> Step<&'r [u64]> {
        let count = self.rest.iter().position(|&number| number == 0).ok_or_else(too_short)?;
        Ok(&self.take(count as u64 + 1)?[..count])
    }

    /// The two bounds of a range of integers that are `bits` wide.
    pub(crate) fn bounds(&mut self, bits: u64) -> Step<[BigInt; 2]> {
        if bits <= 64 {
            return Ok([signed(self.next()?).into(), signed(self.next()?).into()]);
        }
        let counts = self.next()?;
        let (lower, upper) = (self.take(counts & 0xffff_ffff)?, self.take(counts >> 32)?);
        Ok([wide(lower, Some(bits))?, wide(upper, Some(bits))?])
    }

    /// Checks the rest of the record. A newer release appends fields, and nothing is lost by skipping those
    /// that are zero.
    #[inline]
    pub(crate) fn finish(&self) -> Step {
        match self.rest.iter().any(|&number| number != 0) {
            true => Err(Fault::unknown("a further field in a record", self.code)),
            false => Ok(()),
        }
    }
}

#[cold]
pub(super) fn too_short() -> Fault {
    Fault::damaged("a record is too short")
}

/// Text is written one number to a byte.
pub(super) fn bytes(numbers: &[u64]) -> impl Iterator<Item = u8> {
    numbers.iter().map(|&number| number as u8)
}

/// A magnitude with its sign in the lowest bit. Minus zero stands for the least number.
#[inline]
pub(super) fn signed(coded: u64) -> i64 {
    match coded {
        1 => i64::MIN,
        _ if coded & 1 == 1 => -((coded >> 1) as i64),
        _ => (coded >> 1) as i64,
    }
}

/// The signed encoding of metadata up to LLVM 10, which complements a negative number.
pub(super) fn complemented(coded: u64) -> i64 {
    (if coded & 1 == 1 { !(coded >> 1) } else { coded >> 1 }) as i64
}

/// An integer of [`signed`] words, the lowest first. Given its width, it has a sign.
pub(super) fn wide(words: &[u64], signed_bits: Option<u64>) -> Step<BigInt> {
    let bytes: Vec<u8> = words.iter().flat_map(|&word| signed(word).to_le_bytes()).collect();
    let unsigned = BigInt::from_bytes_le(Sign::Plus, &bytes);
    let value = match signed_bits {
        Some(bits) => builder::wrapped(unsigned, bits.max(1)),
        None => unsigned,
    };
    // A decimal digit holds a little more than 3.32 bits.
    if value.bits() > limits::INTEGER_DIGITS as u64 * 332 / 100 {
        return Err(Fault::limit(format!(
            "an integer is longer than the limit of {} digits",
            limits::INTEGER_DIGITS
        )));
    }
    Ok(value)
}

/// Decodes an alignment, which is its logarithm plus one, or zero for none.
#[inline]
pub(super) fn alignment(coded: u64) -> Step<Align> {
    match coded {
        0 => Ok(Align::NONE),
        1..=33 => Ok(Align::new(1 << (coded - 1))),
        _ => Err(Fault::unknown("an alignment", coded)),
    }
}
