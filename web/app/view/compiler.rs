//! The offer to fetch the compiler, and the verdict while the page waits for clang.

use super::{Sender, count};
use crate::state::{Action, Holdup, Setback, SourceAction, State, Supply, Task};
use clonescope::limits::PIPELINE_LOG_BYTES;
use yew::prelude::*;

const NOT_DEPLOYED: &str = "This site was deployed without the compiler.";
const FETCH_FAILED: &str = "The compiler could not be loaded.";

/// The strip at the foot of the Source pane, until the compiler is here.
pub fn offer(state: &State, send: &Sender) -> Option<Html> {
    let words = match state.compiler.supply {
        Supply::NotDeployed => NOT_DEPLOYED,
        Supply::Offered { has_failed: true } => FETCH_FAILED,
        Supply::Offered { has_failed: false } => "To edit:",
        Supply::Fetching(_) => "",
        _ => return None,
    };
    Some(html! {
        <div class="source-note">
            if !words.is_empty() { <span>{ words }</span> }
            { fetching(state, send) }
        </div>
    })
}

/// The button that fetches the compiler, or the progress of that.
fn fetching(state: &State, send: &Sender) -> Html {
    let total = state.compiler_bytes();
    let megabytes = |bytes: u32| (bytes + 500_000) / 1_000_000;
    let on = |action| send.on(Action::Source(action));
    match state.compiler.supply {
        Supply::Offered { .. } => html! {
            <button class="primary" onclick={on(SourceAction::FetchCompiler)}>
                { format!("Fetch the compiler ({} MB)", megabytes(total)) }
            </button>
        },
        Supply::Fetching(bytes) => html! {
            <div class="fetching">
                <progress aria-label="Fetching the compiler" max={total.to_string()} value={bytes.to_string()} />
                <small>{ format!("{} of {} MB", megabytes(bytes), megabytes(total)) }</small>
                <button onclick={on(SourceAction::CancelFetch)}>{ "Cancel" }</button>
            </div>
        },
        _ => Html::default(),
    }
}

/// What the verdict bar shows while the engine's verdict is about an older input.
pub struct Interim {
    pub tone: &'static str,
    pub headline: String,
    pub detail: String,
    pub next_step: Html,
}

pub fn interim(state: &State, send: &Sender) -> Option<Interim> {
    let say = |tone, headline: &str, detail: &str, next_step| {
        Some(Interim { tone, headline: headline.into(), detail: detail.into(), next_step })
    };
    let again = || html! { <button onclick={send.on(Action::Retry)}>{ "Run again" }</button> };
    match (state.holdup(), state.compiler.supply) {
        (None, _) if state.is_logging() || state.is_first_compile() && state.document.pipeline.is_some() => {
            say("neutral", "Optimising…", "", Html::default())
        }
        (None, _) if state.is_first_compile() => say("neutral", "Compiling…", "", Html::default()),
        (None, _) => None,
        (Some(Holdup::Supply), Supply::NotDeployed) => {
            let detail = "Run clang yourself, and open its IR, bitcode or log here.";
            say("neutral", NOT_DEPLOYED, detail, Html::default())
        }
        (Some(Holdup::Supply), Supply::Offered { has_failed: true }) => {
            let detail = "Check the connection, and that the browser has memory to spare.";
            say("bad", FETCH_FAILED, detail, fetching(state, send))
        }
        (Some(Holdup::Supply), _) => {
            let detail = "It is fetched once from this site, runs in your browser, and then works offline.";
            say("neutral", "This needs clang.", detail, fetching(state, send))
        }
        (Some(Holdup::Setback(Setback::Refused(error))), _) => {
            let is_module = state.compiler.failed.as_ref().is_some_and(|(job, _)| job.is_on_module());
            let headline =
                if is_module { "Clang 22 refuses the input." } else { "The source does not compile." };
            say("bad", headline, error, Html::default())
        }
        (Some(Holdup::Setback(Setback::DroppedDebugInfo)), _) => {
            let diagnose = html! { <button onclick={send.on(Action::Choose(Task::Diagnose))}>{ "Diagnose the input" }</button> };
            say(
                "bad",
                "Clang 22 drops the input’s debug info.",
                "It is invalid, or lacks a valid “Debug Info Version”.",
                diagnose,
            )
        }
        (Some(Holdup::Setback(Setback::LogTooLong)), _) => {
            let detail = format!(
                "It passed {} MiB. Try a smaller module, or the command below.",
                count(PIPELINE_LOG_BYTES >> 20)
            );
            say("bad", "The log is too long for the page.", &detail, Html::default())
        }
        (Some(Holdup::Setback(Setback::NoModule)), _) => say(
            "bad",
            "Clang printed no IR.",
            "One of the further flags has it do something else.",
            Html::default(),
        ),
        (Some(Holdup::Setback(Setback::Crashed(reason))), _) => {
            say("bad", "Clang crashed.", &format!("Your text is safe. The browser says: {reason}."), again())
        }
        (Some(Holdup::Setback(Setback::Cancelled)), _) => {
            say("neutral", "Cancelled.", "Clang runs again at your next change.", again())
        }
    }
}
