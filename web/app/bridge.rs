//! The TypeScript in web/bridge, as Rust sees it.

use js_sys::Promise;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    /// A CodeMirror pane.
    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(label: &str, editable: bool, language: JsValue, emit: JsValue) -> Editor;
    #[wasm_bindgen(method, getter)]
    pub fn element(this: &Editor) -> Element;
    #[wasm_bindgen(method)]
    pub fn lines(this: &Editor) -> u32;
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn replace(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn tint(this: &Editor, layer: &str, tints: JsValue);
    #[wasm_bindgen(method)]
    pub fn align(this: &Editor, blocks: JsValue);
    #[wasm_bindgen(method)]
    pub fn annotate(this: &Editor, notes: JsValue);
    #[wasm_bindgen(method)]
    pub fn underline(this: &Editor, diagnostics: JsValue);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32, is_apart: bool);
    #[wasm_bindgen(method)]
    pub fn describe(this: &Editor, fate: &str);

    #[wasm_bindgen(js_name = assetUrl)]
    pub fn asset_url(path: &str) -> String;
    #[wasm_bindgen(catch, js_name = fetchAsset)]
    pub async fn fetch_asset(path: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = compilerScript)]
    pub fn compiler_script() -> String;
    #[wasm_bindgen(js_name = compilerBytes)]
    pub fn compiler_bytes() -> u32;
    #[wasm_bindgen(catch, js_name = isCompilerKept)]
    pub async fn is_compiler_kept() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = isCompilerMissing)]
    pub async fn is_compiler_missing() -> Result<JsValue, JsValue>;

    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline();
    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = exportPicture)]
    pub fn export_picture(drawing: &Element, name: &str);

    #[wasm_bindgen(js_name = listDrafts)]
    pub fn list_drafts() -> Promise;
    #[wasm_bindgen(js_name = loadDraft)]
    pub fn load_draft(id: &str) -> Promise;
    #[wasm_bindgen(js_name = saveDraft)]
    pub fn save_draft(save: JsValue) -> Promise;
    #[wasm_bindgen(js_name = renameDraft)]
    pub fn rename_draft(id: &str, title: &str) -> Promise;
    #[wasm_bindgen(js_name = deleteDraft)]
    pub fn delete_draft(id: &str, revision: Option<u32>) -> Promise;
}

/// A run of lines and their CSS class.
#[derive(Serialize)]
pub struct Tint {
    pub first: u32,
    pub last: u32,
    pub class: &'static str,
}

/// What to write at the end of a line.
#[derive(Serialize)]
pub struct Note<'a> {
    pub line: u32,
    pub text: &'a str,
    pub class: &'static str,
    /// The bytes of the line that are to stand out.
    pub stressed: &'a [std::ops::Range<u32>],
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}
