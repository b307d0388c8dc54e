//! Which document is open: following the history, and opening links, lessons and drafts.
//!
//! Only the user's own edits overwrite a text. Anything else that would replace it opens another document.

use super::document::Document;
use super::draft::{DraftId, Save};
use super::lesson::{self, Place, Reading};
use super::{Address, DocumentId, Effect, Panel, Room, State, Tab};
use clonescope::link::View;

/// A document that is being loaded. A later one replaces it.
pub struct Loading {
    awaited: Awaited,
    arrival: Arrival,
}

enum Awaited {
    /// The list of drafts, to take the newest: of all, or of those of a step.
    Newest(Option<Place>),
    Draft(DraftId),
    /// A step, and the draft that belongs to it, if any.
    Step(Place, Option<Box<Document>>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// The user chose it in the page, so it gets a new entry in the history.
    Chosen,
    /// It is what the current entry stands for.
    Visited,
}

impl State {
    pub(super) fn follow_address(&mut self, address: Address) {
        self.loading = None;
        self.address = address.clone();
        if self.openings > 0 {
            self.notice = None;
        }
        match address.document {
            Some(DocumentId::Draft(id)) => self.load_draft(id, Arrival::Visited),
            Some(DocumentId::Step(place)) => self.load(Awaited::Step(place, None), Arrival::Visited),
            Some(DocumentId::Example) => self.open(Document::example(), Arrival::Visited),
            None => self.follow_fragment(),
        }
    }

    fn follow_fragment(&mut self) {
        match Place::from_fragment(&self.address.fragment) {
            Some(Ok(place)) => self.load(Awaited::Step(place, None), Arrival::Visited),
            Some(Err(reason)) => self.fail(reason),
            None if self.address.fragment.is_empty() => self.load(Awaited::Newest(None), Arrival::Visited),
            None => match View::from_fragment(&self.address.fragment) {
                Ok(view) => self.open(view.into(), Arrival::Visited),
                Err(error) => self.fail(error.to_string()),
            },
        }
    }

    /// Reports why a document cannot be opened. The open one stays, but a fresh page needs something to show.
    fn fail(&mut self, reason: String) {
        self.notice = Some(reason);
        if self.openings == 0 {
            self.load(Awaited::Newest(None), Arrival::Visited);
        }
    }

    pub(super) fn start_step(&mut self, place: Place) {
        self.load(Awaited::Step(place, None), Arrival::Chosen);
    }

    pub(super) fn resume_step(&mut self, place: Place) {
        if self.document.place() != Some(place) {
            self.load(Awaited::Newest(Some(place)), Arrival::Chosen);
        }
    }

    /// Loads a draft. This tab's unsaved copy, if there is one, is newer than the stored one.
    pub(super) fn load_draft(&mut self, id: DraftId, arrival: Arrival) {
        match self.take_unsaved(&id) {
            Some(document) => self.open_draft(document, arrival),
            None => self.load(Awaited::Draft(id), arrival),
        }
    }

    fn load(&mut self, awaited: Awaited, arrival: Arrival) {
        self.effects.push(match &awaited {
            Awaited::Newest(_) => Effect::List,
            Awaited::Draft(id) => Effect::Load(id.clone()),
            Awaited::Step(place, _) => Effect::FetchStep(*place),
        });
        self.loading = Some(Loading { awaited, arrival });
    }

    pub(super) fn resume_newest(&mut self) {
        let Some(Loading { awaited: Awaited::Newest(step), arrival }) = self.loading else { return };
        let lesson = step.map(Place::fragment);
        let fits = |draft: &super::Summary| step.is_none() || draft.lesson == lesson;
        match (self.drafts().into_iter().find(fits), step) {
            (Some(newest), _) => self.load_draft(newest.id, arrival),
            (None, Some(step)) => self.load(Awaited::Step(step, None), arrival),
            (None, None) => self.open(Document::example(), arrival),
        }
    }

    pub(super) fn receive_draft(&mut self, id: &str, stored: Option<Box<Save>>) {
        let is_awaited =
            |loading: &mut Loading| matches!(&loading.awaited, Awaited::Draft(awaited) if awaited == id);
        let Some(Loading { arrival, .. }) = self.loading.take_if(is_awaited) else { return };
        match stored.and_then(|stored| Document::restore(*stored)) {
            Some((document, None)) => self.open_draft(document, arrival),
            Some((document, Some(place))) => self.load(Awaited::Step(place, Some(document.into())), arrival),
            None => {
                self.notice = Some("That draft is no longer in this browser’s storage.".into());
                match arrival {
                    Arrival::Chosen => {}
                    Arrival::Visited if !self.address.fragment.is_empty() => self.follow_fragment(),
                    Arrival::Visited => self.open(Document::example(), arrival),
                }
            }
        }
    }

    pub(super) fn receive_step(&mut self, place: Place, reading: Result<Box<Reading>, String>) {
        let is_awaited =
            |loading: &mut Loading| matches!(loading.awaited, Awaited::Step(awaited, _) if awaited == place);
        let Some(Loading { awaited: Awaited::Step(_, draft), arrival }) = self.loading.take_if(is_awaited)
        else {
            return;
        };
        let (reading, failure) =
            reading.map_or_else(|reason| (None, Some(reason)), |reading| (Some(*reading), None));
        match (draft, reading) {
            (Some(mut document), lesson) => {
                document.lesson = lesson;
                self.open_draft(*document, arrival);
            }
            (None, Some(reading)) => self.open(reading.into(), arrival),
            (None, None) => self.openings = self.openings.max(1),
        }
        self.notice = failure.or(self.notice.take());
    }

    /// A history entry that Share made has both a link and a draft. It shows the link, and continues in the
    /// draft only if that has not changed since.
    fn open_draft(&mut self, mut document: Document, arrival: Arrival) {
        let is_shared =
            arrival == Arrival::Visited && self.address.is_link() && self.address.document.is_some();
        if let Some(Ok(view)) = is_shared.then(|| View::from_fragment(&self.address.fragment)) {
            let linked = Document::from(view);
            if linked.has_same_link(&document) {
                document.viewpoint = linked.viewpoint;
            } else {
                self.set_aside(std::mem::replace(&mut document, linked));
            }
        }
        let is_suspect = self.visit.suspect.take().is_some_and(|id| document.has_draft(&id));
        self.open(document, arrival);
        if is_suspect {
            self.halt_after_crash();
        }
    }

    /// Continues in a changed copy of the open document. The original is kept, and Back returns to it.
    pub(super) fn derive(&mut self, change: impl FnOnce(&mut Document)) {
        let (mut document, openings) = (self.document.copy(), self.openings);
        change(&mut document);
        document.draft = Some(self.new_draft());
        self.open(document, Arrival::Chosen);
        // The editors can undo this step too.
        self.openings = openings.max(1);
    }

    pub(super) fn open(&mut self, document: Document, arrival: Arrival) {
        let old = std::mem::replace(&mut self.document, document);
        self.set_aside(old);
        self.openings += 1;
        (self.loading, self.opening, self.link, self.answers, self.focus, self.stream) = Default::default();
        (self.compiler.failed, self.compiler.compiled, self.embedded) = Default::default();
        self.take_carried_log();
        if self.document.source.is_none() {
            self.arrangement.give(Panel::Source, Room::Normal);
        }
        self.start_over();
        self.note_arrival();
        if let Some(tab) = lesson::tab_in(&self.address.fragment).filter(|_| arrival == Arrival::Visited) {
            self.document.viewpoint.tab = Tab::named(&tab, &self.document.settings.operation);
        }
        let own = self.document.address();
        match arrival {
            Arrival::Chosen => {
                self.notice = None;
                self.push_address(own);
            }
            // A link stays in the address bar.
            Arrival::Visited if self.address.is_link() => {
                let document = own.document.filter(|_| self.address.document.is_some());
                self.replace_address(Address { document, ..self.address.clone() });
            }
            Arrival::Visited => self.replace_address(own),
        }
    }

    /// Called when the open document has changed in something that the engine reads.
    pub(super) fn changed(&mut self) {
        self.keep_change();
        self.revise();
    }

    /// A changed document needs a draft, and an address that leads to that.
    pub(super) fn keep_change(&mut self) {
        match &mut self.document.draft {
            Some(draft) => draft.note_change(),
            None if self.document.is_log_file => {}
            None => self.document.draft = Some(self.new_draft()),
        }
        (self.link, self.focus.seeks_damage, self.focus.seeks_loss, self.focus.is_new_input) =
            Default::default();
        // A document that was still loading would replace the text that the user is editing.
        let was_leaving = self.loading.take().is_some_and(|loading| loading.arrival == Arrival::Visited);
        self.openings = self.openings.max(1);
        let own = self.document.address();
        if self.address.is_link() || was_leaving {
            if !was_leaving {
                self.replace_address(Address { document: None, ..self.address.clone() });
            }
            self.push_address(own);
        } else {
            self.replace_address(own);
        }
    }

    /// If the history's entry names the open document by the id `old`, gives it the new id.
    pub(super) fn rename_in_history(&mut self, old: &str) {
        if self.address.document == Some(DocumentId::Draft(old.into())) {
            self.replace_address(Address { document: self.document.draft_id(), ..self.address.clone() });
        }
    }

    pub(super) fn push_address(&mut self, address: Address) {
        if address != self.address {
            self.address = address.clone();
            self.effects.push(Effect::PushAddress(address));
        }
    }

    fn replace_address(&mut self, address: Address) {
        if address != self.address {
            self.address = address.clone();
            self.effects.push(Effect::ReplaceAddress(address));
        }
    }
}
