//! The function picker. Where one function is cloned it chooses that, and otherwise it narrows the view.

use super::Sender;
use super::menu::{Menu, Name, Names, item};
use crate::state::{Action, State};
use clonescope::protocol::{FunctionChoice, Run, Side};
use clonescope::strings::base_name;
use std::rc::Rc;
use yew::prelude::*;

const MENU: &str = "functions";

pub fn picker(state: &State, send: &Sender) -> Option<Html> {
    let (functions, is_cloned) = (state.answers.functions(), state.clones_one_function());
    let picked = state.picked_function();
    if functions.is_empty() && picked.is_none() {
        return None;
    }
    let label = picked.map_or("All functions", |symbol| name_of(functions, symbol)).to_string();
    let choose = |symbol| send.on(Action::PickFunction(symbol));
    let all = (!is_cloned && !state.must_follow_function()).then(|| {
        item(
            MENU,
            "All functions",
            "Or pick one to narrow the texts, the graph and the findings to it.",
            choose(None),
        )
    });
    let send = send.clone();
    let row = Callback::from(move |name: Name| {
        item(MENU, &name.label, &name.about, send.on(Action::PickFunction(Some(name.key))))
    });
    Some(html! {
        <Menu id={MENU} {label} title="Function" class={if picked.is_some() { "drop name" } else { "drop" }}>
            if state.must_follow_function() {
                <p class="hint">{ "This module is large, so the log follows one function." }</p>
            }
            { all }<FunctionNames run={state.answers.run.clone()} only_of_input={is_cloned} {row} />
        </Menu>
    })
}

pub fn name_of<'a>(functions: &'a [FunctionChoice], symbol: &'a str) -> &'a str {
    functions.iter().find(|function| function.symbol == symbol).map_or(symbol, |function| &function.name)
}

#[derive(PartialEq, Properties)]
pub struct FunctionNamesProps {
    pub run: Option<Rc<Run>>,
    pub only_of_input: bool,
    pub row: Callback<Name, Html>,
}

/// The run's functions, the user's own first. It is a component, so that a closed menu does not list them.
#[component]
pub fn FunctionNames(FunctionNamesProps { run, only_of_input, row }: &FunctionNamesProps) -> Html {
    let functions = run.iter().flat_map(|run| &run.choices.functions);
    let is_new = |function: &FunctionChoice| {
        function.lines[Side::Input as usize].is_none() && function.lines[Side::Result as usize].is_some()
    };
    let mut listed: Vec<_> = functions.filter(|function| !only_of_input || !is_new(function)).collect();
    listed.sort_by_key(|function| !function.is_own);
    let name = |function: &FunctionChoice| {
        let place = function.source.as_ref().map(|(file, line)| format!("{}:{line}", base_name(file)));
        Name { key: function.symbol.clone(), label: function.name.clone(), about: place.unwrap_or_default() }
    };
    html! { <Names names={Vec::from_iter(listed.into_iter().map(name))} {row} /> }
}
