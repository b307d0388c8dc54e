//! Saves documents as drafts. Every change is saved at once, and a document stays in memory until it has been
//! stored. A tab never overwrites what another tab saved: it continues in a draft of its own.

use super::document::Document;
use super::draft::{Draft, DraftId};
use super::navigation::Arrival;
use super::{DraftAction, Effect, Saved, State, Summary};
use std::iter::once;

/// How many drafts without an edit are kept for files and links. As many again are kept for lessons.
const UNEDITED_DRAFTS: usize = 10;

#[derive(Default)]
pub struct Shelf {
    /// What storage last listed, newest first.
    stored: Vec<Summary>,
    /// The documents that the user has left and that storage does not have in full, oldest first.
    unsaved: Vec<Document>,
    drafts_made: u32,
}

impl State {
    /// Every draft, newest first.
    pub fn drafts(&self) -> Vec<Summary> {
        let mut stored = self.shelf.stored.clone();
        let mut drafts: Vec<_> =
            self.documents().filter(|document| !document.is_safe()).filter_map(Document::summary).collect();
        for draft in &mut drafts {
            if let Some(old) = stored.extract_if(.., |old| old.id == draft.id).next() {
                (draft.title, draft.saved) = (old.title, old.saved);
            }
        }
        drafts.extend(stored);
        drafts
    }

    /// Closing the page now would lose text that the user entered.
    pub fn has_unsaved_edits(&self) -> bool {
        self.documents().any(|document| document.is_edited && !document.is_safe())
    }

    pub(super) fn is_saving(&self) -> bool {
        self.documents().filter_map(|document| document.draft.as_ref()).any(Draft::is_saving)
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        once(&self.document).chain(self.shelf.unsaved.iter().rev())
    }

    pub(super) fn new_draft(&mut self) -> Draft {
        self.shelf.drafts_made += 1;
        Draft::new(format!("{}-{}", self.visit.token, self.shelf.drafts_made))
    }

    pub(super) fn set_aside(&mut self, document: Document) {
        self.shelf.unsaved.extend((!document.is_safe()).then_some(document));
    }

    pub(super) fn take_unsaved(&mut self, id: &str) -> Option<Document> {
        if self.document.has_draft(id) && !self.document.is_safe() {
            return Some(std::mem::take(&mut self.document));
        }
        self.shelf.unsaved.extract_if(.., |document| document.has_draft(id)).next()
    }

    pub(super) fn save(&mut self) {
        let documents = self.shelf.unsaved.iter_mut().chain([&mut self.document]);
        self.effects.extend(documents.filter_map(Document::begin_save).map(|save| Effect::Save(save.into())));
    }

    pub(super) fn receive_save(&mut self, id: &str, saved: Saved) {
        let fork = (saved == Saved::Conflict).then(|| self.new_draft());
        let is_open = self.document.has_draft(id);
        let documents = self.shelf.unsaved.iter_mut().chain([&mut self.document]);
        let Some(draft) =
            documents.filter_map(|document| document.draft.as_mut()).find(|draft| draft.id == id)
        else {
            return;
        };
        let was_refused = draft.was_refused();
        draft.end_save(saved == Saved::Done);
        if let Some(fork) = fork {
            *draft = fork;
            if is_open {
                self.rename_in_history(id);
            }
            self.notice = Some("Another tab changed or deleted this draft, so this tab goes on in a copy. Both are under Drafts.".into());
        } else if saved == Saved::Refused && !was_refused {
            self.notice = Some(
                "The browser’s storage is full or switched off, so edits will not survive a reload.".into(),
            );
        } else if saved == Saved::Done && draft.revision == 1 {
            self.effects.push(Effect::List);
        }
        self.shelf.unsaved.retain(|document| !document.is_safe());
    }

    pub(super) fn receive_list(&mut self, mut drafts: Vec<Summary>) {
        drafts.sort_by(|a, b| b.saved.total_cmp(&a.saved));
        let mut unedited = [0; 2];
        let is_spare = |draft: &mut Summary| {
            let count = &mut unedited[usize::from(draft.lesson.is_some())];
            *count += usize::from(!draft.edited);
            !draft.edited
                && *count > UNEDITED_DRAFTS
                && !self.documents().any(|open| open.has_draft(&draft.id))
        };
        let spare: Vec<_> = drafts.extract_if(.., is_spare).collect();
        self.effects.extend(spare.into_iter().map(|draft| Effect::Delete(draft.id, Some(draft.revision))));
        self.shelf.stored = drafts;
    }

    pub(super) fn manage_drafts(&mut self, action: DraftAction) {
        match action {
            DraftAction::List => {}
            DraftAction::Open(id) => return self.load_draft(id, Arrival::Chosen),
            DraftAction::Rename(id, title) => self.effects.push(Effect::Rename(id, title.trim().into())),
            DraftAction::Delete(ids) => ids.into_iter().for_each(|id| self.delete_draft(id)),
        }
        self.effects.push(Effect::List);
    }

    /// An open document stays on screen, and its next change starts a new draft.
    fn delete_draft(&mut self, id: DraftId) {
        self.shelf.unsaved.retain(|document| !document.has_draft(&id));
        self.shelf.stored.retain(|draft| draft.id != id);
        if self.document.draft.take_if(|draft| draft.id == id).is_some() {
            self.rename_in_history(&id);
        }
        self.effects.push(Effect::Delete(id, None));
    }
}
