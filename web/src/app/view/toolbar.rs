//! The bar at the top: what to open, what to do with it, and sharing it.

use super::menu::{Menu, item};
use super::reduce::reduce_button;
use super::{Sender, copy_label, count, file_button, lesson, operation, release};
use crate::app::{App, Command, Copyable};
use clonescope::protocol::Side;
use yew::prelude::*;

/// Chat tools cut a link at about this many characters.
const CHAT_LIMIT: usize = 2_000;
/// A text field takes long to lay out more.
const FIELD_LIMIT: usize = 100_000;
/// Chromium opens no longer address.
const BROWSER_LIMIT: usize = 2 << 20;

pub fn toolbar(app: &App, send: &Sender) -> Html {
    html! {
        <header class="toolbar">
            <h1>{ "Clonescope" }</h1>
            <Menu id="lessons" label="Lessons" onclick={send.on(Command::ListDrafts)}>
                { app.details.map(|details| (details.lessons_menu)(app, send)) }
            </Menu>
            <div class="group">{ operation::operation(&app.state, send) }</div>
            if !app.state.is_comparing() && !app.state.is_log() {
                <div class="group">{ release::release(&app.state, send) }</div>
            }
            <div class="group end">
                { file_button("Open", "", send.with(Command::OpenFiles)) }
                <Menu id="share" label="Share" class="primary" onclick={send.on(Command::Share)}>
                    { app.details.map(|details| (details.share_menu)(app, send)) }
                </Menu>
            </div>
        </header>
    }
}

pub fn lessons_menu(app: &App, send: &Sender) -> Html {
    html! {
        <>
            { lesson::picker("lessons", send) }
            if !app.drafts.is_empty() {
                <h2>{ "Your drafts, newest first" }</h2>
                for draft in &app.drafts {
                    { item("lessons", if draft.name.is_empty() { "Untitled" } else { &draft.name }, "", send.on(Command::OpenDraft(draft.id.clone()))) }
                }
                <hr />
                { item("lessons", "Delete all drafts", "Removes them from this browser for good.", send.on(Command::ForgetDrafts)) }
            }
        </>
    }
}

pub fn share_menu(app: &App, send: &Sender) -> Html {
    let download = html! {
        <button onclick={send.on(Command::Download(Side::Input))}>{ "Download the file" }</button>
    };
    let copy = |what, label| {
        html! {
            <button onclick={send.on(Command::Copy(what))}>{ copy_label(app, what, label) }</button>
        }
    };
    let (advice, link) = match &app.link {
        None => return Html::default(),
        Some(Err(error)) => (error.to_string(), None),
        Some(Ok(link)) => {
            let length = count(link.len());
            match link.len() {
                ..=CHAT_LIMIT => (
                    format!("{length} characters. The link holds the whole view, and no server sees it."),
                    Some(link),
                ),
                size if size <= BROWSER_LIMIT => (
                    format!("{length} characters: fine in a bug report, but chat tools may cut it."),
                    Some(link),
                ),
                _ => (format!("At {length} characters, the link is too long for a browser."), None),
            }
        }
    };
    html! {
        <div class="share">
            if let Some(link) = link.filter(|link| link.len() <= FIELD_LIMIT) {
                <input readonly=true aria-label="Link" value={link.clone()} />
            }
            <p class="hint">{ advice }</p>
            <div class="group">
                if link.is_some() {
                    { copy(Copyable::Link, "Copy link") }
                    { copy(Copyable::Markdown, "Copy for a bug report") }
                    { copy(Copyable::Embed, "Copy as an iframe") }
                }
                if link.is_none_or(|link| link.len() > CHAT_LIMIT) {
                    { download }
                    { reduce_button(&app.state, 0, send) }
                }
            </div>
        </div>
    }
}
