//! The page's two possible logs: one that is its input text, and one that it streams in pieces.

use super::task::{Refusal, Task, Trial};
use super::timeline::Timeline;
use crate::protocol::{LogPiece, LogProgress, Operation, Survey};

#[derive(Default)]
pub(super) struct Logs {
    /// The log in the input, kept for as long as the input stays the same.
    pub input: Option<Timeline>,
    streamed: Option<Timeline>,
}

impl Logs {
    pub fn take_piece(&mut self, piece: LogPiece) -> LogProgress {
        let bytes = match &piece {
            LogPiece::Begin(settings) => {
                let behaviour = settings.behaviour();
                self.streamed = behaviour.as_ref().ok().map(|&behaviour| Timeline::new(behaviour));
                return LogProgress { error: behaviour.err(), ..LogProgress::default() };
            }
            LogPiece::Bytes(bytes) => Some(&bytes[..]),
            LogPiece::End => None,
        };
        let Some(log) = &mut self.streamed else {
            return LogProgress { error: Some(NO_LOG.into()), ..LogProgress::default() };
        };
        let known = log.passes().len();
        let error = log.feed(bytes, &mut |_, _| {}).err();
        LogProgress {
            bytes: log.bytes_read(),
            passes: log.passes()[known..].to_vec(),
            ending: log.ending(),
            error,
        }
    }

    /// The one that an operation is about.
    pub fn of(&self, operation: &Operation) -> Option<&Timeline> {
        match operation {
            Operation::PassLog { .. } => self.input.as_ref(),
            Operation::StreamedPass { .. } => self.streamed.as_ref(),
            _ => None,
        }
    }

    /// `None` unless the task is to show a pass.
    pub fn trial(&mut self, task: &Task) -> Option<Result<Trial, Refusal>> {
        match task.operation {
            Operation::PassLog { pass } => Some(self.pass_of_input(task, pass as usize)),
            Operation::StreamedPass { pass } => Some(match &self.streamed {
                Some(log) => Trial::of_pass(log, pass as usize, |_| {
                    Some([&task.input, &task.second].map(|dump| log.text_of(dump)))
                }),
                None => Err(Refusal::Settings(NO_LOG.into())),
            }),
            _ => None,
        }
    }

    fn pass_of_input(&mut self, task: &Task, pass: usize) -> Result<Trial, Refusal> {
        let log = self.input.get_or_insert_with(|| Timeline::new(task.behaviour));
        for piece in [Some(&task.input[..]), None] {
            log.feed(piece, &mut |_, _| {}).map_err(Refusal::Settings)?;
        }
        Trial::of_pass(log, pass, |pass| {
            Some(pass.dumps.clone().map(|bytes| {
                log.text_of(task.input.get(bytes.start as usize..bytes.end as usize).unwrap_or_default())
            }))
        })
    }

    /// The passes of the input. Those of a streamed log have been told piece by piece.
    pub fn survey(&self, operation: &Operation) -> Option<Survey> {
        let log = self.of(operation).filter(|_| matches!(operation, Operation::PassLog { .. }))?;
        let timeline = log.histories().map_or(Vec::new(), |_| log.passes().to_vec());
        Some(Survey { timeline, log_ending: log.ending(), done: true, ..Survey::default() })
    }
}

const NO_LOG: &str = "no log has been opened";
