//! The table of fixes: every difference in behaviour between releases, by name.

use super::Release;
use crate::ir::keywords;

/// The part of LLVM that a fix is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    Cloning,
    RunTwice,
    DeadArguments,
    Sinking,
    Salvaging,
    DeadDebugInfo,
}

struct Row {
    area: Area,
    /// The first release that has the fix.
    since: Option<u8>,
    summary: &'static str,
    /// A fix without which this one has no effect.
    needs: Option<Fix>,
    /// A fix with which this one has no effect.
    replaced_by: Option<Fix>,
}

macro_rules! fixes {
    ($([$area:ident] $($fix:ident = $name:literal, $since:expr, $(needs $needs:ident,)? $(replaced by $later:ident,)? $summary:literal;)*)*) => {
        keywords! {
            pub enum Fix { $($(#[doc = $summary] $fix = $name,)*)* }
        }

        const TABLE: &[Row] = &[$($(Row {
            area: Area::$area,
            since: $since,
            summary: $summary,
            needs: fixes!(@option $($needs)?),
            replaced_by: fixes!(@option $($later)?),
        },)*)*];
    };
    (@option) => { None };
    (@option $fix:ident) => { Some(Fix::$fix) };
}

fixes! {
    [Cloning]

    PinInlinedTypes = b"pin-inlined-types", Some(5), replaced by ShareByKind,
    "The types found in a function's instructions are pinned, like the subprograms inlined there.";

    ReuseOdrTypes = b"reuse-odr-types", Some(6), replaced by CloneChangeTypes,
    "Under ODR type uniquing, a distinct type with an identifier is changed in place, not copied.";

    SearchEveryFunction = b"search-every-function", Some(7), replaced by CloneChangeTypes,
    "A function's instructions are searched for nodes to pin even if it has no subprogram.";

    PinCompileUnits = b"pin-compile-units", Some(7), replaced by ShareByKind,
    "The search goes on from each subprogram to its compile unit, and the units found are pinned.";

    AcceptAnyImport = b"accept-any-import", Some(7), needs PinCompileUnits,
    "The search passes over an imported entity of a kind it has no case for, and does not abort.";

    CopySourceFilename = b"copy-source-filename", Some(7),
    "CloneModule copies the module's `source_filename`.";

    ListClonedUnits = b"list-cloned-units", Some(10),
    "Cloning a function into another module adds the compile units it uses to `!llvm.dbg.cu` there.";

    PinBeforeAttachments = b"pin-before-attachments", Some(12), replaced by CloneChangeTypes,
    "A function's own attachments are mapped after the pins from its instructions, not before them.";

    KeepVariableDeclarationAttachments = b"keep-variable-declaration-attachments", Some(12),
    "CloneModule keeps the attachments of a variable that is only declared.";

    CloneChangeTypes = b"clone-change-types", Some(13),
    "Four modes replace `ModuleLevelChanges`: a clone in another module copies every distinct node, no pin overwrites a copy, and the original is never changed.";

    KeepFunctionDeclarationAttachments = b"keep-function-declaration-attachments", Some(14),
    "CloneModule keeps the attachments of a function that is only declared.";

    PinInlinedBlocks = b"pin-inlined-blocks", Some(15), needs CloneChangeTypes, replaced by ShareByKind,
    "The lexical blocks of inlined subprograms are pinned along with them.";

    MapPrefixData = b"map-prefix-data", Some(16),
    "A cloned function's prefix and prologue data are mapped, like its personality.";

    CloneIfuncs = b"clone-ifuncs", Some(16),
    "CloneModule clones ifuncs.";

    CompareStringLengths = b"compare-string-lengths", Some(17),
    "String types with different `stringLength` are different nodes, so that rebuilding one does not give the original back.";

    AlwaysMapMetadata = b"always-map-metadata", Some(20), needs CloneChangeTypes,
    "A clone within a module copies distinct nodes such as loop IDs even if it has no debug info.";

    PinOnFirstUse = b"pin-on-first-use", Some(20), needs CloneChangeTypes, replaced by ShareByKind,
    "What the search finds is kept in a set, and enters the value map only when the mapper meets it.";

    SearchWithoutParent = b"search-without-parent", Some(20), needs CloneChangeTypes, replaced by ShareByKind,
    "A function's instructions are searched for nodes to pin even if the new function is in no module yet.";

    ShareByKind = b"share-by-kind", Some(21), needs CloneChangeTypes,
    "A clone within a module shares every compile unit, every type, and every subprogram but its own, with their scopes and variables, without a search.";

    SearchRetainedNodes = b"search-retained-nodes", Some(21),
    "The search goes on from a subprogram to the variables and imports that it retains.";

    RenumberAtomGroups = b"renumber-atom-groups", Some(21),
    "Cloned instructions get new atom groups, so that a debugger stops in each copy.";

    ExtractingFunctions = b"extracting-functions", None,
    "Merging functions clones with a mode of its own, which hands the subprogram on uncopied and trips no assertion.";

    [RunTwice]

    RunTwiceOnClone = b"run-twice-on-clone", Some(7),
    "`-run-twice` writes the result of the run on the clone, not that of the run on the original.";

    [DeadArguments]

    RauwBySubprogram = b"rauw-by-subprogram", Some(7),
    "Metadata follows a replaced local into another function, unless the two have different subprograms.";

    MoveFunctionAttachments = b"move-function-attachments", Some(7),
    "`deadargelim` gives a function with a new signature all its old attachments, not only the subprogram.";

    UndefDeadValues = b"undef-dead-values", Some(8),
    "A variable whose value `deadargelim` removes, or stops passing, is marked as having none.";

    ReplaceDebugOnlyResults = b"replace-debug-only-results", Some(8),
    "`deadargelim` hands on the result of a rewritten call even if only debug info uses it.";

    LocateRewrittenReturns = b"locate-rewritten-returns", Some(11),
    "The instructions that `deadargelim` builds for a changed result get the location of the `ret` or call.";

    PoisonDeadValues = b"poison-dead-values", Some(15),
    "`deadargelim` writes `poison`, not `undef`, for a value that is gone.";

    BlankAddressTakenArguments = b"blank-address-taken-arguments", Some(15),
    "`deadargelim` also stops passing unused arguments to a local function whose address is taken.";

    MarkNocall = b"mark-nocall", Some(15),
    "`deadargelim` marks the type of a function whose signature it changed as `DW_CC_nocall`.";

    [Sinking]

    SinkDebugUsers = b"sink-debug-users", Some(7), replaced by SalvageWhenSinking,
    "The debug users of a sinking instruction move with it.";

    SalvageWhenSinking = b"salvage-when-sinking", Some(9),
    "A sinking instruction takes copies of its debug users along, and the originals are salvaged.";

    KillUnsalvaged = b"kill-unsalvaged", Some(9),
    "A location that cannot be salvaged is marked as having no value, and not deleted.";

    KeepSingleDeclare = b"keep-single-declare", Some(10), needs SalvageWhenSinking,
    "Sinking does not copy a `dbg.declare`, of which a variable may have only one.";

    KillUnsalvagedOperands = b"kill-unsalvaged-operands", Some(10), needs KillUnsalvaged,
    "A location that cannot be salvaged is marked as having no value even for an instruction that becomes dead only when its user is removed.";

    SalvageAllSunkUsers = b"salvage-all-sunk-users", Some(11), needs SalvageWhenSinking,
    "Sinking salvages the instruction's debug users in all blocks, not only those that it copies.";

    SinkIntoExits = b"sink-into-exits", Some(11),
    "An instruction may sink to any block that has no successor.";

    KeepEndlessCalls = b"keep-endless-calls", Some(12),
    "An unused call is dead only if it is marked `willreturn`.";

    SinkOnlyReturningCalls = b"sink-only-returning-calls", Some(13),
    "A call sinks only if it is marked `willreturn`.";

    SinkLastValueOnly = b"sink-last-value-only", Some(13), needs SalvageWhenSinking,
    "Sinking copies only the last `dbg.value` of each variable, and no longer points a `dbg.declare` past a cast.";

    SinkWithOneUser = b"sink-with-one-user", Some(14), replaced by SinkWithManyUsers,
    "An instruction may sink if its one user uses it several times.";

    SinkDeadWrites = b"sink-dead-writes", Some(14),
    "A call may sink if it writes only to a local that nothing else uses.";

    SinkWithManyUsers = b"sink-with-many-users", Some(15),
    "An instruction may sink if it has several users, all in one block.";

    SpareTargetUsers = b"spare-target-users", Some(18), needs SalvageAllSunkUsers,
    "Sinking does not salvage the debug users in the block that the instruction moves to.";

    SinkInvariantLoads = b"sink-invariant-loads", Some(20),
    "A load marked `!invariant.load` may sink past writes.";

    [Salvaging]

    SalvageDeadInstructions = b"salvage-dead-instructions", Some(6),
    "A variable whose instruction InstCombine removes is described through that instruction's operand, where it can be.";

    SalvageArithmetic = b"salvage-arithmetic", Some(7), needs SalvageDeadInstructions,
    "Salvaging handles most integer arithmetic, not only `add`.";

    NeverSalvageLoads = b"never-salvage-loads", Some(9), needs SalvageDeadInstructions,
    "A load is not salvaged with `DW_OP_deref`, since the memory may change.";

    SalvageZext = b"salvage-zext", Some(9), needs SalvageDeadInstructions, replaced by ConvertSalvagedZext,
    "Salvaging takes a `zext` for its operand.";

    SalvageResizes = b"salvage-resizes", Some(10), needs SalvageDeadInstructions,
    "Salvaging handles `trunc` and `sext`, with `DW_OP_LLVM_convert`.";

    ConvertSalvagedZext = b"convert-salvaged-zext", Some(11), needs SalvageDeadInstructions,
    "A salvaged `zext` gets `DW_OP_LLVM_convert` too.";

    SalvageArgLists = b"salvage-arg-lists", Some(13), needs SalvageDeadInstructions,
    "Salvaging handles a second operand that is not constant, with `DIArgList`.";

    SalvagePointerResizes = b"salvage-pointer-resizes", Some(14), needs SalvageDeadInstructions,
    "Salvaging handles a `ptrtoint` or `inttoptr` that changes the width.";

    LimitSalvagedSize = b"limit-salvaged-size", Some(14), needs SalvageDeadInstructions,
    "Salvaging gives up on an expression of more than 128 elements.";

    PoisonKilledLocations = b"poison-killed-locations", Some(16), needs KillUnsalvaged,
    "A location that cannot be salvaged becomes `poison`, not `undef`, and so do all the other values in its list.";

    SalvageComparisons = b"salvage-comparisons", Some(17), needs SalvageDeadInstructions,
    "Salvaging handles `icmp`.";

    FoldSalvagedConstants = b"fold-salvaged-constants", Some(19), needs SalvageDeadInstructions,
    "The constant arithmetic in a salvaged expression is folded.";

    [DeadDebugInfo]

    FindUnitsFromCode = b"find-units-from-code", Some(16),
    "`strip-dead-debug-info` keeps the compile units that the functions reach, not those of every subprogram found.";
}

impl Fix {
    pub fn area(self) -> Area {
        TABLE[self as usize].area
    }

    /// The first release that has it, if any does.
    pub fn since(self) -> Option<Release> {
        TABLE[self as usize].since.map(Release)
    }

    /// One sentence, with code between backticks.
    pub fn summary(self) -> &'static str {
        TABLE[self as usize].summary
    }

    /// Whether the fix is on by default in `release`. A fix that was never released is on by default.
    pub(crate) fn is_standard_in(self, release: Release) -> bool {
        self.since().is_none_or(|since| since <= release)
    }

    pub(super) fn needs(self) -> Option<Self> {
        TABLE[self as usize].needs
    }

    pub(super) fn replaced_by(self) -> Option<Self> {
        TABLE[self as usize].replaced_by
    }
}
