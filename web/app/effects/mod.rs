//! Everything that touches the browser on the state's behalf. It decides nothing: it carries out each
//! [`Effect`], and reports the result.

mod compiler;
mod editors;
mod files;
mod glossary;
mod history;
mod language;
mod line;
mod memory;
mod source_editor;
mod source_tints;
mod storage;

use crate::bridge::{self, window};
use crate::state::{Action, EditorEvent, Effect, News, State, Visit};
use clonescope::protocol::{Report, Request, Side};
use clonescope_web::layout::{Layout, Outline};
use compiler::CompilerLine;
use editors::Editors;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use line::Line;
use source_editor::SourceEditor;
use yew::Callback;

pub enum Message {
    Action(Action),
    News(News),
    /// An event from an editor, with the number of texts that the editor had been given by then.
    Editor(Side, u32, EditorEvent),
    SourceEditor(u32, EditorEvent),
    /// The user has chosen or dropped these for a pane, and they have yet to be read.
    Files(Side, Vec<web_sys::File>),
}

pub struct World {
    pub editors: Editors,
    pub source_editor: SourceEditor,
    report: Callback<News>,
    engine: Line<Request, Report>,
    layout: Line<Outline, Result<Layout, String>>,
    compiler: CompilerLine,
    pause: Option<Timeout>,
    /// Makes the browser ask before it closes the page.
    guard: Option<EventListener>,
    is_kept_offline: bool,
    _listeners: [EventListener; 2],
}

pub fn visit() -> Visit {
    let token = [(); 2].map(|()| format!("{:08x}", (js_sys::Math::random() * f64::from(u32::MAX)) as u32));
    Visit {
        page: history::page(),
        token: token.concat(),
        suspect: memory::suspect(),
        remembered: memory::remembered(),
        compiler_bytes: bridge::compiler_bytes(),
    }
}

impl World {
    pub fn new(send: Callback<Message>) -> Self {
        let report = send.reform(Message::News);
        report.emit(News::Visited(history::address()));
        let listen = |event, news: fn() -> News| {
            let report = report.clone();
            EventListener::new(&window(), event, move |_| report.emit(news()))
        };
        let mut engine = Line::new(bridge::asset_url("engine.js"), report.reform(News::Engine));
        // It loads while the first document does.
        engine.start();
        World {
            editors: Editors::new(send.reform(|(side, texts, event)| Message::Editor(side, texts, event))),
            source_editor: SourceEditor::new(
                send.reform(|(texts, event)| Message::SourceEditor(texts, event)),
            ),
            engine,
            layout: Line::new(bridge::asset_url("layout.js"), report.reform(News::Layout)),
            compiler: CompilerLine::new(report.reform(News::Compiler)),
            pause: None,
            guard: None,
            is_kept_offline: false,
            _listeners: [
                listen("popstate", || News::Visited(history::address())),
                listen("pagehide", || News::Leaving),
            ],
            report,
        }
    }

    /// Hands a message to the state, and does what that then asks.
    pub fn deliver(&mut self, message: Message, state: &mut State) {
        let effects = match message {
            Message::Action(action) => state.act(action),
            Message::News(news) => state.hear(news),
            Message::Editor(side, texts, event) => self.editors.deliver(side, texts, event, state),
            Message::SourceEditor(texts, event) => self.source_editor.deliver(texts, event, state),
            Message::Files(side, files) => return self.later(files::read(side, files, state.most_files())),
        };
        for effect in effects {
            self.perform(effect, state);
        }
        // By now the engine is at work, while the editors take in a large text.
        self.editors.show_typed(state);
        self.source_editor.show(state);
        self.guard = state.has_unsaved_edits().then(|| self.guard.take().unwrap_or_else(ask_before_closing));
        // Any sooner, it would compete with the downloads that the first result waits for.
        if state.is_settled() && !std::mem::replace(&mut self.is_kept_offline, true) {
            bridge::keep_offline();
        }
    }

    fn perform(&mut self, effect: Effect, state: &State) {
        match effect {
            Effect::Ask(request) => self.engine.ask(request),
            Effect::StopEngine => self.engine.stop(),
            Effect::Read(ticket, held, stretches) => {
                self.later(async move { News::Stretches(ticket, files::stretches(&held, stretches).await) })
            }
            Effect::LayOut(outline) => self.layout.ask(outline),
            Effect::Compiler(effect) => self.compiler.perform(effect),
            Effect::AwaitPause(revision, milliseconds) => {
                let report = self.report.clone();
                self.pause = Some(Timeout::new(milliseconds, move || report.emit(News::Paused(revision))));
            }
            Effect::PushAddress(address) => history::push(&address),
            Effect::ReplaceAddress(address) => history::replace(&address),
            Effect::FetchStep(place) => {
                self.later(async move { News::Step(place, place.read(files::of_lesson).await.map(Box::new)) })
            }
            Effect::List => self.later(storage::list()),
            Effect::Load(id) => self.later(storage::load(id)),
            Effect::Save(save) => self.later(storage::save(&save)),
            Effect::Rename(id, title) => self.later(storage::rename(&id, &title)),
            Effect::Delete(id, revision) => self.later(storage::delete(&id, revision)),
            Effect::Suspect(id) => memory::set_suspect(id.as_deref()),
            Effect::Remember(key, value) => memory::remember(&key, &value),
            Effect::Copy(what, text) => {
                self.later(async move { News::Copied(what, bridge::copy(&text).await.is_ok()) })
            }
            Effect::Download { name, text } => bridge::download(&name, &text),
            Effect::Reveal(side, line) => self.editors.reveal(side, line),
            Effect::RevealSource(line) => self.source_editor.reveal(line),
            Effect::RevealApart(lines) => self.editors.reveal_apart(lines),
            Effect::Describe(side, fate) => self.editors.on_screen(state, side).describe(&fate),
        }
    }

    fn later(&self, news: impl Future<Output = impl Into<Option<News>>> + 'static) {
        let report = self.report.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Some(news) = news.await.into() {
                report.emit(news);
            }
        });
    }
}

fn ask_before_closing() -> EventListener {
    let active = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", active, web_sys::Event::prevent_default)
}
