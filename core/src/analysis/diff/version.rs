//! One side of a diff: a module, and where its parts stand in its text.

use std::cell::OnceCell;
use std::rc::Rc;

use cranelift_entity::{EntityRef, EntitySet};

use super::{Entity, NamedId};
use crate::analysis::matching::content::is_value;
use crate::analysis::verify::{self, Problem};
use crate::format::text::{self, Diagnostic, Numbering, ParseOptions, Parsed, Printer, SourceMap, Span};
use crate::ir::{Context, GlobalId, Key, Kind, MdId, Module};

pub struct Version {
    /// The two sides of a clone share one, unless the clone changed its input.
    pub ctx: Rc<Context>,
    pub module: Module,
    pub source_map: SourceMap,
    /// With the numbers of the text.
    numbering: Numbering,
    reached: EntitySet<MdId>,
    /// What the parser remarked on.
    pub notes: Vec<Diagnostic>,
    problems: OnceCell<Vec<Problem>>,
}

impl Version {
    /// Reads a text into a context of its own.
    pub fn read(text: &[u8], options: ParseOptions) -> Result<Rc<Self>, Vec<Diagnostic>> {
        let mut ctx = Context::default();
        let parsed = text::parse(&mut ctx, text, options)?;
        Ok(Self::parsed(ctx.into(), parsed))
    }

    /// A module that was read from a text.
    pub fn parsed(ctx: Rc<Context>, parsed: Parsed) -> Rc<Self> {
        let numbering = Numbering::of(&ctx, &parsed.module).as_written(&parsed.source_map);
        Self::new(ctx, parsed, numbering)
    }

    /// A module that the engine made, and its text.
    pub fn printed(ctx: Rc<Context>, module: Module) -> (Rc<Self>, Vec<u8>) {
        let numbering = Numbering::of(&ctx, &module);
        let (text, source_map) = text::print_with_map(&ctx, &module, &numbering);
        (Self::new(ctx, Parsed { module, source_map, notes: Vec::new() }, numbering), text)
    }

    fn new(ctx: Rc<Context>, parsed: Parsed, numbering: Numbering) -> Rc<Self> {
        let Parsed { module, source_map, notes } = parsed;
        let mut reached = EntitySet::with_capacity(ctx.meta.count());
        reached.extend(numbering.nodes().iter().copied());
        Rc::new(Self { ctx, module, source_map, numbering, reached, notes, problems: OnceCell::new() })
    }

    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// What the verifier says of it.
    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| verify::verify(&self.ctx, &self.module))
    }

    pub fn has_debug_info(&self) -> bool {
        self.nodes().any(|node| self.ctx.meta.kind(node) != Kind::Tuple)
    }

    /// The nodes that the module refers to, in the order LLVM numbers them, without expressions.
    pub fn nodes(&self) -> impl Iterator<Item = MdId> {
        self.numbering.nodes().iter().copied().filter(|&node| !is_value(&self.ctx, node))
    }

    pub fn reaches(&self, node: MdId) -> bool {
        self.reached.contains(node)
    }

    pub fn named(&self) -> impl Iterator<Item = NamedId> + use<> {
        (0..self.module.named_metadata.len()).map(NamedId::new)
    }

    /// The globals, then the named metadata.
    pub fn roots(&self) -> impl Iterator<Item = Entity> {
        self.module.globals().map(Entity::Global).chain(self.named().map(Entity::Named))
    }

    /// A root's name without its sign, or a node's `name:`.
    pub fn name(&self, entity: Entity) -> &[u8] {
        &self.ctx.syms[match entity {
            Entity::Node(node) => self.ctx.meta.string(node, Key::Name),
            Entity::Global(global) => self.ctx.globals[global].name,
            Entity::Named(named) => self.module.named_metadata[named.index()].name,
        }]
    }

    /// Where it is defined.
    pub fn span(&self, entity: Entity) -> Option<Span> {
        let span = match entity {
            Entity::Node(node) => self.source_map.node(node)?.span,
            Entity::Global(global) => self.source_map.globals[global],
            Entity::Named(named) => *self.source_map.named_metadata.get(named.index())?,
        };
        (span.end > 0).then_some(span)
    }

    /// What `part` prints, with the numbers of this side's text.
    pub fn snippet(&self, part: impl FnOnce(&mut Printer)) -> String {
        Printer::new(&self.ctx, &self.module, &self.numbering).snippet(part)
    }

    /// Whether a global is a function with a body.
    pub fn defines(&self, global: GlobalId) -> bool {
        self.ctx.globals[global].body().is_some()
    }
}
