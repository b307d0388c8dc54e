//! The engine as WebAssembly, with one entry point for the page's worker and one for the npm package.

use clonescope::run::{Call, Session};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
}

/// Makes this worker the page's engine. The module stays here, and the page asks for what is on screen.
#[wasm_bindgen]
pub fn serve() {
    let mut session = Session::default();
    clonescope_web::worker::serve(move |request| session.answer(request));
}

/// Carries out one function of the package.
#[wasm_bindgen]
pub fn call(call: JsValue) -> Result<JsValue, JsValue> {
    let call: Call = serde_wasm_bindgen::from_value(call)?;
    Ok(call.answer().serialize(&Serializer::new().serialize_missing_as_null(true))?)
}
