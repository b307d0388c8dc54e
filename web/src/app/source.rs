//! Where a text comes from: a file, a lesson, a link or a draft.

use crate::bridge;
use crate::details::NOT_LOADED;
use crate::lesson::Reading;
use clonescope::format::text::decoder;
use clonescope::limits::PAGE_INPUT_BYTES;
use clonescope::link::{View, editable_text};
use clonescope::protocol::Operation;
use js_sys::Uint8Array;
use serde::Deserialize;
use std::io::Read;

use wasm_bindgen_futures::JsFuture;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::File;

/// A text that is ready for an editor.
#[derive(Clone)]
pub struct Text {
    pub string: String,
    /// The bytes of its file.
    pub file: Option<Vec<u8>>,
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Text { string: text, file: None }
    }
}

/// A view with its texts moved out.
#[derive(Clone)]
pub struct Document {
    pub view: View,
    pub input: Text,
    pub second: Text,
    pub lesson: Option<Reading>,
}

impl From<View> for Document {
    fn from(mut view: View) -> Self {
        let input = std::mem::take(&mut view.input).into();
        let second = std::mem::take(&mut view.second).into();
        Document { view, input, second, lesson: None }
    }
}

/// One file is cloned as the newest release does; two are compared.
pub async fn read_files(first: &File, second: Option<&File>) -> Result<Document, String> {
    let mut document = Document::from(View { name: first.name(), ..View::default() });
    document.input = read_file(first).await?;
    if let Some(second) = second {
        document.second = read_file(second).await?;
        document.view.settings.operation = Operation::Compare;
    }
    Ok(document)
}

pub async fn read_file(file: &File) -> Result<Text, String> {
    let name = file.name();
    if file.size() > PAGE_INPUT_BYTES as f64 {
        let limit = PAGE_INPUT_BYTES >> 20;
        return Err(format!("{name} is over the page's limit of {limit} MiB. Use the command line."));
    }
    let unreadable = || format!("{name} could not be read.");
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| unreadable())?;
    let decoded = decode(Uint8Array::new(&buffer).to_vec()).await;
    let bytes = decoded.map_err(|_| NOT_LOADED)?;
    let bytes = bytes.ok_or_else(unreadable)?;
    Ok(Text { string: editable_text(&bytes), file: Some(bytes) })
}

#[wasm_split(details, fallible)]
fn decode(saved: Vec<u8>) -> Result<Option<Vec<u8>>, SplitLoaderError> {
    let mut bytes = Vec::with_capacity(saved.len());
    Ok(decoder(saved.as_slice()).read_to_end(&mut bytes).ok().map(|_| bytes))
}

/// A file of static/lessons.
pub async fn fetch_text(file: &str) -> Result<String, String> {
    let text = bridge::fetch_asset(&format!("lessons/{file}")).await.ok();
    text.and_then(|text| text.as_string()).ok_or(format!("The lesson’s file {file} could not be loaded."))
}

/// A text that the user opened or edited, as this browser keeps it.
#[derive(Clone, Deserialize)]
pub struct Draft {
    pub id: String,
    pub name: String,
}

/// The newest comes first. Without storage there are none; saving is what tells the user so.
pub async fn list_drafts() -> Vec<Draft> {
    let list = bridge::list_drafts().await.ok();
    list.and_then(|list| serde_wasm_bindgen::from_value(list).ok()).unwrap_or_default()
}

pub async fn load_draft(id: &str) -> Result<Document, String> {
    let stored = bridge::load_draft(id).await.ok();
    let view = stored.and_then(|view| serde_wasm_bindgen::from_value::<View>(view).ok());
    view.map(Document::from).ok_or("This draft is no longer in the browser's storage.".into())
}

pub async fn save_draft(id: &str, view: &View) -> Result<(), String> {
    let saved = bridge::save_draft(id, &view.name, bridge::to_js(view)).await;
    saved.map_err(|_| {
        "The browser's storage is full or switched off, so edits will not survive a reload.".into()
    })
}

pub async fn forget_drafts() -> Result<(), String> {
    bridge::forget_drafts().await.map_err(|_| "The browser would not delete the drafts.".into())
}
