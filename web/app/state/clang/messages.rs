//! Reading what clang writes to standard error.

use clonescope::limits::DIAGNOSTICS;
use clonescope::protocol::Severity;
use serde::Serialize;
use std::ops::Range;

const SEVERITIES: [(&str, Severity); 5] = [
    ("fatal error: ", Severity::Error),
    ("error: ", Severity::Error),
    ("warning: ", Severity::Warning),
    ("remark: ", Severity::Warning),
    ("note: ", Severity::Note),
];

/// An error or a warning, with the same fields as the engine's `Diagnostic`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    pub severity: Severity,
    /// The line of the user's file that it is about, or that leads to the header that it is about.
    pub line: Option<u32>,
    /// The bytes of that line to underline, counted from 0.
    pub bytes: Range<u32>,
    pub message: String,
    /// Its first note.
    pub help: Option<String>,
}

/// `a.c:4:17:{4:14-4:17}{4:18-4:19}:`
struct Place<'a> {
    file: &'a str,
    line: u32,
    bytes: Range<u32>,
}

/// The messages about the file of this name, errors first.
pub fn read_messages(printed: &str, name: &str) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    // Clang names the chain of includes only when it differs from the last message's.
    let mut include = None;
    for line in printed.lines() {
        if let Some(includer) = line.strip_prefix("In file included from ") {
            let number = includer.strip_prefix(name).and_then(|rest| rest.trim_matches(':').parse().ok());
            include = number.or(include);
        }
        let Some((before, severity, words)) = split(line) else { continue };
        let place = Place::read(before);
        let own = place.as_ref().filter(|place| place.file == name);
        if severity == Severity::Note {
            let Some(last) = messages.last_mut() else { continue };
            last.help.get_or_insert_with(|| words.into());
            // An error inside a template is best shown where the user's code asks for it.
            if let Some(own) = own.filter(|_| last.bytes == WHOLE_LINE) {
                (last.line, last.bytes) = (Some(own.line), own.bytes.clone());
            }
            continue;
        }
        let (line, bytes, message) = match (own, &place) {
            (Some(own), _) => (Some(own.line), own.bytes.clone(), words.into()),
            (None, Some(Place { file, line, .. })) => {
                let header = file.rsplit('/').next().unwrap_or(file);
                (include, WHOLE_LINE, format!("{words} (in {header}:{line})"))
            }
            (None, None) => (None, 0..0, words.into()),
        };
        messages.push(Message { severity, line, bytes, message, help: None });
    }
    messages.sort_by_key(|message| message.severity != Severity::Error);
    messages.truncate(DIAGNOSTICS);
    messages
}

/// The first error. If none could be read, as for a bad `-mllvm` flag, it is the first line that was printed.
pub fn first_error(messages: &[Message], printed: &str) -> String {
    match messages.first().filter(|message| message.severity == Severity::Error) {
        Some(Message { line: Some(line), message, .. }) => format!("Line {line}: {message}"),
        Some(Message { message, .. }) => message.clone(),
        None => printed.lines().next().unwrap_or_default().into(),
    }
}

pub fn drops_debug_info(messages: &[Message]) -> bool {
    let starts = ["ignoring invalid debug info", "ignoring debug info"];
    messages.iter().any(|Message { message, .. }| starts.iter().any(|start| message.starts_with(start)))
}

const WHOLE_LINE: Range<u32> = 0..u32::MAX;

/// What comes before a line's severity, that severity, and what comes after.
fn split(line: &str) -> Option<(&str, Severity, &str)> {
    let mut starts = [0].into_iter().chain(line.match_indices(": ").map(|(colon, _)| colon + 2));
    starts.find_map(|start| {
        SEVERITIES
            .iter()
            .find_map(|&(word, severity)| Some((&line[..start], severity, line[start..].strip_prefix(word)?)))
    })
}

impl<'a> Place<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let text = text.trim_end_matches([':', ' ']);
        let (point, stretches) = text.rsplit_once(":{").unwrap_or((text, ""));
        let (rest, column) = point.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        let (line, column): (u32, u32) = (line.parse().ok()?, column.parse().ok()?);
        let mut columns = column..column + 1;
        for stretch in stretches.split("}{") {
            let numbers = stretch.split([':', '-', '}']).filter_map(|number| number.parse().ok());
            if let [first, start, last, end] = numbers.collect::<Vec<u32>>()[..]
                && [first, last] == [line; 2]
            {
                columns = columns.start.min(start)..columns.end.max(end);
            }
        }
        Some(Place { file, line, bytes: columns.start.saturating_sub(1)..columns.end - 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(printed: &str, expected: &[(Option<u32>, Range<u32>, &str)]) {
        let messages = read_messages(printed, "a.c");
        let read: Vec<_> = messages.iter().map(|it| (it.line, it.bytes.clone(), &*it.message)).collect();
        assert_eq!(read, expected);
    }

    #[test]
    fn a_message_covers_its_stretches_and_errors_come_first() {
        check(
            "a.c:3:18:{3:18-3:19}: warning: unused variable 'u' [-Wunused-variable]\n\
             a.c:4:17:{4:14-4:17}{4:18-4:19}: error: invalid operands to binary expression ('char[2]' and 'int')\n\
             a.c:2:16:{2:16-2:19}: note: expanded from macro 'M'\n\
             a.c:5:2: error: note: expected ';'\n",
            &[
                (Some(4), 13..18, "invalid operands to binary expression ('char[2]' and 'int')"),
                (Some(5), 1..2, "note: expected ';'"),
                (Some(3), 17..18, "unused variable 'u' [-Wunused-variable]"),
            ],
        );
    }

    #[test]
    fn a_message_about_a_header_goes_where_the_source_leads_to_it() {
        check(
            "In file included from a.c:2:\n\
             In file included from /usr/include/c++/v1/vector:3:\n\
             /usr/include/c++/v1/one.h:7:1: error: first\n\
             /usr/include/c++/v1/one.h:9:1: error: second\n\
             a.c:6:3: note: in instantiation of member function 'f' requested here\n",
            &[(Some(2), WHOLE_LINE, "first (in one.h:7)"), (Some(6), 2..3, "second (in one.h:9)")],
        );
    }

    #[test]
    fn a_message_about_a_flag_has_no_line() {
        check(
            "Build config: +assertions\nclang: error: unknown argument: '-fnope'\n (in-process)\n",
            &[(None, 0..0, "unknown argument: '-fnope'")],
        );
    }
}
