//! The readers of archives, objects and bitcode, followed by printing and parsing.

#![no_main]

#[path = "../../tests/engine/bitcode/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    exercise::every_module(file);
});
