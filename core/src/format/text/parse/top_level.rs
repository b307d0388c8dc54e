//! The loop over top-level entities, its recovery from errors, and the entities that need no file
//! of their own.

use super::{Parser, Step, Stop};
use crate::format::text::{Lexer, Span, TokenKind};
use crate::ir::ComdatSelection;
use crate::limits;
use crate::strings::did_you_mean;

const ENTITY_WORDS: [&str; 9] = [
    "define",
    "declare",
    "attributes",
    "target",
    "source_filename",
    "module",
    "deplibs",
    "uselistorder",
    "uselistorder_bb",
];

impl Parser<'_> {
    pub(super) fn entities(&mut self) {
        while self.token.kind != TokenKind::End && self.errors < limits::DIAGNOSTICS {
            let start = self.token.span.start;
            match self.entity() {
                Ok(()) => self.entities_read += 1,
                Err(Stop) => self.recover(start),
            }
        }
    }

    fn entity(&mut self) -> Step {
        match self.token.kind {
            TokenKind::MetaNumber | TokenKind::Punct(b'!') => return self.node_definition(),
            TokenKind::MetaName => return self.named_metadata(),
            TokenKind::Global => return self.global(),
            TokenKind::Local => return self.type_definition(),
            TokenKind::Comdat => return self.comdat_definition(),
            TokenKind::Summary => return self.summary_entry(),
            _ => {}
        }
        match self.word() {
            b"define" | b"declare" => self.function(),
            _ if self.eat_word("attributes") => self.attribute_group(),
            _ if self.eat_word("target") => self.target(),
            _ if self.eat_word("source_filename") => {
                self.punct(b'=')?;
                self.string().map(|name| self.module.source_filename = name)
            }
            _ if self.eat_word("module") => {
                self.keyword("asm")?;
                self.string().map(|line| self.module.add_assembly(&self.ctx.syms[line]))
            }
            // `deplibs = ["m"]`, which every release that reads it ignores.
            _ if self.eat_word("deplibs") => {
                self.punct(b'=')?;
                self.punct(b'[')?;
                self.list(b']', |parser| parser.string().map(drop))
            }
            _ if self.eat_word("uselistorder") => {
                self.typed_constant()?;
                self.use_list_order(None)
            }
            _ if self.eat_word("uselistorder_bb") => self.block_use_list_order(),
            word => {
                let stop = self.expected_with_help(
                    "a global, function, type or metadata",
                    did_you_mean(word, ENTITY_WORDS),
                );
                if did_you_mean(word, &ENTITY_WORDS[..2]).is_some() {
                    self.claim_broken_function(self.token.span);
                }
                Err(stop)
            }
        }
    }

    /// Moves to the next line, after the entity at `start`, that opens a top-level entity.
    fn recover(&mut self, start: u32) {
        self.depth = 0;
        self.stacks = super::Stacks::default();
        self.function.reset();
        // A missing quote or bracket can swallow later lines, so search from the last good token.
        let from = if self.text[self.previous.range()].contains(&b'\n') {
            self.previous.start
        } else {
            self.previous.end
        };
        let from = from.max(start) as usize;
        let mut line_starts = memchr::memchr_iter(b'\n', &self.text[from..]).map(|at| from + at + 1);
        let next = line_starts.find(|&line| opens_entity(self.text, line)).unwrap_or(self.text.len());
        self.lexer = Lexer::new(self.text, next);
        self.token.span = Span { start: next as u32, end: next as u32 };
        self.advance();
    }

    /// `triple = "..."` or `datalayout = "..."`
    fn target(&mut self) -> Step {
        let is_triple = self.eat_word("triple");
        if !is_triple && !self.eat_word("datalayout") {
            return Err(self.expected("`triple` or `datalayout`"));
        }
        self.punct(b'=')?;
        let value = self.string()?;
        if is_triple {
            self.module.triple = value;
        } else {
            self.check_data_layout(self.previous)?;
            self.module.data_layout = value;
            self.program_space = self.module.address_space(self.ctx, 'P');
        }
        Ok(())
    }

    /// `$name = comdat any`
    fn comdat_definition(&mut self) -> Step {
        let span = self.token.span;
        let name = self.name()?.sym();
        let earlier = self.module.comdats.insert(name, ComdatSelection::Any);
        self.punct(b'=')?;
        self.keyword("comdat")?;
        let selection = self.eat_keyword(ComdatSelection::from_word);
        let selection = selection.ok_or_else(|| self.expected("a selection kind, such as `any`"))?;
        self.module.comdats.insert(name, selection);
        if earlier.is_some() { Err(self.defined_twice(span)) } else { Ok(()) }
    }

    /// `^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))`. A summary is not part of the IR, so like `opt` we
    /// skip it.
    fn summary_entry(&mut self) -> Step {
        self.advance();
        self.punct(b'=')?;
        let tag = self.bytes().strip_suffix(b":").unwrap_or(self.word());
        let is_number = matches!(tag, b"flags" | b"blockcount");
        if !is_number && !matches!(tag, b"gv" | b"module" | b"typeid" | b"typeidCompatibleVTable") {
            return Err(self.expected("the kind of a summary entry, such as `gv:`"));
        } else if !self.eat_kind(TokenKind::Label) {
            self.advance();
            self.punct(b':')?;
        }
        if is_number { self.u64().map(drop) } else { self.balanced(|_| ()) }
    }

    /// The `, { 1, 0 }` of `uselistorder`. The order is checked and, as when LLVM prints, not kept.
    pub(super) fn use_list_order(&mut self, uses: Option<usize>) -> Step {
        self.punct(b',')?;
        let start = self.token.span;
        self.punct(b'{')?;
        let mut order = Vec::new();
        self.list(b'}', |parser| parser.u32().map(|index| order.push(index)))?;
        let span = self.since(start);
        self.require(
            !order.is_sorted(),
            span,
            "a use-list order must change the order of at least two uses",
        )?;
        order.sort();
        let is_permutation = order.iter().copied().eq(0..order.len() as u32);
        self.require(is_permutation, span, "a use-list order must have each index from 0 on once")?;
        match uses {
            Some(uses) if uses != order.len() => {
                Err(self.error(span, format!("the number of uses is {uses}, not {}", order.len())))
            }
            _ => Ok(()),
        }
    }

    /// The `@f, %block, { 1, 0 }` after `uselistorder_bb`.
    fn block_use_list_order(&mut self) -> Step {
        let span = self.token.span;
        let function = self.function_name()?;
        self.require(
            self.ctx.globals[function].body().is_some(),
            span,
            "this must be a function that is defined above",
        )?;
        self.punct(b',')?;
        self.block_of(function)?;
        self.use_list_order(None)
    }

    pub(super) fn defined_twice(&mut self, name: Span) -> Stop {
        self.error(name, format!("{} is defined twice", self.quote(name)))
    }
}

fn opens_entity(text: &[u8], line: usize) -> bool {
    // Lex within the line: the search must not pay for a string that never ends.
    let line = &text[Span::rest_of_line(text, line as u32).range()];
    let mut lexer = Lexer::new(line, 0);
    let [first, second, third] = [(); 3].map(|()| lexer.next_token());
    let assigns = second.kind == TokenKind::Punct(b'=');
    match first.kind {
        TokenKind::MetaNumber
        | TokenKind::MetaName
        | TokenKind::Global
        | TokenKind::Comdat
        | TokenKind::Summary => assigns,
        TokenKind::Local => assigns && line[third.span.range()] == *b"type",
        TokenKind::Word => {
            let word = &line[first.span.range()];
            word != b"uselistorder" && ENTITY_WORDS.iter().any(|known| known.as_bytes() == word)
        }
        _ => false,
    }
}
