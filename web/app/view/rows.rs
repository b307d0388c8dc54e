//! The lists of the side panel.

use yew::prelude::*;

/// A line of a list, which does something when clicked.
pub fn row(
    (tone, sign): (&'static str, &str),
    current: bool,
    title: Html,
    about: Html,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <button class="row" aria-current={current.then_some("true")} {onclick}>
            <span class={classes!("sign", tone)} aria-hidden="true">{ sign }</span>
            <span>{ title }</span>
            <small>{ about }</small>
        </button>
    }
}

pub fn list(rows: impl Iterator<Item = Html>, if_empty: &str) -> Html {
    let rows: Vec<_> = rows.map(|row| html! { <li>{ row }</li> }).collect();
    match rows.is_empty() {
        true => html! { <p class="hint">{ if_empty }</p> },
        false => html! { <ul class="rows">{ for rows }</ul> },
    }
}
