//! The sections of a module, and the globals in them.

use foldhash::HashSet;

use super::{Numbering, Printer};
use crate::format::text::NodeSource;
use crate::ir::{
    ComdatSelection, ConstKind, Definition, Global, GlobalId, Linkage, MdId, Module, Opcode, Properties, Sym,
    ThreadLocal, Variable, Visibility,
};
use crate::strings::visible;

/// A part of a module's text that can be printed without the others.
#[derive(Clone, Copy)]
pub(super) enum TextPiece<'a> {
    /// All that comes before the functions.
    Head,
    Functions(&'a [GlobalId]),
    /// All between the functions and the numbered nodes.
    Middle,
    Nodes(&'a [MdId]),
}

/// The whole text in order, mostly in pieces of some tens of kilobytes.
pub(super) fn pieces<'a>(
    module: &'a Module,
    numbering: &'a Numbering,
) -> impl Iterator<Item = TextPiece<'a>> {
    let functions = module.functions.chunks(8).map(TextPiece::Functions);
    let nodes = numbering.nodes().chunks(512).map(TextPiece::Nodes);
    [TextPiece::Head].into_iter().chain(functions).chain([TextPiece::Middle]).chain(nodes)
}

impl Printer<'_> {
    pub(super) fn module(&mut self) {
        pieces(self.module, self.numbering).for_each(|piece| self.piece(piece));
    }

    pub(super) fn piece(&mut self, piece: TextPiece) {
        match piece {
            TextPiece::Head => self.head(),
            TextPiece::Functions(functions) => {
                functions.iter().for_each(|&id| self.section([id], Self::function))
            }
            TextPiece::Middle => self.middle(),
            TextPiece::Nodes(nodes) => {
                for &node in nodes {
                    let number = self.numbering.number(node);
                    self.placed(
                        |printer| printer.node_definition(node),
                        |map, span| map.add_node(NodeSource { node, number, span }),
                    );
                    self.end_line();
                }
            }
        }
    }

    fn head(&mut self) {
        let (module, numbering) = (self.module, self.numbering);
        self.preamble();
        self.section(module.assembly.split_inclusive(|&byte| byte == b'\n'), |printer, line| {
            printer.text("module asm ");
            printer.quoted(&line[..line.len() - 1]);
        });
        self.section(
            numbering.numbered_structs.order.iter().chain(&numbering.named_structs),
            |printer, &id| {
                printer.struct_name(id);
                printer.text(" = type ");
                match printer.ctx.types.structs[id].body {
                    Some(body) => printer.ty(body),
                    None => printer.text("opaque"),
                }
            },
        );
        self.comdats();
        for globals in [&module.variables, &module.aliases, &module.ifuncs] {
            self.section(globals, |printer, &id| {
                printer.placed(|printer| printer.global(id), |map, span| map.globals[id] = span)
            });
        }
    }

    fn middle(&mut self) {
        let (module, numbering) = (self.module, self.numbering);
        self.section(numbering.attr_groups.order.iter().copied(), Self::attribute_group);
        self.section(&module.named_metadata, |printer, named| {
            printer
                .placed(|printer| printer.named_metadata(named), |map, span| map.named_metadata.push(span));
        });
        if !numbering.nodes().is_empty() {
            self.end_line();
        }
    }

    /// A blank line and then a line for each item, if there are any.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, mut line: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.end_line();
            }
            line(self, item);
            self.end_line();
        }
    }

    fn preamble(&mut self) {
        let module = self.module;
        let id = self.ctx.syms.text(module.id);
        if !id.is_empty() && !id.contains(['\n', '\r']) {
            self.display(format_args!("; ModuleID = '{}'\n", visible(&*id)));
        }
        let lines = [
            ("source_filename = ", module.source_filename),
            ("target datalayout = ", module.data_layout),
            ("target triple = ", module.triple),
        ];
        for (opening, value) in lines.into_iter().filter(|(_, value)| !value.is_empty()) {
            self.text(opening);
            self.string(value);
            self.end_line();
        }
    }

    /// The comdats that are in use, those of functions first.
    fn comdats(&mut self) {
        let (module, mut printed) = (self.module, HashSet::default());
        for &global in module.functions.iter().chain(&module.variables) {
            let name = self.ctx.globals[global].properties.comdat;
            if !name.is_empty() && printed.insert(name) {
                self.text("\n$");
                self.name(name, |_| None);
                self.text(" = comdat");
                self.then(module.comdats.get(&name).copied().unwrap_or(ComdatSelection::Any).word());
                self.end_line();
            }
        }
    }

    /// A variable, alias or ifunc.
    fn global(&mut self, id: GlobalId) {
        let global = &self.ctx.globals[id];
        let properties = &global.properties;
        self.global_name(id);
        self.text(" =");
        if global.is_declaration() && properties.linkage == Linkage::External {
            self.then("external");
        }
        self.linkage(properties);
        match properties.thread_local {
            Some(ThreadLocal::General) => self.then("thread_local"),
            Some(model) => self.display(format_args!(" thread_local({model})")),
            None => {}
        }
        properties.unnamed_addr.inspect(|unnamed| self.then(unnamed.word()));
        match &global.definition {
            Definition::Variable(variable) => return self.variable(id, variable),
            Definition::Alias(_) => self.text(" alias "),
            _ => self.text(" ifunc "),
        }
        self.ty(global.value_type);
        for target in global.operands() {
            self.text(", ");
            match self.ctx.consts[target].kind {
                ConstKind::Expression {
                    opcode: Opcode::BitCast | Opcode::GetElementPtr | Opcode::AddrSpaceCast | Opcode::IntToPtr,
                    ..
                } => self.constant(target),
                _ => self.typed_constant(target),
            }
        }
        self.string_property(", partition ", properties.partition);
        self.attachments(", ", &global.attachments);
    }

    fn variable(&mut self, id: GlobalId, variable: &Variable) {
        let global = &self.ctx.globals[id];
        if self.ctx.address_space(id) != 0 {
            self.address_space(self.ctx.address_space(id));
        }
        if variable.externally_initialized {
            self.then("externally_initialized");
        }
        self.text(if variable.constant { " constant " } else { " global " });
        self.ty(global.value_type);
        if let Some(initializer) = variable.initializer {
            self.text(" ");
            self.constant(initializer);
        }
        self.string_property(", section ", global.properties.section);
        self.string_property(", partition ", global.properties.partition);
        self.string_property(", code_model ", variable.code_model);
        variable.sanitizers.iter().for_each(|sanitizer| self.display(format_args!(", {sanitizer}")));
        self.comdat_and_alignment(", ", global);
        self.attachments(", ", &global.attachments);
        self.attribute_group_number(variable.attrs);
    }

    /// ` internal dso_local hidden dllexport`, without the words that are implied.
    pub(super) fn linkage(&mut self, properties: &Properties) {
        if properties.linkage != Linkage::External {
            self.then(properties.linkage.word());
        }
        if properties.dso_local && !properties.implies_dso_local() {
            self.then("dso_local");
        }
        if properties.visibility != Visibility::Default {
            self.then(properties.visibility.word());
        }
        properties.dll_storage.inspect(|storage| self.then(storage.word()));
    }

    pub(super) fn string_property(&mut self, opening: &str, value: Sym) {
        if !value.is_empty() {
            self.text(opening);
            self.string(value);
        }
    }

    pub(super) fn comdat_and_alignment(&mut self, separator: &str, global: &Global) {
        let comdat = global.properties.comdat;
        if !comdat.is_empty() {
            self.text(separator);
            self.text("comdat");
            if comdat != global.name {
                self.text("($");
                self.name(comdat, |_| None);
                self.text(")");
            }
        }
        global
            .properties
            .align
            .bytes()
            .inspect(|bytes| self.display(format_args!("{separator}align {bytes}")));
    }
}
