//! Both ends of a worker that answers one question at a time.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, Object, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, ErrorEvent, MessageEvent, WorkerOptions, WorkerType};

/// Makes this worker answer every message, and tells the page that it is ready.
pub fn serve<Q: DeserializeOwned, A: Serialize>(mut answer: impl FnMut(Q) -> A + 'static) {
    console_error_panic_hook::set_once();
    EventListener::new(&scope(), "message", move |event| {
        let (message, buffers) = pack(&answer(unpack(event)));
        scope().post_message_with_transfer(&message, &buffers).unwrap_throw();
    })
    .forget();
    scope().post_message(&JsValue::NULL).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

#[derive(Clone, Debug)]
pub enum Failure {
    NotLoaded,
    /// It panicked, or ran out of stack or memory.
    Crashed(String),
}

/// The page's handle on a worker. Dropping it stops the worker at once, whatever it is doing.
pub struct Worker {
    worker: web_sys::Worker,
    phase: Rc<RefCell<Phase>>,
    _listeners: [EventListener; 2],
}

enum Phase {
    /// The worker is not listening yet, so a question waits here.
    Loading(Option<(JsValue, Array)>),
    Ready,
    Failed,
}

impl Worker {
    pub fn spawn<A: DeserializeOwned>(
        url: &str,
        report: impl Fn(Result<A, Failure>) + Clone + 'static,
    ) -> Self {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options(url, &options).unwrap_throw();
        let phase = Rc::new(RefCell::new(Phase::Loading(None)));
        let messages = EventListener::new(&worker, "message", {
            let (worker, phase, report) = (worker.clone(), phase.clone(), report.clone());
            move |event| match phase.replace(Phase::Ready) {
                Phase::Loading(question) => question.into_iter().for_each(|question| post(&worker, question)),
                _ => report(Ok(unpack(event))),
            }
        });
        let active = EventListenerOptions::enable_prevent_default();
        let errors = EventListener::new_with_options(&worker, "error", active, {
            let phase = phase.clone();
            move |event| {
                event.prevent_default();
                let had_started = matches!(phase.replace(Phase::Failed), Phase::Ready);
                let reason = event.dyn_ref().map(ErrorEvent::message).filter(|_| had_started);
                report(Err(reason.map_or(Failure::NotLoaded, Failure::Crashed)));
            }
        });
        Worker { worker, phase, _listeners: [messages, errors] }
    }

    /// The next question must wait for the answer to this one.
    pub fn ask(&self, question: &impl Serialize) {
        match &mut *self.phase.borrow_mut() {
            Phase::Loading(waiting) => *waiting = Some(pack(question)),
            _ => post(&self.worker, pack(question)),
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(*self.phase.borrow(), Phase::Failed)
    }
}

fn post(worker: &web_sys::Worker, (message, buffers): (JsValue, Array)) {
    worker.post_message_with_transfer(&message, &buffers).unwrap_throw();
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// Makes a message, and lists its byte buffers so that they are moved and not copied.
fn pack(value: &impl Serialize) -> (JsValue, Array) {
    let message = serde_wasm_bindgen::to_value(value).unwrap_throw();
    let buffers = Array::new();
    let mut pending = vec![message.clone()];
    while let Some(part) = pending.pop() {
        if let Some(bytes) = part.dyn_ref::<Uint8Array>() {
            buffers.push(&bytes.buffer());
        } else if part.is_object() && !part.is_array() {
            pending.extend(Object::values(part.unchecked_ref::<Object>()));
        }
    }
    (message, buffers)
}

fn unpack<T: DeserializeOwned>(event: &web_sys::Event) -> T {
    serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()).unwrap_throw()
}
