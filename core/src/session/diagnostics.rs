//! The diagnostics for the user's texts, and the verdict when a run has no outcome.

use super::task::{Refusal, Task, Trial};
use super::viewer::LISTED;
use crate::analysis::diff::{Diff, Version};
use crate::analysis::verify::Problem;
use crate::format::text::{self, Lines};
use crate::present::diagnostics::ModuleText;
use crate::present::wording::sentence;
use crate::protocol::{Diagnostic, Operation, Run, Severity, Side, Tone, Verdict, counted, marked_up};

pub(crate) fn refuse(task: &Task, refusal: Refusal, run: &mut Run) {
    let (headline, detail) = match refusal {
        Refusal::Settings(clause) => ("This cannot be run.".into(), clause),
        Refusal::File(message) => ("The file cannot be read.".into(), message.text),
        Refusal::Dump(dump) => {
            // A streamed log is in no pane.
            if matches!(task.operation, Operation::PassLog { .. }) {
                let lines = Lines::new(&dump.text);
                run.diagnostics =
                    dump.errors.into_iter().map(|error| placed(Side::Input, &lines, error)).collect();
                run.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.line += dump.lines_above);
            }
            ("What this pass did is unknown.".into(), dump.reason)
        }
        Refusal::Syntax(side, errors) => {
            let (name, text) =
                if side == Side::Input { ("input", &task.input) } else { ("second text", &task.second) };
            let lines = Lines::new(text);
            run.diagnostics = errors.into_iter().map(|error| placed(side, &lines, error)).collect();
            finish(run, run.diagnostics.len());
            let errors =
                run.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
            let first = run.diagnostics.first().map(|Diagnostic { line, message, help, .. }| match help {
                Some(help) => format!("line {line}: {message}; {help}"),
                None => format!("line {line}: {message}"),
            });
            // A lone error may be that the file is not IR at all.
            let headline = match errors {
                1 => format!("The {name} cannot be read."),
                _ => format!("The {name} has {}.", counted(errors, "syntax error")),
            };
            (headline, first.unwrap_or_default())
        }
    };
    let mut prose = sentence(marked_up(&detail));
    if detail.ends_with('?') {
        prose.pop();
    }
    run.verdict = Verdict { tone: Tone::Bad, headline, detail: prose };
}

/// Whether the input fails the verifier or has the marks of a broken module's dump.
pub(crate) fn needs_diagnosis(task: &Task, trial: &Result<Trial, Refusal>) -> bool {
    let is_broken = |input: &Version| {
        input.problems().iter().any(Problem::is_error)
            || !input.notes.is_empty() && text::has_marks(&task.input)
    };
    match trial {
        Ok(trial) => is_broken(&trial.analysis.diff.before),
        Err(Refusal::Syntax(Side::Input, _)) => text::has_marks(&task.input),
        Err(_) => Version::read(&task.input, task.parse_options()).is_ok_and(|input| is_broken(&input)),
    }
}

/// What the parser and the verifier say of the sides whose text is the user's own. A warning that
/// the input already has is only a note, as the question here is what the operation does.
pub(crate) fn add<'a>(diff: &Diff, sides: impl Iterator<Item = (Side, &'a [u8], &'a Lines)>, run: &mut Run) {
    let mut count = 0;
    for (side, text, lines) in sides {
        let version = diff.version(side);
        let source =
            ModuleText { ctx: &version.ctx, module: &version.module, map: version.source_map(), text };
        let mut problems: Vec<&Problem> = version.problems().iter().collect();
        problems.sort_by_key(|problem| problem.severity());
        count += problems.len() + version.notes.len();
        for problem in problems.into_iter().take(LISTED) {
            let mut diagnostic = placed(side, lines, source.diagnostic(problem));
            if !problem.is_error() && diff.before.problems().iter().any(|known| known.rule == problem.rule) {
                diagnostic.severity = Severity::Note;
            }
            run.diagnostics.push(diagnostic);
        }
        run.diagnostics.extend(version.notes.iter().map(|note| placed(side, lines, note.clone())));
    }
    finish(run, count);
}

/// Sorts the diagnostics, of which there were `count`. If those are too many, the last says so.
fn finish(run: &mut Run, count: usize) {
    run.diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.side as u8, diagnostic.line));
    run.diagnostics.truncate(LISTED);
    if let Some(last) = run.diagnostics.last_mut().filter(|_| count > LISTED) {
        last.message = format!("{} more problems, one of them here, are not listed", count - (LISTED - 1));
        last.help = Some("`clonescope check` lists more".into());
    }
}

fn placed(
    side: Side,
    lines: &Lines,
    text::Diagnostic { severity, span, message, help }: text::Diagnostic,
) -> Diagnostic {
    let line = lines.line_of(span.start);
    let severity = if severity == text::Severity::Error { Severity::Error } else { Severity::Warning };
    let bytes = span.start - lines.start(line)..span.end.saturating_sub(lines.start(line));
    Diagnostic { severity, side, line: line as u32 + 1, bytes, message, help }
}
