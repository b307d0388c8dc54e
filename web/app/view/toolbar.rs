//! The bar at the top: what to open, what to do with it, and sharing it.

use super::menu::Menu;
use super::{Sender, course, drafts, file_button, operation, release, share, tasks};
use crate::state::State;
use clonescope::protocol::Side;
use yew::prelude::*;

pub fn toolbar(state: &State, send: &Sender) -> Html {
    html! {
        <header class="toolbar">
            <h1>{ "Clonescope" }</h1>
            { tasks::tasks(state, send) }
            <div class="group options">{ operation::operation(state, send) }</div>
            if state.follows_release() {
                <div class="group">{ release::release(state, send) }</div>
            }
            <div class="group end">
                <Menu id="lessons" label="Lessons">{ course::picker("lessons", state, send) }</Menu>
                { drafts::drafts(state, send) }
                { file_button("Open", "", send.open(Side::Input)) }
                { share::share(state, send) }
            </div>
        </header>
    }
}
