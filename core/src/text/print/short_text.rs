//! Most of a module is labels and numbers of a few bytes. Copying a block of fixed size and cutting
//! it back is several times quicker than a copy of varying length.

use super::Printer;

/// A text at the start of a block.
pub(super) struct Padded {
    bytes: [u8; 40],
    len: usize,
}

impl Padded {
    pub fn new(parts: &[&str]) -> Self {
        let mut padded = Self { bytes: [0; _], len: 0 };
        for part in parts {
            padded.bytes[padded.len..][..part.len()].copy_from_slice(part.as_bytes());
            padded.len += part.len();
        }
        padded
    }
}

impl Printer<'_> {
    #[inline]
    pub(super) fn padded(&mut self, text: &Padded) {
        self.start_of(&text.bytes, text.len);
    }

    /// Splits the number into eight digits at once, a byte each, by halving it three times.
    #[inline]
    pub(super) fn small_number(&mut self, number: u32) {
        if !(1..100_000_000).contains(&number) {
            return self.rare_number(number);
        }
        let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
        let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        let digits = tens | (twos - 10 * tens) << 8;
        let zeros = digits.trailing_zeros() / 8;
        self.start_of(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes(), 8 - zeros as usize);
    }

    #[inline(never)]
    fn rare_number(&mut self, number: u32) {
        self.number(number);
    }

    #[inline]
    fn start_of<const SIZE: usize>(&mut self, block: &[u8; SIZE], len: usize) {
        let end = self.out.len() + len;
        self.out.extend_from_slice(block);
        self.out.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::Printer;
    use crate::ir::{Context, Module};
    use crate::text::Numbering;

    #[test]
    fn numbers_print_as_the_standard_library_has_them() {
        let (ctx, module, numbering) = (Context::default(), Module::default(), Numbering::default());
        let mut printer = Printer::new(&ctx, &module, &numbering);
        // The two halves of a number are converted apart, so this tries every value of each.
        for number in (0..=10_000).flat_map(|half| [half, half * 10_000, half * 10_001]).chain([u32::MAX]) {
            assert_eq!(printer.snippet(|printer| printer.small_number(number)), number.to_string());
        }
    }
}
