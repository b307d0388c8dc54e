//! Finds the `CHECK` lines of a file.

use super::pattern::{Declared, Pattern};
use super::{Obstacle, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DirectiveKind {
    /// A plain `CHECK` has a count of one.
    Count(u32),
    Next,
    Same,
    Empty,
    Label,
    Not,
    Dag,
}

const SUFFIXES: [(&str, DirectiveKind); 6] = [
    ("NEXT", DirectiveKind::Next),
    ("SAME", DirectiveKind::Same),
    ("EMPTY", DirectiveKind::Empty),
    ("LABEL", DirectiveKind::Label),
    ("NOT", DirectiveKind::Not),
    ("DAG", DirectiveKind::Dag),
];

impl DirectiveKind {
    /// Whether it matches after the one before it, and so bounds the `NOT`s and `DAG`s around it.
    pub(crate) fn is_ordered(self) -> bool {
        !matches!(self, Self::Not | Self::Dag)
    }
}

/// A line of the file that is meant for FileCheck.
pub(super) struct Line {
    pub(crate) number: u32,
    pub(crate) text: String,
    pub(crate) directive: Result<Directive, Obstacle>,
}

pub(super) struct Directive {
    pub(crate) kind: DirectiveKind,
    pub(crate) pattern: Pattern,
}

/// The lines, and why the prefixes do not suit the file if they do not.
pub(super) fn read(
    file: &[u8],
    options: &Options,
    declared: &mut Declared,
) -> (Vec<Line>, Result<(), Obstacle>) {
    let prefixes = or_default(&options.prefixes, &["CHECK"]);
    let comments = or_default(&options.comment_prefixes, &["COM", "RUN"]);
    let (mut lines, mut unused, mut has_ordered) = (Vec::new(), prefixes.clone(), false);
    for (number, line) in (1..).zip(file.split(|&byte| byte == b'\n')) {
        let Some((start, prefix, suffix, colon)) = find_directive(line, &prefixes, &comments) else {
            continue;
        };
        unused.retain(|&other| other != prefix);
        let directive = suffix.and_then(|(kind, is_literal)| {
            if matches!(kind, DirectiveKind::Next | DirectiveKind::Same | DirectiveKind::Empty)
                && !has_ordered
            {
                return Err(Obstacle::Malformed(format!("no `{prefix}:` line comes before this one")));
            }
            has_ordered |= kind.is_ordered();
            let directive = directive(kind, is_literal, &line[colon + 1..], number, options)?;
            directive.pattern.declare(declared).map(|()| directive)
        });
        lines.push(Line {
            number,
            text: String::from_utf8_lossy(line[start..].trim_ascii_end()).into(),
            directive,
        });
    }
    let is_needless = options.prefixes.is_empty() && !options.implicit_nots.is_empty();
    let is_allowed = is_needless || options.allow_unused_prefixes && !lines.is_empty();
    let all = [&prefixes[..], &comments].concat();
    let is_bad = |&(index, prefix): &(usize, &&str)| {
        prefix.is_empty() || !prefix.bytes().all(is_word_byte) || all[..index].contains(prefix)
    };
    let fault = match (all.iter().enumerate().find(is_bad), unused.first()) {
        (Some((_, prefix)), _) => Some(format!("the prefix `{prefix}` is given twice, or is not one word")),
        (None, Some(prefix)) if !is_allowed => Some(format!("the file has no `{prefix}:` line")),
        _ => None,
    };
    (lines, fault.map_or(Ok(()), |fault| Err(Obstacle::Malformed(fault))))
}

fn or_default<'a>(given: &'a [String], default: &[&'a str]) -> Vec<&'a str> {
    if given.is_empty() { default.to_vec() } else { given.iter().map(String::as_str).collect() }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// A kind, and whether its pattern is `{LITERAL}`.
type Suffix = Result<(DirectiveKind, bool), Obstacle>;

/// The first directive of a line, unless a comment comes first: its start, prefix, suffix and colon.
fn find_directive<'a>(
    line: &[u8],
    prefixes: &[&'a str],
    comments: &[&str],
) -> Option<(usize, &'a str, Suffix, usize)> {
    let mut word_start = 0;
    for (at, &byte) in line.iter().enumerate().filter(|&(_, &byte)| !is_word_byte(byte)) {
        let start = std::mem::replace(&mut word_start, at + 1);
        let Ok(word) = str::from_utf8(&line[start..at]) else { continue };
        if byte == b':' && comments.contains(&word) {
            return None;
        }
        let read =
            |&prefix: &&'a str| Some((prefix, word.strip_prefix(prefix)?, kind(word.strip_prefix(prefix)?)?));
        match (prefixes.iter().filter_map(read).max_by_key(|(prefix, ..)| prefix.len()), colon(&line[at..])) {
            (Some((prefix, _, kind)), Some(colon)) => {
                return Some((start, prefix, kind.map(|kind| (kind, byte == b'{')), at + colon));
            }
            (Some((prefix, suffix, kind)), None)
                if suffix.starts_with("-COUNT-") && (byte != b'{' || kind.is_err()) =>
            {
                return Some((
                    start,
                    prefix,
                    Err(Obstacle::Malformed("a count must be a positive number, followed by `:`".into())),
                    at,
                ));
            }
            _ => {}
        }
    }
    None
}

/// Where the colon is, in the `:` or `{LITERAL}:` that a text begins with.
fn colon(text: &[u8]) -> Option<usize> {
    let Some(modifiers) = text.strip_prefix(b"{") else { return text.starts_with(b":").then_some(0) };
    let length = modifiers.iter().position(|byte| !b"LITERA, \t".contains(byte))?;
    let are_known =
        modifiers[..length].split(|&byte| byte == b',').all(|word| word.trim_ascii() == b"LITERAL");
    (are_known && modifiers[length..].starts_with(b"}:")).then_some(length + 2)
}

/// What `-NEXT` and its like mean. An unknown suffix may belong to another prefix.
fn kind(suffix: &str) -> Option<Result<DirectiveKind, Obstacle>> {
    let malformed = |message: &str| Some(Err(Obstacle::Malformed(message.into())));
    let known = |name: &str| SUFFIXES.iter().find(|suffix| suffix.0 == name).map(|suffix| suffix.1);
    let Some(name) = suffix.strip_prefix(['-', '_']) else {
        return suffix.is_empty().then_some(Ok(DirectiveKind::Count(1)));
    };
    let kind = match name.split_once('-') {
        Some(("COUNT", count)) => match count.parse::<i32>() {
            Ok(count @ 1..) => DirectiveKind::Count(count as u32),
            _ => return malformed("a count must be a positive number"),
        },
        Some(("NOT", other) | (other, "NOT"))
            if known(other)
                .is_some_and(|kind| !matches!(kind, DirectiveKind::Label | DirectiveKind::Not)) =>
        {
            return malformed("`NOT` does not combine with another suffix");
        }
        _ => known(name)?,
    };
    if suffix.starts_with('_') { malformed("a suffix follows `-`, not `_`") } else { Some(Ok(kind)) }
}

pub(super) fn directive(
    kind: DirectiveKind,
    is_literal: bool,
    text: &[u8],
    line: u32,
    options: &Options,
) -> Result<Directive, Obstacle> {
    let malformed = |message: &str| Err(Obstacle::Malformed(message.into()));
    let text = super::canonical(text.strip_suffix(b"\r").unwrap_or(text), options);
    let text = if options.strict_whitespace && options.match_full_lines { &text } else { text.trim_ascii() };
    let mut pattern = match (kind, text) {
        (DirectiveKind::Empty, []) => return Ok(Directive { kind, pattern: Pattern::empty_line() }),
        (DirectiveKind::Empty, _) => return malformed("an `EMPTY` line takes no pattern"),
        (_, []) => return malformed("this line has no pattern"),
        _ if is_literal => return Ok(Directive { kind, pattern: Pattern::literal(text) }),
        _ => Pattern::parse(text, line)?,
    };
    if kind == DirectiveKind::Label && pattern.has_variables() {
        return malformed("a `LABEL` line cannot define or use a variable");
    } else if options.match_full_lines && kind != DirectiveKind::Not {
        pattern = pattern.whole_line(if options.strict_whitespace { "" } else { " *" });
    }
    Ok(Directive { kind, pattern })
}
