//! The table of fixes: every difference in behaviour between releases, by name.

use super::Release;
use crate::ir::keywords;

struct Row {
    /// The first release that has the fix.
    since: Option<u8>,
    summary: &'static str,
    /// Without this fix, ours has nothing to act on.
    needs: Option<Fix>,
    /// With this fix, ours has nothing to act on.
    replaced_by: Option<Fix>,
}

macro_rules! fixes {
    ($($fix:ident = $name:literal, $since:expr, $(needs $needs:ident,)? $(replaced by $later:ident,)? $summary:literal;)*) => {
        keywords! {
            pub enum Fix { $(#[doc = $summary] $fix = $name),* }
        }

        const TABLE: &[Row] = &[$(Row {
            since: $since,
            summary: $summary,
            needs: fixes!(@option $($needs)?),
            replaced_by: fixes!(@option $($later)?),
        }),*];
    };
    (@option) => { None };
    (@option $fix:ident) => { Some(Fix::$fix) };
}

fixes! {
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

    RunTwiceOnClone = b"run-twice-on-clone", Some(7),
    "`-run-twice` writes the result of the run on the clone, not that of the run on the original.";

    RauwBySubprogram = b"rauw-by-subprogram", Some(7),
    "Metadata follows a replaced local into another function, unless the two have different subprograms.";

    MoveFunctionAttachments = b"move-function-attachments", Some(7),
    "`deadargelim` gives a function with a new signature all its old attachments, not only the subprogram.";

    UndefDeadValues = b"undef-dead-values", Some(8),
    "A variable whose value `deadargelim` removes, or stops passing, is marked as having none.";

    ReplaceDebugOnlyResults = b"replace-debug-only-results", Some(8),
    "`deadargelim` hands on the result of a rewritten call even if only debug info uses it.";

    ListClonedUnits = b"list-cloned-units", Some(10),
    "Cloning a function into another module adds the compile units it uses to `!llvm.dbg.cu` there.";

    LocateRewrittenReturns = b"locate-rewritten-returns", Some(11),
    "The instructions that `deadargelim` builds for a changed result get the location of the `ret` or call.";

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

    PoisonDeadValues = b"poison-dead-values", Some(15),
    "`deadargelim` writes `poison`, not `undef`, for a value that is gone.";

    BlankAddressTakenArguments = b"blank-address-taken-arguments", Some(15),
    "`deadargelim` also stops passing unused arguments to a local function whose address is taken.";

    MarkNocall = b"mark-nocall", Some(15),
    "`deadargelim` marks the type of a function whose signature it changed as `DW_CC_nocall`.";

    MapPrefixData = b"map-prefix-data", Some(16),
    "A cloned function's prefix and prologue data are mapped, like its personality.";

    CloneIfuncs = b"clone-ifuncs", Some(16),
    "CloneModule clones ifuncs.";

    FindUnitsFromCode = b"find-units-from-code", Some(16),
    "`strip-dead-debug-info` keeps the compile units that the functions reach, not those of every subprogram found.";

    CompareStringLengths = b"compare-string-lengths", Some(17),
    "String types with different `stringLength` are different nodes, so that rebuilding one does not give the original back.";

    AlwaysMapMetadata = b"always-map-metadata", Some(20), needs CloneChangeTypes,
    "A clone within a module copies distinct nodes such as loop IDs even if it has no debug info.";

    ShareByKind = b"share-by-kind", Some(21), needs CloneChangeTypes,
    "A clone within a module shares every compile unit, every type, and every subprogram but its own, with their scopes and variables, without a search.";

    SearchRetainedNodes = b"search-retained-nodes", Some(21),
    "The search goes on from a subprogram to the variables and imports that it retains.";

    RenumberAtomGroups = b"renumber-atom-groups", Some(21),
    "Cloned instructions get new atom groups, so that a debugger stops in each copy.";

    ExtractingFunctions = b"extracting-functions", None,
    "Merging functions clones with a mode of its own, which hands the subprogram on uncopied and trips no assertion.";
}

impl Fix {
    /// The first release that has it, if any does.
    pub fn since(self) -> Option<Release> {
        TABLE[self as usize].since.map(Release)
    }

    /// One sentence, with code between backticks.
    pub fn summary(self) -> &'static str {
        TABLE[self as usize].summary
    }

    /// Whether it is on unless switched off. A fix that was never released is.
    pub fn is_standard_in(self, release: Release) -> bool {
        self.since().is_none_or(|since| since <= release)
    }

    pub(super) fn needs(self) -> Option<Self> {
        TABLE[self as usize].needs
    }

    pub(super) fn replaced_by(self) -> Option<Self> {
        TABLE[self as usize].replaced_by
    }
}
