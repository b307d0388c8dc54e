//! Recognises the binary files that can hold a module by their first bytes. It is separate from the readers,
//! so that the page can use it without downloading them.

pub(super) const BITCODE: &[u8] = b"BC\xC0\xDE";
/// Apple's header in front of bitcode.
pub(super) const WRAPPER: &[u8] = b"\xDE\xC0\x17\x0B";
pub(super) const WASM: &[u8] = b"\0asm";

#[rustfmt::skip]
const OTHERS: [&[u8]; 16] = [
    b"!<arch>\n", b"!<thin>\n", b"\x7fELF",
    // Mach-O in both sizes and byte orders, and its files for several processors.
    b"\xCE\xFA\xED\xFE", b"\xCF\xFA\xED\xFE", b"\xFE\xED\xFA\xCE", b"\xFE\xED\xFA\xCF",
    b"\xCA\xFE\xBA\xBE", b"\xCA\xFE\xBA\xBF",
    // COFF starts with its processor: x86, x86-64, ARM, ARM64 and ARM64EC. Then its large form.
    b"\x4C\x01", b"\x64\x86", b"\xC4\x01", b"\x64\xAA", b"\x41\xA6", b"\0\0\xFF\xFF",
    // A program for Windows.
    b"MZ",
];

pub(super) fn is_bitcode(start: &[u8]) -> bool {
    start.starts_with(BITCODE) || start.starts_with(WRAPPER)
}

/// Whether a file is bitcode, an object or an archive, and not text. Eight bytes are enough.
pub fn is_binary(start: &[u8]) -> bool {
    is_bitcode(start) || start.starts_with(WASM) || OTHERS.iter().any(|magic| start.starts_with(magic))
}
