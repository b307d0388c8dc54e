//! The page's connection to a worker, which is started when it is needed, and restarted after a failure.

use clonescope_web::worker::{Failure, Worker};
use serde::{Serialize, de::DeserializeOwned};
use std::marker::PhantomData;
use yew::Callback;

/// It takes questions `Q`, and reports answers `A`.
pub struct Line<Q, A> {
    url: String,
    report: Callback<Result<A, Failure>>,
    worker: Option<Worker>,
    questions: PhantomData<Q>,
}

impl<Q: Serialize, A: DeserializeOwned + 'static> Line<Q, A> {
    pub fn new(url: String, report: Callback<Result<A, Failure>>) -> Self {
        Line { url, report, worker: None, questions: PhantomData }
    }

    pub fn start(&mut self) -> &Worker {
        self.worker.take_if(|worker| worker.has_failed());
        self.worker.get_or_insert_with(|| {
            let report = self.report.clone();
            Worker::spawn(&self.url, move |answer| report.emit(answer))
        })
    }

    pub fn ask(&mut self, question: Q) {
        self.start().ask(&question);
    }

    pub fn stop(&mut self) {
        self.worker = None;
    }
}
