//! The mends of single nodes, and of the module's lists.

use super::Repairer;
use crate::ir::schema::subprogram_flags;
use crate::ir::{
    COMPILE_UNITS, DEBUG_INFO_VERSION, KEPT_VERSION, Key, Kind, MODULE_FLAGS, Md, MdId, TypeId, expression,
};

/// The behaviour `Warning`, which clang gives the version flag.
const WARNING: i64 = 2;

impl Repairer<'_> {
    pub(super) fn without_fragment(&mut self, node: MdId) -> MdId {
        let elements = self.ctx.meta.expression(node).unwrap_or_default();
        match elements[..] {
            [ref whole @ .., expression::FRAGMENT, _, _] => self.ctx.meta.intern_expression(whole),
            _ => node,
        }
    }

    pub(super) fn drop_global_fragment(&mut self, node: MdId) {
        if let Some(whole) = self.ctx.meta.child(node, Key::Expr).map(|old| self.without_fragment(old)) {
            self.change(node, Key::Expr, whole.into());
        }
    }

    pub(super) fn renumber(&mut self, variable: MdId, argument: u16) {
        self.change(variable, Key::Arg, if argument == 0 { Md::NULL } else { Md::small_int(argument) });
    }

    /// What `MDNode::replaceWithUniqued` does, unless the node has to be distinct.
    pub(super) fn resolve(&mut self, node: MdId) {
        let meta = &mut self.ctx.meta;
        let has_identity = matches!(meta.kind(node), Kind::CompileUnit | Kind::AssignId)
            || meta.kind(node).is_block()
            || meta.is_definition(node);
        if !has_identity {
            let equal = meta.make_uniqued(node);
            self.replacements.extend((equal != node).then_some((node, equal)));
        }
    }

    pub(super) fn define(&mut self, subprogram: MdId, unit: MdId) {
        let meta = &mut self.ctx.meta;
        let flags = meta.int((meta.number(subprogram, Key::SpFlags) | subprogram_flags::DEFINITION).into());
        meta.set(subprogram, Key::SpFlags, flags);
        meta.set(subprogram, Key::Unit, unit.into());
    }

    /// Without its identifier, the wider type cannot be merged with the narrow one again.
    pub(super) fn widen(&mut self, variable: MdId, bits: u64) {
        let Some(ty) = self.sizes.sized_type(self.ctx, variable) else { return };
        let size = self.ctx.meta.int(bits.into());
        let slots = self.slots_with(ty, &[(Key::Size, size), (Key::Identifier, Md::NULL)]);
        let wide = self.like(ty, &slots);
        self.change(variable, Key::Type, wide.into());
    }

    pub(super) fn declare(&mut self, definition: MdId) {
        let flags = self.ctx.meta.number(definition, Key::SpFlags) & !subprogram_flags::DEFINITION;
        let only_of_definitions = const { crate::ir::dwarf::FLAGS.known("AllCallsDescribed") };
        let other_flags = self.ctx.meta.number(definition, Key::Flags) & !only_of_definitions;
        let other_flags = if other_flags == 0 { Md::NULL } else { self.ctx.meta.int(other_flags.into()) };
        let fields = [
            (Key::SpFlags, if flags == 0 { Md::NULL } else { self.ctx.meta.int(flags.into()) }),
            (Key::Flags, other_flags),
            (Key::Unit, Md::NULL),
            (Key::RetainedNodes, Md::NULL),
            (Key::KeyInstructions, Md::NULL),
        ];
        let slots = self.slots_with(definition, &fields);
        let declaration = self.ctx.meta.intern(Kind::Subprogram, &slots);
        self.change(definition, Key::Declaration, declaration.into());
    }

    fn slots_with(&self, node: MdId, fields: &[(Key, Md)]) -> Vec<Md> {
        super::filled(self.ctx.meta.kind(node), self.ctx.meta.slots(node), fields)
    }

    pub(super) fn units(&mut self) -> &mut Vec<MdId> {
        self.module.named_mut(self.ctx.syms.intern(COMPILE_UNITS.as_bytes()))
    }

    pub(super) fn remove_unit_list(&mut self) {
        self.module.named_metadata.retain(|named| self.ctx.syms[named.name] != *COMPILE_UNITS.as_bytes());
    }

    /// Sets the version flag, replacing one that has another value.
    pub(super) fn set_version(&mut self) {
        let ctx = &mut *self.ctx;
        let name = Md::string(ctx.syms.intern(DEBUG_INFO_VERSION.as_bytes()));
        let [behaviour, version] = [WARNING, KEPT_VERSION].map(|number| ctx.int(TypeId::I32, number).into());
        let flag = ctx.meta.intern(Kind::Tuple, &[behaviour, name, version]);
        let flags = self.module.named_mut(ctx.syms.intern(MODULE_FLAGS.as_bytes()));
        flags.retain(|&other| ctx.meta.slots(other).get(1) != Some(&name));
        flags.push(flag);
    }
}
