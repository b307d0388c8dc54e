//! The form of a data layout: entries between dashes, each a letter and numbers between colons.

use super::{Parser, Step};
use crate::format::text::Span;

const LETTERS: &[u8] = b"eEmSPGAFpifvans";

/// The largest size, alignment or address space that any release takes.
const LARGEST_NUMBER: u32 = (1 << 24) - 1;

impl Parser<'_> {
    /// `string` has its quotes.
    pub(super) fn check_data_layout(&mut self, string: Span) -> Step {
        let (layout, mut start) =
            (&self.text[string.start as usize + 1..string.end as usize - 1], string.start + 1);
        for entry in layout.split(|&byte| byte == b'-').filter(|_| !layout.is_empty()) {
            let span = Span { start, end: start + entry.len() as u32 };
            start = span.end + 1;
            self.require(!entry.is_empty(), string, "a data layout cannot have an empty entry")?;
            if !LETTERS.contains(&entry[0]) {
                self.unknown(span, "data layout entry", || None);
                continue;
            }
            let text = String::from_utf8_lossy(entry);
            let mut numbers =
                text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
            let fits = numbers.all(|digits| digits.parse().is_ok_and(|number: u32| number <= LARGEST_NUMBER));
            self.require(fits, span, "the numbers in a data layout must fit in 24 bits")?;
        }
        Ok(())
    }
}
