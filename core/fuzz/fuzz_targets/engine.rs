//! The parser, followed by printing, checking, cloning, each pass and the diff.

#![no_main]

#[path = "../../tests/engine/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    exercise::whole_engine(text, text.len());
});
