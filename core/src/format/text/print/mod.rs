//! The printer. It writes what LLVM 22 would, in the module's own [spelling](crate::ir::Spelling).

mod attributes;
mod constants;
mod decimal;
mod function;
mod instructions;
mod metadata;
mod module;
mod numbering;
mod short_text;
mod stream;
mod struct_order;
mod types;

pub use numbering::Numbering;
pub(crate) use stream::print_to;

use std::io::{self, Write};
use std::ops::Range;

use cranelift_entity::SecondaryMap;

use super::lexer::is_name_byte;
use super::{SourceMap, Span};
use crate::ir::{AttrSet, Context, Flags, Module, Sym, TypeId};

/// How much text is gathered before it goes to the sink.
const CHUNK: usize = 1 << 16;

pub fn print(ctx: &Context, module: &Module) -> Vec<u8> {
    let numbering = Numbering::of(ctx, module);
    let mut printer = Printer::new(ctx, module, &numbering);
    printer.module();
    printer.out
}

/// The text, and where each thing stands in it.
pub(crate) fn print_with_map(ctx: &Context, module: &Module, numbering: &Numbering) -> (Vec<u8>, SourceMap) {
    let mut printer = Printer::new(ctx, module, numbering);
    printer.source_map.get_or_insert_default().reserve_room(ctx.meta.count(), numbering.nodes().len());
    printer.module();
    (printer.out, printer.source_map.unwrap_or_default())
}

/// Prints a module or, through [`Printer::snippet`], any part of one.
pub(crate) struct Printer<'a> {
    ctx: &'a Context,
    module: &'a Module,
    numbering: &'a Numbering,
    locals: function::LocalNumbers<'a>,
    program_space: u32,

    out: Vec<u8>,
    sink: Option<&'a mut dyn Write>,
    outcome: io::Result<()>,
    source_map: Option<SourceMap>,

    /// Types and sets of attributes recur, so their text is kept.
    known_text: Vec<u8>,
    known_types: SecondaryMap<TypeId, Range<u32>>,
    known_attrs: SecondaryMap<AttrSet, Range<u32>>,
}

impl<'a> Printer<'a> {
    /// A thing that `numbering` lacks is printed with `?` for its number.
    pub(crate) fn new(ctx: &'a Context, module: &'a Module, numbering: &'a Numbering) -> Self {
        Self {
            ctx,
            module,
            numbering,
            locals: function::LocalNumbers::default(),
            program_space: module.address_space(ctx, 'P'),
            out: Vec::new(),
            sink: None,
            outcome: Ok(()),
            source_map: None,
            known_text: Vec::new(),
            known_types: SecondaryMap::new(),
            known_attrs: SecondaryMap::new(),
        }
    }

    /// What `part` prints.
    pub(crate) fn snippet(&mut self, part: impl FnOnce(&mut Self)) -> String {
        self.out.clear();
        part(self);
        String::from_utf8_lossy(&self.out).into_owned()
    }

    /// Ends a line, which is when text may leave for the sink.
    #[inline]
    fn end_line(&mut self) {
        self.out.push(b'\n');
        if self.out.len() >= CHUNK {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            if self.outcome.is_ok() {
                self.outcome = sink.write_all(&self.out);
            }
            self.out.clear();
        }
    }

    /// Prints `part`, and if a source map is wanted, calls `record` with its span.
    #[inline]
    fn placed(&mut self, part: impl FnOnce(&mut Self), record: impl FnOnce(&mut SourceMap, Span)) {
        let start = self.out.len() as u32;
        part(self);
        if let Some(map) = &mut self.source_map {
            record(map, Span { start, end: self.out.len() as u32 });
        }
    }

    /// Repeats the text at `known`, or if there is none, prints `part` and gives where it is kept.
    #[inline]
    fn remembered(&mut self, known: Range<u32>, part: impl FnOnce(&mut Self)) -> Option<Range<u32>> {
        if !known.is_empty() {
            self.out.extend_from_slice(&self.known_text[known.start as usize..known.end as usize]);
            return None;
        }
        let start = self.out.len();
        part(self);
        let kept = self.known_text.len() as u32;
        self.known_text.extend_from_slice(&self.out[start..]);
        Some(kept..self.known_text.len() as u32)
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// A word and a space.
    fn word(&mut self, word: &str) {
        self.text(word);
        self.out.push(b' ');
    }

    /// A space and a word.
    fn then(&mut self, word: &str) {
        self.out.push(b' ');
        self.text(word);
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn slot_number(&mut self, number: Option<u32>) {
        match number {
            Some(number) => self.number(number),
            None => self.text("?"),
        }
    }

    fn display(&mut self, value: impl std::fmt::Display) {
        _ = write!(self.out, "{value}");
    }

    /// Each flag, after a space.
    #[inline]
    fn flags(&mut self, flags: Flags) {
        for word in flags.words() {
            self.out.push(b' ');
            self.out.extend_from_slice(word);
        }
    }

    #[inline]
    fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, mut item: impl FnMut(&mut Self, T)) {
        for (index, value) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            item(self, value);
        }
    }

    fn string(&mut self, string: Sym) {
        self.quoted(&self.ctx.syms[string]);
    }

    fn quoted(&mut self, bytes: &[u8]) {
        let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
        self.out.push(b'"');
        // Without an early exit this test is vectorised, and nearly every string passes it.
        if bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            self.out.extend_from_slice(bytes);
        } else {
            for &byte in bytes {
                match byte {
                    b'\\' => self.text("\\\\"),
                    _ if is_plain(byte) => self.out.push(byte),
                    _ => self.escape(byte),
                }
            }
        }
        self.out.push(b'"');
    }

    fn escape(&mut self, byte: u8) {
        const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
        self.out.extend([b'\\', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]);
    }

    /// A name without its sign, in quotes if it needs them; or for no name, the number.
    #[inline]
    fn name(&mut self, name: Sym, number: impl FnOnce(&Self) -> Option<u32>) {
        let bytes = &self.ctx.syms[name];
        match bytes.first() {
            None => self.slot_number(number(self)),
            Some(first)
                if !first.is_ascii_digit()
                    && bytes.iter().all(|&byte| is_name_byte(byte) && byte != b'$') =>
            {
                self.out.extend_from_slice(bytes);
            }
            Some(_) => self.quoted(bytes),
        }
    }
}
