//! The options of a function's clone: its mode, its arguments, and what the caller does around it.

use super::menu::{Menu, switch};
use super::prose::message;
use super::{Select, input_of};
use clonescope::protocol::{Caller, Choices, Operation};
use yew::prelude::*;

/// The fields of [`Operation::CloneFunction`].
#[derive(Clone, Default)]
pub struct Call {
    pub function: Option<String>,
    pub mode: Option<String>,
    pub constants: Vec<(u32, String)>,
    pub caller: Caller,
}

impl From<Call> for Operation {
    fn from(Call { function, mode, constants, caller }: Call) -> Self {
        Operation::CloneFunction { function, mode, constants, caller }
    }
}

impl Call {
    /// Sets the operation to this call, as the event changes it.
    fn on<E: 'static>(
        &self,
        set: &Callback<Operation>,
        change: impl Fn(&mut Call, E) + 'static,
    ) -> Callback<E> {
        let call = self.clone();
        set.reform(move |event| {
            let mut call = call.clone();
            change(&mut call, event);
            call.into()
        })
    }
}

pub fn options(call: &Call, choices: &Choices, set: &Callback<Operation>) -> Html {
    let switched = call.constants.len()
        + call.caller.pins.len()
        + usize::from(call.caller.no_parent)
        + usize::from(call.caller.remap_named);
    let label = if switched == 0 { "Caller".into() } else { format!("Caller ({switched})") };
    html! {
        <>
            { mode(call, choices, set) }
            <Menu id="caller" {label}>
                { caller(call, choices, set) }
                if !choices.arguments.is_empty() {
                    <hr />
                    <p class="hint">{ "Type a constant to map an argument to it." }</p>
                    { for choices.arguments.iter().zip(0..).map(|(name, position)| argument(call, name, position, set)) }
                }
            </Menu>
        </>
    }
}

fn mode(call: &Call, choices: &Choices, set: &Callback<Operation>) -> Html {
    // A mode from another release stays listed, so the list never contradicts the verdict.
    let mut modes: Vec<_> = [None].into_iter().chain(choices.modes.iter().cloned().map(Some)).collect();
    if !modes.contains(&call.mode) {
        modes.push(call.mode.clone());
    }
    let options: Vec<_> = modes.iter().map(|mode| mode.clone().unwrap_or("CloneFunction".into())).collect();
    let chosen = modes.iter().position(|listed| *listed == call.mode).unwrap_or_default();
    let onchoose = call.on(set, move |call, index: usize| {
        // Not every mode can take these two.
        (call.mode, call.caller.no_parent, call.caller.remap_named) = (modes[index].clone(), false, false);
    });
    html! { <Select label="Mode" {options} {chosen} {onchoose} /> }
}

fn caller(call: &Call, choices: &Choices, set: &Callback<Operation>) -> Html {
    let Caller { no_parent, ref pins, remap_named } = call.caller;
    let pin = |&number: &u32| {
        let unpin = call.on(set, move |call, _| call.caller.pins.retain(|&other| other != number));
        switch(message(&format!("Pin `!{number}`")), Html::default(), true, unpin)
    };
    html! {
        <>
            if choices.no_parent || no_parent {
                { switch("No parent".into(), "The new function is added to the module only after the clone.".into(), no_parent, call.on(set, |call, is_on| call.caller.no_parent = is_on)) }
            }
            if choices.remap_named || remap_named {
                { switch("Remap named metadata".into(), message("The same `VMap` is then used on all named metadata."), remap_named, call.on(set, |call, is_on| call.caller.remap_named = is_on)) }
            }
            { for pins.iter().map(pin) }
            <p class="hint">{ message("To pin a node is to map it to itself in the `VMap` before the clone. Select its box in the graph, and press Pin.") }</p>
        </>
    }
}

fn argument(call: &Call, name: &str, position: u32, set: &Callback<Operation>) -> Html {
    let value = call
        .constants
        .iter()
        .find(|(at, _)| *at == position)
        .map(|(_, value)| value.clone())
        .unwrap_or_default();
    let oninput = call.on(set, move |call, event: InputEvent| {
        call.constants.retain(|(at, _)| *at != position);
        call.constants
            .extend(Some((position, input_of(&event).value())).filter(|(_, value)| !value.is_empty()));
    });
    html! { <label class="argument"><code>{ name }</code><input placeholder="kept" {value} {oninput} /></label> }
}
