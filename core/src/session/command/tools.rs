//! The commands that stand in for LLVM's tools: `opt`, and lit with FileCheck.

use super::{Execution, Refusal, Status};
use crate::format::text::{Diagnostic, Lines, Severity, Span};
use crate::hashing::IndexSet;
use crate::protocol::{Side, TestLine, TestStatus};
use crate::session::lit;
use crate::session::opt::Invocation;
use crate::strings::visible;

impl Execution<'_> {
    pub(super) fn opt(&mut self, invocation: &Invocation) -> Result<Status, Refusal> {
        let ran = invocation.run(&self.sources[0].name, &self.task.input, self.task.behaviour);
        self.point(Side::Input, &ran.diagnostics);
        ran.messages.into_iter().for_each(|(severity, text)| self.say(severity.into(), text));
        self.reply.printed = ran.printed.lines().map(|line| visible(line) + "\n").collect();
        if let Some(output) = ran.output {
            self.write(move |out| output.write_to(out));
        }
        Ok(ran.status)
    }

    pub(super) fn test(&mut self) -> Result<Status, Refusal> {
        let (name, text) = (visible(&self.sources[0].name), self.task.input.clone());
        let report = lit::run(&text, &self.sources[0].name, self.task.behaviour);
        if report.runs.is_empty() {
            return Err(Refusal::Settings(format!("{name} has no `RUN:` line")));
        }
        let lines = Lines::new(&text);
        let troubled = report.runs.iter().filter(|run| run.command.status != TestStatus::Passed);
        let parts = troubled.flat_map(|run| std::iter::once(&run.command).chain(&run.checks));
        self.point(
            Side::Input,
            &parts.filter_map(|part| diagnostic(&text, &lines, part)).collect::<Vec<_>>(),
        );
        let (word, status) = match lit::worst(report.runs.iter().map(|run| run.command.status)) {
            TestStatus::Passed => ("PASS", Status::Clean),
            TestStatus::Failed => ("FAIL", Status::Found),
            TestStatus::Unsupported | TestStatus::Skipped => ("UNSUPPORTED", Status::Refused),
        };
        // A test that passes says where LLVM's own tools would differ.
        let passed = report.runs.iter().filter(|_| status == Status::Clean);
        let caveats: IndexSet<&str> =
            passed.flat_map(|run| run.command.message.split_terminator("; ")).collect();
        let caveats = if caveats.is_empty() {
            String::new()
        } else {
            visible(format!(" ({})", Vec::from_iter(caveats).join("; ")))
        };
        self.write(move |out| writeln!(out, "{word}: {name}{caveats}"));
        Ok(status)
    }
}

fn diagnostic(text: &[u8], lines: &Lines, part: &TestLine) -> Option<Diagnostic> {
    let severity = match part.status {
        TestStatus::Failed => Severity::Error,
        TestStatus::Unsupported => Severity::Warning,
        TestStatus::Passed | TestStatus::Skipped => return None,
    };
    let mut span = Span::rest_of_line(text, lines.start(part.line as usize - 1));
    let keyword = part.text.split(':').next().unwrap_or_default();
    span.start += memchr::memmem::find(&text[span.range()], keyword.as_bytes()).unwrap_or(0) as u32;
    Some(Diagnostic::new(severity, span, &part.message))
}
