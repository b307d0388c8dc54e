//! Reading the user's files, and those of the lessons.

use crate::bridge;
use crate::state::{File, Held, News};
use clonescope::limits::PAGE_INPUT_BYTES;
use clonescope::protocol::{Side, is_log};
use js_sys::Uint8Array;
use std::ops::Range;
use std::rc::Rc;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, TextDecoder};

/// A longer log is not put into an editor.
const EDITED_LOG_BYTES: f64 = (8 << 20) as f64;
/// A log shows what it is within so many bytes.
const HEAD_BYTES: u64 = 1 << 20;

pub async fn read(side: Side, chosen: Vec<web_sys::File>, most: usize) -> News {
    if let [file] = &chosen[..]
        && file.size() > EDITED_LOG_BYTES
        && stretch(file, 0..HEAD_BYTES).await.map(decoded).is_some_and(|head| is_log(&head))
    {
        return News::LogFile(file.name(), held(file.clone().into()));
    }
    let taken = &chosen[..chosen.len().min(most)];
    if taken.len() > 2 && taken.iter().map(|file| file.size()).sum::<f64>() > PAGE_INPUT_BYTES as f64 {
        return News::Failed(over_limit("All these files together are"));
    }
    let mut files = Vec::new();
    for file in taken {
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
        return Err(over_limit(&format!("{name} is")));
    }
    stretch(file, 0..file.size() as u64).await.map(decoded).ok_or(format!("{name} could not be read."))
}

fn over_limit(subject: &str) -> String {
    format!("{subject} over the page's limit of {} MiB. Use the command line.", PAGE_INPUT_BYTES >> 20)
}

pub fn held(blob: Blob) -> Held {
    Held { size: blob.size() as u64, handle: Rc::new(blob) }
}

pub async fn stretches(held: &Held, ranges: Vec<Range<u64>>) -> Option<Vec<Vec<u8>>> {
    let mut stretches = Vec::new();
    for range in ranges {
        stretches.push(match held.handle.downcast_ref::<String>() {
            Some(text) => text.as_bytes().get(range.start as usize..range.end as usize)?.into(),
            None => stretch(held.handle.downcast_ref()?, range).await?,
        });
    }
    Some(stretches)
}

async fn stretch(blob: &Blob, range: Range<u64>) -> Option<Vec<u8>> {
    let slice = blob.slice_with_f64_and_f64(range.start as f64, range.end as f64).ok()?;
    Some(Uint8Array::new(&JsFuture::from(slice.array_buffer()).await.ok()?).to_vec())
}

/// The browser decodes UTF-16, since the engine's decoder would add 100 KB of tables to the page.
fn decoded(saved: Vec<u8>) -> Vec<u8> {
    let encoding = match &saved[..] {
        [0xFF, 0xFE, ..] => "utf-16le",
        [0xFE, 0xFF, ..] => "utf-16be",
        [0xEF, 0xBB, 0xBF, text @ ..] => return text.to_vec(),
        _ => return saved,
    };
    TextDecoder::new_with_label(encoding)
        .and_then(|decoder| decoder.decode_with_u8_array(&saved))
        .map_or(saved, String::into_bytes)
}

/// A file of static/lessons.
pub async fn of_lesson(file: &str) -> Result<String, String> {
    let text = bridge::fetch_asset(&format!("lessons/{file}")).await.ok();
    text.and_then(|text| text.as_string()).ok_or(format!("The lesson’s file {file} could not be loaded."))
}
