//! Fast printing of short labels, which make up most of a module. Copying a block of fixed size and then
//! truncating it is several times quicker than a copy of varying length.

use super::Printer;

/// A text at the start of a block.
pub(super) struct Padded {
    bytes: [u8; 40],
    len: usize,
}

impl Padded {
    pub(crate) fn new(parts: &[&str]) -> Self {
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
        let end = self.out.len() + text.len;
        self.out.extend_from_slice(&text.bytes);
        self.out.truncate(end);
    }
}
