//! Tables from names and numbers to the things they stand for, which may be used before they are
//! defined.

use cranelift_entity::EntityRef;
use foldhash::HashMap;

use crate::format::text::Span;
use crate::ir::Sym;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Named(Sym),
    Numbered(u32),
}

impl Name {
    pub(crate) const NONE: Self = Self::Named(Sym::EMPTY);

    /// The name that the IR keeps. Numbers are assigned afresh on printing.
    pub(crate) fn sym(self) -> Sym {
        match self {
            Self::Named(sym) => sym,
            Self::Numbered(_) => Sym::EMPTY,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry<T> {
    pub(crate) item: T,
    /// Where the name was first used, until it is defined.
    pub(crate) awaited: Option<u32>,
}

pub(super) struct Names<T> {
    entries: Vec<(Name, Entry<T>)>,
    /// For each symbol and each number, one more than the index of its entry.
    named: Vec<u32>,
    numbered: Vec<u32>,
    /// Numbers from here on go in a hash table, so that `!4294967295` costs nothing.
    dense_limit: usize,
    sparse: HashMap<u32, u32>,
}

impl<T: Copy> Names<T> {
    pub(crate) fn new(text_len: usize) -> Self {
        Self {
            entries: Vec::new(),
            named: Vec::new(),
            numbered: Vec::new(),
            dense_limit: text_len / 8,
            sparse: HashMap::default(),
        }
    }

    pub(crate) fn reserve_room(&mut self, numbers: usize) {
        self.entries.reserve(numbers);
        self.numbered.reserve(numbers);
    }

    #[inline]
    fn cell(&mut self, name: Name) -> &mut u32 {
        let (table, index) = match name {
            Name::Named(sym) => (&mut self.named, sym.index()),
            Name::Numbered(number) if (number as usize) < self.dense_limit => {
                (&mut self.numbered, number as usize)
            }
            Name::Numbered(number) => return self.sparse.entry(number).or_default(),
        };
        if index >= table.len() {
            table.resize(index + 1024, 0);
        }
        &mut table[index]
    }

    #[inline]
    pub(crate) fn get(&mut self, name: Name) -> Option<&mut Entry<T>> {
        let cell = match name {
            Name::Named(sym) => self.named.get(sym.index()),
            Name::Numbered(number) if (number as usize) < self.dense_limit => {
                self.numbered.get(number as usize)
            }
            Name::Numbered(number) => self.sparse.get(&number),
        };
        let index = cell?.checked_sub(1)?;
        Some(&mut self.entries[index as usize].1)
    }

    /// Adds a name that is not in the table. `used_at` marks it as still to be defined.
    pub(crate) fn insert(&mut self, name: Name, item: T, used_at: Option<Span>) {
        self.entries.push((name, Entry { item, awaited: used_at.map(|span| span.start) }));
        *self.cell(name) = self.entries.len() as u32;
    }

    pub(crate) fn define_known(&mut self, name: Sym, item: T) {
        self.insert(Name::Named(name), item, None);
    }

    /// Marks a name as defined, and gives what it stood for if it has been used.
    #[inline]
    pub(crate) fn claim(&mut self, name: Name) -> Result<Option<T>, DefinedTwice> {
        match self.get(name) {
            Some(entry) => entry.awaited.take().map(|_| Some(entry.item)).ok_or(DefinedTwice),
            None => Ok(None),
        }
    }

    /// The things that are used but not defined, each with the offset of its first use.
    pub(crate) fn undefined(&self) -> Vec<(T, u32)> {
        self.entries.iter().filter_map(|(_, entry)| Some((entry.item, entry.awaited?))).collect()
    }

    pub(crate) fn defined_names(&self) -> impl Iterator<Item = Sym> {
        self.entries.iter().filter(|(_, entry)| entry.awaited.is_none()).map(|(name, _)| name.sym())
    }

    pub(crate) fn clear(&mut self) {
        while let Some((name, _)) = self.entries.pop() {
            *self.cell(name) = 0;
        }
    }
}

pub(super) struct DefinedTwice;
