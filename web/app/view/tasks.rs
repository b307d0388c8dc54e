//! The tabs of the tasks.

use super::Sender;
use crate::state::{Action, State, Task};
use yew::prelude::*;

pub fn tasks(state: &State, send: &Sender) -> Html {
    let tab = |task: Task| {
        let is_chosen = task == state.task();
        let is_barred = state.document.is_log() && !is_chosen;
        let title = is_barred.then_some("The input is a pass log. “Use as input” takes a module out of it.");
        html! {
            <button role="tab" aria-selected={is_chosen.to_string()} disabled={is_barred} {title} onclick={send.on(Action::Choose(task))}>
                { task.name() }
            </button>
        }
    };
    html! { <div class="tasks" role="tablist" aria-label="Task">{ for Task::ALL.map(tab) }</div> }
}
