//! The further modules that Diagnose checks against the input.

use super::menu::{Menu, Name, Names};
use super::{Sender, count};
use crate::state::{Action, State};
use yew::prelude::*;

pub fn others(state: &State, send: &Sender) -> Option<Html> {
    let others = &state.document.others;
    let label = match others.len() {
        0 => return None,
        1 => "1 more module".into(),
        many => format!("{} more modules", count(many)),
    };
    let name = |(index, name): (usize, &String)| Name {
        key: index.to_string(),
        label: name.clone(),
        about: String::new(),
    };
    let names: Vec<_> = others.iter().map(|other| &other.name).enumerate().map(name).collect();
    let send = send.clone();
    let row = Callback::from(move |Name { key, label, .. }| {
        let index = key.parse().unwrap_or_default();
        html! {
            <div class="group other">
                <code>{ &label }</code>
                <button class="quiet" aria-label={format!("Show {label}")} onclick={send.on(Action::ShowOther(index))}>{ "Show" }</button>
                <button class="quiet" aria-label={format!("Leave out {label}")} onclick={send.on(Action::LeaveOut(index))}>{ "Leave out" }</button>
            </div>
        }
    });
    Some(html! {
        <Menu id="others" {label}>
            <p class="hint">{ "They are linked after the input, in this order. To show one makes it the input." }</p>
            <Names {names} {row} />
        </Menu>
    })
}
