//! Findings as SARIF 2.1.0, which code hosts show on a pull request.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::hashing::IndexSet;
use crate::protocol::Severity;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// One finding, which SARIF calls a result.
pub(crate) struct Alert {
    /// The name of its kind or cause.
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    /// In the IR.
    pub place: FilePlace,
    /// In the program's source, if the debug info tells.
    pub source: Option<FilePlace>,
}

pub(crate) struct FilePlace {
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

impl FilePlace {
    /// Debug info leaves out a file or a line that it does not know.
    pub fn in_source(file: String, line: u32) -> Option<Self> {
        (!file.is_empty() && line > 0).then_some(Self { file, line: Some(line), column: None })
    }
}

pub(crate) fn write_sarif(out: &mut dyn Write, alerts: &[Alert]) -> io::Result<()> {
    let rules: IndexSet<&str> = alerts.iter().map(|alert| &*alert.rule).collect();
    let driver = json!({
        "name": "Clonescope",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Value::from_iter(rules.iter().map(|id| json!({ "id": id }))),
    });
    let run = json!({
        "tool": { "driver": driver },
        "columnKind": "unicodeCodePoints",
        "results": Value::from_iter(alerts.iter().map(result)),
    });
    super::write_json(out, &json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] }))
}

fn result(alert: &Alert) -> Value {
    let mut result = json!({
        "ruleId": alert.rule,
        "level": alert.severity,
        "message": { "text": literal(&alert.message) },
        "locations": [location(&alert.place)],
    });
    if let Some(source) = &alert.source {
        result["relatedLocations"] = json!([location(source)]);
    }
    result
}

fn location(FilePlace { file, line, column }: &FilePlace) -> Value {
    let mut place = json!({ "artifactLocation": { "uri": uri(file) } });
    if let Some(line) = line {
        place["region"]["startLine"] = json!(line);
        if let Some(column) = column {
            place["region"]["startColumn"] = json!(column);
        }
    }
    json!({ "physicalLocation": place })
}

/// A relative path stays relative, so that a host finds it in the checkout.
fn uri(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = match path.as_bytes() {
        [b'/', ..] => ("file://".into(), &*path),
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            (format!("file:///{}", &path[..2]), &path[2..])
        }
        _ => (String::new(), path.trim_start_matches("./")),
    };
    format!("{root}{}", utf8_percent_encode(rest, ESCAPED))
}

/// In a message, braces would make a placeholder and `[a](b)` a link.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace("](", "] (")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_becomes_a_uri() {
        let paths = ["./a b/c#1.ll", "/tmp/é.ll", r"C:\src\a.c", "a:b.ll", "<stdin>"];
        let uris =
            ["a%20b/c%231.ll", "file:///tmp/%C3%A9.ll", "file:///C:/src/a.c", "a%3Ab.ll", "%3Cstdin%3E"];
        assert_eq!(paths.map(uri), uris);
    }

    #[test]
    fn a_name_makes_no_link_or_placeholder() {
        assert_eq!(literal("“[a](b)” and “{0}”"), "“[a] (b)” and “{{0}}”");
    }
}
