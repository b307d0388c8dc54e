//! The page's line to a worker: one question in flight, and a fresh worker after a failure.

use crate::bridge::asset_url;
use clonescope_web::worker::{Reply, Role, Worker};
use serde::{Serialize, de::DeserializeOwned};
use yew::Callback;

/// `Note` is what the page must remember of a question to make sense of its answer `A`.
pub struct Line<Note, A> {
    role: Role,
    reply: Callback<Reply<A>>,
    worker: Option<Worker>,
    ready: bool,
    in_flight: Option<Note>,
}

impl<Note, A: DeserializeOwned + 'static> Line<Note, A> {
    pub fn new(role: Role, reply: Callback<Reply<A>>) -> Self {
        Line { role, reply, worker: None, ready: false, in_flight: None }
    }

    /// Starts the worker unless it is running.
    pub fn start(&mut self) {
        self.worker.get_or_insert_with(|| {
            let reply = self.reply.clone();
            Worker::spawn(&asset_url("worker.js"), self.role, move |message| reply.emit(message))
        });
    }

    pub fn stop(&mut self) {
        (self.worker, self.ready, self.in_flight) = (None, false, None);
    }

    pub fn is_busy(&self) -> bool {
        self.in_flight.is_some()
    }

    pub fn is_free(&self) -> bool {
        self.ready && !self.is_busy()
    }

    pub fn ask(&mut self, note: Note, question: &impl Serialize) {
        if let Some(worker) = &self.worker {
            worker.ask(question);
            self.in_flight = Some(note);
        }
    }

    /// Gives the answer that a reply carries, if any, or the reason that the worker failed.
    pub fn hear(&mut self, reply: Reply<A>) -> Result<Option<(Note, A)>, String> {
        match reply {
            Reply::Ready => {
                self.ready = true;
                Ok(None)
            }
            Reply::Answer(answer) => Ok(self.in_flight.take().map(|note| (note, answer))),
            Reply::Failed(reason) => {
                self.stop();
                Err(reason)
            }
        }
    }
}
