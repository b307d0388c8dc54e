//! An entry of the browser's history.

use super::draft::DraftId;
use super::lesson::Place;

const EXAMPLE: &str = "#example";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// The URL's fragment with its `#`, or empty. Someone who is sent the address gets nothing else.
    pub fragment: String,
    /// The document that the entry shows in this browser. An address that was typed in or followed has none.
    pub document: Option<DocumentId>,
}

/// The id of a document, which the history, the drafts and the lessons all use.
#[derive(Clone, Debug, PartialEq)]
pub enum DocumentId {
    /// What a first visit shows.
    Example,
    /// A step of a lesson as it opens.
    Step(Place),
    Draft(DraftId),
}

impl Address {
    /// Whether the fragment may be the only copy of a view, and so must not be overwritten.
    pub fn is_link(&self) -> bool {
        !self.fragment.is_empty() && !matches!(Place::from_fragment(&self.fragment), Some(Ok(_)))
    }
}

impl DocumentId {
    /// Reads what [`DocumentId::write`] wrote.
    pub fn read(text: &str) -> Option<Self> {
        if text == EXAMPLE {
            return Some(Self::Example);
        }
        Place::from_fragment(text).map_or(Some(Self::Draft(text.into())), |place| place.ok().map(Self::Step))
    }

    pub fn write(&self) -> String {
        match self {
            Self::Example => EXAMPLE.into(),
            Self::Step(place) => place.fragment(),
            Self::Draft(id) => id.clone(),
        }
    }
}
