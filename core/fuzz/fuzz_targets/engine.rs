//! The parser, followed by printing, checking, every operation and every kind of request.

#![no_main]

#[path = "../../tests/engine/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    exercise::whole_engine(text, text.len());
});
