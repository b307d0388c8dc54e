//! The one description of the specialised nodes. A row of the [table](table) for each field drives
//! parsing, reading bitcode, printing, the order of slots, and the labels of edges.

mod field;
mod record;
mod table;

pub use field::Field;
pub(crate) use field::{Era, FieldType, PrintRule};
pub(crate) use record::RecordPlace;

use super::{Md, keywords};

keywords! {
    /// Named as in the text; a tuple has LLVM's class name.
    pub enum Kind {
        Tuple = b"MDTuple", Expression = b"DIExpression",
        /// Used only outside functions. Inside one, an argument list is a [`super::Value`].
        ArgList = b"DIArgList",
        Location = b"DILocation", AssignId = b"DIAssignID", Generic = b"GenericDINode",
        CompileUnit = b"DICompileUnit", File = b"DIFile", Namespace = b"DINamespace",
        Module = b"DIModule", CommonBlock = b"DICommonBlock",
        Subprogram = b"DISubprogram", LexicalBlock = b"DILexicalBlock",
        LexicalBlockFile = b"DILexicalBlockFile",
        BasicType = b"DIBasicType", FixedPointType = b"DIFixedPointType", StringType = b"DIStringType",
        SubrangeType = b"DISubrangeType", DerivedType = b"DIDerivedType",
        CompositeType = b"DICompositeType", SubroutineType = b"DISubroutineType",
        Subrange = b"DISubrange", GenericSubrange = b"DIGenericSubrange", Enumerator = b"DIEnumerator",
        TemplateTypeParameter = b"DITemplateTypeParameter",
        TemplateValueParameter = b"DITemplateValueParameter",
        GlobalVariable = b"DIGlobalVariable", GlobalVariableExpression = b"DIGlobalVariableExpression",
        LocalVariable = b"DILocalVariable", Label = b"DILabel", ObjCProperty = b"DIObjCProperty",
        ImportedEntity = b"DIImportedEntity", Macro = b"DIMacro", MacroFile = b"DIMacroFile",
    }
}

keywords! {
    /// The name of a field.
    pub enum Key {
        Align = b"align", Allocated = b"allocated", Annotations = b"annotations",
        Apinotes = b"apinotes", Arg = b"arg", Associated = b"associated", AtomGroup = b"atomGroup",
        AtomRank = b"atomRank", Attributes = b"attributes", BaseType = b"baseType", Bias = b"bias",
        BitStride = b"bitStride", Cc = b"cc", Checksum = b"checksum",
        Checksumkind = b"checksumkind", Column = b"column", ConfigMacros = b"configMacros",
        ContainingType = b"containingType", CoroSuspendIdx = b"coroSuspendIdx", Count = b"count",
        DataLocation = b"dataLocation", DataSize = b"dataSize",
        DebugInfoForProfiling = b"debugInfoForProfiling", Declaration = b"declaration",
        Defaulted = b"defaulted", Denominator = b"denominator", Directory = b"directory",
        Discriminator = b"discriminator", DwarfAddressSpace = b"dwarfAddressSpace",
        DwoId = b"dwoId", Elements = b"elements", EmissionKind = b"emissionKind",
        Encoding = b"encoding", Entity = b"entity", EnumKind = b"enumKind", Enums = b"enums",
        ExportSymbols = b"exportSymbols", Expr = b"expr", ExtraData = b"extraData",
        Factor = b"factor", File = b"file", Filename = b"filename", FixedPointKind = b"kind",
        Flags = b"flags", Getter = b"getter", Globals = b"globals", GnuPubnames = b"gnuPubnames",
        Header = b"header", Identifier = b"identifier", Imports = b"imports",
        IncludePath = b"includePath", InlinedAt = b"inlinedAt", IsArtificial = b"isArtificial",
        IsDecl = b"isDecl", IsDefinition = b"isDefinition", IsImplicitCode = b"isImplicitCode",
        IsLocal = b"isLocal", IsOptimized = b"isOptimized", IsUnsigned = b"isUnsigned",
        Isysroot = b"isysroot", KeyInstructions = b"keyInstructions", Language = b"language",
        Line = b"line", LinkageName = b"linkageName", LowerBound = b"lowerBound",
        Macros = b"macros", Name = b"name", NameTableKind = b"nameTableKind", Nodes = b"nodes",
        NumExtraInhabitants = b"num_extra_inhabitants", Numerator = b"numerator",
        Offset = b"offset", Producer = b"producer",
        PtrAuthAuthenticatesNullValues = b"ptrAuthAuthenticatesNullValues",
        PtrAuthExtraDiscriminator = b"ptrAuthExtraDiscriminator",
        PtrAuthIsAddressDiscriminated = b"ptrAuthIsAddressDiscriminated",
        PtrAuthIsaPointer = b"ptrAuthIsaPointer", PtrAuthKey = b"ptrAuthKey",
        RangesBaseAddress = b"rangesBaseAddress", Rank = b"rank", RetainedNodes = b"retainedNodes",
        RetainedTypes = b"retainedTypes", RuntimeLang = b"runtimeLang",
        RuntimeVersion = b"runtimeVersion", Scope = b"scope", ScopeLine = b"scopeLine",
        Sdk = b"sdk", Setter = b"setter", Size = b"size", Source = b"source",
        SourceLanguageName = b"sourceLanguageName",
        SourceLanguageVersion = b"sourceLanguageVersion", SpFlags = b"spFlags",
        Specification = b"specification", SplitDebugFilename = b"splitDebugFilename",
        SplitDebugInlining = b"splitDebugInlining", Stride = b"stride",
        StringLength = b"stringLength", StringLengthExpression = b"stringLengthExpression",
        StringLocationExpression = b"stringLocationExpression", Sysroot = b"sysroot", Tag = b"tag",
        TargetFuncName = b"targetFuncName", TemplateParams = b"templateParams",
        ThisAdjustment = b"thisAdjustment", ThrownTypes = b"thrownTypes", Type = b"type",
        Types = b"types", Unit = b"unit", UpperBound = b"upperBound", Value = b"value",
        Var = b"var", Variables = b"variables", VirtualIndex = b"virtualIndex",
        Virtuality = b"virtuality", VtableHolder = b"vtableHolder",
    }
}

/// The bits of `spFlags`.
pub(crate) mod subprogram_flags {
    use crate::ir::dwarf::SUBPROGRAM_FLAGS as FLAGS;

    pub(crate) const VIRTUALITY: u64 = FLAGS.known("Virtual") | FLAGS.known("PureVirtual");
    pub(crate) const LOCAL: u64 = FLAGS.known("LocalToUnit");
    pub(crate) const DEFINITION: u64 = FLAGS.known("Definition");
    pub(crate) const OPTIMIZED: u64 = FLAGS.known("Optimized");
}

impl Kind {
    /// The rows of the table, in the order LLVM prints them. Old spellings are among them.
    pub fn fields(self) -> &'static [Field] {
        LAYOUTS[self as usize].fields
    }

    /// The slot that holds a field. An old spelling has none of its own.
    #[inline]
    pub(crate) fn slot(self, key: Key) -> Option<usize> {
        let slot = LAYOUTS[self as usize].slot_of_key[key as usize];
        (slot != NO_SLOT).then_some(slot as usize)
    }

    /// The position of a field among the [rows](Self::fields).
    #[inline]
    pub(crate) fn row(self, key: Key) -> Option<usize> {
        let row = LAYOUTS[self as usize].row_of_key[key as usize];
        (row != NO_SLOT).then_some(row as usize)
    }

    /// For each row, the slot that holds its value.
    #[inline]
    pub(crate) fn row_slots(self) -> &'static [u8] {
        &LAYOUTS[self as usize].slot_of_row[..self.fields().len()]
    }

    /// A bit for each row that is required.
    pub(crate) fn required_rows(self) -> u32 {
        LAYOUTS[self as usize].required_rows
    }

    /// How many of the first slots can hold nodes or constants.
    #[inline]
    pub(super) fn operand_count(self) -> usize {
        LAYOUTS[self as usize].operand_count
    }

    /// Those of a node's slots that tell it from other uniqued nodes.
    #[inline]
    pub(crate) fn compared(self, slots: &[Md]) -> &[Md] {
        let layout = &LAYOUTS[self as usize];
        if slots.len() == layout.slot_count { &slots[..layout.compared_count] } else { slots }
    }

    /// The field that a slot holds, unless the slot is in the tail.
    pub(crate) fn field_at(self, slot: usize) -> Option<&'static Field> {
        self.fields().iter().find(|field| self.slot(field.key) == Some(slot))
    }

    pub(crate) fn slot_count(self) -> usize {
        LAYOUTS[self as usize].slot_count
    }

    /// The slots of a node in which no field is written.
    pub(crate) fn default_slots(self) -> &'static [Md] {
        &LAYOUTS[self as usize].defaults[..self.slot_count()]
    }

    pub(crate) fn is_type(self) -> bool {
        (Self::BasicType..=Self::SubroutineType).contains(&self)
    }

    /// A subprogram, or a block in one.
    pub(crate) fn is_local_scope(self) -> bool {
        (Self::Subprogram..=Self::LexicalBlockFile).contains(&self)
    }

    pub(crate) fn is_block(self) -> bool {
        matches!(self, Self::LexicalBlock | Self::LexicalBlockFile)
    }

    /// LLVM's `DIScope`, which types and files are too.
    pub(crate) fn is_scope(self) -> bool {
        (Self::CompileUnit..=Self::SubroutineType).contains(&self)
    }
}

const NO_SLOT: u8 = u8::MAX;
/// No kind has more rows than this.
const MAX_SLOTS: usize = 32;

#[derive(Clone, Copy)]
struct Layout {
    fields: &'static [Field],
    slot_of_key: [u8; Key::ALL.len()],
    row_of_key: [u8; Key::ALL.len()],
    slot_of_row: [u8; MAX_SLOTS],
    required_rows: u32,
    operand_count: usize,
    compared_count: usize,
    slot_count: usize,
    defaults: [Md; MAX_SLOTS],
}

static LAYOUTS: [Layout; Kind::ALL.len()] = {
    let mut layouts = [Layout::of(&[]); Kind::ALL.len()];
    let mut index = 0;
    while index < layouts.len() {
        layouts[index] = Layout::of(table::fields(Kind::ALL[index]));
        index += 1;
    }
    layouts
};

impl Layout {
    /// Gives out slots by operand position; fields that are no operand come last.
    const fn of(fields: &'static [Field]) -> Self {
        let mut layout = Self {
            fields,
            slot_of_key: [NO_SLOT; Key::ALL.len()],
            row_of_key: [NO_SLOT; Key::ALL.len()],
            slot_of_row: [0; MAX_SLOTS],
            required_rows: 0,
            operand_count: 0,
            compared_count: 0,
            slot_count: 0,
            defaults: [Md::NULL; MAX_SLOTS],
        };
        let mut position = 0;
        while position <= field::NOT_COMPARED {
            let mut index = 0;
            while index < fields.len() {
                let field = &fields[index];
                if field.operand == position && field.has_slot() {
                    layout.slot_of_key[field.key as usize] = layout.slot_count as u8;
                    layout.defaults[layout.slot_count] = field.default;
                    layout.slot_count += 1;
                    layout.operand_count += (position < field::NO_OPERAND) as usize;
                    layout.compared_count += (position < field::NOT_COMPARED) as usize;
                }
                index += 1;
            }
            position += 1;
        }
        let mut row = 0;
        while row < fields.len() {
            layout.row_of_key[fields[row].key as usize] = row as u8;
            layout.slot_of_row[row] = layout.slot_of_key[fields[row].stored_as as usize];
            layout.required_rows |= (fields[row].required as u32) << row;
            row += 1;
        }
        layout
    }
}
