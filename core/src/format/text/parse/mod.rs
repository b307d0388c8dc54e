//! The parser: recursive descent over one token of look-ahead, reading what any release from 5 to
//! 22 reads. After an error it resumes at the next top-level entity.

mod attributes;
mod calls;
mod constants;
mod cursor;
mod data_layout;
mod errors;
mod fields;
mod finish;
mod function;
mod globals;
mod instructions;
mod memory;
mod metadata;
mod names;
mod numbers;
mod top_level;
mod types;
mod typing;

use foldhash::{HashMap, HashSet};

use super::{
    Diagnostic, DumpMark, Lexer, MarkKind, Severity, SourceMap, Span, Token, TokenKind, marks, mistakes,
};
use crate::ir::{AttrSet, Attribute, ConstId, Context, GlobalId, Md, MdId, Module, Spelling, Sym, TypeId};
use crate::limits;
use crate::transform::release::{Behaviour, Release};
use names::{Name, Names};

#[derive(Clone, Copy, Debug, Default)]
pub struct ParseOptions<'a> {
    /// The module's identifier, and its source file name unless it has one.
    pub name: &'a str,
    /// Decides the spelling where the text does not.
    pub release: Release,
    /// LLVM's ODR type uniquing: composite types with one `identifier:` are one distinct node.
    pub odr: bool,
    /// A dump is read even if it lacks parts of its module, and the caller reports its marks.
    pub is_for_diagnosis: bool,
}

impl<'a> ParseOptions<'a> {
    pub fn new(name: &'a str, behaviour: Behaviour) -> Self {
        Self { name, release: behaviour.release, odr: behaviour.odr, is_for_diagnosis: false }
    }

    pub(crate) fn for_diagnosis(self, is_for_diagnosis: bool) -> Self {
        Self { is_for_diagnosis, ..self }
    }
}

#[derive(Clone)]
pub struct Parsed {
    pub module: Module,
    pub(crate) source_map: SourceMap,
    /// Unknown words and warnings. None is an error.
    pub(crate) notes: Vec<Diagnostic>,
    /// If the text is the dump of a broken module.
    pub(crate) marks: Vec<DumpMark>,
}

/// Reads a module into `ctx`. A failure has all the diagnostics, in the order of the text.
pub fn parse(ctx: &mut Context, text: &[u8], options: ParseOptions) -> Result<Parsed, Vec<Diagnostic>> {
    if text.len() > limits::INPUT_BYTES {
        let message = format!("the input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20);
        return Err(vec![Diagnostic::new(Severity::Error, Span::default(), message)]);
    }
    // LLVM cannot read any mark, so only a text that fails is searched for them.
    parse_as_written(ctx, text, options).or_else(|errors| match marks::with_stand_ins(text) {
        Some((marks, copy)) => parse_dump(ctx, &copy, marks, options),
        None => Err(errors),
    })
}

fn parse_dump(
    ctx: &mut Context,
    text: &[u8],
    mut marks: Vec<DumpMark>,
    options: ParseOptions,
) -> Result<Parsed, Vec<Diagnostic>> {
    let told = |is_faithful| {
        let marks =
            marks.iter().filter(|mark| mark.is_faithful() == is_faithful && !options.is_for_diagnosis);
        marks.take(limits::DIAGNOSTICS).map(|mark| mark.diagnostic()).collect::<Vec<_>>()
    };
    let (errors, warnings) = (told(false), told(true));
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut parsed = parse_as_written(ctx, text, options)?;
    parsed.notes.extend(warnings);
    let mut definitions = parsed.source_map.nodes().iter().filter(|source| source.number.is_some());
    for mark in marks.iter_mut().filter(|mark| mark.kind == MarkKind::Temporary) {
        mark.node = definitions.find(|source| source.span.end > mark.span.start).map(|source| source.node);
    }
    Ok(Parsed { marks, ..parsed })
}

fn parse_as_written(
    ctx: &mut Context,
    text: &[u8],
    options: ParseOptions,
) -> Result<Parsed, Vec<Diagnostic>> {
    ctx.odr_types = options.odr;
    let mut parser = Parser::new(ctx, text, options.release.spelling());
    parser.reserve_room();
    parser.module.id = parser.ctx.syms.intern(options.name.as_bytes());
    parser.module.source_filename = parser.module.id;
    parser.entities();
    if parser.errors > 0
        && let Some(mistake) = mistakes::identify(text, parser.entities_read > 0)
    {
        return Err(vec![mistake]);
    }
    parser.finish();

    let Parser { module, source_map, mut diagnostics, errors, .. } = parser;
    diagnostics.extend(mistakes::emptiness(text));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    if let Some(last) = diagnostics.last().filter(|_| errors >= limits::DIAGNOSTICS) {
        let message = format!("reading stopped at the limit of {} errors", limits::DIAGNOSTICS);
        diagnostics.push(Diagnostic::new(Severity::Warning, last.span, message));
    }
    if errors > 0 {
        Err(diagnostics)
    } else {
        Ok(Parsed { module, source_map, notes: diagnostics, marks: Vec::new() })
    }
}

/// Reads a constant of type `ty`, such as `7`, `null` or `@table`, against the globals of `module`.
pub(crate) fn parse_constant(
    ctx: &mut Context,
    module: &Module,
    ty: TypeId,
    text: &[u8],
) -> Result<ConstId, String> {
    let mut parser = Parser::new(ctx, text, module.spelling);
    for global in module.globals() {
        parser.globals.define_known(parser.ctx.globals[global].name, global);
    }
    let constant = parser.constant(ty).and_then(|constant| {
        parser.expect(TokenKind::End, "the end of the constant")?;
        Ok(constant)
    });
    parser.report_undefined();
    match (constant, parser.diagnostics.into_iter().next()) {
        (Ok(constant), None) => Ok(constant),
        (_, first) => Err(first.map(|diagnostic| diagnostic.message).unwrap_or_default()),
    }
}

/// Parsing of the current top-level entity is abandoned. Its diagnostic has been recorded.
struct Stop;

type Step<T = ()> = Result<T, Stop>;

struct Parser<'a> {
    text: &'a [u8],
    lexer: Lexer<'a>,
    token: Token,
    /// The token before `token`.
    previous: Span,
    depth: usize,

    ctx: &'a mut Context,
    module: Module,
    source_map: SourceMap,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    entities_read: usize,

    globals: Names<GlobalId>,
    next_global_number: u32,
    named_types: Names<TypeId>,
    /// The types whose definition had an error. An entity that uses one is abandoned without another error.
    broken_types: HashSet<Name>,
    /// The errors that would follow from a type's being undefined.
    opacity_errors: Vec<Span>,
    nodes: Names<MdId>,
    /// The index of the first node of this module in the context.
    first_node: usize,
    attr_groups: HashMap<u32, AttrSet>,
    comdat_uses: Vec<(Sym, Span)>,
    named_metadata: HashMap<Sym, usize>,
    program_space: u32,
    seen: Seen,
    blocks: function::BlockAddresses,
    function: function::FunctionState,
    stacks: Stacks,
}

/// The choices of syntax that the text has used so far.
#[derive(Default)]
struct Seen {
    /// One for each [`crate::ir::schema::Era`].
    eras: [bool; 5],
    inline_expression: bool,
    block_number: bool,
    parameter_number: bool,
    debug_record: bool,
    debug_intrinsic: bool,
}

/// Lists under construction. Each level of nesting pushes its items and takes them off again, so
/// that no list is allocated.
#[derive(Default)]
struct Stacks {
    types: Vec<TypeId>,
    constants: Vec<ConstId>,
    slots: Vec<Md>,
    attributes: Vec<Attribute>,
    attr_sets: Vec<AttrSet>,
}

impl<'a> Parser<'a> {
    fn new(ctx: &'a mut Context, text: &'a [u8], mut spelling: Spelling) -> Self {
        spelling.typed_pointers = first_pointer_is_typed(text).unwrap_or(spelling.typed_pointers);
        let mut lexer = Lexer::new(text, 0);
        Self {
            text,
            token: lexer.next_token(),
            lexer,
            previous: Span::default(),
            depth: 0,
            first_node: ctx.meta.count(),
            ctx,
            module: Module { spelling, ..Module::default() },
            source_map: SourceMap::default(),
            diagnostics: Vec::new(),
            errors: 0,
            entities_read: 0,
            globals: Names::new(text.len()),
            next_global_number: 0,
            named_types: Names::new(text.len()),
            broken_types: HashSet::default(),
            opacity_errors: Vec::new(),
            nodes: Names::new(text.len()),
            attr_groups: HashMap::default(),
            comdat_uses: Vec::new(),
            named_metadata: HashMap::default(),
            program_space: 0,
            seen: Seen::default(),
            blocks: function::BlockAddresses::default(),
            function: function::FunctionState::new(text.len()),
            stacks: Stacks::default(),
        }
    }

    /// Reserves enough for compiler output and its clone, so that the large tables never move. Memory pages
    /// that stay untouched cost nothing.
    fn reserve_room(&mut self) {
        let nodes = self.text.len() / 128;
        self.ctx.meta.reserve_room(2 * nodes, self.text.len() / 6);
        self.ctx.syms.reserve_room(self.text.len() / 2);
        self.nodes.reserve_room(nodes);
        self.source_map.reserve_room(nodes, nodes);
    }
}

/// Globals and allocas need a pointer type before the text has to write one, so look ahead.
fn first_pointer_is_typed(text: &[u8]) -> Option<bool> {
    memchr::memmem::find(text, b"ptr").or_else(|| memchr::memchr(b'*', text))?;
    let mut lexer = Lexer::new(text, 0);
    loop {
        let token = lexer.next_token();
        match token.kind {
            TokenKind::Punct(b'*') => return Some(true),
            TokenKind::Word if text[token.span.range()] == *b"ptr" => return Some(false),
            TokenKind::End | TokenKind::Invalid => return None,
            _ => {}
        }
    }
}
