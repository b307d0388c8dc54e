//! `clonescope test`

use std::path::{Path, PathBuf};

use clonescope::format::text::{Diagnostic, Lines, Severity, Span};
use clonescope::protocol::{TestLine, TestStatus};
use clonescope::session::lit;
use clonescope::strings::visible;
use clonescope::transform::release::Behaviour;

use crate::input::Input;
use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Found, Refused, Status, messages};

#[derive(clap::Args)]
pub struct Test {
    /// Files with `RUN:` and `CHECK` lines, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Test {
    /// A test that could not be run is no success, so it gives the status of unreadable input.
    pub fn run(self) -> Status {
        self.output.spare(&self.files)?;
        let (behaviour, mut statuses) = (self.behaviour.behaviour(), Vec::new());
        self.output.write(|sink| {
            // A reader that leaves early must not cut the tests short, and with them the status.
            let mut written = Ok(());
            for path in &self.files {
                let (status, caveats) =
                    run_file(path, behaviour).unwrap_or((TestStatus::Unsupported, String::new()));
                let word = match status {
                    TestStatus::Passed => "PASS",
                    TestStatus::Failed => "FAIL",
                    TestStatus::Unsupported | TestStatus::Skipped => "UNSUPPORTED",
                };
                statuses.push(status);
                written = written
                    .and_then(|()| writeln!(sink, "{word}: {}", visible(Input::name_of(path) + &caveats)))
                    .and_then(|()| sink.flush());
            }
            written
        })?;
        match lit::worst(statuses) {
            TestStatus::Passed => Ok(Found::Nothing),
            TestStatus::Failed => Ok(Found::Something),
            TestStatus::Unsupported | TestStatus::Skipped => Err(Refused),
        }
    }
}

/// The status, and for a pass, in brackets, where LLVM's own tools would differ.
fn run_file(path: &Path, behaviour: Behaviour) -> Result<(TestStatus, String), Refused> {
    let input = Input::read(path)?;
    let report = lit::run(&input.text, &input.name, behaviour);
    if report.runs.is_empty() {
        return Err(messages::refuse(&format!("{} has no `RUN:` line", input.name)));
    }
    let lines = Lines::new(&input.text);
    let troubled = report.runs.iter().filter(|run| run.command.status != TestStatus::Passed);
    let parts = troubled.flat_map(|run| std::iter::once(&run.command).chain(&run.checks));
    messages::diagnostics(
        &input,
        &parts.filter_map(|part| diagnostic(&input, &lines, part)).collect::<Vec<_>>(),
    );
    let status = lit::worst(report.runs.iter().map(|run| run.command.status));
    let passed = report.runs.iter().filter(|_| status == TestStatus::Passed);
    let mut caveats = Vec::new();
    for caveat in passed.flat_map(|run| run.command.message.split_terminator("; ")) {
        if !caveats.contains(&caveat) {
            caveats.push(caveat);
        }
    }
    Ok((status, if caveats.is_empty() { String::new() } else { format!(" ({})", caveats.join("; ")) }))
}

fn diagnostic(input: &Input, lines: &Lines, part: &TestLine) -> Option<Diagnostic> {
    let severity = match part.status {
        TestStatus::Failed => Severity::Error,
        TestStatus::Unsupported => Severity::Warning,
        TestStatus::Passed | TestStatus::Skipped => return None,
    };
    let mut span = Span::rest_of_line(&input.text, lines.start(part.line as usize - 1));
    let keyword = part.text.split(':').next().unwrap_or_default();
    span.start += memchr::memmem::find(&input.text[span.range()], keyword.as_bytes()).unwrap_or(0) as u32;

    Some(Diagnostic::new(severity, span, &part.message))
}
