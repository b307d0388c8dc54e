//! Functions: the header, the blocks with their comments, and the names of locals.

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

use super::Printer;
use crate::ir::{BlockId, Body, CallingConvention, Function, GlobalId, InstId, Sym, TypeId};

/// Where the comment after a block's label starts.
const COMMENT_COLUMN: usize = 50;

/// What is known of the function being printed.
#[derive(Default)]
pub(super) struct LocalNumbers<'a> {
    pub(crate) body: Option<&'a Body>,
    pub(crate) variadic: bool,
    numbers: Numbers,
    /// Pairs of a block and one that branches to it, sorted by the first.
    edges: Vec<(BlockId, BlockId)>,
    /// For `blockaddress`, which can name an unnamed block of any function.
    elsewhere: HashMap<GlobalId, Numbers>,
}

impl LocalNumbers<'_> {
    /// One for each edge into `block`, in the order of LLVM's use list: the last first.
    pub(crate) fn predecessor(&self, block: BlockId, index: usize) -> Option<BlockId> {
        let edge = self.edges.get(self.edges.partition_point(|edge| edge.0 < block) + index)?;
        (edge.0 == block).then_some(edge.1)
    }
}

#[derive(Default)]
struct Numbers {
    insts: SecondaryMap<InstId, Option<u32>>,
    blocks: SecondaryMap<BlockId, Option<u32>>,
}

impl Numbers {
    fn assign(&mut self, body: &Body) {
        self.insts.clear();
        self.insts.resize(body.insts.len());
        self.blocks.clear();
        let mut unused = 0..;
        let is_unnamed = |&&id: &&InstId| body.insts[id].name.is_empty() && body.insts[id].ty != TypeId::VOID;
        body.params.iter().filter(is_unnamed).for_each(|&id| self.insts[id] = unused.next());
        for &block in &body.layout {
            if body.blocks[block].name.is_empty() {
                self.blocks[block] = unused.next();
            }
            body.blocks[block].insts.iter().filter(is_unnamed).for_each(|&id| self.insts[id] = unused.next());
        }
    }
}

impl Printer<'_> {
    /// Makes `function` the one whose instructions, values and blocks are printed.
    pub(crate) fn enter(&mut self, function: GlobalId) {
        let (global, locals) = (&self.ctx.globals[function], &mut self.locals);
        locals.body = global.body();
        locals.variadic = self.ctx.is_variadic(function);
        let Some(body) = locals.body else { return };
        locals.numbers.assign(body);
        locals.edges.clear();
        locals.edges.extend(
            body.layout.iter().rev().flat_map(|&from| body.successors(from).map(move |to| (to, from))),
        );
        locals.edges.sort_by_key(|edge| edge.0);
    }

    pub(super) fn function(&mut self, id: GlobalId) {
        let Some(function) = self.ctx.globals[id].function() else { return };
        self.enter(id);
        self.attribute_comment(function.header.attrs.function);
        let whole = |printer: &mut Self| {
            printer.header(id, function);
            if let Some(body) = &function.body {
                printer.text(" {");
                body.layout.iter().for_each(|&block| printer.block(id, body, block));
                printer.text("}");
            }
        };
        self.placed(whole, |map, span| map.globals[id] = span);
    }

    fn header(&mut self, id: GlobalId, function: &Function) {
        let (global, header) = (&self.ctx.globals[id], &function.header);
        let Some(signature) = self.ctx.types.signature(global.value_type) else { return };
        if function.body.is_some() {
            self.text("define");
        } else {
            self.text("declare");
            self.attachments(" ", &global.attachments);
        }
        self.linkage(&global.properties);
        self.calling_convention(header.convention);
        self.attributes(header.attrs.result);
        self.text(" ");
        self.ty(signature.result);
        self.text(" ");
        self.global_name(id);
        self.text("(");
        let types = &self.ctx.types.lists[signature.params];
        self.commas(types.iter().enumerate(), |printer, (index, &ty)| {
            let param =
                function.body.as_ref().map(|body| (body.params[index], body.insts[body.params[index]].name));
            let whole = |printer: &mut Self| {
                printer.ty(ty);
                printer.attributes(printer.ctx.attrs.param(header.attrs.params, index));
                let is_implicit =
                    |name: Sym| name.is_empty() && printer.module.spelling.implicit_parameter_numbers;
                if let Some((param, _)) = param.filter(|&(_, name)| !is_implicit(name)) {
                    printer.text(" ");
                    printer.local_name(param);
                }
            };
            printer.placed(whole, |map, span| {
                param.into_iter().for_each(|(param, _)| map.insts[id][param] = span.start)
            });
        });
        self.close_parameters(types.len(), signature.variadic);
        global.properties.unnamed_addr.inspect(|unnamed| self.then(unnamed.word()));
        self.code_address_space(global.address_type);
        self.attribute_group_number(header.attrs.function);
        self.string_property(" section ", global.properties.section);
        self.string_property(" partition ", global.properties.partition);
        self.comdat_and_alignment(" ", global);
        self.string_property(" gc ", header.gc);
        for (word, data) in [
            (" prefix ", header.prefix),
            (" prologue ", header.prologue),
            (" personality ", header.personality),
        ] {
            if let Some(data) = data {
                self.text(word);
                self.typed_constant(data);
            }
        }
        if function.body.is_some() {
            self.attachments(" ", &global.attachments);
        }
    }

    pub(super) fn calling_convention(&mut self, convention: CallingConvention) {
        if convention.number != 0 {
            self.display(format_args!(" {convention}"));
        }
    }

    fn block(&mut self, function: GlobalId, body: &Body, block: BlockId) {
        let (name, is_entry) = (body.blocks[block].name, block == body.layout[0]);
        if !name.is_empty() || !is_entry {
            self.end_line();
            let start = self.out.len();
            if name.is_empty() && self.module.spelling.implicit_block_numbers {
                self.text("; <label>:");
            }
            self.name(name, |printer| printer.locals.numbers.blocks[block]);
            self.text(":");
            if !is_entry {
                self.out.resize((start + COMMENT_COLUMN).max(self.out.len() + 1), b' ');
                self.predecessor_comment(block);
            }
        }
        self.end_line();
        for &inst in &body.blocks[block].insts {
            self.text(if body.insts[inst].opcode.is_debug_record() { "    " } else { "  " });
            self.placed(
                |printer| printer.instruction(inst),
                |map, span| map.insts[function][inst] = span.start,
            );
            self.end_line();
        }
    }

    fn predecessor_comment(&mut self, block: BlockId) {
        let mut count = 0;
        while let Some(predecessor) = self.locals.predecessor(block, count) {
            self.text(if count == 0 { "; preds = " } else { ", " });
            self.block_name(predecessor);
            count += 1;
        }
        if count == 0 {
            self.text("; No predecessors!");
        }
    }

    /// `%name`, in the function last [entered](Self::enter).
    #[inline]
    pub(crate) fn local_name(&mut self, id: InstId) {
        self.text("%");
        self.name(self.locals.body.map_or(Sym::EMPTY, |body| body.insts[id].name), |printer| {
            printer.locals.numbers.insts[id]
        });
    }

    /// `%name`, in the function last [entered](Self::enter).
    pub(crate) fn block_name(&mut self, id: BlockId) {
        self.text("%");
        self.name(self.locals.body.map_or(Sym::EMPTY, |body| body.blocks[id].name), |printer| {
            printer.locals.numbers.blocks[id]
        });
    }

    /// `%name`, in any function.
    pub(super) fn block_of(&mut self, function: Option<GlobalId>, block: BlockId) {
        self.text("%");
        let found = function.and_then(|function| Some((function, self.ctx.globals[function].body()?)));
        let Some((function, body)) = found.filter(|(_, body)| body.blocks.is_valid(block)) else {
            return self.text("?");
        };
        let numbers = self.locals.elsewhere.entry(function).or_insert_with(|| {
            let mut numbers = Numbers::default();
            numbers.assign(body);
            numbers
        });
        let number = numbers.blocks[block];
        self.name(body.blocks[block].name, |_| number);
    }
}
