//! The readers of notes and lessons, which a link may bring from anyone.

#![no_main]

use clonescope::{lesson, markdown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    markdown::blocks(&text);
    let Ok(lesson) = lesson::read(&text) else { return };
    for step in &lesson.steps {
        if let Ok(view) = step.view(&lesson.files) {
            step.exam(&view, &view.settings);
        }
    }
});
