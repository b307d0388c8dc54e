//! LLVM's releases. A *fix* is a named change in LLVM's behaviour, and a release is the set of [fixes](Fix)
//! that it has. The rest of the engine asks for a fix by name and never compares versions.

mod fixes;

pub use fixes::{Area, Fix};

use std::str::FromStr;

use crate::ir::Spelling;
use crate::strings::did_you_mean;

/// A major release, from 5 to 22.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    pub const OLDEST: Self = Self(5);
    pub const NEWEST: Self = Self(22);

    pub fn new(major: u8) -> Result<Self, String> {
        Self::all().find(|release| release.0 == major).ok_or_else(|| Self::unknown(major))
    }

    fn unknown(name: impl std::fmt::Display) -> String {
        format!("`{name}` is not one of the releases from {} to {}", Self::OLDEST, Self::NEWEST)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Self)
    }

    pub fn major(self) -> u8 {
        self.0
    }

    /// Whether `CloneModule` takes a pointer, not a reference.
    pub(crate) fn clones_modules_by_pointer(self) -> bool {
        self.0 <= 6
    }

    /// Whether linking merges two types of one identifier even if one is a `class` and the other a `struct`.
    pub(crate) fn merges_types_of_any_tag(self) -> bool {
        self.0 <= 13
    }

    /// How the release itself writes IR.
    pub fn spelling(self) -> Spelling {
        Spelling {
            numbered_expressions: self.0 <= 5,
            variables_field: self.0 <= 6,
            separate_subprogram_flags: self.0 <= 7,
            implicit_block_numbers: self.0 <= 8,
            implicit_parameter_numbers: self.0 <= 9,
            typed_pointers: self.0 <= 14,
        }
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map_err(|_| Self::unknown(text)).and_then(Self::new)
    }
}

impl std::fmt::Display for Release {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Fix {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::from_word(name.as_bytes()).ok_or_else(|| {
            let help = did_you_mean(name.as_bytes(), Self::ALL.iter().map(|fix| fix.word()));
            format!(
                "there is no fix `{name}`; {}",
                help.as_deref().unwrap_or("`clonescope fixes` lists them")
            )
        })
    }
}

/// A release, with any fixes that the user has switched on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Behaviour {
    pub release: Release,
    /// LLVM's ODR type uniquing, which `opt` switches on and a new context does not.
    pub odr: bool,
    /// One bit for each fix.
    fixes: [u64; Fix::ALL.len().div_ceil(WORD)],
}

const WORD: usize = u64::BITS as usize;

impl Behaviour {
    /// The release as it shipped.
    pub fn of(release: Release) -> Self {
        let bare = Self { release, odr: false, fixes: [0; _] };
        Fix::ALL.iter().fold(bare, |behaviour, &fix| behaviour.switched(fix, fix.is_standard_in(release)))
    }

    /// The release with the fixes `with` on, and then those `without` off.
    pub fn new(release: Release, with: &[Fix], without: &[Fix], odr: bool) -> Self {
        let switches = with.iter().map(|&fix| (fix, true)).chain(without.iter().map(|&fix| (fix, false)));
        switches.fold(Self { odr, ..Self::of(release) }, |behaviour, (fix, on)| behaviour.switched(fix, on))
    }

    pub fn switched(mut self, fix: Fix, on: bool) -> Self {
        let (word, bit) = (&mut self.fixes[fix as usize / WORD], fix as usize % WORD);
        *word = *word & !(1 << bit) | u64::from(on) << bit;
        self
    }

    pub(crate) fn with_odr(self, odr: bool) -> Self {
        Self { odr, ..self }
    }

    #[inline]
    pub(crate) fn has(self, fix: Fix) -> bool {
        self.fixes[fix as usize / WORD] & 1 << (fix as usize % WORD) != 0
    }

    /// If switching `fix` has no effect here, a sentence that says why, and where it does have one.
    pub(crate) fn mootness(self, fix: Fix) -> Option<String> {
        let (needed, successor) = (fix.needs().filter(|&needed| !self.has(needed)), fix.replaced_by());
        let reason = match (needed, successor.filter(|&successor| self.has(successor))) {
            (Some(needed), _) => format!("it builds on `{needed}`"),
            (None, Some(successor)) => format!("`{successor}` replaced the code that it mends"),
            (None, None) => return None,
        };
        let first = fix.needs().and_then(Fix::since).unwrap_or(Release::OLDEST);
        let last = successor.and_then(Fix::since).map_or(Release::NEWEST, |since| Release(since.0 - 1));
        Some(format!("`{fix}` changes nothing here, as {reason}. It matters in LLVM {first} to {last}."))
    }
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::of(Release::default())
    }
}
