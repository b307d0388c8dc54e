//! Access to debug info that is the same whether the IR uses debug records or intrinsics.

use super::schema::subprogram_flags;
use super::{
    AttachKind, Body, Chains, Context, Cycle, GlobalId, InstId, Key, Kind, MdId, Metadata, Opcode, Value,
    expression,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DebugKind {
    Value,
    Declare,
    /// `#dbg_declare_value`, from LLVM 22.
    DeclareValue,
    /// `llvm.dbg.addr`, from LLVM 6 to 16.
    Addr,
    Assign,
    Label,
}

/// A debug record, or a call of an `llvm.dbg.*` intrinsic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DebugUse<'a> {
    pub(crate) kind: DebugKind,
    /// The first operands of the instruction. Ill-formed calls may have too few.
    pub(crate) operands: &'a [Value],
}

impl DebugUse<'_> {
    /// Where the variable is: the first operand.
    pub(crate) fn value(&self) -> Option<Value> {
        self.operands.first().copied().filter(|_| self.kind != DebugKind::Label)
    }

    /// The position of the variable or label. Up to LLVM 5, `llvm.dbg.value` has an offset before it.
    pub(crate) fn variable_position(&self) -> usize {
        match (self.kind, self.operands.len()) {
            (DebugKind::Label, _) => 0,
            (DebugKind::Value, 4) => 2,
            _ => 1,
        }
    }

    /// The variable, or the label.
    pub(crate) fn variable(&self) -> Option<MdId> {
        self.operands.get(self.variable_position())?.as_node()
    }

    pub(crate) fn expression(&self) -> Option<MdId> {
        self.operands.get(self.variable_position() + 1)?.as_node()
    }
}

/// What a debug record describes: a variable, its fragment, and the call site it was inlined at.
pub(crate) type Piece = (Option<MdId>, Option<(u64, u64)>, Option<MdId>);

impl Context {
    pub(crate) fn piece(&self, body: &Body, id: InstId, debug_use: DebugUse) -> Piece {
        let elements = debug_use.expression().and_then(|node| self.meta.expression(node));
        let site =
            body.insts[id].location.as_node().and_then(|location| self.meta.child(location, Key::InlinedAt));
        (debug_use.variable(), elements.and_then(|elements| expression::fragment(&elements)), site)
    }

    pub(crate) fn debug_use<'a>(&self, body: &'a Body, id: InstId) -> Option<DebugUse<'a>> {
        let kind = match body.insts[id].opcode {
            Opcode::DbgValue => DebugKind::Value,
            Opcode::DbgDeclare => DebugKind::Declare,
            Opcode::DbgDeclareValue => DebugKind::DeclareValue,
            Opcode::DbgAssign => DebugKind::Assign,
            Opcode::DbgLabel => DebugKind::Label,
            Opcode::Call => {
                let kind = self.debug_intrinsic(self.called_global(body, id)?)?;
                return Some(DebugUse { kind, operands: body.arguments(id) });
            }
            _ => return None,
        };
        Some(DebugUse { kind, operands: body.operands(id) })
    }

    pub(crate) fn debug_intrinsic(&self, global: GlobalId) -> Option<DebugKind> {
        match self.syms[self.globals[global].name].strip_prefix(b"llvm.dbg.")? {
            b"value" => Some(DebugKind::Value),
            b"declare" => Some(DebugKind::Declare),
            b"addr" => Some(DebugKind::Addr),
            b"assign" => Some(DebugKind::Assign),
            b"label" => Some(DebugKind::Label),
            _ => None,
        }
    }

    /// The symbol of the function that a subprogram describes.
    pub(crate) fn symbol(&self, subprogram: MdId) -> super::Sym {
        let mangled = self.meta.get(subprogram, Key::LinkageName).as_string();
        mangled.unwrap_or_else(|| self.meta.string(subprogram, Key::Name))
    }

    /// The subprogram attached to a function.
    pub(crate) fn subprogram(&self, function: GlobalId) -> Option<MdId> {
        let attached = self.globals[function].attachment(AttachKind::DBG);
        attached.filter(|&node| self.meta.kind(node) == Kind::Subprogram)
    }
}

impl Metadata {
    /// Whether a subprogram is a definition, not a declaration.
    pub(crate) fn is_definition(&self, subprogram: MdId) -> bool {
        self.number(subprogram, Key::SpFlags) & subprogram_flags::DEFINITION != 0
    }
}

/// Finds the subprogram that a local scope or a location lies in.
#[derive(Clone, Default)]
pub(crate) struct Enclosing {
    scopes: Chains<MdId>,
    call_sites: Chains<MdId>,
}

impl Enclosing {
    /// `scope` itself if it is a subprogram; nothing if its blocks lead to none.
    pub(crate) fn subprogram(&mut self, meta: &Metadata, scope: MdId) -> Option<MdId> {
        self.outermost(meta, scope).ok().filter(|&outermost| meta.kind(outermost) == Kind::Subprogram)
    }

    /// Where the chain of blocks from `scope` ends.
    pub(crate) fn outermost(&mut self, meta: &Metadata, scope: MdId) -> Result<MdId, Cycle<MdId>> {
        self.scopes.end(scope, |scope| meta.kind(scope).is_block().then(|| meta.child(scope, Key::Scope))?)
    }

    /// The subprogram that encloses the `scope:` of a location, variable, label or other node.
    pub(crate) fn owner(&mut self, meta: &Metadata, node: MdId) -> Option<MdId> {
        self.subprogram(meta, meta.child(node, Key::Scope)?)
    }

    /// The location that is not inlined anywhere, at the end of the call sites of `location`.
    pub(crate) fn outermost_site(&mut self, meta: &Metadata, location: MdId) -> Result<MdId, Cycle<MdId>> {
        let site = |at| meta.child(at, Key::InlinedAt).filter(|&site| meta.kind(site) == Kind::Location);
        self.call_sites.end(location, site)
    }

    /// The *home* of a location: the subprogram at the outer end of its `inlinedAt:` chain. It should be the
    /// subprogram of the location's function.
    pub(crate) fn home(&mut self, meta: &Metadata, location: MdId) -> Option<MdId> {
        let outermost = self.outermost_site(meta, location).ok()?;
        self.owner(meta, outermost)
    }
}
