//! The text panes and their headings.

use super::menu::{Menu, Name, Names, item};
use super::panel::{Card, Part, beside};
use super::{Sender, copy_label, count, dropped_files, file_button, source};
use crate::state::{Action, Copyable, Export, PaneText, Panel, State};
use clonescope::protocol::Side;
use web_sys::Element;
use yew::prelude::*;

pub fn panes(state: &State, editors: [Element; 3], send: &Sender) -> Part {
    let [source, left, right] =
        editors.map(|editor| html! { <div class="editor">{ Html::VRef(editor.into()) }</div> });
    let modules =
        beside("Width of the left pane", 50, [input(state, left, send), result(state, right, send)]);
    beside("Width of the source", 33, [source::source(state, source, send), modules])
}

/// The heading of a pane that holds a text of the user's.
fn editable(state: &State, side: Side) -> String {
    let origin = &state.document.origins[side as usize];
    let name = match (&origin.archive, origin.name.as_str()) {
        (Some(archive), _) => &archive.file.name,
        (None, "") if side == Side::Result => "the second text",
        (None, name) => name,
    };
    let producer = (!origin.producer.is_empty()).then(|| format!("bitcode by {}", origin.producer));
    let parts = [name, producer.as_deref().unwrap_or_default(), "editable"];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// The menu of the other modules in the file that a text came from.
fn members(state: &State, side: Side, send: &Sender) -> Option<Html> {
    let archive = state.document.origins[side as usize].archive.as_ref()?;
    let (id, send) = (["members", "second-members"][side as usize], send.clone());
    let row = Callback::from(move |name: Name| {
        item(id, &name.label, "", send.on(Action::OpenMember(side, name.key)))
    });
    Some(html! {
        <Menu {id} label={archive.chosen.clone()} class="drop name">
            <p class="hint">{ format!("This file has {} modules.", count(archive.members.len())) }</p>
            <Names names={Name::plain(&archive.members, "")} {row} />
        </Menu>
    })
}

fn input(state: &State, editor: Html, send: &Sender) -> Part {
    let about = match state.pane(Side::Input).text {
        PaneText::Typed => editable(state, Side::Input),
        PaneText::Printed(_) => "before the pass".into(),
    };
    let toggle = |label: &'static str, title: &'static str, is_on: bool, action: fn(bool) -> Action| {
        html! { <button class="quiet" {title} aria-pressed={is_on.to_string()} onclick={send.on(action(!is_on))}>{ label }</button> }
    };
    let heading = html! {
        <>
            <h2>{ "Input" }</h2>
            <span class="about" title={about.clone()}>{ about }</span>
            { members(state, Side::Input, send) }
            { source::start_button(state, send) }
            if state.document.pipeline.is_some() {
                if state.document.followed_source().is_none() {
                    { toggle("Edit", "Show the module that the pipeline starts from", state.focus.showing_log, Action::ShowLog) }
                }
            } else if state.document.is_log() && !state.document.is_log_file {
                { toggle("Edit the log", "Show the log itself", state.focus.showing_log, Action::ShowLog) }
            }
            { toggle("Fold", "Fold the lines that are unchanged", state.is_folding(), Action::Fold) }
            { toggle("Wrap", "Break long metadata lines between their fields", state.arrangement.wraps, Action::Wrap) }
        </>
    };
    Card::new(Panel::Input, "Input", classes!("pane"), heading, editor).show(state, send)
}

fn result(state: &State, editor: Html, send: &Sender) -> Part {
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
    let heading = html! {
        <>
            <h2>{ "Result" }</h2>
            <span class="about" title={about.clone()}>{ about }</span>
            if comparing {
                { members(state, Side::Result, send) }
                { file_button("Choose a file", "quiet", open) }
            }
            { take(Export::Copy(Copyable::Result), copy_label(state, Copyable::Result, "Copy")) }
            { take(Export::Download(Side::Result), "Download".into()) }
            if !comparing { { take(Export::ResultAsInput, "Use as input".into()) } }
        </>
    };
    let class = classes!("pane", (!state.offers_result()).then_some("dimmed"));
    Card { ondrop, ..Card::new(Panel::Result, "Result", class, heading, editor) }.show(state, send)
}
