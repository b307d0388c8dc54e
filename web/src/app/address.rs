//! The address bar. A history entry is a link, in its fragment, or a draft, named by its state.

use crate::bridge::window;
use crate::json::{self, Unreadable};
use crate::lesson::Place;
use crate::source::{self, Document};
use clonescope::link::{self, LinkError, View};
use wasm_bindgen::prelude::*;

/// The place in a lesson that the fragment names, if it is that kind of link.
pub fn lesson() -> Option<Result<Place, String>> {
    Place::from_fragment(&fragment())
}

/// The view that the fragment holds, if there is a fragment.
pub fn link() -> Option<Result<Document, String>> {
    let fragment = fragment();
    let view = (!fragment.is_empty()).then(|| view_of(&fragment))?;
    Some(view.map(Document::from).map_err(|error| error.to_string()))
}

fn view_of(fragment: &str) -> Result<View, LinkError> {
    json::read(&link::unpack(fragment)?).map_err(|error| match error {
        Unreadable::NotJson => LinkError::Corrupt,
        Unreadable::OtherShape => LinkError::Newer,
    })
}

pub fn fragment_of(view: &View) -> Result<String, LinkError> {
    view.to_fragment()
}

/// The draft that this history entry goes on editing.
pub fn draft() -> Option<String> {
    history().state().ok()?.as_string()
}

/// What to show without a link: this entry's draft, or else the newest, or else the opening lesson.
pub async fn resume() -> Result<Document, String> {
    let newest = source::list_drafts().await.into_iter().next().map(|draft| draft.id);
    if let Some(id) = draft().or(newest)
        && let Ok(document) = source::load_draft(&id).await
    {
        return Ok(document);
    }
    Place::opening().fetch().await
}

/// Shows a link, and returns it whole.
pub fn show_link(new_fragment: &str) -> String {
    if new_fragment != fragment() {
        // A browser refuses an address past its own limit, and the caller reports the length.
        let _ = history().push_state_with_url(&JsValue::NULL, "", Some(new_fragment));
    }
    page() + new_fragment
}

/// Leaves the link, if the address has one, for a draft or for a text that has none yet.
pub fn show_draft(id: Option<&str>) {
    let (state, page) = (id.map_or(JsValue::NULL, JsValue::from), page());
    // A sandboxed frame may not touch its history, and works well without.
    let _ = match fragment().is_empty() {
        true => history().replace_state(&state, ""),
        false => history().push_state_with_url(&state, "", Some(&page)),
    };
}

fn page() -> String {
    let address = window().location().href().unwrap_throw();
    address.split('#').next().unwrap_or_default().into()
}

fn fragment() -> String {
    window().location().hash().unwrap_throw()
}

fn history() -> web_sys::History {
    window().history().unwrap_throw()
}
