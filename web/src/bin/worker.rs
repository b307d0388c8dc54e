//! The program of both workers, which their names tell apart. The module stays in the engine's,
//! and the page asks for what is on screen. The layout has its own, so neither waits for the other.

use clonescope::protocol::{GraphQuery, Job, Report, Request};
use clonescope::run::Session;
use clonescope_web::layout::{Layout, Outline};
use clonescope_web::worker::{Role, serve};
use gloo_timers::callback::Timeout;
use std::cell::RefCell;
use std::sync::Once;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

const REHEARSALS: u32 = 60;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

fn main() {
    console_error_panic_hook::set_once();
    match Role::of_this_worker() {
        Role::Engine => serve(answer),
        Role::Layout => serve(lay_out),
    }
}

async fn answer(request: Request) -> Result<Report, SplitLoaderError> {
    let Request::Run(job) = request else { return answer_anything(request).await };
    match SESSION.with_borrow_mut(|session| session.run_if_clone(job)) {
        Ok(run) => Ok(Report::Run(run.into())),
        Err(job) => answer_anything(Request::Run(*job)).await,
    }
}

#[wasm_split(engine, fallible)]
fn answer_anything(request: Request) -> Result<Report, SplitLoaderError> {
    static REHEARSAL: Once = Once::new();
    REHEARSAL.call_once(|| rehearse(REHEARSALS));
    Ok(SESSION.with_borrow_mut(|session| session.answer(request)))
}

/// A browser optimises only code that has already run for long, so the first large module would
/// take three times as long as the next. This runs a small one often, between the page's requests.
fn rehearse(slices: u32) {
    const MODULE: &[u8] = include_bytes!("../../../static/lessons/shapes.ll");
    const RUNS_PER_SLICE: u32 = 8;
    let slice = move || {
        let mut session = Session::default();
        for _ in 0..RUNS_PER_SLICE {
            _ = session.run_if_clone(Job { input: Some(MODULE.into()), ..Job::default() });
            session.answer(Request::Graph(GraphQuery::default()));
        }
        rehearse(slices - 1);
    };
    if slices > 0 {
        Timeout::new(0, slice).forget();
    }
}

#[wasm_split(layout, fallible)]
fn lay_out(outline: Outline) -> Result<Result<Layout, String>, SplitLoaderError> {
    Ok(clonescope_web::layout::lay_out(&outline))
}
