//! What the state asks the workers, and how it takes their answers.
//!
//! The engine gets one request at a time, and always the most urgent. So a request that has become obsolete
//! by the time that the engine is free is never sent.

use super::align::Wish;
use super::drawing::{self, Drawing};
use super::{Effect, Export, File, Reducing, State, Tab, Task, Text, lesson, stream};
use clonescope::link::OtherModule;
use clonescope::protocol::*;
use clonescope_web::layout::{Layout, Outline};
use clonescope_web::worker::Failure;
use std::mem::{discriminant, replace, take};
use std::rc::Rc;

/// Sending the engine a large text takes long enough to be felt, so a run waits for typing to pause. It waits
/// one millisecond for every `PAUSE_LINES` lines.
const PAUSE_LINES: u32 = 500;

#[derive(Default)]
pub struct Exchange {
    /// Counts changes of text and settings. An answer for an earlier revision is dropped.
    revision: u32,
    is_typing: bool,
    /// The last request of each kind that was answered for this revision.
    answered: Vec<Request>,
    asked: Option<Asked>,
    /// The request that waits for parts of the log to be read into it, and the ticket of that read.
    unfilled: Option<(u32, Request)>,
    tickets: u32,
    /// The texts that the engine has.
    sent: [Option<Text>; 2],
    sent_others: Rc<Vec<OtherModule>>,
    /// The export to do once the current run has finished.
    pub deferred: Option<Export>,
    /// The graph that was last handed to the layout, whether or not that worked.
    laid_out: Option<Rc<Graph>>,
    laying_out: Option<Outline>,
}

/// A question that the engine is working on, and the revision or the file that it is about.
enum Asked {
    Request(u32, Box<Request>),
    Tooltip(u32, Side),
    Open(File),
    Others,
    /// The link to the view with this JSON.
    Link(Rc<Vec<u8>>),
    /// A piece of the log with this identity, which may be the last.
    Log(Rc<()>, bool),
}

impl State {
    /// The user is still typing, so only the editor needs to be drawn.
    pub fn is_typing(&self) -> bool {
        self.exchange.is_typing
    }

    /// The verdict on screen is not yet the one for the texts and settings on screen.
    pub fn is_running(&self) -> bool {
        matches!(self.wanted(), Some(Request::Run(_)))
            || self.halted.is_none() && self.awaits_pass()
            || self.is_compiling()
    }

    pub(super) fn has_all_answers(&self) -> bool {
        self.wanted().is_none()
            && !self.is_running()
            && self.pending_link().is_none()
            && self.is_laid_out()
            && self.exchange.laying_out.is_none()
    }

    pub(super) fn revise(&mut self) {
        self.exchange.revision += 1;
        self.exchange.answered.clear();
        (self.exchange.is_typing, self.halted, self.answers.reducing) = (false, None, None);
    }

    /// Another document is open.
    pub(super) fn start_over(&mut self) {
        self.exchange.deferred = None;
        self.revise();
    }

    pub(super) fn await_pause(&mut self, side: Side) {
        self.exchange.is_typing = true;
        let milliseconds = self.document.text(side).lines() / PAUSE_LINES;
        self.effects.push(Effect::AwaitPause(self.exchange.revision, milliseconds));
    }

    pub(super) fn pause(&mut self, revision: u32) {
        self.exchange.is_typing &= revision != self.exchange.revision;
    }

    pub(super) fn forget_selection(&mut self) {
        self.forget(|request| matches!(request, Request::Select(_)));
    }

    /// Forgets the answers to outdated requests, so that those are sent again.
    pub(super) fn forget(&mut self, is_outdated: impl Fn(&Request) -> bool) {
        self.exchange.answered.retain(|request| !is_outdated(request));
    }

    /// The most urgent request that has no answer yet. For a run, the texts are filled in later.
    fn wanted(&self) -> Option<Request> {
        self.requests().into_iter().find(|request| !self.exchange.answered.contains(request))
    }

    fn requests(&self) -> Vec<Request> {
        if self.halted.is_some() || self.openings == 0 || self.awaits_log() {
            return Vec::new();
        }
        let viewpoint = &self.document.viewpoint;
        let piece =
            self.stream.as_ref().and_then(|stream| stream.next_piece(self.settings())).map(Request::Log);
        let settings = match self.chosen_pass().filter(|_| self.stream.is_some()) {
            Some(_) if self.awaits_pass() => return piece.into_iter().collect(),
            Some(pass) => self.with_operation(Operation::StreamedPass { pass }),
            None => self.settings().clone(),
        };
        let mut requests = vec![Request::Run(Job { settings, ..Job::default() })];
        let fresh = !self.answers.is_stale;
        let reading = self.document.applicable_lesson();
        if fresh {
            requests.push(self.source_request());
            let spotlight = reading.map(|reading| reading.step().nodes.clone()).unwrap_or_default();
            requests.push(Request::Graph(GraphQuery {
                spotlight,
                step: viewpoint.step,
                ..viewpoint.query.clone()
            }));
            requests.extend(self.effective_target().map(Request::Select));
            requests.extend(self.lines_in_sight().map(Request::Notes));
            if self.steps() > 0 && (viewpoint.step.is_some() || viewpoint.tab == Tab::Map) {
                requests.push(Request::Replay(viewpoint.step.unwrap_or(self.steps())));
            }
        }
        requests.extend(
            self.variable_query().filter(|_| fresh || self.document.is_log()).map(Request::Variables),
        );
        requests.extend(
            reading
                .map(|reading| Request::Lesson(reading.step().exam(&reading.view, self.settings()).into())),
        );
        requests.extend(self.has_tab(Tab::Test).then_some(Request::Test));
        match self.answers.reducing {
            Some(Reducing::Starting(finding)) => requests.push(Request::Reduce(Some(finding))),
            Some(Reducing::Reached(Reduction { result: None, .. })) => requests.push(Request::Reduce(None)),
            _ => {}
        }
        requests.extend(piece.or(fresh.then_some(Request::Survey)));
        requests
    }

    pub(super) fn ask_engine(&mut self) {
        if self.exchange.asked.is_some() || self.exchange.is_typing {
            return;
        }
        let revision = self.exchange.revision;
        let is_current = self.is_current();
        if let Some(opening) = &self.opening {
            self.exchange.asked = opening.next_file().cloned().map(Asked::Open);
            self.effects.extend(opening.request().map(Effect::Ask));
        } else if let Some(json) = self.pending_link().cloned() {
            self.effects.push(Effect::Ask(Request::Link(json.to_vec())));
            self.exchange.asked = Some(Asked::Link(json));
        } else if let Some((side, line)) = self.focus.hovered.take().filter(|_| is_current) {
            self.exchange.asked = Some(Asked::Tooltip(revision, side));
            self.effects.push(Effect::Ask(Request::Select(Target::Line(side, line))));
        } else if let Some(others) = self.unsent_others() {
            self.exchange.asked = Some(Asked::Others);
            self.effects.push(Effect::Ask(Request::Others(others)));
        } else if let Some(request) = self.wanted() {
            self.exchange.asked = Some(match (&request, &self.stream) {
                (Request::Log(piece), Some(stream)) => {
                    Asked::Log(stream.identity.clone(), *piece == LogPiece::End)
                }
                _ => Asked::Request(revision, request.clone().into()),
            });
            self.send(request);
        }
    }

    /// Asks, with the texts or the stretches of the log that the request needs.
    fn send(&mut self, mut request: Request) {
        let stretches =
            self.stream.as_ref().map(|stream| (stream.held.clone(), stream.stretches_for(&request)));
        if let Some((held, stretches)) = stretches.filter(|(_, stretches)| !stretches.is_empty()) {
            self.exchange.tickets += 1;
            (self.exchange.unfilled, self.exchange.sent) =
                (Some((self.exchange.tickets, request)), [None, None]);
            return self.effects.push(Effect::Read(self.exchange.tickets, held, stretches));
        }
        if let Request::Run(job) = &mut request {
            [job.input, job.second] = [Side::Input, Side::Result].map(|side| self.unsent(side));
            self.suspect(true);
        }
        self.effects.push(Effect::Ask(request));
    }

    pub(super) fn receive_stretches(&mut self, ticket: u32, stretches: Option<Vec<Vec<u8>>>) {
        let Some((_, request)) = self.exchange.unfilled.take_if(|(awaited, _)| *awaited == ticket) else {
            return;
        };
        match stretches {
            Some(stretches) => self.effects.push(Effect::Ask(stream::filled(request, stretches))),
            None => {
                self.halt(Tone::Bad, "The log could not be read.", "If its file has changed, open it again.")
            }
        }
    }

    /// The further modules, if the run that is due reads them and the engine does not have them.
    fn unsent_others(&mut self) -> Option<Vec<NamedText>> {
        let (others, sent) = (&self.document.others, &self.exchange.sent_others);
        if Rc::ptr_eq(others, sent)
            || others.len() + sent.len() == 0
            || self.task() != Task::Diagnose
            || !self.is_running()
        {
            return None;
        }
        self.exchange.sent_others = others.clone();
        Some(
            others
                .iter()
                .map(|other| NamedText { name: other.name.clone(), text: other.text.clone().into() })
                .collect(),
        )
    }

    /// This side's text, unless the engine has it.
    fn unsent(&mut self, side: Side) -> Option<Vec<u8>> {
        let text = self.document.text(side);
        let sent = self.exchange.sent[side as usize].replace(text.clone());
        sent.is_none_or(|sent| !sent.is(text)).then(|| String::from(text).into())
    }

    pub(super) fn suspect(&mut self, is_suspected: bool) {
        let draft = self.document.draft.as_ref().filter(|_| is_suspected);
        self.effects.push(Effect::Suspect(draft.map(|draft| draft.id.clone())));
    }

    pub(super) fn hear_engine(&mut self, report: Result<Report, Failure>) {
        let asked = self.exchange.asked.take();
        if let Ok(Report::Run(_)) = report {
            self.suspect(self.compiler.running.is_some());
        }
        match (asked, report) {
            (_, Err(Failure::NotLoaded)) => {
                let detail = "Your text is safe. Check the connection, or reload the page.";
                self.halt(Tone::Bad, "The engine could not be loaded.", detail);
            }
            (_, Err(Failure::Crashed(reason))) => {
                let detail = format!("Your text is safe. This is a fault in Clonescope ({reason}).");
                self.halt(Tone::Bad, "The engine stopped.", &detail);
            }
            (Some(Asked::Open(file)), Ok(Report::Open(opened))) => self.receive_opened(&file, *opened),
            (Some(Asked::Link(json)), Ok(Report::Link(fragment)))
                if self.pending_link().is_some_and(|awaited| Rc::ptr_eq(awaited, &json)) =>
            {
                self.receive_fragment(fragment)
            }
            (Some(Asked::Log(identity, is_last)), Ok(Report::Log(progress))) => {
                self.receive_progress(&identity, is_last, progress)
            }
            (Some(Asked::Request(revision, request)), Ok(report))
                if revision == self.exchange.revision && self.requests().contains(&request) =>
            {
                self.receive(*request, report)
            }
            (
                Some(Asked::Tooltip(revision, side)),
                Ok(Report::Select(Some(Selection { title, fate, .. }))),
            ) if revision == self.exchange.revision => {
                let fate = fate.map_or("unreachable", Fate::word);
                self.effects.push(Effect::Describe(side, format!("{title} · {fate}")));
            }
            _ => {}
        }
    }

    pub(super) fn cancel(&mut self) {
        self.halt(Tone::Neutral, "Cancelled.", "Edit the text to run again.");
    }

    pub(super) fn halt_after_crash(&mut self) {
        self.halt(
            Tone::Neutral,
            "The last run never finished.",
            "Your text is safe, and has not been run yet.",
        );
    }

    pub(super) fn halt(&mut self, tone: Tone, headline: &str, detail: &str) {
        self.effects.push(Effect::StopEngine);
        (self.exchange.asked, self.exchange.sent, self.exchange.deferred) = Default::default();
        (self.answers.reducing, self.opening, self.exchange.unfilled) = Default::default();
        self.exchange.sent_others = Rc::default();
        self.stream.iter_mut().for_each(stream::LogStream::rewind);
        self.halted = Some(Verdict { tone, headline: headline.into(), detail: marked_up(detail) });
    }

    fn receive(&mut self, request: Request, report: Report) {
        // Work that comes in slices is asked for again.
        if !matches!(report, Report::Survey(Survey { done: false, .. }) | Report::Reduce(_)) {
            self.exchange.answered.retain(|old| discriminant(old) != discriminant(&request));
            self.exchange.answered.push(request);
        }
        match report {
            Report::Run(run) => self.receive_run(*run),
            Report::Graph(graph) => {
                self.document.viewpoint.query.kind.take_if(|kind| !graph.kinds.contains(kind));
                self.answers.graph = Some(Rc::new(graph));
            }
            Report::Select(selection) => self.receive_selection(selection),
            Report::Survey(survey) => self.receive_survey(survey),
            Report::Source(lines) => self.receive_source_lines(*lines),
            Report::Variables(table) => {
                self.answers.variables = Some(table);
                self.seek_loss();
            }
            Report::Notes(notes) => self.answers.notes = Some(Rc::new(notes)),
            Report::Open(_) | Report::Others | Report::Log(_) | Report::Link(_) => {}
            Report::Replay(replay) => self.answers.replay = Some(replay),
            Report::Lesson(judgement) => self.receive_judgement(judgement),
            Report::Test(test) => self.answers.test = Some(Rc::new(test)),
            Report::Reduce(reduction) => {
                self.answers.reducing = Some(reduction.map_or(Reducing::Refused, Reducing::Reached))
            }
        }
    }

    /// Switches to the operation that the input calls for. It does not count as a change by the user.
    pub(super) fn switch_unasked(&mut self, operation: Operation) {
        self.adopt(self.with_operation(operation));
        self.revise();
    }

    fn receive_survey(&mut self, mut survey: Survey) {
        // The old releases stay, since a strip that was rebuilt at every keystroke would flicker.
        let old = &mut self.answers.survey.releases;
        if !survey.done && old.last().map(|g| g.last) > survey.releases.last().map(|g| g.last) {
            survey.releases = take(old);
        }
        self.answers.survey = survey;
        self.follow_timeline();
    }

    fn receive_run(&mut self, mut run: Run) {
        if self.stream.is_none() && run.is_log != self.document.is_log() {
            return if run.is_log { self.begin_log() } else { self.switch_unasked(Operation::default()) };
        }
        if take(&mut self.focus.is_new_input) && run.needs_diagnosis {
            return self.choose(Task::Diagnose);
        }
        if self.is_veiled() {
            lesson::veil(&mut run);
        }
        self.answers.is_stale = run.outcome.is_none();
        if let Some(outcome) = run.outcome.take() {
            // A filter could not be switched off once its chip is gone.
            self.document
                .viewpoint
                .query
                .fate
                .take_if(|fate| outcome.fates.iter().all(|(met, _)| met != fate));
            self.answers.set_outcome(outcome);
            self.select(self.document.viewpoint.target.clone());
        } else if let Some(first) = run.diagnostics.first().filter(|_| !self.focus.is_held) {
            self.goto(first.side, first.line);
        }
        if !run.is_test {
            self.answers.test = None;
        }
        self.answers.run = Some(Rc::new(run));
        if !self.answers.is_stale && !self.focus.is_held && self.document.viewpoint.target.is_none() {
            self.show_opening();
        }
        self.do_deferred_export();
    }

    pub(super) fn do_deferred_export(&mut self) {
        if let Some(export) = self.exchange.deferred.take() {
            self.export(export);
        }
    }

    fn receive_selection(&mut self, selection: Option<Selection>) {
        let old = replace(&mut self.answers.selection, selection).and_then(|old| old.key);
        self.follow_in_source();
        let Some(selection) = &self.answers.selection else { return };
        let boxes = self.answers.graph.iter().flat_map(|graph| &graph.boxes);
        if selection.key.is_some() && !boxes.map(|b| Some(&b.key)).any(|key| key == selection.key.as_ref()) {
            self.document.viewpoint.query.reveal = selection.key.clone();
        }
        let lines = [(Side::Input, selection.input_line), (Side::Result, selection.result_line)];
        let is_held = replace(&mut self.focus.is_held, true);
        let is_new_duplicate = selection.fate == Some(Fate::Duplicated) && (!is_held || selection.key != old);
        if let (true, [(_, Some(original)), (_, Some(duplicate))]) = (is_new_duplicate, lines) {
            // Level with a duplicate, the input has only a gap.
            self.focus.wishes.extend([
                Wish::show(Side::Input, original..=original),
                Wish::show(Side::Result, duplicate..=duplicate),
            ]);
            self.effects.push(Effect::RevealApart([original, duplicate]));
        } else if !is_held {
            for (side, line) in lines {
                let Some(line) = line else { continue };
                match self.document.viewpoint.target {
                    Some(_) => self.goto(side, line),
                    // The panes stay where they opened, which is the first finding's code.
                    None => self.focus.wishes.push(Wish::show(side, line..=line)),
                }
            }
        }
    }

    fn is_laid_out(&self) -> bool {
        let is_same = |graph| self.exchange.laid_out.as_ref().is_some_and(|last| Rc::ptr_eq(last, graph));
        self.answers.graph.as_ref().is_none_or(is_same)
    }

    pub(super) fn ask_layout(&mut self) {
        if self.is_laid_out() || self.exchange.laying_out.is_some() {
            return;
        }
        let Some(graph) = self.answers.graph.clone() else { return };
        self.exchange.laid_out = Some(graph.clone());
        let outline = drawing::outline(&graph);
        match self.answers.drawing.as_ref().filter(|drawing| drawing.outline == outline) {
            Some(same) => {
                self.answers.drawing = Some(Rc::new(Drawing { graph, outline, layout: same.layout.clone() }))
            }
            None => {
                self.exchange.laying_out = Some(outline.clone());
                self.effects.push(Effect::LayOut(outline));
            }
        }
    }

    pub(super) fn hear_layout(&mut self, layout: Result<Result<Layout, String>, Failure>) {
        let Some(outline) = self.exchange.laying_out.take() else { return };
        let reason = match layout {
            Ok(Ok(layout)) => {
                // If another graph has come since with the same outline, it gets this layout.
                let graph = self.answers.graph.clone().filter(|graph| drawing::outline(graph) == outline);
                if let Some(graph) = graph {
                    self.answers.drawing = Some(Rc::new(Drawing { graph, outline, layout }));
                }
                return;
            }
            Ok(Err(reason)) | Err(Failure::Crashed(reason)) => reason,
            Err(Failure::NotLoaded) => "its code could not be loaded".into(),
        };
        self.answers.drawing = None;
        self.notice = Some(format!("The graph could not be laid out: {reason}."));
    }
}
