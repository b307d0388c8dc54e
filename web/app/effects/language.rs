//! The editors' support for IR, built on the engine's own lexer and schema: colours, tooltips and
//! completions. Each works on one line, so none waits for the engine.

use super::glossary;
use crate::bridge::to_js;
use clonescope::format::text::{Lexer, TokenKind};
use clonescope::ir::{Key, Kind};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Language;

#[wasm_bindgen]
impl Language {
    pub fn colours(&self, line: &str) -> Vec<u32> {
        colours(line)
    }

    /// What the kind or field at the end of a text means.
    pub fn meaning(&self, text: &str) -> Option<String> {
        let Ending { kind, word, token, .. } = Ending::of(text);
        let meaning = match token {
            TokenKind::MetaName => glossary::of_kind(Kind::from_word(&word[1..])?),
            TokenKind::Label => glossary::of_field(kind?, Key::from_word(&word[..word.len() - 1])?),
            _ => return None,
        };
        Some(meaning.into())
    }

    pub fn completions(&self, text: &str) -> JsValue {
        to_js(&completions(text))
    }
}

/// The syntactic context at the end of a text.
struct Ending<'a> {
    /// The innermost node whose fields are being written, and those that it has so far.
    kind: Option<Kind>,
    written: Vec<Key>,
    /// The last token, and the kind of the one before.
    word: &'a [u8],
    token: TokenKind,
    before: TokenKind,
    /// Spaces or a comment follow the last token.
    rest: &'a str,
}

impl<'a> Ending<'a> {
    fn of(text: &'a str) -> Self {
        let mut lexer = Lexer::new(text.as_bytes(), 0);
        let mut open: Vec<(Option<Kind>, Vec<Key>)> = Vec::new();
        let (mut word, mut token, mut before, mut end) = (&b""[..], TokenKind::End, TokenKind::End, 0);
        loop {
            let next = lexer.next_token();
            let next_word = &text.as_bytes()[next.span.start as usize..next.span.end as usize];
            match next.kind {
                TokenKind::End => break,
                TokenKind::Punct(b'(' | b'{') => {
                    open.push((word.strip_prefix(b"!").and_then(Kind::from_word), Vec::new()))
                }
                TokenKind::Punct(b')' | b'}') => drop(open.pop()),
                TokenKind::Label => {
                    if let Some((_, written)) = open.last_mut() {
                        written.extend(Key::from_word(&next_word[..next_word.len() - 1]));
                    }
                }
                _ => {}
            }
            (word, before, token, end) = (next_word, token, next.kind, next.span.end as usize);
        }
        let (kind, written) = open.pop().unwrap_or_default();
        Ending { kind, written, word, token, before, rest: text.get(end..).unwrap_or_default() }
    }
}

#[derive(Serialize)]
struct Completions {
    /// How much of the word is there already.
    typed: usize,
    words: Vec<(String, &'static str)>,
}

fn completions(text: &str) -> Option<Completions> {
    let Ending { kind, written, word, token, before, rest } = Ending::of(text);
    let starts_field = |token| matches!(token, TokenKind::Punct(b'(' | b','));
    let typed = match token {
        TokenKind::MetaName if rest.is_empty() && word[1].is_ascii_uppercase() => {
            let kinds = Kind::ALL.iter().filter(|&&kind| kind != Kind::Tuple);
            let words = kinds.map(|&kind| (format!("!{kind}"), glossary::of_kind(kind))).collect();
            return Some(Completions { typed: word.len(), words });
        }
        TokenKind::Word if rest.is_empty() && starts_field(before) => word.len(),
        _ if rest.trim().is_empty() && starts_field(token) => 0,
        _ => return None,
    };
    let kind = kind?;
    let keys = kind.fields().iter().map(|field| field.key).filter(|key| !written.contains(key));
    Some(Completions {
        typed,
        words: keys.map(|key| (format!("{key}: "), glossary::of_field(kind, key))).collect(),
    })
}

/// The positions in `CLASSES` of highlight.ts.
#[derive(Clone, Copy)]
enum Colour {
    Comment,
    String,
    Name,
    Node,
    Kind,
    Field,
    Keyword,
}

/// The coloured stretches of one line, each as three numbers: its start and its end in UTF-16
/// units, and its colour.
fn colours(line: &str) -> Vec<u32> {
    let mut stretches = Vec::new();
    let (mut byte, mut unit) = (0, 0);
    let mut push = |start: usize, end: usize, colour: Colour| {
        let units = |from, to| line.get(from..to).map_or(0, |text| text.encode_utf16().count() as u32);
        let from = unit + units(byte, start);
        (byte, unit) = (end, from + units(start, end));
        stretches.extend([from, unit, colour as u32]);
    };
    let mut lexer = Lexer::new(line.as_bytes(), 0);
    let mut last_end = 0;
    loop {
        let token = lexer.next_token();
        let (start, end) = (token.span.start as usize, token.span.end as usize);
        // Only spaces and comments lie between tokens.
        if line.get(last_end..start).is_some_and(|between| !between.trim().is_empty()) {
            push(last_end, start, Colour::Comment);
        }
        last_end = end;
        let colour = match token.kind {
            TokenKind::End => return stretches,
            TokenKind::String => Colour::String,
            TokenKind::Local | TokenKind::Global | TokenKind::Comdat => Colour::Name,
            TokenKind::MetaNumber | TokenKind::AttrGroup | TokenKind::Summary => Colour::Node,
            TokenKind::MetaName | TokenKind::Record => Colour::Kind,
            TokenKind::Label => Colour::Field,
            TokenKind::Word if is_keyword(&line.as_bytes()[start..end]) => Colour::Keyword,
            _ => continue,
        };
        push(start, end, colour);
    }
}

/// Enumerators and the commonest types stay plain, so that opcodes stand out.
fn is_keyword(word: &[u8]) -> bool {
    !matches!(word, b"ptr" | b"void" | [b'i', b'0'..=b'9', ..] | [b'A'..=b'Z', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completion_offers_the_missing_fields_of_the_innermost_node() {
        let offered = |text| {
            completions(text).map(|found| found.words.into_iter().map(|(word, _)| word).collect::<String>())
        };
        let outer = "!0 = !DIGlobalVariableExpression(expr: !DIExpression(), ";
        assert_eq!(offered(outer).unwrap(), "var: ");
        assert_eq!(
            offered("!DILocation(scope: !DILexicalBlock(line: 1, sc").unwrap(),
            "scope: file: column: "
        );
        assert_eq!(offered("!DILocation(line: 1, ; a comment"), None);
        assert_eq!(offered("call void @f(i"), None);
    }

    #[test]
    fn positions_count_utf16_units() {
        let expected =
            [[0, 5, Colour::Name as u32], [8, 14, Colour::Keyword as u32], [17, 21, Colour::Comment as u32]];
        assert_eq!(colours("@\"😀\" = global i8 ; é"), expected.concat());
    }
}
