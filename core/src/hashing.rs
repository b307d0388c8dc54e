//! Digests (64-bit hashes), and tables that keep the order in which they were filled.

use std::hash::{BuildHasher, Hash, Hasher};
use std::io;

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

/// A digest of a whole module or text. It gathers bytes into blocks, which is several times as fast as hashing
/// millions of small fields one by one.
#[derive(Default)]
pub(crate) struct BulkDigest {
    block: Vec<u8>,
    earlier_blocks: u64,
}

impl BulkDigest {
    const BLOCK: usize = 1 << 12;

    #[cold]
    fn add_blocks(&mut self, mut bytes: &[u8]) {
        while let Some((head, rest)) = bytes.split_at_checked(Self::BLOCK - self.block.len()) {
            self.block.extend_from_slice(head);
            (self.earlier_blocks, bytes) = (self.finish(), rest);
            self.block.clear();
        }
        self.block.extend_from_slice(bytes);
    }
}

impl Hasher for BulkDigest {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if self.block.len() + bytes.len() < Self::BLOCK {
            self.block.extend_from_slice(bytes)
        } else {
            self.add_blocks(bytes)
        }
    }

    fn finish(&self) -> u64 {
        hash((self.earlier_blocks, &self.block))
    }
}

impl io::Write for BulkDigest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Hasher::write(self, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bulk_digest_depends_on_every_block_and_not_on_how_the_bytes_are_split() {
        let digest = |bytes: &[u8], piece| {
            let mut digest = BulkDigest::default();
            bytes.chunks(piece).for_each(|piece| digest.write(piece));
            digest.finish()
        };
        let bytes = vec![7; 3 * BulkDigest::BLOCK + 5];
        assert_eq!([1, 4096, 5000].map(|piece| digest(&bytes, piece)), [digest(&bytes, bytes.len()); 3]);
        for at in [0, 4095, 4096, bytes.len() - 1] {
            let mut other = bytes.clone();
            other[at] = 8;
            assert_ne!(digest(&other, 100), digest(&bytes, 100));
        }
    }
}
