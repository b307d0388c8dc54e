//! The root component: it owns the state, and does all that touches the world on its behalf.

use crate::bridge::{self, EditorEvent};
use crate::drawing::{self, Drawing};
use crate::editors::Editors;
use crate::lesson::{Place, Reading};
use crate::line::Line;
use crate::source::{self, Document, Draft, Text};
use crate::state::{Action, State};
use crate::{address, crash, snippets, view};
use clonescope::lesson::ChallengeKind;
use clonescope::link::{LinkError, View};
use clonescope::protocol::*;
use clonescope_web::layout::{Layout, Outline};
use clonescope_web::worker::Reply;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

/// Handing over a large text takes long enough to be felt, so it waits for typing to pause: for
/// a millisecond per so many lines before a run, and per so many before a draft is saved.
const RUN_PAUSE_LINES: u32 = 500;
const SAVE_PAUSE_LINES: u32 = 100;
/// The lessons' exercises all share this draft, so that they cannot crowd out the user's own.
const EXERCISE_DRAFT: &str = "exercise";

pub struct App {
    pub state: State,
    pub editors: Editors,
    pub drawing: Option<Rc<Drawing>>,
    pub drafts: Vec<Draft>,
    /// The link that Share last made.
    pub link: Option<Result<String, LinkError>>,
    /// Something that went wrong outside the engine.
    pub notice: Option<String>,
    /// What was last put on the clipboard, until the next action.
    pub copied: Option<Copyable>,
    engine: Line<Asked, Report>,
    layout: Line<(Rc<Graph>, Outline), Result<Layout, String>>,
    /// The graph that was last handed to the layout, whether or not that worked.
    laid_out: Option<Rc<Graph>>,
    /// The draft that edits are saved to. The first edit of any other text starts a new one.
    draft: Option<String>,
    pending_save: Option<Timeout>,
    pending_run: Option<Timeout>,
    _navigation: EventListener,
    _leaving: EventListener,
}

/// Who is waiting for the engine's answer.
enum Asked {
    /// The state, at this revision.
    State(u32, Request),
    Tooltip(Side),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Copyable {
    Embed,
    Result,
    Link,
    Markdown,
    Command,
}

/// What the user can ask for that takes more than a change of state.
#[derive(Clone)]
pub enum Command {
    OpenFiles(Vec<File>),
    OpenSecond(File),
    OpenLesson(Place),
    /// Does the task of the lesson's step.
    Solve,
    OpenDraft(String),
    ListDrafts,
    Compare,
    UseResult,
    UseText(String),
    Download(Side),
    /// The ending of the file's name, and its text.
    DownloadText(&'static str, String),
    Copy(Copyable),
    Share,
    Cancel,
    Dismiss,
}

pub enum Message {
    Action(Action),
    Command(Command),
    Engine(Reply<Report>),
    Layout(Reply<Result<Layout, String>>),
    Navigated,
    Leaving,
    Opened(Box<Document>, Origin),
    OpenedSecond(Text),
    Drafts(Vec<Draft>),
    Copied(Copyable),
    Save,
    Paused,
    Failed(String),
}

pub enum Origin {
    Link,
    /// What a history entry without a link stands for.
    Resumed,
    Lesson(Place),
    File,
    Draft(String),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Message::Action(action)
    }
}

impl From<Command> for Message {
    fn from(command: Command) -> Self {
        Message::Command(command)
    }
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        link.send_message(Message::Navigated);
        App {
            state: State::default(),
            editors: Editors::new(&link.callback(Message::Action)),
            drawing: None,
            drafts: Vec::new(),
            link: None,
            notice: None,
            copied: None,
            engine: Line::new("start-engine.js", link.callback(Message::Engine)),
            layout: Line::new("start-layout.js", link.callback(Message::Layout)),
            laid_out: None,
            draft: None,
            pending_save: None,
            pending_run: None,
            _leaving: EventListener::new(&bridge::window(), "pagehide", {
                let link = link.clone();
                move |_| link.send_message(Message::Leaving)
            }),
            _navigation: EventListener::new(&bridge::window(), "popstate", move |_| {
                link.send_message(Message::Navigated);
            }),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Action(action) => self.act(context, action),
            Message::Command(command) => self.obey(context, command),
            Message::Engine(reply) => match self.engine.hear(reply) {
                Ok(Some((asked, report))) => self.receive(asked, report),
                Ok(None) => {}
                Err(reason) => {
                    let detail = format!("Your text is safe. This is a fault in Clonescope ({reason}).");
                    self.halt(Tone::Bad, "The engine stopped.", detail);
                }
            },
            Message::Layout(reply) => match self.layout.hear(reply) {
                Ok(Some(((graph, outline), Ok(layout)))) if self.laid_out.is_some() => {
                    self.drawing = Some(Rc::new(Drawing { graph, outline, layout }));
                }
                Ok(Some((_, Err(reason)))) | Err(reason) => {
                    self.drawing = None;
                    self.laid_out.clone_from(&self.state.answers.graph);
                    self.notice = Some(format!("The graph could not be laid out: {reason}."));
                }
                Ok(_) => {}
            },
            Message::Navigated => self.navigate(context),
            Message::Leaving => self.leave(context),
            Message::Opened(document, origin) => self.open(context, *document, origin),
            Message::OpenedSecond(text) => {
                self.editors.open(Side::Result, &text.string, text.file);
                self.state.apply(Action::Configure(self.state.with_operation(Operation::Compare)));
                self.keep_draft(context);
            }
            Message::Drafts(drafts) => self.drafts = drafts,
            Message::Copied(what) => self.copied = Some(what),
            Message::Save => self.save(context),
            Message::Paused => self.pending_run = None,
            Message::Failed(notice) => self.notice = Some(notice),
        }
        self.ask_engine();
        self.ask_layout();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::page(self, &view::Sender(context.link().callback(|message: Message| message)))
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.editors.show(&self.state);
        if let Some((side, line)) = self.state.scroll_to.take() {
            self.editors.on_screen(&self.state, side).reveal(line);
        }
    }
}

impl App {
    /// Nothing is being worked out, so the page will stay as it is.
    pub fn is_settled(&self) -> bool {
        let graph = self.state.answers.graph.as_ref().map(Rc::as_ptr);
        self.state.wanted().is_none()
            && graph == self.laid_out.as_ref().map(Rc::as_ptr)
            && !self.layout.is_busy()
    }

    fn act(&mut self, context: &Context<Self>, action: Action) {
        self.copied = None;
        match action {
            Action::Editor(side, EditorEvent::Edited { .. }) => {
                self.editors.mark_unsent(side);
                let pause = self.editors.typed(side).lines() / RUN_PAUSE_LINES;
                self.pending_run = (pause > 0).then(|| later(context, pause, Message::Paused));
                self.keep_draft(context);
            }
            Action::Configure(_) if self.draft.is_some() => self.keep_draft(context),
            _ => {}
        }
        self.state.apply(action);
    }

    fn obey(&mut self, context: &Context<Self>, command: Command) {
        match command {
            Command::OpenFiles(files) if files.is_empty() => {}
            Command::OpenFiles(files) => {
                load(context, Origin::File, async move { source::read_files(&files[0], files.get(1)).await });
            }
            Command::OpenSecond(file) => context.link().send_future(async move {
                source::read_file(&file).await.map_or_else(Message::Failed, Message::OpenedSecond)
            }),
            Command::OpenLesson(place) => load(context, Origin::Lesson(place), place.fetch()),
            Command::Solve => self.solve(context),
            Command::OpenDraft(id) => {
                load(context, Origin::Draft(id.clone()), async move { source::load_draft(&id).await });
            }
            Command::ListDrafts => {
                context.link().send_future(async { Message::Drafts(source::list_drafts().await) });
            }
            Command::Compare => {
                // The result is the likeliest thing to compare with, and shows how it works.
                if self.editors.typed(Side::Result).text().is_empty() {
                    let result = self.text(Side::Result);
                    self.editors.open(Side::Result, &result, None);
                }
                self.act(context, Action::Configure(self.state.with_operation(Operation::Compare)));
            }
            Command::UseResult => self.editors.typed(Side::Input).replace(self.text(Side::Result).as_bytes()),
            Command::Download(Side::Input) => {
                bridge::download(&self.file_name("ll"), &self.editors.typed(Side::Input).text())
            }
            Command::Download(Side::Result) => {
                bridge::download(&self.file_name("result.ll"), &self.text(Side::Result));
            }
            Command::UseText(text) => self.editors.typed(Side::Input).replace(text.as_bytes()),
            Command::DownloadText(ending, text) => bridge::download(&self.file_name(ending), &text),
            Command::Copy(what) => self.copy(context, what),
            Command::Share => {
                let view = self.to_view();
                let lesson = self.state.lesson.as_ref().filter(|reading| reading.stands_for(&view));
                let fragment =
                    lesson.map_or_else(|| view.to_fragment(), |reading| Ok(reading.place.fragment()));
                self.link = Some(fragment.map(|fragment| address::show_link(&fragment)));
                self.copied = None;
                self.copy(context, Copyable::Link);
            }
            Command::Cancel => self.halt(Tone::Neutral, "Cancelled.", "Edit the text to run again.".into()),
            Command::Dismiss => self.notice = None,
        }
    }

    fn leave(&mut self, context: &Context<Self>) {
        if self.pending_save.is_some() {
            self.save(context);
        }
        crash::suspect(self.state.halted.is_some());
    }

    fn navigate(&mut self, context: &Context<Self>) {
        let link = match address::lesson() {
            Some(Ok(place)) => return load(context, Origin::Link, place.fetch()),
            Some(Err(reason)) => Some(Err(reason)),
            None => address::link(),
        };
        match link {
            Some(Ok(document)) => return self.open(context, document, Origin::Link),
            Some(Err(reason)) => {
                self.notice = Some(reason);
                // A bad link replaces nothing, but a fresh page needs something to show.
                if self.state.revision > 0 {
                    return;
                }
            }
            None => {}
        }
        load(context, Origin::Resumed, address::resume());
    }

    fn open(&mut self, context: &Context<Self>, document: Document, origin: Origin) {
        if self.pending_save.is_some() {
            self.save(context);
        }
        if self.state.revision > 0 {
            self.notice = None;
        }
        self.editors.open(Side::Input, &document.input.string, document.input.file);
        self.editors.open(Side::Result, &document.second.string, document.second.file);
        self.state.open(document.view, document.lesson);
        (self.drawing, self.laid_out) = (None, None);
        self.draft = match &origin {
            Origin::Resumed => address::draft(),
            Origin::Draft(id) => Some(id.clone()),
            Origin::Link | Origin::Lesson(_) | Origin::File => None,
        };
        match origin {
            Origin::Link => {}
            Origin::Resumed if crash::happened() => {
                let detail = "Your text is safe, and has not been run yet.";
                self.halt(Tone::Neutral, "The last run never finished.", detail.into());
            }
            Origin::Resumed => {}
            Origin::File => self.keep_draft(context),
            Origin::Lesson(place) => _ = address::show_link(&place.fragment()),
            Origin::Draft(_) => address::show_draft(self.draft.as_deref()),
        }
    }

    fn solve(&mut self, context: &Context<Self>) {
        let Some(reading) = &self.state.lesson else { return };
        let (input, settings) = reading.step().solution(&reading.view.input);
        let editor = self.editors.typed(Side::Input);
        if editor.text() != input {
            editor.replace(input.as_bytes());
        }
        self.act(context, Action::Configure(settings));
    }

    fn keep_draft(&mut self, context: &Context<Self>) {
        if let Some(ChallengeKind::Edit(_)) = self.state.lesson.as_ref().and_then(Reading::kind) {
            self.draft = Some(EXERCISE_DRAFT.into());
        }
        let id = self.draft.get_or_insert_with(|| js_sys::Math::random().to_bits().to_string());
        if address::draft().as_ref() != Some(id) {
            address::show_draft(Some(id));
        }
        let pause = self.editors.typed(Side::Input).lines() / SAVE_PAUSE_LINES;
        self.pending_save = Some(later(context, pause, Message::Save));
    }

    fn save(&mut self, context: &Context<Self>) {
        self.pending_save = None;
        let Some(id) = self.draft.clone() else { return };
        let view = View { second: self.editors.typed(Side::Result).text(), ..self.to_view() };
        context.link().send_future_batch(async move {
            source::save_draft(&id, &view).await.err().map(Message::Failed)
        });
    }

    fn copy(&self, context: &Context<Self>, what: Copyable) {
        let link = self.link.clone().and_then(Result::ok);
        let text = match what {
            Copyable::Result => Some(self.text(Side::Result)),
            Copyable::Link => link,
            Copyable::Markdown => link.map(|link| snippets::markdown(&self.state, &link)),
            Copyable::Embed => link.map(|link| snippets::embed(&link)),
            Copyable::Command => crate::command::command_line(&self.state),
        };
        let Some(text) = text else { return };
        // Where the browser refuses, the button simply does not say "Copied".
        context
            .link()
            .send_future_batch(async move { bridge::copy(&text).await.ok().map(|()| Message::Copied(what)) });
    }

    fn halt(&mut self, tone: Tone, headline: &str, detail: String) {
        self.engine.stop();
        self.editors.mark_unsent(Side::Input);
        self.editors.mark_unsent(Side::Result);
        let verdict = Verdict { tone, headline: headline.into(), detail: vec![Span::Text(detail)] };
        self.state.apply(Action::Halt(verdict));
    }

    fn ask_engine(&mut self) {
        // Revision 0 is the empty page, before any text has been opened.
        let wanted = self.state.wanted().filter(|_| self.state.revision > 0);
        if wanted.is_some() {
            self.engine.start();
        }
        if !self.engine.is_free() || self.pending_run.is_some() {
            return;
        }
        let is_current = !self.state.is_running() && !self.state.is_dimmed() && !self.state.showing_log;
        if let Some((side, line)) = self.state.hovered.take().filter(|_| is_current) {
            self.engine.ask(Asked::Tooltip(side), &Request::Select(Target::Line(side, line)));
        } else if let Some(wanted) = wanted {
            let mut request = wanted.clone();
            if let Request::Run(job) = &mut request {
                self.editors.complete(job);
                crash::suspect(true);
            }
            self.engine.ask(Asked::State(self.state.revision, wanted), &request);
        }
    }

    fn receive(&mut self, asked: Asked, report: Report) {
        if let Report::Run(_) = report {
            crash::suspect(false);
        }
        match (asked, report) {
            (Asked::State(revision, request), report) => self.state.receive(revision, request, report),
            (Asked::Tooltip(side), Report::Select(Some(Selection { title, fate, .. }))) => {
                let fate = fate.map_or("unreachable", drawing::fate_name);
                self.editors.of_outcome(&self.state, side).describe(&format!("{title} · {fate}"));
            }
            (Asked::Tooltip(_), _) => {}
        }
    }

    fn ask_layout(&mut self) {
        let Some(graph) = self.state.answers.graph.clone() else { return };
        if self.laid_out.as_ref().is_some_and(|last| Rc::ptr_eq(last, &graph)) {
            return;
        }
        self.layout.start();
        if !self.layout.is_free() {
            return;
        }
        self.laid_out = Some(graph.clone());
        let outline = drawing::outline(&graph);
        match self.drawing.as_ref().filter(|drawing| drawing.outline == outline) {
            Some(same) => {
                self.drawing = Some(Rc::new(Drawing { graph, outline, layout: same.layout.clone() }))
            }
            None => self.layout.ask((graph, outline.clone()), &outline),
        }
    }

    fn text(&self, side: Side) -> String {
        self.editors.on_screen(&self.state, side).text()
    }

    /// The input's name with another ending.
    pub fn file_name(&self, ending: &str) -> String {
        let name = &self.state.name;
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        format!("{}.{ending}", if stem.is_empty() { "input" } else { stem })
    }

    /// The second text is left out unless it is on screen, so that a link holds no surprises.
    fn to_view(&self) -> View {
        let second = if self.state.is_comparing() { self.text(Side::Result) } else { String::new() };
        self.state.to_view(self.editors.typed(Side::Input).text(), second)
    }
}

fn later(context: &Context<App>, milliseconds: u32, message: Message) -> Timeout {
    let link = context.link().clone();
    Timeout::new(milliseconds, move || link.send_message(message))
}

fn load(
    context: &Context<App>,
    origin: Origin,
    document: impl Future<Output = Result<Document, String>> + 'static,
) {
    context.link().send_future(async {
        document.await.map_or_else(Message::Failed, |document| Message::Opened(Box::new(document), origin))
    });
}
