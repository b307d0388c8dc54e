//! The panel beside the graph: its tabs, and the lists that they hold.

use super::panel::{Card, Part};
use super::prose::{inert, message, prose};
use super::reduce::{reduce, reduce_button};
use super::rows::{list, row};
use super::timeline::timeline;
use super::verdict::remedy_button;
use super::why::why;
use super::{Sender, count, is_red, tone_look};
use crate::state::{Action, Panel, State, Tab, status_name};
use clonescope::protocol::*;
use yew::prelude::*;

pub fn side(state: &State, send: &Sender) -> Part {
    let open = Some(state.document.viewpoint.tab).filter(|&tab| state.has_tab(tab)).unwrap_or_default();
    let tab = |tab: Tab| {
        html! {
            <button role="tab" aria-selected={(tab == open).to_string()} onclick={send.on(Action::Show(tab))}>
                { tab.name() }
                if let Some((tone, text)) = badge(state, tab) {
                    { " " }<span class={classes!("badge", tone_look(tone).0)}>{ text }</span>
                }
            </button>
        }
    };
    let content = match open {
        Tab::Why => why(state, send),
        Tab::Findings => findings(state, send),
        Tab::Check => check(state, send),
        Tab::Map => value_map(state, send),
        Tab::Test => test(state, send),
        Tab::Passes => timeline(state, send),
        Tab::Reduce => reduce(state, send),
    };
    let heading = html! {
        <div role="tablist" aria-label="Details">{ for Tab::ALL.into_iter().filter(|&tab| state.has_tab(tab)).map(tab) }</div>
    };
    // A new element starts at its top, as each new node's story should.
    let selection = state.answers.selection.as_ref().filter(|_| open == Tab::Why);
    let key = format!(
        "{} {:?}",
        open.name(),
        (selection.map(|selection| (&selection.key, selection.finding)), &state.document.viewpoint.variable)
    );
    let class = classes!("panel", (!matches!(open, Tab::Check | Tab::Test)).then_some("of-outcome"));
    let body =
        html! { <div {key} {class} role="tabpanel" aria-label={open.name()} tabindex="0">{ content }</div> };
    let class = classes!("side", (state.is_dimmed() && !state.has_only_diagnoses()).then_some("dimmed"));
    Card::new(Panel::Details, "Details", class, heading, body).show(state, send)
}

fn badge(state: &State, tab: Tab) -> Option<(Tone, String)> {
    let tally = |total: usize, bad: bool| {
        (total > 0).then(|| (if bad { Tone::Bad } else { Tone::Neutral }, count(total)))
    };
    match tab {
        Tab::Findings => tally(state.findings().len(), state.findings().iter().any(is_red)),
        Tab::Check => tally(
            state.answers.diagnostics().len(),
            state.answers.diagnostics().iter().any(|d| d.severity == Severity::Error),
        ),
        Tab::Test => {
            let runs = state.answers.test.iter().flat_map(|test| &test.runs);
            let worst = runs.map(|run| status_tone(run.command.status)).max()?;
            Some((worst, tone_look(worst).1.into()))
        }
        Tab::Why | Tab::Map | Tab::Passes | Tab::Reduce => None,
    }
}

fn status_tone(status: TestStatus) -> Tone {
    match status {
        TestStatus::Passed => Tone::Good,
        TestStatus::Failed => Tone::Bad,
        TestStatus::Unsupported | TestStatus::Skipped => Tone::Neutral,
    }
}

fn findings(state: &State, send: &Sender) -> Html {
    let selected = state.answers.selection.as_ref().and_then(|selection| selection.finding);
    let rows = state.findings().iter().zip(0..).map(|(finding, index)| {
        let remedy = state.answers.survey.remedies.get(index as usize);
        let about = match remedy {
            _ if finding.inherited => "The input already had this.".into(),
            _ if finding.gravity == Gravity::Loss => "A correct optimisation may give this up.".into(),
            Some(Remedy::Fixes(names)) => format!("Removed by `{}`.", names.join("` and `")),
            Some(Remedy::Release(llvm)) => format!("Gone in LLVM {llvm}."),
            Some(Remedy::None) => "No fix removes this.".into(),
            None => String::new(),
        };
        let tone = if is_red(finding) { Tone::Bad } else { Tone::Neutral };
        let select = send.on(Action::Select(Some(Target::Finding(index))));
        html! {
            <>
                { row(tone_look(tone), selected == Some(index), finding.title.iter().map(inert).collect(), message(&about), select) }
                <div class="group">
                    { remedy.and_then(|remedy| remedy_button(state, remedy, send)) }
                    { reduce_button(state, index, send) }
                </div>
            </>
        }
    });
    let unlisted = state.answers.outcome.as_ref().map_or(0, |outcome| outcome.unlisted_findings);
    html! {
        <>
            { list(rows, "No findings.") }
            if unlisted > 0 { <p class="hint">{ format!("{} more are not listed. The command line lists all.", count(unlisted)) }</p> }
        </>
    }
}

fn check(state: &State, send: &Sender) -> Html {
    let rows = state.answers.diagnostics().iter().map(|diagnostic| {
        let (tone, severity) = match diagnostic.severity {
            Severity::Error => (Tone::Bad, "Error"),
            Severity::Warning => (Tone::Neutral, "Warning"),
            Severity::Note => (Tone::Neutral, "Note"),
        };
        let text = if diagnostic.side == Side::Result { " of the second text" } else { "" };
        let help = diagnostic.help.as_deref().unwrap_or_default();
        let about = message(&format!("{severity} on line {}{text}. {help}", diagnostic.line));
        row(
            tone_look(tone),
            false,
            message(&diagnostic.message),
            about,
            send.on(Action::Goto(diagnostic.side, diagnostic.line)),
        )
    });
    list(rows, "The verifier has nothing to say about your text.")
}

fn value_map(state: &State, send: &Sender) -> Html {
    let Some(replay) = &state.answers.replay else { return Html::default() };
    let older = replay.map_size as usize - replay.map.len();
    html! {
        <>
            <h3>{ &replay.phase }</h3>
            <p class="step">{ prose(&replay.sentence, send) }</p>
            if replay.map.is_empty() {
                <p class="hint">{ "The map is empty." }</p>
            } else {
                <table>
                    <thead><tr><th>{ "Node" }</th><th>{ "Maps to" }</th><th>{ "How" }</th></tr></thead>
                    <tbody>
                        for entry in replay.map.iter().rev() {
                            <tr><td>{ prose(&entry.from, send) }</td><td>{ prose(&entry.to, send) }</td><td>{ &entry.how }</td></tr>
                        }
                    </tbody>
                </table>
            }
            if older > 0 { <p class="hint">{ format!("{} older entries", count(older)) }</p> }
        </>
    }
}

fn test(state: &State, send: &Sender) -> Html {
    let runs = state.answers.test.iter().flat_map(|test| &test.runs);
    let rows = runs.flat_map(|run| {
        [(&run.command, false)].into_iter().chain(run.checks.iter().map(|check| (check, true)))
    });
    let rows = rows.map(|(line, is_check)| {
        let about = html! {
            <>
                { format!("Line {}: {}", line.line, status_name(line.status)) }
                if is_check && line.status == TestStatus::Passed {
                    <samp>{ &line.message }</samp>
                } else {
                    <span class="reason">{ message(&line.message) }</span>
                }
            </>
        };
        let title = html! { <samp>{ &line.text }</samp> };
        row(
            tone_look(status_tone(line.status)),
            false,
            title,
            about,
            send.on(Action::Goto(Side::Input, line.line)),
        )
    });
    list(rows, "Running…")
}
