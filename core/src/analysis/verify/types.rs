//! The rules for debug types and their parts: which tags they take, and which fields go with a tag.

use super::fields::{TUPLE, TYPE};
use super::{Mention, Verifier};
use crate::ir::dwarf::{ENCODINGS, FIXED_POINT_KINDS, FLAGS, TAGS, Vocabulary};
use crate::ir::{Key, Kind, Md, MdId};

#[rustfmt::skip]
const DERIVED_TAGS: &[&str] = &[
    "member", "pointer_type", "typedef", "const_type", "reference_type", "rvalue_reference_type",
    "inheritance", "ptr_to_member_type", "immutable_type", "volatile_type", "restrict_type", "atomic_type",
    "LLVM_ptrauth_type", "friend", "set_type", "template_alias",
];

#[rustfmt::skip]
const COMPOSITE_TAGS: &[&str] = &[
    "structure_type", "class_type", "array_type", "union_type", "enumeration_type", "variant_part",
    "variant", "namelist",
];

/// The fields that only some tags have.
const TAGGED_FIELDS: &[(Key, &[&str])] = &[
    (Key::DwarfAddressSpace, &["pointer_type", "reference_type", "rvalue_reference_type"]),
    (Key::Discriminator, &["variant_part"]),
    (Key::DataLocation, &["array_type"]),
    (Key::Associated, &["array_type"]),
    (Key::Allocated, &["array_type"]),
    (Key::Rank, &["array_type"]),
];

impl Verifier<'_> {
    pub(super) fn check_type_node(&mut self, node: MdId) {
        match self.meta.kind(node) {
            Kind::BasicType => self.check_tag(node, &["base_type", "unspecified_type", "string_type"]),
            Kind::StringType => self.check_tag(node, &["string_type"]),
            Kind::FixedPointType => self.check_fixed_point(node),
            Kind::DerivedType => self.check_derived(node),
            Kind::CompositeType => self.check_composite(node),
            Kind::SubroutineType => self.check_reference_flags(node),
            Kind::Subrange | Kind::GenericSubrange => self.check_subrange(node),
            Kind::TemplateValueParameter => self.check_tag(
                node,
                &["template_value_parameter", "GNU_template_template_param", "GNU_template_parameter_pack"],
            ),
            _ => {}
        }
    }

    pub(super) fn tag(&self, node: MdId) -> Option<&'static str> {
        self.enumerator(node, Key::Tag, &TAGS)
    }

    /// The name of a field's enumerator without its prefix. It is empty if the value has no name, and `None`
    /// if the name is from a newer release.
    fn enumerator(&self, node: MdId, key: Key, vocabulary: &Vocabulary) -> Option<&'static str> {
        let is_known = self.meta.get(node, key).as_word().is_none();
        is_known.then(|| vocabulary.name(self.meta.number(node, key)).unwrap_or_default())
    }

    pub(super) fn check_tag(&mut self, node: MdId, allowed: &[&str]) {
        self.check_enumerator(node, Key::Tag, &TAGS, allowed);
    }

    pub(super) fn check_enumerator(
        &mut self,
        node: MdId,
        key: Key,
        vocabulary: &Vocabulary,
        allowed: &[&str],
    ) {
        let Some(name) = self.enumerator(node, key, vocabulary).filter(|name| !allowed.contains(name)) else {
            return;
        };
        let written = match name {
            "" => self.meta.number(node, key).to_string(),
            _ => format!("{}{name}", vocabulary.prefix),
        };
        report!(
            self,
            Field,
            node,
            "a {} cannot have the {} {}",
            self.meta.kind(node),
            key,
            Mention::Code(written)
        );
    }

    fn has_flag(&self, node: MdId, flag: u64) -> bool {
        self.meta.number(node, Key::Flags) & flag == flag
    }

    pub(super) fn check_reference_flags(&mut self, node: MdId) {
        if self.has_flag(node, const { FLAGS.known("TypePassByValue") | FLAGS.known("TypePassByReference") })
        {
            report!(self, Field, node, "{} cannot be passed both by value and by reference", node);
        }
        if self.has_flag(node, const { FLAGS.known("LValueReference") | FLAGS.known("RValueReference") }) {
            report!(
                self,
                Field,
                node,
                "{} cannot be both `DIFlagLValueReference` and `DIFlagRValueReference`",
                node
            );
        }
    }

    fn check_tagged_fields(&mut self, node: MdId, tag: &str) {
        for &(key, tags) in TAGGED_FIELDS {
            if self.has(node, key) && !tags.contains(&tag) {
                let tags: Vec<_> = tags.iter().map(|tag| format!("`{}{tag}`", TAGS.prefix)).collect();
                report!(
                    self,
                    Field,
                    node,
                    "{} has the field {}, which is only for {}",
                    node,
                    key,
                    &*tags.join(" or ")
                );
            }
        }
    }

    fn check_derived(&mut self, node: MdId) {
        let Some(tag) = self.tag(node) else { return };
        if tag != "variable" || !self.has_flag(node, const { FLAGS.known("StaticMember") }) {
            self.check_tag(node, DERIVED_TAGS);
        }
        self.check_tagged_fields(node, tag);
        match tag {
            "ptr_to_member_type" => _ = self.check_field(node, Key::ExtraData, TYPE),
            "template_alias" => _ = self.check_field(node, Key::ExtraData, TUPLE),
            "member" | "inheritance" | "variable"
                if !self.is_member_data(self.meta.get(node, Key::ExtraData)) =>
            {
                let message = "the `extraData` of {} must be a constant, a string, a property or a tuple of one constant";
                report!(self, Field, node, message, node);
            }
            "set_type" => {
                if let Some(base) =
                    self.meta.child(node, Key::BaseType).filter(|&base| !self.is_ordinal(base))
                {
                    let message = "set {} needs a base type of integers, truth values or enumerators, not {}";
                    report!(self, Field, node, message, node, base);
                }
            }
            _ => {}
        }
    }

    fn is_member_data(&self, data: Md) -> bool {
        data.as_node().is_none_or(|node| match self.meta.kind(node) {
            Kind::Tuple => matches!(self.meta.slots(node), [only] if only.as_const().is_some()),
            kind => kind == Kind::ObjCProperty,
        })
    }

    fn is_ordinal(&self, ty: MdId) -> bool {
        match self.meta.kind(ty) {
            Kind::BasicType => matches!(
                self.enumerator(ty, Key::Encoding, &ENCODINGS),
                None | Some("signed" | "unsigned" | "signed_char" | "unsigned_char" | "boolean")
            ),
            Kind::CompositeType => self.tag(ty) == Some("enumeration_type"),
            kind => kind == Kind::SubrangeType,
        }
    }

    fn check_composite(&mut self, node: MdId) {
        let Some(tag) = self.tag(node) else { return };
        self.check_tag(node, COMPOSITE_TAGS);
        self.check_tagged_fields(node, tag);
        self.check_reference_flags(node);
        if tag == "array_type" {
            self.need(node, Key::BaseType);
        }
        if self.has_flag(node, const { FLAGS.known("ReservedBit4") }) {
            report!(self, Field, node, "a composite type such as {} cannot be `DIFlagReservedBit4`", node);
        }
        if self.has_flag(node, const { FLAGS.known("Vector") }) {
            let mut kinds = self.meta.list(node, Key::Elements).map(|element| self.meta.kind(element));
            if !matches!((kinds.next(), kinds.next()), (Some(Kind::Subrange | Kind::SubrangeType), None)) {
                report!(self, Field, node, "the `elements` of vector {} must be one subrange", node);
            }
        }
    }

    fn check_subrange(&mut self, node: MdId) {
        let count = self.meta.get(node, Key::Count);
        if !count.is_null() && self.has(node, Key::UpperBound) {
            report!(self, Field, node, "{} cannot have both a `count` and an `upperBound`", node);
        }
        let constant = count.as_const().and_then(|count| self.ctx.consts.as_int(count));
        let count = self.meta.as_int(count).or(constant.map(i128::from));
        if self.meta.kind(node) == Kind::Subrange && count.is_some_and(|count| count < -1) {
            report!(self, Field, node, "the `count` of {} cannot be below -1", node);
        }
    }

    fn check_fixed_point(&mut self, node: MdId) {
        self.check_tag(node, &["base_type"]);
        self.check_enumerator(node, Key::Encoding, &ENCODINGS, &["signed_fixed", "unsigned_fixed"]);
        let barred: &[Key] = match self.enumerator(node, Key::FixedPointKind, &FIXED_POINT_KINDS) {
            Some("Rational") => &[Key::Factor],
            Some(_) => &[Key::Numerator, Key::Denominator],
            None => &[],
        };
        for &key in barred {
            if self.meta.number(node, key) != 0 {
                report!(self, Field, node, "the `kind` of {} takes no {}", node, key);
            }
        }
    }
}
