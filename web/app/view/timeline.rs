//! The Passes tab: the passes of a log, with a search and a filter.

use super::prose::message;
use super::rows::{list, row};
use super::{Select, Sender, count, search_box, tone_look};
use crate::bridge::window;
use crate::state::{Action, PassFilter, State, Timeline};
use clonescope::protocol::{LoggedPass, Operation, PassEffect, Tone};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

/// A longer list is cut to this many rows around the chosen pass.
const MOST_ROWS: usize = 300;
const FILTERS: [(PassFilter, &str); 3] =
    [(PassFilter::Changes, "Changes"), (PassFilter::Damage, "Damage only"), (PassFilter::All, "All passes")];

pub fn timeline(state: &State, send: &Sender) -> Html {
    let Some(chosen) = state.chosen_pass() else { return Html::default() };
    let Timeline { passes, ending, is_complete } = state.timeline();
    let go = |pass: u32| send.on(Action::Configure(state.with_operation(Operation::PassLog { pass })));
    let button = |label, pass: Option<u32>| html! { <button disabled={pass.is_none()} onclick={pass.map(go)}>{ label }</button> };
    let listed = state.listed_passes();
    let place = listed.partition_point(|&index| index < chosen);
    let start = place.saturating_sub(MOST_ROWS / 2).min(listed.len().saturating_sub(MOST_ROWS));
    let rows = listed[start..].iter().take(MOST_ROWS).map(|&index| {
        let pass = &passes[index as usize];
        let title = html! { <>{ format!("{}. ", index + 1) }<strong>{ &pass.name }</strong>{ " on " }<code>{ &pass.unit }</code></> };
        row(look(pass), index == chosen, title, message(&pass.summary), go(index))
    });
    let quiet = passes.iter().filter(|pass| pass.effect == PassEffect::None).count();
    let (search, filter) = &state.focus.pass_search;
    let (kept_search, filter) = (search.clone(), *filter);
    let options = FILTERS.map(|(_, name)| name.to_string()).to_vec();
    let filter_place = FILTERS.iter().position(|(listed, _)| *listed == filter).unwrap_or_default();
    html! {
        <>
            <div class="group stepper">
                { button("First to break it", state.first_damage()) }
                { button("Previous", chosen.checked_sub(1)) }
                { button("Next", Some(chosen + 1).filter(|&next| (next as usize) < passes.len())) }
                { search_box("Find a pass", "Pass, function or variable", search, send.with(move |search| Action::FindPass(search, filter))) }
                <Select label="Passes to list" {options} chosen={filter_place}
                    onchoose={send.with(move |index: usize| Action::FindPass(kept_search.clone(), FILTERS[index].0))} />
            </div>
            { list(rows, if passes.is_empty() { "" } else { "No pass matches." }) }
            if listed.len() > MOST_ROWS {
                <p class="hint">{ format!("These are the {MOST_ROWS} around the chosen pass, of {} that match.", count(listed.len())) }</p>
            }
            if let Some(ending) = ending { <p>{ message(ending) }</p> }
            <ScrollToCurrent row={((chosen as usize) < passes.len()).then_some(chosen)} />
            <p class="hint">
                { format!("{} of {} passes left debug info alone.", count(quiet), count(passes.len())) }
                if !is_complete { { " Reading on…" } }
            </p>
        </>
    }
}

fn look(pass: &LoggedPass) -> (&'static str, &'static str) {
    match pass.effect {
        PassEffect::Unknown => ("neutral", "?"),
        PassEffect::None if pass.follows_gap => ("neutral", "?"),
        PassEffect::Damaged if pass.tone != Tone::Bad => ("changed", "−"),
        _ => tone_look(pass.tone),
    }
}

#[derive(PartialEq, Properties)]
struct CurrentProps {
    row: Option<u32>,
}

/// Brings the panel's current row into sight whenever it becomes another.
#[component]
fn ScrollToCurrent(props: &CurrentProps) -> Html {
    use_effect_with(props.row, |_| {
        let row = window().document().and_then(|page| page.query_selector(".row[aria-current]").ok()?);
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        row.inspect(|row| row.scroll_into_view_with_scroll_into_view_options(&options));
    });
    Html::default()
}
