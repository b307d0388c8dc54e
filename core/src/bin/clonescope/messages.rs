//! What goes to standard error: `FILE:LINE:COLUMN`, the message, and the line with a mark under it.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::stderr;
use anstyle::AnsiColor;
use clonescope::protocol::Severity;
use clonescope::run::Message;

use crate::Refused;

/// Wider than any excerpt, since the engine has already cut those to size.
const WIDTH: usize = 400;

pub fn refuse(text: &str) -> Refused {
    write(&Message::new(Severity::Error, text));
    Refused
}

/// The first line is one that editors and scripts can read.
pub fn write(message: &Message) {
    let (word, level, colour) = match message.severity {
        Severity::Error => ("error", Level::ERROR, AnsiColor::Red),
        Severity::Warning => ("warning", Level::WARNING, AnsiColor::Yellow),
        Severity::Note => ("note", Level::NOTE, AnsiColor::Cyan),
    };
    let (style, excerpt) = (colour.on_default().bold(), message.excerpt.as_ref());
    let place = excerpt.map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default();
    let file = message.file.as_deref().unwrap_or("clonescope");
    let mut text = format!("{file}{place}: {style}{word}{style:#}: {}\n", message.text);
    if let Some(excerpt) = excerpt.filter(|excerpt| !excerpt.marked.is_empty()) {
        let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
        let snippet = Snippet::source(&excerpt.text).line_start(excerpt.line).annotation(mark);
        text += &Renderer::styled().term_width(WIDTH).render(&[Group::with_level(level).element(snippet)]);
        text += "\n";
    }
    text.extend(message.help.iter().map(|help| format!("  help: {help}\n")));
    text.extend(message.details.iter().map(|line| format!("{}\n", format!("  {line}").trim_end())));
    _ = stderr().write_all(text.as_bytes());
}
