//! Interning of lists, including byte strings, without one allocation per list.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;

use cranelift_entity::{EntityRef, entity_impl};
use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Finds ids by the content they stand for, which is stored elsewhere. Each entry keeps its hash,
/// so that growing the table does not visit the content again.
#[derive(Clone, Default)]
pub(super) struct IdTable {
    entries: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl IdTable {
    #[inline]
    pub(crate) fn hash(&self, content: impl Hash) -> u32 {
        self.hasher.hash_one(content) as u32
    }

    pub(crate) fn find(&self, hash: u32, mut is_it: impl FnMut(usize) -> bool) -> Option<usize> {
        let found = self.entries.find(widen(hash), |&(id, other)| other == hash && is_it(id as usize));
        found.map(|&(id, _)| id as usize)
    }

    pub(crate) fn insert(&mut self, hash: u32, id: usize) {
        self.entries.insert_unique(widen(hash), (id as u32, hash), |entry| widen(entry.1));
    }

    pub(crate) fn remove(&mut self, hash: u32, id: usize) {
        if let Ok(entry) = self.entries.find_entry(widen(hash), |entry| entry.0 as usize == id) {
            entry.remove();
        }
    }

    pub(crate) fn reserve(&mut self, more: usize) {
        self.entries.reserve(more, |entry| widen(entry.1));
    }
}

/// The table takes its bucket from the low bits and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Equal lists get equal ids. Id 0 is the empty list.
#[derive(Clone)]
pub struct Lists<Id, T> {
    items: Vec<T>,
    /// List `n` lies between entries `n` and `n + 1`.
    bounds: Vec<u32>,
    table: IdTable,
    id: PhantomData<Id>,
}

impl<Id, T> Default for Lists<Id, T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0, 0], table: IdTable::default(), id: PhantomData }
    }
}

impl<Id: EntityRef, T: Copy + Eq + Hash> Lists<Id, T> {
    pub(crate) fn intern(&mut self, list: &[T]) -> Id {
        if list.is_empty() {
            return Id::new(0);
        }
        let hash = self.table.hash(list);
        self.find_hashed(hash, list).unwrap_or_else(|| {
            let id = self.count();
            self.items.extend_from_slice(list);
            self.bounds.push(self.items.len() as u32);
            self.table.insert(hash, id);
            Id::new(id)
        })
    }

    /// Makes room for `items` more items, so that they need not move as lists are added.
    pub(crate) fn reserve_room(&mut self, items: usize) {
        self.items.reserve(items);
    }

    /// The id of a non-empty list, if it has been interned.
    pub(crate) fn find(&self, list: &[T]) -> Option<Id> {
        self.find_hashed(self.table.hash(list), list)
    }

    pub(crate) fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    fn find_hashed(&self, hash: u32, list: &[T]) -> Option<Id> {
        self.table.find(hash, |id| self[Id::new(id)] == *list).map(Id::new)
    }
}

impl<Id, T: Hash> Hash for Lists<Id, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.items, &self.bounds).hash(state);
    }
}

impl<Id: EntityRef, T> Index<Id> for Lists<Id, T> {
    type Output = [T];

    #[inline]
    fn index(&self, id: Id) -> &[T] {
        &self.items[self.bounds[id.index()] as usize..self.bounds[id.index() + 1] as usize]
    }
}

/// A name or string, as bytes with their escapes resolved. The empty one means "unnamed".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sym(u32);
entity_impl!(Sym);

impl Sym {
    pub const EMPTY: Self = Self(0);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

pub type Symbols = Lists<Sym, u8>;

impl Symbols {
    /// For messages and labels only: bytes that are not UTF-8 are replaced.
    pub fn text(&self, sym: Sym) -> Cow<'_, str> {
        String::from_utf8_lossy(&self[sym])
    }

    /// `name`, or if that is taken, `name` with the separator and the first number that is free.
    pub(crate) fn first_unused(&mut self, name: Sym, separator: &str, is_taken: impl Fn(Sym) -> bool) -> Sym {
        let (mut candidate, mut number) = (name, 0_u64);
        while is_taken(candidate) {
            number += 1;
            candidate = self.with_suffix(name, &format!("{separator}{number}"));
        }
        candidate
    }

    pub(crate) fn with_suffix(&mut self, sym: Sym, suffix: &str) -> Sym {
        self.intern(&[&self[sym], suffix.as_bytes()].concat())
    }
}
