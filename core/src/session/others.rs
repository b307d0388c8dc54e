//! The modules that are linked after the page's input. Only their summaries are kept, so a run does not
//! read them again.

use super::upload::with_help;
use super::viewer::LISTED;
use crate::analysis::clashes::{self, Summary};
use crate::analysis::diff::Version;
use crate::format::text::{Diagnostic, Lines, ParseOptions};
use crate::format::{self, Contents};
use crate::present::causes::{of_broken_module, of_clashes, of_unreadable_module, verdict_on_link};
use crate::protocol::{Diagnosis, NamedText, Run};
use crate::transform::release::Release;

#[derive(Default)]
pub(super) struct Others {
    modules: Vec<(String, Summary)>,
    /// The diagnoses of the modules that cannot be read or do not verify.
    faults: Vec<Diagnosis>,
}

impl Others {
    pub(super) fn read(files: Vec<NamedText>) -> Self {
        let mut others = Self::default();
        for NamedText { name, text } in files {
            if !format::is_binary(&text) {
                others.add(name, Ok(text));
                continue;
            }
            match Contents::of(&text) {
                Ok(Contents { members, .. }) => members.iter().for_each(|member| {
                    let name =
                        if members.len() > 1 { format!("{name}({})", member.name) } else { name.clone() };
                    others.add(name, member.load("").map(|loaded| loaded.text));
                }),
                Err(error) => others.add(name, Err(error)),
            }
        }
        others
    }

    fn add(&mut self, name: String, text: Result<Vec<u8>, Diagnostic>) {
        let version = text.map_err(with_help).and_then(|text| {
            Version::read(&text, ParseOptions::default()).map_err(|errors| {
                let placed = |error: &Diagnostic| {
                    format!("line {}: {}", Lines::new(&text).line_of(error.span.start) + 1, error.message)
                };
                errors.first().map(placed).unwrap_or_default()
            })
        });
        match version {
            Ok(version) => {
                let errors = version.problems().iter().filter(|problem| problem.is_error()).count();
                self.faults.extend((errors > 0).then(|| of_broken_module(&name, errors)));
                self.modules.push((name, summary(&version)));
            }
            Err(reason) => self.faults.push(of_unreadable_module(&name, &reason)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.modules.is_empty() && self.faults.is_empty()
    }

    /// Adds what linking does to a run that has diagnosed the input alone.
    pub(super) fn diagnose(&self, input: &Version, release: Release, run: &mut Run) {
        let input = ("the input".to_owned(), summary(input));
        let modules = std::iter::once(&input).chain(&self.modules);
        let (names, summaries): (Vec<_>, Vec<_>) =
            modules.map(|(name, summary)| (name.as_str(), summary)).unzip();
        let mut found = of_clashes(&clashes::find(&summaries, release), &names, LISTED);
        found.extend(self.faults.iter().take(LISTED).cloned());
        found.sort_by_key(|diagnosis| !diagnosis.is_error);
        run.verdict = verdict_on_link(std::mem::take(&mut run.verdict), &found, names.len());
        run.diagnoses.extend(found);
        run.diagnoses.sort_by_key(|diagnosis| !diagnosis.is_error);
    }
}

fn summary(version: &Version) -> Summary {
    Summary::of(&version.ctx, &version.module, version.source_map())
}
