//! Exports a module with a finding as an LLVM-style test. The test expects the result that the fix gives, and
//! its comments claim only what running it has shown.

use std::fmt::Write;

use super::options::{behaviour_words, operation_words, opt_words};
use super::task::{Task, Trial};
use super::{TEST_NAME, lit};
use crate::analysis::finding::FindingKind;
use crate::present::stories::Narrator;
use crate::protocol::{Operation, Remedy, TestStatus, plain, shell_word};
use crate::strings::visible;
use crate::transform::release::Behaviour;

/// The `RUN:` line that carries the merging pass's flags, if the task has any.
pub(crate) fn heading(task: &Task) -> String {
    if task.merge_flags().is_empty() { String::new() } else { format!("; RUN: {}\n\n", command(task)) }
}

/// `faulty` is the task's trial. There is no test if it does not pass where it should.
pub(crate) fn with_checks(
    task: &Task,
    module: &str,
    faulty: &Trial,
    finding: usize,
    remedy: &Remedy,
) -> Option<String> {
    let cured = remedy.applied_to(task.behaviour);
    let behaviour = cured.unwrap_or(task.behaviour);
    let expected = Task { behaviour, ..task.clone() }.run().ok()?;
    let stops = |kind| matches!(kind, FindingKind::Aborted(_) | FindingKind::RunsDiffer);
    let not = if expected.analysis.findings.iter().any(|finding| stops(finding.kind)) { "not " } else { "" };
    let checks = checks(&String::from_utf8_lossy(&expected.result_text()?));
    let body = format!("\n; RUN: {not}{} | FileCheck %s\n; END.\n\n{module}\n{checks}", command(task));

    let status = |behaviour| {
        let report = lit::run(body.as_bytes(), TEST_NAME, task.in_effect(behaviour));
        lit::worst(report.runs.iter().map(|run| run.command.status))
    };
    if status(behaviour) != TestStatus::Passed {
        return None;
    }
    let invocation = |behaviour: Behaviour| {
        format!("`clonescope test {}`", behaviour_words(task.in_effect(behaviour)).join(" "))
    };
    let title = Narrator::new(&faulty.analysis).title(&faulty.analysis.findings[finding]);
    // A name in the title must not end the comment, or read as a directive.
    let mut test = format!("; {}\n", visible(plain(&title)).replace(':', ","));
    test += &match cured {
        Some(cured) => format!("; Passes with {}.\n", invocation(cured)),
        None => format!(
            "; No fix removes this, so the checks record the fault, under {}.\n",
            invocation(behaviour)
        ),
    };
    if status(task.behaviour) == TestStatus::Failed {
        _ = writeln!(test, "; Fails with {}.", invocation(task.behaviour));
    }
    Some(test + &body)
}

/// Directives that accept just this text.
fn checks(result: &str) -> String {
    let mut checks = String::new();
    for (index, line) in result.trim().lines().enumerate() {
        let directive = if index == 0 { "CHECK" } else { "CHECK-NEXT" };
        _ = match line {
            "" => writeln!(checks, "; CHECK-EMPTY:"),
            _ if line.contains("[[") || line.contains("{{") => {
                writeln!(checks, "; {directive}{{LITERAL}}: {line}")
            }
            _ => writeln!(checks, "; {directive}: {line}"),
        };
    }
    checks + "; CHECK-NOT: {{.}}\n"
}

fn command(task: &Task) -> String {
    let line = |words: Vec<String>| -> String {
        words.iter().map(|word| format!(" {}", shell_word(word).replace('%', "%%"))).collect()
    };
    match &task.operation {
        Operation::Passes { passes, twice } => {
            let flags = [opt_words(passes, *twice, task.behaviour.odr), task.merge_flags()].concat();
            format!("opt{} -disable-verify < %s", line(flags))
        }
        clone => format!("clonescope clone %s{}", line(operation_words(clone))),
    }
}
