//! Splits bytes into tokens. It allocates nothing and never fails: a token is a kind and a span.

use std::borrow::Cow;

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    End,
    /// A keyword, type or enumerator.
    Word,
    /// `name:`, `"name":` or `7:`, with the colon.
    Label,
    /// `%name`, `%"name"` or `%7`, and likewise the next two.
    Local,
    Global,
    Comdat,
    /// `!name`
    MetaName,
    /// `!7`
    MetaNumber,
    /// `#7`
    AttrGroup,
    /// `#dbg_value`
    Record,
    /// `^7`
    Summary,
    String,
    /// Decimal, perhaps negative.
    Int,
    /// `1.5e3` or `0xH3C00`
    Float,
    Ellipsis,
    /// One of `=,*|!:()[]{}<>`.
    Punct(u8),
    /// A stray byte, or a string or comment without its end.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// The value of `7`, `!7` or `%7`, if the lexer computed it while scanning.
    pub(super) number: Option<u32>,
}

const DIGIT: u8 = 1;
const HEX: u8 = 2;
const WORD: u8 = 4;
const NAME: u8 = 8;
const META_NAME: u8 = 16;
const SPACE: u8 = 32;
const PUNCT: u8 = 64;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT | HEX | WORD | NAME | META_NAME,
            b'a'..=b'f' | b'A'..=b'F' => HEX | WORD | NAME | META_NAME,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' => WORD | NAME | META_NAME,
            b'-' | b'$' | b'.' => NAME | META_NAME,
            b'\\' => META_NAME,
            b' ' | b'\t' | b'\n' | b'\r' => SPACE,
            b'=' | b',' | b'*' | b'|' | b':' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => PUNCT,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether a name may hold this byte without quotes.
pub(super) fn is_name_byte(byte: u8) -> bool {
    CLASSES[byte as usize] & NAME != 0
}

/// ` name:` packed into one number, so that it can be compared with the text in one step.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    bytes: u128,
    mask: u128,
    len: u32,
}

impl Prefix {
    /// A name that is too long gives a prefix that nothing has.
    pub(crate) fn label(name: &str) -> Self {
        let text = [" ", name, ":"].concat();
        let mut bytes = [0; size_of::<u128>()];
        let Some(start) = bytes.get_mut(..text.len()) else { return Self { bytes: 1, mask: 0, len: 0 } };
        start.copy_from_slice(text.as_bytes());
        Self {
            bytes: u128::from_le_bytes(bytes),
            mask: u128::MAX >> (u128::BITS as usize - 8 * text.len()),
            len: text.len() as u32,
        }
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], start: usize) -> Self {
        Self { text, at: start }
    }

    /// The next token. Spaces and comments lie between tokens.
    #[inline]
    pub fn next_token(&mut self) -> Token {
        self.common_token().unwrap_or_else(|| self.other_token())
    }

    /// The fast path for nine tokens in ten: a word, label, small number or punctuation mark, after one space
    /// at most. It makes no calls, and so has no registers to save.
    #[inline(always)]
    pub(super) fn common_token(&mut self) -> Option<Token> {
        let start = self.after_one_space();
        let (byte, next) = (*self.text.get(start)?, start + 1);
        let class = CLASSES[byte as usize];
        let (kind, end, number) = if class & PUNCT != 0 {
            (TokenKind::Punct(byte), next, None)
        } else if class & (WORD | DIGIT) == WORD {
            let end = self.skip(next, WORD);
            match self.byte(end) {
                b':' => (TokenKind::Label, end + 1, None),
                after if is_name_byte(after) => return None,
                _ => (TokenKind::Word, end, None),
            }
        } else {
            if byte == b'!' && !self.is(next, DIGIT) {
                let end = self.skip(next, META_NAME);
                self.at = end;
                let kind = if end == next { TokenKind::Punct(byte) } else { TokenKind::MetaName };
                return Some(Token {
                    kind,
                    span: Span { start: start as u32, end: end as u32 },
                    number: None,
                });
            }
            let (kind, first) = match byte {
                b'!' => (TokenKind::MetaNumber, next),
                b'%' => (TokenKind::Local, next),
                _ => (TokenKind::Int, start),
            };
            let (end, number) = self.short_number(first)?;
            (kind, end, Some(number))
        };
        self.at = end;
        Some(Token { kind, span: Span { start: start as u32, end: end as u32 }, number })
    }

    #[inline(always)]
    fn after_one_space(&self) -> usize {
        self.at + usize::from(self.is(self.at, SPACE))
    }

    /// If a space and one of `labels` come next, the position of that one, and its token. The search
    /// goes through them once, so it suits labels that mostly come in order.
    #[inline(always)]
    pub(super) fn expected_label(&mut self, labels: &[Prefix]) -> Option<(usize, Token)> {
        let ahead = u128::from_le_bytes(*self.text.get(self.at..)?.first_chunk()?);
        let position = labels.iter().position(|label| ahead & label.mask == label.bytes)?;
        let span = Span { start: self.at as u32 + 1, end: self.at as u32 + labels[position].len };
        self.at = span.end as usize;
        Some((position, Token { kind: TokenKind::Label, span, number: None }))
    }

    /// The next token, which is not a common one.
    pub(super) fn other_token(&mut self) -> Token {
        use TokenKind::*;
        let mut start = self.at;
        let (kind, end) = loop {
            start = self.skip(start, SPACE);
            let was_tried = start == self.after_one_space();
            self.at = start;
            if !was_tried && let Some(token) = self.common_token() {
                return token;
            }
            let Some(&byte) = self.text.get(start) else { break (End, start) };
            let next = start + 1;
            break match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word_or_label(Word, self.skip(next, WORD)),
                b'!' => (MetaNumber, self.skip(next, DIGIT)),
                b'0'..=b'9' | b'-' | b'+' => self.number(start),
                b'%' => self.name(Local, next),
                b'@' => self.name(Global, next),
                b'"' => match self.string(String, next) {
                    (String, end) if self.byte(end) == b':' => (Label, end + 1),
                    other => other,
                },
                _ => match self.comment_end(start) {
                    Some(end) => {
                        start = end;
                        continue;
                    }
                    None => self.rare_token(start),
                },
            };
        };
        self.at = end;
        Token { kind, span: Span { start: start as u32, end: end as u32 }, number: None }
    }

    /// The end and value of a run of one to seven digits, unless it is the start of something else.
    #[inline(always)]
    fn short_number(&self, first: usize) -> Option<(usize, u32)> {
        let (len, value, after) = leading_digits(*self.text.get(first..)?.first_chunk()?)?;
        (!is_name_byte(after) && after != b':').then_some((first + len, value))
    }

    /// If `opening`, a short number and one of `,)}` come next, gives the number, its span from the end of
    /// the first byte, and the closing mark. Most of a module consists of such values.
    #[inline(always)]
    pub(super) fn closed_number(&self, opening: &[u8]) -> Option<(u32, Span, u8)> {
        let digits = self.text.get(self.at..)?.strip_prefix(opening)?;
        let (len, value, mark) = leading_digits(*digits.first_chunk()?)?;
        let span = Span { start: self.at as u32 + 1, end: (self.at + opening.len() + len) as u32 };
        matches!(mark, b',' | b')' | b'}').then_some((value, span, mark))
    }

    /// Goes on after the mark that `closed_number` found at `at`, and gives its token.
    #[inline(always)]
    pub(super) fn pass_mark(&mut self, mark: u8, at: u32) -> Token {
        self.at = at as usize + 1;
        Token { kind: TokenKind::Punct(mark), span: Span { start: at, end: at + 1 }, number: None }
    }

    fn comment_end(&self, start: usize) -> Option<usize> {
        match &self.text[start..] {
            rest @ [b';', ..] => Some(start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
            [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|len| start + len + 4),
            _ => None,
        }
    }

    fn rare_token(&self, start: usize) -> (TokenKind, usize) {
        use TokenKind::*;
        let next = start + 1;
        match self.text[start..] {
            [b'#', b'0'..=b'9', ..] => (AttrGroup, self.skip(next, DIGIT)),
            [b'#', b'a'..=b'z', ..] => (Record, self.skip(next, WORD)),
            [b'^', b'0'..=b'9', ..] => (Summary, self.skip(next, DIGIT)),
            [b'$', ..] => match self.word_or_label(Comdat, next) {
                (Comdat, _) => self.name(Comdat, next),
                label => label,
            },
            [b'.', b'.', b'.', ..] => self.word_or_label(Ellipsis, start + 3),
            [b'.', ..] => self.word_or_label(Invalid, next),
            [b'/', b'*', ..] => (Invalid, self.text.len()),
            _ => (
                Invalid,
                next + self.text[next..].iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count(),
            ),
        }
    }

    /// A token that ends at `end`, unless it turns out to be the start of a label.
    #[inline]
    fn word_or_label(&self, kind: TokenKind, end: usize) -> (TokenKind, usize) {
        let name_end = self.skip(end, NAME);
        if self.byte(name_end) == b':' { (TokenKind::Label, name_end + 1) } else { (kind, end) }
    }

    fn number(&self, start: usize) -> (TokenKind, usize) {
        let end = self.skip(start + 1, DIGIT);
        let (kind, end) = match self.byte(end) {
            _ if !self.is(end - 1, DIGIT) => (TokenKind::Invalid, end),
            b'x' if self.text[start..end] == *b"0" => {
                let digits =
                    end + 1 + usize::from(matches!(self.byte(end + 1), b'H' | b'R' | b'K' | b'L' | b'M'));
                (TokenKind::Float, self.skip(digits, HEX))
            }
            b'.' => {
                let end = self.skip(end + 1, DIGIT);
                let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
                let has_exponent = matches!(self.byte(end), b'e' | b'E') && self.is(exponent, DIGIT);
                (TokenKind::Float, if has_exponent { self.skip(exponent, DIGIT) } else { end })
            }
            _ if self.text[start] == b'+' => (TokenKind::Invalid, end),
            _ => (TokenKind::Int, end),
        };
        self.word_or_label(kind, end)
    }

    #[inline]
    fn name(&self, kind: TokenKind, start: usize) -> (TokenKind, usize) {
        match self.byte(start) {
            b'"' => self.string(kind, start + 1),
            b'0'..=b'9' => (kind, self.skip(start, DIGIT)),
            _ if self.is(start, NAME) => (kind, self.skip(start, NAME)),
            _ => (TokenKind::Invalid, start),
        }
    }

    fn string(&self, kind: TokenKind, start: usize) -> (TokenKind, usize) {
        match memchr::memchr(b'"', &self.text[start..]) {
            Some(len) => (kind, start + len + 1),
            None => (TokenKind::Invalid, self.text.len()),
        }
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn is(&self, at: usize, class: u8) -> bool {
        self.text.get(at).is_some_and(|&byte| CLASSES[byte as usize] & class != 0)
    }

    /// Looks at eight bytes for each check of the bounds.
    #[inline(always)]
    fn skip(&self, mut at: usize, class: u8) -> usize {
        while let Some(block) = self.text.get(at..at + 8) {
            if let Some(len) = block.iter().position(|&byte| CLASSES[byte as usize] & class == 0) {
                return at + len;
            }
            at += 8;
        }
        while self.is(at, class) {
            at += 1;
        }
        at
    }
}

/// The count and value of the leading digits in these bytes, and the byte after them. It handles all eight at
/// once, since a branch for each would be mispredicted at the last.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> Option<(usize, u32, u8)> {
    const EACH: u64 = u64::MAX / 255;
    let digits = u64::from_le_bytes(bytes) ^ (EACH * b'0' as u64);
    let others = (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xf0);
    let len = others.trailing_zeros() as usize / 8;
    let after = *bytes.get(len).filter(|_| len > 0)?;
    let ones = digits << (64 - 8 * len);
    let twos = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    Some((len, fours as u32 * 10_000 + (fours >> 32) as u32, after))
}

/// Resolves `\\` and `\4A`. Any other backslash stands for itself.
pub(super) fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = Vec::new();
    while let Some(at) = memchr::memchr(b'\\', text) {
        let hex = |offset: usize| char::from(*text.get(at + offset)?).to_digit(16);
        let (byte, len) = match hex(1).zip(hex(2)) {
            Some((high, low)) => ((high << 4 | low) as u8, 3),
            None => (b'\\', if text.get(at + 1) == Some(&b'\\') { 2 } else { 1 }),
        };
        bytes.extend_from_slice(&text[..at]);
        bytes.push(byte);
        text = &text[at + len..];
    }
    if bytes.is_empty() {
        return Cow::Borrowed(text);
    }
    bytes.extend_from_slice(text);
    Cow::Owned(bytes)
}

#[cfg(test)]
mod tests {
    use super::leading_digits;

    #[test]
    fn digits_are_read_as_one_at_a_time() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let bytes =
                [(); 8].map(|()| if random.u8(..4) == 0 { random.u8(..) } else { random.u8(b'0'..=b'9') });
            let len = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let value = str::from_utf8(&bytes[..len]).unwrap().parse().ok();
            let expected = value.zip(bytes.get(len)).map(|(value, &after)| (len, value, after));
            assert_eq!(leading_digits(bytes), expected, "{bytes:?}");
        }
    }
}
