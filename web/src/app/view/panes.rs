//! The two text panes and their headings.

use super::splitter::Splitter;
use super::{Sender, copy_label, dropped_files, file_button};
use crate::app::{App, Command, Copyable};
use crate::editors::Editors;
use crate::state::Action;
use clonescope::protocol::Side;
use web_sys::File;
use yew::prelude::*;

pub fn panes(app: &App, send: &Sender) -> Html {
    html! {
        <div class="panes">
            { input(app, send) }
            <Splitter label="Width of the left pane" start=50 />
            { result(app, send) }
        </div>
    }
}

fn input(app: &App, send: &Sender) -> Html {
    let state = &app.state;
    let folding = Editors::is_folding(state);
    let about = match (state.is_log() && !state.showing_log, state.name.as_str()) {
        (true, _) => "before the pass".into(),
        (_, "") => "editable".into(),
        (_, name) => format!("{name} · editable"),
    };
    html! {
        <div class="card pane">
            <div class="heading">
                <h2>{ "Input" }</h2>
                <span class="about">{ about }</span>
                if state.is_log() {
                    <button class="quiet" aria-pressed={state.showing_log.to_string()} onclick={send.on(Action::ShowLog(!state.showing_log))}>
                        { "Edit the log" }
                    </button>
                }
                <button class="quiet" aria-pressed={folding.to_string()} onclick={send.on(Action::Fold(!folding))}>
                    { "Fold unchanged" }
                </button>
            </div>
            { editor(app, Side::Input) }
        </div>
    }
}

fn result(app: &App, send: &Sender) -> Html {
    let state = &app.state;
    let comparing = state.is_comparing();
    let about = match &state.answers.outcome {
        _ if comparing => "the second text · editable",
        Some(outcome) => &outcome.title,
        None => "",
    };
    // One file is the second text; two are both texts.
    let open = send.with(|mut files: Vec<File>| match files.len() {
        1 => Command::OpenSecond(files.remove(0)),
        _ => Command::OpenFiles(files),
    });
    let ondrop = comparing.then(|| {
        open.reform(|event: DragEvent| {
            event.stop_propagation();
            dropped_files(&event)
        })
    });
    html! {
        <div class={classes!("card", "pane", (state.is_dimmed() && !comparing).then_some("dimmed"))} {ondrop}>
            <div class="heading">
                <h2>{ "Result" }</h2>
                <span class="about">{ about }</span>
                if comparing { { file_button("Choose a file", "quiet", open) } }
                <button class="quiet" onclick={send.on(Command::Copy(Copyable::Result))}>{ copy_label(app, Copyable::Result, "Copy") }</button>
                <button class="quiet" onclick={send.on(Command::Download(Side::Result))}>{ "Download" }</button>
                if !comparing {
                    <button class="quiet" disabled={state.answers.outcome.is_none()} onclick={send.on(Command::UseResult)}>{ "Use as input" }</button>
                }
            </div>
            { editor(app, Side::Result) }
        </div>
    }
}

fn editor(app: &App, side: Side) -> Html {
    html! { <div class="editor">{ Html::VRef(app.editors.on_screen(&app.state, side).element().into()) }</div> }
}
