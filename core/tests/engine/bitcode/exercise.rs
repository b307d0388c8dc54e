//! Puts one binary file through the readers. The tests of damage and the fuzzer share it.

use clonescope::format::Contents;
use clonescope::format::text::{self, ParseOptions};
use clonescope::ir::Context;
use clonescope::limits;

/// The reader counts the text roughly, and an escaped byte or a field takes more than it counts.
const ROUGHNESS: usize = 16;

/// The text of each module, or why there is none.
pub fn every_module(file: &[u8]) -> Vec<Result<Vec<u8>, String>> {
    let loaded = match Contents::of(file) {
        Ok(contents) => contents.members.iter().map(|member| member.load("")).collect(),
        Err(error) => vec![Err(error)],
    };
    let texts: Vec<_> = loaded
        .into_iter()
        .map(|each| each.map(|loaded| loaded.text).map_err(|error| error.message))
        .collect();
    for text in texts.iter().flatten() {
        let justified = limits::TEXT_OF_ANY_BITCODE + limits::TEXT_PER_BITCODE_BYTE * file.len();
        assert!(text.len() <= ROUGHNESS * justified, "the text is larger than the file justifies");
        _ = text::parse(&mut Context::default(), text, ParseOptions::default());
    }
    texts
}
