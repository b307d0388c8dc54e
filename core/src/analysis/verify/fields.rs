//! What each field of a specialised node may hold, as one table.

use super::{Mention, Verifier};
use crate::ir::{Key, Kind, Md, MdId, MdValue};

/// A set of the kinds of metadata that a field can hold.
#[derive(Clone, Copy)]
pub(super) struct Holds {
    /// What a message calls them.
    what: &'static str,
    /// A bit for each kind of node, and the bits that are defined below.
    bits: u64,
    /// Whether the slot holds a tuple of such things.
    list: bool,
}

const NULL: u64 = 1 << 60;
const NUMBER: u64 = 1 << 61;
const CONSTANT: u64 = 1 << 62;
const STRING: u64 = 1 << 63;

const fn bit(kind: Kind) -> u64 {
    1 << kind as u32
}

const fn range(first: Kind, last: Kind) -> u64 {
    2 * bit(last) - bit(first)
}

const fn one(what: &'static str, bits: u64) -> Holds {
    Holds { what, bits, list: false }
}

const fn optional(what: &'static str, bits: u64) -> Holds {
    one(what, bits | NULL)
}

const fn list(what: &'static str, bits: u64) -> Holds {
    Holds { what, bits, list: true }
}

const TYPES: u64 = range(Kind::BasicType, Kind::SubroutineType);
const COMPUTED: u64 = NUMBER | bit(Kind::GlobalVariable) | bit(Kind::LocalVariable) | bit(Kind::Expression);
/// LLVM's `DINode`.
const ENTITIES: u64 = range(Kind::Generic, Kind::ImportedEntity) - bit(Kind::GlobalVariableExpression);

pub(super) const TYPE: Holds = optional("a type", TYPES);
pub(super) const TUPLE: Holds = optional("a tuple", bit(Kind::Tuple));
const FILE: (Key, Holds) = (Key::File, optional("a `DIFile`", bit(Kind::File)));
const SCOPE: (Key, Holds) = (Key::Scope, optional("a scope", range(Kind::CompileUnit, Kind::SubroutineType)));
const LOCAL_SCOPE: (Key, Holds) =
    (Key::Scope, one("a subprogram or a block", range(Kind::Subprogram, Kind::LexicalBlockFile)));
const BOUND: Holds = optional("a constant, a variable or an expression", COMPUTED | CONSTANT);
const GENERIC_BOUND: Holds = one("a number, a variable or an expression", COMPUTED);
const MEMBER_BOUND: Holds =
    optional("a constant, a variable, an expression or a member", BOUND.bits | bit(Kind::DerivedType));
const MACROS: Holds = list("macros", range(Kind::Macro, Kind::MacroFile));
const TEMPLATE_PARAMS: (Key, Holds) = (
    Key::TemplateParams,
    list("template parameters", range(Kind::TemplateTypeParameter, Kind::TemplateValueParameter)),
);

const fn fields(kind: Kind) -> &'static [(Key, Holds)] {
    macro_rules! rows {
        ($($row:expr),* $(,)?) => { const { &[$($row),*] } };
    }
    match kind {
        Kind::Location => rows![LOCAL_SCOPE, (Key::InlinedAt, optional("a location", bit(Kind::Location)))],
        Kind::CompileUnit => rows![
            FILE,
            (Key::Enums, list("enumeration types", bit(Kind::CompositeType))),
            (
                Key::RetainedTypes,
                list("types and declarations of subprograms", TYPES | bit(Kind::Subprogram))
            ),
            (Key::Globals, list("`DIGlobalVariableExpression`s", bit(Kind::GlobalVariableExpression))),
            (Key::Imports, list("imported entities", bit(Kind::ImportedEntity))),
            (Key::Macros, MACROS),
        ],
        Kind::Namespace => rows![SCOPE],
        Kind::CommonBlock => {
            rows![SCOPE, (Key::Declaration, optional("a global variable", bit(Kind::GlobalVariable)))]
        }
        Kind::Subprogram => rows![
            SCOPE,
            FILE,
            (Key::Type, optional("a `DISubroutineType`", bit(Kind::SubroutineType))),
            (Key::ContainingType, TYPE),
            (Key::Unit, optional("a compile unit", bit(Kind::CompileUnit))),
            TEMPLATE_PARAMS,
            (Key::Declaration, optional("a subprogram", bit(Kind::Subprogram))),
            (
                Key::RetainedNodes,
                list(
                    "variables, labels and imported entities",
                    range(Kind::LocalVariable, Kind::Label) | bit(Kind::ImportedEntity)
                ),
            ),
            (Key::ThrownTypes, list("types", TYPES)),
        ],
        Kind::LexicalBlock | Kind::LexicalBlockFile => rows![LOCAL_SCOPE],
        Kind::BasicType | Kind::FixedPointType => {
            rows![(Key::Size, optional("a constant", NUMBER | CONSTANT))]
        }
        Kind::SubrangeType => rows![
            (Key::BaseType, TYPE),
            (Key::LowerBound, MEMBER_BOUND),
            (Key::UpperBound, MEMBER_BOUND),
            (Key::Stride, BOUND),
            (Key::Bias, BOUND),
            (Key::Size, BOUND),
        ],
        Kind::DerivedType => rows![SCOPE, FILE, (Key::BaseType, TYPE), (Key::Size, BOUND)],
        Kind::CompositeType => rows![
            SCOPE,
            FILE,
            (Key::BaseType, TYPE),
            (Key::Size, BOUND),
            (Key::Elements, list("nodes", !NULL)),
            (Key::VtableHolder, TYPE),
            TEMPLATE_PARAMS,
            (Key::Discriminator, optional("a member", bit(Kind::DerivedType))),
        ],
        Kind::SubroutineType => rows![(Key::Types, list("types", TYPES | NULL))],
        Kind::Subrange => rows![
            (Key::Count, BOUND),
            (Key::LowerBound, BOUND),
            (Key::UpperBound, BOUND),
            (Key::Stride, BOUND)
        ],
        Kind::GenericSubrange => rows![
            (Key::Count, optional(GENERIC_BOUND.what, COMPUTED)),
            (Key::LowerBound, GENERIC_BOUND),
            (Key::UpperBound, optional(GENERIC_BOUND.what, COMPUTED)),
            (Key::Stride, GENERIC_BOUND),
        ],
        Kind::TemplateTypeParameter | Kind::TemplateValueParameter => rows![(Key::Type, TYPE)],
        Kind::GlobalVariable => {
            rows![
                SCOPE,
                FILE,
                (Key::Type, TYPE),
                (Key::Declaration, optional("a member", bit(Kind::DerivedType)))
            ]
        }
        Kind::GlobalVariableExpression => rows![
            (Key::Var, one("a `DIGlobalVariable`", bit(Kind::GlobalVariable))),
            (Key::Expr, optional("an expression", bit(Kind::Expression))),
        ],
        Kind::LocalVariable => {
            rows![
                LOCAL_SCOPE,
                FILE,
                (Key::Type, optional("a type of data", TYPES - bit(Kind::SubroutineType)))
            ]
        }
        Kind::Label => rows![LOCAL_SCOPE, FILE],
        Kind::ObjCProperty => rows![FILE, (Key::Type, TYPE)],
        Kind::ImportedEntity => {
            rows![SCOPE, (Key::Entity, optional("a scope, a type or a variable", ENTITIES))]
        }
        Kind::MacroFile => rows![FILE, (Key::Nodes, MACROS)],
        _ => &[],
    }
}

impl Verifier<'_> {
    pub(super) fn check_fields(&mut self, node: MdId) {
        for &(key, holds) in fields(self.meta.kind(node)) {
            if !holds.list {
                self.check_field(node, key, holds);
            } else if self.check_field(node, key, TUPLE)
                && let Some(list) = self.meta.child(node, key)
                && self.seen.lists.insert((list, key))
            {
                self.check_members(node, key, list, holds);
            }
        }
    }

    #[inline]
    pub(super) fn check_field(&mut self, node: MdId, key: Key, holds: Holds) -> bool {
        let value = self.meta.get(node, key);
        let fits = self.fits(value, holds);
        if !fits {
            report!(
                self,
                Field,
                node,
                "the {} of {} must be {}, not {}",
                key,
                node,
                holds.what,
                self.mention(value)
            );
        }
        fits
    }

    fn check_members(&mut self, node: MdId, key: Key, list: MdId, holds: Holds) {
        let suits = |member: MdId| match key {
            Key::Enums => self.tag(member) == Some("enumeration_type"),
            Key::RetainedTypes => !self.meta.is_definition(member),
            _ => true,
        };
        let mut members = self.meta.slots(list).iter();
        if let Some(&misfit) =
            members.find(|&&member| !self.fits(member, holds) || !member.as_node().is_none_or(suits))
        {
            let message = "the list {} of {} may hold only {}, not {}";
            report!(self, Field, node, message, key, node, holds.what, self.mention(misfit));
        }
    }

    #[inline]
    fn fits(&self, value: Md, holds: Holds) -> bool {
        let found = match self.meta.unpack(value) {
            MdValue::Null => NULL,
            MdValue::Node(node) => bit(self.meta.kind(node)),
            MdValue::String(_) => STRING,
            MdValue::Const(_) => CONSTANT,
            MdValue::Int(_) | MdValue::Word(_) => NUMBER,
        };
        found & holds.bits != 0
    }

    fn mention(&self, value: Md) -> Mention {
        match self.meta.unpack(value) {
            MdValue::Null => Mention::Code("null".into()),
            MdValue::Node(node) => node.into(),
            MdValue::String(_) => "a string".into(),
            MdValue::Const(_) => "a typed constant".into(),
            MdValue::Int(_) | MdValue::Word(_) => "a number".into(),
        }
    }
}
