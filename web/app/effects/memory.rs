//! The page's use of `localStorage`, which is written at once and so survives a crash of the tab. It holds
//! the id of the draft whose run is under way, and the reader's progress in the lessons.

use crate::bridge::window;
use web_sys::Storage;

const SUSPECT: &str = "clonescope-unfinished-run";
const COURSE: &str = "clonescope/course/";

pub fn suspect() -> Option<String> {
    storage()?.get_item(SUSPECT).ok()?
}

pub fn set_suspect(id: Option<&str>) {
    _ = storage()
        .map(|storage| id.map_or_else(|| storage.remove_item(SUSPECT), |id| storage.set_item(SUSPECT, id)));
}

pub fn remembered() -> Vec<(String, String)> {
    let Some(storage) = storage() else { return Vec::new() };
    let entry = |key: String| Some((key.strip_prefix(COURSE)?.into(), storage.get_item(&key).ok()??));
    (0..storage.length().unwrap_or(0)).filter_map(|index| entry(storage.key(index).ok()??)).collect()
}

pub fn remember(key: &str, value: &str) {
    _ = storage().map(|storage| storage.set_item(&format!("{COURSE}{key}"), value));
}

/// Without storage there is no draft to come back to either.
fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
