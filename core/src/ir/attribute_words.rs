//! The attributes whose argument is a set of words, put in the one form in which LLVM prints them.

use super::AttrKind;

/// By their two bits: one for reading, and one for writing.
pub(crate) const ACCESSES: &[&str] = &["none", "read", "write", "readwrite"];
const LOCATIONS: &[&str] = &["argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"];

/// Names for sets of bits, in the order of printing. A name comes before those of its parts.
type Names = &'static [(&'static str, u32)];

const CAPTURES: Names =
    &[("address", 3), ("address_is_null", 1), ("provenance", 12), ("read_provenance", 4), ("none", 0)];

#[rustfmt::skip]
const FLOAT_CLASSES: Names = &[
    ("all", 0x3ff), ("nan", 3), ("snan", 1), ("qnan", 2), ("inf", 0x204), ("ninf", 4), ("pinf", 0x200),
    ("zero", 0x60), ("nzero", 0x20), ("pzero", 0x40), ("sub", 0x90), ("nsub", 0x10), ("psub", 0x80),
    ("norm", 0x108), ("nnorm", 8), ("pnorm", 0x100),
];

const ALLOCATION_KINDS: Names =
    &[("alloc", 1), ("realloc", 2), ("free", 4), ("uninitialized", 8), ("zeroed", 16), ("aligned", 32)];

/// The words that may stand in the brackets of an attribute.
pub(crate) fn known(kind: AttrKind) -> Vec<&'static str> {
    let words = |names: Names| names.iter().map(|name| name.0);
    match kind {
        AttrKind::Memory => [ACCESSES, LOCATIONS].concat(),
        AttrKind::Captures => words(CAPTURES).chain(["ret"]).collect(),
        AttrKind::NoFpClass => words(FLOAT_CLASSES).collect(),
        AttrKind::UwTable => vec!["sync", "async"],
        _ => Vec::new(),
    }
}

/// The form in which LLVM prints `text`, which is evenly spaced and has only known words. `None` if the words
/// make no sense together.
pub(crate) fn canonical(kind: AttrKind, text: &str) -> Option<String> {
    match kind {
        AttrKind::Memory => written_memory(text),
        AttrKind::Captures => written_captures(text),
        AttrKind::NoFpClass => {
            float_classes(text.parse().ok().or_else(|| bits(FLOAT_CLASSES, text.split(' ')))?.into())
        }
        AttrKind::AllocKind => {
            // The lexer sees no words in a string, so one from a newer release is kept here.
            let mask = bits(ALLOCATION_KINDS, text.strip_prefix('"')?.strip_suffix('"')?.split(','));
            mask.map_or(Some(text.into()), |mask| allocation_kinds(mask.into()))
        }
        AttrKind::UwTable => known(kind).contains(&text).then(|| text.into()),
        _ => rising_ranges(text).then(|| text.into()),
    }
}

pub(crate) fn float_classes(mask: u64) -> Option<String> {
    (1..=FLOAT_CLASSES[0].1.into()).contains(&mask).then(|| words(FLOAT_CLASSES, mask as u32).join(" "))
}

pub(crate) fn allocation_kinds(mask: u64) -> Option<String> {
    (mask >> ALLOCATION_KINDS.len() == 0)
        .then(|| format!("\"{}\"", words(ALLOCATION_KINDS, mask as u32).join(",")))
}

fn bits<'a>(names: Names, mut words: impl Iterator<Item = &'a str>) -> Option<u32> {
    words.try_fold(0, |mask, word| Some(mask | names.iter().find(|name| name.0 == word)?.1))
}

fn words(names: Names, mut left: u32) -> Vec<&'static str> {
    let mut words = Vec::new();
    for &(word, bits) in names {
        if left & bits == bits && (bits != 0 || words.is_empty()) {
            words.push(word);
            left &= !bits;
        }
    }
    words
}

/// `read, argmem: readwrite`
fn written_memory(text: &str) -> Option<String> {
    let mut parts = text.split(", ").peekable();
    let default = parts.next_if(|part| ACCESSES.contains(part)).unwrap_or("none");
    let mut accesses = [default; LOCATIONS.len()];
    for part in parts {
        let (location, access) = part.split_once(": ").filter(|(_, access)| ACCESSES.contains(access))?;
        accesses[LOCATIONS.iter().position(|&known| known == location)?] = access;
    }
    Some(memory(default, accesses))
}

/// The access to each named kind of memory, and by `default` to the rest.
pub(crate) fn memory(default: &str, accesses: [&str; LOCATIONS.len()]) -> String {
    let exceptions = LOCATIONS.iter().zip(accesses).filter(|&(_, access)| access != default);
    let mut parts: Vec<_> = exceptions.map(|(location, access)| format!("{location}: {access}")).collect();
    if default != "none" || parts.is_empty() {
        parts.insert(0, default.into());
    }
    parts.join(", ")
}

/// `address, ret: address, provenance`
fn written_captures(text: &str) -> Option<String> {
    let mask = |list: &str| bits(CAPTURES, list.split(", "));
    let (other, returned) = match text.split_once("ret: ") {
        None => (mask(text)?, mask(text)?),
        Some(("", returned)) => (0, mask(returned)?),
        Some((other, returned)) => (mask(other.strip_suffix(", ")?)?, mask(returned)?),
    };
    Some(captures(other, returned))
}

/// The masks of what the result captures, and of what all else does.
pub(crate) fn captures(other: u32, returned: u32) -> String {
    let [other_words, returned_words] = [other, returned].map(|mask| words(CAPTURES, mask).join(", "));
    match other {
        _ if other == returned => other_words,
        0 => format!("ret: {returned_words}"),
        _ => format!("{other_words}, ret: {returned_words}"),
    }
}

/// `(0, 4), (8, 12)`
fn rising_ranges(text: &str) -> bool {
    let ranges =
        text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or_default().split("), (");
    let bounds = ranges.flat_map(|range| <[_; 2]>::from(range.split_once(", ").unwrap_or_default()));
    let bounds: Result<Vec<i64>, _> = bounds.map(str::parse).collect();
    bounds.is_ok_and(|bounds| bounds.is_sorted_by(|a, b| a < b))
}
