//! JSON by way of the browser's own, which spares every visitor the download of a parser.

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

pub enum Unreadable {
    NotJson,
    OtherShape,
}

pub fn read<T: DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    let value = str::from_utf8(json).ok().and_then(|text| js_sys::JSON::parse(text).ok());
    serde_wasm_bindgen::from_value(value.ok_or(Unreadable::NotJson)?).map_err(|_| Unreadable::OtherShape)
}

pub fn write(value: &impl Serialize) -> String {
    let value = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw();
    js_sys::JSON::stringify(&value).unwrap_throw().into()
}
