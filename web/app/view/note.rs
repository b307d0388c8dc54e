//! The note that a view may carry.

use super::Sender;
use super::markdown::blocks;
use crate::state::{Action, State};
use clonescope::markdown;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

pub fn note(state: &State, send: &Sender) -> Option<Html> {
    let (text, is_editing) = (&state.document.note, state.focus.is_editing_note);
    (is_editing || !text.is_empty()).then(|| html! {
        <div class="card remark">
            if is_editing { <Field text={text.clone()} send={send.clone()} /> }
            <div role="note" class="text" tabindex="0">{ blocks(&markdown::blocks(text), Some(send)) }</div>
            if !state.is_embedded() {
                <button class="quiet" onclick={send.on(Action::EditNote(!is_editing))}>{ if is_editing { "Done" } else { "Edit the note" } }</button>
            }
        </div>
    })
}

#[derive(PartialEq, Properties)]
struct FieldProps {
    text: String,
    send: Sender,
}

#[component]
fn Field(FieldProps { text, send }: &FieldProps) -> Html {
    let field = use_node_ref();
    use_effect_with(field.clone(), |field| _ = field.cast::<HtmlElement>().map(|field| field.focus()));
    let oninput = send.with(|event: InputEvent| {
        Action::WriteNote(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let placeholder = "Say what to look at, in Markdown. Code such as `!4` selects that node of the input.";
    html! { <textarea ref={field} aria-label="Note" rows="3" {placeholder} value={text.clone()} {oninput} /> }
}
