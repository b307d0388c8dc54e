//! The commands. Each takes texts and settings, and gives messages, an output and a status. None touches
//! files, and each does only the work that its output needs.

mod check;
mod diff;
mod findings;
mod gate;
mod linking;
mod loading;
mod log;
mod modules;
mod permalink;
mod tools;
mod variables;

pub use gate::Gate;
pub use loading::Document;
pub(super) use loading::DocumentName;
pub use log::LogStream;

use std::io::{self, Write};

use super::Session;

use super::opt::Invocation;
use super::task::{Refusal, Task};
use crate::analysis::diff::SIDES;
use crate::format::text::Diagnostic;
use crate::present::message::{Message, messages};
use crate::present::variables::Compared;
use crate::protocol::{Operation, Settings, Severity, Side, VariableQuery};
use crate::transform::clone::Mode;
use crate::transform::release::{Behaviour, Fix};

/// Each is described in the manual's page on the command line.
pub enum Command {
    Print,
    Clone {
        provenance: bool,
    },
    /// With a number, it tells the story of that node of the input.
    Explain {
        node: Option<u32>,
        format: Format,
    },
    Check {
        format: Format,
    },
    Repair,
    /// Compares two texts, or the dumps of one pass of a log, as the settings say.
    Diff {
        format: Format,
        all: bool,
    },
    /// The passes of a log.
    Timeline {
        format: Format,
        all: bool,
    },
    /// The report of `Diff`, or of `Timeline` for a `whole_log`, followed by the gate's result.
    Gate {
        gate: Gate,
        whole_log: bool,
        format: Format,
        all: bool,
    },
    /// With `all`, the text lists the variables of libraries too.
    Variables {
        of: Compared,
        query: VariableQuery,
        format: Format,
        all: bool,
    },
    Opt(Invocation),
    Test,
    /// Findings are counted from 0.
    Reduce {
        finding: usize,
        test: bool,
    },
    /// `names` are what the page is to call the texts.
    Link {
        base: String,
        names: [String; 2],
    },
    Fixes,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    #[default]
    Text,
    Json,
    Dot,
    Sarif,
}

/// Its number is the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Clean = 0,
    /// The command found what it looks for: an error, a finding or a difference.
    Found = 1,
    /// Bad usage or unreadable input.
    Refused = 2,
}

/// It writes the output piece by piece, so that a large module is never held as text.
pub type Output = Box<dyn Fn(&mut dyn Write) -> io::Result<()>>;

#[derive(Default)]
pub struct Reply {
    pub messages: Vec<Message>,
    /// Text that follows the messages, such as what passes print.
    pub printed: String,
    pub output: Option<Output>,
    pub status: Status,
}

/// A command at work.
struct Execution<'a> {
    task: Task,
    sources: [DocumentName; 2],
    stream: Option<LogStream>,
    others: Vec<Document>,
    reply: Reply,
    progress: &'a mut dyn FnMut(&str),
}

impl Command {
    /// Refuses a format that the command does not have, before any work is done.
    fn check_format(&self) -> Result<(), Refusal> {
        let reason = match *self {
            Self::Check { format: Format::Dot } => {
                "`check` draws no graph; its formats are `text`, `json` and `sarif`"
            }
            Self::Explain { format: Format::Dot | Format::Sarif, .. } => {
                "the formats of `explain` are `text` and `json`"
            }
            Self::Variables { format: Format::Dot | Format::Sarif, .. } => {
                "the formats of `variables` are `text` and `json`"
            }
            Self::Timeline { format: Format::Dot | Format::Sarif, .. }
            | Self::Gate { whole_log: true, format: Format::Dot | Format::Sarif, .. } => {
                "this format shows one pass; choose it with `--pass N`"
            }
            _ => return Ok(()),
        };
        Err(Refusal::Settings(reason.into()))
    }

    /// Whether its output is a new version of the input, which may replace the input on success.
    pub fn gives_module(&self) -> bool {
        match self {
            Self::Opt(invocation) => !invocation.analyzes,
            _ => matches!(self, Self::Print | Self::Clone { .. } | Self::Repair),
        }
    }
}

impl Session {
    pub fn open(input: Document, second: Option<Document>) -> Self {
        let second = second.unwrap_or_default();
        let task = Task { input: input.bytes.into(), second: second.bytes.into(), ..Task::default() };
        let sources = [(input.name, input.member), (second.name, second.member)]
            .map(|(name, member)| DocumentName { name, member });
        Self { task, sources, ..Self::default() }
    }

    /// For a command on a log.
    pub fn open_log(stream: LogStream) -> Self {
        let input = Document { name: stream.name.clone(), ..Document::default() };
        Self { stream: Some(stream), ..Self::open(input, None) }
    }

    /// Adds the files that `check` treats as linked after the input, in that order.
    pub fn linked_with(self, documents: Vec<Document>) -> Self {
        Self { documents, ..self }
    }

    /// `progress` is told how far long work has come.
    pub fn execute(self, command: Command, settings: &Settings, progress: &mut dyn FnMut(&str)) -> Reply {
        let mut execution = Execution {
            task: self.task,
            sources: self.sources,
            stream: self.stream,
            others: self.documents,
            reply: Reply::default(),
            progress,
        };
        let done = execution
            .configure(settings)
            .map_err(Refusal::Settings)
            .and_then(|()| execution.carry_out(command, settings));
        execution.finish(done)
    }
}
/// `clone` in a `RUN:` line. A test runs under any release, so a mode that the release lacks is replaced by
/// the nearest one.
pub(super) fn clone_for_test(name: &str, text: &[u8], operation: &Operation, behaviour: Behaviour) -> Reply {
    let task =
        Task { input: text.to_vec().into(), operation: operation.clone(), behaviour, ..Task::default() };
    let sources = [DocumentName { name: name.into(), member: None }, DocumentName::default()];
    let mut execution = Execution {
        task,
        sources,
        stream: None,
        others: Vec::new(),
        reply: Reply::default(),
        progress: &mut |_| {},
    };
    let done = execution.clone_module(false);
    execution.finish(done)
}

impl Execution<'_> {
    fn carry_out(&mut self, command: Command, settings: &Settings) -> Result<Status, Refusal> {
        command.check_format()?;
        // These two read a binary file in ways of their own.
        if !matches!(command, Command::Print | Command::Check { .. }) {
            SIDES.into_iter().try_for_each(|side| self.load(side))?;
        }
        match command {
            Command::Print => self.print(),
            Command::Clone { provenance } => self.clone_module(provenance),
            Command::Explain { node, format } => self.explain(node, format),
            Command::Check { format } => self.check_each(format),
            Command::Repair => self.repair(),
            Command::Diff { format, all } => self.diff(format, all, None),
            Command::Timeline { format, all } => self.timeline(format, all, None),
            Command::Gate { gate, whole_log: false, format, all } => {
                self.diff(format, all, Some(gate.criteria()?))
            }
            Command::Gate { gate, whole_log: true, format, all } => {
                self.timeline(format, all, Some(gate.criteria()?))
            }
            Command::Variables { of, query, format, all } => self.variables(of, query, format, all),
            Command::Opt(invocation) => self.opt(&invocation),
            Command::Test => self.test(),
            Command::Reduce { finding, test } => self.reduce(finding, test),
            Command::Link { base, names } => self.link(settings, &base, names),
            Command::Fixes => self.fixes(),
        }
    }

    /// A command names its mode exactly, so one that the release lacks is refused.
    fn configure(&mut self, settings: &Settings) -> Result<(), String> {
        let behaviour = settings.behaviour()?;
        let switched = settings.with.iter().chain(&settings.without).filter_map(|name| name.parse().ok());
        switched.filter_map(|fix| behaviour.mootness(fix)).for_each(|note| self.say(Severity::Note, note));
        if let Operation::CloneFunction { mode: Some(mode), .. } = &settings.operation {
            check_mode(mode.parse()?, behaviour)?;
        }
        (self.task.operation, self.task.behaviour) = (settings.operation.clone(), behaviour);
        self.task.focus = settings.focus.clone();
        Ok(())
    }

    fn finish(mut self, done: Result<Status, Refusal>) -> Reply {
        self.reply.status = self.status(done);
        self.reply
    }

    /// The status of a command. If it was refused, this also adds the message that says why.
    fn status(&mut self, done: Result<Status, Refusal>) -> Status {
        done.unwrap_or_else(|refusal| {
            match refusal {
                Refusal::Settings(clause) => self.say(Severity::Error, clause),
                Refusal::Syntax(side, errors) => self.point(side, &errors),
                Refusal::File(message) => self.reply.messages.push(*message),
                Refusal::Dump(dump) => {
                    for mut message in messages(&self.sources[0].name, &dump.text, &dump.errors) {
                        message
                            .excerpt
                            .iter_mut()
                            .for_each(|excerpt| excerpt.line += dump.lines_above as usize);
                        self.reply.messages.push(message);
                    }
                    self.say(Severity::Error, dump.reason);
                }
            }
            Status::Refused
        })
    }

    fn say(&mut self, severity: Severity, text: String) {
        self.reply.messages.push(Message::new(severity, text));
    }

    /// Says something about places in one of the texts.
    fn point(&mut self, side: Side, diagnostics: &[Diagnostic]) {
        let text = if side == Side::Input { &self.task.input } else { &self.task.second };
        self.reply.messages.extend(messages(&self.sources[side as usize].name, text, diagnostics));
    }

    fn write(&mut self, output: impl Fn(&mut dyn Write) -> io::Result<()> + 'static) {
        self.reply.output = Some(Box::new(output));
    }

    fn fixes(&mut self) -> Result<Status, Refusal> {
        let width = Fix::ALL.iter().map(|fix| fix.word().len()).max().unwrap_or(0);
        self.write(move |out| {
            writeln!(out, "{:width$}  FROM  WHAT IT DOES", "FIX")?;
            Fix::ALL.iter().try_for_each(|fix| {
                let since = fix.since().map_or("none".into(), |release| release.to_string());
                writeln!(out, "{:width$}  {since:>4}  {}", fix.word(), fix.summary())
            })
        });
        Ok(Status::Clean)
    }
}

impl Status {
    fn found_if(has_found: bool) -> Self {
        if has_found { Self::Found } else { Self::Clean }
    }
}

fn check_mode(mode: Mode, behaviour: Behaviour) -> Result<(), String> {
    if mode.under(behaviour) == mode {
        return Ok(());
    }
    let modes: Vec<&str> = Mode::all_under(behaviour)
        .filter(|&mode| mode != Mode::ExtractingFunctions)
        .map(Mode::word)
        .collect();
    Err(format!("LLVM {} has no mode `{mode}`; its modes are {}", behaviour.release, modes.join(", ")))
}
