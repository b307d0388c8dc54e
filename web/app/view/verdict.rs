//! The verdict in one sentence, with the one thing to do about it.

use super::prose::{message, prose};
use super::reduce::reduce_button;
use super::release::strip;
use super::{Sender, compiler, count, tone_look};
use crate::bridge::window;
use crate::state::{Action, State, Task};
use clonescope::protocol::{Remedy, Tone};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

const VERDICT: &str = "verdict";

pub fn verdict(state: &State, send: &Sender) -> Html {
    let verdict = state.halted.as_ref().or(state.pipeline_verdict()).or(state
        .answers
        .run
        .as_ref()
        .map(|run| &run.verdict));
    let verdict = verdict.filter(|_| state.unpacking().is_none());
    let (tone, _) = tone_look(verdict.map_or(Tone::Neutral, |verdict| verdict.tone));
    let interim =
        compiler::interim(state, send).filter(|_| state.halted.is_none() && state.unpacking().is_none());
    let tone = interim.as_ref().map_or(tone, |interim| interim.tone);
    let running = state.is_running() || state.unpacking().is_some();
    let is_reading = state.stream.is_some() && !state.timeline().is_complete && state.halted.is_none();
    html! {
        <div class={classes!("verdict", tone, running.then_some("running"))}>
            <p id={VERDICT} tabindex="-1" role="status" aria-label="Verdict" aria-busy={running.to_string()}>
                if let Some(name) = state.unpacking() {
                    { format!("Reading {name}…") }
                } else if let Some(interim) = &interim {
                    <strong class="headline">{ &interim.headline }</strong>{ " " }{ &interim.detail }
                } else if let Some(verdict) = verdict {
                    <strong class="headline">{ message(&verdict.headline) }</strong>{ " " }{ prose(&verdict.detail, send) }
                } else {
                    { if is_reading { "Reading the log…" } else { "Reading the module…" } }
                }
            </p>
            if let Some(stream) = state.stream.as_ref().filter(|stream| is_reading && stream.held.size >> 20 > 0) {
                <span class="hint">{ format!("{} of {} MiB read", count(stream.bytes_read() >> 20), count(stream.held.size >> 20)) }</span>
                <progress aria-label="Reading the log" max={stream.held.size.to_string()} value={stream.bytes_read().to_string()} />
            }
            if running || is_reading {
                <button class="cancel" onclick={send.on(Action::Cancel)}>{ "Cancel" }</button>
            }
            // A changing number of children would have Yew make the status anew, which loses its focus.
            { interim.map(|interim| interim.next_step).or_else(|| next_step(state, send)).unwrap_or_default() }
            { strip(state, send).unwrap_or_default() }
        </div>
    }
}

fn next_step(state: &State, send: &Sender) -> Option<Html> {
    let button = |label: String, action| Some(html! { <button onclick={send.on(action)}>{ label }</button> });
    if state.halted.is_some() {
        return button("Run again".into(), Action::Retry);
    }
    let needs_diagnosis = state.answers.run.as_ref().is_some_and(|run| run.needs_diagnosis);
    if needs_diagnosis && state.task() == Task::Clone && state.document.applicable_lesson().is_none() {
        return button("Diagnose the input".into(), Action::Choose(Task::Diagnose));
    }
    if state.answers.is_stale {
        let first = state.answers.diagnostics().first()?;
        return button(format!("Go to line {}", first.line), Action::Goto(first.side, first.line));
    }
    if state.task() == Task::Diagnose {
        return reduce_button(state, state.answers.selection.as_ref()?.finding?, send);
    }
    // One click applies every fix that is known, since one cause can make several findings.
    let remedies = state.answers.survey.remedies.iter().take(state.findings().len());
    let mut fixes = Vec::new();
    for remedy in remedies.clone() {
        if let Remedy::Fixes(names) = remedy {
            fixes.extend(names.iter().cloned());
        }
    }
    fixes.sort();
    fixes.dedup();
    match fixes.is_empty() {
        true => remedies.filter_map(|remedy| remedy_button(state, remedy, send)).next(),
        false => remedy_button(state, &Remedy::Fixes(fixes), send),
    }
}

pub fn remedy_button(state: &State, remedy: &Remedy, send: &Sender) -> Option<Html> {
    let (label, title, settings) = match remedy {
        Remedy::Fixes(names) => (
            "Apply the fix".into(),
            Some(format!("Switch on {}", names.join(" and "))),
            state.with_fixes(names, true),
        ),
        Remedy::Release(llvm) => (format!("Try LLVM {llvm}"), None, state.with_release(*llvm)),
        Remedy::None => return None,
    };
    // The button goes with the finding, so the focus moves to the verdict that says so.
    let onclick = send.with(move |_| {
        let verdict = window().document().and_then(|page| page.get_element_by_id(VERDICT));
        _ = verdict.map(|verdict| verdict.unchecked_into::<HtmlElement>().focus());
        Action::Configure(settings.clone())
    });
    Some(html! { <button {title} {onclick}>{ label }</button> })
}
