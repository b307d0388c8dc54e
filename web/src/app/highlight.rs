//! Syntax colours, from the engine's own lexer.

use clonescope::text::{Lexer, TokenKind};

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
pub fn colours(line: &str) -> Vec<u32> {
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
    fn positions_count_utf16_units() {
        let expected =
            [[0, 5, Colour::Name as u32], [8, 14, Colour::Keyword as u32], [17, 21, Colour::Comment as u32]];
        assert_eq!(colours("@\"😀\" = global i8 ; é"), expected.concat());
    }
}
