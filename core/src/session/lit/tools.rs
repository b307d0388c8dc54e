//! The tools that a `RUN:` line can call: `opt`, `clonescope clone`, `FileCheck` and `not`.

use super::shell::{self, Command, NULL_DEVICE};
use super::{Outcome, Refusal, filecheck};
use crate::format::text::{self, Lines, ParseOptions};
use crate::ir::Context;
use crate::protocol::{Operation, TestStatus};
use crate::session::opt::{self, Invocation, Usage};
use crate::transform::clone;
use crate::transform::release::Behaviour;
use crate::transform::trace::Trace;

/// The test's file, which is the only one there is.
pub(super) struct Test<'a> {
    pub text: &'a [u8],
    pub name: &'a str,
    pub behaviour: Behaviour,
}

struct Stage {
    tool: Tool,
    /// Under `not`.
    must_fail: bool,
    command: Command,
}

enum Tool {
    Opt(Invocation),
    Clone(Operation),
    FileCheck(filecheck::Options),
}

impl Test<'_> {
    /// As under lit, a pipeline fails if any of its commands does.
    pub fn run(&self, line: &str) -> Result<Outcome, Refusal> {
        let stages: Vec<_> = shell::pipeline(line, self.name)?
            .into_iter()
            .map(|command| self.stage(command))
            .collect::<Result<_, _>>()?;
        let mut whole = Outcome { status: TestStatus::Passed, message: String::new(), checks: Vec::new() };
        let (mut pipe, mut messages) = (Vec::new(), Vec::new());
        for stage in &stages {
            let piped = std::mem::take(&mut pipe);
            let input = if stage.command.input.is_some() { self.text } else { &piped };
            let mut outcome = match &stage.tool {
                Tool::Opt(invocation) => self.opt(invocation, &stage.command, input, &mut pipe),
                Tool::Clone(operation) => self.clone(operation, &mut pipe),
                Tool::FileCheck(options) => filecheck::check(self.text, input, options),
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
            whole.message = messages.join("; ");
        }
        Ok(whole)
    }

    /// A way in which our output differs from LLVM's by design, if a failed line looks to be due to one.
    fn own_difference(&self, outcome: &Outcome) -> Option<&'static str> {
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

    fn stage(&self, command: Command) -> Result<Stage, Refusal> {
        let nots = command.words.iter().take_while(|&word| word == "not").count();
        let (name, arguments) = command.words[nots..]
            .split_first()
            .ok_or_else(|| Refusal::Malformed("a command is missing".into()))?;
        self.need_own_file(command.input.as_deref())?;
        let tool = match name.as_str() {
            "opt" => {
                let invocation = Invocation::parse(arguments).map_err(|usage| match usage {
                    Usage::Unsupported(message) => Refusal::Unsupported(message),
                    Usage::Wrong(message) => Refusal::Malformed(message),
                })?;
                self.need_own_file(invocation.input.as_deref().filter(|&file| file != "-"))?;
                if !matches!(invocation.output.as_deref(), None | Some("-" | NULL_DEVICE)) {
                    return Err(Refusal::Unsupported("writing to a file is not supported".into()));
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
                let unsupported = |word| {
                    Refusal::Unsupported(format!("`{word}` is not supported in a test's `clonescope clone`"))
                };
                Tool::Clone(Operation::from_clone_options(&arguments[2..]).map_err(unsupported)?)
            }
            "FileCheck" if command.pipes_errors => {
                return Err(Refusal::Unsupported("reading FileCheck's own messages is not supported".into()));
            }
            "FileCheck" => {
                let options = filecheck::Options::parse(arguments)?;
                let missing =
                    || Refusal::Malformed("FileCheck needs the file with the `CHECK` lines, `%s`".into());
                self.need_own_file(Some(options.file.as_deref().ok_or_else(missing)?))?;
                Tool::FileCheck(options)
            }
            "--crash" => return Err(Refusal::Unsupported("`not --crash` is not supported".into())),
            _ => {
                return Err(Refusal::Unsupported(format!(
                    "the tool `{name}` is not supported; there are `opt`, `clonescope clone`, `FileCheck` and `not`"
                )));
            }
        };
        Ok(Stage { tool, must_fail: nots % 2 == 1, command })
    }

    fn need_own_file(&self, file: Option<&str>) -> Result<(), Refusal> {
        match file.filter(|&file| file != self.name) {
            Some(other) => Err(Refusal::Unsupported(format!("a test can read only itself, not `{other}`"))),
            None => Ok(()),
        }
    }

    fn clone(&self, operation: &Operation, pipe: &mut Vec<u8>) -> Outcome {
        let mut ctx = Context::default();
        let parsed = text::parse(&mut ctx, self.text, ParseOptions::new(self.name, self.behaviour));
        let failure = parsed.map_err(|mut errors| errors.swap_remove(0).message).and_then(|parsed| {
            let operation = clone::CloneCall::resolve(&mut ctx, &parsed.module, operation)?;
            let mut trace = Trace::default();
            let cloned = clone::run(&mut ctx, &parsed.module, &operation, self.behaviour, &mut trace);
            *pipe = text::print(&ctx, &cloned.module);
            trace.abort().map_or(Ok(()), |abort| {
                Err(format!("LLVM would have aborted: {}", crate::present::abort::reason(abort, &ctx)))
            })
        });
        let status = if failure.is_ok() { TestStatus::Passed } else { TestStatus::Failed };
        Outcome { status, message: failure.err().unwrap_or_default(), checks: Vec::new() }
    }

    /// The outcome's message is the first thing that `opt` said.
    fn opt(&self, invocation: &Invocation, command: &Command, input: &[u8], pipe: &mut Vec<u8>) -> Outcome {
        let (name, text) = match invocation.input.as_deref() {
            None | Some("-") => ("<stdin>", input),
            Some(_) => (self.name, self.text),
        };
        let ran = invocation.run(name, text, self.behaviour);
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
        if command.pipes_errors {
            messages.iter().for_each(|(_, message)| pipe.extend([message, "\n"].concat().bytes()));
            pipe.extend(ran.printed.bytes());
        }
        if let Some(output) =
            ran.output.filter(|_| command.pipes_output && invocation.output.as_deref() != Some(NULL_DEVICE))
        {
            output.write_to(pipe).expect("writing to memory cannot fail");
        }
        let wording = if command.pipes_errors { " (in Clonescope's words, not LLVM's)" } else { "" };
        Outcome {
            status: if ran.status == opt::Status::Success { TestStatus::Passed } else { TestStatus::Failed },
            message: messages
                .into_iter()
                .min_by_key(|(severity, _)| *severity)
                .map(|(_, message)| format!("`opt` said: {message}{wording}"))
                .unwrap_or_default(),
            checks: Vec::new(),
        }
    }
}

fn inverted(outcome: Outcome) -> Outcome {
    match outcome.status {
        TestStatus::Passed => Outcome {
            status: TestStatus::Failed,
            message: "the command after `not` succeeded".into(),
            ..outcome
        },
        TestStatus::Failed => Outcome { status: TestStatus::Passed, ..outcome },
        TestStatus::Unsupported | TestStatus::Skipped => outcome,
    }
}
