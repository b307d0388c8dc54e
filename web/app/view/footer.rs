//! The bar at the bottom: how to get the same result from the command line, or from LLVM itself.

use super::menu::Menu;
use super::{Sender, copy_label};
use crate::state::{Action, Copyable, Export, State};
use yew::prelude::*;

pub fn footer(state: &State, send: &Sender) -> Html {
    if state.is_embedded() {
        let link = state.usable_link().map(String::from);
        return html! { <footer><span /><a href={link} target="_blank">{ "Open in Clonescope" }</a></footer> };
    }
    let copy = |what| send.on(Action::Export(Export::Copy(what)));
    html! {
        <footer>
            <span>{ "Runs in your browser. Nothing is uploaded. " }<a href="licences.txt" target="_blank">{ "Licences" }</a></span>
            if let Some(command) = state.command_line() {
                <button class="quiet command" title="Copy this command" onclick={copy(Copyable::Command)}>
                    { copy_label(state, Copyable::Command, &command) }
                </button>
            }
            if let Some(cpp) = state.cpp() {
                <Menu id="cpp" label="In C++" class="quiet">
                    <pre class="code">{ cpp }</pre>
                    <button onclick={copy(Copyable::Cpp)}>{ copy_label(state, Copyable::Cpp, "Copy the C++") }</button>
                </Menu>
            }
        </footer>
    }
}
