//! The Why tab: the selected node's story, and its fields before and after.

use super::diagnosis::diagnosis;
use super::prose::prose;
use super::{Sender, count, variables};
use crate::state::{Action, State};
use clonescope::protocol::{Fate, Field, Selection, Side, Story};
use yew::prelude::*;

pub fn why(state: &State, send: &Sender) -> Html {
    if let Some(variable) = state.selected_variable() {
        return variables::story(variable, send);
    }
    let diagnoses = state.selected_diagnoses();
    let selection = state.answers.selection.as_ref().filter(|_| !state.has_only_diagnoses());
    let opening = match selection {
        _ if !diagnoses.is_empty() => diagnoses.into_iter().map(|found| diagnosis(found, send)).collect(),
        Some(selection) => story(&selection.story, send),
        None => legend(),
    };
    html! { <>{ opening }{ selection.map(|selection| node(selection, send)) }</> }
}

fn story(story: &Story, send: &Sender) -> Html {
    html! {
        <>
            <h3>{ &story.question }</h3>
            <ol class="causes">
                for cause in &story.causes { <li>{ prose(cause, send) }</li> }
            </ol>
            if !story.remark.is_empty() { <p class="hint">{ prose(&story.remark, send) }</p> }
        </>
    }
}

fn node(selection: &Selection, send: &Sender) -> Html {
    html! {
        <>
            if selection.key.is_some() {
                <h4>
                    <span>{ &selection.title }</span>
                    if let Some(fate) = selection.fate.map(Fate::word) { <span class={classes!("chip", fate)}>{ fate }</span> }
                </h4>
            }
            if let Some(name) = &selection.full_name {
                <details><summary>{ "Full name" }</summary><code>{ name }</code></details>
            }
            if !selection.fields.is_empty() { { fields(selection, send) } }
        </>
    }
}

fn legend() -> Html {
    html! {
        <>
            <h3>{ "What became of a node, and why?" }</h3>
            <p>{ "Select a box in the graph, or a line in either pane." }</p>
            <dl class="legend">
                <dt><code>{ "!4 → !8" }</code></dt>
                <dd>{ "The input’s !4, which is !8 in the result." }</dd>
                <dt><span class="swatch distinct" /></dt>
                <dd><strong>{ "Distinct" }</strong>{ ": it has an identity of its own, so a copy is another node." }</dd>
                <dt><span class="swatch" /></dt>
                <dd><strong>{ "Uniqued" }</strong>{ ": nodes with equal fields are one node." }</dd>
                <dt><span class="chip shared">{ "+3" }</span></dt>
                <dd>{ "Nodes folded behind a box. Click to show them." }</dd>
            </dl>
        </>
    }
}

fn fields(selection: &Selection, send: &Sender) -> Html {
    // A node that is on one side only needs one column.
    let has = |value: fn(&Field) -> bool| selection.fields.iter().any(value);
    let (before, after) = (has(|field| !field.before.is_empty()), has(|field| !field.after.is_empty()));
    let heading = |name, side, line: Option<u32>| {
        html! {
            <th>
                { name }
                if let Some(line) = line {
                    <button class="quiet" onclick={send.on(Action::Goto(side, line))}>{ format!("line {}", count(line)) }</button>
                }
            </th>
        }
    };
    html! {
        <table class="fields">
            <thead>
                <tr>
                    <th>{ "Field" }</th>
                    if before { { heading("Before", Side::Input, selection.input_line) } }
                    if after { { heading("After", Side::Result, selection.result_line) } }
                </tr>
            </thead>
            <tbody>
                for field in &selection.fields {
                    <tr class={classes!(field.changed.then_some("changed"))}>
                        <th scope="row">{ &field.name }</th>
                        if before { <td>{ prose(&field.before, send) }</td> }
                        if after { <td>{ prose(&field.after, send) }</td> }
                    </tr>
                }
            </tbody>
        </table>
    }
}
