//! Remembers the draft whose run is under way, in storage that outlasts a crash of the tab.

use crate::bridge::window;
use web_sys::Storage;

const KEY: &str = "clonescope-unfinished-run";

pub fn suspect() -> Option<String> {
    storage()?.get_item(KEY).ok()?
}

pub fn set_suspect(id: Option<&str>) {
    _ = storage().map(|storage| id.map_or_else(|| storage.remove_item(KEY), |id| storage.set_item(KEY, id)));
}

/// Without storage there is no draft to come back to either.
fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
