//! The rules for debug records, which also apply to calls of `llvm.dbg.*`.

use foldhash::{HashMap, HashSet};

use super::globals::Function;
use super::warnings::Declares;
use super::{Culprit, Rule, Verifier};
use crate::ir::dwarf::FLAGS;
use crate::ir::{AttrKind, DebugKind, DebugUse, InstId, Key, Kind, MdId, Value, expression};

pub(crate) const WHOLE_FRAGMENT: &str = "this fragment is all of variable {}; leave it out";

/// What has been seen so far of the debug info of one function.
#[derive(Default)]
pub(super) struct Records {
    pub(crate) loops: HashSet<MdId>,
    /// The foreign subprograms that have already been reported for this function.
    pub(crate) strays: HashSet<(MdId, Rule)>,
    pub(crate) declares: Declares,
    arguments: HashMap<u64, MdId>,
    swift_async: Option<HashSet<InstId>>,
}

/// What the rules ask of a valid expression.
#[derive(Clone, Copy, Default)]
pub(super) struct Expression {
    pub(crate) fragment: Option<(u64, u64)>,
    is_entry_value: bool,
}

/// What an operand of a record must be.
#[derive(Clone, Copy)]
enum Operand {
    /// A value, an argument list or an empty node.
    Values,
    /// A value or an empty node.
    Address,
    Offset,
    Node(Kind),
}

fn operands(debug_use: DebugUse) -> &'static [(&'static str, Operand)] {
    const VALUE: (&str, Operand) = ("value", Operand::Values);
    const VARIABLE: (&str, Operand) = ("variable", Operand::Node(Kind::LocalVariable));
    const EXPRESSION: (&str, Operand) = ("expression", Operand::Node(Kind::Expression));
    match debug_use.kind {
        DebugKind::Label => &[("label", Operand::Node(Kind::Label))],
        DebugKind::Assign => &[
            VALUE,
            VARIABLE,
            EXPRESSION,
            ("assign ID", Operand::Node(Kind::AssignId)),
            ("address", Operand::Address),
            ("address expression", Operand::Node(Kind::Expression)),
        ],
        _ if debug_use.variable_position() == 2 => {
            &[VALUE, ("offset", Operand::Offset), VARIABLE, EXPRESSION]
        }
        _ => &[VALUE, VARIABLE, EXPRESSION],
    }
}

impl Verifier<'_> {
    pub(super) fn check_record(
        &mut self,
        function: &Function,
        id: InstId,
        debug_use: DebugUse,
        records: &mut Records,
    ) {
        let (meta, culprit) = (self.meta, Culprit::Inst(function.id, id));
        if !self.check_record_operands(function, id, debug_use) {
            return;
        }
        let Some(variable) = debug_use.variable() else { return };
        let location =
            function.body.insts[id].location.as_node().filter(|&node| meta.kind(node) == Kind::Location);
        if let Some(location) = location {
            self.check_same_subprogram(culprit, variable, location);
            if function.subprogram.is_some() && meta.get(location, Key::InlinedAt).is_null() {
                self.check_argument(culprit, variable, records);
            }
        }
        let Some(node) = debug_use.expression() else { return };
        let expression = self.expression(node);
        if meta.number(variable, Key::Flags) & const { FLAGS.known("Artificial") } == 0 {
            self.check_fragment(culprit, variable, expression);
        }
        if expression.is_entry_value {
            self.check_entry_value(function, culprit, debug_use, records);
        }
        if let (DebugKind::Assign, Some(assign_id)) = (debug_use.kind, debug_use.operands.get(3)) {
            assign_id.as_node().into_iter().for_each(|node| self.link_assign_id(function, id, node, true));
        }
        self.warn_of_early_use(function, id, debug_use);
        if debug_use.kind == DebugKind::Declare && self.has_address(debug_use) {
            let site = location.and_then(|location| meta.child(location, Key::InlinedAt));
            self.warn_of_repeat(culprit, (variable, expression.fragment, site), &mut records.declares);
            self.note_target(function, id, debug_use, &mut records.declares);
        }
    }

    fn check_record_operands(&mut self, function: &Function, id: InstId, debug_use: DebugUse) -> bool {
        let (body, culprit) = (function.body, Culprit::Inst(function.id, id));
        let (wanted, before) = (operands(debug_use), self.problems.len());
        if debug_use.operands.len() != wanted.len() {
            report!(self, Record, culprit, "this debug intrinsic takes {} operands", wanted.len() as u64);
            return false;
        }
        for (&value, &(role, operand)) in debug_use.operands.iter().zip(wanted) {
            match operand {
                Operand::Node(kind) if value.as_node().map(|node| self.meta.kind(node)) != Some(kind) => {
                    report!(self, Record, culprit, "the {} of this record must be a {}", role, kind);
                }
                Operand::Values if matches!(value, Value::ArgList { .. }) => {}
                Operand::Values | Operand::Address
                    if !self.is_value_or_empty(value, body.call(id).is_some()) =>
                {
                    report!(
                        self,
                        Record,
                        culprit,
                        "the {} of this record must be a typed value or an empty node",
                        role
                    );
                }
                _ => {}
            }
        }
        let ty = debug_use.value().and_then(|value| self.ctx.wrapped_type(body, value));
        let types = &self.ctx.types;
        if debug_use.kind == DebugKind::Declare
            && ty.is_some_and(|ty| types.pointer_space(ty).or(types.int_bits(ty)).is_none())
        {
            report!(self, Record, culprit, "a declare takes an address: a pointer or an integer");
        }
        self.problems.len() == before
    }

    /// An empty node stands for a value that was deleted. As an argument of a call, `!{null}` is
    /// `!{}` and `!{i32 0}` is `i32 0`.
    fn is_value_or_empty(&self, value: Value, in_call: bool) -> bool {
        let is_empty = |node| match (self.meta.kind(node), self.meta.slots(node)) {
            (Kind::Expression, _) | (_, []) => true,
            (Kind::Tuple, [only]) => in_call && (only.is_null() || only.as_const().is_some()),
            _ => false,
        };
        match value {
            Value::Wrapped(_) => true,
            Value::Meta(md) => md.as_const().is_some() || md.as_node().is_some_and(is_empty),
            _ => false,
        }
    }

    fn check_same_subprogram(&mut self, culprit: Culprit, variable: MdId, location: MdId) {
        if let Some(declared_in) = self.seen.enclosing.owner(self.meta, variable)
            && let Some(located_in) = self.seen.enclosing.owner(self.meta, location)
            && declared_in != located_in
        {
            let what = if self.meta.kind(variable) == Kind::Label { "label" } else { "variable" };
            let message = "{} {} belongs to subprogram {}, but its location {} lies in subprogram {}";
            report!(
                self,
                VariableSubprogram,
                culprit,
                message,
                what,
                variable,
                declared_in,
                location,
                located_in
            );
        }
    }

    fn check_argument(&mut self, culprit: Culprit, variable: MdId, records: &mut Records) {
        let number = self.meta.number(variable, Key::Arg);
        if number != 0
            && let Some(earlier) = records.arguments.insert(number, variable)
            && earlier != variable
        {
            report!(
                self,
                ConflictingArguments,
                culprit,
                "variables {} and {} both claim to be argument {}",
                earlier,
                variable,
                number
            );
        }
    }

    /// An invalid expression is reported where the node is checked, so here it counts as harmless.
    pub(super) fn expression(&mut self, node: MdId) -> Expression {
        *self.seen.expressions.entry(node).or_insert_with(|| {
            let elements = self.meta.expression(node).filter(|elements| expression::is_valid(elements));
            let elements = elements.as_deref().unwrap_or_default();
            let first = elements.strip_prefix(&[expression::ARG, 0]).unwrap_or(elements).first();
            Expression {
                fragment: expression::fragment(elements),
                is_entry_value: first == Some(&expression::ENTRY_VALUE),
            }
        })
    }

    pub(super) fn check_fragment(&mut self, culprit: Culprit, variable: MdId, expression: Expression) {
        let Some((offset, size)) = expression.fragment else { return };
        let Some(whole) = self.seen.sizes.of(self.ctx, variable) else { return };
        if offset.saturating_add(size) > whole {
            let message = "a fragment of {} bits at offset {} does not fit in variable {}, which has {} bits";
            report!(self, Fragment, culprit, message, size, offset, variable, whole);
        } else if size == whole {
            report!(self, Fragment, culprit, WHOLE_FRAGMENT, variable);
        }
    }

    fn check_entry_value(
        &mut self,
        function: &Function,
        culprit: Culprit,
        debug_use: DebugUse,
        records: &mut Records,
    ) {
        let ctx = self.ctx;
        let swift_async = records.swift_async.get_or_insert_with(|| {
            let attrs =
                ctx.globals[function.id].function().map(|function| function.header.attrs).unwrap_or_default();
            let params = function.body.params.iter().zip(ctx.attrs.params(attrs.params));
            params
                .filter(|&(_, &set)| ctx.attrs.has(set, AttrKind::SwiftAsync))
                .map(|(&param, _)| param)
                .collect()
        });
        let allowed = match debug_use.value() {
            Some(Value::Wrapped(local)) => swift_async.contains(&local),
            Some(Value::Meta(md)) => {
                md.as_const().is_some_and(|constant| ctx.consts.is_undef_or_poison(constant))
            }
            _ => false,
        };
        if !allowed {
            report!(
                self,
                Expression,
                culprit,
                "in IR, `DW_OP_LLVM_entry_value` applies only to a `swiftasync` argument"
            );
        }
    }
}
