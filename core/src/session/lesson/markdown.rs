//! The part of Markdown that lessons use: paragraphs, lists, fenced code and links to lessons.

use super::{Block, key_of};
use crate::protocol::{Prose, Span, marked_up};

pub(crate) fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (position, stretch) in text.split("```").enumerate() {
        if position % 2 == 1 {
            let (_language, code) = stretch.split_once('\n').unwrap_or_default();
            blocks.push(Block::Code(code.trim_end().into()));
        } else {
            blocks.extend(stretch.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(block));
        }
    }
    blocks
}

fn block(text: &str) -> Block {
    if let Some(items) = text.strip_prefix("- ") {
        return Block::List(items.split("\n- ").map(inline).collect());
    }
    let link = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(".md)")?.split_once("]("));
    match link {
        Some((text, slug)) => Block::Lesson { slug: slug.into(), text: text.into() },
        None => Block::Paragraph(inline(text)),
    }
}

/// Code that names a node, such as `!4`, becomes a reference to it.
pub(crate) fn inline(text: &str) -> Prose {
    let refer = |span| match span {
        Span::Code(text) => match key_of(&text) {
            Some(key) => Span::Node { text, key },
            None => Span::Code(text),
        },
        span => span,
    };
    marked_up(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_iter().map(refer).collect()
}
