//! Reading a command's log, from a stream or from its input.

use std::io::{self, Read};

use super::{Execution, Refusal};
use crate::present::data::counted;
use crate::session::task::Trial;
use crate::session::timeline::{Observer, Timeline};

/// How much is read at a time.
const PIECE_BYTES: usize = 256 << 10;

/// A log that is read as a stream, since it may be too long to hold in memory.
pub struct LogStream {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// Its size in bytes, if that is known.
    pub size: Option<u64>,
}

impl Execution<'_> {
    /// Judges every pass.
    pub(super) fn read_log(&mut self, observer: Observer) -> Result<Timeline, Refusal> {
        self.feed(Timeline::new(self.task.behaviour), observer)
    }

    /// Like [`Self::read_log`], but judges only what each pass did to the function in focus, if there is one.
    pub(super) fn read_log_in_focus(&mut self, observer: Observer) -> Result<Timeline, Refusal> {
        let log =
            self.feed(Timeline::new(self.task.behaviour).in_focus(self.task.focus.clone()), observer)?;
        log.focus_error().map_or(Ok(log), |error| Err(Refusal::Settings(error)))
    }

    pub(super) fn logged_pass(&mut self, pass: usize) -> Result<Trial, Refusal> {
        let log = self.feed(Timeline::for_pass(self.task.behaviour, pass), &mut |_, _| {})?;
        Trial::of_pass(&log, pass, |_| log.chosen_dumps())
    }

    fn feed(&mut self, mut log: Timeline, observer: Observer) -> Result<Timeline, Refusal> {
        let (input, name) = (self.task.input.clone(), &self.sources[0].name);
        let (mut bytes, size): (Box<dyn Read>, _) = match self.stream.take() {
            Some(stream) => (stream.bytes, stream.size),
            None => (Box::new(&input[..]), Some(input.len() as u64)),
        };
        let (mut buffer, total) =
            (vec![0; PIECE_BYTES], size.map(|size| format!(" of {}", size >> 20)).unwrap_or_default());
        loop {
            let piece = match bytes.read(&mut buffer) {
                Ok(count) => Some(&buffer[..count]).filter(|piece| !piece.is_empty()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Refusal::Settings(format!("cannot read {name}: {error}"))),
            };
            log.feed(piece, observer).map_err(|error| Refusal::Settings(format!("{name}: {error}")))?;
            if piece.is_none() {
                return Ok(log);
            }
            (self.progress)(&format!(
                "{}{total} MiB, {}",
                log.bytes_read() >> 20,
                counted(log.passes().len(), "pass")
            ));
        }
    }
}
