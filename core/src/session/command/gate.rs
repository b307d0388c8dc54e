//! `diff --fail-on`, the *gate* for CI: which entries it looks for, and which of them a baseline accepts.

use std::io::Write;

use super::{Document, Execution, Refusal, Status};
use crate::analysis::variables::Coverage;
use crate::hashing::IndexMap;
use crate::present::gate::{Entry, FailureKind, GateReport, normal_line};
use crate::strings::missing;

/// With a gate, the exit status says whether there are findings of the given kinds, and not whether anything
/// differs.
#[derive(Clone)]
pub struct Gate {
    /// The names of the kinds.
    pub kinds: Vec<String>,
    /// A file of entries to accept.
    pub baseline: Option<Document>,
    /// Whether to print a baseline that accepts everything that is found.
    pub prints_baseline: bool,
}

/// A gate whose kinds and baseline have been read.
pub(super) struct Criteria {
    kinds: Vec<FailureKind>,
    /// Each line with its kind, and how often it is accepted.
    accepted: IndexMap<String, (FailureKind, usize)>,
    prints_baseline: bool,
}

impl Gate {
    pub(super) fn criteria(&self) -> Result<Criteria, Refusal> {
        let kinds =
            self.kinds.iter().map(|name| kind(name)).collect::<Result<_, _>>().map_err(Refusal::Settings)?;
        let mut accepted = IndexMap::default();
        if let Some(Document { name, bytes, .. }) = &self.baseline {
            let text = String::from_utf8_lossy(bytes);
            for (line, number) in text.trim_start_matches('\u{feff}').lines().map(normal_line).zip(1..) {
                let Some(word) =
                    line.split(' ').next().filter(|word| !word.is_empty() && !word.starts_with('#'))
                else {
                    continue;
                };
                let kind =
                    kind(word).map_err(|error| Refusal::Settings(format!("{name}:{number}: {error}")))?;
                accepted.entry(line).or_insert((kind, 0)).1 += 1;
            }
        }
        Ok(Criteria { kinds, accepted, prints_baseline: self.prints_baseline })
    }
}

fn kind(name: &str) -> Result<FailureKind, String> {
    FailureKind::from_word(name.as_bytes()).ok_or_else(|| {
        missing("kind of finding", name, FailureKind::ALL.iter().map(|kind| kind.word()), "there is")
    })
}

impl Criteria {
    pub fn wants(&self, entry: &Entry) -> bool {
        entry.kinds.iter().any(|kind| self.kinds.contains(kind))
    }

    pub fn report(
        mut self,
        mut entries: Vec<Entry>,
        coverage: [Coverage; 2],
        unknown_passes: usize,
    ) -> GateReport {
        entries.retain(|entry| self.wants(entry));
        let found = entries.len();
        entries.retain(|entry| match self.accepted.get_mut(&entry.line) {
            Some((_, count @ 1..)) if !self.prints_baseline => {
                *count -= 1;
                false
            }
            _ => true,
        });
        let stale =
            self.accepted.into_iter().filter(|(_, (kind, count))| *count > 0 && self.kinds.contains(kind));
        GateReport {
            stale: stale.map(|(line, _)| line).collect(),
            kinds: self.kinds.iter().map(|kind| kind.word()).collect(),
            accepted: found - entries.len(),
            failures: entries.into_iter().map(|entry| entry.line).collect(),
            unknown_passes,
            coverage,
            is_undecided: false,
            is_for_baseline: self.prints_baseline,
        }
    }
}

impl Execution<'_> {
    pub(super) fn print_baseline(&mut self, GateReport { mut failures, kinds, .. }: GateReport) -> Status {
        failures.sort();
        self.write(move |out: &mut dyn Write| {
            writeln!(out, "# Accepted by `clonescope diff --fail-on {}`.", kinds.join(","))?;
            failures.iter().try_for_each(|line| writeln!(out, "{line}"))
        });
        Status::Clean
    }
}
