//! Where a module begins and ends among the other things that a compiler writes.

use std::ops::Range;

use memchr::{memchr, memmem};

use crate::format::text::Span;

const MODULE_ID: &[u8] = b"; ModuleID = ";

#[derive(Clone)]
pub(crate) struct Dump {
    pub(crate) range: Range<usize>,
    /// Whether the log stops with it.
    pub(crate) ends_log: bool,
    /// Whether it gets as far as the numbered nodes, which a module has last.
    pub(crate) has_nodes: bool,
}

impl Dump {
    /// The first module in a stretch of the log, up to its last line of IR.
    pub(super) fn find(text: &[u8], stretch: Range<usize>) -> Option<Self> {
        let start = stretch.start + memmem::find(&text[stretch.clone()], MODULE_ID)?;
        let line_end =
            |at: usize| memchr(b'\n', &text[at..stretch.end]).map_or(stretch.end, |length| at + length + 1);
        let (mut end, mut has_nodes) = (line_end(start), false);
        let mut at = end;
        while at < stretch.end {
            let mut next = line_end(at);
            let line = text[at..next].trim_ascii_end();
            if line.starts_with(b"define ") {
                let closing = memmem::find(&text[at..stretch.end], b"\n}");
                next = closing.map_or(stretch.end, |length| line_end(at + length + 1));
                end = next;
            } else if is_entity(line) {
                has_nodes |= matches!(line, [b'!', b'0'..=b'9', ..]);
                end = next;
            } else if line.starts_with(MODULE_ID) || !matches!(line, [] | [b';', ..]) {
                break;
            }
            at = next;
        }
        // The log may stop in the middle of a line.
        let ends_log = stretch.end == text.len() && !text[at..].contains(&b'\n');
        Some(Self { range: start..end, ends_log, has_nodes })
    }

    pub(super) fn module_id<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        &text[Span::rest_of_line(text, self.range.start as u32).range()]
    }
}

/// Whether a line is a whole top-level entity. A verifier's message may begin with `!dbg`.
fn is_entity(line: &[u8]) -> bool {
    const OPENINGS: [&str; 6] =
        ["declare ", "attributes #", "target ", "source_filename ", "module asm ", "uselistorder"];
    match line {
        [b'!', ..] => memchr(b' ', line).is_some_and(|space| line[space..].starts_with(b" = ")),
        [b'@' | b'%' | b'$' | b'^', ..] => memmem::find(line, b" = ").is_some(),
        _ => OPENINGS.iter().any(|opening| line.starts_with(opening.as_bytes())),
    }
}
