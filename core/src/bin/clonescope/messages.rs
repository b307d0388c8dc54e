//! What goes to standard error: `FILE:LINE:COLUMN`, the message, and the line with a mark under it.

use std::io::Write;

use anstream::stderr;
use anstyle::{AnsiColor, Style};
use clonescope::format::text::{Diagnostic, Lines, Severity, Span};
use clonescope::strings::visible;
use unicode_width::UnicodeWidthStr;

use crate::Refused;
use crate::input::Input;

/// How many bytes of a long line are shown on each side of the start of the mark.
const CONTEXT: usize = 70;

pub fn refuse(message: &str) -> Refused {
    headline("clonescope", Severity::Error, message);
    Refused
}

pub fn note(message: &str) {
    headline("clonescope", Severity::Unknown, message);
}

pub fn diagnostics(input: &Input, diagnostics: &[Diagnostic]) {
    if diagnostics.is_empty() {
        return;
    }
    let lines = Lines::new(&input.text);
    for diagnostic in diagnostics {
        let line = lines.line_of(diagnostic.span.start);
        let whole = Span::rest_of_line(&input.text, lines.start(line)).range();
        let start = diagnostic.span.range().start;
        let end = diagnostic.span.range().end.min(whole.end).max(start);
        let [before, marked, after] =
            [whole.start..start, start..end, end..whole.end.max(end)].map(|part| &input.text[part]);
        headline(&place(input, &lines, diagnostic.span.start), diagnostic.severity, &diagnostic.message);
        if !marked.is_empty() {
            excerpt(line + 1, [before, marked, after], style(diagnostic.severity));
        }
        help(diagnostic);
    }
}

pub fn help(diagnostic: &Diagnostic) {
    if let Some(help) = &diagnostic.help {
        _ = writeln!(stderr(), "  help: {}", visible(help));
    }
}

/// `FILE:LINE:COLUMN`, with columns counted in characters.
pub fn place(input: &Input, lines: &Lines, offset: u32) -> String {
    let (line, column) = lines.position(&input.text, offset);
    format!("{}:{line}:{column}", input.name)
}

fn style(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Unknown => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

pub fn headline(place: &str, severity: Severity, message: &str) {
    let style = style(severity);
    _ = writeln!(stderr(), "{}: {style}{severity}{style:#}: {}", visible(place), visible(message));
}

fn excerpt(line: usize, [before, marked, after]: [&[u8]; 3], style: Style) {
    let cut = |is_cut: bool| if is_cut { "…" } else { "" };
    let before = format!(
        "{}{}",
        cut(before.len() > CONTEXT),
        visible(&before[before.len().saturating_sub(CONTEXT)..])
    );
    let ending = cut(marked.len() + after.len() > CONTEXT);
    let after = visible(&after[..after.len().min(CONTEXT.saturating_sub(marked.len()))]);
    let marked = visible(&marked[..marked.len().min(CONTEXT)]);
    let (gutter, indent, carets) =
        (line.to_string().len(), before.width(), "^".repeat(marked.width().max(1)));
    _ = writeln!(
        stderr(),
        "  {line} | {before}{marked}{after}{ending}\n  {:gutter$} | {:indent$}{style}{carets}{style:#}",
        "",
        ""
    );
}
