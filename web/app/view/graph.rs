//! The graph: its filters, the picture and the replay.

use super::picture::Picture;
use super::{Select, Sender, count, input_of, search_box};
use crate::state::{Action, Panel, State};
use clonescope::protocol::{Fate, GraphQuery};
use yew::prelude::*;

pub fn controls(state: &State, send: &Sender) -> Html {
    let fates = state.answers.outcome.iter().flat_map(|outcome| &outcome.fates);
    html! {
        <>
            <div class="chips">{ for fates.map(|&(fate, nodes)| fate_chip(state, fate, nodes, send)) }</div>
            { filters(state, send) }
        </>
    }
}

pub fn graph(state: &State, send: &Sender) -> Html {
    html! {
        <>
            if let Some(drawing) = state.answers.drawing.clone().filter(|drawing| !drawing.graph.boxes.is_empty()) {
                <Picture {drawing} selected={state.selected_key().cloned()} step={state.document.viewpoint.step}
                    is_pinned={state.is_pinned()} is_enlarged={state.arrangement.enlarged == Some(Panel::Figure)}
                    query={state.document.viewpoint.query.clone()} name={state.document.file_name("graph")} send={send.clone()} />
            } else {
                <p class="hint empty">{ why_empty(state) }</p>
            }
            <div class="heading below">
                if state.steps() > 0 { { replay(state, send) } }
                <span class="about tally">{ tally(state) }</span>
                if state.document.viewpoint.query != GraphQuery::default() {
                    <button class="quiet" onclick={send.on(Action::Query(GraphQuery::default()))}>{ "Reset" }</button>
                }
            </div>
        </>
    }
}

fn why_empty(state: &State) -> &'static str {
    match &state.answers.drawing {
        Some(drawing) if drawing.graph.matches.is_some() => "No node matches.",
        Some(_) => "This module has no metadata.",
        None if state.is_dimmed() => "The graph appears once the text can be read.",
        None => "",
    }
}

/// A changed filter starts from the folded graph again.
fn refiltered(state: &State) -> GraphQuery {
    GraphQuery { expand: Vec::new(), reveal: None, ..state.document.viewpoint.query.clone() }
}

fn fate_chip(state: &State, fate: Fate, nodes: u32, send: &Sender) -> Html {
    let checked = state.document.viewpoint.query.fate == Some(fate);
    let query = GraphQuery { fate: (!checked).then_some(fate), ..refiltered(state) };
    html! {
        <label class={classes!("chip", fate.word())} title="Show only these">
            <input type="checkbox" {checked} onchange={send.on(Action::Query(query))} />
            { format!("{} {}", count(nodes), fate.word()) }
        </label>
    }
}

fn filters(state: &State, send: &Sender) -> Html {
    let query = refiltered(state);
    let onsearch = send.with(move |search| Action::Query(GraphQuery { search, ..query.clone() }));
    let query = refiltered(state);
    let kinds = state.answers.graph.as_ref().map(|graph| graph.kinds.clone()).unwrap_or_default();
    let options: Vec<_> = ["All kinds".into()].into_iter().chain(kinds.clone()).collect();
    let chosen = options.iter().position(|kind| Some(kind) == query.kind.as_ref()).unwrap_or_default();
    let onchoose = send.with(move |index: usize| {
        Action::Query(GraphQuery {
            kind: index.checked_sub(1).map(|index| kinds[index].clone()),
            ..query.clone()
        })
    });
    let overview = GraphQuery { overview: !state.document.viewpoint.query.overview, ..refiltered(state) };
    html! {
        <div class="group end">
            <button class="quiet" title="Show all nodes, grouped by kind" aria-pressed={(!overview.overview).to_string()} onclick={send.on(Action::Query(overview))}>
                { "Overview" }
            </button>
            { search_box("Search the graph", "Name or !number", &state.document.viewpoint.query.search, onsearch) }
            <Select label="Kind of node" {options} {chosen} {onchoose} />
        </div>
    }
}

fn tally(state: &State) -> String {
    match state.answers.graph.as_deref().map(|graph| (graph.matches, graph.hidden)) {
        Some((Some(1), _)) => "1 match".into(),
        Some((Some(matches), _)) => format!("{} matches", count(matches)),
        Some((None, hidden @ 1..)) => format!("{} folded away", count(hidden)),
        _ => String::new(),
    }
}

fn replay(state: &State, send: &Sender) -> Html {
    let steps = state.steps();
    let step = state.document.viewpoint.step.unwrap_or(steps);
    let oninput = send.with(|event: InputEvent| Action::Step(input_of(&event).value().parse().ok()));
    let progress = match (state.document.viewpoint.step, &state.answers.replay) {
        (Some(_), Some(replay)) => format!("{} of {}: {}", count(step), count(steps), replay.phase),
        _ => format!("Done in {} steps", count(steps)),
    };
    html! {
        <div class="replay">
            <span class="hint">{ "Replay" }</span>
            <button class="quiet" aria-label="Previous step" onclick={send.on(Action::Step(Some(step.saturating_sub(1))))}>{ "◀" }</button>
            <button class="quiet" aria-label="Next step" onclick={send.on(Action::Step(Some(state.document.viewpoint.step.map_or(0, |step| step + 1))))}>{ "▶" }</button>
            // The key makes a new slider for a new range, whose value would otherwise be clamped to the old.
            <span class="slider"><input key={steps} type="range" aria-label="Replay" min="0" max={steps.to_string()} value={step.to_string()} {oninput} /></span>
            <span class="hint progress">{ progress }</span>
        </div>
    }
}
