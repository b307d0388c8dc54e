//! Debug info that LLVM's verifier lets through, but that misleads a debugger or the back end.

use foldhash::HashSet;

use super::globals::Function;
use super::{Culprit, Verifier};
use crate::ir::{Body, Chains, DebugUse, InstId, Key, Md, MdId, Opcode, Value};

/// A variable, its fragment, and the call site it was inlined at.
type Piece = (MdId, Option<(u64, u64)>, Option<MdId>);

/// The declares of one function.
#[derive(Default)]
pub(super) struct Declares {
    pieces: HashSet<Piece>,
    bases: Chains<InstId>,
}

/// What tells a variable from the others of the module: its scope, name, file, line and position
/// among the arguments.
pub(super) type Declaration = [Md; 5];

impl Verifier<'_> {
    pub(super) fn warn_of_repeat(&mut self, culprit: Culprit, piece: Piece, declares: &mut Declares) {
        if !declares.pieces.insert(piece) {
            report!(self, RepeatedDeclare, culprit, "variable {} is declared a second time", piece.0);
        }
    }

    pub(super) fn warn_of_conflict(&mut self, variable: MdId) {
        let declaration @ [scope, name, ..] =
            [Key::Scope, Key::Name, Key::File, Key::Line, Key::Arg].map(|key| self.meta.get(variable, key));
        if let Some(scope) = scope.as_node()
            && let Some(name) = name.as_string()
            && let Some(other) = self.seen.variables.insert(declaration, variable)
        {
            let name = super::Mention::Code(self.ctx.syms.text(name).into());
            // The later node is blamed: after a clone, that is the copy.
            let (first, second) = (other.min(variable), other.max(variable));
            let message = "{} and {} are two versions of the variable {} in scope {}";
            report!(self, ConflictingVariables, second, message, first, second, name, scope);
        }
    }

    pub(super) fn warn_of_target(
        &mut self,
        function: &Function,
        id: InstId,
        debug_use: DebugUse,
        declares: &mut Declares,
    ) {
        let body = function.body;
        if let Some(Value::Wrapped(address)) = debug_use.value()
            && let Ok(base) = declares.bases.end(address, |pointer| derived_from(body, pointer))
            && !self.is_storage(body, base)
        {
            let message =
                "this declare points at {}, not into a stack slot, an argument or a coroutine frame";
            report!(self, DeclareTarget, Culprit::Inst(function.id, id), message, self.local(body, base));
        }
    }

    fn is_storage(&self, body: &Body, id: InstId) -> bool {
        let callee =
            self.ctx.called_global(body, id).map(|callee| &self.ctx.syms[self.ctx.globals[callee].name]);
        matches!(body.insts[id].opcode, Opcode::Alloca | Opcode::Argument)
            || callee.is_some_and(|name| name.starts_with(b"llvm.coro."))
    }

    pub(super) fn warn_of_early_use(&mut self, function: &Function, id: InstId, debug_use: DebugUse) {
        let (body, flow) = (function.body, &function.flow);
        let early =
            debug_use.operands.iter().flat_map(|operand| body.members(operand)).find_map(
                |&value| match value {
                    Value::Wrapped(local) if flow.is_placed(local) && !flow.reaches(body, local, id) => {
                        Some(local)
                    }
                    _ => None,
                },
            );
        if let Some(local) = early {
            let message = "this record uses {} before it is defined";
            report!(
                self,
                UseBeforeDefinition,
                Culprit::Inst(function.id, id),
                message,
                self.local(body, local)
            );
        }
    }
}

/// The pointer that a cast or an offset starts from.
fn derived_from(body: &Body, pointer: InstId) -> Option<InstId> {
    use Opcode::*;
    match (body.insts[pointer].opcode, body.operands(pointer).first()) {
        (
            GetElementPtr | BitCast | AddrSpaceCast | IntToPtr | PtrToInt | Add | And,
            Some(&Value::Local(base)),
        ) => Some(base),
        _ => None,
    }
}
