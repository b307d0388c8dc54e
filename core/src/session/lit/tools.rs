//! The tools that a `RUN:` line can call: `opt`, `clonescope clone`, `FileCheck` and `not`.

use std::path::{Path, PathBuf};

use super::shell::{self, NULL_DEVICE, ShellCommand};
use super::{Completion, Obstacle, caveats, filecheck};
use crate::format::text::Lines;
use crate::protocol::{Operation, Settings, Severity, TestStatus};
use crate::session::command::{self, Status};
use crate::session::opt::{self, Invocation, Usage};
use crate::session::options::Topic;
use crate::transform::release::Behaviour;

/// The test's file, which is the only one there is.
pub(super) struct Test<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) name: &'a str,
    pub(crate) behaviour: Behaviour,
}

struct Stage {
    tool: Tool,
    /// Under `not`.
    must_fail: bool,
    command: ShellCommand,
}

enum Tool {
    Opt(Invocation),
    Clone(Operation),
    FileCheck(filecheck::Options),
}

impl Test<'_> {
    /// As under lit, a pipeline fails if any of its commands does.
    pub(crate) fn run(&self, line: &str) -> Result<Completion, Obstacle> {
        let stages: Vec<_> = shell::pipeline(line, self.name)?
            .into_iter()
            .map(|command| self.stage(command))
            .collect::<Result<_, _>>()?;
        let mut whole = Completion { status: TestStatus::Passed, message: String::new(), checks: Vec::new() };
        let (mut pipe, mut messages, mut caveats) = (Vec::new(), Vec::new(), Vec::new());
        let mut pipes_bitcode = false;
        for stage in &stages {
            let (piped, is_bitcode) = (std::mem::take(&mut pipe), std::mem::take(&mut pipes_bitcode));
            let input = if stage.command.input.is_some() { self.text } else { &piped };
            let mut outcome = match &stage.tool {
                Tool::Opt(invocation) => {
                    let (name, text) = if is_standard_stream(&invocation.input) {
                        ("<stdin>", input)
                    } else {
                        (self.name, self.text)
                    };
                    let mut invocation = invocation.clone();
                    caveats.extend(caveats::of_flags(&invocation)?);
                    caveats.extend(caveats::of_input(&mut invocation, text, &mut messages)?);
                    let ran = invocation.run(name, text, self.behaviour);
                    let pipes_output = stage.command.pipes_output && is_standard_stream(&invocation.output);
                    pipes_bitcode = pipes_output
                        && !invocation.asks_for_text
                        && matches!(ran.output, Some(opt::Product::Module(_)));
                    opt_outcome(ran, (name, text), [pipes_output, stage.command.pipes_errors], &mut pipe)
                }
                Tool::Clone(operation) => self.clone(operation, &mut pipe),
                Tool::FileCheck(_) if is_bitcode && stage.command.input.is_none() => {
                    return Err(Obstacle::Unsupported(
                        "without `-S`, LLVM's `opt` would give FileCheck bitcode".into(),
                    ));
                }
                Tool::FileCheck(options) => {
                    caveats
                        .extend(options.old_option.map(|option| format!("FileCheck 22 has no `--{option}`")));
                    filecheck::check(self.text, input, options)
                }
            };
            if stage.must_fail {
                outcome = inverted(outcome);
            }
            whole.checks.append(&mut outcome.checks);
            if whole.status == TestStatus::Passed {
                whole.status = outcome.status;
                messages.extend(Some(outcome.message).filter(|message| !message.is_empty()));
            }
        }
        if whole.status != TestStatus::Passed {
            // What an earlier command said may be the reason for a later one's failure.
            messages.reverse();
            messages.extend(self.own_difference(&whole).map(Into::into));
        }
        whole.message = if whole.status == TestStatus::Passed { caveats } else { messages }.join("; ");
        Ok(whole)
    }

    /// A way in which our output differs from LLVM's by design, if a failed line looks to be due to one.
    fn own_difference(&self, outcome: &Completion) -> Option<&'static str> {
        let failed = &outcome.checks.iter().find(|check| check.status == TestStatus::Failed)?.text;
        let test_has = |words: &str| memchr::memmem::find(self.text, words.as_bytes()).is_some();
        if failed.contains("#dbg_") && test_has("call void @llvm.dbg.") {
            Some("Clonescope keeps calls of `llvm.dbg.*`, which LLVM 19 and later turn into records")
        } else if failed.contains(", align ") {
            Some("Clonescope adds no `align` that the input leaves out")
        } else {
            None
        }
    }

    fn stage(&self, command: ShellCommand) -> Result<Stage, Obstacle> {
        let nots = command.words.iter().take_while(|&word| word == "not").count();
        let (name, arguments) = command.words[nots..]
            .split_first()
            .ok_or_else(|| Obstacle::Malformed("a command is missing".into()))?;
        self.need_own_file(command.input.as_deref())?;
        let tool = match name.as_str() {
            "opt" => {
                let invocation = Invocation::parse(arguments).map_err(|usage| match usage {
                    Usage::Unsupported(message) => Obstacle::Unsupported(message),
                    Usage::Wrong(message) => Obstacle::Malformed(message),
                })?;
                self.need_own_file(
                    invocation.input.as_deref().and_then(Path::to_str).filter(|&file| file != "-"),
                )?;
                if !matches!(
                    invocation.output.as_deref().and_then(Path::to_str),
                    None | Some("-" | NULL_DEVICE)
                ) {
                    return Err(Obstacle::Unsupported("writing to a file is not supported".into()));
                }
                Tool::Opt(invocation)
            }
            "clonescope"
                if arguments.len() >= 2
                    && arguments[0] == "clone"
                    && command.pipes_output
                    && !command.pipes_errors =>
            {
                self.need_own_file(Some(&arguments[1]))?;
                let settings = Settings::default().with_options(&arguments[2..], &[Topic::Clone]);
                Tool::Clone(settings.map_err(Obstacle::Unsupported)?.operation)
            }
            "FileCheck" if command.pipes_errors => {
                return Err(Obstacle::Unsupported(
                    "reading FileCheck's own messages is not supported".into(),
                ));
            }
            "FileCheck" => {
                let options = filecheck::Options::parse(arguments)?;
                let missing =
                    || Obstacle::Malformed("FileCheck needs the file with the `CHECK` lines, `%s`".into());
                self.need_own_file(Some(options.file.as_deref().ok_or_else(missing)?))?;
                Tool::FileCheck(options)
            }
            "--crash" => return Err(Obstacle::Unsupported("`not --crash` is not supported".into())),
            _ => {
                return Err(Obstacle::Unsupported(format!(
                    "the tool `{name}` is not supported; there are `opt`, `clonescope clone`, `FileCheck` and `not`"
                )));
            }
        };
        Ok(Stage { tool, must_fail: nots % 2 == 1, command })
    }

    fn need_own_file(&self, file: Option<&str>) -> Result<(), Obstacle> {
        match file.filter(|&file| file != self.name) {
            Some(other) => Err(Obstacle::Unsupported(format!("a test can read only itself, not `{other}`"))),
            None => Ok(()),
        }
    }

    fn clone(&self, operation: &Operation, pipe: &mut Vec<u8>) -> Completion {
        let reply = command::clone_for_test(self.name, self.text, operation, self.behaviour);
        reply.output.iter().for_each(|output| output(pipe).expect("writing to memory cannot fail"));
        let status = if reply.status == Status::Clean { TestStatus::Passed } else { TestStatus::Failed };
        let error = reply.messages.into_iter().find(|message| message.severity == Severity::Error);
        Completion { status, message: error.map(|error| error.text).unwrap_or_default(), checks: Vec::new() }
    }
}

fn is_standard_stream(file: &Option<PathBuf>) -> bool {
    file.as_deref().is_none_or(|file| file == Path::new("-"))
}

/// The outcome's message is the first thing that `opt` said.
fn opt_outcome(
    ran: opt::Ran,
    (name, text): (&str, &[u8]),
    [pipes_output, pipes_errors]: [bool; 2],
    pipe: &mut Vec<u8>,
) -> Completion {
    let lines = Lines::new(text);
    let placed = ran.diagnostics.iter().map(|diagnostic| {
        let (line, column) = lines.position(text, diagnostic.span.start);
        (
            diagnostic.severity,
            format!("{name}:{line}:{column}: {}: {}", diagnostic.severity, diagnostic.message),
        )
    });
    let unplaced =
        ran.messages.iter().map(|(severity, message)| (*severity, format!("{severity}: {message}")));
    let messages: Vec<_> = placed.chain(unplaced).collect();
    if pipes_errors {
        messages.iter().for_each(|(_, message)| pipe.extend([message, "\n"].concat().bytes()));
        pipe.extend(ran.printed.bytes());
    }
    if let Some(output) = ran.output.filter(|_| pipes_output) {
        output.write_to(pipe).expect("writing to memory cannot fail");
    }
    let wording = if pipes_errors { " (in Clonescope's words, not LLVM's)" } else { "" };
    Completion {
        status: if ran.status == Status::Clean { TestStatus::Passed } else { TestStatus::Failed },
        message: messages
            .into_iter()
            .min_by_key(|(severity, _)| *severity)
            .map(|(_, message)| format!("`opt` said: {message}{wording}"))
            .unwrap_or_default(),
        checks: Vec::new(),
    }
}

fn inverted(outcome: Completion) -> Completion {
    match outcome.status {
        TestStatus::Passed => Completion {
            status: TestStatus::Failed,
            message: "the command after `not` succeeded".into(),
            ..outcome
        },
        TestStatus::Failed => Completion { status: TestStatus::Passed, ..outcome },
        TestStatus::Unsupported | TestStatus::Skipped => outcome,
    }
}
