//! Digests (64-bit hashes), and tables that keep the order in which they were filled.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use foldhash::quality::FixedState;

pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;
pub(crate) type IndexSet<T> = indexmap::IndexSet<T, RandomState>;

/// A digest that is the same in every run.
pub(crate) fn hash(content: impl Hash) -> u64 {
    FixedState::default().hash_one(content)
}

pub(crate) fn hash_all(seed: impl Hash, parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(hash(seed), |whole, part| hash((whole, part)))
}

/// The items of each key, in the order in which the keys first occur.
pub(crate) fn grouped<K: Hash + Eq, T>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> IndexMap<K, Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>>::default();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups
}
