//! The text of a lesson or a note. It only ever becomes text nodes, and links to web pages.

use super::Sender;
use super::prose::{inert, prose};
use crate::state::Action;
use crate::state::lesson::Place;
use clonescope::markdown::{Block, Inline};
use yew::prelude::*;

/// Without a sender, nothing in it selects a node or opens a lesson.
pub fn blocks(blocks: &[Block], send: Option<&Sender>) -> Html {
    let block = |block: &Block| match block {
        Block::Heading(inlines) => html! { <p><strong>{ words(inlines, send) }</strong></p> },
        Block::Paragraph(inlines) => html! { <p>{ words(inlines, send) }</p> },
        Block::List { is_numbered, items } => html! {
            <@{if *is_numbered { "ol" } else { "ul" }}>for item in items { <li>{ words(item, send) }</li> }</@>
        },
        Block::Code(code) => html! { <pre class="code words">{ code }</pre> },
    };
    blocks.iter().map(block).collect()
}

pub fn words(inlines: &[Inline], send: Option<&Sender>) -> Html {
    let inline = |inline: &Inline| match inline {
        Inline::Span(span) => {
            send.map_or_else(|| inert(span), |send| prose(std::slice::from_ref(span), send))
        }
        Inline::Emphasis(text) => html! { <em>{ text }</em> },
        Inline::Link { text, address } => html! {
            <a href={address.clone()} title={address.clone()} target="_blank" rel="noopener noreferrer">{ text }</a>
        },
        Inline::Lesson { text, slug } => match Place::start(slug).zip(send) {
            Some((place, send)) => {
                html! { <button class="invitation" onclick={send.on(Action::StartStep(place))}>{ text }</button> }
            }
            None => html! { { text } },
        },
    };
    inlines.iter().map(inline).collect()
}
