//! The rules for a module as a whole and for its globals. Things are visited in LLVM's order,
//! because the first path to a node decides whether it may hold locations.

use cranelift_entity::EntitySet;

use super::nodes::Locations;
use super::records::Records;
use super::structure::Availability;
use super::{Culprit, Verifier};
use crate::ir::{
    AttachKind, Body, COMPILE_UNITS, ConstId, DEBUG_INFO_VERSION, Definition, GlobalId, KEPT_VERSION, Kind,
    MdId, NamedMetadata,
};

/// The function being checked.
pub(super) struct Function<'a> {
    pub(crate) id: GlobalId,
    pub(crate) body: &'a Body,
    pub(crate) subprogram: Option<MdId>,
    pub(crate) flow: Availability,
}

impl Verifier<'_> {
    pub(super) fn check_module(&mut self) {
        let (ctx, module) = (self.ctx, self.module);
        self.seen.globals.extend(module.globals());
        for &id in &module.functions {
            self.check_function_attachments(id);
            if let Some(body) = ctx.globals[id].body() {
                self.check_body(&Function {
                    id,
                    body,
                    subprogram: ctx.subprogram(id),
                    flow: Availability::of(body),
                });
            }
        }
        for id in module.globals() {
            ctx.globals[id].operands().for_each(|constant| self.check_constant(id.into(), constant));
        }
        module.variables.iter().for_each(|&id| self.check_variable_attachments(id));
        for &id in &module.ifuncs {
            if ctx.globals[id].attachment(AttachKind::DBG).is_some() {
                report!(self, Attachment, id, "{} is an ifunc, so it cannot have a `!dbg`", id);
            }
            ctx.globals[id]
                .attachments
                .iter()
                .for_each(|attached| self.walk(attached.node, Locations::Barred));
        }
        self.check_assign_ids_as_arguments();
        module.named_metadata.iter().for_each(|named| self.check_named(named));
        self.check_units();
        self.check_flags();
    }

    fn check_body(&mut self, function: &Function) {
        let mut records = Records::default();
        for &block in &function.body.layout {
            self.check_block(function, block);
        }
        for id in function.body.walk() {
            self.check_operands(function, id);
            let debug_use = self.ctx.debug_use(function.body, id);
            if let Some(debug_use) = debug_use {
                self.check_record(function, id, debug_use, &mut records);
            }
            self.check_attachments(function, id, debug_use.is_some(), &mut records);
        }
        self.warn_of_targets(function, &records.declares);
    }

    fn check_function_attachments(&mut self, id: GlobalId) {
        let global = &self.ctx.globals[id];
        for attachment in &global.attachments {
            let allowed = attachment.kind == AttachKind::DBG || global.is_declaration();
            self.walk(attachment.node, if allowed { Locations::Allowed } else { Locations::Barred });
        }
        let mut attached = global.attachments.iter().filter(|attachment| attachment.kind == AttachKind::DBG);
        let Some(node) = attached.next().map(|attachment| attachment.node) else { return };
        if global.is_declaration() {
            if self.meta.is_distinct(node) {
                report!(
                    self,
                    Attachment,
                    id,
                    "{} has no body, so its `!dbg` {} cannot be `distinct`",
                    id,
                    node
                );
            }
        } else if attached.next().is_some() {
            report!(self, Attachment, id, "{} has more than one `!dbg`", id);
        } else if self.meta.kind(node) != Kind::Subprogram {
            report!(self, Attachment, id, "the `!dbg` of {} must be a subprogram, and {} is not", id, node);
        } else if !self.meta.is_distinct(node) {
            report!(self, Attachment, id, "{} has a body, so its subprogram {} must be `distinct`", id, node);
        } else if let first = *self.seen.holders.entry(node).or_insert(id)
            && first != id
        {
            report!(
                self,
                SharedSubprogram,
                id,
                "subprogram {} is attached to both {} and {}",
                node,
                first,
                id
            );
        }
    }

    /// LLVM checks the variable and its expression here, but not the nodes below them.
    fn check_variable_attachments(&mut self, id: GlobalId) {
        let meta = self.meta;
        let attachments = self.ctx.globals[id].attachments.iter();
        for node in
            attachments.filter(|attached| attached.kind == AttachKind::DBG).map(|attached| attached.node)
        {
            if meta.kind(node) == Kind::GlobalVariableExpression {
                meta.children(node).chain([node]).for_each(|node| self.check_node(node));
            } else {
                let message = "the `!dbg` of {} must be a `DIGlobalVariableExpression`, and {} is not";
                report!(self, Attachment, id, message, id, node);
            }
        }
    }

    fn check_named(&mut self, named: &NamedMetadata) {
        let (culprit, name) = (Culprit::Named(named.name), &self.ctx.syms[named.name]);
        let lists_units = name == COMPILE_UNITS.as_bytes();
        if name.starts_with(b"llvm.dbg.") && !lists_units {
            report!(
                self,
                Attachment,
                culprit,
                "the only list whose name may start `llvm.dbg.` is `llvm.dbg.cu`"
            );
        }
        for &node in &named.nodes {
            if lists_units && self.meta.kind(node) != Kind::CompileUnit {
                report!(
                    self,
                    Attachment,
                    culprit,
                    "`llvm.dbg.cu` lists {}, which is not a compile unit",
                    node
                );
            }
            self.walk(node, Locations::Allowed);
        }
    }

    fn check_units(&mut self) {
        let units = std::mem::take(&mut self.seen.units);
        let mut listed = EntitySet::new();
        listed.extend(self.module.named(self.ctx, COMPILE_UNITS).iter().copied());
        // Uniqued types can lead to the units of other modules, so LLVM then drops the rule.
        for &unit in units.iter().filter(|&&unit| !self.ctx.odr_types && !listed.contains(unit)) {
            report!(
                self,
                UnlistedUnit,
                unit,
                "compile unit {} is used, but is not listed in `llvm.dbg.cu`",
                unit
            );
        }
        if self.module.flag(self.ctx, DEBUG_INFO_VERSION) != Some(KEPT_VERSION)
            && let Some(culprit) = units.first().map(|&unit| unit.into()).or_else(|| self.first_debug_info())
        {
            let message =
                "LLVM's tools drop this debug info, since no module flag sets `Debug Info Version` to 3";
            report!(self, MissingVersion, culprit, message);
        }
    }

    /// The first thing that `StripDebugInfo` would remove, even if it leads to no unit. An empty
    /// `llvm.dbg.cu` is an example.
    fn first_debug_info(&self) -> Option<Culprit> {
        let (ctx, module) = (self.ctx, self.module);
        let list = module.named_metadata.iter().find(|named| ctx.syms[named.name].starts_with(b"llvm.dbg."));
        let in_global =
            |id: GlobalId| match (ctx.globals[id].attachment(AttachKind::DBG), ctx.globals[id].body()) {
                (Some(_), _) => Some(id.into()),
                (None, body) => body?
                    .walk()
                    .find_map(|inst| body?.insts[inst].location.as_node().map(|_| Culprit::Inst(id, inst))),
            };
        list.map(|named| Culprit::Named(named.name)).or_else(|| module.globals().find_map(in_global))
    }

    /// Each foreign global is reported at its first use.
    pub(super) fn check_constant(&mut self, user: Culprit, constant: ConstId) {
        let (ctx, mut work) = (self.ctx, Vec::new());
        let mut next = Some(constant);
        while let Some(constant) = next {
            if self.seen.constants.insert(constant) {
                work.extend_from_slice(ctx.consts.operands(constant));
                if let Some(global) = ctx.consts.as_global(constant)
                    && !matches!(ctx.globals[global].definition, Definition::Undeclared)
                    && !self.seen.globals.contains(global)
                {
                    report!(
                        self,
                        ForeignGlobal,
                        user,
                        "this uses {}, a global that is not in this module",
                        global
                    );
                }
            }
            next = work.pop();
        }
    }
}
