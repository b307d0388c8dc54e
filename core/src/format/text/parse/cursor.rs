//! Moving over tokens.

use super::names::Name;
use super::{Parser, Step};
use crate::format::text::lexer::{Prefix, unescape};
use crate::format::text::{Span, Token, TokenKind};
use crate::ir::{Flags, Sym};
use crate::limits;

impl<'a> Parser<'a> {
    #[inline(never)]
    pub(super) fn advance(&mut self) {
        self.previous = self.token.span;
        match self.lexer.common_token() {
            Some(token) => self.token = token,
            None => self.advance_further(),
        }
    }

    #[inline(never)]
    fn advance_further(&mut self) {
        self.token = self.lexer.other_token();
    }

    /// Advances to the next token. If that is one of `labels`, it may give that label's index.
    #[inline(always)]
    pub(super) fn advance_to_label(&mut self, labels: &[Prefix]) -> Option<usize> {
        let Some((position, token)) = self.lexer.expected_label(labels) else {
            self.advance();
            return None;
        };
        self.previous = std::mem::replace(&mut self.token, token).span;
        Some(position)
    }

    /// Skips the current token and a number after it, if the number is written as `opening` and digits,
    /// `fits`, and ends an item of a list. This saves making a token of it.
    #[inline(always)]
    pub(super) fn skip_to_item_end(&mut self, opening: &[u8], fits: impl FnOnce(u32) -> bool) -> Option<u32> {
        let (number, span, mark) = self.lexer.closed_number(opening).filter(|found| fits(found.0))?;
        (self.previous, self.token) = (span, self.lexer.pass_mark(mark, span.end));
        Some(number)
    }

    /// Takes a token of this kind whose number the lexer already has.
    #[inline]
    pub(super) fn eat_number(&mut self, kind: TokenKind) -> Option<u32> {
        let number = self.token.number.filter(|_| self.token.kind == kind);
        self.advance_if(number.is_some());
        number
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token {
        self.lexer.clone().next_token()
    }

    #[inline]
    pub(super) fn bytes(&self) -> &'a [u8] {
        &self.text[self.token.span.range()]
    }

    /// The current token if it is a word, and else nothing.
    #[inline]
    pub(super) fn word(&self) -> &'a [u8] {
        if self.token.kind == TokenKind::Word { self.bytes() } else { b"" }
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.previous.end.max(start.end) }
    }

    pub(super) fn starts_line(&self) -> bool {
        self.text[self.previous.end as usize..self.token.span.start as usize].contains(&b'\n')
    }

    #[inline]
    pub(super) fn at(&self, punct: u8) -> bool {
        self.token.kind == TokenKind::Punct(punct)
    }

    #[inline]
    fn advance_if(&mut self, condition: bool) -> bool {
        if condition {
            self.advance();
        }
        condition
    }

    #[inline]
    pub(super) fn eat(&mut self, punct: u8) -> bool {
        self.advance_if(self.at(punct))
    }

    #[inline]
    pub(super) fn eat_kind(&mut self, kind: TokenKind) -> bool {
        self.advance_if(self.token.kind == kind)
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.advance_if(self.word() == word.as_bytes())
    }

    /// Takes the current word if `lookup` knows it.
    #[inline]
    pub(super) fn eat_keyword<T>(&mut self, lookup: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let found = (self.token.kind == TokenKind::Word).then(|| lookup(self.bytes())).flatten();
        self.advance_if(found.is_some());
        found
    }

    /// Takes a comma, unless it leads to the attachments of an instruction.
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        let rest = self.text[self.token.span.end as usize..].trim_ascii_start();
        let attachment_follows = || match rest.first() {
            Some(b';' | b'/') => self.peek().kind == TokenKind::MetaName,
            first => first == Some(&b'!'),
        };
        self.advance_if(self.at(b',') && !attachment_follows())
    }

    /// `nuw nsw`
    pub(super) fn flags(&mut self, allowed: Flags) -> Flags {
        let mut flags = Flags::empty();
        while !allowed.is_empty()
            && let Some(flag) =
                self.eat_keyword(|word| Flags::from_word(word).filter(|&flag| allowed.contains(flag)))
        {
            flags |= flag;
        }
        if flags.intersects(Flags::FAST) || flags.contains(Flags::FAST_MATH - Flags::FAST) {
            flags = (flags - Flags::FAST_MATH) | Flags::FAST;
        }
        if flags.contains(Flags::INBOUNDS) { flags - Flags::NUSW } else { flags }
    }

    #[inline]
    pub(super) fn punct(&mut self, punct: u8) -> Step {
        if self.eat(punct) { Ok(()) } else { Err(self.expected_token(&char::from(punct))) }
    }

    pub(super) fn keyword(&mut self, word: &str) -> Step {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_token(&word)) }
    }

    pub(super) fn expect(&mut self, kind: TokenKind, what: &str) -> Step {
        if self.eat_kind(kind) { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Items between commas, up to and with `close`.
    #[inline]
    pub(super) fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Step) -> Step {
        let mut more = !self.at(close);
        while more {
            item(self)?;
            more = self.eat(b',');
        }
        self.close(close)
    }

    /// The end of a list.
    #[inline]
    pub(super) fn close(&mut self, close: u8) -> Step {
        if self.eat(close) {
            Ok(())
        } else {
            Err(self.expected_token(&format_args!(",` or `{}", char::from(close))))
        }
    }

    pub(super) fn in_parentheses<T>(&mut self, inside: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        self.punct(b'(')?;
        let value = inside(self)?;
        self.punct(b')')?;
        Ok(value)
    }

    /// Skips from `(` to its match, and shows `visit` each token between them.
    pub(super) fn balanced(&mut self, mut visit: impl FnMut(&mut Self)) -> Step {
        self.punct(b'(')?;
        let mut open = 1_usize;
        loop {
            match self.token.kind {
                TokenKind::Punct(b'(') => open += 1,
                TokenKind::Punct(b')') if open == 1 => return self.punct(b')'),
                TokenKind::Punct(b')') => open -= 1,
                TokenKind::End | TokenKind::Invalid | TokenKind::Punct(b'=' | b'{' | b'}') => {
                    return self.punct(b')');
                }
                _ => {}
            }
            visit(self);
            self.advance();
        }
    }

    /// Runs one level of recursion, within the limit on nesting.
    #[inline]
    pub(super) fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        self.deepen()?;
        let value = inside(self)?;
        self.depth -= 1;
        Ok(value)
    }

    pub(super) fn deepen(&mut self) -> Step {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(self.error(
                self.token.span,
                format!("this is nested deeper than the limit of {}", limits::NESTING),
            ));
        }
        Ok(())
    }

    /// `"text"`
    pub(super) fn string(&mut self) -> Step<Sym> {
        let quoted = self.bytes();
        self.expect(TokenKind::String, "a string")?;
        Ok(self.ctx.syms.intern(&unescape(&quoted[1..quoted.len() - 1])))
    }

    /// Takes a local, global, comdat or label. An empty quoted name is [`Sym::EMPTY`].
    #[inline]
    pub(super) fn name(&mut self) -> Step<Name> {
        self.eat_number(TokenKind::Local)
            .map_or_else(|| self.spelled_name(), |number| Ok(Name::Numbered(number)))
    }

    fn spelled_name(&mut self) -> Step<Name> {
        let bytes = self.bytes();
        let bare = if self.token.kind == TokenKind::Label { &bytes[..bytes.len() - 1] } else { &bytes[1..] };
        let name = match bare {
            [b'"', inside @ .., b'"'] => {
                let inside = unescape(inside);
                if inside.contains(&0) {
                    return Err(self.error(self.token.span, "a name cannot hold a zero byte"));
                }
                Name::Named(self.ctx.syms.intern(&inside))
            }
            _ if bare.iter().all(u8::is_ascii_digit) => Name::Numbered(self.digits(bare)?),
            _ => Name::Named(self.ctx.syms.intern(bare)),
        };
        self.advance();
        Ok(name)
    }
}
