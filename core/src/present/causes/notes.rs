//! How each mistake usually comes about, and its cure. A test compiles every cure, so the names that
//! one uses without declaring them are those of `tests/causes/cures.h`. Their lines are short
//! enough for the page's side panel.

use crate::analysis::causes::Cause;
use crate::present::data::{CauseNote, Cure, marked_up};

/// The first and last release that it is for, and its code.
type Snippet = (u8, u8, &'static str);

pub(crate) fn note(cause: Cause) -> CauseNote {
    let (title, usually, snippets) = words(cause);
    let cure = |&(first, last, code): &Snippet| Cure {
        releases: format!("LLVM {first} to {last}"),
        code: code.into(),
    };
    CauseNote {
        name: cause.word().into(),
        title: marked_up(title),
        usually: marked_up(usually),
        cures: snippets.iter().map(cure).collect(),
    }
}

#[rustfmt::skip]
fn words(cause: Cause) -> (&'static str, &'static str, &'static [Snippet]) {
    match cause {
        Cause::SubprogramNotCloned => (
            "A clone has its original’s subprogram",
            "The body was copied by hand, the subprogram was mapped to itself in the `VMap`, or the original’s `!dbg` \
             was copied over the clone’s. Up to LLVM 12, cloning into a function that is in no module yet does it too.",
            &[
                (13, 22, "\
// NewF is in the module, and VMap has
// only the arguments.
CloneFunctionInto(NewF, OldF, VMap,
  CloneFunctionChangeType::LocalChangesOnly,
  Returns);"),
                (5, 12, "\
// NewF is in the module, and VMap has
// only the arguments.
CloneFunctionInto(NewF, OldF, VMap,
  /*ModuleLevelChanges=*/true, Returns);"),
            ],
        ),
        Cause::LocationsNotRescoped => (
            "Code moved to another subprogram and kept its scopes",
            "Blocks were spliced, outlined or copied into a function that has a new subprogram. Nothing updates their \
             locations unless you do.",
            &[
                (5, 22, "\
// If the whole body moves, so does
// its subprogram.
NewF->setSubprogram(OldF->getSubprogram());
OldF->setSubprogram(nullptr);"),
                (16, 22, "\
// Otherwise rescope each location, and
// then the records and loops.
DenseMap<const MDNode *, MDNode *> Cache;
for (Instruction &I : instructions(NewF))
  if (DebugLoc Loc = I.getDebugLoc())
    I.setDebugLoc(
      DebugLoc::replaceInlinedAtSubprogram(
        Loc, *NewSP, Ctx, Cache));"),
            ],
        ),
        Cause::MissingInlinedAt => (
            "Inlined code has no `inlinedAt`",
            "The call had no `!dbg` when it was inlined, the callee’s code was copied by hand, or a location was rebuilt \
             from its line and scope alone.",
            &[(5, 22, "\
// Before InlineFunction:
Call->setDebugLoc(Site);

// Or, for each instruction you copy:
DenseMap<const MDNode *, MDNode *> Cache;
DebugLoc Loc = I->getDebugLoc();
DILocation *At = DebugLoc::appendInlinedAt(
  Loc, Site, Ctx, Cache);
I->setDebugLoc(DILocation::get(Ctx,
  Loc.getLine(), Loc.getCol(),
  Loc.getScope(), At));")],
        ),
        Cause::StaleBuilderLocation => (
            "New code has a location from another function",
            "An `IRBuilder` keeps its location when it moves to a new block, even in another function. Everything that \
             it makes gets that location until you set another.",
            &[(5, 22, "\
// Each time it enters a function:
Builder.SetInsertPoint(Block);
Builder.SetCurrentDebugLocation(
  DILocation::get(
    Ctx, NewSP->getScopeLine(), 0, NewSP));")],
        ),
        Cause::DistinctNodesCopied => (
            "Remapping copied distinct nodes",
            "Code was remapped without `RF_NoModuleLevelChanges`. The `ValueMapper` then copies every distinct node that \
             it reaches and that is not in the `VMap`, up to the subprogram and the compile unit.",
            &[
                (5, 22, "\
RemapInstruction(I, VMap,
  RF_NoModuleLevelChanges |
  RF_IgnoreMissingLocals);"),
                (19, 22, "\
// And the same for its records:
RemapDbgRecordRange(
  M, I->getDbgRecordRange(), VMap,
  RF_NoModuleLevelChanges |
  RF_IgnoreMissingLocals);"),
            ],
        ),
        Cause::LoopLocationsNotUpdated => (
            "A loop’s locations were not updated",
            "A pass gave the instructions new scopes or call sites, and overlooked that `!llvm.loop` holds locations too. \
             LLVM’s verifier checks those from release 9 on, so older output can have this.",
            &[(16, 22, "\
DenseMap<const MDNode *, MDNode *> Cache;
auto Move = [&](Metadata *MD) -> Metadata * {
  auto *L = dyn_cast_or_null<DILocation>(MD);
  if (!L)
    return MD;
  return DebugLoc::replaceInlinedAtSubprogram(
    L, *NewSP, Ctx, Cache);
};
updateLoopMetadataDebugLocations(*I, Move);")],
        ),
        Cause::CallWithoutLocation => (
            "A call that could be inlined has no location",
            "A pass or frontend made the call with `CallInst::Create`, or with an `IRBuilder` that had no location.",
            &[(5, 22, "\
// Take the location of the code that the
// call stands for, or else line 0:
Function *F = Call->getFunction();
if (DISubprogram *SP = F->getSubprogram())
  Call->setDebugLoc(
    DILocation::get(Ctx, 0, 0, SP));")],
        ),
        Cause::VariablesNotRemapped => (
            "Records kept the variables of the old subprogram",
            "Code was cloned or moved, and the locations of its records were updated, but not their variables. From LLVM 19 \
             on, records are not instructions, so a loop over instructions or operands misses them.",
            &[
                (19, 22, "\
// With the VMap that mapped the locations:
RemapDbgRecordRange(
  M, I->getDbgRecordRange(), VMap,
  RF_IgnoreMissingLocals);"),
                (5, 18, "\
// For each call of llvm.dbg.*, with the
// VMap that mapped the locations:
RemapInstruction(I, VMap,
  RF_IgnoreMissingLocals);"),
            ],
        ),
        Cause::RecordLocationReplaced => (
            "A record has the location of other code",
            "The record was given the location of its insertion point or of the builder. A record’s location says which \
             instance of the variable it describes, so it needs the variable’s scope and call site.",
            &[(5, 22, "\
// InlinedAt is null unless the variable
// is an inlined callee's.
DILocation *Loc = DILocation::get(Ctx,
  Var->getLine(), 0, Var->getScope(),
  InlinedAt);
DIB.insertDeclare(Slot, Var,
  DIB.createExpression(), Loc, Block);")],
        ),
        Cause::RetainedNodesShared => (
            "A copied subprogram retains its original’s variables",
            "The subprogram was copied with `clone()`, or made with another’s `retainedNodes`. Such a copy is shallow, so \
             the variables in the list still belong to the original.",
            &[(17, 22, "\
// Let CloneFunctionInto make the copy. Or
// map the list, with a VMap in which the
// unit and distinct types stay themselves:
VMap.MD()[OldSP].reset(NewSP);
MDNode *Old = OldSP->getRetainedNodes().get();
NewSP->replaceRetainedNodes(
  cast<MDTuple>(MapMetadata(Old, VMap)));")],
        ),
        Cause::AssignIdsNotRenewed => (
            "Copied code kept its assign IDs",
            "Stores or `#dbg_assign` records were copied or moved to another function with their `!DIAssignID`, as \
             `clone()` and `copyMetadata` do it.",
            &[(19, 22, "\
DenseMap<DIAssignID *, DIAssignID *> Renewed;
for (Instruction &I : instructions(NewF))
  at::remapAssignID(Renewed, I);")],
        ),
        Cause::ArgumentNumberReused => (
            "Two parameters have one number",
            "A parameter such as `this` or a context was added without renumbering the others, or a frontend gives every \
             parameter the same number or describes one twice.",
            &[(5, 22, "\
// Numbers count from 1, and each is used
// once in a subprogram.
DIB.createParameterVariable(
  NewSP, Arg->getName(), Arg->getArgNo() + 1,
  File, Line, Ty);")],
        ),
        Cause::BadFragment => (
            "A fragment does not fit its variable",
            "A value was split by the size of its IR type, which can have padding that the variable’s type lacks. Or the \
             type’s size was given in bytes, where LLVM wants bits.",
            &[(7, 22, "\
// All are in bits. The whole needs no
// fragment, and padding needs no record.
auto Whole = Var->getSizeInBits();
if (Whole && Size < *Whole &&
    Offset + Size <= *Whole)
  if (auto Piece =
      DIExpression::createFragmentExpression(
        Expr, Offset, Size))
    Expr = *Piece;")],
        ),
        Cause::OdrTypeClash => (
            "Two different types have one identifier",
            "Two source files define a type of one name differently, which breaks C++’s one-definition rule, or a frontend \
             makes identifiers that are not unique. The linker keeps the first definition for all modules.",
            &[(5, 22, "\
// In C++, rename one type or put it in an unnamed namespace.
// A frontend gives each type its own identifier, or none.
// A linker of your own can also stop merging types:
Ctx.disableDebugTypeODRUniquing();")],
        ),
        Cause::AttachmentAddedTwice => (
            "A function was given a second `!dbg`",
            "The caller copied the original’s attachments with `copyMetadata` or `addMetadata`, although `CloneFunctionInto` \
             had already done so. Both add, and neither replaces.",
            &[(5, 22, "\
SmallVector<std::pair<unsigned, MDNode *>, 4>
  All;
OldF->getAllMetadata(All);
for (auto &MD : All)
  if (MD.first != LLVMContext::MD_dbg)
    NewF->setMetadata(MD.first, MD.second);")],
        ),
        Cause::DeclarationKeepsSubprogram => (
            "A declaration has the subprogram of a definition",
            "The body was moved away or its blocks were erased, a prototype got a definition’s attachments, or a frontend \
             attached the subprogram and never made the body.",
            &[(5, 22, "\
if (OldF->isDeclaration())
  OldF->setSubprogram(nullptr);")],
        ),
        Cause::MissingDefinitionFlag => (
            "A function’s subprogram is no definition",
            "`DIBuilder::createFunction` makes a declaration unless it is told otherwise.",
            &[
                (8, 22, "\
NewF->setSubprogram(DIB.createFunction(
  File, Name, NewF->getName(), File, Line,
  Signature, Line, DINode::FlagZero,
  DISubprogram::SPFlagDefinition));"),
                (5, 7, "\
NewF->setSubprogram(DIB.createFunction(
  File, Name, NewF->getName(), File, Line,
  Signature, /*isLocalToUnit=*/false,
  /*isDefinition=*/true, Line));"),
            ],
        ),
        Cause::MethodWithoutDeclaration => (
            "A method is defined without a declaration",
            "The frontend makes one subprogram for a method, with the class as its scope. LLVM wants two: a declaration in \
             the class, and a definition that refers to it.",
            &[(8, 22, "\
DISubprogram *Declared = DIB.createMethod(
  Class, Name, NewF->getName(), File, Line,
  Signature);
NewF->setSubprogram(DIB.createFunction(
  Class, Name, NewF->getName(), File, Line,
  Signature, Line, DINode::FlagZero,
  DISubprogram::SPFlagDefinition,
  nullptr, Declared));")],
        ),
        Cause::TemporaryNotReplaced => (
            "A temporary node was never replaced",
            "A forward declaration from `createReplaceableCompositeType` or `createTempFunctionFwdDecl` was never \
             completed, or `DIBuilder::finalize` was not called before the module was verified.",
            &[(5, 22, "\
// To keep it as a declaration, pass
// Forward in the place of Ty.
DIB.replaceTemporary(TempDIType(Forward), Ty);
DIB.finalize();")],
        ),
        Cause::UnitNotListed => (
            "A compile unit is not listed",
            "A function was cloned or moved to another module, and brought its unit along. `CloneFunctionInto` lists it only \
             in some modes and releases, and nothing does for code that is moved by hand.",
            &[(5, 22, "\
DICompileUnit *Unit = NewSP->getUnit();
NamedMDNode *Units =
  M->getOrInsertNamedMetadata(\"llvm.dbg.cu\");
if (!is_contained(Units->operands(), Unit))
  Units->addOperand(Unit);")],
        ),
        Cause::EmptyUnitList => (
            "The list of compile units is empty",
            "`CloneFunctionInto` makes the list in the other module even for a function without debug info.",
            &[(5, 22, "\
NamedMDNode *Units =
  M->getNamedMetadata(\"llvm.dbg.cu\");
if (Units && Units->getNumOperands() == 0)
  M->eraseNamedMetadata(Units);")],
        ),
        Cause::MissingVersionFlag => (
            "The module does not give the version of its debug info",
            "Neither `DIBuilder` nor `CloneFunctionInto` adds the flag, so a frontend, or whoever makes a new module, has to.",
            &[(5, 22, "\
M->addModuleFlag(Module::Warning,
  \"Debug Info Version\",
  DEBUG_METADATA_VERSION);")],
        ),
    }
}
