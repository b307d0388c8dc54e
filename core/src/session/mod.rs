//! The engine's only entry point. A [`Session`] answers each [`Request`] of the page with a [`Report`], and
//! carries out each [`Command`](command::Command) of the command line.

mod call;
mod choices;
pub(crate) mod command;
mod diagnostics;
mod equivalent;
mod evidence;
mod exported_test;
mod focus;
pub mod lesson;
pub mod link;
pub mod lit;
mod logs;
pub mod markdown;
pub mod opt;
pub(crate) mod options;
mod others;
pub(crate) mod package;
pub mod protocol;
mod reduction;
mod reruns;
mod survey;
mod task;
pub(crate) mod timeline;
mod transformed;
mod upload;
mod viewer;

use crate::format::log;
use crate::format::verifier_output::VerifierOutput;
use crate::present::causes::{of_verifier_output, verdict_on_output};
use crate::present::variables::{Compared, Listing};
use crate::protocol::{Choices, Job, Operation, Report, Request, Run, Survey, VariableQuery, VariableTable};
use command::{Document, DocumentName, LogStream};
use logs::Logs;
use others::Others;
use reduction::Reducing;
use task::{Refusal, Task, Trial};

use std::rc::Rc;
use viewer::Viewer;

/// The file name that `%s` stands for in the input's `RUN:` lines.
const TEST_NAME: &str = "input.ll";

/// The texts, and the last run that had an outcome.
#[derive(Default)]
pub struct Session {
    task: Task,
    /// The files that a command is to work on.
    sources: [DocumentName; 2],
    /// The log that a command is to work on, if that is not the input.
    stream: Option<LogStream>,
    logs: Logs,
    /// The further files of `check`.
    documents: Vec<Document>,
    others: Rc<Others>,
    viewer: Option<Viewer>,
    reducing: Option<Reducing>,
}

impl Session {
    pub fn answer(&mut self, request: Request) -> Report {
        let viewer = self.viewer.as_ref();
        match request {
            Request::Run(job) => Report::Run(Box::new(self.run(job))),
            Request::Graph(query) => {
                Report::Graph(viewer.map(|viewer| viewer.graph(&query)).unwrap_or_default())
            }
            Request::Select(target) => Report::Select(viewer.and_then(|viewer| viewer.select(&target))),
            Request::Notes(lines) => {
                Report::Notes(viewer.map(|viewer| viewer.notes(lines)).unwrap_or_default())
            }
            Request::Replay(steps) => {
                Report::Replay(viewer.map(|viewer| viewer.replay(steps)).unwrap_or_default())
            }
            Request::Reduce(start) => {
                if let Some(finding) = start {
                    self.reducing = viewer.and_then(|viewer| viewer.reduce(finding as usize));
                }
                Report::Reduce(self.reducing.as_mut().map(Reducing::advance))
            }
            Request::Lesson(exam) => {
                Report::Lesson(lesson::judge(&exam, |job, nodes| evidence::gather(self, job, nodes)))
            }
            Request::Source(name) => {
                Report::Source(viewer.map(|viewer| viewer.source(name.as_deref()).into()).unwrap_or_default())
            }
            Request::Open(upload) => Report::Open(Box::new(upload::open(upload))),
            Request::Others(files) => {
                self.others = Others::read(files).into();
                Report::Others
            }
            Request::Variables(query) => Report::Variables(Box::new(self.variables(&query))),
            Request::Log(piece) => Report::Log(self.logs.take_piece(piece)),
            Request::Link(json) => Report::Link(link::pack(&json)),
            Request::Survey => Report::Survey(self.survey()),
            Request::Test => Report::Test(lit::run(&self.task.input, TEST_NAME, self.task.behaviour)),
        }
    }

    fn run(&mut self, job: Job) -> Run {
        self.reducing = None;
        if let Some(input) = job.input.filter(|input| *input != *self.task.input) {
            (self.task.input, self.logs.input) = (input.into(), None);
        }
        if let Some(second) = job.second {
            self.task.second = second.into();
        }
        let texts = [&mut self.task.input, &mut self.task.second].into_iter().try_for_each(upload::make_text);
        let behaviour = texts.and_then(|()| job.settings.behaviour());
        let former = std::mem::replace(&mut self.task.behaviour, behaviour.clone().unwrap_or_default());
        self.logs.input.take_if(|_| former.odr != self.task.behaviour.odr);
        (self.task.operation, self.task.focus) = (job.settings.operation, job.settings.focus);

        let mut run = Run {
            choices: choices::of(&self.task),
            is_test: lit::has_run_lines(&self.task.input),
            is_log: log::is_log(&self.task.input),
            ..Run::default()
        };
        let is_diagnosis = self.task.operation == Operation::Diagnose;
        let output = VerifierOutput::read(&self.task.input).filter(|_| !run.is_log);
        if let Some(output) = output.as_ref().filter(|_| is_diagnosis) {
            let diagnoses: Vec<_> = of_verifier_output(output).into_iter().map(|placed| placed.1).collect();
            return Run { verdict: verdict_on_output(&diagnoses), diagnoses, needs_diagnosis: true, ..run };
        }
        let is_output = output.is_some();
        let trial = behaviour.map_err(Refusal::Settings).and_then(|_| self.trial(&mut run.choices));
        run.needs_diagnosis = is_output || !run.is_log && diagnostics::needs_diagnosis(&self.task, &trial);
        match trial {
            Ok(trial) => {
                let input = trial.analysis.diff.before.clone();
                self.viewer = Some(Viewer::open(self.task.clone(), trial, &mut run));
                if is_diagnosis && !self.others.is_empty() {
                    self.others.diagnose(&input, self.task.behaviour.release, &mut run);
                }
            }
            Err(refusal) => diagnostics::refuse(&self.task, refusal, &mut run),
        }
        run
    }

    /// Carries out the task, and adds the choices that depend on the input.
    fn trial(&mut self, choices: &mut Choices) -> Result<Trial, Refusal> {
        let task = &self.task;
        self.logs.trial(task).unwrap_or_else(|| task.run_on(choices::read_input(task, choices)?))
    }

    fn survey(&mut self) -> Survey {
        let of_run = || self.viewer.as_mut().map(Viewer::survey);
        self.logs
            .survey(&self.task.operation)
            .or_else(of_run)
            .unwrap_or(Survey { done: true, ..Survey::default() })
    }

    fn variables(&self, query: &VariableQuery) -> VariableTable {
        let viewer = self.viewer.as_ref();
        let (histories, of) = match self.logs.of(&self.task.operation) {
            Some(log) => (log.histories(), Compared::Log),
            None => (viewer.map(Viewer::histories), Compared::Pair),
        };
        let table = |histories| Listing::new(histories, of, query).table(viewer.map(Viewer::diff));
        histories.map(table).unwrap_or_default()
    }
}
