//! Types. All are hash-consed; a named struct is told from others by an id, and gets its body later.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use super::intern::Lists;
use super::{Sym, keywords};
use crate::hashing::IndexSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TypeId(u32);
entity_impl!(TypeId);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TypeList(u32);
entity_impl!(TypeList);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StructId(u32);
entity_impl!(StructId);

keywords! {
    /// The types that are written as one word.
    pub(crate) enum Primitive {
        Void = b"void", Label = b"label", Metadata = b"metadata", Token = b"token",
        Half = b"half", BFloat = b"bfloat", Float = b"float", Double = b"double",
        X86Fp80 = b"x86_fp80", Fp128 = b"fp128", PpcFp128 = b"ppc_fp128",
        X86Mmx = b"x86_mmx", X86Amx = b"x86_amx",
    }
}

impl Primitive {
    pub(crate) fn float_bits(self) -> Option<u32> {
        match self {
            Self::Half | Self::BFloat => Some(16),
            Self::Float => Some(32),
            Self::Double => Some(64),
            Self::X86Fp80 => Some(80),
            Self::Fp128 | Self::PpcFp128 => Some(128),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Primitive(Primitive),
    Int(u32),
    /// `ptr` has no pointee.
    Pointer {
        pointee: Option<TypeId>,
        space: u32,
    },
    Array {
        len: u64,
        element: TypeId,
    },
    Vector {
        len: u32,
        scalable: bool,
        element: TypeId,
    },
    Struct {
        fields: TypeList,
        packed: bool,
    },
    Named(StructId),
    Function(Signature),
    /// `target("name", types, numbers)`, with the numbers as their comma-led decimal text.
    Target {
        name: Sym,
        types: TypeList,
        numbers: Sym,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub(crate) result: TypeId,
    pub(crate) params: TypeList,
    pub(crate) variadic: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct NamedStruct {
    /// Empty for a numbered struct.
    pub(crate) name: Sym,
    /// A [`Type::Struct`], or nothing while opaque.
    pub(crate) body: Option<TypeId>,
}

/// Integer types that every context has, so that the parser needs no look-up for them.
const COMMON_WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];

impl TypeId {
    pub(crate) const VOID: Self = Self::primitive(Primitive::Void);
    pub(crate) const LABEL: Self = Self::primitive(Primitive::Label);
    pub(crate) const METADATA: Self = Self::primitive(Primitive::Metadata);
    pub(crate) const TOKEN: Self = Self::primitive(Primitive::Token);
    pub(crate) const I1: Self = Self::common(0);
    pub(crate) const I8: Self = Self::common(1);
    pub(crate) const I16: Self = Self::common(2);
    pub(crate) const I32: Self = Self::common(3);
    pub(crate) const I64: Self = Self::common(4);
    pub(crate) const PTR: Self = Self::common(COMMON_WIDTHS.len());

    pub(crate) const fn primitive(primitive: Primitive) -> Self {
        Self(primitive as u32)
    }

    const fn common(index: usize) -> Self {
        Self((Primitive::ALL.len() + index) as u32)
    }
}

#[derive(Clone)]
pub(crate) struct Types {
    all: IndexSet<Type>,
    pub(crate) lists: Lists<TypeList, TypeId>,
    pub(crate) structs: PrimaryMap<StructId, NamedStruct>,
}

impl Hash for Types {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { all, lists, structs } = self;
        (all.as_slice(), lists, structs).hash(state);
    }
}

impl Default for Types {
    fn default() -> Self {
        let primitives = Primitive::ALL.iter().copied().map(Type::Primitive);
        let pointer = Type::Pointer { pointee: None, space: 0 };
        Self {
            all: primitives.chain(COMMON_WIDTHS.map(Type::Int)).chain([pointer]).collect(),
            lists: Lists::default(),
            structs: PrimaryMap::new(),
        }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.all[id.index()]
    }
}

impl Types {
    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        TypeId::new(self.all.insert_full(ty).0)
    }

    /// A pointer, typed if there is a pointee. No release has `ptr*`, so that is `ptr`.
    pub(crate) fn pointer(&mut self, pointee: Option<TypeId>, space: u32) -> TypeId {
        let pointee = pointee.filter(|&ty| !matches!(self[ty], Type::Pointer { pointee: None, .. }));
        match (pointee, space) {
            (None, 0) => TypeId::PTR,
            _ => self.intern(Type::Pointer { pointee, space }),
        }
    }

    pub(crate) fn function(&mut self, result: TypeId, params: &[TypeId], variadic: bool) -> TypeId {
        let params = self.lists.intern(params);
        self.intern(Type::Function(Signature { result, params, variadic }))
    }

    pub(crate) fn structure(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        let fields = self.lists.intern(fields);
        self.intern(Type::Struct { fields, packed })
    }

    /// `element` in the shape of `like`: a vector of it if `like` is a vector.
    pub(crate) fn shaped_like(&mut self, like: TypeId, element: TypeId) -> TypeId {
        match self[like] {
            Type::Vector { len, scalable, .. } => self.intern(Type::Vector { len, scalable, element }),
            _ => element,
        }
    }

    pub(crate) fn signature(&self, ty: TypeId) -> Option<Signature> {
        match self[ty] {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The type itself, or the body of a named struct that has one.
    pub(crate) fn unnamed(&self, ty: TypeId) -> Type {
        match self[ty] {
            Type::Named(id) => self[self.structs[id].body.unwrap_or(ty)],
            other => other,
        }
    }

    /// The element of a vector, and any other type itself.
    pub(crate) fn scalar(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// A vector's length, and whether it is scalable.
    pub(crate) fn lanes(&self, ty: TypeId) -> Option<(u32, bool)> {
        match self[ty] {
            Type::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        }
    }

    pub(crate) fn int_bits(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    pub(crate) fn float_bits(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Primitive(primitive) => primitive.float_bits(),
            _ => None,
        }
    }

    /// The address space, for a pointer.
    pub(crate) fn pointer_space(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Pointer { space, .. } => Some(space),
            _ => None,
        }
    }

    /// The type of one member of a struct or array.
    pub(crate) fn member(&self, aggregate: TypeId, index: u64) -> Option<TypeId> {
        match self.unnamed(aggregate) {
            Type::Array { len, element } => (index < len).then_some(element),
            Type::Struct { fields, .. } => self.lists[fields].get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// The types directly inside `ty`, a named struct's fields and a pointee included.
    pub(crate) fn parts(&self, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest) = match self.unnamed(ty) {
            Type::Pointer { pointee, .. } => (pointee, TypeList::default()),
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                (Some(element), TypeList::default())
            }
            Type::Struct { fields: types, .. } | Type::Target { types, .. } => (None, types),
            Type::Function(signature) => (Some(signature.result), signature.params),
            Type::Primitive(_) | Type::Int(_) | Type::Named(_) => (None, TypeList::default()),
        };
        first.into_iter().chain(self.lists[rest].iter().copied())
    }

    /// Whether some release treats the two as the same type. From LLVM 15, every typed pointer is read as
    /// `ptr`, so pointees never cause a mismatch.
    #[inline]
    pub(crate) fn agree(&self, a: TypeId, b: TypeId) -> bool {
        a == b || self.agree_without_pointees(a, b)
    }

    fn agree_without_pointees(&self, a: TypeId, b: TypeId) -> bool {
        let same_shape = match (self[a], self[b]) {
            (Type::Pointer { space: x, .. }, Type::Pointer { space: y, .. }) => return x == y,
            (Type::Array { len: x, .. }, Type::Array { len: y, .. }) => x == y,
            (Type::Vector { .. }, Type::Vector { .. }) => self.lanes(a) == self.lanes(b),
            (Type::Struct { packed: x, .. }, Type::Struct { packed: y, .. }) => x == y,
            (Type::Function(x), Type::Function(y)) => x.variadic == y.variadic,
            _ => false,
        };
        same_shape
            && self.parts(a).count() == self.parts(b).count()
            && self.parts(a).zip(self.parts(b)).all(|(x, y)| self.agree(x, y))
    }
}
