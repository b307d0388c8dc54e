//! The engine's one door: a [`Session`] answers each [`Request`] with a [`Report`].

mod analysis;
mod choices;
mod cloning;
mod diagnostics;
mod evidence;
mod exported_test;
pub mod lesson;
pub mod link;
pub mod lit;
pub mod opt;
mod pass_findings;
mod pipeline;
pub mod protocol;
mod reduction;
mod survey;
pub mod timeline;
mod upload;
mod view;

use std::rc::Rc;

use crate::format::log;
use crate::format::text::ParseOptions;
use crate::protocol::{Choices, Job, LoggedPass, Operation, Report, Request, Run, Settings, Survey};
use crate::transform::passes::Pipeline;
use crate::transform::release::{Area, Behaviour, Fix, Release};
use analysis::{Analysis, Refusal};
use reduction::Reducing;
use timeline::Timeline;
use view::View;

/// What `%s` stands for in the input's `RUN:` lines.
const TEST_NAME: &str = "input.ll";

/// The texts, and the last run that had an outcome.
#[derive(Default)]
pub struct Session {
    task: Task,
    /// For as long as the input is the same log.
    timeline: Option<OpenLog>,
    view: Option<View>,
    reducing: Option<Reducing>,
}

/// What to do with which texts. A view keeps its own, to run again under other releases.
#[derive(Clone, Default)]
struct Task {
    input: Rc<Vec<u8>>,
    second: Rc<Vec<u8>>,
    operation: Operation,
    behaviour: Behaviour,
}

struct OpenLog {
    timeline: Timeline,
    judged: Vec<LoggedPass>,
}

impl Task {
    /// The fixes that can change what the operation does.
    fn fixes(&self) -> Vec<Fix> {
        let pipeline = match &self.operation {
            Operation::Passes { passes, twice } => {
                Some(Pipeline::from_names(passes, *twice).unwrap_or_default())
            }
            _ => None,
        };
        let matters = |fix: &Fix| {
            pipeline.as_ref().map_or(fix.area() == Area::Cloning, |pipeline| pipeline.consults(*fix))
        };
        Fix::ALL.iter().copied().filter(matters).collect()
    }

    /// A text in the page has no file name, so its module gets no identifier.
    fn parse_options(&self) -> ParseOptions<'static> {
        ParseOptions::new("", self.behaviour)
    }
}

impl Session {
    pub fn answer(&mut self, request: Request) -> Report {
        let view = self.view.as_ref();
        match request {
            Request::Run(job) => Report::Run(Box::new(self.run(job))),
            Request::Graph(query) => Report::Graph(view.map(|view| view.graph(&query)).unwrap_or_default()),
            Request::Select(target) => Report::Select(view.and_then(|view| view.select(&target))),
            Request::Replay(steps) => {
                Report::Replay(view.and_then(|view| view.replay(steps)).unwrap_or_default())
            }
            Request::Reduce(start) => {
                if let Some(finding) = start {
                    self.reducing = view.and_then(|view| view.reduce(finding as usize));
                }
                Report::Reduce(self.reducing.as_mut().map(Reducing::advance))
            }
            Request::Lesson(exam) => Report::Lesson(lesson::judge(&exam, |settings, nodes| {
                evidence::gather(&self.task, settings, nodes)
            })),
            Request::Open(upload) => Report::Open(Box::new(upload::open(upload))),
            Request::Survey => Report::Survey(self.survey()),
            Request::Test => Report::Test(lit::run(&self.task.input, TEST_NAME, self.task.behaviour)),
        }
    }

    fn run(&mut self, job: Job) -> Run {
        self.reducing = None;
        if let Some(input) = job.input.filter(|input| *input != *self.task.input) {
            (self.task.input, self.timeline) = (input.into(), None);
        }
        if let Some(second) = job.second {
            self.task.second = second.into();
        }
        let texts = [&mut self.task.input, &mut self.task.second].into_iter().try_for_each(upload::make_text);
        let behaviour = texts.and_then(|()| behaviour(&job.settings));
        let former = std::mem::replace(&mut self.task.behaviour, behaviour.clone().unwrap_or_default());
        self.timeline.take_if(|_| former.odr != self.task.behaviour.odr);
        self.task.operation = job.settings.operation;

        let task = &self.task;
        let mut run = Run {
            choices: choices::of(task),
            is_test: lit::has_run_lines(&task.input),
            is_log: log::is_log(&task.input),
            ..Run::default()
        };
        let analysis = behaviour
            .map_err(Refusal::Settings)
            .and_then(|_| analyse(task, &mut self.timeline, &mut run.choices));
        match analysis {
            Ok(analysis) => {
                self.view = Some(View::open(task.clone(), analysis, &mut run));
            }
            Err(refusal) => diagnostics::refuse(task, refusal, &mut run),
        }
        run
    }

    fn survey(&mut self) -> Survey {
        match (&mut self.timeline, &mut self.view) {
            (Some(timeline), _) if matches!(self.task.operation, Operation::PassLog { .. }) => {
                timeline.advance(&self.task)
            }
            (_, Some(view)) => view.survey(),
            (_, None) => Survey { done: true, ..Survey::default() },
        }
    }
}

fn analyse(task: &Task, timeline: &mut Option<OpenLog>, choices: &mut Choices) -> Result<Analysis, Refusal> {
    let Operation::PassLog { pass } = task.operation else {
        return Analysis::new(task, choices::read_input(task, choices)?, task.behaviour);
    };
    let known = match timeline.take() {
        Some(known) => known,
        None => {
            OpenLog { timeline: Timeline::read(&task.input).map_err(Refusal::Settings)?, judged: Vec::new() }
        }
    };
    Analysis::of_logged_pass(task, &mut timeline.insert(known).timeline, pass as usize)
}

fn behaviour(settings: &Settings) -> Result<Behaviour, String> {
    let fixes = |names: &[String]| names.iter().map(|name| name.parse()).collect::<Result<Vec<Fix>, _>>();
    Ok(Behaviour::new(
        Release::new(settings.llvm)?,
        &fixes(&settings.with)?,
        &fixes(&settings.without)?,
        settings.odr,
    ))
}
