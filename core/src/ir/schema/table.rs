//! The fields of each specialised node in releases 5 to 22, in the order LLVM prints them. Each row
//! ends with the field's place in the node's bitcode record, whose first number has the bit for
//! `distinct`. A number of any width has no fixed place: it ends its record.

use super::Key::*;
use super::field::{Era, Field, FieldType, boolean, bound, node, one_of, operand, scalar, string, uint};
use super::record::Coding::{AbsentIfOnes, IfTopBit, NeverNull, OneMore};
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

/// The code of each kind's bitcode record. Tuples and argument lists have records of another shape.
#[rustfmt::skip]
pub(super) const RECORDS: [(u8, Kind); 32] = {
    use Kind::*;
    [
        (7, Location), (12, Generic), (13, Subrange), (14, Enumerator), (15, BasicType), (16, Kind::File),
        (17, DerivedType), (18, CompositeType), (19, SubroutineType), (20, CompileUnit), (21, Subprogram),
        (22, LexicalBlock), (23, LexicalBlockFile), (24, Namespace), (25, TemplateTypeParameter),
        (26, TemplateValueParameter), (27, GlobalVariable), (28, LocalVariable), (29, Expression),
        (30, ObjCProperty), (31, ImportedEntity), (32, Module), (33, Macro), (34, MacroFile),
        (37, GlobalVariableExpression), (40, Label), (41, StringType), (44, CommonBlock),
        (45, GenericSubrange), (47, AssignId), (48, SubrangeType), (49, FixedPointType),
    ]
};

const LOCATION: &[Field] = &[
    LINE.always().at(1),
    COLUMN.at(2),
    node(Scope, 0).non_null().at(3).coded(NeverNull),
    node(InlinedAt, 1).at(4),
    boolean(IsImplicitCode).at(5),
    uint(AtomGroup, 64).at(6),
    uint(AtomRank, 8).at(7),
];

/// Its `operands:` are the node's tail.
const GENERIC: &[Field] = &[TAG.required().at(1), string(Header).at(3)];

const COMPILE_UNIT: &[Field] = &[
    one_of(Language, &dwarf::LANGUAGES).if_written().at(1).coded(IfTopBit(false)),
    one_of(SourceLanguageName, &dwarf::LANGUAGE_NAMES).if_written().at(1).coded(IfTopBit(true)),
    uint(SourceLanguageVersion, 32).at(22),
    node(File, 0).non_null().at(2),
    string(Producer).at(3),
    boolean(IsOptimized).always().at(4),
    string(Flags).at(5),
    uint(RuntimeVersion, 32).always().at(6),
    string(SplitDebugFilename).at(7),
    one_of(EmissionKind, &dwarf::EMISSION_KINDS).always().at(8),
    node(Enums, 4).at(9),
    node(RetainedTypes, 5).at(10),
    node(Globals, 6).at(12),
    node(Imports, 7).at(13),
    node(Macros, 8).at(15),
    uint(DwoId, 64).at(14),
    boolean(SplitDebugInlining).default(1).at(16),
    boolean(DebugInfoForProfiling).at(17),
    boolean(GnuPubnames).once_at(18),
    one_of(NameTableKind, &dwarf::NAME_TABLE_KINDS).now_at(18),
    boolean(RangesBaseAddress).at(19),
    string(Sysroot).at(20),
    string(Sdk).at(21),
];

const FILE: &[Field] = &[
    string(Filename).required().at(1),
    string(Directory).required().at(2),
    one_of(Checksumkind, &dwarf::CHECKSUM_KINDS).at(3),
    string(Checksum).if_written().at(4),
    string(Source).if_written().at(5),
];

const NAMESPACE: &[Field] =
    &[NAME.at(2), node(Scope, 1).required().at(1), boolean(ExportSymbols).at(0).bits(1, 1)];

const MODULE: &[Field] = &[
    node(Scope, 1).required().now_at(2).once_at(1),
    NAME.required().now_at(3).once_at(2),
    string(ConfigMacros).now_at(4).once_at(3),
    string(IncludePath).now_at(5).once_at(4),
    string(Isysroot),
    string(Sysroot).once_at(5),
    string(Apinotes).now_at(6),
    node(File, 0).now_at(1),
    LINE.now_at(7),
    boolean(IsDecl).now_at(8),
];

const COMMON_BLOCK: &[Field] = &[
    node(Scope, 0).required().at(1),
    node(Declaration, 1).always().at(2),
    NAME.at(3),
    node(File, 3).at(4),
    LINE.at(5),
];

const SUBPROGRAM: &[Field] = &[
    NAME.at(2),
    string(LinkageName).at(3),
    node(Scope, 1).always().at(1),
    node(File, 0).at(4),
    LINE.at(5),
    node(Type, 4).at(6),
    boolean(IsLocal).always().subprogram_bits(subprogram_flags::LOCAL).once_at(7),
    boolean(IsDefinition).always().subprogram_bits(subprogram_flags::DEFINITION).once_at(8),
    uint(ScopeLine, 32).now_at(7).once_at(9),
    node(ContainingType, 8).now_at(8).once_at(10),
    one_of(Virtuality, &dwarf::VIRTUALITIES).subprogram_bits(subprogram_flags::VIRTUALITY).once_at(11),
    uint(VirtualIndex, 32).if_virtual().now_at(10).once_at(12),
    scalar(ThisAdjustment, FieldType::Signed(32)).now_at(16).once_at(19),
    FLAGS.now_at(11).once_at(13),
    scalar(SpFlags, FieldType::Flags(&dwarf::SUBPROGRAM_FLAGS))
        .always()
        .default(subprogram_flags::DEFINITION)
        .era(Era::CombinedFlags)
        .now_at(9),
    boolean(IsOptimized).always().subprogram_bits(subprogram_flags::OPTIMIZED).once_at(14),
    node(Unit, 5).now_at(12).once_at(15),
    node(TemplateParams, 9).now_at(13).once_at(16),
    node(Declaration, 6).now_at(14).once_at(17),
    node(RetainedNodes, 7).era(Era::RetainedNodes).now_at(15).once_at(18),
    node(Variables, 7).old_name_of(RetainedNodes, Era::Variables),
    node(ThrownTypes, 10).now_at(17).once_at(20),
    node(Annotations, 11).now_at(18),
    string(TargetFuncName).now_at(19),
    boolean(KeyInstructions).now_at(20),
];

const LEXICAL_BLOCK: &[Field] =
    &[node(Scope, 1).non_null().at(1), node(File, 0).at(2), LINE.at(3), COLUMN.at(4)];

const LEXICAL_BLOCK_FILE: &[Field] =
    &[node(Scope, 1).non_null().at(1), node(File, 0).at(2), uint(Discriminator, 32).required().at(3)];

const BASIC_TYPE: &[Field] = &[
    TAG.default(TAGS.known("base_type")).at(1),
    NAME.at(2),
    SIZE.at(3),
    ALIGN.at(4),
    uint(DataSize, 32).at(8),
    ENCODING.at(5),
    EXTRA_INHABITANTS.at(7),
    FLAGS.at(6),
];

const FIXED_POINT_TYPE: &[Field] = &[
    TAG.default(TAGS.known("base_type")).not_compared().at(1),
    NAME.at(2),
    SIZE.at(3),
    ALIGN.at(4),
    ENCODING.not_compared().at(5),
    FLAGS.at(6),
    one_of(FixedPointKind, &dwarf::FIXED_POINT_KINDS).always().at(7),
    scalar(Factor, FieldType::Signed(32)).at(8),
    scalar(Numerator, FieldType::Wide).if_written(),
    scalar(Denominator, FieldType::Wide).if_written(),
];

const STRING_TYPE: &[Field] = &[
    TAG.default(TAGS.known("string_type")).at(1),
    NAME.at(2),
    node(StringLength, 5).at(3),
    node(StringLengthExpression, 6).at(4),
    node(StringLocationExpression, 7).now_at(5),
    SIZE.now_at(6).once_at(5),
    ALIGN.now_at(7).once_at(6),
    ENCODING.now_at(8).once_at(7),
];

const SUBRANGE_TYPE: &[Field] = &[
    NAME.at(1),
    node(Scope, 1).at(4),
    node(File, 0).at(2),
    LINE.at(3),
    SIZE.at(5),
    ALIGN.at(6),
    FLAGS.at(7),
    node(BaseType, 5).always().at(8),
    bound(LowerBound, 6).at(9),
    bound(UpperBound, 7).at(10),
    bound(Stride, 8).at(11),
    bound(Bias, 9).at(12),
];

const DERIVED_TYPE: &[Field] = &[
    TAG.required().at(1),
    NAME.at(2),
    node(Scope, 1).at(5),
    node(File, 0).at(3),
    LINE.at(4),
    node(BaseType, 5).required().at(6),
    SIZE.at(7),
    ALIGN.at(8),
    OFFSET.at(9),
    FLAGS.at(10),
    node(ExtraData, 6).at(11),
    uint(DwarfAddressSpace, 32).if_written().at(12).coded(OneMore),
    node(Annotations, 7).at(13),
    uint(PtrAuthKey, 3).at(14).bits(0, 4),
    boolean(PtrAuthIsAddressDiscriminated).if_written().at(14).bits(4, 1),
    uint(PtrAuthExtraDiscriminator, 16).at(14).bits(5, 16),
    boolean(PtrAuthIsaPointer).if_written().at(14).bits(21, 1),
    boolean(PtrAuthAuthenticatesNullValues).if_written().at(14).bits(22, 1),
];

const COMPOSITE_TYPE: &[Field] = &[
    TAG.required().at(1),
    NAME.at(2),
    node(Scope, 1).at(5),
    node(File, 0).at(3),
    LINE.at(4),
    node(BaseType, 5).at(6),
    SIZE.at(7),
    ALIGN.at(8),
    OFFSET.at(9),
    EXTRA_INHABITANTS.at(22),
    FLAGS.at(10),
    node(Elements, 6).at(11),
    one_of(RuntimeLang, &dwarf::LANGUAGES).at(12),
    node(VtableHolder, 7).at(13),
    node(TemplateParams, 8).at(14),
    string(Identifier).at(15),
    node(Discriminator, 10).at(16),
    node(DataLocation, 11).at(17),
    node(Associated, 12).at(18),
    node(Allocated, 13).at(19),
    bound(Rank, 14).at(20),
    node(Annotations, 15).at(21),
    node(Specification, 16).at(23),
    one_of(EnumKind, &dwarf::ENUM_KINDS).if_written().not_compared().at(24).coded(AbsentIfOnes(32)),
    node(BitStride, 17).at(25),
];

const SUBROUTINE_TYPE: &[Field] =
    &[FLAGS.at(1), one_of(Cc, &dwarf::CONVENTIONS).at(3), node(Types, 5).required().at(2)];

const SUBRANGE: &[Field] =
    &[bound(Count, 0).at(1), bound(LowerBound, 1).at(2), bound(UpperBound, 2).at(3), bound(Stride, 3).at(4)];

const ENUMERATOR: &[Field] =
    &[NAME.required().at(2), scalar(Value, FieldType::Wide).required(), boolean(IsUnsigned).at(0).bits(1, 1)];

const TEMPLATE_TYPE_PARAMETER: &[Field] =
    &[NAME.at(1), node(Type, 1).required().at(2), boolean(Defaulted).at(3)];

const TEMPLATE_VALUE_PARAMETER: &[Field] = &[
    TAG.default(TAGS.known("template_value_parameter")).at(1),
    NAME.at(2),
    node(Type, 1).at(3),
    boolean(Defaulted).now_at(4),
    node(Value, 2).required().now_at(5).once_at(4),
];

const GLOBAL_VARIABLE: &[Field] = &[
    NAME.at(2),
    string(LinkageName).at(3),
    node(Scope, 0).always().at(1),
    node(File, 2).at(4),
    LINE.at(5),
    node(Type, 3).at(6),
    boolean(IsLocal).always().at(7),
    boolean(IsDefinition).always().default(1).at(8),
    node(Declaration, 6).now_at(9).once_at(10),
    node(TemplateParams, 7).now_at(10),
    ALIGN.at(11),
    node(Annotations, 8).at(12),
];

const GLOBAL_VARIABLE_EXPRESSION: &[Field] = &[node(Var, 0).required().at(1), node(Expr, 1).at(2)];

const LOCAL_VARIABLE: &[Field] = &[
    NAME.at(2),
    uint(Arg, 16).at(6),
    node(Scope, 0).non_null().at(1),
    node(File, 2).at(3),
    LINE.at(4),
    node(Type, 3).at(5),
    FLAGS.at(7),
    ALIGN.at(8),
    node(Annotations, 4).at(9),
];

/// LLVM's parser requires the name, file and line, but its printer leaves out an empty one.
const LABEL: &[Field] = &[
    node(Scope, 0).non_null().at(1),
    NAME.at(2),
    node(File, 2).at(3),
    LINE.at(4),
    COLUMN.at(5),
    boolean(IsArtificial).at(0).bits(1, 1),
    uint(CoroSuspendIdx, 32).if_written().at(6).coded(AbsentIfOnes(64)),
];

const OBJC_PROPERTY: &[Field] = &[
    NAME.at(1),
    node(File, 1).at(2),
    LINE.at(3),
    string(Setter).at(4),
    string(Getter).at(5),
    uint(Attributes, 32).at(6),
    node(Type, 4).at(7),
];

const IMPORTED_ENTITY: &[Field] = &[
    TAG.required().at(1),
    NAME.at(5),
    node(Scope, 0).required().at(2),
    node(Entity, 1).at(3),
    node(File, 3).at(6),
    LINE.at(4),
    node(Elements, 4).at(7),
];

const MACRO: &[Field] = &[
    one_of(Type, &dwarf::MACRO_TYPES).required().at(1),
    LINE.at(2),
    NAME.required().at(3),
    string(Value).at(4),
];

const MACRO_FILE: &[Field] = &[
    one_of(Type, &dwarf::MACRO_TYPES).default(dwarf::MACRO_TYPES.known("start_file")).at(1),
    LINE.at(2),
    node(File, 0).required().at(3),
    node(Nodes, 1).at(4),
];
