//! Recognises what people bring in place of textual IR, to name the cure instead of a syntax error.

use super::{Diagnostic, Severity, Span};

/// How much of the start of a text is looked at.
const SAMPLE: usize = 4096;

/// Why `text`, which does not begin like IR, is something else.
pub(super) fn identify(text: &[u8]) -> Option<Diagnostic> {
    let sample = &text[..text.len().min(SAMPLE)];
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| sample.starts_with(magic));
    let has_line = |openings: &[&str]| {
        let mut lines = sample.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
        lines.any(|line| openings.iter().any(|opening| line.starts_with(opening.as_bytes())))
    };
    let (what, cure) = if starts(&[b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"]) {
        ("LLVM bitcode", "make it text with `llvm-dis FILE.bc -o FILE.ll`")
    } else if starts(&[b"\x7fELF", b"\xCF\xFA\xED\xFE", b"MZ", b"\0asm", b"!<arch>"]) {
        ("compiled code", "compile the source with `clang -g -S -emit-llvm` or `rustc -g --emit=llvm-ir`")
    } else if sample.contains(&0) {
        ("binary data, or UTF-16 without a byte order mark", "save the IR as UTF-8")
    } else if has_line(&["--- |", "body:", "# Machine code for", "# *** IR Dump"]) || starts(&[b"---"]) {
        ("machine IR (MIR)", "take the IR from before code generation, as `clang -g -S -emit-llvm` writes it")
    } else if has_line(&["fn ", "pub ", "use ", "impl ", "impl<", "mod ", "#[", "#![", "let "]) {
        ("Rust source", "compile it with `rustc -g --emit=llvm-ir FILE.rs`")
    } else if has_line(&[
        "#include",
        "#define",
        "#pragma",
        "#if",
        "int ",
        "void ",
        "char ",
        "float ",
        "double ",
        "long ",
        "unsigned ",
        "static ",
        "struct ",
        "class ",
        "typedef ",
        "template",
        "namespace ",
        "extern ",
        "const ",
        "return ",
    ]) {
        ("C or C++ source", "compile it with `clang -g -S -emit-llvm FILE.c`")
    } else if has_line(&[".text", ".file", ".section", ".globl"]) {
        ("assembly for a processor", "add `-emit-llvm`: `clang -g -S -emit-llvm FILE.c`")
    } else {
        return None;
    };
    let message = format!("this is {what}, not textual LLVM IR");
    Some(Diagnostic::new(Severity::Error, Span::default(), message).with_help(cure.to_owned()))
}

/// LLVM reads an empty text as an empty module, and so do we, but nobody means to bring one.
pub(super) fn emptiness(text: &[u8]) -> Option<Diagnostic> {
    text.trim_ascii_start().is_empty().then(|| {
        Diagnostic::new(Severity::Warning, Span::default(), "the input is empty").with_help(
            "make some IR with `clang -g -S -emit-llvm FILE.c` or `rustc -g --emit=llvm-ir FILE.rs`"
                .to_owned(),
        )
    })
}

/// The cure for metadata that is used but not defined.
pub(super) const MISSING_METADATA: &str = "a function dumped alone lacks its metadata: add `-print-module-scope` \
    to the dump, and switch off any filter that hides metadata or debug info";
