//! A browser without a page: tabs with their histories, one storage, and the real engine. Work
//! that a browser does in the background waits here until a test lets it happen.

use super::clang::Clang;
use crate::state::draft::{DraftId, Head};
use crate::state::text::Edit;
use crate::state::*;
use clonescope::protocol::{Report, Request, Side, Survey};
use clonescope::run::Session;
use std::collections::{BTreeMap, VecDeque};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// Does what bridge/drafts.ts does.
#[derive(Default)]
pub struct Storage {
    pub drafts: BTreeMap<DraftId, (Head, Vec<String>)>,
    pub is_full: bool,
    pub has_compiler: bool,
    pub journal_saves: u32,
    clock: f64,
    visits: u32,
}

impl Storage {
    fn perform(&mut self, effect: Effect) -> Option<News> {
        let revision = |id: &str| self.drafts.get(id).map_or(0, |(head, _)| head.summary.revision);
        match effect {
            Effect::List => {
                Some(News::Listed(self.drafts.values().map(|(head, _)| head.summary.clone()).collect()))
            }
            Effect::Load(id) => {
                let stored = self.drafts.get(&id).cloned();
                Some(News::Loaded(id, stored.map(|(head, texts)| Save { head, texts: Some(texts) }.into())))
            }
            Effect::Save(save) => {
                let Save { mut head, texts } = *save;
                let id = head.summary.id.clone();
                if self.is_full || revision(&id) + 1 != head.summary.revision {
                    return Some(News::Saved(
                        id,
                        if self.is_full { Saved::Refused } else { Saved::Conflict },
                    ));
                }
                self.clock += 1.0;
                self.journal_saves += u32::from(texts.is_none());
                head.summary.saved = self.clock;
                let texts = texts.unwrap_or_else(|| self.drafts[&id].1.clone());
                self.drafts.insert(id.clone(), (head, texts));
                Some(News::Saved(id, Saved::Done))
            }
            Effect::Delete(id, only) if only.is_none_or(|only| only == revision(&id)) => {
                self.drafts.remove(&id);
                None
            }
            _ => None,
        }
    }
}

/// The kinds of background work. Each is done in order, and apart from the others.
#[derive(Clone, Copy)]
pub enum Queue {
    Storage,
    /// What storage has done and not yet reported.
    Stored,
    Engine,
    Compiler,
    /// The compiler's timers, and looking for it.
    Waiting,
    Other,
}

pub const QUEUES: [Queue; 6] =
    [Queue::Storage, Queue::Stored, Queue::Engine, Queue::Compiler, Queue::Waiting, Queue::Other];

#[derive(Default)]
pub struct BrowserTab {
    pub state: State,
    pub history: Vec<Address>,
    pub position: usize,
    pub downloads: Vec<String>,
    pub clang: Clang,
    session: Session,
    for_storage: VecDeque<Effect>,
    stored: VecDeque<News>,
    for_engine: VecDeque<Request>,
    other: VecDeque<News>,
}

impl BrowserTab {
    pub fn open(fragment: &str, storage: &mut Storage) -> Self {
        let history = vec![Address { fragment: fragment.into(), document: None }];
        let mut tab = BrowserTab { history, ..BrowserTab::default() };
        tab.reload(storage);
        tab
    }

    /// Work that was under way is lost.
    pub fn reload(&mut self, storage: &mut Storage) {
        storage.visits += 1;
        let state =
            State::new(Visit { token: storage.visits.to_string(), compiler_bytes: 1, ..Visit::default() });
        *self =
            BrowserTab { state, history: self.history.clone(), position: self.position, ..Self::default() };
        self.go(self.position);
    }

    pub fn go(&mut self, position: usize) {
        self.position = position;
        self.hear(News::Visited(self.history[position].clone()));
    }

    pub fn follow(&mut self, fragment: &str) {
        self.push(Address { fragment: fragment.into(), document: None });
        self.go(self.position);
    }

    fn push(&mut self, address: Address) {
        self.position += 1;
        self.history.truncate(self.position);
        self.history.push(address);
    }

    pub fn act(&mut self, action: Action) {
        let effects = self.state.act(action);
        self.start(effects);
    }

    pub fn hear(&mut self, news: News) {
        let effects = self.state.hear(news);
        self.start(effects);
    }

    pub fn open_file(&mut self, side: Side, text: &str) {
        self.open_named(side, "file.ll", text);
    }

    pub fn open_named(&mut self, side: Side, name: &str, text: &str) {
        self.hear(News::Files(side, vec![File { name: name.into(), bytes: Vec::from(text).into() }], 1));
    }

    /// Replaces a range of an ASCII text.
    pub fn edit(&mut self, side: Side, range: std::ops::Range<usize>, insert: &str) {
        let edits = vec![Edit { from: range.start, to: range.end, insert: insert.into() }];
        self.act(Action::Editor(side, EditorEvent::Edited { edits, cursor: 1 }));
    }

    /// Types at the start of the source.
    pub fn type_source(&mut self, insert: &str) {
        let edits = vec![Edit { from: 0, to: 0, insert: insert.into() }];
        self.act(Action::Source(SourceAction::Editor(EditorEvent::Edited { edits, cursor: 1 })));
    }

    pub fn source(&self) -> Option<String> {
        self.state.document.source.as_ref().map(|source| source.text.to_string())
    }

    pub fn text(&self, side: Side) -> String {
        self.state.document.text(side).into()
    }

    fn start(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Ask(request) => self.for_engine.push_back(request),
                Effect::StopEngine => (self.session, self.for_engine) = Default::default(),
                Effect::Read(ticket, held, stretches) => {
                    let log: &String = held.handle.downcast_ref().unwrap();
                    let read = |stretch: std::ops::Range<u64>| {
                        log.as_bytes()[stretch.start as usize..stretch.end as usize].to_vec()
                    };
                    self.other
                        .push_back(News::Stretches(ticket, Some(stretches.into_iter().map(read).collect())));
                }
                Effect::LayOut(_) => self.other.push_back(News::Layout(Ok(Ok(Default::default())))),
                Effect::Compiler(effect) => self.clang.start(effect),
                Effect::AwaitPause(revision, _) => self.other.push_back(News::Paused(revision)),
                Effect::PushAddress(address) => self.push(address),
                Effect::ReplaceAddress(address) => self.history[self.position] = address,
                Effect::FetchStep(place) => {
                    self.other.push_back(News::Step(place, read_step(place).map(Box::new)))
                }
                Effect::List | Effect::Load(_) | Effect::Save(_) | Effect::Delete(..) => {
                    self.for_storage.push_back(effect)
                }
                Effect::Download { text, .. } => self.downloads.push(text),
                Effect::Rename(..)
                | Effect::Remember(..)
                | Effect::Suspect(_)
                | Effect::Copy(..)
                | Effect::RevealApart(_)
                | Effect::Reveal(..)
                | Effect::RevealSource(_)
                | Effect::Describe(..) => {}
            }
        }
    }

    /// Does the next piece of work of a kind, and tells whether there was one.
    pub fn advance(&mut self, queue: Queue, storage: &mut Storage) -> bool {
        let news = match queue {
            Queue::Storage => {
                let effect = self.for_storage.pop_front();
                return effect.map(|effect| self.stored.extend(storage.perform(effect))).is_some();
            }
            Queue::Stored => self.stored.pop_front(),
            Queue::Compiler => self.clang.work(&mut storage.has_compiler).map(News::Compiler),
            Queue::Waiting => self.clang.wait(storage.has_compiler).map(News::Compiler),
            Queue::Other => self.other.pop_front(),
            Queue::Engine => self.for_engine.pop_front().map(|request| {
                News::Engine(Ok(match request {
                    // It would take most of the time, by running every release.
                    Request::Survey => Report::Survey(Survey { done: true, ..Survey::default() }),
                    _ => self.session.answer(request),
                }))
            }),
        };
        news.map(|news| self.hear(news)).is_some()
    }

    pub fn finish(&mut self, queues: &[Queue], storage: &mut Storage) {
        while queues.iter().any(|&queue| self.advance(queue, storage)) {}
    }

    pub fn settle(&mut self, storage: &mut Storage) {
        self.finish(&QUEUES, storage);
        assert!(self.state.is_settled());
    }
}

fn read_step(place: lesson::Place) -> Result<lesson::Reading, String> {
    let read = async |file: &str| Ok(lesson_file(file));
    match pin!(place.read(read)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(reading) => reading,
        Poll::Pending => unreachable!("nothing waits"),
    }
}

pub fn lesson_file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../static/lessons/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
