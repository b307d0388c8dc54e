//! A pass log that the browser holds, and that is sent to the engine piece by piece.

use super::{State, Tab};
use clonescope::protocol::*;
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// The engine reads this much in a few hundredths of a second, and answers other requests between pieces.
const PIECE_BYTES: u64 = 4 << 20;

/// Bytes that the browser holds, perhaps on disk, or a `String`. Only the effects read them.
#[derive(Clone)]
pub struct Held {
    pub size: u64,
    pub handle: Rc<dyn Any>,
}

pub struct LogStream {
    /// Distinguishes the answers about this log from those about an earlier one.
    pub(super) identity: Rc<()>,
    pub held: Held,
    /// No more is to come.
    pub(super) is_whole: bool,
    /// What the engine has made of it so far. `None` until it has begun.
    read: Option<LogProgress>,
    is_ended: bool,
}

/// The passes of the open log, wherever that is kept.
pub struct Timeline<'a> {
    pub passes: &'a [LoggedPass],
    pub ending: Option<&'a str>,
    pub is_complete: bool,
}

impl LogStream {
    pub fn new(held: Held, is_whole: bool) -> Self {
        LogStream { identity: Rc::default(), held, is_whole, read: None, is_ended: false }
    }

    /// Takes the same log with more at its end.
    pub fn grow(&mut self, held: Held) {
        self.held = held;
    }

    /// The engine has been stopped, and has forgotten the log.
    pub(super) fn rewind(&mut self) {
        (self.read, self.is_ended) = (None, false);
    }

    pub fn bytes_read(&self) -> u64 {
        self.read.as_ref().map_or(0, |read| read.bytes)
    }

    pub(super) fn pass(&self, index: u32) -> Option<&LoggedPass> {
        self.read.as_ref()?.passes.get(index as usize)
    }

    /// What to tell the engine next. The bytes have yet to be filled in.
    pub(super) fn next_piece(&self, settings: &Settings) -> Option<LogPiece> {
        match &self.read {
            _ if self.is_ended => None,
            None => Some(LogPiece::Begin(settings.clone())),
            Some(read) if read.bytes < self.held.size => Some(LogPiece::Bytes(Vec::new())),
            Some(_) => self.is_whole.then_some(LogPiece::End),
        }
    }

    /// The byte ranges of the log that a request must carry.
    pub(super) fn stretches_for(&self, request: &Request) -> Vec<Range<u64>> {
        match request {
            Request::Log(LogPiece::Bytes(_)) => {
                let start = self.bytes_read();
                std::iter::once(start..self.held.size.min(start + PIECE_BYTES)).collect()
            }
            Request::Run(Job {
                settings: Settings { operation: Operation::StreamedPass { pass }, .. },
                ..
            }) => self.pass(*pass).map_or(Vec::new(), |pass| pass.dumps.to_vec()),
            _ => Vec::new(),
        }
    }
}

/// The request with the bytes of [`LogStream::stretches_for`] in their places.
pub(super) fn filled(mut request: Request, stretches: Vec<Vec<u8>>) -> Request {
    let mut stretches = stretches.into_iter();
    match &mut request {
        Request::Log(LogPiece::Bytes(bytes)) => *bytes = stretches.next().unwrap_or_default(),
        Request::Run(job) => (job.input, job.second) = (stretches.next(), stretches.next()),
        _ => {}
    }
    request
}

impl State {
    pub fn timeline(&self) -> Timeline<'_> {
        let survey = &self.answers.survey;
        match &self.stream {
            None => Timeline {
                passes: &survey.timeline,
                ending: survey.log_ending.as_deref(),
                is_complete: survey.done,
            },
            Some(LogStream { read, is_ended, .. }) => Timeline {
                passes: read.as_ref().map_or(&[], |read| &read.passes),
                ending: read.as_ref().and_then(|read| read.ending.as_deref()),
                is_complete: *is_ended,
            },
        }
    }

    /// The first pass that is known to damage debug info.
    pub fn first_damage(&self) -> Option<u32> {
        self.timeline()
            .passes
            .iter()
            .position(|pass| pass.effect == PassEffect::Damaged)
            .map(|pass| pass as u32)
    }

    /// The index of the chosen pass, if the operation shows one.
    pub fn chosen_pass(&self) -> Option<u32> {
        match self.settings().operation {
            Operation::PassLog { pass } => Some(pass),
            _ => None,
        }
    }

    /// The chosen pass lies in a part of the log that has yet to be read. A short log is read to its end first,
    /// since that decides which pass is shown.
    pub(super) fn awaits_pass(&self) -> bool {
        let Some((stream, pass)) = self.stream.as_ref().zip(self.chosen_pass()) else { return false };
        stream.pass(pass).is_none() || stream.is_whole && !stream.is_ended && stream.held.size <= PIECE_BYTES
    }

    /// The open log is to show its list of passes, and the first that turns out to do damage.
    pub(super) fn begin_log(&mut self) {
        (self.document.viewpoint.tab, self.focus.seeks_damage) = (Tab::Passes, true);
        self.switch_unasked(Operation::PassLog { pass: 0 });
    }

    pub(super) fn receive_progress(&mut self, identity: &Rc<()>, is_last: bool, mut progress: LogProgress) {
        let Some(stream) = self.stream.as_mut().filter(|stream| Rc::ptr_eq(&stream.identity, identity))
        else {
            return;
        };
        if let Some(error) = progress.error {
            return self.halt(Tone::Bad, "The log cannot be used.", &format!("The reason is that {error}."));
        }
        let mut passes = stream.read.take().map_or(Vec::new(), |read| read.passes);
        passes.append(&mut progress.passes);
        let last = passes.len().checked_sub(1);
        (stream.read, stream.is_ended) = (Some(LogProgress { passes, ..progress }), is_last);
        if is_last && self.awaits_pass() {
            match last {
                Some(last) => self.switch_unasked(Operation::PassLog { pass: last as u32 }),
                None => self.halt(Tone::Neutral, "The log has no pass.", ""),
            }
        }
        self.follow_timeline();
    }

    /// More of a log's passes are known.
    pub(super) fn follow_timeline(&mut self) {
        if let Some(pass) = self.first_damage().filter(|_| self.focus.seeks_damage) {
            self.focus.seeks_damage = false;
            self.switch_unasked(Operation::PassLog { pass });
        }
        if self.timeline().is_complete && self.document.is_log() {
            self.forget(|request| matches!(request, Request::Variables(_)));
        }
    }
}
