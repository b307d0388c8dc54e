//! The browser's history. An entry's state is the id of its document.

use crate::bridge::window;
use crate::state::{Address, DocumentId};
use wasm_bindgen::prelude::*;

pub fn address() -> Address {
    let state = history().state().ok().and_then(|state| state.as_string());
    Address {
        fragment: window().location().hash().unwrap_throw(),
        document: state.as_deref().and_then(DocumentId::read),
    }
}

/// The page's address without a fragment.
pub fn page() -> String {
    let address = window().location().href().unwrap_throw();
    address.split('#').next().unwrap_or_default().into()
}

pub fn push(address: &Address) {
    write(address, web_sys::History::push_state_with_url);
}

pub fn replace(address: &Address) {
    write(address, web_sys::History::replace_state_with_url);
}

fn write(
    address: &Address,
    how: impl Fn(&web_sys::History, &JsValue, &str, Option<&str>) -> Result<(), JsValue>,
) {
    let state = address.document.as_ref().map(DocumentId::write).into();
    // A sandboxed frame may not touch its history, and works well without. A browser also refuses
    // a link past its own limit, of which Share warns.
    _ = how(&history(), &state, "", Some(&(page() + &address.fragment)));
}

fn history() -> web_sys::History {
    window().history().unwrap_throw()
}
