//! The menu of drafts, where each can be opened, renamed or deleted.

use super::menu::Menu;
use super::{Sender, input_of};
use crate::state::lesson::Place;
use crate::state::{Action, DraftAction, State, Summary};
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MENU: &str = "drafts";

pub fn drafts(state: &State, send: &Sender) -> Html {
    let drafts = state.drafts();
    let send = send.with(Action::Drafts);
    let (count, ids) = (drafts.len(), drafts.iter().map(|draft| draft.id.clone()).collect::<Vec<_>>());
    html! {
        <Menu id={MENU} label="Drafts" onclick={send.reform(|_| DraftAction::List)}>
            if drafts.is_empty() {
                <p class="hint">{ "What you open or edit is kept here, in this browser alone." }</p>
            } else {
                <ul class="drafts">
                    for draft in drafts {
                        <Row key={draft.id.clone()} is_open={state.document.has_draft(&draft.id)} draft={draft.clone()} send={send.clone()} />
                    }
                </ul>
                <hr />
                <DeleteAll key={count} {count} ondelete={send.reform(move |_| DraftAction::Delete(ids.clone()))} />
            }
        </Menu>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    draft: Summary,
    is_open: bool,
    send: Callback<DraftAction>,
}

#[component]
fn Row(RowProps { draft, is_open, send }: &RowProps) -> Html {
    let (is_renaming, field) = (use_state(|| false), use_node_ref());
    use_effect_with((*is_renaming, field.clone()), |(_, field)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            _ = field.focus();
            field.select();
        }
    });
    let names = [draft.title.as_deref().unwrap_or_default(), &draft.name];
    let title = names.into_iter().find(|name| !name.is_empty()).unwrap_or("Untitled").to_string();
    let on = |action: DraftAction| send.reform(move |_| action.clone());
    if *is_renaming {
        let onblur = {
            let (id, send, is_renaming) = (draft.id.clone(), send.clone(), is_renaming.clone());
            move |event: FocusEvent| {
                send.emit(DraftAction::Rename(id.clone(), input_of(&event).value()));
                is_renaming.set(false);
            }
        };
        let old = title.clone();
        let onkeydown = move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                input_of(&event).set_value(&old);
            }
            if matches!(&*event.key(), "Enter" | "Escape") {
                event.prevent_default();
                _ = input_of(&event).blur();
            }
        };
        return html! { <li><input ref={field} aria-label="Name of the draft" ~defaultValue={title} {onblur} {onkeydown} /></li> };
    }
    html! {
        <li>
            <button class="item" aria-current={is_open.then_some("true")} popovertarget={MENU} popovertargetaction="hide"
                onclick={on(DraftAction::Open(draft.id.clone()))}>
                <span>{ &title }</span>
                <small>{ about(draft) }</small>
                <samp>{ &draft.first_line }</samp>
            </button>
            <button class="quiet" title={format!("Rename {title}")} onclick={move |_| is_renaming.set(true)}>{ "Rename" }</button>
            <button class="quiet" title={format!("Delete {title}")} onclick={on(DraftAction::Delete(vec![draft.id.clone()]))}>{ "Delete" }</button>
        </li>
    }
}

fn about(draft: &Summary) -> String {
    let date = (draft.saved > 0.0).then(|| {
        let style = [("dateStyle", "medium"), ("timeStyle", "short")];
        let style = js_sys::Object::from_entries(&crate::bridge::to_js(&style))
            .map_or(JsValue::UNDEFINED, JsValue::from);
        js_sys::Date::new(&draft.saved.into()).to_locale_string("default", &style).into()
    });
    let place = draft.lesson.as_deref().and_then(Place::from_fragment).and_then(Result::ok);
    let place = place.map(|place| format!("lesson {}, step {}", place.number(), place.step + 1));
    let parts = [date, place, draft.edited.then(|| "edited".into())];
    parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
}

#[derive(PartialEq, Properties)]
struct DeleteAllProps {
    count: usize,
    ondelete: Callback<MouseEvent>,
}

#[component]
fn DeleteAll(props: &DeleteAllProps) -> Html {
    let is_asking = use_state(|| false);
    let toggle = {
        let is_asking = is_asking.clone();
        move |_| is_asking.set(!*is_asking)
    };
    let question = match props.count {
        1 => "Delete the one draft from this browser for good?".into(),
        count => format!("Delete all {count} drafts from this browser for good?"),
    };
    // The button that asks becomes the one that declines, so a double click deletes nothing.
    html! {
        <div class="group delete-all">
            <button onclick={toggle}>{ if *is_asking { "Keep them" } else { "Delete all drafts" } }</button>
            if *is_asking {
                <span role="alert">{ question }</span>
                <button class="danger" onclick={&props.ondelete}>{ "Yes, delete" }</button>
            }
        </div>
    }
}
