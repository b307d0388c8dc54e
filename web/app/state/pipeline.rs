//! Optimising with one of clang's own pipelines, whose log the engine reads as it is printed.

use super::clang::{Job, Outline};
use super::stream::{Held, LogStream};
use super::{Setback, State, Supply, Tab, Task};
use clonescope::limits::PIPELINE_LOG_BYTES;
use clonescope::link::Level;
use clonescope::protocol::{Operation, Settings, Side, Tone, Verdict};
use std::rc::Rc;

pub const LEVELS: [Level; 3] = [Level::O1, Level::O2, Level::O3];
const LOG_NAME: &str = "passes.log";

#[derive(Default)]
pub struct Logs {
    /// The outline of the input, while there is a pipeline.
    outline: Outline,
    /// The job whose log is the state's stream, in whole or in part.
    streamed: Option<Job>,
    /// The last log that was short, and its job.
    short: Option<(Job, Rc<String>)>,
}

impl State {
    /// What Optimise starts with, if not with our own passes.
    pub(super) fn usual_pipeline(&self) -> Option<Level> {
        let source =
            self.document.followed_source().filter(|_| self.compiler.supply != Supply::NotDeployed)?;
        let level = Some(source.options.level).filter(|level| LEVELS.contains(level));
        Some(level.unwrap_or(Level::O2))
    }

    pub(super) fn run_pipeline(&mut self, pipeline: Option<Level>) {
        let operation = if pipeline.is_some() { Operation::PassLog { pass: 0 } } else { self.first_pass() };
        self.adopt(Settings { odr: Task::Optimise.has_odr(), ..self.with_operation(operation) });
        self.document.pipeline = pipeline;
        self.changed();
        self.focus.seeks_loss = true;
    }

    pub(super) fn awaits_log(&self) -> bool {
        self.document.pipeline.is_some() && self.stream.is_none()
    }

    /// Whether the log must be limited to the picked function, because that of all functions would be huge.
    pub fn must_follow_function(&self) -> bool {
        self.document.pipeline.is_some() && self.logs.outline.is_large()
    }

    fn pipeline_job(&self) -> Option<Job> {
        let (level, outline) = (self.document.pipeline?, &self.logs.outline);
        let mut job = match self.document.followed_source() {
            Some(source) => Job::optimise_source(&source.options, &source.text, level),
            None => Job::optimise_module(outline, level),
        };
        if let Some(function) = self.settings().focus.as_ref().filter(|_| self.must_follow_function()) {
            job.follow(function);
        }
        Some(job)
    }

    /// The pipeline's job, unless all of its log is here.
    pub(super) fn unlogged_job(&self) -> Option<Job> {
        let is_whole = self.stream.as_ref().is_some_and(|stream| stream.is_whole);
        self.pipeline_job().filter(|job| !is_whole || self.logs.streamed.as_ref() != Some(job))
    }

    fn outline_input(&mut self) {
        let input = self.document.text(Side::Input);
        if self.document.pipeline.is_some() && !self.logs.outline.text.is(input) {
            self.logs.outline = Outline::of(input);
            let outline = &self.logs.outline;
            self.document
                .settings
                .focus
                .take_if(|picked| outline.is_large() && !outline.functions.contains(picked));
        }
        if self.must_follow_function() && self.settings().focus.is_none() {
            // The engine knows better which is the user's own, but may not have seen this input.
            let defined = &self.logs.outline.functions;
            let main = self.likeliest_function().filter(|main| defined.contains(main));
            self.document.settings.focus = main.or(defined.first().cloned());
        }
    }

    /// Drops a log that will never be complete, and uses a kept one that needs no compiler.
    pub(super) fn tend_log(&mut self) {
        self.outline_input();
        let is_growing = self.compiler.running.is_some() && self.compiler.running == self.logs.streamed;
        if !is_growing && self.stream.take_if(|stream| !stream.is_whole).is_some() {
            self.answers.forget_outcome();
        }
        let is_wanted =
            |(job, _): &&(Job, _)| self.halted.is_none() && self.needed_job().as_ref() == Some(job);
        if let Some((job, log)) = self.logs.short.as_ref().filter(is_wanted).cloned() {
            self.stream_log(job, Held { size: log.len() as u64, handle: log }, true);
        }
    }

    fn stream_log(&mut self, job: Job, held: Held, is_whole: bool) {
        let old = self.stream.replace(LogStream::new(held, is_whole));
        self.logs.streamed = Some(job);
        self.focus.seeks_loss |= old.is_some() || self.chosen_pass() == Some(0);
        self.revise();
    }

    /// Takes all that the running job has printed so far.
    pub(super) fn receive_log(&mut self, held: Held) {
        let Some(job) = self.compiler.running.clone().filter(|job| self.wanted_job().as_ref() == Some(job))
        else {
            return;
        };
        match &mut self.stream {
            _ if held.size > PIPELINE_LOG_BYTES as u64 => self.abandon_job(Setback::LogTooLong),
            Some(stream) if self.logs.streamed.as_ref() == Some(&job) => stream.grow(held),
            _ => self.stream_log(job, held, false),
        }
    }

    /// The job has printed all of its log, which begins with this.
    pub(super) fn end_log(&mut self, job: Job, head: String) {
        let Some(stream) = &mut self.stream else { return };
        stream.is_whole = true;
        self.logs.short = (head.len() as u64 == stream.held.size).then(|| (job, head.into()));
    }

    pub(super) fn take_carried_log(&mut self) {
        let log = std::mem::take(&mut self.document.carried_log);
        self.outline_input();
        if let Some(job) = self.pipeline_job().filter(|_| !log.is_empty()) {
            self.logs.short = Some((job, log.into()));
        }
    }

    /// The log for a link to carry, so that its reader needs no compiler.
    pub(super) fn log_to_carry(&self) -> String {
        let short = self.logs.short.as_ref().filter(|(job, _)| self.pipeline_job().as_ref() == Some(job));
        short.map(|(_, log)| log.to_string()).unwrap_or_default()
    }

    /// Goes to the first pass that takes a value from the selected variable, or else that changes it.
    pub(super) fn seek_loss(&mut self) {
        if !self.focus.seeks_loss || !self.timeline().is_complete || self.is_compiling() {
            return;
        }
        self.focus.seeks_loss = false;
        let steps = self.selected_variable().into_iter().flat_map(|row| &row.history);
        let first_loss = steps.filter(|step| step.index.is_some()).min_by_key(|step| !step.is_loss);
        if let Some(pass) = first_loss.and_then(|step| step.index) {
            self.switch_unasked(Operation::PassLog { pass });
            self.document.draft.iter_mut().for_each(|draft| draft.note_change());
        }
    }

    /// Clang is still printing the log, so the pass on screen is only its first.
    pub fn is_logging(&self) -> bool {
        self.stream.as_ref().is_some_and(|stream| !stream.is_whole)
    }

    /// What the whole pipeline did, unless a pass did wrong, or the user is looking at one pass or its findings.
    pub fn pipeline_verdict(&self) -> Option<&Verdict> {
        let is_whole_table = self.variable_query().is_some_and(|query| query.search.is_empty());
        let is_overview =
            self.document.pipeline.is_some() && is_whole_table && self.document.viewpoint.tab == Tab::Why;
        let timeline = self.timeline();
        let is_harmless = timeline.is_complete && timeline.passes.iter().all(|pass| pass.tone != Tone::Bad);
        Some(&self.answers.variables.as_ref().filter(|_| is_overview && is_harmless)?.verdict)
    }

    /// The commands that print the log and its variables.
    pub(super) fn pipeline_command(&self) -> Option<String> {
        let function = self.settings().focus.as_ref().and_then(|name| shlex::try_quote(name).ok());
        let only = function.map(|name| format!(" --function {name}")).unwrap_or_default();
        Some(format!(
            "{} && clonescope variables --log {LOG_NAME}{only}",
            self.pipeline_job()?.command_line(LOG_NAME)?
        ))
    }
}
