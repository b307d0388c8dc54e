//! What `check` and `repair` report, for programs and for people.

use std::io::{self, Write};

use foldhash::HashSet;
use serde::Serialize;

use super::data::{Cure, Diagnosis, Prose, Severity, plain};
use super::message::{Excerpt, Message};
use super::report::sarif::{Alert, FilePlace, write_sarif};
use crate::strings::visible;

/// The JSON of `check`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Report"))]
pub(crate) struct CheckReport {
    /// Those of each module in turn, errors first.
    pub findings: Vec<CheckFinding>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum CheckSeverity {
    Error,
    Warning,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CheckFinding {
    pub severity: CheckSeverity,
    /// The mistake, if its repair has proved it.
    pub cause: Option<String>,
    /// The mistakes that the evidence fits. A proved one is alone here.
    pub possible_causes: Vec<String>,
    /// The check that failed, if no mistake explains it.
    pub rule: Option<&'static str>,
    /// One clause.
    pub message: String,
    pub file: Option<String>,
    /// In the text of the IR, from 1.
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// The place in the program's source.
    pub source: Option<SourcePlace>,
    /// A sentence each.
    pub evidence: Vec<String>,
    /// The errors in LLVM's own words.
    pub llvm_says: Vec<String>,
    /// One for each of the possible causes.
    pub advice: Vec<Advice>,
    /// What `repair` does about it.
    pub repair: Option<String>,
    /// Any other hint.
    pub help: Option<String>,
    /// Ways to get the module out of a tool.
    pub commands: Vec<SuggestedCommand>,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SourcePlace {
    pub file: String,
    pub line: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Advice {
    pub cause: String,
    /// How it usually comes about.
    pub usually: String,
    pub cures: Vec<Cure>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SuggestedCommand {
    pub when: String,
    pub command: String,
}

impl From<Message> for CheckFinding {
    fn from(Message { severity, text, help, file, excerpt, .. }: Message) -> Self {
        let (evidence, llvm_says, advice, commands, possible_causes) = Default::default();
        Self {
            severity: if severity == Severity::Error { CheckSeverity::Error } else { CheckSeverity::Warning },
            cause: None,
            possible_causes,
            rule: None,
            message: text,
            file,
            line: excerpt.as_ref().map(|at| at.line as u32),
            column: excerpt.as_ref().map(|at| at.column as u32),
            source: None,
            evidence,
            llvm_says,
            advice,
            repair: None,
            help,
            commands,
            excerpt,
        }
    }
}

impl CheckFinding {
    pub fn new(diagnosis: &Diagnosis, file: &str, excerpt: Option<Excerpt>) -> Self {
        let shown = |prose: &Prose| visible(plain(prose));
        let severity = if diagnosis.is_error { Severity::Error } else { Severity::Warning };
        let message = Message {
            file: Some(visible(file)),
            excerpt,
            ..Message::new(severity, clause(shown(&diagnosis.title)))
        };
        let names: Vec<String> = diagnosis.causes.iter().map(|note| note.name.clone()).collect();
        let advice = diagnosis.causes.iter().map(|note| Advice {
            cause: note.name.clone(),
            usually: shown(&note.usually),
            cures: note.cures.clone(),
        });
        let commands = diagnosis.commands.iter();
        Self {
            cause: names.first().filter(|_| diagnosis.is_proved).cloned(),
            possible_causes: names,
            evidence: diagnosis.evidence.iter().map(shown).collect(),
            llvm_says: diagnosis.llvm_says.iter().map(visible).collect(),
            advice: advice.collect(),
            repair: Some(shown(&diagnosis.repair)).filter(|repair| !repair.is_empty()),
            commands: commands
                .map(|(when, command)| SuggestedCommand { when: shown(when), command: visible(command) })
                .collect(),
            ..message.into()
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == CheckSeverity::Error
    }

    /// Its first line and its place alone.
    pub fn heading(&self) -> Message {
        let severity = if self.is_error() { Severity::Error } else { Severity::Warning };
        let cause = self.cause.as_ref().map(|cause| format!(" [{cause}]")).unwrap_or_default();
        let (help, file, excerpt) = (self.help.clone(), self.file.clone(), self.excerpt.clone());
        Message { help, file, excerpt, ..Message::new(severity, format!("{}{cause}", self.message)) }
    }

    fn alert(&self) -> Alert {
        let Message { severity, text, help, .. } = self.heading();
        let unnamed = if self.is_error() { "invalid-ir" } else { "doubtful-ir" };
        let lines: Vec<_> = [text].into_iter().chain(self.evidence.iter().cloned()).chain(help).collect();
        Alert {
            rule: self.cause.as_deref().or(self.rule).unwrap_or(unnamed).into(),
            severity,
            message: lines.join("\n"),
            place: FilePlace {
                file: self.file.clone().unwrap_or_default(),
                line: self.line,
                column: self.column,
            },
            source: self.source.clone().and_then(|source| FilePlace::in_source(source.file, source.line)),
        }
    }

    /// `advised` has the causes whose cures have been given already.
    fn in_full<'a>(&'a self, advised: &mut HashSet<&'a str>) -> Message {
        let mut lines: Vec<String> =
            (1..).zip(&self.evidence).map(|(number, sentence)| format!("{number}. {sentence}")).collect();
        lines.extend(self.llvm_says.iter().map(|wording| format!("LLVM says: {wording}")));
        for Advice { cause, usually, cures } in &self.advice {
            let label =
                if self.cause.is_some() { "Usual cause".into() } else { format!("Possible cause [{cause}]") };
            if advised.insert(cause) {
                lines.push(format!("{label}: {usually}"));
                for Cure { releases, code } in cures {
                    lines.push(format!("Cure, in {releases}:"));
                    lines.extend(code.lines().map(|line| format!("    {line}")));
                }
            } else if self.cause.is_none() {
                lines.push(format!("{label}: see above."));
            }
        }
        lines.extend(self.repair.iter().map(|repair| format!("Repair: {repair}")));
        for SuggestedCommand { when, command } in &self.commands {
            lines.extend([when.clone(), format!("    {command}")]);
        }
        Message { details: lines, ..self.heading() }
    }
}

impl CheckReport {
    pub fn write_sarif(&self, out: &mut dyn Write) -> io::Result<()> {
        write_sarif(out, &self.findings.iter().map(CheckFinding::alert).collect::<Vec<_>>())
    }

    pub fn messages(&self) -> Vec<Message> {
        let mut advised = HashSet::default();
        self.findings.iter().map(|finding| finding.in_full(&mut advised)).collect()
    }
}

/// A sentence as compilers write their messages. A word such as `LLVM` keeps its capital.
fn clause(mut sentence: String) -> String {
    sentence.truncate(sentence.strip_suffix('.').unwrap_or(&sentence).len());
    if !sentence.chars().nth(1).is_some_and(char::is_uppercase) {
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    }
    sentence
}
