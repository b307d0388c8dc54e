//! The Reduce tab: the search for a small module with the same finding, and what it found.

use super::{Sender, count};
use crate::state::{Action, Export, Reducing, State};
use clonescope::protocol::Reduction;
use yew::prelude::*;

/// A button that starts the search, if there is such a finding and it can be reduced.
pub fn reduce_button(state: &State, finding: u32, send: &Sender) -> Option<Html> {
    let outcome = state.answers.outcome.as_ref()?;
    (outcome.is_reducible && (finding as usize) < outcome.findings.len() && !state.is_dimmed()).then(|| html! {
        <button title="Cut the module down to what this finding needs" popovertarget="share" popovertargetaction="hide"
            onclick={send.on(Action::Reduce(Some(finding)))}>{ "Reduce" }</button>
    })
}

pub fn reduce(state: &State, send: &Sender) -> Html {
    let searching = |progress: String| {
        html! {
            <>
                <h3>{ "Cutting while the finding remains…" }</h3>
                <progress aria-label="Reducing" />
                <p class="hint">{ progress }</p>
                <button onclick={send.on(Action::Reduce(None))}>{ "Stop" }</button>
            </>
        }
    };
    match &state.answers.reducing {
        None => Html::default(),
        Some(Reducing::Starting(_)) => searching("Starting.".into()),
        Some(Reducing::Refused) => html! { <p class="hint">{ "This finding cannot be reduced." }</p> },
        Some(Reducing::Reached(Reduction { trials, lines, result: None })) => {
            searching(format!("{} lines left after {} tries.", count(*lines), count(*trials)))
        }
        Some(Reducing::Reached(Reduction { lines, result: Some(reduced), .. })) => html! {
            <>
                <h3>{ format!("{} lines show the same finding.", count(*lines)) }</h3>
                <div class="group">
                    <button onclick={send.on(Action::Export(Export::ReducedAsInput))}>{ "Use the reduced module" }</button>
                    if !reduced.test.is_empty() {
                        <button onclick={send.on(Action::Export(Export::DownloadReducedTest))}>{ "Save as a test" }</button>
                    }
                </div>
                if let Some(second) = &reduced.second {
                    <h4>{ "Before" }</h4><pre>{ &reduced.module }</pre><h4>{ "After" }</h4><pre>{ second }</pre>
                } else {
                    <pre>{ &reduced.module }</pre>
                }
            </>
        },
    }
}
