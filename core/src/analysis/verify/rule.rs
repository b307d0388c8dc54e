//! The rules, by names that stay the same from release to release.

use crate::format::text::Severity;
use crate::ir::keywords;

keywords! {
    /// Structural errors come first, then errors in debug info, then warnings.
    pub enum Rule {
        /// A global that the module lacks is used.
        ForeignGlobal = b"foreign-global",
        /// A block does not end in exactly one terminator, or something branches to the entry block.
        Terminator = b"terminator",
        Phi = b"phi",
        Dominance = b"dominance",
        /// Operands disagree with a signature.
        Type = b"type",
        /// A module flag is ill-formed, set twice, or has a value that does not suit it.
        ModuleFlag = b"module-flag",
        /// A field of a specialised node is missing, of the wrong kind, or inconsistent with another.
        Field = b"field",
        /// A chain of scopes or call sites is a cycle, or leads to a declaration.
        Scope = b"scope",
        Expression = b"expression",
        Fragment = b"fragment",
        /// An attachment or named list holds the wrong kind of node.
        Attachment = b"attachment",
        /// One subprogram is attached to two functions.
        SharedSubprogram = b"shared-subprogram",
        /// A location lies in a subprogram other than its function's.
        WrongSubprogram = b"wrong-subprogram",
        /// A location in a loop ID lies in a subprogram other than its function's. LLVM accepts that up to
        /// release 8.
        LoopSubprogram = b"loop-subprogram",
        /// A variable or label lies in a different subprogram from the location of its record.
        VariableSubprogram = b"variable-subprogram",
        /// A subprogram's `retainedNodes:` has a node of another subprogram.
        RetainedNode = b"retained-node",
        /// A compile unit is missing from `llvm.dbg.cu`.
        UnlistedUnit = b"unlisted-unit",
        /// Two variables claim one argument of a function.
        ConflictingArguments = b"conflicting-arguments",
        /// A debug record, or a call that could be inlined, has no location.
        MissingLocation = b"missing-location",
        /// A debug record has the wrong kind of operand.
        Record = b"record",
        /// A `DIAssignID` is misplaced, or links two functions.
        AssignId = b"assign-id",
        /// Two declares for one variable fragment and inline site.
        RepeatedDeclare = b"repeated-declare",
        /// Two variables conflict in one scope.
        ConflictingVariables = b"conflicting-variables",
        /// A declare does not point into a stack slot, argument or coroutine frame.
        DeclareTarget = b"declare-target",
        /// A debug record uses a value before it is defined.
        UseBeforeDefinition = b"use-before-definition",
        /// The location of a debug record lies in a subprogram other than its function's.
        StrayRecord = b"stray-record",
        /// Debug info without the module flag that gives its version.
        MissingVersion = b"missing-version",
        /// A method is defined without a declaration in a type that has an identifier. With ODR
        /// uniquing, which `opt` has on, that is an error.
        OdrDefinition = b"odr-definition",
    }
}

impl Rule {
    pub fn severity(self) -> Severity {
        if self < Self::RepeatedDeclare { Severity::Error } else { Severity::Warning }
    }

    /// Whether the rule is about debug info. LLVM strips the debug info of a module with such an
    /// error, and refuses a module with any other.
    pub(crate) fn is_debug_info(self) -> bool {
        self >= Self::Field
    }
}
