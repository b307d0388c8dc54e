//! Types.

use super::Printer;
use crate::ir::{StructId, Type, TypeId};

impl Printer<'_> {
    #[inline]
    pub(crate) fn ty(&mut self, ty: TypeId) {
        if let Some(kept) = self.remembered(self.known_types[ty].clone(), |printer| printer.spell_type(ty)) {
            self.known_types[ty] = kept;
        }
    }

    fn spell_type(&mut self, ty: TypeId) {
        let lists = &self.ctx.types.lists;
        match self.ctx.types[ty] {
            Type::Primitive(primitive) => self.text(primitive.word()),
            Type::Int(bits) => self.display(format_args!("i{bits}")),
            Type::Pointer { pointee, space } => {
                match pointee {
                    Some(pointee) => self.spell_type(pointee),
                    None => self.text("ptr"),
                }
                if space != 0 {
                    self.address_space(space);
                }
                self.text(if pointee.is_some() { "*" } else { "" });
            }
            Type::Array { len, element } => {
                self.display(format_args!("[{len} x "));
                self.spell_type(element);
                self.text("]");
            }
            Type::Vector { len, scalable, element } => {
                self.display(format_args!("<{}{len} x ", if scalable { "vscale x " } else { "" }));
                self.spell_type(element);
                self.text(">");
            }
            Type::Struct { fields, packed } => self.braced(packed, &lists[fields], Self::spell_type),
            Type::Named(id) => self.struct_name(id),
            Type::Function(signature) => {
                self.spell_type(signature.result);
                self.text(" (");
                self.commas(&lists[signature.params], |printer, &param| printer.spell_type(param));
                self.close_parameters(lists[signature.params].len(), signature.variadic);
            }
            Type::Target { name, types, numbers } => {
                self.text("target(");
                self.string(name);
                for &parameter in &lists[types] {
                    self.text(", ");
                    self.spell_type(parameter);
                }
                self.display(format_args!("{})", self.ctx.syms.text(numbers)));
            }
        }
    }

    /// `{ a, b }`, or if packed `<{ a, b }>`.
    pub(super) fn braced<T: Copy>(&mut self, packed: bool, members: &[T], member: impl FnMut(&mut Self, T)) {
        let padding = if members.is_empty() { "" } else { " " };
        self.text(if packed { "<{" } else { "{" });
        self.text(padding);
        self.commas(members.iter().copied(), member);
        self.text(padding);
        self.text(if packed { "}>" } else { "}" });
    }

    /// `)`, or `, ...)`
    pub(super) fn close_parameters(&mut self, count: usize, variadic: bool) {
        self.text(match (variadic, count) {
            (false, _) => ")",
            (true, 0) => "...)",
            (true, _) => ", ...)",
        });
    }

    pub(super) fn address_space(&mut self, space: u32) {
        self.display(format_args!(" addrspace({space})"));
    }

    /// The address space of a function or callee. It is left out only if both it and the module's default are
    /// 0.
    pub(super) fn code_address_space(&mut self, pointer: TypeId) {
        let space = self.ctx.types.pointer_space(pointer).unwrap_or(0);
        if space != 0 || self.program_space != 0 {
            self.address_space(space);
        }
    }

    pub(super) fn struct_name(&mut self, id: StructId) {
        self.text("%");
        self.name(self.ctx.types.structs[id].name, |printer| printer.numbering.numbered_structs.get(id));
    }
}
