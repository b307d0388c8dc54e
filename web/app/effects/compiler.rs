//! The compiler's worker, and the timers of its jobs.

use super::line::Line;
use crate::bridge;
use crate::state::clang::{Answer, Loaded, Order};
use crate::state::{CompilerEffect, CompilerNews};
use clonescope_web::worker::Failure;
use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

pub struct CompilerLine {
    line: Line<Order, Answer>,
    report: Callback<CompilerNews>,
}

impl CompilerLine {
    pub fn new(report: Callback<CompilerNews>) -> Self {
        let answered = report.reform(CompilerNews::Answered);
        let hear = move |answer| match answer {
            Err(Failure::NotLoaded) => spawn_local(explain_failure(answered.clone())),
            answer => answered.emit(answer),
        };
        CompilerLine { line: Line::new(bridge::compiler_script(), hear.into()), report }
    }

    pub fn perform(&mut self, effect: CompilerEffect) {
        let report = self.report.clone();
        match effect {
            CompilerEffect::Seek => spawn_local(async move {
                let is_kept = bridge::is_compiler_kept().await.is_ok_and(|is_kept| is_kept.is_truthy());
                report.emit(CompilerNews::Sought { is_kept });
            }),
            CompilerEffect::Order(order) => self.line.ask(order),
            CompilerEffect::Stop => self.line.stop(),
            CompilerEffect::SetTimer(timer, milliseconds) => {
                Timeout::new(milliseconds, move || report.emit(CompilerNews::Rang(timer))).forget();
            }
        }
    }
}

async fn explain_failure(answered: Callback<Result<Answer, Failure>>) {
    let is_missing = bridge::is_compiler_missing().await.is_ok_and(|is_missing| is_missing.is_truthy());
    answered.emit(Ok(Answer::Loaded(if is_missing { Loaded::NotDeployed } else { Loaded::Broken })));
}
