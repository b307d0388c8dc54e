//! The fields of each specialised node in releases 5 to 22, in the order LLVM prints them.

use super::Key::*;
use super::field::{Era, Field, FieldType, boolean, bound, node, one_of, operand, scalar, string, uint};
use super::{Kind, subprogram_flags};
use crate::ir::dwarf::{self, TAGS};

const TAG: Field = one_of(Tag, &TAGS);
const NAME: Field = string(Name);
const LINE: Field = uint(Line, 32);
const COLUMN: Field = uint(Column, 16);
const SIZE: Field = operand(Size, FieldType::UnsignedOrNode, 3);
const OFFSET: Field = operand(Offset, FieldType::UnsignedOrNode, 4);
const ALIGN: Field = uint(Align, 32);
const ENCODING: Field = one_of(Encoding, &dwarf::ENCODINGS);
const FLAGS: Field = scalar(Flags, FieldType::Flags(&dwarf::FLAGS));
const EXTRA_INHABITANTS: Field = uint(NumExtraInhabitants, 32);

pub(super) const fn fields(kind: Kind) -> &'static [Field] {
    match kind {
        Kind::Tuple | Kind::Expression | Kind::ArgList | Kind::AssignId => &[],
        Kind::Location => LOCATION,
        Kind::Generic => GENERIC,
        Kind::CompileUnit => COMPILE_UNIT,
        Kind::File => FILE,
        Kind::Namespace => NAMESPACE,
        Kind::Module => MODULE,
        Kind::CommonBlock => COMMON_BLOCK,
        Kind::Subprogram => SUBPROGRAM,
        Kind::LexicalBlock => LEXICAL_BLOCK,
        Kind::LexicalBlockFile => LEXICAL_BLOCK_FILE,
        Kind::BasicType => BASIC_TYPE,
        Kind::FixedPointType => FIXED_POINT_TYPE,
        Kind::StringType => STRING_TYPE,
        Kind::SubrangeType => SUBRANGE_TYPE,
        Kind::DerivedType => DERIVED_TYPE,
        Kind::CompositeType => COMPOSITE_TYPE,
        Kind::SubroutineType => SUBROUTINE_TYPE,
        Kind::Subrange | Kind::GenericSubrange => SUBRANGE,
        Kind::Enumerator => ENUMERATOR,
        Kind::TemplateTypeParameter => TEMPLATE_TYPE_PARAMETER,
        Kind::TemplateValueParameter => TEMPLATE_VALUE_PARAMETER,
        Kind::GlobalVariable => GLOBAL_VARIABLE,
        Kind::GlobalVariableExpression => GLOBAL_VARIABLE_EXPRESSION,
        Kind::LocalVariable => LOCAL_VARIABLE,
        Kind::Label => LABEL,
        Kind::ObjCProperty => OBJC_PROPERTY,
        Kind::ImportedEntity => IMPORTED_ENTITY,
        Kind::Macro => MACRO,
        Kind::MacroFile => MACRO_FILE,
    }
}

const LOCATION: &[Field] = &[
    LINE.always(),
    COLUMN,
    node(Scope, 0).non_null(),
    node(InlinedAt, 1),
    boolean(IsImplicitCode),
    uint(AtomGroup, 64),
    uint(AtomRank, 8),
];

/// Its `operands:` are the node's tail.
const GENERIC: &[Field] = &[TAG.required(), string(Header)];

const COMPILE_UNIT: &[Field] = &[
    one_of(Language, &dwarf::LANGUAGES).if_written(),
    one_of(SourceLanguageName, &dwarf::LANGUAGE_NAMES).if_written(),
    uint(SourceLanguageVersion, 32),
    node(File, 0).non_null(),
    string(Producer),
    boolean(IsOptimized).always(),
    string(Flags),
    uint(RuntimeVersion, 32).always(),
    string(SplitDebugFilename),
    one_of(EmissionKind, &dwarf::EMISSION_KINDS).always(),
    node(Enums, 4),
    node(RetainedTypes, 5),
    node(Globals, 6),
    node(Imports, 7),
    node(Macros, 8),
    uint(DwoId, 64),
    boolean(SplitDebugInlining).default(1),
    boolean(DebugInfoForProfiling),
    boolean(GnuPubnames),
    one_of(NameTableKind, &dwarf::NAME_TABLE_KINDS),
    boolean(RangesBaseAddress),
    string(Sysroot),
    string(Sdk),
];

const FILE: &[Field] = &[
    string(Filename).required(),
    string(Directory).required(),
    one_of(Checksumkind, &dwarf::CHECKSUM_KINDS),
    string(Checksum).if_written(),
    string(Source).if_written(),
];

const NAMESPACE: &[Field] = &[NAME, node(Scope, 1).required(), boolean(ExportSymbols)];

const MODULE: &[Field] = &[
    node(Scope, 1).required(),
    NAME.required(),
    string(ConfigMacros),
    string(IncludePath),
    string(Isysroot),
    string(Sysroot),
    string(Apinotes),
    node(File, 0),
    LINE,
    boolean(IsDecl),
];

const COMMON_BLOCK: &[Field] =
    &[node(Scope, 0).required(), node(Declaration, 1).always(), NAME, node(File, 3), LINE];

const SUBPROGRAM: &[Field] = &[
    NAME,
    string(LinkageName),
    node(Scope, 1).always(),
    node(File, 0),
    LINE,
    node(Type, 4),
    boolean(IsLocal).always().subprogram_bits(subprogram_flags::LOCAL),
    boolean(IsDefinition).always().subprogram_bits(subprogram_flags::DEFINITION),
    uint(ScopeLine, 32),
    node(ContainingType, 8),
    one_of(Virtuality, &dwarf::VIRTUALITIES).subprogram_bits(subprogram_flags::VIRTUALITY),
    uint(VirtualIndex, 32).if_virtual(),
    scalar(ThisAdjustment, FieldType::Signed(32)),
    FLAGS,
    scalar(SpFlags, FieldType::Flags(&dwarf::SUBPROGRAM_FLAGS))
        .always()
        .default(subprogram_flags::DEFINITION)
        .era(Era::CombinedFlags),
    boolean(IsOptimized).always().subprogram_bits(subprogram_flags::OPTIMIZED),
    node(Unit, 5),
    node(TemplateParams, 9),
    node(Declaration, 6),
    node(RetainedNodes, 7).era(Era::RetainedNodes),
    node(Variables, 7).old_name_of(RetainedNodes, Era::Variables),
    node(ThrownTypes, 10),
    node(Annotations, 11),
    string(TargetFuncName),
    boolean(KeyInstructions),
];

const LEXICAL_BLOCK: &[Field] = &[node(Scope, 1).non_null(), node(File, 0), LINE, COLUMN];

const LEXICAL_BLOCK_FILE: &[Field] =
    &[node(Scope, 1).non_null(), node(File, 0), uint(Discriminator, 32).required()];

const BASIC_TYPE: &[Field] = &[
    TAG.default(TAGS.known("base_type")),
    NAME,
    SIZE,
    ALIGN,
    uint(DataSize, 32),
    ENCODING,
    EXTRA_INHABITANTS,
    FLAGS,
];

const FIXED_POINT_TYPE: &[Field] = &[
    TAG.default(TAGS.known("base_type")).not_compared(),
    NAME,
    SIZE,
    ALIGN,
    ENCODING.not_compared(),
    FLAGS,
    one_of(FixedPointKind, &dwarf::FIXED_POINT_KINDS).always(),
    scalar(Factor, FieldType::Signed(32)),
    scalar(Numerator, FieldType::Wide).if_written(),
    scalar(Denominator, FieldType::Wide).if_written(),
];

const STRING_TYPE: &[Field] = &[
    TAG.default(TAGS.known("string_type")),
    NAME,
    node(StringLength, 5),
    node(StringLengthExpression, 6),
    node(StringLocationExpression, 7),
    SIZE,
    ALIGN,
    ENCODING,
];

const SUBRANGE_TYPE: &[Field] = &[
    NAME,
    node(Scope, 1),
    node(File, 0),
    LINE,
    SIZE,
    ALIGN,
    FLAGS,
    node(BaseType, 5).always(),
    bound(LowerBound, 6),
    bound(UpperBound, 7),
    bound(Stride, 8),
    bound(Bias, 9),
];

const DERIVED_TYPE: &[Field] = &[
    TAG.required(),
    NAME,
    node(Scope, 1),
    node(File, 0),
    LINE,
    node(BaseType, 5).required(),
    SIZE,
    ALIGN,
    OFFSET,
    FLAGS,
    node(ExtraData, 6),
    uint(DwarfAddressSpace, 32).if_written(),
    node(Annotations, 7),
    uint(PtrAuthKey, 3),
    boolean(PtrAuthIsAddressDiscriminated).if_written(),
    uint(PtrAuthExtraDiscriminator, 16),
    boolean(PtrAuthIsaPointer).if_written(),
    boolean(PtrAuthAuthenticatesNullValues).if_written(),
];

const COMPOSITE_TYPE: &[Field] = &[
    TAG.required(),
    NAME,
    node(Scope, 1),
    node(File, 0),
    LINE,
    node(BaseType, 5),
    SIZE,
    ALIGN,
    OFFSET,
    EXTRA_INHABITANTS,
    FLAGS,
    node(Elements, 6),
    one_of(RuntimeLang, &dwarf::LANGUAGES),
    node(VtableHolder, 7),
    node(TemplateParams, 8),
    string(Identifier),
    node(Discriminator, 10),
    node(DataLocation, 11),
    node(Associated, 12),
    node(Allocated, 13),
    bound(Rank, 14),
    node(Annotations, 15),
    node(Specification, 16),
    one_of(EnumKind, &dwarf::ENUM_KINDS).if_written().not_compared(),
    node(BitStride, 17),
];

const SUBROUTINE_TYPE: &[Field] = &[FLAGS, one_of(Cc, &dwarf::CONVENTIONS), node(Types, 5).required()];

const SUBRANGE: &[Field] = &[bound(Count, 0), bound(LowerBound, 1), bound(UpperBound, 2), bound(Stride, 3)];

const ENUMERATOR: &[Field] =
    &[NAME.required(), scalar(Value, FieldType::Wide).required(), boolean(IsUnsigned)];

const TEMPLATE_TYPE_PARAMETER: &[Field] = &[NAME, node(Type, 1).required(), boolean(Defaulted)];

const TEMPLATE_VALUE_PARAMETER: &[Field] = &[
    TAG.default(TAGS.known("template_value_parameter")),
    NAME,
    node(Type, 1),
    boolean(Defaulted),
    node(Value, 2).required(),
];

const GLOBAL_VARIABLE: &[Field] = &[
    NAME,
    string(LinkageName),
    node(Scope, 0).always(),
    node(File, 2),
    LINE,
    node(Type, 3),
    boolean(IsLocal).always(),
    boolean(IsDefinition).always().default(1),
    node(Declaration, 6),
    node(TemplateParams, 7),
    ALIGN,
    node(Annotations, 8),
];

const GLOBAL_VARIABLE_EXPRESSION: &[Field] = &[node(Var, 0).required(), node(Expr, 1)];

const LOCAL_VARIABLE: &[Field] = &[
    NAME,
    uint(Arg, 16),
    node(Scope, 0).non_null(),
    node(File, 2),
    LINE,
    node(Type, 3),
    FLAGS,
    ALIGN,
    node(Annotations, 4),
];

/// LLVM's parser requires the name, file and line, but its printer leaves out an empty one.
const LABEL: &[Field] = &[
    node(Scope, 0).non_null(),
    NAME,
    node(File, 2),
    LINE,
    COLUMN,
    boolean(IsArtificial),
    uint(CoroSuspendIdx, 32).if_written(),
];

const OBJC_PROPERTY: &[Field] =
    &[NAME, node(File, 1), LINE, string(Setter), string(Getter), uint(Attributes, 32), node(Type, 4)];

const IMPORTED_ENTITY: &[Field] = &[
    TAG.required(),
    NAME,
    node(Scope, 0).required(),
    node(Entity, 1),
    node(File, 3),
    LINE,
    node(Elements, 4),
];

const MACRO: &[Field] = &[one_of(Type, &dwarf::MACRO_TYPES).required(), LINE, NAME.required(), string(Value)];

const MACRO_FILE: &[Field] = &[
    one_of(Type, &dwarf::MACRO_TYPES).default(dwarf::MACRO_TYPES.known("start_file")),
    LINE,
    node(File, 0).required(),
    node(Nodes, 1),
];
