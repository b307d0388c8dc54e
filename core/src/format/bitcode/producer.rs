//! The producer of a module, and the details of the encoding that depend on its release.

use crate::ir::dwarf::FLAGS;
use crate::ir::{CallingConvention, ComdatSelection};
use crate::strings::{cut_to, visible};
use crate::transform::release::Release;

/// What the identification block before a module says about its producer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Producer {
    /// As in `LLVM22.1.2-rust-1.95.0-stable` or `APPLE_1_1500.3.9.4_0`.
    name: String,
}

impl Producer {
    pub(super) fn new(name: &[u8]) -> Self {
        Self { name: cut_to(&visible(name), 80) }
    }

    fn major(&self) -> Option<u32> {
        self.name.strip_prefix("LLVM")?.split('.').next()?.parse().ok()
    }

    /// `None` for a release outside 5 to 22, or for a producer with version numbers of its own.
    pub fn release(&self) -> Option<Release> {
        Release::new(self.major()?.try_into().ok()?).ok()
    }

    /// Whether we know everything that it can write. A file that names no producer is assumed to be known.
    pub(super) fn is_known(&self) -> bool {
        self.release().is_some() || self.name.is_empty()
    }

    /// A note for the user, if the module is from a release after 22.
    pub(crate) fn caveat(&self) -> Option<String> {
        let newest = Release::NEWEST;
        (self.major() > Some(newest.major().into())).then(|| {
            format!("{self} wrote this bitcode, and it is read as that of LLVM {newest}: a newer attribute, flag or tag stands as its number")
        })
    }
}

impl std::fmt::Display for Producer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.name.strip_prefix("LLVM") {
            Some(version) => write!(f, "LLVM {}", version.trim_start()),
            None if self.name.is_empty() => f.write_str("an unnamed producer"),
            None => f.write_str(&self.name),
        }
    }
}

/// The release whose encoding a module has.
#[derive(Clone, Copy)]
pub(super) struct Dialect(pub Release);

/// Kinds of attachment, with the release from which every module lists them.
#[rustfmt::skip]
const FIRST_LISTED: [(&str, u8); 12] = [
    ("associated", 5), ("irr_loop", 6), ("llvm.access.group", 8), ("callback", 9),
    ("vcall_visibility", 10), ("noundef", 12), ("nosanitize", 15), ("DIAssignID", 16),
    ("coro.outside.frame", 18), ("mmra", 19), ("noalias.addrspace", 20), ("alloc_token", 22),
];

/// Bits of `flags:` that LLVM has since reused, with their old names and the last release for each.
const RETIRED_FLAGS: [(u32, u64, u8); 6] = [
    (4, FLAGS.known("BlockByrefStruct"), 9),
    (15, FLAGS.known("Reserved"), 9),
    (21, FLAGS.known("MainSubprogram"), 8),
    (21, FLAGS.known("ArgumentNotModified"), 9),
    (24, FLAGS.known("FixedEnum"), 7),
    (26, FLAGS.known("Trivial"), 8),
];

impl Dialect {
    /// For a producer that does not name its release, estimates it as the oldest that lists these kinds of
    /// attachment. A producer that lists none is not a fork of LLVM, and is taken to be recent.
    pub(crate) fn estimate(kinds: &[Vec<u8>]) -> Self {
        let is_listed = |name: &str| kinds.iter().any(|kind| kind == name.as_bytes());
        let newest = FIRST_LISTED.into_iter().rfind(|(name, _)| is_listed(name));
        Self(newest.and_then(|(_, major)| Release::new(major).ok()).unwrap_or_default())
    }

    fn major(self) -> u8 {
        self.0.major()
    }

    /// The bits of a `flags:` field, with the retired ones moved to where the IR keeps them.
    #[inline]
    pub(crate) fn debug_flags(self, mut bits: u64) -> u64 {
        for (bit, retired, last) in RETIRED_FLAGS {
            if self.major() <= last && bits & 1 << bit != 0 {
                bits = bits & !(1 << bit) | retired;
            }
        }
        bits
    }

    /// Whether a unit has `gnuPubnames:` where later ones have `nameTableKind:`.
    pub(crate) fn has_gnu_pubnames(self) -> bool {
        self.major() <= 7
    }

    /// Whether a module's `sysroot:` is spelled `isysroot:`.
    pub(crate) fn has_isysroot(self) -> bool {
        self.major() <= 9
    }

    /// Whether `memory(...)` has bits for the kinds of memory that belong to a target.
    pub(crate) fn has_target_memory(self) -> bool {
        self.major() >= 22
    }

    /// Whether a vector of equal numbers is written `splat`.
    pub(crate) fn writes_splats(self) -> bool {
        self.major() >= 20
    }

    pub(crate) fn no_deduplicate(self) -> ComdatSelection {
        if self.major() <= 12 { ComdatSelection::NoDuplicates } else { ComdatSelection::NoDeduplicate }
    }

    /// A convention is printed by name only by the releases that have the name.
    pub(crate) fn convention(self, number: u16) -> CallingConvention {
        let releases = match number {
            12 => 5..=17,
            95 | 96 => 6..=22,
            97 => 8..=22,
            18 | 19 | 98 => 10..=22,
            100 => 12..=22,
            20 => 13..=22,
            102 | 103 => 16..=22,
            104 | 105 => 17..=22,
            106 | 107 => 18..=22,
            21 | 110 | 111 => 19..=22,
            112..=123 => 21..=22,
            124.. => 22..=22,
            _ => 5..=22,
        };
        let named = releases.contains(&self.major()) && CallingConvention::has_name(number);
        CallingConvention { number, named }
    }
}
