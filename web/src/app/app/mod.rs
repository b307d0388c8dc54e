//! The root component: it owns the state, and does all that touches the world on its behalf.

mod commands;
mod documents;
mod workers;

pub use commands::{Command, Copyable};

use crate::bridge::{self, EditorEvent};
use crate::details::{self, Details};
use crate::drawing::Drawing;
use crate::editors::Editors;
use crate::line::Line;
use crate::source::{Document, Draft, Text};
use crate::state::{Action, State};
use crate::view;
use clonescope::link::LinkError;
use clonescope::protocol::{Graph, Operation, Report, Side};
use clonescope_web::layout::{Layout, Outline};
use clonescope_web::worker::{Reply, Role};
use documents::Origin;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use workers::Asked;
use yew::prelude::*;

/// Handing the engine a large text takes long enough to be felt, so a run waits for typing to
/// pause: for a millisecond per so many lines.
const RUN_PAUSE_LINES: u32 = 500;

pub struct App {
    pub state: State,
    pub root: NodeRef,
    pub editors: Editors,
    pub drawing: Option<Rc<Drawing>>,
    pub drafts: Vec<Draft>,
    /// The link that Share last made.
    pub link: Option<Result<String, LinkError>>,
    /// Something that went wrong outside the engine.
    pub notice: Option<String>,
    /// What was last put on the clipboard, until the next action.
    pub copied: Option<Copyable>,
    pub details: Option<Details>,
    wants_details: bool,
    /// Share was pressed before the details had arrived.
    wants_share: bool,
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
    Details(Details),
    Failed(String),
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
        let mut engine = Line::new(Role::Engine, link.callback(Message::Engine));
        engine.start();
        App {
            state: State::default(),
            root: NodeRef::default(),
            editors: Editors::new(&link.callback(Message::Action)),
            drawing: None,
            drafts: Vec::new(),
            link: None,
            notice: None,
            copied: None,
            details: None,
            wants_details: false,
            wants_share: false,
            engine,
            layout: Line::new(Role::Layout, link.callback(Message::Layout)),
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
        // The key's own frame comes first. All else waits for `Paused`.
        let is_keystroke = matches!(message, Message::Action(Action::Editor(_, EditorEvent::Edited { .. })));
        match message {
            Message::Action(action) => self.act(context, action),
            Message::Command(command) => self.obey(context, command),
            Message::Engine(reply) => self.hear_engine(reply),
            Message::Layout(reply) => self.hear_layout(reply),
            Message::Navigated => self.navigate(context),
            Message::Leaving => self.leave(context),
            Message::Opened(document, origin) => self.open(context, *document, origin),
            Message::OpenedSecond(text) => {
                self.editors.open(Side::Result, text);
                self.editors.show_opened();
                self.state.apply(Action::Configure(self.state.with_operation(Operation::Compare)));
                self.keep_draft(context);
            }
            Message::Drafts(drafts) => self.drafts = drafts,
            Message::Copied(what) => self.copied = Some(what),
            Message::Save => self.save(context),
            Message::Paused => self.finish_typing(context),
            Message::Details(details) => {
                self.details = Some(details);
                if self.wants_share {
                    self.obey(context, Command::Share);
                }
            }
            Message::Failed(notice) => self.notice = Some(notice),
        }
        if is_keystroke {
            self.show_settled();
            return false;
        }
        self.ask_engine();
        self.ask_layout();
        self.fetch_the_rest(context);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::page(self, &view::Sender(context.link().callback(|message: Message| message)))
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.show_settled();
        self.editors.show(&self.state);
        if let Some((side, line)) = self.state.scroll_to.take() {
            self.editors.on_screen(&self.state, side).reveal(line);
        }
    }
}

impl App {
    /// Tells scripts that drive the page whether to wait.
    fn show_settled(&self) {
        if let Some(page) = self.root.cast::<web_sys::Element>() {
            _ = page.set_attribute("data-settled", if self.is_settled() { "true" } else { "false" });
        }
    }

    /// What the first verdict does not need would only slow its download, and so follows it,
    /// unless the user is at work already.
    fn fetch_the_rest(&mut self, context: &Context<Self>) {
        let has_verdict = self.state.answers.run.is_some() || self.state.halted.is_some();
        let is_due = has_verdict || self.wants_share || self.draft.is_some();
        if is_due && !std::mem::replace(&mut self.wants_details, true) {
            self.layout.start();
            let fetched = details::fetch(self.editors.all());
            context.link().send_future(async {
                fetched.await.map_or(Message::Failed(details::NOT_LOADED.into()), Message::Details)
            });
        }
    }

    fn act(&mut self, context: &Context<Self>, action: Action) {
        self.copied = None;
        match action {
            Action::Editor(side, EditorEvent::Edited { .. }) => {
                self.editors.mark_unsent(side);
                let pause = self.editors.typed(side).lines() / RUN_PAUSE_LINES;
                self.pending_run = Some(later(context, pause, Message::Paused));
            }
            Action::Configure(_) if self.draft.is_some() => self.keep_draft(context),
            _ => {}
        }
        self.state.apply(action);
    }
}

fn later(context: &Context<App>, milliseconds: u32, message: Message) -> Timeout {
    let link = context.link().clone();
    Timeout::new(milliseconds, move || link.send_message(message))
}
