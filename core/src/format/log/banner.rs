//! *Banners*: the `*** IR Dump ... ***` lines that head a dump or replace one, as both of LLVM's pass
//! managers write them.

use std::ops::Range;

use memchr::{memchr, memmem, memrchr};

const OPENING: &str = "*** IR ";
pub(super) const WHOLE_MODULE: &str = "[module]";

pub(super) struct Banner {
    pub(crate) line: Range<usize>,
    pub(crate) subject: Subject,
    pub(crate) pass: String,
    pub(crate) unit: String,
    /// Whether the banner is complete, and alone on its line.
    pub(crate) is_intact: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// The module before a pass, or at the start.
    Before,
    After,
    /// A pass that may have changed something, and has no dump.
    Undumped,
    /// A pass that changed nothing.
    Unchanged,
    /// A pass that only runs others.
    Idle,
}

pub(super) fn banners(text: &[u8]) -> impl Iterator<Item = Banner> {
    let mut line = 0..0;
    memmem::find_iter(text, "***").filter_map(move |at| {
        if at < line.end {
            return None;
        }
        let start = memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1);
        line = start..memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
        Banner::read(&without_colour(&String::from_utf8_lossy(&text[line.clone()])), line.clone())
    })
}

impl Banner {
    /// `; *** IR Dump After SROAPass on main ***` or `*** IR Dump After SROA *** (function: main)`
    fn read(words: &str, line: Range<usize>) -> Option<Self> {
        // After a quote, it is a string in the IR.
        let (margin, words) = words.split_once(OPENING).filter(|(margin, _)| !margin.contains('"'))?;
        let closed = words.split_once(" ***");
        let is_intact = matches!(margin, "" | "; " | "# ") && closed.is_some() && !words.contains(OPENING);
        let (title, suffix) = closed.unwrap_or((words, ""));
        let (subject, title) = match title.split_once(' ')? {
            ("Dump", title) => match title.strip_prefix("After ") {
                None => (Subject::Before, title),
                Some(title) if let Some(title) = title.strip_suffix(" omitted because no change") => {
                    (Subject::Unchanged, title)
                }
                Some(title) => title
                    .strip_suffix(" filtered out")
                    .map_or((Subject::After, title), |title| (Subject::Undumped, title)),
            },
            ("Deleted", title) => (Subject::Undumped, title.strip_prefix("After ")?),
            ("Pass", title) => match title.strip_suffix(" invalidated") {
                Some(pass) if !runs_others(pass) => (Subject::Undumped, pass),
                _ => (Subject::Idle, title),
            },
            _ => return None,
        };
        let (pass, unit) = match suffix.strip_prefix(" (").and_then(|suffix| suffix.split_once(": ")) {
            Some((_, unit)) => (title, unit.trim_end().strip_suffix(')').unwrap_or(unit)),
            None => title.split_once(" on ").unwrap_or((title, WHOLE_MODULE)),
        };
        let unit = unit.trim_end_matches(" (invalidated)");
        Some(Self { line, subject, pass: pass.into(), unit: unit.into(), is_intact })
    }
}

fn runs_others(pass: &str) -> bool {
    ["PassManager", "PassAdaptor", "RepeatedPass", "WrapperPass"].iter().any(|word| pass.contains(word))
}

/// The function in the name of an IR unit, such as `main` or `loop %body in function main`.
pub(crate) fn function_of(unit: &str) -> Option<&str> {
    let function = unit.rsplit_once(" in function ").map_or(unit, |(_, function)| function);
    (unit != WHOLE_MODULE && !unit.starts_with('(')).then_some(function)
}

/// Like [`function_of`], but also gives the members of a call-graph SCC such as `(odd, even)`.
pub(super) fn functions_in(unit: &str) -> impl Iterator<Item = &str> {
    let component = unit.strip_prefix('(').and_then(|unit| unit.strip_suffix(')'));
    function_of(unit).into_iter().chain(component.into_iter().flat_map(|members| members.split(", ")))
}

/// A terminal's escape sequence runs up to its first letter.
fn without_colour(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().into_iter();
    first
        .chain(
            pieces.filter_map(|piece| Some(piece.split_once(|letter: char| letter.is_ascii_alphabetic())?.1)),
        )
        .collect()
}
