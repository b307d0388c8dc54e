//! The shared pieces from which the sentences about clones, diffs and passes are built.

use crate::analysis::verify::{Mention, Problem};
use crate::ir::{GlobalId, Kind, MdId};
use crate::present::data::{Prose, Span, Story, marked_up, prose};

/// How many things a sentence lists before it counts the rest.
const LISTED: usize = 4;

pub(crate) fn text(text: impl Into<String>) -> Prose {
    Span::Text(text.into()).into()
}

pub(crate) fn code(text: impl Into<String>) -> Prose {
    Span::Code(text.into()).into()
}

/// A clause as a sentence.
pub(crate) fn sentence(mut clause: Prose) -> Prose {
    if let Some(Span::Text(opening)) = clause.first_mut()
        && let Some(initial) = opening.get_mut(..1)
    {
        initial.make_ascii_uppercase();
    }
    prose("{}.", [clause])
}

/// "a, b and c", or "a, b, c, d and 7 more".
pub(crate) fn listed(items: impl ExactSizeIterator<Item = Prose>) -> Prose {
    let count = items.len();
    let mut parts: Vec<Prose> = items.take(LISTED).collect();
    if count > LISTED {
        parts.push(text(format!("{} more", count - LISTED)));
    }
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { prose("{} and {}", [parts.join(&Span::Text(", ".into())), last]) }
}

/// A problem as a clause, with the given names for nodes and globals.
pub(crate) fn worded(
    problem: &Problem,
    node: impl Fn(MdId) -> Prose,
    global: impl Fn(GlobalId) -> Prose,
) -> Prose {
    let mention = |mention: &Mention| match mention {
        Mention::Node(id) => node(*id),
        Mention::Global(id) => global(*id),
        Mention::Code(word) => code(word),
        Mention::Text(words) => text(words),
    };
    problem
        .pieces()
        .flat_map(|(words, then)| [marked_up(words), then.map(mention).unwrap_or_default()])
        .flatten()
        .collect()
}

/// "first", "21st"
pub(crate) fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        _ if number <= 3 => return ["zeroth", "first", "second", "third"][number].into(),
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

pub(crate) fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::CompileUnit => "compile unit",
        Kind::Subprogram => "subprogram",
        Kind::LexicalBlock | Kind::LexicalBlockFile => "lexical block",
        Kind::LocalVariable => "variable",
        Kind::GlobalVariable => "global variable",
        Kind::Label => "label",
        Kind::Location => "location",
        Kind::AssignId => "assign ID",
        Kind::Tuple => "tuple",
        _ if kind.is_type() => "type",
        _ => "node",
    }
}

/// `Subprogram`, for `DISubprogram`.
pub(crate) fn kind_name(kind: Kind) -> &'static str {
    let word = kind.word();
    word.strip_prefix("DI").or(word.strip_prefix("MD")).unwrap_or(word)
}

pub(crate) fn story(question: impl Into<String>, causes: Vec<Prose>) -> Story {
    Story { question: question.into(), causes, remark: Prose::new() }
}

/// A sentence for each of the first `most` things, and one that counts the rest.
pub(crate) fn abridged<T>(
    things: impl ExactSizeIterator<Item = T>,
    most: usize,
    tell: impl Fn(T) -> Prose,
) -> Vec<Prose> {
    let rest =
        (things.len() > most).then(|| text(format!("There are {} more like these.", things.len() - most)));
    things.take(most).map(tell).chain(rest).collect()
}
