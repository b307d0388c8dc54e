//! The numbers that LLVM's printer gives to nodes, groups of attributes, and unnamed things.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap, entity_impl};

use super::struct_order::structs_in_order;
use crate::format::text::SourceMap;
use crate::ir::{AttrSet, Body, Context, Definition, GlobalId, Kind, MdId, Module, StructId};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Number(u32);
entity_impl!(Number);

/// Things in the order in which they got their numbers.
#[derive(Clone)]
pub(super) struct Sequence<Id: EntityRef> {
    pub(crate) order: Vec<Id>,
    numbers: SecondaryMap<Id, PackedOption<Number>>,
}

impl<Id: EntityRef> Default for Sequence<Id> {
    fn default() -> Self {
        Self { order: Vec::new(), numbers: SecondaryMap::new() }
    }
}

impl<Id: EntityRef> Sequence<Id> {
    #[inline]
    pub(crate) fn get(&self, id: Id) -> Option<u32> {
        self.numbers[id].expand().map(|number| number.0)
    }

    /// Gives `id` the next number unless it has one, and says whether it did.
    #[inline]
    fn add(&mut self, id: Id) -> bool {
        let is_new = self.numbers[id].is_none();
        if is_new {
            self.numbers[id] = Number::new(self.order.len()).into();
            self.order.push(id);
        }
        is_new
    }
}

#[derive(Clone, Default)]
pub struct Numbering {
    pub(super) nodes: Sequence<MdId>,
    pub(super) attr_groups: Sequence<AttrSet>,
    pub(super) globals: Sequence<GlobalId>,
    pub(super) numbered_structs: Sequence<StructId>,
    pub(super) named_structs: Vec<StructId>,
}

impl Numbering {
    pub fn of(ctx: &Context, module: &Module) -> Self {
        let mut numbering = Self::of_nodes(ctx, module);
        numbering.number_attr_groups(ctx, module);
        for global in module.globals_as_printed() {
            if ctx.globals[global].name.is_empty() {
                numbering.globals.add(global);
            }
        }
        for id in structs_in_order(ctx, module) {
            if ctx.types.structs[id].name.is_empty() {
                numbering.numbered_structs.add(id);
            } else {
                numbering.named_structs.push(id);
            }
        }
        numbering
    }

    /// A numbering of the nodes alone.
    pub(crate) fn of_nodes(ctx: &Context, module: &Module) -> Self {
        let mut numbering = Self::default();
        numbering.number_nodes(ctx, module);
        numbering
    }

    /// This numbering, with the numbers that nodes have in a text. It is meant for snippets.
    pub(crate) fn with_written_numbers(mut self, source_map: &SourceMap) -> Self {
        self.nodes.numbers.clear();
        for source in source_map.nodes() {
            // The highest number stands for none.
            self.nodes.numbers[source.node] =
                source_map.number(source.node).filter(|&number| number < u32::MAX).map(Number).into();
        }
        self
    }

    /// The nodes that the module reaches, by their number. Those printed inline are left out.
    pub fn nodes(&self) -> &[MdId] {
        &self.nodes.order
    }

    #[inline]
    pub fn number(&self, node: MdId) -> Option<u32> {
        self.nodes.get(node)
    }

    /// Numbers each root and then, depth first, what it reaches.
    fn number_nodes(&mut self, ctx: &Context, module: &Module) {
        self.nodes.numbers.resize(ctx.meta.count());
        let (mut work, mut waiting) = (Vec::new(), 0);
        let mut visit = |root: MdId| {
            let mut node = root;
            loop {
                if self.nodes.get(node).is_none() && !is_inline(ctx, module, node) && self.nodes.add(node) {
                    let operands = ctx.meta.operands(node);
                    work.resize(work.len().max(waiting + operands.len()), node);
                    // No branch depends on an operand, since none could be predicted.
                    for operand in operands.iter().rev() {
                        let child = operand.as_node().unwrap_or(node);
                        work[waiting] = child;
                        waiting += usize::from(self.nodes.get(child).is_none());
                    }
                }
                let Some(next) = waiting.checked_sub(1) else { break };
                (node, waiting) = (work[next], next);
            }
        };
        let attached =
            |&global: &GlobalId| ctx.globals[global].attachments.iter().map(|attachment| attachment.node);
        module.variables.iter().chain(&module.ifuncs).flat_map(attached).for_each(&mut visit);
        module.named_metadata.iter().flat_map(|named| named.nodes.iter().copied()).for_each(&mut visit);
        for function in &module.functions {
            attached(function).for_each(&mut visit);
            if let Some(body) = ctx.globals[*function].body() {
                body.walk().flat_map(|inst| body.nodes(inst)).for_each(&mut visit);
            }
        }
    }

    fn number_attr_groups(&mut self, ctx: &Context, module: &Module) {
        let of_globals = module.globals().map(|global| match &ctx.globals[global].definition {
            Definition::Variable(variable) => variable.attrs,
            Definition::Function(function) => function.header.attrs.function,
            _ => AttrSet::default(),
        });
        let bodies = module.functions.iter().filter_map(|&function| ctx.globals[function].body());
        let of_calls = bodies
            .flat_map(|body: &Body| body.walk().filter_map(|inst| Some(body.call(inst)?.attrs.function)));
        of_globals
            .chain(of_calls)
            .filter(|set| !set.is_empty())
            .for_each(|set| _ = self.attr_groups.add(set));
    }
}

/// Whether a node is written out at each use and has no number.
#[inline]
pub(super) fn is_inline(ctx: &Context, module: &Module, node: MdId) -> bool {
    match ctx.meta.kind(node) {
        Kind::Expression => !module.spelling.numbered_expressions,
        kind => kind == Kind::ArgList,
    }
}
