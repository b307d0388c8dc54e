//! The TypeScript in web/bridge, as Rust sees it.

use crate::language::Language;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    /// A CodeMirror pane.
    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(label: &str, editable: bool, language: Language, emit: JsValue) -> Editor;
    #[wasm_bindgen(method)]
    pub fn equip(this: &Editor) -> js_sys::Promise;
    #[wasm_bindgen(method, getter)]
    pub fn element(this: &Editor) -> Element;
    #[wasm_bindgen(method)]
    pub fn bytes(this: &Editor) -> Vec<u8>;
    #[wasm_bindgen(method)]
    pub fn lines(this: &Editor) -> u32;
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn replace(this: &Editor, bytes: &[u8]);
    #[wasm_bindgen(method)]
    pub fn tint(this: &Editor, layer: &str, tints: JsValue);
    #[wasm_bindgen(method)]
    pub fn align(this: &Editor, blocks: JsValue);
    #[wasm_bindgen(method)]
    pub fn underline(this: &Editor, diagnostics: JsValue);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    pub fn describe(this: &Editor, fate: &str);

    #[wasm_bindgen(js_name = assetUrl)]
    pub fn asset_url(path: &str) -> String;
    #[wasm_bindgen(catch, js_name = fetchAsset)]
    pub async fn fetch_asset(path: &str) -> Result<JsValue, JsValue>;

    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline();
    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = exportPicture)]
    pub fn export_picture(drawing: &Element, name: &str);

    #[wasm_bindgen(catch, js_name = listDrafts)]
    pub async fn list_drafts() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = loadDraft)]
    pub async fn load_draft(id: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = forgetDrafts)]
    pub async fn forget_drafts() -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = saveDraft)]
    pub async fn save_draft(id: &str, name: &str, view: JsValue) -> Result<(), JsValue>;
}

impl Editor {
    pub fn text(&self) -> String {
        String::from_utf8(self.bytes()).unwrap_throw()
    }
}

/// What the user did in a pane.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum EditorEvent {
    /// Changed the text by so many lines, leaving the cursor on `line`.
    Edited { line: u32, added: i32 },
    /// Moved the cursor to this line.
    Pointed(u32),
    /// Rested the pointer on a reference to the node that this line defines.
    Hovered(u32),
    /// Asked to fold these lines.
    Folded(u32, u32),
    /// Opened a fold, perhaps by moving the cursor to a line in it.
    Unfolded { first: u32, last: u32, cursor: Option<u32> },
}

/// A run of lines and their CSS class.
#[derive(Serialize)]
pub struct Tint {
    pub first: u32,
    pub last: u32,
    pub class: &'static str,
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}
