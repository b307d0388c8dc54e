//! The table of variables, and the story of one of them.

use super::prose::prose;
use super::{Sender, count, search_box};
use crate::state::{Action, State, variable_key};
use clonescope::protocol::{Availability, Coverage, HistoryStep, LineRun, ValueState, VariableRow};
use clonescope::strings::base_name;
use std::collections::BTreeMap;
use yew::prelude::*;

/// The table of a log ends before the row that would bring its passes above this number.
const MOST_COLUMNS: usize = 120;

pub fn controls(state: &State, send: &Sender) -> Html {
    let share = |coverage: Coverage| {
        format!("{}%", (coverage.lines_with_value * 100).checked_div(coverage.lines).unwrap_or(0))
    };
    let summary = state.answers.variables.as_ref().filter(|table| !table.variables.is_empty()).map(|table| {
        let before = table.before.map(|before| format!(", and had at {}", share(before))).unwrap_or_default();
        format!("Variables have a value at {} of the lines in their scopes{before}.", share(table.after))
    });
    let placeholder = if state.document.is_log() { "Variable or pass" } else { "Name or function" };
    html! {
        <>
            <span class="about" title={summary.clone()}>{ summary }</span>
            { search_box("Find a variable", placeholder, &state.document.viewpoint.variable_search, send.with(Action::FindVariable)) }
        </>
    }
}

pub fn table(state: &State, send: &Sender) -> Html {
    let Some(table) = &state.answers.variables else {
        return html! { <p class="hint empty" /> };
    };
    if table.variables.is_empty() {
        return html! { <p class="hint empty">{ &table.verdict.headline }{ " " }{ prose(&table.verdict.detail, send) }</p> };
    }
    let (rows, passes) = passes_of(&table.variables);
    let headings: Html = match (passes.is_empty(), table.before) {
        (false, _) => passes.iter().map(|(&index, name)| pass_heading(state, index, name)).collect(),
        (true, Some(_)) => {
            html! { <><th scope="col">{ "In the input" }</th><th scope="col">{ "In the result" }</th></> }
        }
        (true, None) => html! { <th scope="col">{ "Lines with a value" }</th> },
    };
    let selected = state.selected_variable().map(variable_key);
    let row = |row: &VariableRow| {
        let key = variable_key(row);
        let pick = |pass| send.on(Action::PickVariable(key.clone(), pass));
        let cells: Html = match passes.is_empty() {
            false => history_cells(state, row, &passes, pick),
            true => table
                .before
                .map(|_| &row.before)
                .into_iter()
                .chain([&row.after])
                .map(|side| side_cell(side.as_ref(), pick(None)))
                .collect(),
        };
        html! {
            <tr aria-current={(selected.as_ref() == Some(&key)).then_some("true")}>
                <th scope="row">
                    <button class="quiet" title={whereabouts(row)} onclick={pick(None)}><code>{ &row.name }</code><small>{ whereabouts(row) }</small></button>
                </th>
                { cells }
            </tr>
        }
    };
    let unlisted = table.unlisted as usize + table.variables.len() - rows.len();
    html! {
        <div class="variables">
            <table aria-label="Variables">
                <thead><tr><th scope="col">{ "Variable" }</th>{ headings }</tr></thead>
                <tbody>{ for rows.iter().map(row) }</tbody>
            </table>
            if unlisted > 0 { <p class="hint">{ format!("{} more are not listed. Search, or pick a function.", count(unlisted)) }</p> }
        </div>
    }
}

/// The rows that fit, and the passes that changed any of them. The log's start has no index.
fn passes_of(rows: &[VariableRow]) -> (&[VariableRow], BTreeMap<Option<u32>, &str>) {
    let mut passes = BTreeMap::new();
    let fitting = rows.iter().take_while(|row| {
        let has_room = passes.len() < MOST_COLUMNS;
        passes.extend(row.history.iter().filter(|_| has_room).map(|step| (step.index, step.pass.as_str())));
        has_room
    });
    (&rows[..fitting.count()], passes)
}

fn pass_heading(state: &State, index: Option<u32>, name: &str) -> Html {
    let name = if index.is_some() { name.trim_end_matches("Pass") } else { "At the start" };
    let title = index.map(|index| format!("{}. {name}", index + 1));
    html! { <th scope="col" {title} aria-current={(index == state.chosen_pass()).then_some("true")}>{ name }</th> }
}

/// Each step's cell extends over the following passes, until the next step changes the variable.
fn history_cells(
    state: &State,
    row: &VariableRow,
    passes: &BTreeMap<Option<u32>, &str>,
    pick: impl Fn(Option<u32>) -> Callback<MouseEvent>,
) -> Html {
    let column =
        |step: Option<&HistoryStep>| step.map_or(passes.len(), |step| passes.range(..step.index).count());
    let unseen = column(row.history.first());
    let cells = row.history.iter().enumerate().map(|(place, step)| {
        let span = column(row.history.get(place + 1)) - column(Some(step));
        let class = classes!("value", state_class(step.availability.state));
        html! {
            <td colspan={span.to_string()}>
                <button {class} aria-pressed={(step.index == state.chosen_pass()).to_string()} onclick={pick(step.index)}>
                    <span>{ &step.availability.summary }</span>
                </button>
            </td>
        }
    });
    html! { <>if unseen > 0 { <td colspan={unseen.to_string()} /> }{ for cells }</> }
}

fn side_cell(side: Option<&Availability>, onclick: Callback<MouseEvent>) -> Html {
    let Some(side) = side else { return html! { <td class="hint">{ "no code" }</td> } };
    let lacking = lines_in(&side.lines, ValueState::None).filter(|_| side.state != ValueState::None);
    html! {
        <td>
            <button class={classes!("value", state_class(side.state))} {onclick}>
                <span>{ &side.summary }{ lacking.map(|lines| format!(" · none at {lines}")) }</span>
            </button>
        </td>
    }
}

/// What became of a variable, for the Why tab.
pub fn story(row: &VariableRow, send: &Sender) -> Html {
    let states = [
        (ValueState::All, "A value"),
        (ValueState::Part, "A value in part"),
        (ValueState::None, "No value"),
        (ValueState::Unassigned, "Not yet assigned"),
    ];
    let lines = row.after.as_ref().map_or(&[][..], |after| &after.lines);
    let steps = row.history.iter().filter(|step| !step.sentence.is_empty());
    html! {
        <article>
            <h3>{ "What became of " }<code>{ &row.name }</code>{ "?" }</h3>
            <p class="hint">{ whereabouts(row) }</p>
            if !row.history.is_empty() {
                <ol class="causes">for step in steps { <li>{ prose(&step.sentence, send) }</li> }</ol>
                <h4>{ "At the end of the log" }</h4>
            }
            <p>{ prose(&row.remark, send) }</p>
            <table>
                for (state, label) in states {
                    if let Some(lines) = lines_in(lines, state) { <tr><th scope="row">{ label }</th><td>{ lines }</td></tr> }
                }
            </table>
        </article>
    }
}

/// `square, mix.c:1, inlined in mix 4:13`.
fn whereabouts(row: &VariableRow) -> String {
    let file = base_name(&row.file);
    let calls = row
        .inlined_at
        .iter()
        .map(|call| format!(", inlined in {} {}:{}", call.function, call.line, call.column));
    format!("{}, {file}:{}{}", row.function, row.line, calls.collect::<String>())
}

/// `line 6` or `lines 6, 9–12`.
fn lines_in(runs: &[LineRun], state: ValueState) -> Option<String> {
    let runs: Vec<_> = runs.iter().filter(|run| run.state == state).collect();
    let spelled =
        runs.iter().map(
            |LineRun { first, last, .. }| {
                if first == last { first.to_string() } else { format!("{first}–{last}") }
            },
        );
    let noun = if runs.iter().map(|run| run.count).sum::<u32>() == 1 { "line" } else { "lines" };
    (!runs.is_empty()).then(|| format!("{noun} {}", spelled.collect::<Vec<_>>().join(", ")))
}

/// A loss is no error, so it is never red.
fn state_class(state: ValueState) -> &'static str {
    match state {
        ValueState::All => "good",
        ValueState::Part => "changed",
        ValueState::None => "removed",
        ValueState::Unassigned => "neutral",
    }
}
