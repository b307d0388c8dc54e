//! Reads the dump of a broken module. LLVM prints *marks* such as `<badref>` in it, which it cannot read
//! back, and a crash leaves its message around it. The parser gets a copy in which each mark is overwritten
//! by a placeholder of the same length, so that offsets in the copy are offsets in the original text.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::{Diagnostic, Lexer, Severity, Span, TokenKind, mistakes};
use crate::format::complaint::Complaint;
use crate::format::log::DumpExtent;
use crate::ir::MdId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DumpMark {
    pub kind: MarkKind,
    pub span: Span,
    /// The node that is temporary.
    pub node: Option<MdId>,
    /// No placeholder fits here, so the body of its function was not read.
    pub hides_body: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    /// `<temporary!>`. The node is read as a distinct one.
    Temporary,
    /// `<badref>` in a debug record. It is read as `poison`.
    DetachedInRecord,
    /// `<badref>` elsewhere.
    Detached,
    /// `<null operand!>`
    NullOperand,
    /// `<0x55d0c8a0>`
    NodeAddress,
    /// What a verifier or a crash wrote before or after the module.
    Message,
}

const SPELLINGS: [(&str, MarkKind); 4] = [
    ("<temporary!>", MarkKind::Temporary),
    ("<badref>", MarkKind::Detached),
    ("<null operand!>", MarkKind::NullOperand),
    ("<0x", MarkKind::NodeAddress),
];

#[rustfmt::skip]
const CRASH_WORDS: &[&str] = &[
    "PLEASE submit a bug report", "Stack dump:", "LLVM ERROR:", "Assertion `", "Assertion failed",
    "UNREACHABLE executed", "Broken module found", "Broken function found", "input module is broken",
    "ignoring invalid debug info", "Segmentation fault", "(core dumped)",
];

/// The lines that can open a module, but never stand in a verifier's message.
const OPENINGS: [&str; 4] = ["; ModuleID = ", "source_filename = ", "target ", "define "];

impl DumpMark {
    fn new(kind: MarkKind, range: Range<usize>) -> Self {
        Self {
            kind,
            span: Span { start: range.start as u32, end: range.end as u32 },
            node: None,
            hides_body: false,
        }
    }

    /// Whether the module that is read is the one that was printed.
    pub fn is_faithful(self) -> bool {
        matches!(self.kind, MarkKind::Temporary | MarkKind::Message)
    }

    /// Whether its placeholder is what a repair would put there.
    pub fn is_mended(self) -> bool {
        self.is_faithful() || self.kind == MarkKind::DetachedInRecord && !self.hides_body
    }

    /// It is an error if the module cannot be read as it was.
    pub fn diagnostic(self) -> Diagnostic {
        let (message, help) = match self.kind {
            MarkKind::Temporary => (
                "this node is a temporary that was never replaced",
                "`clonescope check` tells how that comes about",
            ),
            MarkKind::DetachedInRecord => (
                "this record describes a value that is in no function",
                "the instruction was unlinked or never inserted; call `salvageDebugInfo` before unlinking it",
            ),
            MarkKind::Detached => (
                "this uses a value or block that is in no function",
                "it was unlinked or never inserted; call `replaceAllUsesWith` before unlinking it",
            ),
            MarkKind::NullOperand => (
                "this operand is a null pointer",
                "it was never set, `dropAllReferences` cleared it, or it was looked up in a `VMap` that lacks it",
            ),
            MarkKind::NodeAddress => {
                ("LLVM had no number for this node, and printed its address", mistakes::MISSING_METADATA)
            }
            MarkKind::Message => (
                "this is a message of LLVM’s, and not part of the module",
                "only the module is read; if LLVM printed it after dropping its debug info, the mistake is no longer in it",
            ),
        };
        let severity = if self.is_faithful() { Severity::Warning } else { Severity::Error };
        Diagnostic::new(severity, self.span, message).with_help(help.to_owned())
    }
}

pub(crate) fn has_marks(text: &[u8]) -> bool {
    with_stand_ins(text).is_some()
}

/// The marks of a text in order, and the copy to parse. `None` if it has no marks.
pub(super) fn with_stand_ins(text: &[u8]) -> Option<(Vec<DumpMark>, Vec<u8>)> {
    let messages = messages(text);
    let has_any = |(spelling, _): &(&str, _)| memmem::find(text, spelling.as_bytes()).is_some();
    if messages.is_empty() && !SPELLINGS.iter().any(has_any) {
        return None;
    }
    let (mut marks, mut copy) = (Vec::new(), text.to_vec());
    for message in messages {
        let first = message.end - text[message.clone()].trim_ascii_start().len();
        marks.push(DumpMark::new(MarkKind::Message, Span::rest_of_line(text, first as u32).range()));
        overwrite(&mut copy, message, "");
    }
    // Where the body that is open starts, and how many marks came before it.
    let (mut body, mut start) = (None, 0);
    while start < copy.len() {
        let line = start..memchr(b'\n', &copy[start..]).map_or(copy.len(), |length| start + length);
        for mut mark in marks_in(&copy, line.clone()) {
            stand_in(&mut copy, &mut mark, line.clone(), body.is_some());
            marks.push(mark);
        }
        match (copy[line.clone()].trim_ascii(), body) {
            (b"}", Some((first, earlier))) => {
                if marks[earlier..].iter().any(|mark| mark.hides_body) {
                    overwrite(&mut copy, first..line.start, "unreachable");
                }
                body = None;
            }
            (whole, _) if whole.starts_with(b"define ") && whole.ends_with(b"{") => {
                body = Some((line.end + 1, marks.len()))
            }
            _ => {}
        }
        start = line.end + 1;
    }
    marks.sort_by_key(|mark| mark.span);
    (!marks.is_empty()).then_some((marks, copy))
}

/// The ranges before and after the module that hold a tool's message.
fn messages(text: &[u8]) -> Vec<Range<usize>> {
    let at_line_start = |opening: &str| {
        memmem::find_iter(text, opening.as_bytes()).find(|&at| at == 0 || text[at - 1] == b'\n')
    };
    let has_several = memmem::find_iter(text, OPENINGS[0].as_bytes()).nth(1).is_some();
    let Some(start) = OPENINGS.into_iter().find_map(at_line_start).filter(|_| !has_several) else {
        return Vec::new();
    };
    let module = DumpExtent::starting(text, start, true).range;
    let is_message = |range: &Range<usize>| {
        let lines = text[range.clone()].split(|&byte| byte == b'\n');
        // The comments of a test may quote a message, and so may its strings.
        lines
            .filter(|line| {
                !matches!(line.trim_ascii_start(), [b';' | b'@' | b'!', ..]) || line.starts_with(b"!dbg ")
            })
            .any(|line| {
                Complaint::in_line(line).is_some()
                    || CRASH_WORDS.iter().any(|words| memmem::find(line, words.as_bytes()).is_some())
            })
    };
    [0..module.start, module.end..text.len()].into_iter().filter(is_message).collect()
}

/// The marks in a line, outside strings and comments.
fn marks_in(text: &[u8], line: Range<usize>) -> Vec<DumpMark> {
    let mut marks = Vec::new();
    if memchr(b'<', &text[line.clone()]).is_none() {
        return marks;
    }
    let mut lexer = Lexer::new(&text[..line.end], line.start);
    for token in
        std::iter::repeat_with(|| lexer.next_token()).take_while(|token| token.kind != TokenKind::End)
    {
        let (start, rest) = (token.span.start as usize, &text[token.span.start as usize..line.end]);
        let Some(&(spelling, kind)) =
            SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling.as_bytes()))
        else {
            continue;
        };
        let digits = rest[spelling.len()..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        let length = spelling.len() + if kind == MarkKind::NodeAddress { digits + 1 } else { 0 };
        marks.extend(
            (rest.get(length - 1) == Some(&b'>')).then(|| DumpMark::new(kind, start..start + length)),
        );
    }
    marks
}

fn stand_in(copy: &mut [u8], mark: &mut DumpMark, line: Range<usize>, is_in_body: bool) {
    let range = mark.span.range();
    let (before, after) =
        (copy[line.start..range.start].trim_ascii(), copy[range.end..line.end].trim_ascii_start());
    let is_block = before.ends_with(b"label") || after.starts_with(b"]") && before.ends_with(b",");
    let is_record = before.starts_with(b"#dbg_") || is_debug_call(before);
    let word = match mark.kind {
        MarkKind::Temporary => "distinct",
        MarkKind::Detached if !before.is_empty() && !is_block => {
            mark.kind = if is_record { MarkKind::DetachedInRecord } else { mark.kind };
            "poison"
        }
        _ if is_in_body => {
            mark.hides_body = true;
            ""
        }
        // The definition of a node that nothing can refer to.
        _ if before.is_empty() && after.starts_with(b"=") => return overwrite(copy, range, ";"),
        _ => "!{}",
    };
    overwrite(copy, range, word);
}

fn is_debug_call(opening: &[u8]) -> bool {
    memmem::find(&opening[..opening.len().min(40)], b"call void @llvm.dbg.").is_some()
}

/// Writes a word and then spaces.
fn overwrite(copy: &mut [u8], range: Range<usize>, word: &str) {
    let filling = word.bytes().chain(std::iter::repeat(b' '));
    copy[range].iter_mut().zip(filling).for_each(|(byte, new)| *byte = new);
}
