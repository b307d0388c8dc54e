//! The card below the texts, which shows either the graph or the table of variables.

use super::panel::{Card, Part};
use super::{Sender, graph, variables};
use crate::state::{Action, Figure, Panel, State};
use clonescope::protocol::Gravity;
use yew::prelude::*;

pub fn figure(state: &State, send: &Sender) -> Part {
    let shown = state.figure();
    let tab = |figure: Figure| {
        html! {
            <button role="tab" aria-selected={(figure == shown).to_string()} onclick={send.on(Action::Display(figure))}>{ figure.name() }</button>
        }
    };
    let (controls, body) = match shown {
        Figure::Graph => (graph::controls(state, send), graph::graph(state, send)),
        Figure::Variables => (variables::controls(state, send), variables::table(state, send)),
    };
    let heading = html! {
        <>
            <div role="tablist" aria-label="Figure">{ for Figure::ALL.map(tab) }</div>
            <div class="controls">{ controls }</div>
        </>
    };
    let has_only_losses = !state.findings().is_empty()
        && state.findings().iter().all(|finding| finding.gravity == Gravity::Loss);
    let class = classes!("graph", has_only_losses.then_some("losses"), state.is_dimmed().then_some("dimmed"));
    Card::new(Panel::Figure, shown.name(), class, heading, body).show(state, send)
}
