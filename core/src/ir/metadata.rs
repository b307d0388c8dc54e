//! Metadata. Every node, tuple or specialised, is a kind and a row of 32-bit *slots*, one for each field. The
//! slots that can hold nodes come first, in LLVM's operand order. Numbering, uniquing and mapping therefore
//! walk the row without knowing the kind; the [`schema`](super::schema) names the slots.

use std::hash::{Hash, Hasher};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use super::body::Stretch;
use super::intern::{IdTable, Lists};
use super::{ConstId, Key, Kind, Sym};
use crate::hashing::IndexSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MdId(u32);
entity_impl!(MdId);

/// The content of a slot, packed into a word. [`Metadata::unpack`] opens it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Md(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MdValue {
    /// `null`, or a field that is absent, empty, false or zero.
    Null,
    Node(MdId),
    String(Sym),
    /// LLVM's `ConstantAsMetadata`.
    Const(ConstId),
    /// A number, enumerator, truth value or set of flags.
    Int(i128),
    /// Text that is kept as written: a name from a newer release, or a number beyond 128 bits.
    Word(Sym),
}

const TAG_BITS: u32 = 3;
const NODE: u32 = 1;
const STRING: u32 = 2;
const CONST: u32 = 3;
const SMALL_INT: u32 = 4;
const LARGE_INT: u32 = 5;
const WORD: u32 = 6;

impl Md {
    pub(crate) const NULL: Self = Self(0);

    const fn pack(tag: u32, payload: usize) -> Self {
        Self((payload as u32) << TAG_BITS | tag)
    }

    #[inline]
    fn payload(self, tag: u32) -> Option<usize> {
        (self.0 & ((1 << TAG_BITS) - 1) == tag).then_some((self.0 >> TAG_BITS) as usize)
    }

    pub(crate) const fn small_int(value: u16) -> Self {
        Self::pack(SMALL_INT, value as usize)
    }

    pub fn string(sym: Sym) -> Self {
        Self::pack(STRING, sym.index())
    }

    pub(crate) fn word(sym: Sym) -> Self {
        Self::pack(WORD, sym.index())
    }

    pub(crate) fn is_null(self) -> bool {
        self == Self::NULL
    }

    #[inline]
    pub(crate) fn as_node(self) -> Option<MdId> {
        self.payload(NODE).map(MdId::new)
    }

    /// A number that the word itself holds. [`Metadata::as_int`] gives any.
    #[inline]
    pub(crate) fn as_small_int(self) -> Option<u32> {
        self.payload(SMALL_INT).map(|value| value as u32)
    }

    pub fn as_string(self) -> Option<Sym> {
        self.payload(STRING).map(Sym::new)
    }

    #[inline]
    pub(crate) fn as_const(self) -> Option<ConstId> {
        self.payload(CONST).map(ConstId::new)
    }

    pub(crate) fn as_word(self) -> Option<Sym> {
        self.payload(WORD).map(Sym::new)
    }
}

impl From<MdId> for Md {
    fn from(node: MdId) -> Self {
        Self::pack(NODE, node.index())
    }
}

impl From<ConstId> for Md {
    fn from(constant: ConstId) -> Self {
        Self::pack(CONST, constant.index())
    }
}

/// The name of an attachment. Attachments print in the order of these ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AttachKind(u32);
entity_impl!(AttachKind);

impl AttachKind {
    pub(crate) const DBG: Self = Self(1);
    pub(crate) const PROF: Self = Self(3);
    pub(crate) const LOOP: Self = Self(19);
}

/// The kinds that LLVM 22 numbers before any that a module brings.
const FIXED_KINDS: &str = "dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias \
    nontemporal llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null \
    make.implicit unpredictable invariant.group align llvm.loop type section_prefix absolute_symbol \
    associated callees irr_loop llvm.access.group callback llvm.preserve.access.index \
    vcall_visibility noundef annotation nosanitize func_sanitize exclude memprof callsite kcfi_type \
    pcsections DIAssignID coro.outside.frame mmra noalias.addrspace callee_type nofree captures \
    alloc_token implicit.ref";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attachment {
    pub(crate) kind: AttachKind,
    pub(crate) node: MdId,
}

#[derive(Clone, Copy, Hash)]
pub(super) struct Node {
    pub(crate) kind: Kind,
    pub(crate) distinct: bool,
    pub(crate) slots: Stretch,
}

#[derive(Clone)]
pub struct Metadata {
    pub(super) nodes: PrimaryMap<MdId, Node>,
    pub(super) pool: Vec<Md>,
    pub(super) uniqued: IdTable,
    large_ints: IndexSet<i128>,
    pub(crate) attach_kinds: Lists<AttachKind, u8>,
}

impl Default for Metadata {
    fn default() -> Self {
        let mut attach_kinds = Lists::default();
        for name in FIXED_KINDS.split(' ') {
            attach_kinds.intern(name.as_bytes());
        }
        Self {
            nodes: PrimaryMap::new(),
            pool: Vec::new(),
            uniqued: IdTable::default(),
            large_ints: IndexSet::default(),
            attach_kinds,
        }
    }
}

impl Hash for Metadata {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { nodes, pool, uniqued: _, large_ints, attach_kinds } = self;
        Hash::hash(
            &(nodes, bytemuck::cast_slice::<Md, u8>(pool), large_ints.as_slice(), attach_kinds),
            state,
        );
    }
}

impl Metadata {
    /// How many ids are in use. Nodes made from now on have this index or a higher one.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn kind(&self, node: MdId) -> Kind {
        self.nodes[node].kind
    }

    #[inline]
    pub(crate) fn is_distinct(&self, node: MdId) -> bool {
        self.nodes[node].distinct
    }

    /// The slots that the schema names, then the [tail](Self::tail).
    #[inline]
    pub fn slots(&self, node: MdId) -> &[Md] {
        &self.pool[self.nodes[node].slots.range()]
    }

    /// The members of a tuple, expression or `GenericDINode`. For other kinds, a word and a value
    /// for each field that the schema lacks, and for each flag that it lacks.
    pub(crate) fn tail(&self, node: MdId) -> &[Md] {
        &self.slots(node)[self.kind(node).slot_count()..]
    }

    /// The first slots: all that can hold nodes or constants.
    #[inline]
    pub(crate) fn operands(&self, node: MdId) -> &[Md] {
        let (kind, slots) = (self.kind(node), self.slots(node));
        if slots.len() == kind.slot_count() { &slots[..kind.operand_count()] } else { slots }
    }

    /// Every constant that some node holds.
    pub(crate) fn constants(&self) -> impl Iterator<Item = ConstId> {
        // Few slots hold one, and a test of a whole block is vectorised.
        let has_any = |block: &&[Md]| block.iter().fold(false, |any, slot| any | slot.as_const().is_some());
        self.pool.chunks(32).filter(has_any).flatten().filter_map(|slot| slot.as_const())
    }

    /// The nodes among the slots, in LLVM's operand order.
    pub fn children(&self, node: MdId) -> impl DoubleEndedIterator<Item = MdId> {
        self.operands(node).iter().filter_map(|slot| slot.as_node())
    }

    /// A field, or null if the kind has no such field.
    #[inline]
    pub fn get(&self, node: MdId, key: Key) -> Md {
        self.kind(node).slot(key).map_or(Md::NULL, |slot| self.slots(node)[slot])
    }

    pub(crate) fn child(&self, node: MdId, key: Key) -> Option<MdId> {
        self.get(node, key).as_node()
    }

    /// The nodes in the tuple that a field holds.
    pub fn list(&self, node: MdId, key: Key) -> impl DoubleEndedIterator<Item = MdId> {
        let tuple = self.child(node, key).filter(|&list| self.kind(list) == Kind::Tuple);
        tuple.into_iter().flat_map(|list| self.children(list))
    }

    /// A string field, empty if it is absent.
    pub fn string(&self, node: MdId, key: Key) -> Sym {
        self.get(node, key).as_string().unwrap_or_default()
    }

    /// A numeric field's low 64 bits, zero if it is absent or not a number.
    #[inline]
    pub fn number(&self, node: MdId, key: Key) -> u64 {
        self.as_int(self.get(node, key)).unwrap_or(0) as u64
    }

    #[inline]
    pub(crate) fn as_int(&self, md: Md) -> Option<i128> {
        match md.payload(SMALL_INT) {
            Some(small) => Some(small as i128),
            None => md.payload(LARGE_INT).map(|index| self.large_ints[index]),
        }
    }

    #[inline]
    pub(crate) fn unpack(&self, md: Md) -> MdValue {
        let payload = (md.0 >> TAG_BITS) as usize;
        match md.0 & ((1 << TAG_BITS) - 1) {
            NODE => MdValue::Node(MdId::new(payload)),
            STRING => MdValue::String(Sym::new(payload)),
            CONST => MdValue::Const(ConstId::new(payload)),
            SMALL_INT => MdValue::Int(payload as i128),
            LARGE_INT => MdValue::Int(self.large_ints[payload]),
            WORD => MdValue::Word(Sym::new(payload)),
            _ => MdValue::Null,
        }
    }

    /// A slot for `value`. Most fields hold null in place of zero: see [`super::schema::PrintRule`].
    #[inline]
    pub(crate) fn int(&mut self, value: i128) -> Md {
        if (0..1 << (32 - TAG_BITS)).contains(&value) {
            Md::pack(SMALL_INT, value as usize)
        } else {
            Md::pack(LARGE_INT, self.large_ints.insert_full(value).0)
        }
    }

    #[inline]
    pub(crate) fn new_distinct(&mut self, kind: Kind, slots: &[Md]) -> MdId {
        let slots = Stretch::append(&mut self.pool, slots);
        self.nodes.push(Node { kind, distinct: true, slots })
    }

    /// A new distinct node with the kind and slots of `node`.
    pub(crate) fn copy_as_distinct(&mut self, node: MdId) -> MdId {
        let Node { kind, slots, .. } = self.nodes[node];
        let slots = slots.repeat(&mut self.pool);
        self.nodes.push(Node { kind, distinct: true, slots })
    }

    /// Changes a distinct node in place. A uniqued node is never changed: intern another.
    pub(crate) fn set_slot(&mut self, node: MdId, slot: usize, value: Md) {
        debug_assert!(self.is_distinct(node));
        self.pool[self.nodes[node].slots.range()][slot] = value;
    }

    /// The slots of `node` with one field replaced, ready to be interned.
    pub(crate) fn slots_with(&self, node: MdId, key: Key, value: Md) -> Vec<Md> {
        let mut slots = self.slots(node).to_vec();
        if let Some(slot) = self.kind(node).slot(key) {
            slots[slot] = value;
        }
        slots
    }

    /// Makes room, so that the tables need not move as they grow.
    pub(crate) fn reserve_room(&mut self, nodes: usize, slots: usize) {
        self.nodes.reserve(nodes);
        self.pool.reserve(slots);
    }

    /// An id to refer to before the node is known. Until it is defined it is an empty tuple.
    pub(crate) fn reserve(&mut self) -> MdId {
        self.new_distinct(Kind::Tuple, &[])
    }

    /// Defines a reserved node, without uniquing it.
    pub(crate) fn define(&mut self, node: MdId, kind: Kind, distinct: bool, slots: &[Md]) {
        self.nodes[node] = Node { kind, distinct, slots: Stretch::append(&mut self.pool, slots) };
    }
}
