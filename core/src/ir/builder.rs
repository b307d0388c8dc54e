//! The constructors that the text parser and the bitcode reader share. Where something can be written in
//! several ways, they give it the one form that the IR uses.

use num_bigint::{BigInt, Sign};

use super::dwarf::FIXED_POINT_KINDS;
use super::schema::{Field, FieldType, PrintRule};
use super::{
    Attachment, AttrArgument, AttrKey, Attribute, ConstId, ConstKind, Context, Definition, GlobalId, Key,
    Kind, Md, MdId, Merges, Metadata, Module, NamedStruct, Properties, Sym, Type, TypeId, Types, Value,
    Wrapper,
};

impl Module {
    /// Gives a global its definition, and a place in the module.
    pub(crate) fn define(
        &mut self,
        ctx: &mut Context,
        id: GlobalId,
        mut properties: Properties,
        mut attachments: Vec<Attachment>,
        definition: Definition,
    ) {
        properties.dso_local |= properties.implies_dso_local();
        attachments.sort_by_key(|attachment| attachment.kind);
        let global = &mut ctx.globals[id];
        (global.properties, global.attachments, global.definition) = (properties, attachments, definition);
        self.add(ctx, id);
    }

    /// The type of the address of a global or an `alloca`.
    pub(crate) fn pointer_to(&self, ctx: &mut Context, pointee: TypeId, space: u32) -> TypeId {
        ctx.types.pointer(self.spelling.typed_pointers.then_some(pointee), space)
    }

    pub(crate) fn add_assembly(&mut self, lines: &[u8]) {
        self.assembly.extend_from_slice(lines);
        if self.assembly.last().is_some_and(|&last| last != b'\n') {
            self.assembly.push(b'\n');
        }
    }

    /// Updates all references from outside metadata to nodes that have been merged.
    pub(crate) fn apply(&mut self, ctx: &mut Context, merges: &Merges) {
        let redirect = |node: &mut MdId| *node = merges.survivor(*node);
        self.named_metadata.iter_mut().flat_map(|named| &mut named.nodes).for_each(redirect);
        for id in self.globals() {
            let global = &mut ctx.globals[id];
            global.attachments.iter_mut().for_each(|attachment| redirect(&mut attachment.node));
            let Some(body) = global.body_mut() else { continue };
            body.attachment_pool.iter_mut().for_each(|attachment| redirect(&mut attachment.node));
            body.insts.values_mut().for_each(|inst| inst.location = merges.apply(inst.location));
            for operand in &mut body.operand_pool {
                if let Value::Meta(md) = operand {
                    *md = merges.apply(*md);
                }
            }
        }
    }
}

/// Puts an instruction's attachments in order. Of two of one kind, the later counts.
#[inline]
pub(crate) fn settle_attachments(attachments: &mut Vec<Attachment>) {
    if attachments.len() > 1 {
        attachments.reverse();
        attachments.sort_by_key(|attachment| attachment.kind);
        attachments.dedup_by_key(|attachment| attachment.kind);
    }
}

impl Attribute {
    pub(crate) fn quoted(key: Sym, value: Sym) -> Self {
        let argument = if value.is_empty() { AttrArgument::None } else { AttrArgument::Quoted(value) };
        Self { key: AttrKey::Quoted(key), argument }
    }
}

impl Types {
    /// A named struct that is opaque until it gets a body.
    pub(crate) fn new_struct(&mut self, name: Sym) -> TypeId {
        let id = self.structs.push(NamedStruct { name, body: None });
        self.intern(Type::Named(id))
    }
}

/// The low `bits` bits of `value`, read as a signed number.
pub(crate) fn wrapped(value: BigInt, bits: u64) -> BigInt {
    if value.bits() < bits {
        return value;
    }
    let modulus = BigInt::from(1) << bits;
    let low: BigInt = value & (&modulus - 1);
    if low.sign() == Sign::Plus && low.bits() == bits { low - modulus } else { low }
}

impl Context {
    /// An integer that fits the type `ty`.
    pub(crate) fn wide_int(&mut self, ty: TypeId, value: BigInt) -> ConstId {
        match i64::try_from(&value) {
            Ok(value) => self.int(ty, value),
            Err(_) => {
                let digits = self.syms.intern(value.to_string().as_bytes());
                self.consts.intern(ty, ConstKind::WideInt(digits), &[])
            }
        }
    }

    /// An array of `i8`.
    pub(crate) fn bytes(&mut self, bytes: Sym) -> ConstId {
        let ty = self.types.intern(Type::Array { len: self.syms[bytes].len() as u64, element: TypeId::I8 });
        let all_zero = self.syms[bytes].iter().all(|&byte| byte == 0);
        if all_zero { self.zero(ty) } else { self.consts.intern(ty, ConstKind::Bytes(bytes), &[]) }
    }

    /// A constant that wraps others. It needs one operand, or two for `ptrauth`.
    pub(crate) fn wrapper(&mut self, ty: TypeId, wrapper: Wrapper, mut operands: &[ConstId]) -> ConstId {
        match (wrapper, self.consts[operands[0]].kind) {
            (Wrapper::Splat, _) if self.consts.is_zero(operands[0]) => return self.zero(ty),
            (Wrapper::Splat, ConstKind::Special(special)) => return self.consts.special(ty, special),
            _ => {}
        }
        while wrapper == Wrapper::PtrAuth
            && operands[2..].last().is_some_and(|&last| self.consts.is_zero(last))
        {
            operands.split_off_last();
        }
        self.consts.intern(ty, ConstKind::Wrapper(wrapper), operands)
    }

    /// The slot for a field that is given as metadata. A string field takes only a string.
    #[inline]
    pub(crate) fn operand_slot(&mut self, kind: Kind, field: &Field, md: Md) -> Option<Md> {
        // LLVM prints `count: i64 3` as `count: 3`, except in the two newer kinds of subrange.
        let number = match (field.ty, md.as_const().and_then(|constant| self.consts.as_int(constant))) {
            (FieldType::String, _) if !md.is_null() => {
                return md.as_string().map(|text| string_slot(field, text));
            }
            (FieldType::UnsignedOrNode, Some(size @ 0..)) => size,
            (FieldType::SignedOrNode, Some(bound))
                if !matches!(kind, Kind::SubrangeType | Kind::GenericSubrange) =>
            {
                bound
            }
            _ => return Some(md),
        };
        Some(self.meta.number_slot(field, number.into()))
    }
}

#[inline]
pub(crate) fn string_slot(field: &Field, text: Sym) -> Md {
    if text.is_empty() && field.print_rule != PrintRule::IfWritten { Md::NULL } else { Md::string(text) }
}

/// Gives the fields that LLVM prints together, or not at all, the values that it prints.
#[inline]
pub(crate) fn settle_slots(kind: Kind, slots: &mut [Md]) {
    const SIGNING: [Key; 3] =
        [Key::PtrAuthIsAddressDiscriminated, Key::PtrAuthIsaPointer, Key::PtrAuthAuthenticatesNullValues];
    let slot = |key| kind.slot(key).unwrap_or_default();
    let keys: &[Key] = match kind {
        Kind::DerivedType if !slots[slot(Key::PtrAuthKey)].is_null() => &SIGNING,
        Kind::FixedPointType if slots[slot(Key::FixedPointKind)] == RATIONAL => {
            &[Key::Numerator, Key::Denominator]
        }
        _ => &[],
    };
    for &key in keys {
        if slots[slot(key)].is_null() {
            slots[slot(key)] = Md::small_int(0);
        }
    }
}

/// The kind of fixed-point type that has a numerator and a denominator.
pub(crate) const RATIONAL: Md = Md::small_int(FIXED_POINT_KINDS.known("Rational") as u16);

impl Metadata {
    #[inline]
    pub(crate) fn number_slot(&mut self, field: &Field, value: i128) -> Md {
        if value == 0 && field.print_rule != PrintRule::IfWritten { Md::NULL } else { self.int(value) }
    }

    /// Puts an old field such as `isLocal:` into the bits of `spFlags`. Any other field's value
    /// replaces what its slot holds.
    #[inline]
    pub(crate) fn with_bits(&mut self, field: &Field, value: Md, slot: Md) -> Md {
        let Some(mask) = field.mask else { return value };
        let number = |md| self.as_int(md).unwrap_or(0) as u64;
        let merged = number(slot) & !mask | (number(value) << mask.trailing_zeros()) & mask;
        self.number_slot(field, merged.into())
    }

    /// Uniques a node that was treated as distinct until its operands were known, and gives the node that it
    /// equals. As in LLVM, a node that is its own operand stays distinct.
    pub(crate) fn make_uniqued(&mut self, node: MdId) -> MdId {
        if self.operands(node).contains(&node.into()) {
            return node;
        }
        self.nodes[node].distinct = false;
        self.enter(node)
    }
}
