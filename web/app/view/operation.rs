//! The choice of what to clone, and the pickers of each operation.

use super::clone_function::{self, Call};
use super::functions::{self, FunctionNames};
use super::menu::{Menu, Name, Names, item, switch, toggled};
use super::others::others;
use super::{Select, Sender};
use crate::state::{Action, LEVELS, State, Task};
use clonescope::protocol::{Choices, Operation, Settings};
use yew::prelude::*;

const NAMES: [&str; 3] = ["Clone module", "Clone function", "Clone block"];

pub fn operation(state: &State, send: &Sender) -> Html {
    let no_choices = Choices::default();
    let choices = state.answers.run.as_ref().map_or(&no_choices, |run| &run.choices);
    let settings = state.document.settings.clone();
    let set = send.with(move |operation| Action::Configure(Settings { operation, ..settings.clone() }));
    let (clone, options) = match state.settings().operation.clone() {
        Operation::CloneModule { only } => (Some(0), definitions(state, &only, &set)),
        Operation::CloneFunction { function, mode, constants, caller } => {
            (Some(1), clone_function::options(&Call { function, mode, constants, caller }, choices, &set))
        }
        Operation::CloneBlock { function, block } => (Some(2), blocks(function, block, choices, &set)),
        Operation::Passes { passes, twice } => (None, pass_list(&passes, twice, choices, &set)),
        Operation::Diagnose => (None, others(state, send).unwrap_or_default()),
        Operation::PassLog { .. } | Operation::StreamedPass { .. } => (None, Html::default()),
        Operation::Compare => (
            None,
            html! { <button title="Exchange the two texts" onclick={send.on(Action::Swap)}>{ "Swap" }</button> },
        ),
    };
    html! { <>{ clone.map(|chosen| clones(state, chosen, send)) }{ pipelines(state, send) }{ functions::picker(state, send) }{ options }</> }
}

/// What Optimise runs: one of clang's pipelines, or our own passes.
fn pipelines(state: &State, send: &Sender) -> Option<Html> {
    let options: Vec<_> = LEVELS
        .iter()
        .map(|level| format!("Clang {}", level.flag()))
        .chain(["Single passes".into()])
        .collect();
    let chosen =
        LEVELS.iter().position(|&level| state.document.pipeline == Some(level)).unwrap_or(LEVELS.len());
    let onchoose = send.with(|index: usize| Action::RunPipeline(LEVELS.get(index).copied()));
    (state.task() == Task::Optimise && !state.document.is_own_log())
        .then(|| html! { <Select label="Pipeline" {options} {chosen} {onchoose} /> })
}

/// The choice of what to clone.
fn clones(state: &State, chosen: usize, send: &Sender) -> Html {
    let function = state.likeliest_function();
    let operations = [
        Operation::default(),
        Call { function: function.clone(), ..Call::default() }.into(),
        Operation::CloneBlock { function, block: None },
    ];
    let settings = operations.map(|operation| state.with_operation(operation));
    let onchoose = send.with(move |index: usize| Action::Configure(settings[index].clone()));
    html! { <Select label="Operation" options={NAMES.map(String::from).to_vec()} {chosen} {onchoose} /> }
}

/// CloneModule's filter. Ticking nothing clones everything.
fn definitions(state: &State, only: &Option<Vec<String>>, set: &Callback<Operation>) -> Html {
    let label = match only.as_deref() {
        None => "Definitions".into(),
        Some([symbol]) => format!("Only {}", functions::name_of(state.answers.functions(), symbol)),
        Some(names) => format!("{} definitions", names.len()),
    };
    let about = "Or tick those to clone; the others become declarations.";
    let all = item("definitions", "All definitions", about, set.reform(|_| Operation::default()));
    let (ticked, set) = (only.clone().unwrap_or_default(), set.clone());
    let row = Callback::from(move |name: Name| {
        let only = Some(toggled(&ticked, &name.key)).filter(|names| !names.is_empty());
        let onswitch = set.reform(move |_| Operation::CloneModule { only: only.clone() });
        switch(html! { <code>{ name.label }</code> }, name.about.into(), ticked.contains(&name.key), onswitch)
    });
    let run = state.answers.run.clone();
    html! { <Menu id="definitions" {label}>{ all }<FunctionNames {run} only_of_input=true {row} /></Menu> }
}

/// The block to clone, by default the first.
fn blocks(
    function: Option<String>,
    block: Option<String>,
    choices: &Choices,
    set: &Callback<Operation>,
) -> Html {
    let label =
        block.as_ref().or(choices.blocks.first()).map_or("No blocks".into(), |name| format!("%{name}"));
    let set = set.reform(move |name| Operation::CloneBlock { function: function.clone(), block: Some(name) });
    let row = Callback::from(move |Name { key, label, .. }| {
        item("blocks", &label, "", set.reform(move |_| key.clone()))
    });
    html! { <Menu id="blocks" {label} title="Block" class="drop name"><Names names={Name::plain(&choices.blocks, "%")} {row} /></Menu> }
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
