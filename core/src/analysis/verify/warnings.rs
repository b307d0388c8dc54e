//! Debug info that LLVM's verifier lets through, but that misleads a debugger or the back end.

use foldhash::HashSet;

use super::globals::Function;
use super::{Culprit, Mention, Verifier};
use crate::ir::{Body, Chains, DebugUse, InstId, Key, Md, MdId, Opcode, Value};

/// Once a coroutine is split, only this variable tells its frame from other memory.
const FRAME_VARIABLE: &[u8] = b"__coro_frame";

/// A variable, its fragment, and the call site it was inlined at.
type Piece = (MdId, Option<(u64, u64)>, Option<MdId>);

/// The declares of one function.
#[derive(Default)]
pub(super) struct Declares {
    pieces: HashSet<Piece>,
    bases: Chains<InstId>,
    /// Those that point outside the stack, each with the pointer that it starts from.
    elsewhere: Vec<(InstId, InstId)>,
    frames: HashSet<InstId>,
}

/// What tells a variable from the others of the module: its scope, name, line and position among
/// the arguments, and the name and size of its type. For a match guard, rustc makes two variables
/// that differ only in their type.
pub(super) type Declaration = [Md; 6];

impl Verifier<'_> {
    pub(super) fn warn_of_repeat(&mut self, culprit: Culprit, piece: Piece, declares: &mut Declares) {
        if !declares.pieces.insert(piece) {
            report!(self, RepeatedDeclare, culprit, "variable {} is declared a second time", piece.0);
        }
    }

    /// Whether a declare still has its address. One that has lost it cannot contradict another.
    pub(super) fn has_address(&self, debug_use: DebugUse) -> bool {
        match debug_use.value() {
            Some(Value::Meta(md)) => {
                md.as_const().is_some_and(|constant| !self.ctx.consts.is_undef_or_poison(constant))
            }
            _ => true,
        }
    }

    pub(super) fn warn_of_conflict(&mut self, variable: MdId) {
        let meta = self.meta;
        let [scope, name, line, argument] =
            [Key::Scope, Key::Name, Key::Line, Key::Arg].map(|key| meta.get(variable, key));
        let [type_name, size] = [Key::Name, Key::Size]
            .map(|key| meta.child(variable, Key::Type).map_or(Md::NULL, |ty| meta.get(ty, key)));
        if let Some(scope_node) = scope.as_node()
            && let Some(text) = name.as_string()
            && let Some(other) =
                self.seen.variables.insert([scope, name, line, argument, type_name, size], variable)
        {
            let name = Mention::Code(self.ctx.syms.text(text).into());
            // The later node is blamed: after a clone, that is the copy.
            let (first, second) = (other.min(variable), other.max(variable));
            let message = "{} and {} are two versions of the variable {} in scope {}";
            report!(self, ConflictingVariables, second, message, first, second, name, scope_node);
        }
    }

    pub(super) fn note_target(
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
            let name =
                debug_use.variable().map(|variable| &self.ctx.syms[self.meta.string(variable, Key::Name)]);
            if name == Some(FRAME_VARIABLE) {
                declares.frames.insert(base);
            }
            declares.elsewhere.push((id, base));
        }
    }

    pub(super) fn warn_of_targets(&mut self, function: &Function, declares: &Declares) {
        for &(id, base) in declares.elsewhere.iter().filter(|(_, base)| !declares.frames.contains(base)) {
            let message =
                "this declare points at {}, not into a stack slot, an argument or a coroutine frame";
            report!(
                self,
                DeclareTarget,
                Culprit::Inst(function.id, id),
                message,
                self.local(function.body, base)
            );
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
