//! One mistake in a module: the evidence for it, how it comes about, and its cure.

use super::Sender;
use super::prose::prose;
use crate::state::Action;
use crate::state::lesson::Place;
use clonescope::protocol::{CauseNote, Diagnosis};
use yew::prelude::*;

pub fn diagnosis(diagnosis: &Diagnosis, send: &Sender) -> Html {
    let Diagnosis { title, evidence, causes, is_proved, llvm_says, repair, commands, .. } = diagnosis;
    let proved = causes.first().filter(|_| *is_proved);
    html! {
        <article class="diagnosis">
            <h3>{ prose(proved.map_or(title, |cause| &cause.title), send) }</h3>
            if !evidence.is_empty() {
                <h4>{ "Evidence" }</h4>
                <ol class="causes">for sentence in evidence { <li>{ prose(sentence, send) }</li> }</ol>
            }
            if let Some(cause) = proved {
                <h4>{ "Usual cause" }</h4>
                { cause_and_cure(cause, send) }
            } else if !causes.is_empty() {
                <h4>{ if causes.len() == 1 { "Possible cause" } else { "Possible causes" } }</h4>
                for cause in causes {
                    <details open={causes.len() == 1}>
                        <summary>{ prose(&cause.title, send) }</summary>
                        { cause_and_cure(cause, send) }
                    </details>
                }
            }
            if !commands.is_empty() {
                <h4>{ "Getting the module out" }</h4>
                for (when, command) in commands { <p>{ prose(when, send) }</p><pre class="code words">{ command }</pre> }
            }
            if !llvm_says.is_empty() {
                <h4>{ "LLVM’s verifier says" }</h4>
                for message in llvm_says { <p><code>{ message }</code></p> }
            }
            if !repair.is_empty() {
                <h4>{ "The repair" }</h4>
                <p>{ prose(repair, send) }</p>
            }
        </article>
    }
}

fn cause_and_cure(cause: &CauseNote, send: &Sender) -> Html {
    html! {
        <>
            <p>{ prose(&cause.usually, send) }</p>
            for cure in &cause.cures {
                <h4>{ "Cure, in your code" }<span class="releases">{ &cure.releases }</span></h4>
                <pre class="code" tabindex="0">{ &cure.code }</pre>
            }
            if let Some(place) = Place::of_cause(&cause.name) {
                <p><button class="invitation" onclick={send.on(Action::StartStep(place))}>{ format!("Lesson: {}", place.entry.title) }</button></p>
            }
        </>
    }
}
