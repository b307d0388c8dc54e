//! The Share menu: the link, where a link of its length still works, and what to send instead.

use super::menu::{Menu, switch, toggled};
use super::reduce::reduce_button;
use super::{Sender, copy_label, count};
use crate::state::{Action, Copyable, Export, Link, Panel, Reach, State};
use clonescope::protocol::Side;
use yew::prelude::*;

pub fn share(state: &State, send: &Sender) -> Html {
    let copy = |what, label| {
        html! { <button onclick={send.on(Action::Export(Export::Copy(what)))}>{ copy_label(state, what, label) }</button> }
    };
    let download = |side, label| {
        html! { <button onclick={send.on(Action::Export(Export::Download(side)))}>{ label }</button> }
    };
    let content = state.link.as_ref().map(|link| {
        let (reach, hint) = match link {
            Link::Pending(_) => return html! { <p class="hint">{ "Making the link…" }</p> },
            Link::Made(link) => (Reach::of(link), advice(link)),
            Link::Refused(error) => (Reach::Nowhere, error.to_string()),
        };
        html! {
            <div class="share">
                // A text field is slow to lay out a longer link.
                if let (Link::Made(link), true) = (link, reach <= Reach::BugReports) {
                    <input readonly=true aria-label="Link" value={link.clone()} />
                }
                <p class="hint">{ hint }</p>
                <div class="group">
                    if reach < Reach::Nowhere { { copy(Copyable::Link, "Copy link") } }
                    if reach <= Reach::BugReports { { copy(Copyable::Markdown, "Copy for a bug report") } }
                    <button popovertarget="share" popovertargetaction="hide" onclick={send.on(Action::EditNote(true))}>
                        { if state.document.note.is_empty() { "Add a note" } else { "Change the note" } }
                    </button>
                    if reach > Reach::Anywhere {
                        { download(Side::Input, "Download the file") }
                        if state.document.is_comparing() { { download(Side::Result, "Download the second file") } }
                        { reduce_button(state, 0, send) }
                    }
                </div>
                if reach <= Reach::Browsers {
                    <details>
                        <summary>{ "Embed it in a page" }</summary>
                        { panels(state, send) }
                        { copy(Copyable::Embed, "Copy as an iframe") }
                    </details>
                }
            </div>
        }
    });
    html! { <Menu id="share" label="Share" class="primary" onclick={send.on(Action::Share)}>{ content }</Menu> }
}

/// The choice of panels for an embedded view.
fn panels(state: &State, send: &Sender) -> Html {
    let lesson = state.document.lesson.is_some().then_some((Panel::Lesson, "Lesson"));
    let source = state.document.source.is_some().then_some((Panel::Source, "Source"));
    let others = [
        (Panel::Input, "Input"),
        (Panel::Result, "Result"),
        (Panel::Figure, state.figure().name()),
        (Panel::Details, "Details"),
    ];
    let chosen = state.panels_to_embed();
    let panel = |(panel, name): (Panel, &str)| {
        switch(
            name.into(),
            Html::default(),
            chosen.contains(&panel),
            send.on(Action::Embed(toggled(&chosen, &panel))),
        )
    };
    html! { <div class="group">{ for lesson.into_iter().chain(source).chain(others).map(panel) }</div> }
}

fn advice(link: &str) -> String {
    let advice = match Reach::of(link) {
        Reach::Anywhere => ". The link holds the whole view, and no server sees it.",
        Reach::BugReports => ": fine in a bug report, but chat tools may cut it.",
        Reach::Browsers => {
            ": browsers open it, but it is too long for a comment on GitHub, which stops near 65,000. Attach the file there."
        }
        Reach::Chromium => {
            ": too long for Firefox, which stops near 1,000,000, and for a bug report. Send the file instead."
        }
        Reach::Nowhere => ": too long for a browser. Send the file instead.",
    };
    format!("{} characters{advice}", count(link.len()))
}
