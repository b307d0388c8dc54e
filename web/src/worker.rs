//! Both ends of a worker that answers one question at a time.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, Object, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::SplitLoaderError;
use web_sys::{DedicatedWorkerGlobalScope, ErrorEvent, MessageEvent, WorkerOptions, WorkerType};

pub const NOT_LOADED: &str = "it could not be loaded";

#[derive(Clone, Copy)]
pub enum Role {
    Engine,
    Layout,
}

impl Role {
    pub fn of_this_worker() -> Self {
        if scope().name() == Self::Layout.name() { Self::Layout } else { Self::Engine }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Layout => "layout",
        }
    }
}

/// Makes this worker answer every message, and tells the page that it is ready. An answer may
/// have to download its code first.
pub fn serve<Q: DeserializeOwned + 'static, A: Serialize>(
    answer: impl AsyncFn(Q) -> Result<A, SplitLoaderError> + Copy + 'static,
) {
    EventListener::new(&scope(), "message", move |event| {
        let question = unpack(event);
        spawn_local(async move {
            let Ok(answer) = answer(question).await else { wasm_bindgen::throw_str(NOT_LOADED) };
            let (message, buffers) = pack(&answer);
            scope().post_message_with_transfer(&message, &buffers).unwrap_throw();
        });
    })
    .forget();
    scope().post_message(&JsValue::NULL).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// What a worker tells the page.
pub enum Reply<A> {
    Ready,
    Answer(A),
    /// It panicked, ran out of stack or memory, or could not be loaded.
    Failed(String),
}

/// The page's handle on a worker. Dropping it stops the worker at once, whatever it is doing.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [EventListener; 2],
}

impl Worker {
    /// Starts a worker, which hears nothing until it has replied [`Reply::Ready`].
    pub fn spawn<A: DeserializeOwned>(
        url: &str,
        role: Role,
        reply: impl Fn(Reply<A>) + Clone + 'static,
    ) -> Self {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(role.name());
        let worker = web_sys::Worker::new_with_options(url, &options).unwrap_throw();
        let answered = reply.clone();
        let messages = EventListener::new(&worker, "message", move |event| {
            answered(unpack::<Option<A>>(event).map_or(Reply::Ready, Reply::Answer));
        });
        let active = EventListenerOptions::enable_prevent_default();
        let errors = EventListener::new_with_options(&worker, "error", active, move |event| {
            event.prevent_default();
            let reason = event.dyn_ref().map(ErrorEvent::message);
            reply(Reply::Failed(reason.unwrap_or(NOT_LOADED.into())));
        });
        Worker { worker, _listeners: [messages, errors] }
    }

    pub fn ask(&self, question: &impl Serialize) {
        let (message, buffers) = pack(question);
        self.worker.post_message_with_transfer(&message, &buffers).unwrap_throw();
    }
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
