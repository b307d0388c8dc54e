//! The compiler's worker, the log that it prints, and the timers of its jobs.

use super::files::held;
use super::line::Line;
use crate::bridge;
use crate::state::clang::{Answer, Loaded, Order};
use crate::state::{CompilerEffect, CompilerNews};
use clonescope_web::worker::Failure;
use gloo_timers::callback::Timeout;
use js_sys::Array;
use serde::Deserialize;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;
use yew::Callback;

pub struct CompilerLine {
    line: Line<Order, Reply>,
    report: Callback<CompilerNews>,
    /// The pieces of the running job's log, as blobs, which the browser may move to disk.
    log: Rc<Array>,
}

#[derive(Deserialize)]
struct Reply {
    /// More bytes of the log, if any. They never enter the page's own memory.
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    log: JsValue,
    answer: Option<Answer>,
}

impl CompilerLine {
    pub fn new(report: Callback<CompilerNews>) -> Self {
        let log = Rc::new(Array::new());
        let hear = {
            let (report, log) = (report.clone(), log.clone());
            move |reply| pass_on(reply, &log, &report)
        };
        CompilerLine { line: Line::new(bridge::compiler_script(), hear.into()), report, log }
    }

    pub fn perform(&mut self, effect: CompilerEffect) {
        let report = self.report.clone();
        match effect {
            CompilerEffect::Seek => spawn_local(async move {
                let is_kept = bridge::is_compiler_kept().await.is_ok_and(|is_kept| is_kept.is_truthy());
                report.emit(CompilerNews::Sought { is_kept });
            }),
            CompilerEffect::Order(order) => {
                self.log.set_length(0);
                self.line.ask(order);
            }
            CompilerEffect::Stop => self.line.stop(),
            CompilerEffect::SetTimer(timer, milliseconds) => {
                Timeout::new(milliseconds, move || report.emit(CompilerNews::Rang(timer))).forget();
            }
        }
    }
}

fn pass_on(reply: Result<Reply, Failure>, log: &Array, report: &Callback<CompilerNews>) {
    match reply {
        Ok(Reply { log: piece, answer }) => {
            if piece.is_object() {
                log.push(&Blob::new_with_u8_array_sequence(&Array::of1(&piece)).unwrap_throw());
                report.emit(CompilerNews::Logged(held(Blob::new_with_blob_sequence(log).unwrap_throw())));
            }
            answer.into_iter().for_each(|answer| report.emit(CompilerNews::Answered(Ok(answer))));
        }
        Err(Failure::NotLoaded) => spawn_local(explain_failure(report.clone())),
        Err(failure) => report.emit(CompilerNews::Answered(Err(failure))),
    }
}

async fn explain_failure(report: Callback<CompilerNews>) {
    let is_missing = bridge::is_compiler_missing().await.is_ok_and(|is_missing| is_missing.is_truthy());
    let loaded = if is_missing { Loaded::NotDeployed } else { Loaded::Broken };
    report.emit(CompilerNews::Answered(Ok(Answer::Loaded(loaded))));
}
