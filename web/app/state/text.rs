//! A text of the user's. It is a rope, so the cost of a keystroke or a copy does not grow with its size.

use ropey::Rope;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

/// Its lines end in a line feed alone, as they do in the editors.
#[derive(Clone, Debug, Default)]
pub struct Text(Rc<Rope>);

/// A replacement, between two positions that count UTF-16 units as the editors do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

/// What an edit did to the lines: how many it removed and added after the line in which it began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub after: u32,
    pub removed: u32,
    pub added: u32,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let text: Cow<str> = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
            false => text.into(),
        };
        Text(Rc::new(Rope::from_str(&text)))
    }

    /// Whether this is a copy of the other, with no edit since. It never reads the texts.
    pub fn is(&self, other: &Text) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn bytes(&self) -> usize {
        self.0.len_bytes()
    }

    pub fn units(&self) -> usize {
        self.0.len_utf16_cu()
    }

    pub fn lines(&self) -> u32 {
        self.0.len_lines() as u32
    }

    /// The start of the first line that is not blank.
    pub fn first_line(&self) -> String {
        let letters = self.0.chars().skip_while(|letter| letter.is_whitespace());
        letters.take_while(|&letter| letter != '\n').take(80).collect()
    }

    /// `None` if the edit does not fit the text.
    pub fn apply(&mut self, Edit { from, to, insert }: &Edit) -> Option<Shift> {
        let mut rope = Rope::clone(&self.0);
        let (from, to) = (rope.try_utf16_cu_to_char(*from).ok()?, rope.try_utf16_cu_to_char(*to).ok()?);
        let (first, last) = (rope.char_to_line(from), rope.char_to_line(to));
        rope.try_remove(from..to).ok()?;
        rope.insert(from, insert);
        let added = rope.len_lines() + (last - first) - self.0.len_lines();
        self.0 = Rc::new(rope);
        Some(Shift { after: first as u32 + 1, removed: (last - first) as u32, added: added as u32 })
    }
}

impl Shift {
    /// Where a line is now. One that was removed is where the removal began.
    pub fn follow(self, line: u32) -> u32 {
        match line > self.after + self.removed {
            true => line - self.removed + self.added,
            false => line.min(self.after),
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.is(other) || self.0 == other.0
    }
}

impl From<&Text> for String {
    fn from(text: &Text) -> String {
        String::from(&*text.0)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_counts_as_the_editors_do() {
        let mut text = Text::new("😀 a\r\nb\rc\n");
        let shift = text.apply(&Edit { from: 3, to: 6, insert: "x\ny\nz".into() }).unwrap();
        assert_eq!(text.to_string(), "😀 x\ny\nz\nc\n");
        assert_eq!([1, 2, 3].map(|line| shift.follow(line)), [1, 1, 4]);
        assert_eq!(text.apply(&Edit { from: 3, to: 99, insert: String::new() }), None);
    }
}
