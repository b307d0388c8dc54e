//! Remembers a run that never finished, so that the next visit does not start it again unasked.
//! It may have taken the whole tab with it.

use crate::bridge::window;
use web_sys::Storage;

const KEY: &str = "clonescope-unfinished-run";

pub fn happened() -> bool {
    storage().is_some_and(|storage| matches!(storage.get_item(KEY), Ok(Some(_))))
}

/// Says whether the page's ending now would count as a crash.
pub fn suspect(suspected: bool) {
    let _ =
        storage().map(|storage| if suspected { storage.set_item(KEY, "") } else { storage.remove_item(KEY) });
}

/// Without storage there is no draft to come back to either.
fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
