//! The tabs of the tasks.

use super::Sender;
use crate::state::{Action, State, Task};
use yew::prelude::*;

pub fn tasks(state: &State, send: &Sender) -> Html {
    let tab = |task: Task| {
        let is_chosen = task == state.task();
        let takes = if task == Task::Compare {
            "Takes this pass out of the log"
        } else {
            "Takes the module after this pass"
        };
        let title = (state.document.is_own_log() && !is_chosen).then_some(takes);
        html! {
            <button role="tab" aria-selected={is_chosen.to_string()} disabled={title.is_some() && state.is_dimmed()} {title} onclick={send.on(Action::Choose(task))}>
                { task.name() }
            </button>
        }
    };
    html! { <div class="tasks" role="tablist" aria-label="Task">{ for Task::ALL.map(tab) }</div> }
}
