//! Reads bitcode of LLVM 5 to 22 into the IR. A module is read as the release that wrote it would read it,
//! and keeps that release's spelling. Nothing is folded or stripped.
//!
//! The reader checks only what printing relies on. The engine then works on the printed text, to which all
//! messages refer, and the text parser checks the remaining rules.

mod attributes;
mod budget;
mod calls;
mod completion;
mod constants;
mod fault;
mod file;
mod function;
mod globals;
mod instructions;
mod memory;
mod metadata;
mod module;
mod nodes;
mod operators;
mod producer;
mod record;
mod stream;
mod types;

pub(crate) use file::modules;
pub(crate) use producer::Producer;

use foldhash::HashMap;

use super::text::Diagnostic;
use crate::ir::{AttachKind, Context, Module, Sym, TypeId, Value};
use budget::Budget;
use fault::{Fault, Step};
use producer::Dialect;
use record::Record;
use stream::{Block, Entry, Stream};

mod block_id {
    pub(crate) const INFO: u64 = 0;
    pub(crate) const MODULE: u64 = 8;
    pub(crate) const ATTRIBUTE_LISTS: u64 = 9;
    pub(crate) const ATTRIBUTE_GROUPS: u64 = 10;
    pub(crate) const CONSTANTS: u64 = 11;
    pub(crate) const FUNCTION: u64 = 12;
    pub(crate) const IDENTIFICATION: u64 = 13;
    pub(crate) const LOCAL_NAMES: u64 = 14;
    pub(crate) const METADATA: u64 = 15;
    pub(crate) const ATTACHMENTS: u64 = 16;
    pub(crate) const TYPES: u64 = 17;
    pub(crate) const BUNDLE_TAGS: u64 = 21;
    pub(crate) const ATTACHMENT_KINDS: u64 = 22;
    pub(crate) const NAMES: u64 = 23;
    pub(crate) const SYNC_SCOPES: u64 = 26;
}

/// One module of a file, found but not yet read.
pub(crate) struct EncodedModule<'a> {
    block: &'a [u8],
    /// The offset of the module's block in the bitcode.
    offset: usize,
    /// The string table that holds the names of its globals.
    names: Option<&'a [u8]>,
    pub(crate) producer: Producer,
}

impl EncodedModule<'_> {
    /// Reads it into `ctx`, with `name` as its identifier.
    pub(crate) fn read(&self, ctx: &mut Context, name: &str) -> Result<Module, Diagnostic> {
        let explain = |fault: Fault, read| fault.explain(&self.producer, self.offset + read);
        let (stream, block) = Stream::open(self.block).map_err(|fault| explain(fault, 0))?;
        let mut reader = Reader::new(ctx, stream, self);
        reader.module.id = reader.ctx.syms.intern(name.as_bytes());
        match reader.module(block) {
            Ok(()) => Ok(reader.module),
            Err(fault) => Err(explain(fault, reader.stream.offset())),
        }
    }

    fn dialect(&self) -> Dialect {
        match self.producer.release() {
            Some(release) => Dialect(release),
            None => Dialect::estimate(&module::attachment_kind_names(self.block).unwrap_or_default()),
        }
    }
}

/// The state of reading one module. Records refer to things by their indices in these tables.
struct Reader<'a> {
    stream: Stream<'a>,
    names: Option<&'a [u8]>,
    dialect: Dialect,
    /// Whether the producer may have written things that releases 5 to 22 do not know.
    may_be_new: bool,
    budget: Budget,
    ctx: &'a mut Context,
    module: Module,

    /// `None` before the block of types.
    types: Option<Vec<TypeId>>,
    /// The globals and constants, then those of the function being read and its locals.
    values: Vec<Value>,
    attributes: attributes::AttributeTables,
    globals: globals::GlobalTables,
    metadata: metadata::MetadataTable,
    attachment_kinds: HashMap<u64, AttachKind>,
    bundle_tags: Vec<Sym>,
    sync_scopes: Vec<Sym>,
    function: function::FunctionState,
    /// A buffer for text that is copied from a record to the context.
    letters: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn new(ctx: &'a mut Context, stream: Stream<'a>, encoded: &EncodedModule<'a>) -> Self {
        let (dialect, size) = (encoded.dialect(), encoded.block.len() + encoded.names.map_or(0, <[u8]>::len));
        Self {
            stream,
            names: encoded.names,
            dialect,
            may_be_new: !encoded.producer.is_known(),
            budget: Budget::for_bitcode(size),
            module: Module { spelling: dialect.0.spelling(), ..Module::default() },
            types: None,
            values: Vec::new(),
            attributes: Default::default(),
            globals: Default::default(),
            metadata: metadata::MetadataTable::new(&ctx.meta),
            attachment_kinds: HashMap::default(),
            bundle_tags: Vec::new(),
            sync_scopes: vec![ctx.syms.intern(b"singlethread"), Sym::EMPTY],
            function: Default::default(),
            letters: Vec::new(),
            ctx,
        }
    }

    /// Reads a block to its end.
    #[inline]
    fn walk(
        &mut self,
        mut block: Block,
        inner_block: fn(&mut Self, Block) -> Step,
        mut each: impl FnMut(&mut Self, &mut Record) -> Step,
    ) -> Step {
        let mut buffer = Vec::with_capacity(64);
        loop {
            match self.stream.next(&mut block, &mut buffer)? {
                Entry::End => return Ok(()),
                Entry::Block(inner) => inner_block(self, inner)?,
                Entry::Record(mut record) => each(self, &mut record).and_then(|()| record.finish())?,
            }
        }
    }

    /// Like [`Self::walk`], for a block that has no blocks inside it.
    #[inline]
    fn records(&mut self, block: Block, each: impl FnMut(&mut Self, &mut Record) -> Step) -> Step {
        self.walk(block, Self::skip, each)
    }

    fn skip(&mut self, block: Block) -> Step {
        self.stream.skip(block);
        Ok(())
    }

    fn text(&mut self, numbers: &[u64]) -> Sym {
        self.letters.clear();
        self.letters.extend(record::bytes(numbers));
        self.ctx.syms.intern(&self.letters)
    }

    /// An entry of a table of names, which is printed at each use.
    fn listed_name(&mut self, table: fn(&Self) -> &[Sym], index: u64, what: &str) -> Step<Sym> {
        let name = fault::entry(table(self), index, what)?;
        self.budget.spend(self.ctx.syms[name].len()).map(|()| name)
    }
}
