//! Reads what a tool printed when LLVM's verifier rejected a module, without that module. It is read line by
//! line and leniently, as people paste it cut short, indented, or with a build log's prefixes.

use memchr::memmem;

use super::complaint::Complaint;
use super::text::{Lexer, Lines, Span, Token, TokenKind};
use crate::ir::{Key, Kind};

pub(crate) struct VerifierOutput<'a> {
    /// At least one.
    pub objections: Vec<Objection<'a>>,
    pub tool: Option<Tool>,
    /// The tool dropped the debug info of a module as it read it, and went on.
    pub was_dropped: bool,
}

/// One message of the verifier, and the IR that is printed under it.
#[derive(Default)]
pub(crate) struct Objection<'a> {
    /// `None` if no known cause leads to this message.
    pub complaint: Option<Complaint>,
    pub wording: &'a [u8],
    pub span: Span,
    pub nodes: Vec<PrintedNode<'a>>,
    /// With its `@`: the function that is printed, or else the one that the instruction calls.
    pub function: Option<&'a [u8]>,
    /// Of an instruction that has an `!llvm.loop`, the label of its `!dbg`, which may be empty.
    pub loop_branch: Option<&'a [u8]>,
}

/// `!7 = distinct !DISubprogram(name: "f", …)`, of which the end may be missing.
pub(crate) struct PrintedNode<'a> {
    /// `!7`, or an address such as `<0x5a10>`.
    pub label: &'a [u8],
    pub kind: Kind,
    fields: Vec<(&'a [u8], &'a [u8])>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tool {
    Julia,
    Rustc,
    Linker,
    LlvmLink,
    Clang,
    Opt,
}

/// The words by which each tool's output is recognised. If several match, the first in this list ran LLVM,
/// and the others ran that tool.
const MARKS: &[(Tool, &[&str])] = &[
    (Tool::Linker, &["ld.lld", "ld64.lld", "lld-link", "wasm-ld", "ld-temp.o", "LLVMgold"]),
    (Tool::Julia, &["Malformed LLVM function", "Failed to verify function '", "Failed to verify module '"]),
    (Tool::Rustc, &["rustc-LLVM", "-cgu.", "librustc_driver"]),
    (Tool::LlvmLink, &["llvm-link"]),
    (Tool::Clang, &["error in backend", "clang: error", "clang++: error"]),
    (Tool::Opt, &["/opt ", "/opt-", "arguments: opt", "opt: "]),
];

/// What a tool adds to the verifier's words, after this one.
const DROPPED: &str = "ignoring invalid debug info in";
const VERDICTS: &[&str] = &[
    DROPPED,
    "Broken module found",
    "Broken function found",
    "module is broken",
    "does not verify as correct",
];

/// A line without a known complaint or a final verdict counts as the verifier's only if it has one of these
/// words.
const RULE_WORDS: &[&str] = &["invalid", "missing", "must", "cannot", "requires", "should"];

const CODE_OPENINGS: &[&str] = &["define ", "declare ", "@"];

impl<'a> VerifierOutput<'a> {
    /// `None` if the text is something else, or contains the module too.
    pub fn read(text: &'a [u8]) -> Option<Self> {
        if holds_module(text) {
            return None;
        }
        let mut reader = Reader::default();
        let lines = Lines::new(text);
        for span in (0..lines.count()).map(|line| Span::rest_of_line(text, lines.start(line))) {
            reader.line(&text[span.range()], span);
        }
        let Reader { mut objections, verdict, mark, was_dropped, .. } = reader;
        let is_known = objections.iter().any(|objection| objection.complaint.is_some());
        // Stray words above a module's code are a syntax error.
        let reads_like_one =
            || objections.iter().any(Objection::states_a_rule) && !has_line(text, CODE_OPENINGS);
        if verdict.is_none() && !is_known && !reads_like_one() {
            return None;
        } else if objections.is_empty() {
            objections.extend(verdict);
        }
        Some(Self { objections, tool: mark.map(|position| MARKS[position].0), was_dropped })
    }
}

/// Whether the text contains a module. A function that is printed with a complaint does not count.
fn holds_module(text: &[u8]) -> bool {
    has_line(text, CODE_OPENINGS) && has_line(text, &["source_filename", "target ", "!llvm."])
}

fn has_line(text: &[u8], openings: &[&str]) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
    lines.any(|line| openings.iter().any(|opening| line.starts_with(opening.as_bytes())))
}

#[derive(Default)]
struct Reader<'a> {
    objections: Vec<Objection<'a>>,
    /// Whether printed IR belongs to the last objection.
    is_open: bool,
    /// The previous line, which counts as a complaint if IR follows it.
    sentence: Option<Objection<'a>>,
    verdict: Option<Objection<'a>>,
    /// A position in [`MARKS`].
    mark: Option<usize>,
    was_dropped: bool,
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a [u8], span: Span) {
        let said = |wording: &str| {
            let at = memmem::find(line, wording.as_bytes()).filter(|&at| !is_quoted(&line[..at]))?;
            let span = Span { start: span.start + at as u32, end: span.start + (at + wording.len()) as u32 };
            Some(Objection { wording: &line[at..at + wording.len()], span, ..Objection::default() })
        };
        if let Some(node) = PrintedNode::read(line) {
            return self.printed(|objection| objection.nodes.push(node));
        }
        let mark = MARKS.iter().position(|(_, marks)| marks.iter().any(|mark| said(mark).is_some()));
        self.mark = self.mark.into_iter().chain(mark).min();
        if let Some((complaint, wording)) = Complaint::in_line(line)
            && let Some(objection) = said(wording)
        {
            self.objections.push(Objection { complaint: Some(complaint), ..objection });
            self.was_dropped |= complaint == Complaint::InvalidVersion;
            (self.is_open, self.sentence) = (true, None);
        } else if let Some(verdict) = VERDICTS.iter().find_map(|verdict| said(verdict)) {
            self.was_dropped |= verdict.wording == DROPPED.as_bytes();
            self.verdict.get_or_insert(verdict);
            (self.is_open, self.sentence) = (false, None);
        } else if is_code(line) {
            self.printed(|objection| objection.take_code(line));
        } else if !line.is_empty() {
            let wording = line.trim_ascii_start();
            let is_sentence = wording.contains(&b' ') && !wording.iter().any(|byte| b";\"={".contains(byte));
            let span = Span { start: span.end - wording.len() as u32, ..span };
            self.sentence = is_sentence.then(|| Objection { wording, span, ..Objection::default() });
            self.is_open &= !is_sentence;
        }
    }

    fn printed(&mut self, add: impl FnOnce(&mut Objection<'a>)) {
        self.is_open |= self.sentence.is_some();
        self.objections.extend(self.sentence.take());
        if let Some(objection) = self.objections.last_mut().filter(|_| self.is_open) {
            add(objection);
        }
    }
}

/// Whether what follows these bytes of a line lies in a comment or a string of IR.
fn is_quoted(before: &[u8]) -> bool {
    let opens_comment = |word: &[u8]| word.starts_with(b";");
    before.split(u8::is_ascii_whitespace).any(opens_comment)
        || memchr::memchr_iter(b'"', before).count() % 2 == 1
}

/// An instruction, a debug record, or a value such as `ptr @f` or `label %entry`.
fn is_code(line: &[u8]) -> bool {
    let is_sign = |token: Token| match token.kind {
        TokenKind::Local | TokenKind::Global | TokenKind::MetaNumber => true,
        TokenKind::Word => matches!(&line[token.span.range()], b"ret" | b"unreachable"),
        _ => false,
    };
    tokens(line).any(is_sign)
}

fn tokens(line: &[u8]) -> impl Iterator<Item = Token> {
    let mut lexer = Lexer::new(line, 0);
    std::iter::repeat_with(move || lexer.next_token()).take_while(|token| token.kind != TokenKind::End)
}

impl<'a> Objection<'a> {
    fn states_a_rule(&self) -> bool {
        let mut words = self.wording.split(|&byte| byte == b' ');
        words.any(|word| RULE_WORDS.iter().any(|rule| word.eq_ignore_ascii_case(rule.as_bytes())))
    }

    fn take_code(&mut self, line: &'a [u8]) {
        let words: Vec<(TokenKind, &[u8])> =
            tokens(line).map(|token| (token.kind, &line[token.span.range()])).collect();
        let attached = |name: &[u8]| Some(words.windows(2).find(|pair| pair[0].1 == name)?[1].1);
        if let Some(&(TokenKind::Global, function)) = words.last() {
            self.function.get_or_insert(function);
        } else if self.complaint == Some(Complaint::UnlocatedCall) {
            let call = words.windows(2).find(|pair| pair[0].0 == TokenKind::Global && pair[1].1 == b"(");
            self.function = self.function.or(call.map(|pair| pair[0].1));
        } else if attached(b"!llvm.loop").is_some() {
            self.loop_branch = Some(attached(b"!dbg").unwrap_or_default());
        }
    }

    pub fn nodes_of(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &PrintedNode<'a>> {
        self.nodes.iter().filter(move |node| node.kind == kind)
    }
}

impl<'a> PrintedNode<'a> {
    fn read(line: &'a [u8]) -> Option<Self> {
        let equals = memmem::find(line, b" = ").filter(|&at| !is_quoted(&line[..at]))?;
        let label = line[..equals].rsplit(u8::is_ascii_whitespace).next()?;
        if !matches!(label, [b'!', b'0'..=b'9', ..] | [b'<', b'0', b'x', ..]) {
            return None;
        }
        let rest = &line[equals..];
        let mut node = Self { label, kind: Kind::Tuple, fields: Vec::new() };
        let (mut depth, mut open) = (0_usize, None::<Span>);
        for Token { kind, span, .. } in tokens(rest) {
            match kind {
                TokenKind::MetaName if depth == 0 => {
                    node.kind = Kind::from_word(&rest[span.range()][1..]).unwrap_or(node.kind);
                }
                TokenKind::Label if depth == 1 => open = Some(span),
                TokenKind::Punct(b',' | b')') if depth == 1 => {
                    let field = |name: Span| {
                        let value = &rest[name.end as usize..span.start as usize];
                        (&rest[name.start as usize..name.end as usize - 1], value.trim_ascii())
                    };
                    node.fields.extend(open.take().map(field));
                }
                TokenKind::Punct(b'(') => depth += 1,
                TokenKind::Punct(b')') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        Some(node)
    }

    /// The value of a field as it is written, without the quotes of a string.
    pub fn field(&self, key: Key) -> Option<&'a [u8]> {
        let value = self.fields.iter().find(|field| field.0 == key.word().as_bytes())?.1;
        Some(value.strip_prefix(b"\"").and_then(|value| value.strip_suffix(b"\"")).unwrap_or(value))
    }
}
