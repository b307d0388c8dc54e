//! A *draft* is a document as the browser stores it. This file also tracks what has yet to be saved.
//! docs/drafts.md gives the format, in which a name never changes and a new field needs a default.

use super::text::Edit;
use clonescope::link::View;
use clonescope::protocol::Side;
use serde::{Deserialize, Serialize};

pub type DraftId = String;

/// Texts of up to this many bytes are written at each keystroke. Longer ones are stored once, and after that
/// as a list of edits, until that list reaches this size.
const CHEAP_BYTES: usize = 64 << 10;
/// What an edit costs to write besides its text, in bytes.
const EDIT_BYTES: usize = 128;

/// What the list of drafts needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub id: DraftId,
    /// Counts saves, so that a tab can tell that another has saved since.
    pub revision: u32,
    /// When, in milliseconds since 1970. Storage sets it. Without a date it is 0 or less.
    pub saved: f64,
    /// What the user renamed it to. Only renaming changes it.
    pub title: Option<String>,
    /// The file name of the source that the input follows, or else of the input.
    pub name: String,
    pub first_line: String,
    /// It holds text that exists nowhere else.
    pub edited: bool,
    /// The link to its step, if it is in a lesson.
    pub lesson: Option<String>,
}

/// All of a draft but its texts. Every save writes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    pub summary: Summary,
    /// The texts of its modules are empty.
    pub view: View,
    /// What was done to the texts since they were stored.
    pub edits: Vec<(Side, Edit)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub head: Head,
    /// The input, the second text and the further modules. `None` keeps those that are stored.
    pub texts: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    Done,
    /// Another tab has changed or deleted the draft.
    Conflict,
    /// Storage is full or switched off.
    Refused,
}

/// How much of a document has been saved.
#[derive(Debug)]
pub struct Draft {
    pub id: DraftId,
    /// The revision that this tab last read or wrote, or 0.
    pub revision: u32,
    /// The edits since the texts were stored. `None` if the texts must be stored anew.
    journal: Option<Vec<(Side, Edit)>>,
    /// The document has changed since the last save began.
    is_due: bool,
    is_saving: bool,
    was_refused: bool,
}

impl Draft {
    pub fn new(id: DraftId) -> Self {
        Draft { id, revision: 0, journal: None, is_due: true, is_saving: false, was_refused: false }
    }

    pub fn stored(Summary { id, revision, .. }: Summary, edits: Vec<(Side, Edit)>) -> Self {
        Draft { revision, journal: Some(edits), is_due: false, ..Draft::new(id) }
    }

    /// Storage has all of the document.
    pub fn is_safe(&self) -> bool {
        !self.is_due && !self.is_saving && !self.was_refused
    }

    pub fn is_saving(&self) -> bool {
        self.is_saving
    }

    pub fn was_refused(&self) -> bool {
        self.was_refused
    }

    pub fn note_change(&mut self) {
        self.is_due = true;
    }

    pub fn note_edit(&mut self, side: Side, edit: Edit) {
        self.journal.iter_mut().for_each(|journal| journal.push((side, edit.clone())));
    }

    pub fn note_new_text(&mut self) {
        self.journal = None;
    }

    /// Begins a save if one is due and none is under way. Gives the edits to write with it, or `Some(None)`
    /// if the texts, whose size is `bytes`, are to be written instead.
    pub fn begin_save(&mut self, bytes: usize) -> Option<Option<Vec<(Side, Edit)>>> {
        if !self.is_due || self.is_saving {
            return None;
        }
        (self.is_due, self.is_saving) = (false, true);
        let cost =
            |edits: &[(Side, Edit)]| edits.iter().map(|(_, edit)| EDIT_BYTES + edit.insert.len()).sum();
        let edits = self.journal.take().filter(|edits| bytes > CHEAP_BYTES && CHEAP_BYTES > cost(edits));
        self.journal = Some(edits.clone().unwrap_or_default());
        Some(edits)
    }

    pub fn end_save(&mut self, is_done: bool) {
        (self.is_saving, self.was_refused) = (false, !is_done);
        match is_done {
            true => self.revision += 1,
            false => self.journal = None,
        }
    }
}
