//! Finds where a dumped module begins and ends among the other things that a compiler prints.

use std::ops::Range;
use std::rc::Rc;

use memchr::{memchr, memmem};

use crate::format::text::Span;

const MODULE_ID: &[u8] = b"; ModuleID = ";

#[derive(Clone)]
pub(crate) struct Dump {
    /// Dumps of one module that follow each other with the same text share it.
    pub text: Rc<[u8]>,
    /// The index of its module among the log's modules.
    pub module: u32,
    /// Where it stands in the file.
    pub bytes: Range<u64>,
    pub lines_above: u64,
    /// Whether the log ends with this dump.
    pub ends_log: bool,
    /// Whether the dump gets as far as the numbered nodes, which come last in a module.
    pub has_nodes: bool,
}

impl Dump {
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.text, &other.text)
    }
}

/// A dump in the text after a banner.
pub(crate) struct DumpExtent {
    pub range: Range<usize>,
    pub ends_log: bool,
    pub has_nodes: bool,
}

impl DumpExtent {
    /// The first module in a stretch of the log, up to its last line of IR. `likely` is the dump that it
    /// probably repeats.
    pub fn find(text: &[u8], is_last: bool, likely: Option<&Dump>) -> Option<Self> {
        let start = memmem::find(text, MODULE_ID)?;
        if let Some(likely) = likely.filter(|likely| {
            *likely.text.trim_ascii_end() == *text[start..].trim_ascii_end()
                && text.len() - start >= likely.text.len()
        }) {
            return Some(Self {
                range: start..start + likely.text.len(),
                ends_log: is_last,
                has_nodes: likely.has_nodes,
            });
        }
        Some(Self::starting(text, start, is_last))
    }

    /// The module that starts at this place.
    pub fn starting(text: &[u8], start: usize, is_last: bool) -> Self {
        let line_end = |at: usize| memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length + 1);
        let (mut end, mut has_nodes) = (line_end(start), false);
        let mut at = start;
        while at < text.len() {
            let mut next = line_end(at);
            let line = text[at..next].trim_ascii_end();
            if line.starts_with(b"define ") {
                let closing = memmem::find(&text[at..], b"\n}");
                next = closing.map_or(text.len(), |length| line_end(at + length + 1));
                end = next;
            } else if is_entity(line) {
                has_nodes |= matches!(line, [b'!', b'0'..=b'9', ..]);
                end = next;
            } else if at > start && line.starts_with(MODULE_ID) || !matches!(line, [] | [b';', ..]) {
                break;
            }
            at = next;
        }
        // The log may stop in the middle of a line.
        Self { range: start..end, ends_log: is_last && !text[at..].contains(&b'\n'), has_nodes }
    }
}

pub(super) fn module_id(dump: &[u8]) -> &[u8] {
    &dump[Span::rest_of_line(dump, 0).range()]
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
