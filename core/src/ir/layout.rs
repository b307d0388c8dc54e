//! The sizes and offsets that a module's `target datalayout` gives to types.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::{Body, Context, Detail, InstId, Module, Type, TypeId, Value};

pub(crate) struct DataLayout {
    /// By address space.
    pointers: HashMap<u32, Pointer>,
    /// Alignments in bytes, by width in bits.
    integers: BTreeMap<u64, u64>,
    floats: BTreeMap<u64, u64>,
    vectors: BTreeMap<u64, u64>,
    aggregate_align: u64,
    non_integral: Vec<u32>,
    /// Nothing for a type without a fixed size, and for one that is being measured.
    extents: HashMap<TypeId, Option<Extent>>,
    field_offsets: HashMap<TypeId, Vec<u64>>,
}

#[derive(Clone, Copy)]
struct Pointer {
    bits: u32,
    align: u64,
    index_bits: u32,
}

/// In bytes. The size includes the padding between two elements of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub(crate) size: u64,
    pub(crate) align: u64,
}

/// What a `getelementptr` adds to its pointer, in bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offset {
    pub(crate) constant: i64,
    /// Each index that is not a constant, with its stride.
    pub(crate) scaled: Vec<(Value, u64)>,
}

impl DataLayout {
    /// Reads the module's data layout. Parts of it that make no sense are skipped.
    pub(crate) fn of(ctx: &Context, module: &Module) -> Self {
        let mut layout = Self {
            pointers: [(0, Pointer { bits: 64, align: 8, index_bits: 64 })].into_iter().collect(),
            integers: [(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)].into(),
            floats: BTreeMap::new(),
            vectors: BTreeMap::new(),
            aggregate_align: 1,
            non_integral: Vec::new(),
            extents: HashMap::default(),
            field_offsets: HashMap::default(),
        };
        for part in ctx.syms.text(module.data_layout).split('-') {
            let (letters, numbers) =
                part.split_at(part.find(|c: char| !c.is_alphabetic()).unwrap_or(part.len()));
            let numbers: Vec<u32> = numbers.split(':').map(|number| number.parse().unwrap_or(0)).collect();
            let bytes = |bits: u32| u64::from(bits / 8).max(1);
            match (letters, &numbers[..]) {
                ("p", &[space, bits @ (1..), align, ref rest @ ..]) => {
                    let index_bits = rest.get(1).copied().filter(|&bits| bits != 0).unwrap_or(bits);
                    layout.pointers.insert(space, Pointer { bits, align: bytes(align), index_bits });
                }
                ("i", &[bits, align, ..]) => _ = layout.integers.insert(bits.into(), bytes(align)),
                ("f", &[bits, align, ..]) => _ = layout.floats.insert(bits.into(), bytes(align)),
                ("v", &[bits, align, ..]) => _ = layout.vectors.insert(bits.into(), bytes(align)),
                ("a", &[_, align, ..]) => layout.aggregate_align = bytes(align),
                ("ni", [_, spaces @ ..]) => layout.non_integral.extend(spaces),
                _ => {}
            }
        }
        layout
    }

    fn pointer(&self, space: u32) -> Pointer {
        *self.pointers.get(&space).unwrap_or(&self.pointers[&0])
    }

    /// Whether a pointer in this address space may be taken for an integer.
    pub(crate) fn is_integral(&self, space: u32) -> bool {
        !self.non_integral.contains(&space)
    }

    /// The width of an integer, float or pointer.
    pub(crate) fn scalar_bits(&self, ctx: &Context, ty: TypeId) -> Option<u32> {
        let pointer = ctx.types.pointer_space(ty).map(|space| self.pointer(space).bits);
        ctx.types.int_bits(ty).or(ctx.types.float_bits(ty)).or(pointer)
    }

    /// `None` for a type that has no fixed size, contains itself, or overflows.
    pub(crate) fn extent(&mut self, ctx: &Context, root: TypeId) -> Option<Extent> {
        if let Some(&known) = self.extents.get(&root) {
            return known;
        }
        // Named structs can nest to any depth.
        let mut work = vec![(root, false)];
        while let Some((ty, has_parts)) = work.pop() {
            if has_parts {
                let extent = self.measure(ctx, ty);
                self.extents.insert(ty, extent);
            } else if let Entry::Vacant(entry) = self.extents.entry(ty) {
                entry.insert(None);
                work.push((ty, true));
                if ctx.types.pointer_space(ty).is_none() {
                    work.extend(ctx.types.parts(ty).map(|part| (part, false)));
                }
            }
        }
        self.extents[&root]
    }

    fn measure(&mut self, ctx: &Context, ty: TypeId) -> Option<Extent> {
        let padded =
            |size: u64, align: u64| Some(Extent { size: size.checked_next_multiple_of(align)?, align });
        let natural = |bits: u64, table: &BTreeMap<u64, u64>| {
            padded(
                bits.div_ceil(8),
                table.get(&bits).copied().unwrap_or(bits.div_ceil(8).next_power_of_two()),
            )
        };
        match ctx.types.unnamed(ty) {
            Type::Int(bits) => {
                let rule =
                    self.integers.range(u64::from(bits)..).next().or(self.integers.last_key_value())?;
                padded(bits.div_ceil(8).into(), *rule.1)
            }
            Type::Primitive(primitive) => natural(primitive.float_bits()?.into(), &self.floats),
            Type::Pointer { space, .. } => {
                padded(self.pointer(space).bits.div_ceil(8).into(), self.pointer(space).align)
            }
            Type::Vector { len, scalable: false, element } => {
                natural(u64::from(len) * u64::from(self.scalar_bits(ctx, element)?), &self.vectors)
            }
            Type::Array { len, element } => {
                let Extent { size, align } = self.extents[&element]?;
                Some(Extent { size: size.checked_mul(len)?, align })
            }
            Type::Struct { fields, packed } => {
                let (mut offsets, mut end, mut widest) = (Vec::new(), 0_u64, 1);
                for field in &ctx.types.lists[fields] {
                    let Extent { size, align } = self.extents[field]?;
                    let align = if packed { 1 } else { align };
                    let offset = end.checked_next_multiple_of(align)?;
                    offsets.push(offset);
                    (end, widest) = (offset.checked_add(size)?, widest.max(align));
                }
                self.field_offsets.insert(ty, offsets);
                padded(end, if packed { 1 } else { widest.max(self.aggregate_align) })
            }
            _ => None,
        }
    }

    /// `None` unless `inst` is a `getelementptr` on a single pointer, into a type of fixed size.
    pub(crate) fn offset(&mut self, ctx: &Context, body: &Body, inst: InstId) -> Option<Offset> {
        let Detail::Type(mut ty) = body.insts[inst].detail else { return None };
        let index_bits = self.pointer(ctx.types.pointer_space(body.insts[inst].ty)?).index_bits;
        self.extent(ctx, ty)?;
        let mut offset = Offset::default();
        for (step, &index) in body.operands(inst).get(1..)?.iter().enumerate() {
            let constant = index.as_const().and_then(|constant| ctx.consts.as_int(constant));
            match ctx.types.unnamed(ty) {
                _ if step == 0 => {}
                Type::Array { element, .. } | Type::Vector { element, .. } => ty = element,
                _ => {
                    let field = usize::try_from(constant?).ok()?;
                    offset.constant =
                        offset.constant.wrapping_add(*self.field_offsets.get(&ty)?.get(field)? as i64);
                    ty = ctx.types.member(ty, field as u64)?;
                    continue;
                }
            }
            let stride = self.extent(ctx, ty)?.size;
            match constant {
                Some(count) => {
                    offset.constant = offset.constant.wrapping_add(count.wrapping_mul(stride as i64))
                }
                None if stride == 0 => {}
                None => match offset.scaled.iter_mut().find(|scaled| scaled.0 == index) {
                    Some(scaled) => scaled.1 = scaled.1.wrapping_add(stride),
                    None => offset.scaled.push((index, stride)),
                },
            }
        }
        let unused = 64 - index_bits.min(64);
        Some(Offset { constant: offset.constant << unused >> unused, ..offset })
    }
}
