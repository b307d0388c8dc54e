//! The rules for what is attached to an instruction: its location, loop ID and assign ID.

use super::globals::Function;
use super::nodes::Locations;
use super::records::Records;
use super::{Culprit, Rule, Verifier};
use crate::ir::{InstId, Key, Kind, MdId, Opcode};

impl Verifier<'_> {
    pub(super) fn check_attachments(
        &mut self,
        function: &Function,
        id: InstId,
        is_record: bool,
        records: &mut Records,
    ) {
        let (meta, culprit) = (self.meta, Culprit::Inst(function.id, id));
        match function.body.insts[id].location.as_node() {
            Some(node) if meta.kind(node) != Kind::Location => {
                report!(
                    self,
                    Attachment,
                    culprit,
                    "the `!dbg` of an instruction must be a location, and {} is not",
                    node
                );
            }
            Some(location) => {
                self.walk(location, Locations::Allowed);
                let rule = if is_record { Rule::StrayRecord } else { Rule::WrongSubprogram };
                self.check_home(function, culprit, location, rule, records);
                if !is_record {
                    self.check_atom(culprit, location);
                }
            }
            None if is_record => {
                report!(self, MissingLocation, culprit, "a debug intrinsic needs a `!dbg` location")
            }
            None => self.check_unlocated_call(function, id),
        }
        for attachment in function.body.attachments(id) {
            let (node, name) = (attachment.node, &meta.attach_kinds[attachment.kind]);
            if name == b"DIAssignID" {
                self.check_assign_attachment(function, id, node);
            } else if name == b"llvm.loop" && records.loops.insert(node) {
                self.walk(node, Locations::Allowed);
                for location in meta.children(node).filter(|&part| meta.kind(part) == Kind::Location) {
                    self.check_home(function, culprit, location, Rule::LoopSubprogram, records);
                }
            }
            self.walk(node, Locations::Barred);
        }
    }

    /// Checks that a location leads, through its call sites, to the function's own subprogram. A wrong
    /// location is rarely the only one, so each wrong subprogram is reported once for each function.
    fn check_home(
        &mut self,
        function: &Function,
        culprit: Culprit,
        location: MdId,
        rule: Rule,
        records: &mut Records,
    ) {
        if let Some(own) = function.subprogram
            && let Some(home) = self.seen.enclosing.home(self.meta, location)
            && home != own
            && records.strays.insert((home, rule))
        {
            let message = match rule {
                Rule::StrayRecord => {
                    "this record's location {} lies in subprogram {}, but {} has subprogram {}"
                }
                Rule::LoopSubprogram => {
                    "this loop's location {} lies in subprogram {}, but {} has subprogram {}"
                }
                _ => "location {} lies in subprogram {}, but {} has subprogram {}",
            };
            self.report(
                rule,
                culprit,
                message,
                vec![location.into(), home.into(), function.id.into(), own.into()],
            );
        }
    }

    fn check_atom(&mut self, culprit: Culprit, location: MdId) {
        if !self.meta.get(location, Key::AtomGroup).is_null()
            && let Some(subprogram) = self.seen.enclosing.owner(self.meta, location)
            && self.meta.get(subprogram, Key::KeyInstructions).is_null()
        {
            let message =
                "location {} has an `atomGroup`, so its subprogram {} needs `keyInstructions: true`";
            report!(self, Attachment, culprit, message, location, subprogram);
        }
    }

    /// The inliner needs the call's location to make the call site of what it brings in.
    fn check_unlocated_call(&mut self, function: &Function, id: InstId) {
        let ctx = self.ctx;
        if function.subprogram.is_some()
            && let Some(call) = function.body.call(id)
            && let Some(callee) = ctx.called_global(function.body, id)
            && let global = &ctx.globals[callee]
            && global.body().is_some()
            && !self.interposition.applies_to(ctx, callee)
            && ctx.types.agree(call.function_type, global.value_type)
            && ctx.subprogram(callee).is_some()
        {
            let message =
                "this call needs a `!dbg` location, since {} could be inlined and both have debug info";
            report!(self, MissingLocation, Culprit::Inst(function.id, id), message, callee);
        }
    }

    fn check_assign_attachment(&mut self, function: &Function, id: InstId, node: MdId) {
        let (ctx, culprit) = (self.ctx, Culprit::Inst(function.id, id));
        let opcode = function.body.insts[id].opcode;
        let callee = ctx.called_global(function.body, id);
        let is_intrinsic =
            callee.is_some_and(|callee| ctx.syms[ctx.globals[callee].name].starts_with(b"llvm."));
        if !is_intrinsic && !matches!(opcode, Opcode::Alloca | Opcode::Store) {
            report!(
                self,
                AssignId,
                culprit,
                "only an `alloca`, a `store` or an intrinsic can have a `!DIAssignID`"
            );
        } else if self.meta.kind(node) != Kind::AssignId {
            report!(self, AssignId, culprit, "a `!DIAssignID` must be an assign ID, and {} is not", node);
        } else {
            self.link_assign_id(function, id, node, false);
        }
    }

    /// A `DIAssignID` that is attached to an instruction may be an operand only of debug records.
    pub(super) fn check_assign_ids_as_arguments(&mut self) {
        for (culprit, node) in std::mem::take(&mut self.seen.assign_id_arguments) {
            if self.seen.assign_ids.get(&node).is_some_and(|[on_instruction, _]| on_instruction.is_some()) {
                report!(self, AssignId, culprit, "only a `dbg.assign` can take the assign ID {}", node);
            }
        }
    }

    /// A record and an instruction that share an assign ID must be in one function.
    pub(super) fn link_assign_id(&mut self, function: &Function, id: InstId, node: MdId, is_record: bool) {
        let users = self.seen.assign_ids.entry(node).or_default();
        let stranger = users[usize::from(!is_record)].filter(|&other| other != function.id);
        users[usize::from(is_record)].get_or_insert(function.id);
        if let Some(other) = stranger {
            let message = "assign ID {} links a record and an instruction in two functions, {} and {}";
            report!(self, AssignId, Culprit::Inst(function.id, id), message, node, other, function.id);
        }
    }
}
