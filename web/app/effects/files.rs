//! Reading the user's files, and those of the lessons.

use crate::bridge;
use crate::state::{File, News};
use clonescope::format::text::decoder;
use clonescope::limits::PAGE_INPUT_BYTES;
use clonescope::protocol::{Side, is_binary};
use js_sys::Uint8Array;
use std::io::Read;
use wasm_bindgen_futures::JsFuture;

pub async fn read(side: Side, chosen: Vec<web_sys::File>) -> News {
    let mut files = Vec::new();
    for file in chosen.iter().take(2) {
        match bytes_of(file).await {
            Ok(bytes) => files.push(File { name: file.name(), bytes: bytes.into() }),
            Err(reason) => return News::Failed(reason),
        }
    }
    News::Files(side, files, chosen.len())
}

async fn bytes_of(file: &web_sys::File) -> Result<Vec<u8>, String> {
    let name = file.name();
    if file.size() > PAGE_INPUT_BYTES as f64 {
        let limit = PAGE_INPUT_BYTES >> 20;
        return Err(format!("{name} is over the page's limit of {limit} MiB. Use the command line."));
    }
    let unreadable = || format!("{name} could not be read.");
    let saved =
        Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(|_| unreadable())?).to_vec();
    if is_binary(&saved) {
        return Ok(saved);
    }
    let mut bytes = Vec::with_capacity(saved.len());
    decoder(saved.as_slice()).read_to_end(&mut bytes).map_err(|_| unreadable())?;
    Ok(bytes)
}

/// A file of static/lessons.
pub async fn of_lesson(file: &str) -> Result<String, String> {
    let text = bridge::fetch_asset(&format!("lessons/{file}")).await.ok();
    text.and_then(|text| text.as_string()).ok_or(format!("The lesson’s file {file} could not be loaded."))
}
