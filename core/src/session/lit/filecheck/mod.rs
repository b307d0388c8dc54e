//! LLVM 22's FileCheck, with a verdict for each `CHECK` line.

mod directives;
mod matcher;
mod numeric;
mod options;
mod pattern;
mod regex;
mod regex_syntax;

pub use options::Options;

use super::{Completion, Obstacle, worst};
use crate::protocol::{TestLine, TestStatus};
use directives::DirectiveKind;

/// Checks `output` against the directives in `file`.
pub fn check(file: &[u8], output: &[u8], options: &Options) -> Completion {
    let mut declared = options.variables.keys().map(|name| (name.clone(), None)).collect();
    let implicit = |pattern: &String| {
        let directive = directives::directive(DirectiveKind::Not, false, pattern.as_bytes(), 0, options)?;
        directive.pattern.declare(&mut declared).map(|()| directive)
    };
    let implicit: Result<Vec<_>, _> = options.implicit_nots.iter().map(implicit).collect();
    let (lines, prefixes_suit) = directives::read(file, options, &mut declared);
    let implicit = prefixes_suit.and_then(|()| match output.is_empty() && !options.allow_empty {
        true => Err(Obstacle::Malformed("there is no output to check".into())),
        false => implicit,
    });
    let directives: Result<Vec<_>, _> = lines.iter().map(|line| line.directive.as_ref()).collect();
    let mut verdicts = match (directives, &implicit) {
        (Ok(directives), Ok(implicit)) => {
            matcher::verdicts(&directives, implicit, &canonical(output, options), options)
        }
        _ => {
            let unread =
                |line: &directives::Line| line.directive.as_ref().err().cloned().map(Obstacle::verdict);
            lines.iter().map(|line| unread(line).unwrap_or((TestStatus::Skipped, String::new()))).collect()
        }
    };
    let of_implicit = verdicts.split_off(lines.len()).into_iter().zip(&options.implicit_nots);
    let of_implicit = of_implicit
        .map(|((status, why), pattern)| (status, format!("`--implicit-check-not={pattern}`: {why}")));
    let mut general = implicit.err().map(Obstacle::verdict).into_iter().chain(of_implicit);
    let checks: Vec<_> = (lines.into_iter().zip(verdicts))
        .map(|(line, (status, message))| TestLine { line: line.number, text: line.text, status, message })
        .collect();
    let (status, message) = match worst(checks.iter().map(|check| check.status)) {
        TestStatus::Failed => (TestStatus::Failed, "a `CHECK` line fails".into()),
        TestStatus::Unsupported => (TestStatus::Unsupported, "a `CHECK` line is not supported".into()),
        passed => general
            .find(|verdict| matches!(verdict.0, TestStatus::Failed | TestStatus::Unsupported))
            .unwrap_or((passed, String::new())),
    };
    Completion { status, message, checks }
}

/// With each CRLF made a line feed and, unless the options are strict, each run of blanks one space.
fn canonical(text: &[u8], options: &Options) -> Vec<u8> {
    let mut canonical = Vec::with_capacity(text.len());
    for &byte in text {
        match (canonical.last_mut(), byte) {
            (Some(last @ b'\r'), b'\n') => *last = byte,
            (_, b' ' | b'\t') if options.strict_whitespace => canonical.push(byte),
            (Some(b' '), b' ' | b'\t') => {}
            (_, b'\t') => canonical.push(b' '),
            _ => canonical.push(byte),
        }
    }
    canonical
}
