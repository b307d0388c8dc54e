//! The messages (*complaints*) that LLVM's verifier prints for the mistakes that have a known cause.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Complaint {
    WrongSubprogram,
    SharedSubprogram,
    UnlocatedCall,
    MismatchedVariable,
    MismatchedLabel,
    ForeignRetainedNode,
    UnlistedUnit,
    /// This message is about the record, and the next is about the instruction.
    AssignRecordElsewhere,
    AssignInstructionElsewhere,
    SecondAttachment,
    AttachedDeclaration,
    UniquedAttachment,
    ConflictingArgument,
    ForwardDeclaration,
    UnresolvedNode,
    FragmentOutside,
    FragmentIsWhole,
    NestedDefinition,
    /// This is a warning from LLVM's IR reader, not from its verifier.
    InvalidVersion,
}

use Complaint::*;

/// Each with LLVM 22's wording first, and then those of earlier releases.
const WORDINGS: &[(Complaint, &[&str])] = &[
    (WrongSubprogram, &["!dbg attachment points at wrong subprogram for function"]),
    (SharedSubprogram, &["DISubprogram attached to more than one function"]),
    (UnlocatedCall, &["inlinable function call in a function with debug info must have a !dbg location"]),
    (
        MismatchedVariable,
        &[
            "mismatched subprogram between #dbg record variable and DILocation",
            "mismatched subprogram between llvm.dbg.value variable and !dbg attachment",
            "mismatched subprogram between llvm.dbg.declare variable and !dbg attachment",
            "mismatched subprogram between llvm.dbg.addr variable and !dbg attachment",
            "mismatched subprogram between llvm.dbg.assign variable and !dbg attachment",
        ],
    ),
    (
        MismatchedLabel,
        &[
            "mismatched subprogram between #dbg_label label and !dbg attachment",
            "mismatched subprogram between llvm.dbg.label label and !dbg attachment",
        ],
    ),
    (ForeignRetainedNode, &["invalid retained nodes, retained node does not belong to subprogram"]),
    (UnlistedUnit, &["DICompileUnit not listed in llvm.dbg.cu"]),
    (
        AssignRecordElsewhere,
        &[
            "DVRAssign not in same function as inst",
            "DPVAssign not in same function as inst",
            "dbg.assign not in same function as inst",
        ],
    ),
    (
        AssignInstructionElsewhere,
        &["inst not in same function as #dbg_assign", "inst not in same function as dbg.assign"],
    ),
    (SecondAttachment, &["function must have a single !dbg attachment"]),
    (
        AttachedDeclaration,
        &[
            "function declaration may only have a unique !dbg attachment",
            "function declaration may not have a !dbg attachment",
        ],
    ),
    (UniquedAttachment, &["function definition may only have a distinct !dbg attachment"]),
    (ConflictingArgument, &["conflicting debug info for argument"]),
    (ForwardDeclaration, &["Expected no forward declarations!"]),
    (UnresolvedNode, &["All nodes should be resolved!"]),
    (FragmentOutside, &["fragment is larger than or outside of variable"]),
    (FragmentIsWhole, &["fragment covers entire variable"]),
    (NestedDefinition, &["definition subprograms cannot be nested within DICompositeType when enabling ODR"]),
    (InvalidVersion, &["ignoring debug info with an invalid version"]),
];

impl Complaint {
    /// LLVM 22's wording first, and then those of earlier releases.
    pub fn wordings(self) -> &'static [&'static str] {
        WORDINGS.iter().find(|row| row.0 == self).map_or(&[], |row| row.1)
    }

    /// The complaint in a line, and the wording that it has there.
    pub fn in_line(line: &[u8]) -> Option<(Self, &'static str)> {
        let mut all =
            WORDINGS.iter().flat_map(|&(complaint, all)| all.iter().map(move |&one| (complaint, one)));
        all.find(|(_, wording)| memchr::memmem::find(line, wording.as_bytes()).is_some())
    }
}
