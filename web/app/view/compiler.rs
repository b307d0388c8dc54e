//! The offer to fetch the compiler, and the verdict while the page waits for clang.

use super::Sender;
use crate::state::{Action, Holdup, Setback, SourceAction, State, Supply};
use clonescope::protocol::Severity;
use yew::prelude::*;

const NOT_DEPLOYED: &str = "This site was deployed without the compiler.";
const FETCH_FAILED: &str = "The compiler could not be loaded.";

/// The strip at the foot of the Source pane, until the compiler is here.
pub fn offer(state: &State, send: &Sender) -> Option<Html> {
    let words = match state.compiler.supply {
        Supply::NotDeployed => NOT_DEPLOYED,
        Supply::Offered { has_failed: true } => FETCH_FAILED,
        Supply::Offered { has_failed: false } => "Edits need clang.",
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

/// What the verdict's bar says in place of the engine's word, which is about an older input.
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
        (None, _) if state.is_first_compile() => say("neutral", "Compiling…", "", Html::default()),
        (None, _) => None,
        (Some(Holdup::Supply), Supply::NotDeployed) => {
            let detail = "Compile the source yourself, and open its IR or bitcode here.";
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
        (Some(Holdup::Setback(Setback::Refused(first_line))), _) => {
            let error = state.compiler.last.iter().flat_map(|last| &last.messages).next();
            let detail = match error.filter(|message| message.severity == Severity::Error) {
                Some(error) => {
                    error.line.map(|line| format!("Line {line}: ")).unwrap_or_default() + &error.message
                }
                None => first_line.clone(),
            };
            say("bad", "The source does not compile.", &detail, Html::default())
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
