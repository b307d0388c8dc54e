//! What the search for type clashes needs to know about one module. A summary is kept after its module has
//! been dropped, so that many modules can be compared.

use foldhash::{HashMap, HashSet};

use super::layout::{Layouts, TypeLayout};
use crate::format::text::SourceMap;
use crate::ir::dwarf::FLAGS;
use crate::ir::{Context, Key, Kind, MdId, Module, Sizes, Sym, expression};

/// How much of a name or path is kept. Any number of records can share a long one.
const KEPT_BYTES: usize = 512;

#[derive(Default)]
pub(crate) struct Summary {
    /// In the order of the text. A clash within one module has nothing to do with linking, so each identifier
    /// has at most one definition here.
    pub(super) types: Vec<IdentifiedType>,
    /// The fragments of variables of those types, where the fragment fits the type in this module.
    pub(super) fragments: Vec<Fragment>,
}

pub(crate) struct IdentifiedType {
    pub identifier: Vec<u8>,
    pub source: Named,
    pub layout: TypeLayout,
    pub(super) tag: u64,
    pub(super) is_declaration: bool,
}

/// The fragment of a debug record, or of a global variable's expression.
pub(crate) struct Fragment {
    pub variable: Named,
    pub offset: u64,
    pub size: u64,
    /// A position in [`Summary::types`].
    pub(super) ty: usize,
}

/// A named entity of the program, and where it starts in the module's text.
pub(crate) struct Named {
    pub name: String,
    pub file: String,
    pub line: u64,
    pub start: u32,
}

impl Summary {
    pub(crate) fn of(ctx: &Context, module: &Module, map: &SourceMap) -> Self {
        let mut summary = Self::default();
        let positions = summary.add_types(ctx, map);
        summary.add_fragments(ctx, module, map, &positions);
        summary
    }

    fn add_types(&mut self, ctx: &Context, map: &SourceMap) -> HashMap<MdId, usize> {
        let (meta, mut layouts) = (&ctx.meta, Layouts::default());
        let (mut defined, mut positions) = (HashSet::default(), HashMap::default());
        for source in map.nodes() {
            let (node, identifier) = (source.node, meta.string(source.node, Key::Identifier));
            let is_declaration = meta.number(node, Key::Flags) & const { FLAGS.known("FwdDecl") } != 0;
            if !identifier.is_empty() && (is_declaration || defined.insert(identifier)) {
                positions.insert(node, self.types.len());
                self.types.push(IdentifiedType {
                    identifier: ctx.syms[identifier].to_vec(),
                    source: Named::new(ctx, node, source.span.start),
                    layout: layouts.of(ctx, node),
                    tag: meta.number(node, Key::Tag),
                    is_declaration,
                });
            }
        }
        positions
    }

    fn add_fragments(
        &mut self,
        ctx: &Context,
        module: &Module,
        map: &SourceMap,
        positions: &HashMap<MdId, usize>,
    ) {
        let meta = &ctx.meta;
        let bodies = module.functions.iter().filter_map(|&id| Some((id, ctx.globals[id].body()?)));
        let of_records = bodies.flat_map(|(function, body)| {
            body.walk().filter_map(move |inst| {
                let record = ctx.debug_use(body, inst)?;
                Some((record.variable()?, record.expression()?, map.insts[function][inst]))
            })
        });
        let globals =
            map.nodes().iter().filter(|source| meta.kind(source.node) == Kind::GlobalVariableExpression);
        let of_globals = globals.filter_map(|source| {
            Some((meta.child(source.node, Key::Var)?, meta.child(source.node, Key::Expr)?, source.span.start))
        });
        let (mut sizes, mut ranges) = (Sizes::default(), HashMap::default());
        let fragment = |(variable, node, start)| {
            let (offset, size) =
                (*ranges.entry(node).or_insert_with(|| expression::fragment(&meta.expression(node)?)))?;
            let ty = *positions.get(&sizes.sized_type(ctx, variable)?)?;
            let fragment = Fragment { variable: Named::new(ctx, variable, start), offset, size, ty };
            fragment.fits(&self.types[ty]).then_some(fragment)
        };
        self.fragments = of_records.chain(of_globals).filter_map(fragment).collect();
    }
}

impl Fragment {
    pub(crate) fn lies_outside(&self, ty: &IdentifiedType) -> bool {
        self.offset.saturating_add(self.size) > ty.layout.size
    }

    /// The verifier accepts any fragment of a type that has no size.
    pub(super) fn fits(&self, ty: &IdentifiedType) -> bool {
        ty.layout.size == 0 || !self.lies_outside(ty) && self.size != ty.layout.size
    }
}

impl Named {
    fn new(ctx: &Context, node: MdId, start: u32) -> Self {
        let kept = |sym: Sym| {
            String::from_utf8_lossy(ctx.syms[sym].chunks(KEPT_BYTES).next().unwrap_or_default()).into_owned()
        };
        let file = ctx.meta.child(node, Key::File).map(|file| ctx.meta.string(file, Key::Filename));
        let [name, file] = [ctx.meta.string(node, Key::Name), file.unwrap_or_default()].map(kept);
        Self { name, file, line: ctx.meta.number(node, Key::Line), start }
    }
}
