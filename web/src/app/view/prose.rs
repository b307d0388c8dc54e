//! The engine's sentences as markup. Their text only ever becomes text nodes.

use super::Sender;
use crate::state::Action;
use clonescope::protocol::{Span, Target};
use yew::prelude::*;

pub fn prose(spans: &[Span], send: &Sender) -> Html {
    let span = |span: &Span| match span {
        Span::Node { text, key } => {
            let select = Action::Select(Some(Target::Node(key.clone())));
            html! { <button class="reference" onclick={send.on(select)}>{ text }</button> }
        }
        _ => inert(span),
    };
    spans.iter().map(span).collect()
}

/// A span that cannot be clicked, for use inside a button.
pub fn inert(span: &Span) -> Html {
    match span {
        Span::Text(text) => html! { { text } },
        Span::Strong(text) => html! { <strong>{ text }</strong> },
        Span::Code(text) | Span::Node { text, .. } => html! { <code>{ text }</code> },
    }
}

/// A message with code between backticks.
pub fn message(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => html! { { part } },
        _ => html! { <code>{ part }</code> },
    };
    text.split('`').enumerate().map(part).collect()
}
