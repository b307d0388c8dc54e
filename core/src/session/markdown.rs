//! The Markdown of lessons and notes, as plain data. It may come from anyone, so it is restricted: HTML is
//! shown as it was typed, an image as its description, and a link leads only to a web page.

use crate::protocol::{NodeKey, Span};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use std::mem::take;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(Vec<Inline>),
    Paragraph(Vec<Inline>),
    /// The items of a list within it are items of its own.
    List {
        is_numbered: bool,
        items: Vec<Vec<Inline>>,
    },
    Code(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Span(Span),
    Emphasis(String),
    Link { text: String, address: String },
    Lesson { text: String, slug: String },
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    Parser::new(markdown).for_each(|event| reader.read(event));
    reader.blocks
}

/// One line of Markdown.
pub(crate) fn inline(markdown: &str) -> Vec<Inline> {
    match blocks(markdown).pop() {
        Some(Block::Paragraph(words)) => words,
        _ => vec![Inline::Span(Span::Text(markdown.into()))],
    }
}

/// The key of `!4` or `@area` in the input; nothing for other text.
pub(crate) fn key_of(name: &str) -> Option<NodeKey> {
    match name.split_at_checked(1)? {
        ("!", number) => number.parse::<u32>().ok().map(|number| format!("in:{number}")),
        ("@", global) if !global.is_empty() && !global.contains([' ', '(']) => Some(name.into()),
        _ => None,
    }
}

#[derive(Default)]
struct Reader<'a> {
    blocks: Vec<Block>,
    /// Those of the block or the item that is being read.
    words: Vec<Inline>,
    /// The stress or the link that the text is in. The innermost comes last.
    styles: Vec<Tag<'a>>,
    list_depth: usize,
    code: Option<String>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, event: Event<'a>) {
        match event {
            Event::Start(style @ (Tag::Strong | Tag::Emphasis | Tag::Link { .. })) => self.styles.push(style),
            Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link) => _ = self.styles.pop(),
            Event::Start(Tag::List(first)) => {
                self.end_words(Block::Paragraph);
                if self.list_depth == 0 {
                    self.blocks.push(Block::List { is_numbered: first.is_some(), items: Vec::new() });
                }
                self.list_depth += 1;
            }
            Event::End(TagEnd::List(_)) => self.list_depth -= 1,
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => self.code = Some(String::new()),
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                let code = self.code.take().unwrap_or_default().trim_end().into();
                match self.list_depth {
                    0 => self.blocks.push(Block::Code(code)),
                    _ => self.words.push(Inline::Span(Span::Code(code))),
                }
            }
            Event::End(TagEnd::Paragraph) if self.list_depth > 0 => self.write(" "),
            Event::End(TagEnd::Paragraph | TagEnd::Item) => self.end_words(Block::Paragraph),
            Event::End(TagEnd::Heading(_)) => self.end_words(Block::Heading),
            Event::Code(code) if self.link().is_none() => {
                let text = code.into_string();
                self.words.push(Inline::Span(match key_of(&text) {
                    Some(key) => Span::Node { text, key },
                    None => Span::Code(text),
                }));
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.write(&text)
            }
            Event::SoftBreak | Event::HardBreak => self.write(" "),
            _ => {}
        }
    }

    fn link(&self) -> Option<&str> {
        self.styles.iter().rev().take(2).find_map(|style| match style {
            Tag::Link { dest_url, .. } => Some(dest_url.as_ref()),
            _ => None,
        })
    }

    fn write(&mut self, text: &str) {
        if let Some(code) = &mut self.code {
            return code.push_str(text);
        }
        let (text, address) = (text.to_string(), self.link().unwrap_or_default());
        let slug = address.strip_suffix(".md").or(address.strip_prefix("#lesson/"));
        let is_web_page = ["https://", "http://"].iter().any(|scheme| address.starts_with(scheme));
        self.words.push(match (slug, self.styles.last()) {
            _ if is_web_page => Inline::Link { text, address: address.into() },
            (Some(slug), _) => Inline::Lesson { text, slug: slug.into() },
            (_, Some(Tag::Strong)) => Inline::Span(Span::Strong(text)),
            (_, Some(Tag::Emphasis)) => Inline::Emphasis(text),
            _ => Inline::Span(Span::Text(text)),
        });
    }

    fn end_words(&mut self, block: fn(Vec<Inline>) -> Block) {
        match self.blocks.last_mut() {
            _ if self.words.is_empty() => {}
            Some(Block::List { items, .. }) if self.list_depth > 0 => items.push(take(&mut self.words)),
            _ => self.blocks.push(block(take(&mut self.words))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str) -> Inline {
        Inline::Span(Span::Text(text.into()))
    }

    #[test]
    fn only_a_web_page_is_linked_to() {
        let link = Inline::Link { text: "it".into(), address: "https://llvm.org/a.md".into() };
        assert_eq!(inline("[it](https://llvm.org/a.md)"), [link]);
        for markdown in [
            "[it](javascript:alert(1))",
            "[it](data:text/html,x)",
            "[it](//host/x)",
            "![it](https://host/x.png)",
        ] {
            assert_eq!(inline(markdown), [text("it")], "{markdown}");
        }
    }

    #[test]
    fn html_stays_text() {
        assert_eq!(inline("a <b>"), [text("a "), text("<b>")]);
        assert_eq!(blocks("<script>\nrun()\n</script>"), [Block::Code("<script>\nrun()\n</script>".into())]);
    }

    #[test]
    fn a_nested_list_loses_no_item() {
        let items = ["a", "b", "c"].map(|item| vec![text(item)]).to_vec();
        assert_eq!(blocks("1. a\n   - b\n2. c"), [Block::List { is_numbered: true, items }]);
    }
}
