//! One line on standard error that says how far long work has come, if that is a terminal.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

/// Dropping it wipes the line.
#[derive(Default)]
pub struct Progress {
    shown_at: Option<Instant>,
    /// Of the longest line so far.
    width: usize,
}

impl Progress {
    pub fn show(&mut self, line: &str) {
        if self.shown_at.is_none_or(|then| then.elapsed() >= BETWEEN_UPDATES) && stderr().is_terminal() {
            (self.shown_at, self.width) = (Some(Instant::now()), self.width.max(line.len()));
            self.write(line);
        }
    }

    fn write(&self, line: &str) {
        _ = stderr().write_all(format!("{line:0$}\r", self.width).as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown_at.is_some() {
            self.write("");
        }
    }
}
