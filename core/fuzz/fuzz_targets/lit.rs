//! The reader of `RUN:` and `CHECK` lines, and the matcher.

#![no_main]

use clonescope::session::lit;
use clonescope::transform::release::Behaviour;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    lit::run(text, "input.ll", Behaviour::default());
});
