//! The two text panes and their headings.

use super::menu::{Menu, Names, item};
use super::splitter::Splitter;
use super::{Sender, copy_label, count, dropped_files, file_button};
use crate::state::{Action, Copyable, Export, PaneText, State};
use clonescope::protocol::Side;
use web_sys::Element;
use yew::prelude::*;

pub fn panes(state: &State, editors: [Element; 2], send: &Sender) -> Html {
    let [left, right] =
        editors.map(|editor| html! { <div class="editor">{ Html::VRef(editor.into()) }</div> });
    html! {
        <div class="panes">
            { input(state, left, send) }
            <Splitter label="Width of the left pane" start=50 />
            { result(state, right, send) }
        </div>
    }
}

/// The heading of a pane that holds a text of the user's.
fn editable(state: &State, side: Side) -> String {
    let source = &state.document.sources[side as usize];
    let name = match (&source.archive, source.name.as_str()) {
        (Some(archive), _) => &archive.file.name,
        (None, "") if side == Side::Result => "the second text",
        (None, name) => name,
    };
    let producer = (!source.producer.is_empty()).then(|| format!("bitcode by {}", source.producer));
    let parts = [name, producer.as_deref().unwrap_or_default(), "editable"];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// The menu of the other modules in the file that a text came from.
fn members(state: &State, side: Side, send: &Sender) -> Option<Html> {
    let archive = state.document.sources[side as usize].archive.as_ref()?;
    let (id, send) = (["members", "second-members"][side as usize], send.clone());
    let row = Callback::from(move |name: String| {
        item(id, &name, "", send.on(Action::OpenMember(side, name.clone())))
    });
    Some(html! {
        <Menu {id} label={archive.chosen.clone()} class="drop name">
            <p class="hint">{ format!("This file has {} modules.", count(archive.members.len())) }</p>
            <Names names={archive.members.clone()} {row} />
        </Menu>
    })
}

fn input(state: &State, editor: Html, send: &Sender) -> Html {
    let (folding, showing_log) = (state.is_folding(), state.focus.showing_log);
    let about = match state.pane(Side::Input).text {
        PaneText::Typed => editable(state, Side::Input),
        PaneText::Printed(_) => "before the pass".into(),
    };
    html! {
        <div class="card pane">
            <div class="heading">
                <h2>{ "Input" }</h2>
                <span class="about" title={about.clone()}>{ about }</span>
                { members(state, Side::Input, send) }
                if state.document.is_log() {
                    <button class="quiet" aria-pressed={showing_log.to_string()} onclick={send.on(Action::ShowLog(!showing_log))}>
                        { "Edit the log" }
                    </button>
                }
                <button class="quiet" aria-pressed={folding.to_string()} onclick={send.on(Action::Fold(!folding))}>
                    { "Fold unchanged" }
                </button>
            </div>
            { editor }
        </div>
    }
}

fn result(state: &State, editor: Html, send: &Sender) -> Html {
    let comparing = state.document.is_comparing();
    let about = match &state.answers.outcome {
        _ if comparing => editable(state, Side::Result),
        Some(outcome) if state.is_dimmed() => format!("{} · out of date", outcome.title),
        Some(outcome) => outcome.title.clone(),
        None => String::new(),
    };
    let open = send.open(Side::Result);
    let ondrop = comparing.then(|| {
        open.reform(|event: DragEvent| {
            event.stop_propagation();
            dropped_files(&event)
        })
    });
    let take = |export, label: String| {
        html! { <button class="quiet" disabled={!state.offers_result()} onclick={send.on(Action::Export(export))}>{ label }</button> }
    };
    html! {
        <div class={classes!("card", "pane", (!state.offers_result()).then_some("dimmed"))} {ondrop}>
            <div class="heading">
                <h2>{ "Result" }</h2>
                <span class="about" title={about.clone()}>{ about }</span>
                if comparing {
                    { members(state, Side::Result, send) }
                    { file_button("Choose a file", "quiet", open) }
                }
                { take(Export::Copy(Copyable::Result), copy_label(state, Copyable::Result, "Copy")) }
                { take(Export::Download(Side::Result), "Download".into()) }
                if !comparing { { take(Export::ResultAsInput, "Use as input".into()) } }
            </div>
            { editor }
        </div>
    }
}
