//! The parts of the page that the first verdict does not need, and that are downloaded after it.

use crate::address;
use crate::app::App;
use crate::bridge::Editor;
use crate::view::{self, Sender};
use clonescope::link::{LinkError, View};
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::Html;

pub const NOT_LOADED: &str = "Part of the page could not be loaded. Check the connection, and reload.";

/// What only these refer to is left out of the page's first piece of code.
#[derive(Clone, Copy)]
pub struct Details {
    pub lower_half: fn(&App, &Sender) -> Html,
    pub share_menu: fn(&App, &Sender) -> Html,
    pub lessons_menu: fn(&App, &Sender) -> Html,
    pub fragment_of: fn(&View) -> Result<String, LinkError>,
}

pub async fn fetch(editors: Vec<Editor>) -> Option<Details> {
    let equipped: js_sys::Array = editors.iter().map(Editor::equip).collect();
    let details = details().await.ok();
    wasm_bindgen_futures::JsFuture::from(js_sys::Promise::all(&equipped)).await.ok().and(details)
}

#[wasm_split(details, fallible)]
fn details() -> Result<Details, SplitLoaderError> {
    Ok(Details {
        lower_half: view::lower_half,
        share_menu: view::share_menu,
        lessons_menu: view::lessons_menu,
        fragment_of: address::fragment_of,
    })
}
