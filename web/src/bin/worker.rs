//! The program of both workers, which their names tell apart. The module stays in the engine's,
//! and the page asks for what is on screen. The layout has its own, so neither waits for the other.

use clonescope::protocol::{Report, Request};
use clonescope::run::Session;
use clonescope_web::layout::{Layout, Outline};
use clonescope_web::worker::{Role, serve};
use std::cell::RefCell;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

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
    Ok(SESSION.with_borrow_mut(|session| session.answer(request)))
}

#[wasm_split(layout, fallible)]
fn lay_out(outline: Outline) -> Result<Result<Layout, String>, SplitLoaderError> {
    Ok(clonescope_web::layout::lay_out(&outline))
}
