//! The drafts in IndexedDB. Each function starts its work when it is called, not when it is awaited, so
//! operations run in the order of the calls.

use crate::bridge::{self, to_js};
use crate::state::{News, Save, Saved};
use js_sys::Promise;
use serde::de::DeserializeOwned;
use wasm_bindgen_futures::JsFuture;

async fn answer<T: DeserializeOwned>(promise: Promise) -> Option<T> {
    serde_wasm_bindgen::from_value(JsFuture::from(promise).await.ok()?).ok()
}

/// Without storage the list is empty. The user is told about that when a save fails.
pub fn list() -> impl Future<Output = News> {
    let drafts = answer(bridge::list_drafts());
    async { News::Listed(drafts.await.unwrap_or_default()) }
}

pub fn load(id: String) -> impl Future<Output = News> {
    let stored = answer(bridge::load_draft(&id));
    async { News::Loaded(id, stored.await) }
}

pub fn save(save: &Save) -> impl Future<Output = News> + use<> {
    let (id, is_done) = (save.head.summary.id.clone(), answer(bridge::save_draft(to_js(save))));
    async {
        let saved = is_done
            .await
            .map_or(Saved::Refused, |is_done| if is_done { Saved::Done } else { Saved::Conflict });
        News::Saved(id, saved)
    }
}

pub fn rename(id: &str, title: &str) -> impl Future<Output = Option<News>> + use<> {
    unless_done(bridge::rename_draft(id, title), "The browser would not rename the draft.")
}

pub fn delete(id: &str, revision: Option<u32>) -> impl Future<Output = Option<News>> + use<> {
    unless_done(bridge::delete_draft(id, revision), "The browser would not delete the draft.")
}

async fn unless_done(promise: Promise, notice: &str) -> Option<News> {
    answer::<()>(promise).await.is_none().then(|| News::Failed(notice.into()))
}
