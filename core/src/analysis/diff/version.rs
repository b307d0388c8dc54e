//! One side of a diff: a module, and where its parts are in its text.

use std::cell::{OnceCell, RefCell};
use std::hash::Hasher;
use std::rc::Rc;

use cranelift_entity::{EntityRef, EntitySet};

use super::{Entity, NamedId};
use crate::analysis::matching::content::is_value;
use crate::analysis::variables::{FunctionVariables, Memo};
use crate::analysis::verify::{self, Problem};
use crate::format::text::{self, Diagnostic, Numbering, ParseOptions, Parsed, Printer, SourceMap, Span};
use crate::hashing::BulkDigest;
use crate::ir::{Context, GlobalId, Key, Kind, MdId, Module, Sym};

pub struct Version {
    /// The two sides of a clone share one context, unless the clone changed its input.
    pub ctx: Rc<Context>,
    pub module: Module,
    /// For a module that the engine made, this is filled in when the module is printed.
    source_map: OnceCell<SourceMap>,
    is_made: bool,
    globals: EntitySet<GlobalId>,
    /// Nodes have the numbers that they have in the text.
    numbering: Numbering,
    reached: EntitySet<MdId>,
    /// Its types were uniqued by identifier as it was read, only because the other side's had been.
    pub(crate) is_uniqued_to_match: bool,
    /// The parser's warnings and notes.
    pub(crate) notes: Vec<Diagnostic>,
    problems: OnceCell<Vec<Problem>>,
    variables: RefCell<Memo>,
}

impl Version {
    /// Reads a text into a context of its own.
    pub fn read(text: &[u8], options: ParseOptions) -> Result<Rc<Self>, Vec<Diagnostic>> {
        let mut ctx = Context::default();
        let parsed = text::parse(&mut ctx, text, options)?;
        Ok(Self::parsed(ctx.into(), parsed))
    }

    /// A module that was read from a text.
    pub(crate) fn parsed(ctx: Rc<Context>, Parsed { module, source_map, notes, .. }: Parsed) -> Rc<Self> {
        let numbering = Numbering::of(&ctx, &module).with_written_numbers(&source_map);
        Rc::new(Self {
            source_map: source_map.into(),
            is_made: false,
            notes,
            ..Self::new(ctx, module, numbering)
        })
    }

    /// A module that the engine made.
    pub(crate) fn made(ctx: Rc<Context>, module: Module) -> Rc<Self> {
        let numbering = Numbering::of(&ctx, &module);
        Rc::new(Self::new(ctx, module, numbering))
    }

    fn new(ctx: Rc<Context>, module: Module, numbering: Numbering) -> Self {
        let (mut reached, mut globals) = (EntitySet::with_capacity(ctx.meta.count()), EntitySet::new());
        reached.extend(numbering.nodes().iter().copied());
        globals.extend(module.globals());
        let (source_map, notes, problems, variables) = Default::default();
        Self {
            ctx,
            module,
            source_map,
            is_made: true,
            is_uniqued_to_match: false,
            globals,
            numbering,
            reached,
            notes,
            problems,
            variables,
        }
    }

    /// The text of a module that the engine made.
    pub(crate) fn print(&self) -> Vec<u8> {
        let (text, source_map) = text::print_with_map(&self.ctx, &self.module, &self.numbering);
        _ = self.source_map.set(source_map);
        text
    }

    /// A digest of what [`Self::print`] gives.
    pub(crate) fn text_digest(&self) -> u64 {
        let mut digest = BulkDigest::default();
        text::print_to(&self.ctx, &self.module, &self.numbering, &mut digest)
            .expect("a digest takes any text");
        digest.finish()
    }

    pub(crate) fn source_map(&self) -> &SourceMap {
        self.source_map.get_or_init(|| text::print_with_map(&self.ctx, &self.module, &self.numbering).1)
    }

    /// The number of a node in this side's text.
    pub(crate) fn number(&self, node: MdId) -> Option<u32> {
        if self.is_made { self.numbering.number(node) } else { self.source_map().number(node) }
    }

    /// Whether this side's text has the entity.
    pub(crate) fn has(&self, entity: Entity) -> bool {
        match entity {
            Entity::Node(node) if self.is_made => self.reaches(node),
            Entity::Node(node) => self.source_map().node(node).is_some(),
            Entity::Global(global) => self.globals.contains(global),
            Entity::Named(named) => named.index() < self.module.named_metadata.len(),
        }
    }

    pub(crate) fn find_named(&self, name: Sym) -> Option<Entity> {
        self.named().find(|named| self.module.named_metadata[named.index()].name == name).map(Entity::Named)
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// Where the variables of a function have a value.
    pub(crate) fn variables(&self, function: GlobalId) -> Rc<FunctionVariables> {
        self.variables.borrow_mut().function(&self.ctx, function)
    }

    /// The problems that the verifier finds in this module.
    pub(crate) fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| verify::verify(&self.ctx, &self.module))
    }

    pub(crate) fn is_sketch_of_metadata(&self) -> bool {
        self.module.triple == Default::default() && self.nodes().next().is_some()
    }

    pub(crate) fn has_debug_info(&self) -> bool {
        self.nodes().any(|node| self.ctx.meta.kind(node) != Kind::Tuple)
    }

    /// The nodes that the module refers to, in the order LLVM numbers them, without expressions.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = MdId> {
        self.numbering.nodes().iter().copied().filter(|&node| !is_value(&self.ctx, node))
    }

    pub(crate) fn reaches(&self, node: MdId) -> bool {
        self.reached.contains(node)
    }

    pub(crate) fn named(&self) -> impl Iterator<Item = NamedId> + use<> {
        (0..self.module.named_metadata.len()).map(NamedId::new)
    }

    /// The globals, then the named metadata.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Entity> {
        self.module.globals().map(Entity::Global).chain(self.named().map(Entity::Named))
    }

    /// A root's name without its `@` or `!`, or a node's `name:`.
    pub(crate) fn name(&self, entity: Entity) -> &[u8] {
        &self.ctx.syms[match entity {
            Entity::Node(node) => self.ctx.meta.string(node, Key::Name),
            Entity::Global(global) => self.ctx.globals[global].name,
            Entity::Named(named) => self.module.named_metadata[named.index()].name,
        }]
    }

    /// Where an entity is defined in the text.
    pub(crate) fn span(&self, entity: Entity) -> Option<Span> {
        let span = match entity {
            Entity::Node(node) => self.source_map().node(node)?.span,
            Entity::Global(global) => self.source_map().globals[global],
            Entity::Named(named) => *self.source_map().named_metadata.get(named.index())?,
        };
        (span.end > 0).then_some(span)
    }

    /// What `part` prints, with the numbers of this side's text.
    pub(crate) fn snippet(&self, part: impl FnOnce(&mut Printer)) -> String {
        Printer::new(&self.ctx, &self.module, &self.numbering).snippet(part)
    }

    /// Whether a global is a function with a body.
    pub(crate) fn defines(&self, global: GlobalId) -> bool {
        self.ctx.globals[global].body().is_some()
    }
}
