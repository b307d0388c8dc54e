//! Building [`Prose`], and reading it back as plain text.

use super::{Prose, Span};

/// Fills each `{}` of `template` with the next part. In the template, code stands between backticks and
/// emphasis between `**`. Parts are taken literally, so users' text belongs in those.
pub(crate) fn prose<P: Into<Prose>>(template: &str, parts: impl IntoIterator<Item = P>) -> Prose {
    let mut parts = parts.into_iter();
    let mut spans = Prose::new();
    for (position, stretch) in template.split("{}").enumerate() {
        if position > 0 {
            spans.extend(parts.next().map(Into::into).unwrap_or_default());
        }
        spans.extend(marked_up(stretch));
    }
    spans
}

/// Text of our own, with code between backticks and emphasis between `**`.
pub fn marked_up(text: &str) -> Prose {
    let mut spans = Prose::new();
    for (index, piece) in text.split('`').enumerate().filter(|(_, piece)| !piece.is_empty()) {
        if index % 2 == 1 {
            spans.push(Span::Code(piece.into()));
            continue;
        }
        for (index, piece) in piece.split("**").enumerate().filter(|(_, piece)| !piece.is_empty()) {
            spans.push(if index % 2 == 1 { Span::Strong(piece.into()) } else { Span::Text(piece.into()) });
        }
    }
    spans
}

/// For a terminal. Code keeps its backticks, unless a sign already shows it to be a name.
pub fn plain(prose: &[Span]) -> String {
    let piece = |span: &Span| match span {
        Span::Code(code) if !code.starts_with(['@', '%', '!']) => format!("`{code}`"),
        Span::Text(text) | Span::Strong(text) | Span::Code(text) | Span::Node { text, .. } => text.clone(),
    };
    prose.iter().map(piece).collect()
}

/// "1 node" or "3 nodes"
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = with_commas(count);
    match noun.strip_suffix('y') {
        _ if count == "1" => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None if noun.ends_with('s') => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

/// "6,014"
pub fn with_commas(count: impl TryInto<u64>) -> String {
    let mut digits = count.try_into().unwrap_or(u64::MAX).to_string();
    (1..=(digits.len() - 1) / 3).for_each(|commas| digits.insert(digits.len() + 1 - 4 * commas, ','));
    digits
}

impl From<Span> for Prose {
    fn from(span: Span) -> Self {
        vec![span]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(|count: u64| with_commas(count)),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }

    #[test]
    fn stars_in_code_are_not_stress() {
        assert_eq!(plain(&marked_up("**not** `i8**`")), "not `i8**`");
    }
}
