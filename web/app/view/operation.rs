//! The choice of what to clone, and the pickers of each operation.

use super::clone_function::{self, Call};
use super::menu::{Menu, Names, item, switch};
use super::{Select, Sender};
use crate::state::{Action, State};
use clonescope::protocol::{Choices, Operation, Settings};
use yew::prelude::*;

const NAMES: [&str; 3] = ["Clone module", "Clone function", "Clone block"];

pub fn operation(state: &State, send: &Sender) -> Html {
    let no_choices = Choices::default();
    let choices = state.answers.run.as_ref().map_or(&no_choices, |run| &run.choices);
    let settings = state.document.settings.clone();
    let set = send.with(move |operation| Action::Configure(Settings { operation, ..settings.clone() }));
    let (chosen, function, pickers) = match &state.document.settings.operation {
        Operation::CloneModule { only } => (0, None, definitions(only, choices, &set)),
        Operation::CloneFunction { function, mode, constants, caller } => {
            let call = Call {
                function: function.clone(),
                mode: mode.clone(),
                constants: constants.clone(),
                caller: caller.clone(),
            };
            (1, function.clone(), clone_function(&call, choices, &set))
        }
        Operation::CloneBlock { function, block } => {
            (2, function.clone(), clone_block(function, block, choices, &set))
        }
        Operation::Passes { passes, twice } => return pass_list(passes, *twice, choices, &set),
        Operation::Diagnose => return Html::default(),
        Operation::PassLog { .. } | Operation::StreamedPass { .. } => {
            return html! { <span class="hint">{ "Pass log" }</span> };
        }
        Operation::Compare => {
            return html! { <button title="Exchange the two texts" onclick={send.on(Action::Swap)}>{ "Swap" }</button> };
        }
    };
    let onchoose = set.reform(move |index| match (index, function.clone()) {
        (0, _) => Operation::default(),
        (1, function) => Call { function, ..Call::default() }.into(),
        (_, function) => Operation::CloneBlock { function, block: None },
    });
    html! {
        <>
            <Select label="Operation" options={NAMES.map(String::from).to_vec()} {chosen} {onchoose} />
            { pickers }
        </>
    }
}

/// CloneModule's filter. Ticking nothing clones everything.
fn definitions(only: &Option<Vec<String>>, choices: &Choices, set: &Callback<Operation>) -> Html {
    let label = match only.as_deref() {
        None => "All definitions".into(),
        Some([name]) => format!("Only @{name}"),
        Some(names) => format!("{} definitions", names.len()),
    };
    let all = item(
        "definitions",
        "All definitions",
        "Or tick those to clone; the others become declarations.",
        set.reform(|_| Operation::default()),
    );
    let (ticked, set) = (only.clone().unwrap_or_default(), set.clone());
    let row = Callback::from(move |name: String| {
        let only = Some(toggled(&ticked, &name)).filter(|names| !names.is_empty());
        let onswitch = set.reform(move |_| Operation::CloneModule { only: only.clone() });
        switch(
            html! { <code>{ format!("@{name}") }</code> },
            Html::default(),
            ticked.contains(&name),
            onswitch,
        )
    });
    html! { <Menu id="definitions" {label}>{ all }<Names names={symbols(choices)} {row} /></Menu> }
}

fn clone_function(call: &Call, choices: &Choices, set: &Callback<Operation>) -> Html {
    let mode = call.mode.clone();
    let set_function =
        set.reform(move |name| Call { function: Some(name), mode: mode.clone(), ..Call::default() }.into());
    html! { <>{ picker("functions", '@', &call.function, &symbols(choices), set_function) }{ clone_function::options(call, choices, set) }</> }
}

fn clone_block(
    function: &Option<String>,
    block: &Option<String>,
    choices: &Choices,
    set: &Callback<Operation>,
) -> Html {
    let set_function = set.reform(|name| Operation::CloneBlock { function: Some(name), block: None });
    let kept = function.clone();
    let set_block =
        set.reform(move |name| Operation::CloneBlock { function: kept.clone(), block: Some(name) });
    html! {
        <>
            { picker("functions", '@', function, &symbols(choices), set_function) }
            { picker("blocks", '%', block, &choices.blocks, set_block) }
        </>
    }
}

fn symbols(choices: &Choices) -> Vec<String> {
    choices.functions.iter().map(|function| function.symbol.clone()).collect()
}

/// A menu of names of which one is chosen, by default the first.
fn picker(
    id: &'static str,
    sigil: char,
    chosen: &Option<String>,
    names: &[String],
    set: Callback<String>,
) -> Html {
    let label = chosen.as_ref().or(names.first()).map_or(format!("No {id}"), |name| format!("{sigil}{name}"));
    let row = Callback::from(move |name: String| {
        item(id, &format!("{sigil}{name}"), "", set.reform(move |_| name.clone()))
    });
    html! { <Menu {id} {label} class="drop name"><Names names={names.to_vec()} {row} /></Menu> }
}

fn pass_list(passes: &[String], twice: bool, choices: &Choices, set: &Callback<Operation>) -> Html {
    let label = if passes.is_empty() { "No passes".into() } else { passes.join(", ") };
    let choose =
        |passes: Vec<String>, twice| set.reform(move |_| Operation::Passes { passes: passes.clone(), twice });
    html! {
        <Menu id="passes" {label} class="drop name">
            <p class="hint">{ "They run in the order that you tick them." }</p>
            for pass in &choices.passes {
                { switch(html! { <code>{ pass }</code> }, Html::default(), passes.contains(pass), choose(toggled(passes, pass), twice)) }
            }
            <hr />
            { switch("Run twice".into(), "On the module and on its clone, which must give the same output.".into(), twice, choose(passes.to_vec(), !twice)) }
        </Menu>
    }
}

/// The list without the name if it has it, or else with the name last.
fn toggled(names: &[String], name: &String) -> Vec<String> {
    let added = (!names.contains(name)).then_some(name);
    names.iter().filter(|&other| other != name).chain(added).cloned().collect()
}
