//! The engine's sentences as markup. Their text only ever becomes text nodes.

use super::Sender;
use crate::state::Action;
use crate::state::drawing::shorten;
use clonescope::protocol::{Span, Target};
use yew::prelude::*;

const LONGEST_NAME: usize = 48;

pub fn prose(spans: &[Span], send: &Sender) -> Html {
    let span = |span: &Span| match span {
        Span::Node { text, key } => {
            // Unlike a button, a span breaks across lines with the punctuation around it.
            let select = Action::Select(Some(Target::Node(key.clone())));
            let onclick = send.on(select.clone());
            let send = send.clone();
            let onkeydown = move |event: KeyboardEvent| {
                if matches!(event.key().as_str(), "Enter" | " ") {
                    event.prevent_default();
                    send.emit(select.clone());
                }
            };
            html! { <span class="reference" role="button" tabindex="0" {onclick} {onkeydown}>{ name(text) }</span> }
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
        Span::Code(text) => html! { <code>{ text }</code> },
        Span::Node { text, .. } => html! { <code>{ name(text) }</code> },
    }
}

/// A mangled name can fill several lines, so it is whole only in its tooltip.
fn name(text: &str) -> Html {
    let short = shorten(text, LONGEST_NAME);
    html! { <span title={(short != text).then(|| text.to_string())}>{ short }</span> }
}

/// A message with code between backticks.
pub fn message(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => html! { { part } },
        _ => html! { <code>{ part }</code> },
    };
    text.split('`').enumerate().map(part).collect()
}
